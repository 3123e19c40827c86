//! Errors that several readers give.

use rootsig::Error;
use rootsig::container::{Part, PartReader};
use rootsig::diagnostic::{Code, Diagnostic, Span};

/// An error about an input as a whole.
pub(crate) fn error(code: Code, message: impl Into<String>) -> Error {
    Diagnostic::new(code, Span::WHOLE, message).into()
}

pub(crate) fn cannot_verify(reason: &str) -> Error {
    error(Code::CannotVerify, format!("cannot verify or infer bindings: {reason}"))
}

/// Refuses the registers that were just read, if the first is past the last.
pub(crate) fn check_order(reader: &PartReader, first: u32, last: u32) -> Result<(), Error> {
    if first <= last {
        return Ok(());
    }
    Err(reader.invalid(format!("a resource's registers run backwards, from {first} to {last}")))
}

/// An error about what is `offset` bytes into a part.
#[cold]
pub(crate) fn invalid_at(part: Part, offset: usize, problem: impl std::fmt::Display) -> Error {
    let mut rest = Part::new(part.name, &[]);
    rest.offset = part.offset + offset;
    rest.reader().invalid(problem)
}
