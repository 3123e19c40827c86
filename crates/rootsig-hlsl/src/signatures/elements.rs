//! The little that the search for signatures must know of their own language.

use rootsig::Options;
use rootsig::diagnostic::{Code, Diagnostic};

const RANGES: [&str; 4] = ["CBV", "SRV", "UAV", "Sampler"];
const OUTSIDE_TABLES: [&str; 4] =
    ["DescriptorTable", "RootConstants", "RootFlags", "StaticSampler"];

/// What must come before a range for it to be in a table. A `)` ends it.
pub(crate) const TABLE_OPENING: &str = "DescriptorTable(";

pub(crate) fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn begins_with_any(text: &str, keywords: &[&str]) -> bool {
    let word = text.trim_ascii_start().split(|c| !is_word_character(c)).next().unwrap_or_default();
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Whether the text's first word is an element's keyword, spelt right.
pub(crate) fn begins_with_keyword(text: &str) -> bool {
    begins_with_any(text, &RANGES) || begins_outside_tables(text)
}

/// Whether the text's first word is the keyword of an element that no table can hold.
pub(crate) fn begins_outside_tables(text: &str) -> bool {
    begins_with_any(text, &OUTSIDE_TABLES)
}

pub(crate) fn ends_keyword(word: &str) -> bool {
    OUTSIDE_TABLES.iter().chain(&RANGES).any(|keyword| keyword.ends_with(word))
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
