//! How the rootsig crates open files. It is no part of their stable interface.
//!
//! Every file is read through [`open`], so a program can learn all that it has read, and keep its
//! outputs from replacing any of it.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// `None` unless the program has asked for a record.
static OPENED: Mutex<Option<HashSet<PathBuf>>> = Mutex::new(None);

fn record() -> MutexGuard<'static, Option<HashSet<PathBuf>>> {
    OPENED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opens a file to read it.
#[expect(clippy::disallowed_methods, reason = "this is the one reader")]
pub fn open(path: &Path) -> io::Result<File> {
    let file = patiently(|| File::open(path))?;
    note_read(path);
    Ok(file)
}

/// Records a file that another crate's code reads, if it is there.
pub fn note_read(path: &Path) {
    if let Some(opened) = &mut *record() {
        opened.insert(path.to_owned());
    }
}

/// From now on, [`open`] notes each path, on every thread.
pub fn start_recording() {
    record().get_or_insert_default();
}

/// The paths that have been opened since [`start_recording`].
pub fn opened() -> Vec<PathBuf> {
    record().iter().flatten().cloned().collect()
}

/// Tries again for about a second while another program holds the file, as virus scanners,
/// indexers and engines that reload shaders do on Windows.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut pauses = [10, 30, 60, 100, 200, 200, 200, 200].map(Duration::from_millis).into_iter();
    loop {
        match attempt() {
            Err(error) if is_held(&error) => match pauses.next() {
                Some(pause) => std::thread::sleep(pause),
                None => {
                    let cause = "another program has it open";
                    return Err(io::Error::new(io::ErrorKind::ResourceBusy, cause));
                }
            },
            result => return result,
        }
    }
}

fn is_held(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE)
        )
}

/// A path that is the same for every way to reach a file, saved or not.
pub fn identity(path: &Path) -> PathBuf {
    let in_saved =
        |saved: &Path| Some((saved.canonicalize().ok()?, path.strip_prefix(saved).ok()?));
    let (mut plain, rest) = path.ancestors().find_map(in_saved).unwrap_or((PathBuf::new(), path));
    for component in rest.components() {
        if component != Component::ParentDir || !plain.pop() {
            plain.push(component);
        }
    }
    plain
}

/// The name of the Windows device that a path leads to, such as `NUL`, `CON` or `pipe`. These have
/// no metadata to tell them by.
pub fn windows_device(path: &Path) -> Option<String> {
    if !cfg!(windows) {
        return None;
    }
    let absolute = std::path::absolute(path).ok()?;
    let Component::Prefix(prefix) = absolute.components().next()? else { return None };
    let Prefix::DeviceNS(name) = prefix.kind() else { return None };
    Some(name.to_str()?.to_ascii_uppercase()).filter(|name| !name.ends_with(':'))
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_drive_is_no_device() {
        assert_eq!(windows_device(Path::new("nul")).as_deref(), Some("NUL"));
        assert_eq!(windows_device(Path::new(r"\\.\C:\a.bin")), None);
        assert_eq!(windows_device(Path::new("null.bin")), None);
    }
}
