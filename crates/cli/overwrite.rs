//! Keeps an output from destroying what it is made from.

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
