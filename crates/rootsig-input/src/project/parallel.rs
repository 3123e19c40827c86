//! Work on many files, on every core.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Is told how many files are done, and how many there are, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Does `work` on the items in parallel, and hands the results to `take` in the items' order.
pub(crate) fn in_parallel<'a, T: Sync, R: Send>(
    items: &'a [T],
    progress: Progress,
    work: impl Fn(&'a T) -> R + Sync,
    mut take: impl FnMut(&'a T, R),
) {
    /// Files whose results are held at once.
    const BATCH_SIZE: usize = 256;
    let done = AtomicUsize::new(0);
    let work = |item| {
        let result = work(item);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        result
    };
    for batch in items.chunks(BATCH_SIZE) {
        batch.iter().zip(map(batch, work)).for_each(|(item, result)| take(item, result));
    }
}

fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    // Starting threads would cost more than one file does.
    #[cfg(feature = "trees")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.par_iter().map(&work).collect();
    }
    items.iter().map(work).collect()
}
