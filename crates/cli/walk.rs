//! Folders to files, and work over many files.

use rayon::prelude::*;
use rootsig::diagnostic::{Code, Diagnostic, Source};
use rootsig_input::Form;

use crate::arguments::Origin;
use crate::console::Console;
use crate::progress::Progress;
use crate::{Failure, Outcome};

/// Files whose results are held at once.
const BATCH: usize = 256;

/// The inputs, with each folder replaced by the source files under it in sorted order. Hidden files
/// are left out, and so are those that `.gitignore`, `.ignore` or `.rootsigignore` name.
///
/// The outcome tells whether every folder could be read.
pub fn expand(console: &mut Console, origins: &[Origin]) -> (Vec<Origin>, Outcome) {
    let (mut files, mut outcome) = (Vec::new(), Ok(()));
    for origin in origins {
        let Some(folder) = origin.path().filter(|path| path.is_dir()) else {
            files.push(origin.clone());
            continue;
        };
        let mut walk = ignore::WalkBuilder::new(folder);
        walk.require_git(false)
            .git_global(false)
            .add_custom_ignore_filename(".rootsigignore")
            .sort_by_file_name(Ord::cmp);
        for entry in walk.build() {
            match entry {
                Ok(entry)
                    if matches!(Form::of_path(entry.path()), Some(Form::Text | Form::Hlsl)) =>
                {
                    if entry.file_type().is_some_and(|it| it.is_file()) || entry.path().is_file() {
                        // Headers are named without `./`, so their includers are too.
                        let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
                        files.push(Origin::File(path.to_owned()));
                    }
                }
                Ok(_) => {}
                Err(error) => {
                    let message = format!("cannot read all of the folder: {error}");
                    console.report(&Diagnostic::new(
                        Code::Io,
                        Source::opaque(folder).whole(),
                        message,
                    ));
                    outcome = Err(Failure::Reported);
                }
            }
        }
    }
    (files, outcome)
}

/// Does `work` on the items in parallel, and hands the results to `take` in the items' order.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R),
) {
    // Starting threads would cost more than one file does.
    if let [only] = items {
        return take(only, work(only));
    }
    let progress = Progress::new(items.len());
    for batch in items.chunks(BATCH) {
        let results: Vec<R> = batch.par_iter().map(&work).inspect(|_| progress.advance()).collect();
        progress.clear();
        batch.iter().zip(results).for_each(|(item, result)| take(item, result));
    }
}
