//! Work on many files, on every core.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Is told how many files are done, and how many there are, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Does `work` on the items in parallel, and hands the results to `take` in the items' order.
///
/// Whichever thread has the next result takes it, so no core waits and few results are held.
pub(crate) fn in_parallel<'a, T: Sync, R: Send>(
    items: &'a [T],
    progress: Progress,
    work: impl Fn(&'a T) -> R + Sync,
    take: impl FnMut(&'a T, R) + Send,
) {
    let [begun, done] = [0, 0].map(AtomicUsize::new);
    // How many results are taken, and those from there on.
    let queue = Mutex::new((take, 0, VecDeque::new()));
    on_every_core(items.len(), &|| loop {
        let index = begun.fetch_add(1, Ordering::Relaxed);
        let Some(result) = items.get(index).map(&work) else { return };
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        let (take, taken, waiting) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.resize_with(waiting.len().max(index + 1 - *taken), || None);
        waiting[index - *taken] = Some(result);
        while let Some(Some(result)) = waiting.pop_front_if(|it| it.is_some()) {
            *taken += 1;
            take(&items[*taken - 1], result);
        }
    });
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
