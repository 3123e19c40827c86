//! Work on many files, on every core.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

/// Files whose results are held at once.
const BATCH: usize = 256;

/// Is told how many files are done, and how many there are, from any thread.
pub(super) type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Does `work` on the items in parallel, and hands the results to `take` in the items' order.
pub(super) fn in_parallel<'a, T: Sync, R: Send>(
    items: &'a [T],
    progress: Progress,
    work: impl Fn(&'a T) -> R + Sync,
    mut take: impl FnMut(&'a T, R),
) {
    // Starting threads would cost more than one file does.
    if let [only] = items {
        return take(only, work(only));
    }
    let done = AtomicUsize::new(0);
    let advance = |_: &R| progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
    for batch in items.chunks(BATCH) {
        let results: Vec<R> = batch.par_iter().map(&work).inspect(advance).collect();
        batch.iter().zip(results).for_each(|(item, result)| take(item, result));
    }
}
