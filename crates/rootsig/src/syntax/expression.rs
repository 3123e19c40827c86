//! Values with parentheses or arithmetic, which the language lacks.

use super::guess::Guess;
use super::spelling;
use super::token::{Token, TokenKind};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::schema::Field;
use crate::text::quote;

/// What is inside `(…)`.
pub(super) fn in_parentheses(text: &str) -> Option<&str> {
    Some(text.strip_prefix('(')?.strip_suffix(')')?.trim_ascii())
}

/// Whether a text is one name or number, or flags, with no arithmetic but a sign.
pub(super) fn is_plain(text: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c))
    };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_flag = |term: &str| spelling::is_value(term.trim_ascii());
    is_word(unsigned) || text.split('|').all(is_flag)
}

/// An error for a value that has a `(` of its own.
#[cold]
pub(super) fn needless_parentheses(text: &str, value: &[Token]) -> Diagnostic {
    if let [group] = value
        && let Some(inside) = in_parentheses(group.text(text)).filter(|inside| is_plain(inside))
    {
        let found = quote(group.text(text));
        let message = format!("{found} cannot have parentheses; write {}", quote(inside));
        return Diagnostic::new(Code::Syntax, group.span(), message)
            .with_guess(Guess::certain(inside));
    }
    let open = value.iter().find(|token| token.kind == TokenKind::Open).unwrap_or(&value[0]);
    let message = "unexpected `(`; write the value without parentheses";
    Diagnostic::new(Code::Syntax, open.span(), message)
}

/// An error for a value that would have to be worked out, such as `sizeof(Push) / 4`.
#[cold]
pub(super) fn not_worked_out(field: Field, text: &str, place: Span) -> Diagnostic {
    let message = format!(
        "`{}` cannot take the expression {}; the language works nothing out, so write the result",
        field.name(),
        quote(text)
    );
    Diagnostic::new(Code::Syntax, place, message)
}
