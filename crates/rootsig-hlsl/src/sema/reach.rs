//! What an entry point can reach by name.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rootsig::RootFlags;
use rustc_hash::FxHashMap;

use super::index::{Index, ItemId};
use super::types::{Resolver, Ty};
use crate::ast::symbol::Symbol;
use crate::ast::{Form, Item, ItemKind, Mention, Mentions, Name, Receiver, Storage, TypeName};
use crate::source::map::FileSpan;
use crate::syntax::SUBSCRIPT;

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
pub(super) struct Route {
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
    pub routes: FxHashMap<ItemId, Route>,
    pub heaps: Vec<(RootFlags, Route)>,
    /// The variables whose counters are used, and whether surely.
    pub counted: FxHashMap<ItemId, bool>,
    /// The functions that are called, and that have no body here.
    pub imports: Vec<ItemId>,
    /// The functions whose bodies have no end.
    pub unclosed: Vec<ItemId>,
    pub dispatches_mesh: bool,
}

impl Reach {
    pub fn of(resolver: Resolver, entry: ItemId) -> Self {
        let mut search = Search {
            resolver,
            index: resolver.index,
            entry,
            reach: Self::default(),
            sure: VecDeque::new(),
            unsure: VecDeque::new(),
            waiting: FxHashMap::default(),
        };
        let item = resolver.index.item(entry);
        let mention = resolver.index.place(entry, item.spot);
        search.arrive(entry, Route { is_sure: true, mention, user: entry, call: None });
        // Sure routes go first, so that whatever has one is reached by it.
        while let Some((id, route)) = search.sure.pop_front().or_else(|| search.unsure.pop_front())
        {
            if let Entry::Vacant(unvisited) = search.reach.routes.entry(id) {
                unvisited.insert(route);
                search.visit(id, route);
            }
        }
        search.reach
    }
}

struct Search<'a> {
    resolver: Resolver<'a>,
    index: &'a Index<'a>,
    entry: ItemId,
    reach: Reach,
    sure: VecDeque<(ItemId, Route)>,
    unsure: VecDeque<(ItemId, Route)>,
    /// Methods that are reached if their struct is, by the struct.
    waiting: FxHashMap<ItemId, Vec<(ItemId, Route)>>,
}

impl Search<'_> {
    fn arrive(&mut self, id: ItemId, route: Route) {
        if self.reach.routes.contains_key(&id) {
            return;
        }
        if route.is_sure && self.index.item(id).is_sure {
            self.sure.push_back((id, route));
        } else {
            self.unsure.push_back((id, Route { is_sure: false, ..route }));
        }
    }

    fn visit(&mut self, id: ItemId, route: Route) {
        let call = route.call.or((id != self.entry).then_some(route.mention));
        let onward = Route { user: id, call, ..route };
        match &self.index.item(id).kind {
            ItemKind::Function(function) if function.is_unclosed => self.reach.unclosed.push(id),
            ItemKind::Function(function) => self.mentions(&function.mentions, onward),
            ItemKind::Variable(variable) => {
                self.type_name(&variable.type_name, onward);
                self.mentions(&variable.mentions, onward);
            }
            ItemKind::Alias(alias) => self.type_name(&alias.type_name, onward),
            ItemKind::Record(record) => {
                record.bases.iter().for_each(|base| self.type_name(base, onward));
                self.members(id, record.members.items, onward);
            }
            ItemKind::Buffer(_) => {}
        }
    }

    /// A value of a struct has its fields, and any expression may call one of its operators.
    fn members(&mut self, record: ItemId, count: usize, route: Route) {
        let index = self.index;
        for id in (record + 1..=record + count).take_while(|_| index.charge(1)) {
            let item = index.item(id);
            let is_field = item.variable().is_some_and(|it| it.storage == Storage::Field);
            if is_field || matches!(&*item.name, "operator" | SUBSCRIPT) {
                self.arrive(id, Route { is_sure: false, ..route });
            }
        }
        self.unsure.extend(self.waiting.remove(&record).unwrap_or_default());
    }

    fn type_name(&mut self, type_name: &TypeName, route: Route) {
        if let Some(id) = self.index.find_type(type_name.name, route.user) {
            self.arrive(id, route);
        }
        for argument in type_name.arguments.iter().filter_map(|it| it.as_type.as_ref()) {
            self.type_name(argument, route);
        }
    }

    fn mentions(&mut self, mentions: &Mentions, from: Route) {
        let resolver = self.resolver.at(from.user);
        let mut dead_guards: Vec<bool> = Vec::with_capacity(mentions.guards.len());
        for guard in &mentions.guards {
            let never_runs =
                resolver.value(&guard.condition).is_some_and(|it| it.is_true() != guard.runs_if);
            dead_guards.push(never_runs || guard.outer.is_some_and(|outer| dead_guards[outer]));
        }
        for mention in mentions.all.iter().take_while(|_| resolver.index.charge(1)) {
            if mention.guard.is_some_and(|guard| dead_guards[guard]) {
                continue;
            }
            let is_sure = from.is_sure && mention.is_sure;
            let route =
                Route { is_sure, mention: self.index.place(from.user, mention.spot), ..from };
            match mention.form {
                Form::Method(receiver, arity) => self.method(mention.name, receiver, arity, route),
                Form::Call(arity) => self.name(mention, arity, route),
                Form::Bare => self.name(mention, None, route),
            }
        }
    }

    fn name(&mut self, mention: &Mention, arity: Option<usize>, route: Route) {
        let is_wanted = |item: &Item| match item.kind {
            ItemKind::Function(_) => mention.form != Form::Bare,
            ItemKind::Buffer(_) => false,
            _ => true,
        };
        let found = self.index.find(mention.name, route.user, is_wanted);
        match mention.name.symbol {
            _ if !found.is_empty() => self.one_of(found, arity, route),
            RESOURCE_HEAP => self.heap(RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED, route),
            SAMPLER_HEAP => self.heap(RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED, route),
            DISPATCH_MESH => self.reach.dispatches_mesh = true,
            // As in `T::load()`, where `T` is an alias or a template's parameter.
            _ if mention.name.qualifier.inner().is_some() && mention.form != Form::Bare => {
                self.any_method(mention.name, arity, Route { is_sure: false, ..route });
            }
            _ => {}
        }
    }

    fn heap(&mut self, flag: RootFlags, route: Route) {
        let is_new = self.reach.heaps.iter().all(|&(known, _)| known != flag);
        if is_new {
            self.reach.heaps.push((flag, route));
        }
    }

    /// Reaches all of the items that a name could mean.
    fn one_of(&mut self, mut found: Vec<ItemId>, arity: Option<usize>, route: Route) {
        let index = self.index;
        found.retain(|&id| takes(index.item(id), arity));
        let prototype = found.first().copied();
        found.retain(|&id| index.item(id).function().is_none_or(|it| it.has_body));
        if found.is_empty() {
            self.reach.imports.extend(prototype);
        }
        let is_sure = route.is_sure && found.len() == 1;
        found.into_iter().for_each(|id| self.arrive(id, Route { is_sure, ..route }));
    }

    fn method(&mut self, name: Name, receiver: Receiver, arity: Option<usize>, route: Route) {
        let is_subscript = name.symbol == const { Symbol::of(SUBSCRIPT) };
        if COUNTER_METHODS.contains(&name.symbol) {
            let variable = self.variable(receiver, route.user);
            variable
                .into_iter()
                .for_each(|it| *self.reach.counted.entry(it).or_default() |= route.is_sure);
        }
        if self.index.named(name.symbol).next().is_none() {
            return;
        }
        match self.receiver_type(receiver, route.user) {
            Ty::Record(record, _) => {
                let index = self.index;
                let methods_of = |owner| {
                    let is_method = |&id: &ItemId| {
                        index.item(id).function().is_some() && index.owner(id) == Some(owner)
                    };
                    Some(index.named(name.symbol).filter(is_method).collect::<Vec<_>>())
                        .filter(|methods| !methods.is_empty())
                };
                let methods = index.lineage(record).into_iter().find_map(methods_of);
                self.one_of(methods.unwrap_or_default(), arity, route);
            }
            Ty::Unknown if !is_subscript => self.any_method(name, arity, route),
            _ => {}
        }
    }

    fn variable(&self, receiver: Receiver, user: ItemId) -> Option<ItemId> {
        let Receiver::Variable(name) = receiver else { return None };
        self.index.find(name, user, |item| item.variable().is_some()).pop()
    }

    fn receiver_type(&self, receiver: Receiver, user: ItemId) -> Ty {
        let ty = match receiver {
            Receiver::Local(name) => match self.index.find_type(name, user) {
                Some(_) => self.resolver.at(user).resolve(&TypeName::of_name(name)),
                None => Ty::Unknown,
            },
            _ => self
                .variable(receiver, user)
                .map_or(Ty::Unknown, |id| self.resolver.at(id).variable_type()),
        };
        match ty {
            Ty::Object(object, Some(contents)) if object.is_struct() => Ty::clone(&contents),
            other => other,
        }
    }

    /// A call of a method of some struct, or of one that is built in.
    fn any_method(&mut self, name: Name, arity: Option<usize>, route: Route) {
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
            [(only, _)] if !may_be_built_in(only) => self.arrive(only, route),
            _ => {
                let route = Route { is_sure: false, ..route };
                for (method, owner) in methods {
                    match self.reach.routes.contains_key(&owner) {
                        true => self.arrive(method, route),
                        false => self.waiting.entry(owner).or_default().push((method, route)),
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
