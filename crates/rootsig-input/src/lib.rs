//! Reads a root signature from any form of input: text, HLSL, a container, raw RTS0, C arrays,
//! LLVM's dump, LLVM IR or JSON. Whatever the command line, the language server, the C library or
//! the macros do with files is one call here.
//!
//! ```
//! use rootsig_input::{Input, Origin, Project, Request};
//!
//! let input = Input::new("blur.hlsl", "#define RS \"CBV(b0)\"");
//! let loaded = Project::new(Request::default()).load(&Origin::Loaded(input));
//! assert!(loaded.reports.is_empty());
//! assert_eq!(loaded.signature.unwrap().layout().cost, 2);
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | get one signature from a file, with its `rootsig.toml` | [`Project::load`], for a [`Request`] |
//! | the same with settings of your own | [`Input::load`] |
//! | print it as source or as a dump | [`Loaded::decompile`], [`Loaded::dump`] |
//! | compare two | [`Project::diff`] |
//! | read an input once for several commands, or look inside it | [`Project::open`], then its [`Analysis`] |
//! | get the shaders in HLSL, a compiled file or a C header | [`Project::bindings`], or as bytes [`Project::container`] |
//! | verify shaders against signatures, or make one that fits | [`Project::verify`], [`Project::infer`] |
//! | explain a signature with its shaders' names, or a library | [`Project::explain`] |
//! | generate C, C++ or Rust, with the resources' names | [`Project::generate`] |
//! | check, list or fix files, and with the feature `trees` folders | [`Checker`] |
//! | keep diagnostics up to date as files are edited | [`Checker::examine`], [`DiagnosticStore`] |
//! | read a `rootsig.toml` | [`Settings::find`], [`Settings::parse`] |
//! | lay a file out, or edit it, and keep its encoding | [`Input::formatted`], [`Input::edited`] |

mod analysis;
mod associate;
mod commands;
mod config;
mod diagnosed;
mod diagnostics;
mod formats;
mod project;
mod verify;

pub use analysis::{Analysis, Entry, ShaderFile};
pub use associate::{Associated, Association, Associations, Reason};
pub use commands::{
    Batch, Checker, Examined, Explained, Fixed, Formatted, Generation, Listed, ListedShader,
    ListedSignature, Listing, Loaded, LocalSignature, Verification,
};
#[doc(hidden)]
pub use config::compiler;
pub use config::{CompilerArgs, Config, Request, Settings, Variant};
pub use diagnosed::Diagnosed;
pub use diagnostics::{CheckSummary, DiagnosticStore, FileEdits, Findings, fix_repeatedly};
pub use formats::{Form, Input};
pub use project::{Member, Opened, Origin, Progress, Project, Tree};
pub use rootsig_shader::code::Language;
