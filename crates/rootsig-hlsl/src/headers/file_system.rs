//! Where included files come from.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rootsig::limits::MAX_FILE_BYTES;

/// Where included files come from.
pub trait FileSystem: Send + Sync {
    /// A file's bytes. The search for an include goes on past `NotFound`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names in a folder, for finding a file whose letter case is wrong.
    fn names_in(&self, folder: &Path) -> Vec<OsString>;

    /// A path that is the same for every way to reach one file, or `None` if there is no such file.
    fn identity(&self, path: &Path) -> Option<PathBuf>;
}

/// The files on disk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    /// Refuses a folder or a device, and stops reading just past [`MAX_FILE_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // In a browser there are no files, so every header is missing.
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Err(io::ErrorKind::NotFound.into());
        }
        if rootsig_fs::windows_device(path).is_some() {
            return Err(io::Error::other("it is a device, not a file"));
        }
        // Opening a pipe could wait for ever, so the kind is checked first.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            let kind = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
            return Err(io::Error::other(format!("it is {kind}, not a file")));
        }
        let limit = MAX_FILE_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize + 1);
        rootsig_fs::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }
}
