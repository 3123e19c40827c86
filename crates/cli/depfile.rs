//! Dependency files, in the syntax that Make and Ninja share, or as a plain list.

use std::path::Path;

use clap::ValueEnum;
use rootsig::diagnostic::{Code, Diagnostic, Source};

use crate::console::Console;
use crate::{Failure, Outcome};

/// What Make would obey, and that has no escape which Ninja reads too.
const UNWRITABLE: [char; 6] = ['\n', '\r', '\t', ';', '|', '='];

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Rules for Make or Ninja
    Make,
    /// A path on each line, with no escapes
    List,
}

impl Format {
    /// What a depfile says of one output.
    pub fn entry(self, console: &mut Console, output: &Path, read: &[&Path]) -> Outcome<String> {
        match self {
            Self::Make => rule(console, &[output], read),
            Self::List => read.iter().map(|path| line(console, path)).collect(),
        }
    }
}

fn line(console: &mut Console, path: &Path) -> Outcome<String> {
    if path.to_str().is_none_or(|text| text.contains(['\n', '\r'])) {
        return Err(refuse(console, path, "is not UTF-8, or has a line end"));
    }
    Ok(rootsig::text::uri::portable(path) + "\n")
}

fn refuse(console: &mut Console, path: &Path, reason: &str) -> Failure {
    let message = format!("a depfile cannot hold this path, since it {reason}");
    console.fail(&Diagnostic::new(Code::Io, Source::opaque(path).whole(), message))
}

/// One rule: `targets` depend on `prerequisites`.
pub fn rule(console: &mut Console, targets: &[&Path], prerequisites: &[&Path]) -> Outcome<String> {
    let mut list = |paths: &[&Path], separator: &str| {
        let reason = "is not UTF-8, ends in `\\`, or has `;`, `|`, `=`, a tab or a line end";
        let escaped = paths.iter().map(|it| escape(it).ok_or_else(|| refuse(console, it, reason)));
        escaped.collect::<Outcome<Vec<String>>>().map(|paths| paths.join(separator))
    };
    Ok(format!("{}: {}\n", list(targets, " ")?, list(prerequisites, " \\\n  ")?))
}

fn escape(path: &Path) -> Option<String> {
    let path = path.to_str().map(|_| rootsig::text::uri::portable(path))?;
    if path.contains(UNWRITABLE) || path.ends_with('\\') {
        return None;
    }
    let mut escaped = String::new();
    let mut backslashes = 0;
    for (index, next) in path.char_indices() {
        let is_drive = cfg!(windows) && index == 1;
        match next {
            // Backslashes are doubled only where they would be taken for an escape.
            ' ' | '#' | ':' if !(next == ':' && is_drive) => {
                escaped += &"\\".repeat(backslashes + 1)
            }
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(next);
        backslashes = if next == '\\' { backslashes + 1 } else { 0 };
    }
    Some(escaped)
}
