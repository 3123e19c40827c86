//! Tells a signature from other text, by how it begins.

use crate::schema::Shape;

/// What the beginning of a text suggests that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resemblance {
    /// A signature, though perhaps one with mistakes.
    Signature,
    /// It ends before that can be told.
    TooShort,
    /// Something else.
    Other,
}

/// Whether a text of unknown purpose, such as a macro's, is meant as a signature.
///
/// ```
/// use rootsig::{Resemblance, resembles};
///
/// assert_eq!(resembles("CBV(b0), SRV("), Resemblance::Signature);
/// assert_eq!(resembles("Sampler not found"), Resemblance::Other);
/// ```
pub fn resembles(text: &str) -> Resemblance {
    let text = text.trim_ascii_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let is_keyword = Shape::by_keyword(&text[..text.len() - rest.len()]).is_some();
    match rest.trim_ascii_start().chars().next() {
        Some('(') if is_keyword => Resemblance::Signature,
        None if is_keyword || text.is_empty() => Resemblance::TooShort,
        _ => Resemblance::Other,
    }
}
