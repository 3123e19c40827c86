//! Where an input comes from.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rootsig::diagnostic::{Location, Source};

use super::opened::Opened;
use crate::formats::{Input, split_name};

/// Where an input comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// A file; or a folder, where many inputs are taken.
    File(PathBuf),
    /// The function, subobject, macro or array of this name in a file.
    Named(PathBuf, String),
    /// Standard input.
    Stdin,
    /// The text itself.
    Text(String),
    /// Bytes that have been read already.
    Loaded(Input),
    /// What [`Project::open`](crate::Project::open) gave, so that several commands can share it.
    Opened(Opened),
}

impl Origin {
    /// What a path means on a command line: `-` is standard input, and `PATH#NAME` chooses inside
    /// a file, unless one has that very name.
    pub fn of_path(path: &Path) -> Self {
        if path == Path::new("-") {
            return Self::Stdin;
        }
        match path.to_str().and_then(split_name) {
            Some((file, name)) if !path.exists() => Self::Named(file.into(), name.to_owned()),
            _ => Self::File(path.to_owned()),
        }
    }

    /// The file, if it is one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Named(path, _) => Some(path),
            Self::Loaded(input) => Some(&input.path),
            Self::Opened(opened) => opened.path.as_deref(),
            Self::Stdin | Self::Text(_) => None,
        }
    }

    /// The name after `#`.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named(_, name) => Some(name),
            Self::Opened(opened) => opened.name.as_deref(),
            _ => None,
        }
    }

    /// What an output is named after: the file's name without its extension, and then any name
    /// after `#`.
    pub fn stem(&self) -> OsString {
        let mut stem = self.path().and_then(Path::file_stem).unwrap_or_default().to_owned();
        if let Some(name) = self.name() {
            stem.push(format!("_{}", name.replace(':', "_")));
        }
        stem
    }

    /// The folder in which the search for its `rootsig.toml` starts. For a pipe that the shell has
    /// made, that is the working folder.
    pub(crate) fn folder(&self) -> &Path {
        let is_inherited =
            |folder: &&Path| ["/dev", "/dev/fd", "/proc/self/fd"].map(Path::new).contains(folder);
        self.path().and_then(Path::parent).filter(|it| !is_inherited(it)).unwrap_or(Path::new(""))
    }

    /// The place of a report on the whole input.
    pub(crate) fn whole(&self) -> Location {
        let unnamed = if matches!(self, Self::Stdin) { "<stdin>" } else { "<source>" };
        Source::opaque(self.path().unwrap_or(Path::new(unnamed))).whole()
    }
}
