//! Keeps what was worked out from a header, for every shader whose macros would give the same.

use std::collections::VecDeque;
use std::sync::{PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::symbol::Symbol;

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
pub(crate) struct Grounds<'a> {
    /// Stands for all but the macros.
    pub key: u64,
    pub macros: &'a MacroState,
}

/// One file's results. The oldest make way for new ones.
pub(crate) struct Recall<T> {
    memories: RwLock<VecDeque<Memory<T>>>,
    /// What their weights may add up to.
    capacity: usize,
}

struct Memory<T> {
    key: u64,
    /// The names that were looked up among the macros, whether or not they were found.
    asked: FxHashSet<Symbol>,
    digest: u64,
    weight: usize,
    result: T,
}

impl<T: Clone> Recall<T> {
    pub fn new(capacity: usize) -> Self {
        Self { memories: RwLock::default(), capacity }
    }

    pub fn get(&self, grounds: &Grounds) -> Option<T> {
        let memories = self.memories.read().unwrap_or_else(PoisonError::into_inner);
        let holds = |it: &&Memory<T>| {
            it.key == grounds.key && it.digest == grounds.macros.digest(&it.asked)
        };
        memories.iter().rfind(holds).map(|memory| memory.result.clone())
    }

    pub fn keep(&self, grounds: &Grounds, asked: FxHashSet<Symbol>, weight: usize, result: T) {
        let digest = grounds.macros.digest(&asked);
        let mut memories = self.memories.write().unwrap_or_else(PoisonError::into_inner);
        let mut total = weight + memories.iter().map(|it| it.weight).sum::<usize>();
        while (total > self.capacity || memories.len() >= MOST_RESULTS)
            && let Some(oldest) = memories.pop_front()
        {
            total -= oldest.weight;
        }
        memories.push_back(Memory { key: grounds.key, asked, digest, weight, result });
    }
}
