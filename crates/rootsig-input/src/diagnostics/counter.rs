//! A set from which what was added can be taken back.

use std::collections::BTreeMap;
use std::ops::Deref;

/// How often each value has been added.
pub(super) struct Counter<T>(BTreeMap<T, usize>);

impl<T> Default for Counter<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Deref for Counter<T> {
    type Target = BTreeMap<T, usize>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Ord + Clone> Counter<T> {
    /// Adds a value, or takes it back. Gives whether it is new, or gone.
    pub fn count(&mut self, value: &T, change: Change) -> bool {
        match (self.0.get_mut(value), change) {
            (None, Change::Add) => self.0.insert(value.clone(), 1).is_none(),
            (None | Some(1), Change::Remove) => self.0.remove(value).is_some(),
            (Some(times), _) => {
                *times = if change == Change::Add { *times + 1 } else { *times - 1 };
                false
            }
        }
    }

    pub fn times(&self, value: &T) -> usize {
        self.0.get(value).copied().unwrap_or(0)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Add,
    Remove,
}
