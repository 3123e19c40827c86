//! Arguments as nearly all are written, which have nothing to report and so are quick to read.

use super::spelling;
use super::token::Token;
use super::token::TokenKind::{Equals, Key, Register};
use super::tree::Argument;
use crate::model::Names;
use crate::schema::{Field, Shape, Values};

/// The field that a plain argument sets, with the word and its token.
#[inline(always)]
pub(super) fn argument<'t>(
    argument: Argument<'t>,
    shape: Shape,
    text: &str,
) -> Option<(Field, u32, &'t Token)> {
    match argument.tokens {
        [register @ Token { kind: Register, .. }] => {
            let (&letter, digits) = register.bytes(text).split_first()?;
            let number = decimal(digits)
                .filter(|_| shape.kind().is_some_and(|it| it.letter() == letter.into()))?;
            Some((Field::Register, number, register))
        }
        [key @ Token { kind: Key, .. }, Token { kind: Equals, .. }, value] => {
            let (field, word) = (shape.field_named(key.bytes(text))?, value.bytes(text));
            let word = match field.values() {
                Values::IntegerOr(name) if word == name.as_bytes() => u32::MAX,
                Values::Integer | Values::IntegerOr(_) => decimal(word)?,
                Values::OneOf(names) => name(field, names, word)?,
                Values::Flags(_) | Values::Float | Values::Register => return None,
            };
            Some((field, word, value))
        }
        _ => None,
    }
}

/// A name in capitals that every compiler takes.
#[inline(always)]
pub(super) fn name(field: Field, names: &Names, word: &[u8]) -> Option<u32> {
    (names.exactly)(word).filter(|&value| spelling::refusers(field, value, false).is_none())
}

/// Up to nine digits, with no sign and no leading zero.
#[inline(always)]
fn decimal(digits: &[u8]) -> Option<u32> {
    if !matches!(digits, [_] | [b'1'..=b'9', ..]) || digits.len() > 9 {
        return None;
    }
    digits.iter().try_fold(0, |value, &digit| Some(10 * value + char::from(digit).to_digit(10)?))
}
