//! From what is found in each input to the reports that are shown, for `check` and the editor.
//!
//! A mistake is reported once, however many shaders and variants have it. A macro is not checked on
//! its own if any input uses it as part of a signature. A fix stays safe only if every use of the
//! text that it changes asks for it.

mod counter;
mod facts;
mod findings;
mod fixes;
mod store;
mod summary;
mod tally;

pub(crate) use facts::{Place, Standing, place};
pub use findings::Findings;
pub(crate) use findings::{CheckedSignature, Finding};
pub use fixes::{FileEdits, fix_repeatedly};
pub use store::DiagnosticStore;
pub use summary::CheckSummary;
pub(crate) use summary::Collector;
