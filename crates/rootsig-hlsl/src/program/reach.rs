//! What an entry point can reach by name.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rootsig::RootFlags;
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Index, ItemId};
use super::meaning::{Meaning, Site};
use crate::parse::SUBSCRIPT;
use crate::source_map::FileSpan;
use crate::symbol::Symbol;
use crate::unit::{Form, Item, ItemKind, Mention, Mentions, Name, Receiver, Storage, TypeName};

const RESOURCE_HEAP: Symbol = Symbol::of("ResourceDescriptorHeap");
const SAMPLER_HEAP: Symbol = Symbol::of("SamplerDescriptorHeap");
const DISPATCH_MESH: Symbol = Symbol::of("DispatchMesh");
const COUNTER_METHODS: [Symbol; 2] =
    [Symbol::of("IncrementCounter"), Symbol::of("DecrementCounter")];

/// How the names of resources' own methods begin. A struct's method may have such a name too.
const BUILT_IN_METHODS: [&str; 11] = [
    "Load",
    "Store",
    "Sample",
    "Gather",
    "Get",
    "Calculate",
    "Interlocked",
    "Append",
    "Consume",
    "Committed",
    "Candidate",
];

/// How something was reached.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// False if that depends on which overload a call means, or on what is not known of the macros.
    pub is_sure: bool,
    /// Where it is mentioned, and the item that this is in.
    pub mention: FileSpan,
    pub user: ItemId,
    /// Unless that is the entry point, the entry point's mention that leads to it.
    pub call: Option<FileSpan>,
}

#[derive(Default)]
pub(super) struct Reach {
    pub ways: FxHashMap<ItemId, Way>,
    pub heaps: Vec<(RootFlags, Way)>,
    /// The variables whose counters are used.
    pub counted: FxHashSet<ItemId>,
    /// The functions that are called, and that have no body here.
    pub imports: Vec<ItemId>,
    /// The functions whose bodies have no end.
    pub unclosed: Vec<ItemId>,
    pub dispatches_mesh: bool,
}

impl Reach {
    /// Where the site asks for that, only sure ways are followed.
    pub fn of(site: Site, entry: ItemId) -> Self {
        let mut search = Search {
            site,
            index: site.index,
            entry,
            reach: Self::default(),
            sure: VecDeque::new(),
            unsure: VecDeque::new(),
            waiting: FxHashMap::default(),
        };
        let item = site.index.item(entry);
        let mention = site.index.place(entry, item.spot);
        search.arrive(entry, Way { is_sure: true, mention, user: entry, call: None });
        // Sure ways go first, so that whatever has one is reached by it.
        while let Some((id, way)) = search.sure.pop_front().or_else(|| search.unsure.pop_front()) {
            if let Entry::Vacant(unvisited) = search.reach.ways.entry(id) {
                unvisited.insert(way);
                search.visit(id, way);
            }
        }
        search.reach
    }
}

struct Search<'a> {
    site: Site<'a>,
    index: &'a Index<'a>,
    entry: ItemId,
    reach: Reach,
    sure: VecDeque<(ItemId, Way)>,
    unsure: VecDeque<(ItemId, Way)>,
    /// Methods that are reached if their struct is, by the struct.
    waiting: FxHashMap<ItemId, Vec<(ItemId, Way)>>,
}

impl Search<'_> {
    fn arrive(&mut self, id: ItemId, way: Way) {
        if self.reach.ways.contains_key(&id) {
            return;
        }
        if way.is_sure && self.index.item(id).is_sure {
            self.sure.push_back((id, way));
        } else if !self.site.only_sure {
            self.unsure.push_back((id, Way { is_sure: false, ..way }));
        }
    }

    fn visit(&mut self, id: ItemId, way: Way) {
        let call = way.call.or((id != self.entry).then_some(way.mention));
        let onward = Way { user: id, call, ..way };
        match &self.index.item(id).kind {
            ItemKind::Function(function) if function.is_unclosed => self.reach.unclosed.push(id),
            ItemKind::Function(function) => self.mentions(&function.mentions, onward),
            ItemKind::Variable(variable) => {
                self.type_name(&variable.type_name, onward);
                self.mentions(&variable.mentions, onward);
            }
            ItemKind::Alias(alias) => self.type_name(&alias.type_name, onward),
            ItemKind::Record(_) if self.site.only_sure => {}
            ItemKind::Record(record) => {
                record.bases.iter().for_each(|base| self.type_name(base, onward));
                self.members(id, record.members.items, onward);
            }
            ItemKind::Buffer(_) => {}
        }
    }

    /// A value of a struct has its fields, and any expression may call one of its operators.
    fn members(&mut self, record: ItemId, count: usize, way: Way) {
        let index = self.index;
        for id in (record + 1..=record + count).take_while(|_| index.afford(1)) {
            let item = index.item(id);
            let is_field = item.variable().is_some_and(|it| it.storage == Storage::Field);
            if is_field || matches!(&*item.name, "operator" | SUBSCRIPT) {
                self.arrive(id, Way { is_sure: false, ..way });
            }
        }
        self.unsure.extend(self.waiting.remove(&record).unwrap_or_default());
    }

    fn type_name(&mut self, type_name: &TypeName, way: Way) {
        if self.site.only_sure {
            return;
        }
        if let Some(id) = self.index.find_type(type_name.name, way.user) {
            self.arrive(id, way);
        }
        for argument in type_name.arguments.iter().filter_map(|it| it.as_type.as_ref()) {
            self.type_name(argument, way);
        }
    }

    fn mentions(&mut self, mentions: &Mentions, from: Way) {
        let site = self.site.at(from.user);
        let mut dead_guards: Vec<bool> = Vec::with_capacity(mentions.guards.len());
        for guard in &mentions.guards {
            let never_runs =
                site.value(&guard.condition).is_some_and(|it| it.is_true() != guard.runs_if);
            dead_guards.push(never_runs || guard.outer.is_some_and(|outer| dead_guards[outer]));
        }
        for mention in mentions.all.iter().take_while(|_| site.index.afford(1)) {
            if mention.guard.is_some_and(|guard| dead_guards[guard]) {
                continue;
            }
            let is_sure = from.is_sure && mention.is_sure;
            let way = Way { is_sure, mention: self.index.place(from.user, mention.spot), ..from };
            match mention.form {
                Form::Method(receiver, arity) => self.method(mention.name, receiver, arity, way),
                Form::Call(arity) => self.name(mention, arity, way),
                Form::Bare => self.name(mention, None, way),
            }
        }
    }

    fn name(&mut self, mention: &Mention, arity: Option<usize>, way: Way) {
        let is_wanted = |item: &Item| match item.kind {
            ItemKind::Function(_) => mention.form != Form::Bare,
            ItemKind::Buffer(_) => false,
            _ => true,
        };
        let found = self.index.find(mention.name, way.user, is_wanted);
        match mention.name.symbol {
            _ if !found.is_empty() => self.one_of(found, arity, way),
            RESOURCE_HEAP => self.heap(RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED, way),
            SAMPLER_HEAP => self.heap(RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED, way),
            DISPATCH_MESH => self.reach.dispatches_mesh = true,
            // As in `T::load()`, where `T` is an alias or a template's parameter.
            _ if mention.name.qualifier.inner().is_some() && mention.form != Form::Bare => {
                self.any_method(mention.name, arity, Way { is_sure: false, ..way });
            }
            _ => {}
        }
    }

    fn heap(&mut self, flag: RootFlags, way: Way) {
        let is_new = self.reach.heaps.iter().all(|&(known, _)| known != flag);
        if is_new && (way.is_sure || !self.site.only_sure) {
            self.reach.heaps.push((flag, way));
        }
    }

    /// Reaches all of the items that a name could mean.
    fn one_of(&mut self, mut found: Vec<ItemId>, arity: Option<usize>, way: Way) {
        let index = self.index;
        found.retain(|&id| takes(index.item(id), arity));
        let prototype = found.first().copied();
        found.retain(|&id| index.item(id).function().is_none_or(|it| it.has_body));
        if found.is_empty() {
            self.reach.imports.extend(prototype);
        }
        let is_sure = way.is_sure && found.len() == 1;
        found.into_iter().for_each(|id| self.arrive(id, Way { is_sure, ..way }));
    }

    fn method(&mut self, name: Name, receiver: Receiver, arity: Option<usize>, way: Way) {
        let is_subscript = name.symbol == const { Symbol::of(SUBSCRIPT) };
        if COUNTER_METHODS.contains(&name.symbol) && (way.is_sure || !self.site.only_sure) {
            self.reach.counted.extend(self.variable(receiver, way.user));
        }
        if self.index.named(name.symbol).next().is_none() {
            return;
        }
        match self.receiver_type(receiver, way.user) {
            Meaning::Record(record, _) => {
                let index = self.index;
                let methods_of = |owner| {
                    let is_method = |&id: &ItemId| {
                        index.item(id).function().is_some() && index.owner(id) == Some(owner)
                    };
                    Some(index.named(name.symbol).filter(is_method).collect::<Vec<_>>())
                        .filter(|methods| !methods.is_empty())
                };
                let methods = index.lineage(record).into_iter().find_map(methods_of);
                self.one_of(methods.unwrap_or_default(), arity, way);
            }
            Meaning::Unknown if !is_subscript => self.any_method(name, arity, way),
            _ => {}
        }
    }

    fn variable(&self, receiver: Receiver, user: ItemId) -> Option<ItemId> {
        let Receiver::Variable(name) = receiver else { return None };
        self.index.find(name, user, |item| item.variable().is_some()).pop()
    }

    fn receiver_type(&self, receiver: Receiver, user: ItemId) -> Meaning {
        let meaning = match receiver {
            Receiver::Local(name) => match self.index.find_type(name, user) {
                Some(_) => self.site.at(user).meaning(&TypeName::of_name(name)),
                None => Meaning::Unknown,
            },
            _ => self
                .variable(receiver, user)
                .map_or(Meaning::Unknown, |id| self.site.at(id).variable_type()),
        };
        match meaning {
            Meaning::Object(object, Some(contents)) if object.is_struct() => {
                Meaning::clone(&contents)
            }
            other => other,
        }
    }

    /// A call of a method of some struct, or of one that is built in.
    fn any_method(&mut self, name: Name, arity: Option<usize>, way: Way) {
        let index = self.index;
        let is_callable = |&id: &ItemId| {
            let item = index.item(id);
            item.function().is_some_and(|it| it.has_body) && takes(item, arity)
        };
        let candidates = index.named(name.symbol).filter(is_callable);
        let methods: Vec<_> = candidates.filter_map(|id| Some((id, index.owner(id)?))).collect();
        let may_be_built_in = |id: ItemId| {
            BUILT_IN_METHODS.iter().any(|start| index.item(id).name.starts_with(start))
        };
        match methods[..] {
            [(only, _)] if !may_be_built_in(only) => self.arrive(only, way),
            _ if self.site.only_sure => {}
            _ => {
                let way = Way { is_sure: false, ..way };
                for (method, owner) in methods {
                    match self.reach.ways.contains_key(&owner) {
                        true => self.arrive(method, way),
                        false => self.waiting.entry(owner).or_default().push((method, way)),
                    }
                }
            }
        }
    }
}

/// Whether an item is no function, or one that can be given so many arguments.
fn takes(item: &Item, arity: Option<usize>) -> bool {
    item.function().zip(arity).is_none_or(|(function, arity)| function.arity.contains(&arity))
}
