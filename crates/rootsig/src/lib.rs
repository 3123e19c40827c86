//! A compiler for the HLSL root signature language, which tells Direct3D 12 how shaders bind
//! resources. It gives the same bytes as LLVM and DXC, and does no I/O.
//!
//! ```
//! let text = "CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4)), StaticSampler(s0)";
//! let signature = rootsig::compile(text, &rootsig::Options::default())?;
//! let blob: Vec<u8> = signature.container(); // ready for `CreateRootSignature`
//! assert_eq!(rootsig::read::container(&blob, &Default::default())?, signature);
//! # Ok::<(), rootsig::Error>(())
//! ```
//!
//! Every mistake is reported in one run, with a stable code and often a fix:
//!
//! ```
//! let error = rootsig::compile("CBV(t0), SRV(t0, spcae = 1)", &Default::default()).unwrap_err();
//! let codes: Vec<&str> = error.diagnostics().iter().map(|it| it.code.name()).collect();
//! assert_eq!(codes, ["wrong-register", "unknown-argument"]);
//! assert_eq!(error.diagnostics()[1].fixes[0].edits[0].text, "space");
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | compile text | [`compile`], with [`Options`] |
//! | build a signature in code | [`Builder`], or [`build`] for a list of [`RootElement`]s |
//! | read a blob, a dump, LLVM IR, JSON or Direct3D's structs | [`read`] |
//! | write a binary, LLVM IR, C or Rust | [`RootSignature`] |
//! | print source, a dump or JSON; get bindings, offsets and costs; compare; explain | [`Description`] |
//! | show mistakes | `Error::to_human`, [`diagnostic`] |
//! | read `// rootsig: …` comments | [`directive`] |
//! | lay text out | [`format`](mod@format) |
//! | offer completion and hover | [`editor`] |
//! | take a container apart, or put one together | [`container`] |
//!
//! To find signatures in HLSL files, use `rootsig-hlsl`; for any file or a whole tree,
//! `rootsig-input`.
//!
//! # Features
//!
//! All are on by default, and [`compile`] needs none.
//!
//! | Feature | Gives |
//! |---|---|
//! | `decode` | `Source::decode`, for a text file's bytes |
//! | `json` | the JSON form of a signature, of a report and of an explanation; SARIF |
//! | `render` | `Error::to_human` and `Report::to_human`, with excerpts of the source |

#[doc(hidden)]
pub mod code;
pub mod container;
pub mod diagnostic;
pub mod diff;
pub mod directive;
pub mod editor;
pub mod explain;
pub mod format;
#[cfg(feature = "json")]
#[doc(hidden)]
pub mod json;
pub mod layout;
pub mod limits;
#[doc(hidden)]
pub mod text;

mod builder;
mod choice;
mod convert;
mod error;
mod findings;
mod forms;
mod lint;
mod model;
mod options;
mod places;
mod schema;
mod signature;
#[doc(hidden)]
pub mod sort;
mod syntax;
mod validate;

/// Readers for every form but source text. Each validates what it reads, as [`compile`] does.
pub mod read {
    pub use crate::forms::Named;
    pub use crate::forms::d3d12::{Pointer, d3d12_structs, d3d12_structs_1_0};
    pub use crate::forms::dump::dump;
    #[cfg(feature = "json")]
    pub use crate::forms::json::json;
    pub use crate::forms::llvm_ir::llvm_ir;
    pub use crate::forms::rts0::{container, part, rts0};
}

pub use builder::{Builder, Table};
pub use choice::ParseOptionError;
pub use code::Constant;
pub use diagnostic::level::Level;
pub use error::Error;
pub use forms::d3d12::D3d12Structs;
pub use forms::rts0::LabelledField;
pub use model::{
    AddressMode, Binding, BorderColor, ComparisonFunc, Description, DescriptorFlags,
    DescriptorTable, DescriptorTableClause, Filter, Node, RangeFlags, RecordKind, Registers,
    ResourceKind, RootConstants, RootDescriptor, RootElement, RootFlags, SamplerFlags,
    StaticSampler, Version, Visibility,
};
pub use options::{Compat, Context, Lint, Lints, Options, Purpose, Tier};
pub use signature::{RootSignature, build};
pub use syntax::{Keyword, Resemblance, compile, keywords, resembles};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
