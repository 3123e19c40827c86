//! Finds signatures: attributes and subobjects, macros, and those in branches that are not taken.

mod builder;
pub mod declarations;
pub mod listed;
mod literal;
mod lost_line;
pub mod macros;
mod mistakes;
mod quotes;
mod unquoted;
pub mod untaken;
