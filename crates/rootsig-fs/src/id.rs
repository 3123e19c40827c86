//! What tells one file from another.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// A file, saved or not, however its path is spelt. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(Arc<OsStr>);

impl FileId {
    /// Asks the disk each time. [`Files::id`](crate::Files::id) asks once.
    pub fn of(path: &Path) -> Self {
        let in_saved =
            |saved: &Path| Some((saved.canonicalize().ok()?, path.strip_prefix(saved).ok()?));
        let (saved, rest) = path.ancestors().find_map(in_saved).unwrap_or((PathBuf::new(), path));
        Self::joined(saved, rest)
    }

    /// Of `rest` within a folder that has no links in its path.
    pub(crate) fn joined(mut path: PathBuf, rest: &Path) -> Self {
        for component in rest.components().filter(|&it| it != Component::CurDir) {
            if component != Component::ParentDir || !path.pop() {
                path.push(component);
            }
        }
        // Windows ignores case, and not all of its file systems can tell a name's own.
        match path.to_str().filter(|_| cfg!(windows)) {
            Some(text) => Self(OsStr::new(&text.to_lowercase()).into()),
            None => Self(path.as_os_str().into()),
        }
    }

    /// Its path without links. That has no root for text that is in no file.
    pub fn path(&self) -> &Path {
        Path::new(&self.0)
    }
}
