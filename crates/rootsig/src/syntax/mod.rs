//! Source text to elements: text → tokens → tree → `RootElement`s.
//!
//! No step gives up at a mistake. Each reports it, and passes on as much as is certain.

mod arguments;
mod lexer;
mod lower;
mod number;
mod parser;
mod resemblance;
mod spelling;
mod value;

pub(crate) use lexer::{Kind, Token, pieces};
pub use resemblance::{Resemblance, resembles};
pub(crate) use spelling::expectation;

use crate::error::{Error, check_size};
use crate::limits::MAX_ELEMENTS;
use crate::options::Options;
use crate::signature::{Draft, RootSignature};

/// Compiles the text of a root signature, without quotes.
///
/// ```
/// let signature = rootsig::compile("CBV(b0), DescriptorTable(SRV(t0))", &Default::default())?;
/// assert!(signature.container().starts_with(b"DXBC"));
/// # Ok::<(), rootsig::Error>(())
/// ```
pub fn compile(text: &str, options: &Options) -> Result<RootSignature, Error> {
    check_size(text.len())?;
    read(text, options).finish()
}

/// Reads text into elements that are not yet validated.
pub(crate) fn read<'a>(text: &str, options: &'a Options) -> Draft<'a> {
    let mut draft = Draft::new(options.target.unwrap_or_default(), options);
    draft.has_raw_values = false;
    let tokens = lexer::tokens(text, &mut draft);
    // Counting first keeps the tree of an input that is too large from being built.
    let calls = || tokens.iter().filter(|token| matches!(token.kind, Kind::Call(_)));
    let count = calls().count();
    if count > MAX_ELEMENTS
        && let Some(excess) = calls().nth(MAX_ELEMENTS)
    {
        draft.refuse_excess(excess.span);
    }
    if !draft.is_full() {
        draft.reserve(count, tokens.len() / 2);
        lower::lower(text, &parser::parse(&tokens), &mut draft);
    }
    draft
}
