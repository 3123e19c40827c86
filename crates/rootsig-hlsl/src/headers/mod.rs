//! Where included files come from.

pub mod cache;
pub mod finder;
pub mod missing;
