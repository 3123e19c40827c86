//! Keeps an output from replacing a file that the run read, or another output.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use rootsig::container::{Container, Part};
use rootsig_input::{Form, Input};

use super::target::{FileId, OldFile, Target};
use super::{Output, Replaceable};
use crate::files::FILES;
use crate::{Failure, Outcome};

pub fn check(outputs: &[Output], targets: &[Target]) -> Outcome {
    // Most runs make one new file, and need look at no other.
    let mut inputs = None;
    for (output, target) in outputs.iter().zip(targets) {
        let Target::OldFile(old) = target else { continue };
        if is_an_edit(output, old) {
            continue;
        }
        if let Some(input) = inputs.get_or_insert_with(files_read).get(&old.id) {
            return Err(refuse_input(output, input));
        }
    }
    if outputs.len() > 1 { refuse_repeats(outputs, targets) } else { Ok(()) }
}

fn is_an_edit(output: &Output, old: &OldFile) -> bool {
    // Reading any other file would make an input of it.
    let read_again = |original: &Path| {
        let is_original = FileId::of_input(original) == Some(old.id);
        is_original.then(|| Input::read(&old.place).ok()).flatten()
    };
    match output.replaceable {
        Replaceable::Nothing => false,
        Replaceable::Itself => true,
        Replaceable::Binary(original) => read_again(original).is_some_and(is_binary),
        Replaceable::Blob(original) => read_again(original).is_some_and(is_blob),
    }
}

fn is_binary(input: Input) -> bool {
    matches!(input.decode(), Ok((Form::Container | Form::Rts0, _)))
}

/// Whether it is a signature alone, in a container or not.
pub fn is_blob(input: Input) -> bool {
    match Container::parse(&input.bytes) {
        Ok(container) => container.parts.iter().all(|part| part.name == Part::RTS0),
        Err(_) => rootsig::read::rts0(&input.bytes, &Default::default()).is_ok(),
    }
}

/// Each file that the run has read, with a path that it was read by.
fn files_read() -> HashMap<FileId, PathBuf> {
    let paths = FILES.opened().into_iter().chain([PathBuf::from("-")]);
    paths.filter_map(|path| Some((FileId::of_input(&path)?, path))).collect()
}

fn refuse_input(output: &Output, input: &Path) -> Failure {
    let what = match input {
        _ if input == output.path => "an input".to_owned(),
        _ if input == Path::new("-") => "an input (standard input)".to_owned(),
        _ => format!("an input (`{}`)", input.display()),
    };
    Failure::Usage(format!("`{}` is {what}, so it cannot be an output too", output.path.display()))
}

/// What tells one output's file from another's.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Old(FileId),
    New(PathBuf),
}

fn refuse_repeats(outputs: &[Output], targets: &[Target]) -> Outcome {
    let mut seen = HashSet::new();
    for (output, target) in outputs.iter().zip(targets) {
        let identity = match target {
            Target::OldFile(old) => Identity::Old(old.id),
            Target::NewFile(place) => Identity::New(future_path(place)),
            Target::Stdout => Identity::New("-".into()),
            Target::Stderr | Target::Device { .. } => continue,
        };
        if !seen.insert(identity) {
            let message = format!("two outputs would be written to `{}`", output.path.display());
            return Err(Failure::Usage(message));
        }
    }
    Ok(())
}

/// One spelling for a file that is not there yet.
fn future_path(place: &Path) -> PathBuf {
    // On Windows this also drops the dots and blanks that end a name.
    let absolute = std::path::absolute(place).unwrap_or_else(|_| place.to_owned());
    let folder = absolute.parent().and_then(|folder| fs::canonicalize(folder).ok());
    let path = match (folder, absolute.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => absolute,
    };
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if ignores_case { path.to_string_lossy().to_lowercase().into() } else { path }
}
