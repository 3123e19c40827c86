//! A module for each form of a signature, with its reader and its writer.

pub(crate) mod d3d12;
pub(crate) mod dump;
#[cfg(feature = "json")]
pub(crate) mod json;
pub(crate) mod llvm_ir;
pub(crate) mod rts0;
mod source;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::Error;
use crate::limits::MAX_ELEMENTS_IN_FILE;
use crate::signature::RootSignature;

/// The elements that a signature itself counts as, so that empty ones are limited too.
const ELEMENTS_PER_SIGNATURE: usize = 10;

/// One of the signatures in an input that can hold several.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Named {
    /// The function that it belongs to, if the input says.
    pub name: Option<String>,
    /// Where it begins.
    pub span: Span,
    /// The signature, or what is wrong with it.
    pub signature: Result<RootSignature, Error>,
}

fn too_many_elements(span: Span) -> Error {
    let message =
        format!("the signatures together exceed the limit of {MAX_ELEMENTS_IN_FILE} elements");
    Diagnostic::new(Code::Limit, span, message).into()
}

/// `value` as C's `%e` prints it with this many decimals.
fn scientific(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$e}");
    match text.split_once('e').map(|(mantissa, exponent)| (mantissa, exponent.parse::<i32>())) {
        Some((mantissa, Ok(exponent))) => format!("{mantissa}e{exponent:+03}"),
        _ if value.is_nan() => "nan".to_owned(),
        _ => text.to_ascii_uppercase(),
    }
}
