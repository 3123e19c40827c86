//! The one way in which a run reads files.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rootsig::diagnostic::Report;
use rootsig_fs::identity;
use rootsig_hlsl::{Disk, FileSystem};

use crate::input::Input;

/// The disk, as it would be if some files were saved.
#[derive(Clone, Default)]
pub(crate) struct Files {
    /// By identity.
    unsaved: Arc<HashMap<PathBuf, Arc<[u8]>>>,
    /// It can be read only once, and may be asked for more often.
    stdin: Arc<OnceLock<Result<Input, Box<Report>>>>,
}

impl Files {
    /// The same run's files, with these contents in place of what is saved.
    #[cfg(feature = "trees")]
    pub fn with_unsaved(&self, unsaved: impl Iterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        let unsaved = unsaved.map(|(path, bytes)| (identity(&path), bytes));
        Self { unsaved: Arc::new(unsaved.collect()), stdin: Arc::clone(&self.stdin) }
    }

    /// A file that was named, which unlike a header may be a pipe.
    pub fn input(&self, path: &Path) -> Result<Input, Box<Report>> {
        match self.unsaved(path) {
            Some(bytes) => Ok(Input::new(path, bytes)),
            None => Input::read(path),
        }
    }

    pub fn stdin(&self) -> Result<Input, Box<Report>> {
        let read = || Input::from_stream(Path::new("<stdin>"), io::stdin().lock());
        self.stdin.get_or_init(read).clone()
    }

    fn unsaved(&self, path: &Path) -> Option<&[u8]> {
        // Finding a file's identity takes longer than reading a small one.
        if self.unsaved.is_empty() {
            return None;
        }
        self.unsaved.get(&identity(path)).map(|bytes| &**bytes)
    }
}

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.unsaved(path).map_or_else(|| Disk.read(path), |bytes| Ok(bytes.to_vec()))
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let key = identity(folder);
        let name_in_folder =
            |path: &PathBuf| Some(path.strip_prefix(&key).ok()?.iter().next()?.to_owned());
        let mut names = Disk.names_in(folder);
        names.extend(self.unsaved.keys().filter_map(name_in_folder));
        names
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        Disk.identity(path).or_else(|| self.unsaved(path).map(|_| identity(path)))
    }
}
