//! The C preprocessor, as a stream of tokens that know their origins.
//!
//! The [`Preprocessor`] obeys a shader's directives once, and leaves a [trace](trace::Trace).
//! Whatever reads the text later follows that with a [`Replay`]. Each has an [`Expander`].

mod expand;
mod expander;
mod live;
mod macros;
mod replay;
mod substitute;
mod token;
pub mod trace;

pub(crate) use expand::Tokens;
pub(crate) use expander::Expander;
pub(crate) use live::Preprocessor;
pub(crate) use macros::Macro;
pub(crate) use replay::Replay;
pub(crate) use token::{Opened, Storage, Token};
