//! Errors that have no field to point at.

use rootsig::Error;
use rootsig::container::Part;
use rootsig::diagnostic::{Code, Diagnostic, Span};

/// An error about an input as a whole.
pub(crate) fn error(code: Code, message: impl Into<String>) -> Error {
    Diagnostic::new(code, Span::WHOLE, message).into()
}

pub(crate) fn cannot_verify(reason: &str) -> Error {
    error(Code::CannotVerify, format!("cannot verify or infer bindings: {reason}"))
}

/// An error about what is `offset` bytes into a part.
#[cold]
pub(crate) fn invalid_at(part: Part, offset: usize, problem: impl std::fmt::Display) -> Error {
    let mut rest = Part::new(part.name, &[]);
    rest.offset = part.offset + offset;
    rest.reader().invalid(problem)
}
