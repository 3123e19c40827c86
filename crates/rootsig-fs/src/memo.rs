//! A table of results that threads share.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// Results by key, each computed once even when threads ask together.
pub struct Memo<K, V>(RwLock<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// The result for a key, if it has been computed.
    pub fn peek<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key)?.get().cloned()
    }

    /// The result for a key, which `compute` gives the first time.
    pub fn get<Q>(&self, key: &Q, compute: impl FnOnce() -> V) -> V
    where
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
        K: Borrow<Q>,
    {
        if let Some(known) = self.peek(key) {
            return known;
        }
        let mut cells = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let cell = Arc::clone(cells.entry(key.to_owned()).or_default());
        drop(cells);
        cell.get_or_init(compute).clone()
    }
}
