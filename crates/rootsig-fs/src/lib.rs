//! The store of files behind the rootsig crates: what tells one file from another, an editor's
//! unsaved text, and the list of what a run has read.

mod id;
mod memo;
mod store;
mod windows;

pub use id::FileId;
pub use memo::Memo;
pub use store::{Disk, Files, Overlay};
pub use windows::{retry_if_locked, windows_device};
