//! Finds root signatures in HLSL files, and takes every byte of them back to where it is spelt.
//!
//! It has a whole C preprocessor, and of HLSL it reads declarations and the names that code
//! mentions.
//!
//! ```
//! use rootsig::diagnostic::Source;
//! use rootsig_hlsl::{Disk, Finder};
//!
//! let source = Source::new("blur.hlsl", r#"
//!     #define STR(x) #x
//!     #define RS "CBV(b0), SRV(" STR(u0) ")"
//!     [RootSignature(RS)] void main() {}
//! "#);
//! let unit = Finder::new(Disk).preprocess(&source, &Default::default());
//! let found = &unit.signatures[0];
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
//! | find a file's signatures | [`Finder::preprocess`], then the [`TranslationUnit`] |
//! | compile one, with mistakes placed in the files | [`Signature::compile`] |
//! | learn what its entry points use | [`TranslationUnit::entry_points`] |
//! | read includes from somewhere but the disk | [`rootsig_fs::Files`] |
//! | read a file again after each edit | [`Finder::with_cache`] |
//! | let a check guess where a missing header is | [`Finder::with_tree`] |
//! | list a file's functions and structs, for an outline | [`blocks()`] |
//! | lay out the signatures in a file | [`format()`] |

mod ast;
mod headers;
mod options;
mod preprocess;
mod sema;
mod signatures;
mod source;
mod syntax;
mod unit;

pub use headers::cache::HeaderCache;
pub use headers::finder::Finder;
pub use headers::missing::MissingHeader;
pub use options::{Compiler, Options, Profile};
pub use rootsig_fs::Disk;
pub use sema::{Bindings, EntryPoint, IoDeclarations, Registered, Use};
pub use signatures::format::format;
pub use signatures::signature::{MacroUse, Signature};
pub use source::file::MacroNames;
pub use source::keyword::Kind;
pub use syntax::blocks::{Block, BlockKind, blocks};
pub use unit::{Limited, TranslationUnit, Untaken};
