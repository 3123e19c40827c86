//! Where included files come from.

pub mod cache;
pub mod file_system;
pub mod finder;
mod memo;
pub mod missing;
