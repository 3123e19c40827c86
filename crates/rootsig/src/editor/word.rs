//! The word that is being typed. Tokens cannot tell it, since it may run into the next word.

use crate::diagnostic::Span;
use crate::model::ResourceKind;
use crate::schema::{Field, Shape, Values};

/// The word at a cursor, which may be empty. What follows the cursor belongs to it only if the two
/// spell one word: as in `Root|Flags`, but not in `RootF|CBV` or `|CBV`.
pub(super) fn at(text: &str, cursor: usize) -> Span {
    let start = text[..cursor].trim_end_matches(is_in_word).len();
    let end = text.len() - text[cursor..].trim_start_matches(is_in_word).len();
    let whole = &text[start..end];
    let is_one_word = match is_known(whole) {
        true => start < cursor,
        false => vocabulary().any(|word| begins_with(word, whole)),
    };
    (start..if is_one_word { end } else { cursor }).into()
}

/// The mark that is still to be typed before `rest`, if that begins with a word.
pub(super) fn separator_before(rest: &str) -> Option<char> {
    let word = rest.trim_start().split(|c| !is_in_word(c)).next().filter(|it| !it.is_empty())?;
    Some(if Field::ALL.iter().any(|field| field.takes(word)) { '|' } else { ',' })
}

/// Whether it is a number or a register, whose digits only the user can choose.
pub(super) fn is_numeric(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) || is_register(word)
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_known(word: &str) -> bool {
    is_register(word) || vocabulary().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_register(word: &str) -> bool {
    let digits = word.strip_prefix(ResourceKind::ALL.map(ResourceKind::letter));
    digits.is_some_and(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit()))
}

fn begins_with(word: &str, start: &str) -> bool {
    word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

fn vocabulary() -> impl Iterator<Item = &'static str> {
    let of_field = |field: &Field| {
        let (word, names) = match field.values() {
            Values::IntegerOr(word) => (Some(word), None),
            Values::OneOf(names) | Values::Flags(names) => (None, Some(names.entries)),
            Values::Register | Values::Integer | Values::Float => (None, None),
        };
        names.into_iter().flatten().map(|name| name.spelling).chain(word).chain([field.name()])
    };
    Shape::KEYWORDS.into_iter().map(Shape::keyword).chain(Field::ALL.iter().flat_map(of_field))
}
