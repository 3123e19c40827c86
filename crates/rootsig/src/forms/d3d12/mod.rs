//! Direct3D's own structs: a `D3D12_VERSIONED_ROOT_SIGNATURE_DESC`, and all that it points to.
//!
//! They are read from memory, built in memory, and written as C.

mod build;
mod layout;
mod members;
mod read;
mod spelling;
mod write;

pub use build::D3d12Structs;
pub use read::{Pointer, d3d12_structs, d3d12_structs_1_0};
