//! Keeps what was worked out from a header, for every shader whose macros would give the same.

use std::collections::VecDeque;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashSet;

use crate::ast::symbol::Symbol;

/// The results that one file keeps.
const MOST_RESULTS: usize = 1024;

/// The names that were looked up among the macros, whether or not they were found.
#[derive(Default)]
pub(crate) struct Lookups {
    pub names: FxHashSet<Symbol>,
    /// The sum of the fingerprints of those that were.
    pub digest: u64,
}

/// One file's results. The oldest make way for new ones.
pub(crate) struct MacroKeyedCache<T> {
    entries: RwLock<VecDeque<Cached<T>>>,
    /// What their weights may add up to.
    capacity: usize,
}

struct Cached<T> {
    /// Stands for all that it was worked out from, but for the macros.
    key: u64,
    lookups: Lookups,
    weight: usize,
    result: T,
}

impl<T: Clone> MacroKeyedCache<T> {
    pub fn new(capacity: usize) -> Self {
        Self { entries: RwLock::default(), capacity }
    }

    /// `digest` says what some names come to in the shader that asks.
    pub fn get(&self, key: u64, digest: impl Fn(&FxHashSet<Symbol>) -> u64) -> Option<T> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        let holds =
            |it: &&Cached<T>| it.key == key && it.lookups.digest == digest(&it.lookups.names);
        entries.iter().rfind(holds).map(|it| it.result.clone())
    }

    pub fn keep(&self, key: u64, lookups: Lookups, weight: usize, result: T) {
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        let mut total = weight + entries.iter().map(|it| it.weight).sum::<usize>();
        while (total > self.capacity || entries.len() >= MOST_RESULTS)
            && let Some(oldest) = entries.pop_front()
        {
            total -= oldest.weight;
        }
        entries.push_back(Cached { key, lookups, weight, result });
    }
}
