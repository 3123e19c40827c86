//! Reads JSON so that its errors have places.

use rootsig::Error;
use rootsig::diagnostic::{Code, Diagnostic, Span};
use serde::Deserialize;
use serde_json::value::RawValue;

/// Parses a document, with an error at its place.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let (offset, message) = rootsig::text::json::problem(text, &error);
        Diagnostic::new(Code::Malformed, Span::at(offset), message).into()
    })
}

/// Reads a value that is inside `text`, and moves its errors to their places in `text`.
pub(crate) fn within<T>(
    text: &str,
    raw: &RawValue,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
    read(raw.get()).map_err(|error| error.shifted(start))
}
