//! The JSON form, which `docs/json.md` describes. Keys and values are spelt as in source.

mod read;
mod write;

pub use read::json;
pub(crate) use write::FieldValue;

/// The version of the JSON form itself. Raise it only with a reader for every earlier one.
const FORMAT_VERSION: u64 = 1;
