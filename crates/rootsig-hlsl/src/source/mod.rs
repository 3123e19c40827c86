//! One file as the preprocessor sees it, and places in the files of a shader.

pub mod cache;
mod compiled;
pub mod cost;
pub mod definition;
pub mod file;
pub mod keyword;
pub mod lexer;
pub mod map;
pub mod mapped_text;
pub mod outline;
pub mod targets;
