//! Work on many files, on every core.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Is told how many files are done, and how many there are, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// The most results that are held at once, as they are behind one slow item.
const BATCH_SIZE: usize = 256;

/// Does `work` on the items in parallel, and hands the results to `take` in the items' order.
/// Whichever thread has the next result takes it, so that no core waits for that.
pub(crate) fn in_parallel<'a, T: Sync, R: Send>(
    items: &'a [T],
    progress: Progress,
    work: impl Fn(&'a T) -> R + Sync,
    mut take: impl FnMut(&'a T, R) + Send,
) {
    let done = AtomicUsize::new(0);
    for batch in items.chunks(BATCH_SIZE) {
        let begun = AtomicUsize::new(0);
        let results = Mutex::new(InOrder {
            take: |index: usize, result| take(&batch[index], result),
            waiting: batch.iter().map(|_| None).collect(),
            next: 0,
        });
        on_every_core(batch.len(), &|| loop {
            let index = begun.fetch_add(1, Ordering::Relaxed);
            let Some(result) = batch.get(index).map(&work) else { return };
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
            results.lock().unwrap_or_else(PoisonError::into_inner).add(index, result);
        });
    }
}

/// Is given results in any order, and hands each to `take` once those before it are gone.
struct InOrder<R, F> {
    take: F,
    waiting: Vec<Option<R>>,
    next: usize,
}

impl<R, F: FnMut(usize, R)> InOrder<R, F> {
    fn add(&mut self, index: usize, result: R) {
        self.waiting[index] = Some(result);
        while let Some(result) = self.waiting.get_mut(self.next).and_then(Option::take) {
            (self.take)(self.next, result);
            self.next += 1;
        }
    }
}

fn on_every_core(jobs: usize, worker: &(dyn Fn() + Sync)) {
    // Starting threads would cost more than one file does.
    if jobs < 2 || cfg!(not(feature = "trees")) {
        return worker();
    }
    thread::scope(|scope| {
        for _ in 1..jobs.min(thread::available_parallelism().map_or(1, usize::from)) {
            // With no thread to spare, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}
