//! Gives a file new contents in two steps, of which the first changes nothing.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use rootsig_fs::retry_if_locked;
use tempfile::{NamedTempFile, TempPath};

use super::target::OldFile;

pub enum Staged {
    /// A temporary file has the bytes, and is to be moved to its place.
    Beside { temporary: TempPath, place: PathBuf },
    /// The file itself is to be written, since another could not stand in for it.
    Over(PathBuf),
}

impl Staged {
    pub fn new_file(place: &Path, bytes: &[u8]) -> io::Result<Self> {
        Self::beside(place, temporary_beside(place)?, bytes)
    }

    pub fn over(old: &OldFile, bytes: &[u8]) -> io::Result<Self> {
        // Writing the same bytes cannot spoil them, gives the new time that build tools look for,
        // and spares the flush that ext4 adds to a rename.
        let is_unchanged = old.metadata.len() == bytes.len() as u64
            && fs::read(&old.place).is_ok_and(|saved| saved == bytes);
        if !is_unchanged && let Some(temporary) = stand_in_for(old) {
            return Self::beside(&old.place, temporary, bytes);
        }
        Ok(Self::Over(old.place.clone()))
    }

    fn beside(place: &Path, mut file: NamedTempFile, bytes: &[u8]) -> io::Result<Self> {
        file.as_file_mut().write_all(bytes)?;
        Ok(Self::Beside { temporary: file.into_temp_path(), place: place.to_owned() })
    }

    pub fn commit(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Beside { mut temporary, place } => {
                // Unlike `persist`, this takes paths of over 260 characters on Windows.
                retry_if_locked(|| fs::rename(&temporary, &place))?;
                temporary.disable_cleanup(true);
                Ok(())
            }
            Self::Over(place) => retry_if_locked(|| overwrite(&place, bytes)),
        }
    }
}

/// It has the permissions that any new file gets, which one from `NamedTempFile::new` has not.
fn temporary_beside(place: &Path) -> io::Result<NamedTempFile> {
    let folder = place.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".rootsig").make_in(folder, |path| File::create_new(path))
}

/// An empty file with the owner and permissions of the old one, if that has no other names.
#[cfg(unix)]
fn stand_in_for(old: &OldFile) -> Option<NamedTempFile> {
    use std::os::unix::fs::{MetadataExt, fchown};

    if old.metadata.nlink() > 1 {
        return None;
    }
    let file = temporary_beside(&old.place).ok()?;
    fchown(&file, Some(old.metadata.uid()), Some(old.metadata.gid())).ok()?;
    file.as_file().set_permissions(old.metadata.permissions()).ok()?;
    Some(file)
}

/// On Windows a new file would lose the old one's owner, access list and attributes.
#[cfg(not(unix))]
fn stand_in_for(_: &OldFile) -> Option<NamedTempFile> {
    None
}

/// The length changes first, so a disk that is full or a file that is mapped spoils nothing.
fn overwrite(place: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(place)?;
    let old_length = file.metadata()?.len();
    let (head, tail) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    if !tail.is_empty() {
        file.seek(SeekFrom::End(0))?;
        file.write_all(tail).inspect_err(|_| _ = file.set_len(old_length))?;
        file.rewind()?;
    } else if old_length > bytes.len() as u64 {
        file.set_len(bytes.len() as u64)?;
    }
    file.write_all(head)
}
