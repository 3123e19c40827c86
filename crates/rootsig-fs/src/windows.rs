//! What only Windows does to files.

use std::io;
use std::path::{Component, Path, Prefix};
use std::time::Duration;

/// Tries again for about a second while another program holds the file, as virus scanners,
/// indexers and engines that reload shaders do on Windows.
pub fn retry_if_locked<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut pauses = [10, 30, 60, 100, 200, 200, 200, 200].map(Duration::from_millis).into_iter();
    loop {
        match attempt() {
            Err(error) if is_locked(&error) => match pauses.next() {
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

fn is_locked(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE)
        )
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
