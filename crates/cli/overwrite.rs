//! Keeps an output from destroying what it is made from, or another output.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::{Failure, Outcome};

/// Refuses an output that is one of its own sources.
pub fn refuse(output: &Path, sources: &[&Path]) -> Outcome {
    // Comparing sizes first spares nearly every run the cost of resolving paths.
    let size =
        |path: &Path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|it| it.len());
    let Some(output_size) = size(output) else { return Ok(()) };
    let is_output = |source: &&Path| {
        size(source) == Some(output_size)
            && fs::canonicalize(source).ok() == fs::canonicalize(output).ok()
    };
    if sources.iter().any(is_output) {
        return Err(Failure::Usage(format!(
            "`{}` is an input, so it cannot be an output too",
            output.display()
        )));
    }
    Ok(())
}

/// Refuses two outputs that are one file. A device may take any number.
pub fn refuse_repeats<'a>(outputs: impl ExactSizeIterator<Item = &'a Path>) -> Outcome {
    if outputs.len() < 2 {
        return Ok(());
    }
    let mut seen = HashSet::new();
    let is_device = |path: &Path| path.exists() && !path.is_file();
    let mut repeats = outputs.filter(|path| {
        !seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.into())) && !is_device(path)
    });
    match repeats.next() {
        Some(path) => {
            Err(Failure::Usage(format!("two outputs would be written to `{}`", path.display())))
        }
        None => Ok(()),
    }
}
