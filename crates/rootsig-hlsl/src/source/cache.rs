//! Keeps what was worked out from a header, for every shader whose macros would give the same.

use std::collections::VecDeque;
use std::sync::{PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::symbol::Symbol;

/// The results that one file keeps.
const MOST_RESULTS: usize = 1024;

/// The macros that are defined, each with the fingerprint of its definition.
#[derive(Default)]
pub(crate) struct MacroState(FxHashMap<Symbol, u64>);

impl MacroState {
    pub fn with_capacity(macros: usize) -> Self {
        Self(FxHashMap::with_capacity_and_hasher(macros, Default::default()))
    }

    pub fn set(&mut self, name: Symbol, definition: Option<u64>) {
        match definition {
            Some(definition) => self.0.insert(name, definition),
            None => self.0.remove(&name),
        };
    }

    /// Stands for what all of these names mean, and for nothing else.
    fn digest(&self, names: &FxHashSet<Symbol>) -> u64 {
        if names.len() < self.0.len() {
            names
                .iter()
                .filter_map(|name| self.0.get(name))
                .fold(0, |sum, it| sum.wrapping_add(*it))
        } else {
            let asked = self.0.iter().filter(|(name, _)| names.contains(name));
            asked.fold(0, |sum, (_, it)| sum.wrapping_add(*it))
        }
    }
}

/// What a result was worked out from.
pub(crate) struct CacheKey<'a> {
    /// Stands for all but the macros.
    pub key: u64,
    pub macros: &'a MacroState,
}

/// One file's results. The oldest make way for new ones.
pub(crate) struct MacroKeyedCache<T> {
    entries: RwLock<VecDeque<Cached<T>>>,
    /// What their weights may add up to.
    capacity: usize,
}

struct Cached<T> {
    key: u64,
    /// The names that were looked up among the macros, whether or not they were found.
    lookups: FxHashSet<Symbol>,
    digest: u64,
    weight: usize,
    result: T,
}

impl<T: Clone> MacroKeyedCache<T> {
    pub fn new(capacity: usize) -> Self {
        Self { entries: RwLock::default(), capacity }
    }

    pub fn get(&self, wanted: &CacheKey) -> Option<T> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        let holds = |it: &&Cached<T>| {
            it.key == wanted.key && it.digest == wanted.macros.digest(&it.lookups)
        };
        entries.iter().rfind(holds).map(|it| it.result.clone())
    }

    pub fn keep(&self, wanted: &CacheKey, lookups: FxHashSet<Symbol>, weight: usize, result: T) {
        let digest = wanted.macros.digest(&lookups);
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        let mut total = weight + entries.iter().map(|it| it.weight).sum::<usize>();
        while (total > self.capacity || entries.len() >= MOST_RESULTS)
            && let Some(oldest) = entries.pop_front()
        {
            total -= oldest.weight;
        }
        entries.push_back(Cached { key: wanted.key, lookups, digest, weight, result });
    }
}
