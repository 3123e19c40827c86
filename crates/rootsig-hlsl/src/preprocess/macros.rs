//! The macros that a shader has defined so far.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::token::{Opened, Token};
use crate::ast::symbol::{Symbol, fingerprint};
use crate::source::cache::Lookups;
use crate::source::map::Branch;
use crate::source::outline::Segment;

#[derive(Clone, Copy)]
pub(crate) struct Macro<'a> {
    pub home: Opened<'a>,
    /// Its `#define`, which has a name.
    pub segment: &'a Segment,
    pub(super) branch: Branch,
    pub(super) was_used: bool,
    pub(super) is_expanding: bool,
}

impl<'a> Macro<'a> {
    pub fn name(self) -> Token<'a> {
        self.home.token(self.segment.macro_name.expect("a macro has a name"), None)
    }

    /// Stands for its definition, and for whether that is sure.
    fn fingerprint(&self) -> u64 {
        let definition = self.home.file.fingerprint(self.segment);
        if self.branch.doubt.is_none() { definition } else { definition.swap_bytes() }
    }
}

/// A definition's place among all that were met.
pub(super) type MacroId = usize;

#[derive(Default)]
pub(crate) struct Macros<'a> {
    all: Vec<Macro<'a>>,
    current: FxHashMap<Symbol, MacroId>,
    /// What `#pragma push_macro` has saved.
    pushed: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    /// A fingerprint of every push and pop so far.
    pub(super) push_history: u64,
    /// What a result has depended on so far, while someone wants to know.
    pub(super) lookups: Option<Lookups>,
}

impl<'a> Macros<'a> {
    pub(super) fn reserve(&mut self, definitions: usize) {
        self.all.reserve(definitions);
        self.current.reserve(definitions);
    }

    pub(super) fn len(&self) -> usize {
        self.current.len()
    }

    /// Notes no lookup, so no result that is kept may depend on the answer alone.
    pub(super) fn find(&self, name: &str) -> Option<MacroId> {
        self.current.get(&Symbol::of(name)).copied()
    }

    /// Finds a macro, and notes that a result depends on the answer.
    #[inline]
    pub fn look_up(&mut self, name: Symbol) -> Option<MacroId> {
        let found = self.current.get(&name).copied();
        if let Some(Lookups { names, digest }) = &mut self.lookups
            && names.insert(name)
        {
            *digest = digest.wrapping_add(found.map_or(0, |id| self.all[id].fingerprint()));
        }
        found
    }

    /// The macro that a name stands for. This notes no lookup either.
    pub fn get(&self, name: &str) -> Option<Macro<'a>> {
        self.find(name).map(|id| self.all[id])
    }

    /// Those that are defined, in the order of their definitions.
    pub fn current(&self) -> Vec<Macro<'a>> {
        let mut is_current = vec![false; self.all.len()];
        self.current.values().for_each(|&id| is_current[id] = true);
        let mut current = Vec::with_capacity(self.len());
        current.extend(self.all.iter().zip(is_current).filter(|it| it.1).map(|it| *it.0));
        current
    }

    /// Stands for what these names mean, as [`Lookups::digest`] does.
    pub fn digest(&self, names: &FxHashSet<Symbol>) -> u64 {
        let add = |sum: u64, &id: &MacroId| sum.wrapping_add(self.all[id].fingerprint());
        if names.len() < self.len() {
            names.iter().filter_map(|name| self.current.get(name)).fold(0, add)
        } else {
            self.current.iter().filter(|it| names.contains(it.0)).map(|it| it.1).fold(0, add)
        }
    }

    pub(super) fn define(&mut self, home: Opened<'a>, segment: &'a Segment, branch: Branch) {
        self.all.push(Macro { home, segment, branch, was_used: false, is_expanding: false });
        self.set(segment.symbol, Some(self.all.len() - 1));
    }

    pub(super) fn undefine(&mut self, name: &str) {
        self.set(Symbol::of(name), None);
    }

    pub(super) fn push(&mut self, name: &str) {
        let name = Symbol::of(name);
        let saved = self.look_up(name);
        self.push_history =
            fingerprint((self.push_history, name, saved.map(|id| self[id].fingerprint())));
        self.pushed.entry(name).or_default().push(saved);
    }

    pub(super) fn pop(&mut self, name: &str) {
        let name = Symbol::of(name);
        self.push_history = fingerprint((self.push_history, name));
        if let Some(saved) = self.pushed.get_mut(&name).and_then(Vec::pop) {
            self.set(name, saved);
        }
    }

    #[inline]
    fn set(&mut self, name: Symbol, definition: Option<MacroId>) {
        // So the lookups have each name as it was when they began.
        if self.lookups.is_some() {
            self.look_up(name);
        }
        match definition {
            Some(id) => self.current.insert(name, id),
            None => self.current.remove(&name),
        };
    }
}

impl<'a> Index<MacroId> for Macros<'a> {
    type Output = Macro<'a>;

    fn index(&self, id: MacroId) -> &Macro<'a> {
        &self.all[id]
    }
}

impl IndexMut<MacroId> for Macros<'_> {
    fn index_mut(&mut self, id: MacroId) -> &mut Self::Output {
        &mut self.all[id]
    }
}
