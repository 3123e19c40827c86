//! The little that the search for signatures must know of their own language.

use rootsig::diagnostic::{Code, Diagnostic};
use rootsig::{Keyword, Options, keywords};

/// What must come before a range for it to be in a table. A `)` ends it.
pub(crate) const TABLE_OPENING: &str = "DescriptorTable(";

pub(crate) fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The keyword that is the text's first word, in any case.
fn first_keyword(text: &str) -> Option<Keyword> {
    let word = text.trim_ascii_start().split(|c| !is_word_character(c)).next().unwrap_or_default();
    keywords().find(|keyword| keyword.word.eq_ignore_ascii_case(word))
}

/// Whether the text's first word is an element's keyword, spelt right.
pub(crate) fn begins_with_keyword(text: &str) -> bool {
    first_keyword(text).is_some()
}

/// Whether the text's first word is the keyword of an element that no table can hold.
pub(crate) fn begins_outside_tables(text: &str) -> bool {
    first_keyword(text).is_some_and(|keyword| !keyword.is_range)
}

pub(crate) fn ends_keyword(word: &str) -> bool {
    keywords().any(|keyword| keyword.word.ends_with(word))
}

/// Whether a word is a register, or just its letter.
pub(crate) fn is_register(word: &str) -> bool {
    let number = word.strip_prefix(['b', 't', 'u', 's', 'B', 'T', 'U', 'S']);
    number.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// What the compiler says of a text, whether or not it is valid.
pub(crate) fn diagnose(text: &str, options: &Options) -> Vec<Diagnostic> {
    match rootsig::compile(text, options) {
        Ok(signature) => signature.diagnostics().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}

/// Whether a code says that a word cannot be read.
pub(crate) fn is_misspelling(code: Code) -> bool {
    matches!(
        code,
        Code::UnknownElement
            | Code::UnknownArgument
            | Code::UnknownValue
            | Code::InvalidNumber
            | Code::WrongRegister
    )
}
