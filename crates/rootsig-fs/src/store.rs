//! The one way in which a run reads files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rootsig::limits::MAX_FILE_BYTES;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::id::FileId;
use crate::memo::Memo;
use crate::windows::{retry_if_locked, windows_device};

/// The files on disk, as they are saved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

/// Contents that stand in for what is saved. Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct Overlay(Arc<FxHashMap<FileId, Arc<[u8]>>>);

impl Overlay {
    /// A file's contents, if they are not the saved ones.
    pub fn get(&self, file: &FileId) -> Option<&[u8]> {
        self.0.get(file).map(|bytes| &**bytes)
    }

    /// Gives a file these contents.
    pub fn insert(&mut self, file: FileId, bytes: Arc<[u8]>) {
        Arc::make_mut(&mut self.0).insert(file, bytes);
    }

    /// Gives a file its saved contents again.
    pub fn remove(&mut self, file: &FileId) {
        Arc::make_mut(&mut self.0).remove(file);
    }
}

/// The files of one run. Clones share what is known, so make a new store when files may have moved.
///
/// Every read stops just past [`MAX_FILE_BYTES`].
#[derive(Clone, Default)]
pub struct Files {
    overlay: Overlay,
    has_no_disk: bool,
    ids: Arc<Memo<OsString, FileId>>,
    /// Pipes and standard input, which can be read only once.
    streams: Arc<Memo<OsString, Stream>>,
    opened: Arc<Mutex<FxHashSet<PathBuf>>>,
}

type Stream = Result<Vec<u8>, Arc<io::Error>>;

impl From<Disk> for Files {
    fn from(Disk: Disk) -> Self {
        Self::default()
    }
}

impl Files {
    /// A store with no disk behind it, which has only what an [overlay](Self::with_overlay) gives.
    pub fn in_memory() -> Self {
        Self { has_no_disk: true, ..Self::default() }
    }

    /// The same run's files, with these contents in place of what is saved.
    #[must_use]
    pub fn with_overlay(&self, overlay: Overlay) -> Self {
        Self { overlay, ..self.clone() }
    }

    /// The file that a path leads to.
    pub fn id(&self, path: &Path) -> FileId {
        self.ids.get(path.as_os_str(), || match self.has_no_disk {
            true => FileId::joined(PathBuf::new(), path),
            false => FileId::of(path),
        })
    }

    /// Whether a path leads to a file or a folder.
    pub fn exists(&self, path: &Path) -> bool {
        self.unsaved(path).is_some() || !self.has_no_disk && path.exists()
    }

    /// A file that the user has named, which may be a pipe.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if self.has_no_disk || self.unsaved(path).is_some() || path.is_file() {
            return self.read_regular(path);
        }
        self.stream(path, || read_to_limit(self.open(path)?, 0))
    }

    /// All of standard input.
    pub fn read_stdin(&self) -> io::Result<Vec<u8>> {
        self.stream(Path::new("-"), || read_to_limit(io::stdin().lock(), 0))
    }

    /// A file that another has named. It may be no pipe, since opening one could wait for ever.
    pub fn read_regular(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.unsaved(path) {
            return Ok(bytes.to_vec());
        }
        if self.has_no_disk {
            return Err(io::ErrorKind::NotFound.into());
        }
        if windows_device(path).is_some() {
            return Err(io::Error::other("it is a device, not a file"));
        }
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            let kind = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
            return Err(io::Error::other(format!("it is {kind}, not a file")));
        }
        read_to_limit(self.open(path)?, metadata.len())
    }

    /// Whether a saved file begins with these bytes.
    pub fn starts_with(&self, path: &Path, magic: &[u8]) -> io::Result<bool> {
        Ok(read_to_limit(self.open(path)?.take(magic.len() as u64), 0)? == magic)
    }

    /// The names in a folder.
    pub fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let folder = Path::new(".").join(folder);
        let saved = (!self.has_no_disk).then(|| fs::read_dir(&folder).ok()).flatten();
        let saved = saved.into_iter().flatten().flatten().map(|entry| entry.file_name());
        let unsaved = self.overlay.0.keys().filter_map(|file| {
            Some(file.path().strip_prefix(self.id(&folder).path()).ok()?.iter().next()?.to_owned())
        });
        saved.chain(unsaved).collect()
    }

    /// Records a file that another crate's code reads, if it is there.
    pub fn note_opened(&self, path: &Path) {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    }

    /// The paths that have been opened, so that no output replaces one.
    pub fn opened(&self) -> Vec<PathBuf> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    fn unsaved(&self, path: &Path) -> Option<&[u8]> {
        // Finding a file's id takes longer than reading a small one.
        (!self.overlay.0.is_empty()).then(|| self.overlay.get(&self.id(path)))?
    }

    fn stream(
        &self,
        name: &Path,
        read: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> io::Result<Vec<u8>> {
        let stream = self.streams.get(name.as_os_str(), || read().map_err(Arc::new));
        stream.map_err(|error| io::Error::new(error.kind(), error))
    }

    #[expect(clippy::disallowed_methods, reason = "this is the one reader")]
    fn open(&self, path: &Path) -> io::Result<File> {
        let file = retry_if_locked(|| File::open(path))?;
        self.note_opened(path);
        Ok(file)
    }
}

fn read_to_limit(stream: impl Read, expected_bytes: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected_bytes.min(limit) as usize + 1);
    stream.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
