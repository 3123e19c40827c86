//! The root signatures in a shader: finding them, and the way from their text back to the files.

pub mod declaration;
mod elements;
pub mod find;
pub mod format;
mod plain;
pub mod signature;
