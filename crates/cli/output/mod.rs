//! The one way that a command writes files. No output replaces a file that the run read, or another
//! output, and a failure leaves the old files as they were.

#![allow(clippy::disallowed_methods, reason = "this is the one writer")]

mod guard;
mod signals;
mod staging;
mod target;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rootsig::diagnostic::{Code, Diagnostic, Source};

use crate::console::Console;
use crate::{Failure, Outcome};
pub use guard::is_blob;
use signals::Deferral;
use staging::Staged;
use target::Target;

/// Bytes, and where they are to go.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    replaceable: Replaceable<'a>,
}

/// Which of the files that were read an output may replace.
#[derive(Clone, Copy)]
enum Replaceable<'a> {
    Nothing,
    Itself,
    Binary(&'a Path),
    Blob(&'a Path),
}

impl<'a> Output<'a> {
    /// A result for a file, or for standard output if the path is `-`.
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Self {
        Self { path, bytes, replaceable: Replaceable::Nothing }
    }

    /// New contents for a file that was read.
    pub fn in_place(path: &'a Path, bytes: &'a [u8]) -> Self {
        Self { replaceable: Replaceable::Itself, ..Self::new(path, bytes) }
    }

    /// Lets it replace the blob or compiled shader that it is a new version of, but not a C header
    /// that holds one.
    pub fn may_replace(self, original: &'a Path) -> Self {
        Self { replaceable: Replaceable::Binary(original), ..self }
    }

    /// Lets it replace its input if that is a signature alone, which loses nothing by it.
    pub fn may_convert(self, original: &'a Path) -> Self {
        Self { replaceable: Replaceable::Blob(original), ..self }
    }
}

/// The path after `-o`, or else the one for standard output.
pub fn path_or_stdout(path: Option<&Path>) -> &Path {
    path.unwrap_or(Path::new("-"))
}

/// Writes one result: to a file, or without one to standard output.
pub fn deliver(console: &mut Console, path: Option<&Path>, bytes: &[u8]) -> Outcome {
    write_all(console, &[Output::new(path_or_stdout(path), bytes)])
}

/// Changes no file until all that can be foreseen to fail has been tried for every one.
pub fn write_all(console: &mut Console, outputs: &[Output]) -> Outcome {
    let mut targets = Vec::with_capacity(outputs.len());
    for output in outputs {
        let target =
            Target::of(output.path).map_err(|it| cannot_write(console, output.path, &it))?;
        if target.is_terminal() && output.bytes.contains(&0) {
            let advice = "the result is binary, so name a file with `-o`, or redirect it";
            return Err(Failure::Usage(advice.to_owned()));
        }
        targets.push(target);
    }
    guard::check(outputs, &targets)?;

    write_files(console, outputs, &targets)?;
    // A stream may block, so it waits until Ctrl-C works again.
    for (Output { path, bytes, .. }, target) in outputs.iter().zip(&targets) {
        let written = match target {
            Target::Stdout => Ok(console.print(bytes)?),
            Target::Stderr => io::stderr().write_all(bytes),
            Target::Device { .. } => append(path, bytes),
            Target::NewFile(_) | Target::OldFile(_) => continue,
        };
        written.map_err(|error| cannot_write(console, path, &error))?;
    }
    Ok(())
}

/// After Ctrl-C, either none of the files has changed or all have.
fn write_files(console: &mut Console, outputs: &[Output], targets: &[Target]) -> Outcome {
    // It is dropped last, when the temporary files are gone.
    let deferral = Deferral::begin();
    let mut staged = Vec::with_capacity(outputs.len());
    for (output, target) in outputs.iter().zip(targets) {
        let file = match target {
            Target::NewFile(place) => Staged::new_file(place, output.bytes),
            Target::OldFile(old) => Staged::over(old, output.bytes),
            Target::Stdout | Target::Stderr | Target::Device { .. } => continue,
        };
        staged.push((output, file.map_err(|it| cannot_write(console, output.path, &it))?));
        if deferral.signal().is_some() {
            return Err(Failure::Reported);
        }
    }
    for (Output { path, bytes, .. }, file) in staged {
        file.commit(bytes).map_err(|error| cannot_write(console, path, &error))?;
    }
    Ok(())
}

fn append(device: &Path, bytes: &[u8]) -> io::Result<()> {
    // Windows opens no console for appending, and has no device that a write would rewind.
    fs::File::options().write(true).append(!cfg!(windows)).open(device)?.write_all(bytes)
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
