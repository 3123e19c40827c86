//! The store of files behind the rootsig crates: what tells one file from another, an editor's
//! unsaved text, and the list of what a run has read.

mod id;
mod memo;
mod store;
mod windows;

use std::path::Path;

pub use id::FileId;
pub use memo::Memo;
pub use store::{Disk, Files, Overlay};
pub use windows::{retry_if_locked, windows_device};

/// A folder's path as the system takes it: `.` for the empty one that is a bare name's parent.
pub fn or_working_folder(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
