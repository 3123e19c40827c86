//! The commands. Each is a view of its inputs' analyses.

mod batch;
mod bindings;
mod check;
mod explain;
mod format;
mod generate;
mod infer;
mod load;
mod sections;
mod shaders;
mod variants;
mod verify;

pub use batch::Batch;
pub use check::{Checker, Examined, Fixed, Listed, ListedShader, ListedSignature, Listing};
pub use explain::Explained;
pub use format::Formatted;
pub use generate::Generation;
pub use load::Loaded;
pub use verify::{LocalSignature, Verification};
