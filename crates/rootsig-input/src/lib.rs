//! Reads a root signature from any form of input: text, HLSL, a container, raw RTS0, LLVM's dump,
//! LLVM IR or JSON. The command line, the language server, the C library and the macros share it.
//!
//! ```
//! use rootsig_hlsl::{Disk, Finder};
//! use rootsig_input::{Input, Settings};
//!
//! let input = Input::new("blur.hlsl", "#define RS \"CBV(b0)\"");
//! let loaded = input.load(None, &Settings::default(), &Finder::new(Disk));
//! assert!(loaded.reports.is_empty());
//! assert_eq!(loaded.signature.unwrap().layout().cost, 2);
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | get one signature from an input | [`Input::load`] |
//! | get all of them | [`Input::open`], then each [`Entry`] of the [`Document`] |
//! | check many inputs, saying nothing twice | [`Document::check`], [`Survey`] |
//! | apply the nearest `rootsig.toml` | [`Settings::find`], [`Settings::parse`] |
//! | change a file and keep its encoding | [`Input::edited`] |

mod by_name;
mod choose;
mod document;
mod form;
mod input;
mod settings;
mod survey;

pub use choose::Loaded;
pub use document::{Document, Entry};
pub use form::Form;
pub use input::Input;
pub use settings::Settings;
pub use survey::{Checked, Survey};
