//! Writes files so that a failure leaves the old ones as they were.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use rootsig::diagnostic::{Code, Diagnostic, Source};
use tempfile::TempPath;

use crate::console::Console;
use crate::{Failure, Outcome, overwrite};

/// Writes one result: to a file, or without one to standard output.
pub fn deliver(console: &mut Console, path: Option<&Path>, bytes: &[u8]) -> Outcome {
    write_all(console, &[(path.unwrap_or(Path::new("-")), bytes)])
}

/// Writes every file beside its place first, and moves none into place until all are written.
pub fn write_all(console: &mut Console, files: &[(&Path, &[u8])]) -> Outcome {
    overwrite::refuse_repeats(files.iter().map(|&(path, _)| path))?;
    let mut staged = Vec::new();
    for &(path, bytes) in files {
        if is_stdout(path) && bytes.contains(&0) && io::stdout().is_terminal() {
            return Err(Failure::Usage(
                "the result is binary, so name a file with `-o`, or redirect it".to_owned(),
            ));
        }
        staged.push(stage(path, bytes).map_err(|error| cannot_write(console, path, &error))?);
    }
    for (&(path, bytes), staged) in files.iter().zip(staged) {
        let written = match staged {
            Staged::Beside(temporary, place) => {
                temporary.persist(place).map_err(|failed| failed.error)
            }
            Staged::Unchanged => fs::File::options()
                .write(true)
                .open(path)
                .and_then(|mut file| file.write_all(bytes)),
            Staged::Direct if is_stdout(path) => Ok(console.print(bytes)?),
            Staged::Direct => fs::write(path, bytes),
        };
        written.map_err(|error| cannot_write(console, path, &error))?;
    }
    Ok(())
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

pub fn cannot_write(console: &mut Console, path: &Path, error: &io::Error) -> Failure {
    let message = match error.kind() {
        io::ErrorKind::BrokenPipe => return Failure::ClosedPipe,
        io::ErrorKind::NotFound => {
            "cannot write the file, since its folder does not exist".to_owned()
        }
        _ => format!("cannot write the file: {error}"),
    };
    console.fail(&Diagnostic::new(Code::Io, Source::opaque(path).whole(), message))
}

/// How a file is to be written.
enum Staged {
    /// A temporary file has the bytes, and is to be moved to this place.
    Beside(TempPath, PathBuf),
    /// The file has these bytes already. Writing them over themselves gives it the new time that
    /// build tools look for, and spares the flush that ext4 adds to a rename.
    Unchanged,
    /// It is a device or a pipe.
    Direct,
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
    let existing = fs::metadata(path).ok();
    match &existing {
        _ if is_stdout(path) => return Ok(Staged::Direct),
        Some(it) if it.is_dir() => return Err(io::Error::other("it is a folder")),
        Some(it) if !it.is_file() => return Ok(Staged::Direct),
        // A rename would get round this, but version control relies on it.
        Some(it) if it.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Some(it)
            if it.len() == bytes.len() as u64
                && fs::read(path).is_ok_and(|saved| saved == bytes) =>
        {
            return Ok(Staged::Unchanged);
        }
        _ => {}
    }
    let place = match fs::read_link(path) {
        Ok(target) => fs::canonicalize(path).unwrap_or_else(|_| path.with_file_name(target)),
        Err(_) => path.to_owned(),
    };
    // Unlike a `NamedTempFile`, this has the permissions that any new file gets.
    let folder = place.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new()
        .prefix(".rootsig")
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Staged::Beside(file.into_temp_path(), place))
}
