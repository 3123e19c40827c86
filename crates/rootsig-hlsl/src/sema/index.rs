//! All that a shader declares, and which of it a name means.

use std::cell::{Cell, OnceCell};

use rootsig::diagnostic::Location;
use rootsig::limits::MAX_LOOKUPS;
use rustc_hash::FxHashMap;

use super::fragments::PlacedFragment;
use crate::ast::symbol::Symbol;
use crate::ast::{Item, ItemKind, Name, Qualifier, Spot, Storage, Using};
use crate::source::map::{FileSpan, SourceMap};

/// An item's place among all of a shader's, in the order of the text.
pub(super) type ItemId = usize;

pub(super) struct Index<'p> {
    pub source_map: &'p SourceMap,
    pub fragments: &'p [PlacedFragment],
    entries: Vec<Entry<'p>>,
    /// The items that may be entry points.
    pub candidates: Vec<ItemId>,
    /// The last item in each bucket of names. This is filled for each shader, and a map would take
    /// longer to fill than the rest of a small shader takes to read.
    buckets: Vec<Option<u32>>,
    /// Each `using` outside a function, with its scope and the first item after it.
    usings: Vec<(Using, &'p [Symbol], ItemId)>,
    /// For what is defined outside its struct or namespace, the item that declares it there.
    declarations: FxHashMap<ItemId, ItemId>,
    specializations: OnceCell<Vec<ItemId>>,
    /// `None` once the limit is exceeded, after which nothing is found.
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

/// How well a declaration suits a name. The best hides the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A later one counts only for want of any other, as after a forward declaration.
    is_in_sight: bool,
    nearness: Nearness,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    /// By a way that is not followed, such as an alias, or a `using` of a `using`.
    Possible,
    /// Twice the depth of the scope that it is found in. A struct's bases are just outside it.
    Depth(usize),
}

impl<'p> Index<'p> {
    pub fn new(fragments: &'p [PlacedFragment], source_map: &'p SourceMap) -> Self {
        let count: usize = fragments.iter().map(|placed| placed.fragment.items.len()).sum();
        let mut entries = Vec::with_capacity(count);
        let size = count.next_power_of_two();
        let mut buckets = vec![None; size];
        let mut candidates = Vec::new();
        let mut usings = Vec::new();
        let mut definitions = Vec::new();
        for PlacedFragment { fragment, file } in fragments {
            let first = entries.len();
            usings
                .extend(fragment.usings.iter().map(|(it, scope, at)| (*it, &**scope, first + at)));
            definitions.extend(fragment.definitions.iter().map(|&(at, it)| (first + at, it)));
            candidates.extend(fragment.candidates.iter().map(|at| first + at));
            entries.extend(fragment.items.iter().enumerate().map(|(at, item)| {
                let previous = buckets[item.symbol.bucket(size)].replace((first + at) as u32);
                Entry { item, file: *file, previous }
            }));
        }
        let mut index = Self {
            source_map,
            fragments,
            entries,
            candidates,
            buckets,
            usings,
            declarations: FxHashMap::default(),
            lookups_left: Cell::new(Some(MAX_LOOKUPS)),
            specializations: OnceCell::new(),
            met_doubt: Cell::default(),
            met_narrowing: Cell::default(),
        };
        // Overloads share one lookup.
        let mut known = FxHashMap::default();
        for (id, qualifier) in definitions {
            let item = index.item(id);
            let name = Name { qualifier, ..Name::plain(item.symbol) };
            let find = || index.find(name, id, |item| !item.is_type()).pop().filter(|&it| it < id);
            let declared = *known.entry((name, &item.scope)).or_insert_with(find);
            index.declarations.extend(declared.map(|it| (id, it)));
        }
        index
    }

    pub fn item(&self, id: ItemId) -> &'p Item {
        self.entries[id].item
    }

    pub fn items(&self) -> impl DoubleEndedIterator<Item = (ItemId, &'p Item)> {
        self.entries.iter().map(|entry| entry.item).enumerate()
    }

    /// The structs that specialize a template.
    pub fn specializations(&self) -> &[ItemId] {
        let is_one = |item: &Item| item.record().is_some_and(|it| !it.pattern.is_empty());
        let find = || self.items().filter(|(_, item)| is_one(item)).map(|(id, _)| id).collect();
        self.specializations.get_or_init(find)
    }

    /// The scope that an item belongs to, wherever it is defined.
    pub fn scope(&self, id: ItemId) -> &'p [Symbol] {
        &self.item(self.declarations.get(&id).copied().unwrap_or(id)).scope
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

    /// What a name means in the item `user`: one item, or several that overload each other or
    /// cannot be told apart. They are in order from the last to the first.
    pub fn find(&self, name: Name, user: ItemId, is_wanted: impl Fn(&Item) -> bool) -> Vec<ItemId> {
        let mut found = Vec::new();
        for symbol in name.in_full.into_iter().chain([name.symbol]) {
            let mut best = None;
            for id in self.named(symbol).filter(|&id| is_wanted(self.item(id))) {
                let rank = self.rank(id, name.qualifier, user);
                if rank > best {
                    best = rank;
                    found.clear();
                }
                found.extend((rank == best && rank.is_some()).then_some(id));
            }
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    /// The struct or alias that a name means, if it can mean only one.
    pub fn find_type(&self, name: Name, user: ItemId) -> Option<ItemId> {
        let mut found = self.find(name, user, Item::is_type);
        found.pop().filter(|&first| found.iter().all(|&it| self.scope(it) == self.scope(first)))
    }

    /// The variable that a name means, if it can mean only one. A static member may be declared
    /// twice, and then this is the one that has the initializer.
    pub fn find_variable(&self, name: Name, user: ItemId) -> Option<ItemId> {
        let found = self.find(name, user, |item| item.variable().is_some());
        let &last = found.first()?;
        let has_value =
            |&id: &ItemId| self.item(id).variable().is_some_and(|it| !it.value.is_unknown());
        let is_one = found.iter().all(|&it| self.scope(it) == self.scope(last));
        is_one.then(|| found.into_iter().find(has_value).unwrap_or(last))
    }

    /// The struct that an item is directly in.
    pub fn owner(&self, id: ItemId) -> Option<ItemId> {
        let (&inner, outer) = self.scope(id).split_last()?;
        let is_owner = |item: &Item| item.record().is_some() && *item.scope == *outer;
        self.named(inner).find(|&it| is_owner(self.item(it)))
    }

    /// A struct, and then its bases.
    pub fn lineage(&self, record: ItemId) -> Vec<ItemId> {
        let mut lineage = vec![record];
        let mut next = 0;
        while let Some(&heir) = lineage.get(next) {
            let bases = self.item(heir).record().into_iter().flat_map(|it| &it.bases);
            lineage.extend(bases.filter_map(|it| self.find_base(it.name, heir)));
            next += 1;
        }
        lineage
    }

    /// A lookup that asks no struct for its bases and goes only backwards, and so ends.
    fn find_base(&self, mut name: Name, mut user: ItemId) -> Option<ItemId> {
        loop {
            let nearest = |symbol| {
                let types = self.named(symbol).filter(|&id| id < user && self.item(id).is_type());
                types.filter_map(|id| Some((self.nearness(id, name.qualifier, user)?, id))).max()
            };
            let (_, id) = name.in_full.into_iter().chain([name.symbol]).find_map(nearest)?;
            let ItemKind::Alias(alias) = &self.item(id).kind else { return Some(id) };
            (name, user) = (alias.type_name.name, id);
        }
    }

    fn rank(&self, id: ItemId, qualifier: Qualifier, user: ItemId) -> Option<Rank> {
        let item = self.item(id);
        // Only a struct can name itself: HLSL has no recursion.
        if id == user && item.record().is_none() {
            return None;
        }
        let is_in_sight = id <= user
            || self.declarations.get(&id).is_some_and(|&declared| declared < user)
            || self.item(user).function().is_some_and(|function| {
                // A method sees all of its struct, and a template the overloads where it is used.
                function.is_template && item.function().is_some() || self.owner(id).is_some()
            });
        let storage = item.variable().map(|variable| variable.storage);
        if !is_in_sight && matches!(storage, Some(Storage::Uniform | Storage::InBuffer(_))) {
            return None;
        }
        let inherited = || {
            let is_member = qualifier == Qualifier::None && !self.scope(id).is_empty();
            let lineage = self.lineage(self.owner(user).filter(|_| is_member)?);
            let depth = Nearness::Depth(2 * self.scope(user).len() - 1);
            (lineage.len() > 1 && lineage.contains(&self.owner(id)?)).then_some(depth)
        };
        let nearness = self.nearness(id, qualifier, user).or_else(inherited)?;
        Some(Rank { is_in_sight, nearness })
    }

    /// How near an item is by the scopes around the user and by `using`, if it can be meant so.
    fn nearness(&self, id: ItemId, qualifier: Qualifier, user: ItemId) -> Option<Nearness> {
        let (item, home, here) = (self.item(id), self.scope(id), self.scope(user));
        // An enumerator is in the scope around its enum.
        let is_private = item.variable().is_some_and(|it| it.storage == Storage::Private);
        let is_qualified = !matches!(qualifier, Qualifier::None | Qualifier::ROOT);
        let possible =
            (is_qualified && (is_private || !home.is_empty())).then_some(Nearness::Possible);
        let Some(origin) = qualifier.origin(home) else { return possible };
        if here.starts_with(origin) {
            return Some(Nearness::Depth(2 * origin.len()));
        }

        let own = self.item(user).function().into_iter().flat_map(|it| &it.mentions.usings);
        let own = own.map(|&using| (using, here, user, true));
        let all = self.usings.iter().map(|&(using, scope, from)| (using, scope, from, false));
        let brought =
            all.chain(own).take_while(|_| self.charge(1)).map(|(using, scope, from, is_local)| {
                let start = using.namespace.origin(origin)?;
                if using.only.is_some_and(|only| only != item.symbol) {
                    return None;
                }
                if from > user || !here.starts_with(scope) || !scope.starts_with(start) {
                    return Some(Nearness::Possible);
                }
                Some(Nearness::Depth(match using.only {
                    Some(_) => 2 * scope.len() + usize::from(is_local),
                    // A whole namespace's names count as those of the scope that is around both.
                    None => 2 * scope.iter().zip(origin).take_while(|(a, b)| a == b).count(),
                }))
            });
        brought.max().flatten().or(possible)
    }
}
