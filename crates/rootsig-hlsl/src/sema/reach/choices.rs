//! What is used whichever overload each call means.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Route, Search};
use crate::ast::Storage;
use crate::sema::index::{Index, ItemId};

pub(super) type ChoiceId = usize;

/// The items that each mention could mean. Most have only one.
#[derive(Default)]
pub(super) struct Choices {
    candidates: Vec<Vec<ItemId>>,
    /// Each choice with an item that surely makes it.
    makers: Vec<(ChoiceId, ItemId)>,
}

impl Choices {
    pub fn add(&mut self, candidates: Vec<ItemId>) -> ChoiceId {
        self.candidates.push(candidates);
        self.candidates.len() - 1
    }

    pub fn make(&mut self, choice: ChoiceId, route: Route) {
        self.makers.extend(route.is_sure.then_some((choice, route.user)));
    }
}

/// The same, to be walked from what is mentioned back to who mentions it.
struct Backwards<'a> {
    index: &'a Index<'a>,
    candidates: &'a [Vec<ItemId>],
    choices_of: FxHashMap<ItemId, Vec<ChoiceId>>,
    makers_of: Vec<Vec<ItemId>>,
}

impl<'a> Backwards<'a> {
    fn new(index: &'a Index<'a>, Choices { candidates, makers }: &'a Choices) -> Self {
        let mut choices_of: FxHashMap<ItemId, Vec<ChoiceId>> = FxHashMap::default();
        for (choice, items) in candidates.iter().enumerate() {
            items.iter().for_each(|&id| choices_of.entry(id).or_default().push(choice));
        }
        let mut makers_of = vec![Vec::new(); candidates.len()];
        makers.iter().for_each(|&(choice, maker)| makers_of[choice].push(maker));
        Self { index, candidates, choices_of, makers_of }
    }

    /// Whether `start` comes to one of the `targets` however each choice falls.
    fn is_inevitable(&self, start: ItemId, mut targets: Vec<ItemId>) -> bool {
        let mut seen = FxHashSet::default();
        let mut counts: FxHashMap<ChoiceId, usize> = FxHashMap::default();
        while let Some(id) = targets.pop() {
            if !self.index.item(id).is_sure || !seen.insert(id) {
                continue;
            }
            for &choice in self.choices_of.get(&id).into_iter().flatten() {
                let count = counts.entry(choice).or_default();
                *count += 1;
                if self.index.charge(1) && *count == self.candidates[choice].len() {
                    targets.extend(&self.makers_of[choice]);
                }
            }
        }
        seen.contains(&start)
    }
}

/// What binds a variable. Overloads that read different members of a buffer all use the buffer.
#[derive(PartialEq, Eq, Hash)]
enum Holder {
    Item(ItemId),
    Globals,
}

impl Search<'_> {
    /// Makes the routes sure to what every candidate of a call uses.
    pub(super) fn confirm_inevitable(&mut self) {
        let mut unsure: FxHashMap<Holder, Vec<ItemId>> = FxHashMap::default();
        for (&id, _) in self.reach.routes.iter().filter(|(_, route)| !route.is_sure) {
            let holder = match self.index.item(id).variable().map(|it| it.storage) {
                Some(Storage::Uniform) => Holder::Globals,
                Some(Storage::InBuffer(distance)) => Holder::Item(id - distance),
                _ => continue,
            };
            let is_object = self.resolver.at(id).variable_type().is_object();
            unsure.entry(if is_object { Holder::Item(id) } else { holder }).or_default().push(id);
        }
        if unsure.is_empty() && self.reach.heaps.iter().all(|(_, route)| route.is_sure) {
            return;
        }
        let backwards = Backwards::new(self.index, &self.choices);
        for variables in unsure.into_values() {
            let Some(&first) = variables.iter().min() else { continue };
            if backwards.is_inevitable(self.entry, variables) {
                self.reach.routes.entry(first).and_modify(|route| route.is_sure = true);
            }
        }
        for (flag, route) in &mut self.reach.heaps {
            let users = self.heap_users.iter().filter(|it| it.0 == *flag).map(|it| it.1);
            route.is_sure |= backwards.is_inevitable(self.entry, users.collect());
        }
    }
}
