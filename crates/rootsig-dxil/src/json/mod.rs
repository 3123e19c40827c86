//! A container as JSON, and back. `docs/shaders.md` describes the document.

mod read;
mod write;

pub use read::assemble;
pub use write::inspect;

/// The version of the document itself. Raise it only with a reader for every earlier one.
const FORMAT_VERSION: u64 = 1;
