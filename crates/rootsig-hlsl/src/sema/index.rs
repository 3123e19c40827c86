//! All that a shader declares, and which of it a name means.

use std::cell::{Cell, OnceCell};

use rootsig::diagnostic::Location;
use rootsig::limits::MAX_LOOKUPS;
use rustc_hash::FxHashSet;

use super::fragments::PlacedFragment;
use crate::ast::symbol::Symbol;
use crate::ast::{Item, Name, Qualifier, Spot, Storage};
use crate::source::map::{FileSpan, SourceMap};

/// How far up a struct's bases a member is looked for.
const MOST_BASES: usize = 16;

/// An item's place among all of a shader's, in the order of the text.
pub(super) type ItemId = usize;

pub(super) struct Index<'p> {
    source_map: &'p SourceMap,
    entries: Vec<Entry<'p>>,
    /// The last item in each bucket of names. This is filled for each shader, and a map would take
    /// longer to fill than the rest of a small shader takes to read.
    buckets: Vec<Option<u32>>,
    used_namespaces: FxHashSet<Symbol>,
    specializations: OnceCell<Vec<ItemId>>,
    /// `None` once the limit is passed, after which nothing is found.
    lookups_left: Cell<Option<usize>>,
    /// Set on meeting a declaration that a profile or a missing header could change.
    pub met_doubt: Cell<bool>,
    /// Set on meeting a type that 16-bit types would make smaller.
    pub met_narrowing: Cell<bool>,
}

struct Entry<'p> {
    item: &'p Item,
    file: u32,
    /// The item before it in the same bucket.
    previous: Option<u32>,
}

/// How near a declaration is to a use. The nearest hides the others.
type Nearness = usize;

impl<'p> Index<'p> {
    pub fn new(fragments: &'p [PlacedFragment], source_map: &'p SourceMap) -> Self {
        let count: usize = fragments.iter().map(|placed| placed.fragment.items.len()).sum();
        let mut entries = Vec::with_capacity(count);
        let size = count.next_power_of_two();
        let mut buckets = vec![None; size];
        for PlacedFragment { fragment, file } in fragments {
            for item in &fragment.items {
                let previous = buckets[item.symbol.bucket(size)].replace(entries.len() as u32);
                entries.push(Entry { item, file: *file, previous });
            }
        }
        let used = fragments.iter().flat_map(|placed| &placed.fragment.used_namespaces);
        let lookups_left = Cell::new(Some(MAX_LOOKUPS));
        Self {
            source_map,
            entries,
            buckets,
            used_namespaces: used.copied().collect(),
            lookups_left,
            specializations: OnceCell::new(),
            met_doubt: Cell::default(),
            met_narrowing: Cell::default(),
        }
    }

    pub fn item(&self, id: ItemId) -> &'p Item {
        self.entries[id].item
    }

    pub fn items(&self) -> impl Iterator<Item = (ItemId, &'p Item)> {
        self.entries.iter().map(|entry| entry.item).enumerate()
    }

    /// The structs that specialize a template.
    pub fn specializations(&self) -> &[ItemId] {
        let is_one = |item: &Item| item.record().is_some_and(|it| !it.pattern.is_empty());
        let find = || self.items().filter(|(_, item)| is_one(item)).map(|(id, _)| id).collect();
        self.specializations.get_or_init(find)
    }

    /// The place of a spot in this item.
    pub fn place(&self, id: ItemId, spot: Spot) -> FileSpan {
        FileSpan { file: spot.file.unwrap_or(self.entries[id].file), span: spot.span }
    }

    /// Where an item's name is.
    pub fn locate(&self, id: ItemId) -> Location {
        self.source_map.locate(self.place(id, self.item(id).spot))
    }

    /// Counts work against the limit, and says whether to go on.
    pub fn charge(&self, lookups: usize) -> bool {
        self.lookups_left.update(|left| left?.checked_sub(lookups));
        !self.is_exhausted()
    }

    pub fn is_exhausted(&self) -> bool {
        self.lookups_left.get().is_none()
    }

    /// The items of this name in any scope, from the last to the first.
    pub fn named(&self, symbol: Symbol) -> impl Iterator<Item = ItemId> {
        let last = self.buckets[symbol.bucket(self.buckets.len())];
        let ids = std::iter::successors(last, |&id| self.entries[id as usize].previous);
        let ids = ids.map(|id| id as ItemId).take_while(|_| self.charge(1));
        ids.filter(move |&id| self.item(id).symbol == symbol)
    }

    /// What a name means in the item `user`: one item, or several that overload each other.
    pub fn find(&self, name: Name, user: ItemId, is_wanted: impl Fn(&Item) -> bool) -> Vec<ItemId> {
        let mut found = Vec::new();
        for symbol in name.in_full.into_iter().chain([name.symbol]) {
            let mut best = 0;
            for id in self.named(symbol).filter(|&id| is_wanted(self.item(id))) {
                match self.nearness(id, name.qualifier, user) {
                    Some(nearness) if nearness > best => (best, found) = (nearness, vec![id]),
                    Some(nearness) if nearness == best => found.push(id),
                    _ => {}
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    /// The struct or alias that a name means. An alias never means itself.
    pub fn find_type(&self, name: Name, user: ItemId) -> Option<ItemId> {
        let own = self.item(user);
        let is_wanted =
            |item: &Item| item.is_type() && (item.record().is_some() || !std::ptr::eq(item, own));
        self.find(name, user, is_wanted).pop()
    }

    /// The struct that an item is directly in.
    pub fn owner(&self, id: ItemId) -> Option<ItemId> {
        let (&inner, outer) = self.item(id).scope.split_last()?;
        let is_owner = |item: &Item| item.record().is_some() && *item.scope == *outer;
        self.named(inner).find(|&it| is_owner(self.item(it)))
    }

    /// A struct, and then its bases.
    pub fn lineage(&self, record: ItemId) -> Vec<ItemId> {
        let mut lineage = vec![record];
        for next in 0..MOST_BASES {
            let Some(&heir) = lineage.get(next) else { break };
            let bases = self.item(heir).record().into_iter().flat_map(|it| &it.bases);
            let is_record = |item: &Item| item.record().is_some();
            lineage.extend(
                bases.take(MOST_BASES).filter_map(|it| self.find_outside(it.name, heir, is_record)),
            );
        }
        lineage
    }

    /// A lookup that asks no struct for its bases, and so ends.
    fn find_outside(
        &self,
        name: Name,
        user: ItemId,
        is_wanted: fn(&Item) -> bool,
    ) -> Option<ItemId> {
        let scope = &self.item(user).scope;
        let is_visible = |item: &Item| match name.qualifier {
            Qualifier::In(inner) => item.scope.last() == Some(&inner),
            _ => scope.starts_with(&item.scope) || self.is_used(item),
        };
        let candidates =
            name.in_full.into_iter().chain([name.symbol]).flat_map(|it| self.named(it));
        candidates
            .filter(|&id| id < user)
            .find(|&id| is_wanted(self.item(id)) && is_visible(self.item(id)))
    }

    fn is_used(&self, item: &Item) -> bool {
        item.scope.last().is_some_and(|inner| self.used_namespaces.contains(inner))
    }

    fn nearness(&self, id: ItemId, qualifier: Qualifier, user: ItemId) -> Option<Nearness> {
        let item = self.item(id);
        let storage = item.variable().map(|variable| variable.storage);
        if id > user && matches!(storage, Some(Storage::Uniform | Storage::InBuffer(_))) {
            return None;
        }
        let scope = &self.item(user).scope;
        let shared = scope.iter().zip(&*item.scope).take_while(|(a, b)| a == b).count();
        let is_around = shared == item.scope.len();
        match qualifier {
            Qualifier::Root => item.scope.is_empty().then_some(1),
            Qualifier::In(inner) if item.scope.last() == Some(&inner) => Some(2 + shared),
            // An enumerator is in the scope around its enum.
            Qualifier::In(_) => (storage == Some(Storage::Private)).then_some(1),
            Qualifier::None if is_around => Some(1 + 2 * shared),
            Qualifier::None if self.is_used(item) => Some(1),
            Qualifier::None if scope.is_empty() => None,
            Qualifier::None => {
                let lineage = self.lineage(self.owner(user)?);
                (lineage.len() > 1 && lineage.contains(&self.owner(id)?)).then_some(2 * scope.len())
            }
        }
    }
}
