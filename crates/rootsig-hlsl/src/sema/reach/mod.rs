//! What an entry point can reach by name.

mod calls;
mod choices;
mod counters;

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use calls::Call;
use choices::{ChoiceId, Choices};
use counters::LiveFlow;
use rootsig::RootFlags;
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Index, ItemId};
use super::types::Resolver;
use crate::ast::symbol::Symbol;
use crate::ast::{Form, ItemKind, Mentions, Name, Storage, Subscript, TypeName};
use crate::source::map::FileSpan;
use crate::syntax::{OPERATOR, SUBSCRIPT};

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
    /// The uses of counters that lead to no variable.
    pub untraced_counters: Vec<FileSpan>,
    /// The variables, each with its own name or a member's, that get an index which is no constant;
    /// and how many subscripts, at the least, come before that one.
    pub indexed: FxHashMap<(ItemId, Symbol), usize>,
    /// The functions that are called, and that have no body here.
    pub imports: Vec<ItemId>,
    /// The names that nothing declares. Most are keywords and intrinsics.
    pub unresolved: Vec<Symbol>,
    /// Those of them that have an element or a method, and so are neither.
    pub undeclared: Vec<FileSpan>,
}

impl Reach {
    /// Whether it uses any of these keywords and intrinsics.
    pub fn uses(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.unresolved.contains(&Symbol::of(name)))
    }

    pub fn of(resolver: Resolver, entry: ItemId) -> Self {
        let mut search = Search::run(resolver, entry, &[]);
        search.confirm_inevitable();
        search.trace_counters();
        search.find_indexed();
        search.reach
    }

    /// What an item and these others reach, without regard to how surely.
    pub fn of_all(resolver: Resolver, first: ItemId, others: &[ItemId]) -> Self {
        Search::run(resolver, first, others).reach
    }
}

/// The flag that a shader needs to index the heap of this name.
pub(super) fn heap_named(symbol: Symbol) -> Option<RootFlags> {
    const RESOURCES: Symbol = Symbol::of("ResourceDescriptorHeap");
    const SAMPLERS: Symbol = Symbol::of("SamplerDescriptorHeap");
    match symbol {
        RESOURCES => Some(RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),
        SAMPLERS => Some(RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED),
        _ => None,
    }
}

/// Its methods take routes that are sure if the last step is, whether or not the way there was.
struct Search<'a> {
    resolver: Resolver<'a>,
    index: &'a Index<'a>,
    entry: ItemId,
    reach: Reach,
    /// Whether the item that is being visited was reached surely.
    is_sure: bool,
    sure: VecDeque<(ItemId, Route)>,
    unsure: VecDeque<(ItemId, Route)>,
    /// What has been put in that queue.
    queued: FxHashSet<ItemId>,
    /// Functions that are reached if a struct is, by the struct.
    waiting: FxHashMap<ItemId, Vec<(ItemId, Route)>>,
    choices: Choices,
    /// The calls that have too many candidates to be looked up each time.
    crowded: FxHashMap<Call<'a>, ChoiceId>,
    /// The items that surely index a heap, if they are reached.
    heap_users: Vec<(RootFlags, ItemId)>,
    flows: Vec<LiveFlow<'a>>,
    /// Those in code that surely runs, each with the item that it is in.
    subscripts: Vec<(&'a Subscript, ItemId)>,
}

impl<'a> Search<'a> {
    fn run(resolver: Resolver<'a>, entry: ItemId, others: &[ItemId]) -> Self {
        let index = resolver.index;
        let mut search = Search {
            resolver,
            index,
            entry,
            reach: Reach::default(),
            is_sure: true,
            sure: VecDeque::new(),
            unsure: VecDeque::new(),
            queued: FxHashSet::default(),
            waiting: FxHashMap::default(),
            choices: Choices::default(),
            crowded: FxHashMap::default(),
            heap_users: Vec::new(),
            flows: Vec::new(),
            subscripts: Vec::new(),
        };
        let mention = index.place(entry, index.item(entry).spot);
        let start = Route { is_sure: true, mention, user: entry, call: None };
        search.arrive(entry, start);
        search.unsure.extend(others.iter().map(|&id| (id, Route { is_sure: false, ..start })));
        // Any expression may call an operator of a struct that it has a value of.
        for id in
            index.named(const { Symbol::of(OPERATOR) }).filter(|&id| index.owner(id).is_none())
        {
            search.await_any(search.parameter_types(id), id, start);
        }
        // Sure routes go first, so that whatever has one is reached by it.
        while let Some((id, route)) = search.sure.pop_front().or_else(|| search.unsure.pop_front())
        {
            if let Entry::Vacant(unvisited) = search.reach.routes.entry(id) {
                unvisited.insert(route);
                search.visit(id, route);
            }
        }
        search
    }

    fn arrive(&mut self, id: ItemId, route: Route) {
        if self.reach.routes.contains_key(&id) {
            return;
        }
        if self.is_sure && route.is_sure && self.index.item(id).is_sure {
            self.sure.push_back((id, route));
        } else if self.queued.insert(id) {
            self.unsure.push_back((id, Route { is_sure: false, ..route }));
        }
    }

    /// Reaches all of the items that a name could mean.
    fn arrive_at_one_of(&mut self, candidates: Vec<ItemId>, route: Route) -> ChoiceId {
        let is_sure = route.is_sure && candidates.len() == 1;
        candidates.iter().for_each(|&id| self.arrive(id, Route { is_sure, ..route }));
        let choice = self.choices.add(candidates);
        self.choices.make(choice, route);
        choice
    }

    /// A function may be called if one of these structs is reached.
    fn await_any(&mut self, records: Vec<ItemId>, function: ItemId, route: Route) {
        let route = Route { is_sure: false, ..route };
        for record in records {
            match self.reach.routes.contains_key(&record) {
                true => self.arrive(function, route),
                false => self.waiting.entry(record).or_default().push((function, route)),
            }
        }
    }

    fn visit(&mut self, id: ItemId, route: Route) {
        self.is_sure = route.is_sure;
        let call = route.call.or((id != self.entry).then_some(route.mention));
        let onward = Route { is_sure: true, user: id, call, ..route };
        match &self.index.item(id).kind {
            ItemKind::Function(function) => self.mentions(&function.mentions, onward),
            ItemKind::Variable(variable) => {
                self.type_name(&variable.type_name, onward);
                self.mentions(&variable.mentions, onward);
            }
            ItemKind::Alias(alias) => self.type_name(&alias.type_name, onward),
            ItemKind::Record(record) => {
                record.bases.iter().for_each(|base| self.type_name(base, onward));
                self.members(id, record.members.items, Route { is_sure: false, ..onward });
            }
            ItemKind::Buffer(_) => {}
        }
        self.unsure.extend(self.waiting.remove(&id).unwrap_or_default());
    }

    /// A value of a struct has its fields, and any expression may call one of its operators.
    fn members(&mut self, record: ItemId, count: usize, route: Route) {
        let index = self.index;
        let mut operators = Vec::new();
        for id in (record + 1..=record + count).take_while(|_| index.charge(1)) {
            let item = index.item(id);
            if item.variable().is_some_and(|it| it.storage == Storage::Field) {
                self.arrive(id, route);
            } else if matches!(&*item.name, OPERATOR | SUBSCRIPT) {
                operators.push(id);
            }
        }
        self.bodies(operators, None).0.into_iter().for_each(|id| self.arrive(id, route));
    }

    fn type_name(&mut self, type_name: &TypeName, route: Route) {
        match self.index.find_type(type_name.name, route.user) {
            Some(id) => self.arrive(id, route),
            None if type_name.built_in.is_none() => {
                self.reach.unresolved.push(type_name.name.symbol)
            }
            None => {}
        }
        for argument in type_name.arguments.iter().filter_map(|it| it.as_type.as_ref()) {
            self.type_name(argument, route);
        }
    }

    fn mentions(&mut self, mentions: &'a Mentions, from: Route) {
        let resolver = self.resolver.at(from.user);
        let mut dead_guards: Vec<bool> = Vec::with_capacity(mentions.guards.len());
        for guard in &mentions.guards {
            let never_runs =
                resolver.value(&guard.condition).is_some_and(|it| it.is_true() != guard.runs_if);
            dead_guards.push(never_runs || guard.outer.is_some_and(|outer| dead_guards[outer]));
        }
        let is_live = |guard: Option<usize>| guard.is_none_or(|guard| !dead_guards[guard]);
        for mention in mentions.all.iter().take_while(|_| resolver.index.charge(1)) {
            let place = self.index.place(from.user, mention.spot);
            let route = Route { is_sure: mention.is_sure, mention: place, ..from };
            match mention.form {
                _ if !is_live(mention.guard) => {}
                Form::Method(receiver, arity) => self.method(mention.name, receiver, arity, route),
                Form::Call(arity) => self.call(mention.name, arity, route),
                Form::Bare => self.bare(mention.name, route),
            }
        }
        let subscripts = mentions.subscripts.iter().filter(|it| self.is_sure && is_live(it.guard));
        self.subscripts.extend(subscripts.map(|it| (it, from.user)));
        let flows = mentions.flows.iter().filter(|it| is_live(it.guard));
        self.flows.extend(flows.map(|flow| LiveFlow { flow, user: from.user }));
    }

    fn find_indexed(&mut self) {
        for &(&Subscript { variable, array, depth, ref index, .. }, user) in &self.subscripts {
            if self.resolver.at(user).value(index).is_none()
                && let Some(id) = self.index.find_variable(variable, user)
            {
                let least = self.reach.indexed.entry((id, array)).or_insert(depth);
                *least = depth.min(*least);
            }
        }
    }

    /// A variable or a type.
    fn bare(&mut self, name: Name, route: Route) {
        let index = self.index;
        let mut found = index.find(name, route.user, |it| it.variable().is_some() || it.is_type());
        let is_variable = |&id: &ItemId| index.item(id).variable().is_some();
        // A variable hides a type of its scope, and a static member's definition is no rival of it.
        if found.iter().any(is_variable) {
            found.retain(is_variable);
        }
        if let [last, .., first] = found[..]
            && index.scope(last) == index.scope(first)
        {
            return found.into_iter().for_each(|id| _ = self.arrive_at_one_of(vec![id], route));
        }
        match heap_named(name.symbol) {
            _ if !found.is_empty() => _ = self.arrive_at_one_of(found, route),
            Some(flag) => self.heap(flag, route),
            None => self.reach.unresolved.push(name.symbol),
        }
    }

    fn heap(&mut self, flag: RootFlags, route: Route) {
        self.heap_users.extend(route.is_sure.then_some((flag, route.user)));
        let route = Route { is_sure: route.is_sure && self.is_sure, ..route };
        match self.reach.heaps.iter_mut().find(|(known, _)| *known == flag) {
            None => self.reach.heaps.push((flag, route)),
            Some((_, known)) if route.is_sure && !known.is_sure => *known = route,
            Some(_) => {}
        }
    }
}
