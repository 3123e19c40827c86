//! Dependency files, in the syntax that Make and Ninja share.

use std::path::Path;

use rootsig::diagnostic::{Code, Diagnostic, Source};

use crate::Outcome;
use crate::console::Console;

/// What Make would obey, and that has no escape which Ninja reads too.
const UNWRITABLE: [char; 6] = ['\n', '\r', '\t', ';', '|', '='];

/// One rule: `targets` depend on `prerequisites`.
pub fn rule(console: &mut Console, targets: &[&Path], prerequisites: &[&Path]) -> Outcome<String> {
    let mut list = |paths: &[&Path], separator: &str| {
        let escaped = paths.iter().map(|path| {
            escape(path).ok_or_else(|| {
                let message = "a depfile cannot hold this path, since it is not UTF-8, ends in `\\`, or has `;`, `|`, `=`, a tab or a line end";
                console.fail(&Diagnostic::new(Code::Io, Source::opaque(path).whole(), message))
            })
        });
        escaped.collect::<Outcome<Vec<String>>>().map(|paths| paths.join(separator))
    };
    Ok(format!("{}: {}\n", list(targets, " ")?, list(prerequisites, " \\\n  ")?))
}

fn escape(path: &Path) -> Option<String> {
    let path = path.to_str().map(|_| rootsig_fs::portable(path))?;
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
