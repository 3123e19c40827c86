//! What an output's path leads to.

use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use rootsig_fs::retry_if_locked;
use same_file::Handle;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

pub enum Target {
    Stdout,
    Stderr,
    /// A device, a pipe, or a file that the shell has opened for this run.
    Device {
        is_console: bool,
    },
    /// Nothing is yet at this place, the end of any links.
    NewFile(PathBuf),
    OldFile(OldFile),
}

/// A file that is there, and that can be written.
pub struct OldFile {
    /// The end of any links.
    pub place: PathBuf,
    pub metadata: Metadata,
    pub id: FileId,
}

/// The same for every way to reach a file. A [`Handle`] is too, but it keeps the file open, and a
/// run may have more files than can be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u64);

impl FileId {
    /// Of a file that was read, with `-` for standard input.
    pub fn of_input(path: &Path) -> Option<Self> {
        if path == Path::new("-") {
            return Handle::stdin().ok().map(Self::from);
        }
        // Opening a pipe again could wait for ever.
        path.is_file().then(|| retry_if_locked(|| Handle::from_path(path)).ok().map(Self::from))?
    }
}

impl From<Handle> for FileId {
    fn from(handle: Handle) -> Self {
        let mut hasher = DefaultHasher::new();
        handle.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        if super::is_stdout(path) {
            return Ok(Self::Stdout);
        }
        if let Some(name) = rootsig_fs::windows_device(path) {
            return Ok(Self::Device { is_console: name == "CON" || name == "CONOUT$" });
        }
        let mut place = path.to_owned();
        for _ in 0..MAX_LINKS {
            if let Some(stream) = Self::inherited(&place) {
                return Ok(stream);
            }
            match fs::symlink_metadata(&place) {
                Ok(link) if link.is_symlink() => place.set_file_name(fs::read_link(&place)?),
                Ok(metadata) => return Self::existing(place, metadata),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Ok(Self::NewFile(place));
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("it is a loop of symbolic links"))
    }

    /// A descriptor of this process, as `/dev/stderr` leads to. Following it further would reach a
    /// log that it has been redirected to.
    fn inherited(path: &Path) -> Option<Self> {
        let number: u32 = path.file_name()?.to_str()?.parse().ok()?;
        let folder = fs::canonicalize(path.parent()?).ok()?;
        (folder == fs::canonicalize("/dev/fd").ok()?).then_some(match number {
            1 => Self::Stdout,
            2 => Self::Stderr,
            _ => Self::Device { is_console: false },
        })
    }

    fn existing(place: PathBuf, metadata: Metadata) -> io::Result<Self> {
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        if !metadata.is_file() {
            return Ok(Self::Device { is_console: false });
        }
        // The superuser could write it, but version control relies on this.
        if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let file = retry_if_locked(|| File::options().write(true).open(&place))?;
        Ok(Self::OldFile(OldFile { place, metadata, id: Handle::from_file(file)?.into() }))
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
            Self::Device { is_console } => *is_console,
            Self::NewFile(_) | Self::OldFile(_) => false,
        }
    }
}
