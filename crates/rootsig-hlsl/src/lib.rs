//! Finds root signatures in HLSL files, and takes every byte of them back to where it is spelt.
//!
//! It has a whole C preprocessor, and of HLSL it reads declarations and the names that code
//! mentions.
//!
//! ```
//! use rootsig::diagnostic::Source;
//! use rootsig_hlsl::{Disk, Finder, Wanted};
//!
//! let source = Source::new("blur.hlsl", r#"
//!     #define STR(x) #x
//!     #define RS "CBV(b0), SRV(" STR(u0) ")"
//!     [RootSignature(RS)] void main() {}
//! "#);
//! let scan = Finder::new(Disk).scan(&source, &Default::default(), Wanted::Main);
//! let found = &scan.signatures[0];
//! assert_eq!((found.name(), found.text()), (Some("main"), "CBV(b0), SRV(u0)"));
//!
//! let (signature, reports) = found.compile(&Default::default());
//! assert!(signature.is_none());
//! assert_eq!(reports[0].place.to_string(), "blur.hlsl:3:36");
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | find a file's signatures | [`Finder::scan`], with [`Options`] and [`Wanted`] |
//! | compile one, with mistakes placed in the files | [`Signature::compile`] |
//! | learn what its entry points use | [`Finder::bindings`] |
//! | read includes from somewhere but the disk | [`FileSystem`] |
//! | read a file again after each edit | [`Finder::with_cache`] |
//! | let a check guess where a missing header is | [`Finder::with_tree`] |
//! | list a file's functions and structs, for an outline | [`blocks()`] |
//! | lay out the signatures in a file | [`format()`] |

mod arithmetic;
mod blocks;
mod cost;
mod declaration;
mod definition;
mod elements;
mod file;
mod file_system;
mod finder;
mod format;
mod header_cache;
mod keyword;
mod lexer;
mod literal;
mod lost_line;
mod mapped_text;
mod memo;
mod mistakes;
mod options;
mod outline;
mod parse;
mod plain;
mod preprocessor;
mod program;
mod quotes;
mod recall;
mod scan;
mod shader_kinds;
mod signature;
mod source_map;
mod symbol;
mod trail;
mod tree;
mod unit;

pub use blocks::{Block, BlockKind, blocks};
pub use file::MacroNames;
pub use file_system::{Disk, FileSystem};
pub use finder::Finder;
pub use format::format;
pub use header_cache::HeaderCache;
pub use keyword::Kind;
pub use options::{Compiler, Options, Profile};
pub use program::{Bindings, Entries, EntryPoint, Registered, Use};
pub use scan::{Scan, Wanted};
pub use signature::{MacroUse, Signature};
pub use trail::Trail;
pub use tree::MissingHeader;
