//! Which functions a call could mean. Expressions have no types here, so it may be several.

use rustc_hash::FxHashSet;

use super::choices::ChoiceId;
use super::{Route, Search, heap_named};
use crate::ast::symbol::Symbol;
use crate::ast::{Function, Item, ItemKind, Name, Qualifier, Receiver, TypeName};
use crate::sema::index::ItemId;
use crate::sema::types::Ty;
use crate::syntax::SUBSCRIPT;

/// A name that more functions have is looked up once for all like calls, and then means all of its
/// overloads wherever they are declared.
const MOST_OVERLOADS: usize = 64;

/// How the names of resources' own methods begin. A struct's method may have such a name too.
const BUILT_IN_METHODS: [&str; 12] = [
    "Load",
    "Store",
    "Sample",
    "Gather",
    "GetDimensions",
    "GetSamplePosition",
    "Calculate",
    "Interlocked",
    "Append",
    "Consume",
    "Committed",
    "Candidate",
];

/// A name, its number of arguments, and where it is looked for.
pub(super) type Call<'a> = (Name, Option<usize>, Callee<'a>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Callee<'a> {
    /// A function that is seen from this scope.
    Function(&'a [Symbol]),
    MethodOf(ItemId),
    /// A method of some struct, or one that is built in.
    AnyMethod,
}

impl<'a> Search<'a> {
    pub(super) fn call(&mut self, name: Name, arity: Option<usize>, route: Route) {
        self.dispatch((name, arity, Callee::Function(self.index.scope(route.user))), route);
    }

    pub(super) fn method(&mut self, name: Name, on: Receiver, arity: Option<usize>, route: Route) {
        let index = self.index;
        if let Receiver::Variable(variable) = on
            && heap_named(variable.symbol).is_none()
            && index.named(variable.symbol).next().is_none()
        {
            return self.reach.undeclared.push(route.mention);
        }
        if index.named(name.symbol).next().is_none() {
            return;
        }
        let is_subscript = name.symbol == const { Symbol::of(SUBSCRIPT) };
        let callee = match self.receiver_type(on, route.user) {
            Ty::Record(record, _) => Callee::MethodOf(record),
            Ty::Unknown if !is_subscript => Callee::AnyMethod,
            _ => return,
        };
        self.dispatch((name, arity, callee), route);
    }

    fn dispatch(&mut self, call @ (name, arity, callee): Call<'a>, route: Route) {
        if let Some(&choice) = self.crowded.get(&call) {
            return self.choices.make(choice, route);
        }
        let index = self.index;
        let is_function = |&id: &ItemId| index.item(id).function().is_some();
        let namesakes: Vec<ItemId> = index.named(name.symbol).filter(is_function).collect();
        let candidates = match callee {
            Callee::Function(_) => self.functions(name, arity, &namesakes, route),
            // With none, its base may be a template's parameter.
            Callee::MethodOf(record) => self
                .methods_of(record, &namesakes)
                .unwrap_or_else(|| self.any_method(arity, &namesakes, route)),
            Callee::AnyMethod => self.any_method(arity, &namesakes, route),
        };
        let choice = self.call_one_of(candidates, arity, route);
        if namesakes.len() > MOST_OVERLOADS {
            self.crowded.insert(call, choice);
        }
    }

    /// What a name means before a `(`, which may be a struct or a variable too.
    fn functions(
        &mut self,
        name: Name,
        arity: Option<usize>,
        namesakes: &[ItemId],
        route: Route,
    ) -> Vec<ItemId> {
        let index = self.index;
        let mut found = index.find(name, route.user, |it| !matches!(it.kind, ItemKind::Buffer(_)));
        if namesakes.len() > MOST_OVERLOADS {
            let scopes: FxHashSet<_> = found.iter().map(|&id| index.scope(id)).collect();
            found =
                namesakes.iter().copied().filter(|&id| scopes.contains(index.scope(id))).collect();
        }
        found.retain(|&id| takes(index.item(id), arity));

        // A function is also found in the namespace of an argument's type.
        let is_elsewhere = |&id: &ItemId| {
            name.qualifier == Qualifier::None
                && !index.scope(route.user).starts_with(index.scope(id))
                && index.owner(id).is_none()
        };
        let (elsewhere, _) =
            self.bodies(namesakes.iter().copied().filter(is_elsewhere).collect(), arity);
        let has_found = !found.is_empty();
        for id in elsewhere {
            let mut types = self.parameter_types(id);
            types.retain(|&it| index.scope(it) == index.scope(id));
            match has_found || types.is_empty() {
                true => self.await_any(types, id, route),
                false => found.push(id),
            }
        }

        if found.is_empty() {
            self.reach.unresolved.push(name.symbol);
        }
        found
    }

    /// Those that a struct has, or else its nearest base that has any.
    fn methods_of(&self, record: ItemId, namesakes: &[ItemId]) -> Option<Vec<ItemId>> {
        let index = self.index;
        let lineage =
            index.lineage(record).into_iter().take_while(|_| index.charge(namesakes.len()));
        let methods = |owner: ItemId| {
            let Item { symbol, scope, .. } = index.item(owner);
            let is_its_own = |&id: &ItemId| index.scope(id).split_last() == Some((symbol, scope));
            namesakes.iter().copied().filter(is_its_own).collect::<Vec<_>>()
        };
        lineage.map(methods).find(|methods| !methods.is_empty())
    }

    /// The only method that can be meant, if there is one. Others wait for their structs.
    fn any_method(
        &mut self,
        arity: Option<usize>,
        namesakes: &[ItemId],
        route: Route,
    ) -> Vec<ItemId> {
        let index = self.index;
        let declared: Vec<ItemId> =
            namesakes.iter().copied().filter(|&id| index.owner(id).is_some()).collect();
        let (methods, _) = self.bodies(declared.clone(), arity);
        let may_be_built_in = |id: ItemId| {
            let name = &*index.item(id).name;
            name == "Get" || BUILT_IN_METHODS.iter().any(|start| name.starts_with(start))
        };
        if matches!(methods[..], [only] if !may_be_built_in(only)) {
            return declared;
        }
        methods
            .into_iter()
            .for_each(|id| self.await_any(Vec::from_iter(index.owner(id)), id, route));
        Vec::new()
    }

    /// Those of these items that take so many arguments, with each prototype replaced by what may
    /// be its definition, which lacks its default arguments. Then the prototypes that have none.
    pub(super) fn bodies(
        &self,
        mut items: Vec<ItemId>,
        arity: Option<usize>,
    ) -> (Vec<ItemId>, Vec<ItemId>) {
        let index = self.index;
        items.retain(|&id| takes(index.item(id), arity));
        let shape = |id| {
            Some((index.item(id).symbol, index.scope(id), *index.item(id).function()?.arity.end()))
        };
        let is_prototype = |id| index.item(id).function().is_some_and(|it| !it.has_body);
        let mut prototypes: Vec<ItemId> =
            items.extract_if(.., |&mut id| is_prototype(id)).collect();
        let mut seen = FxHashSet::default();
        prototypes.retain(|&prototype| {
            let namesakes = index.named(index.item(prototype).symbol);
            let count = items.len();
            let is_new = seen.insert(shape(prototype));
            if is_new {
                items.extend(
                    namesakes.filter(|&id| !is_prototype(id) && shape(id) == shape(prototype)),
                );
            }
            is_new && items.len() == count
        });
        items.sort_unstable();
        items.dedup();
        (items, prototypes)
    }

    fn call_one_of(&mut self, items: Vec<ItemId>, arity: Option<usize>, route: Route) -> ChoiceId {
        let index = self.index;
        let has_defaults = |it: &Function| !it.has_body && it.arity.start() < it.arity.end();
        let prototypes =
            items.iter().filter(|&&id| index.item(id).function().is_some_and(has_defaults));
        let prototypes: Vec<ItemId> = prototypes.copied().collect();
        let (mut bodies, imports) = self.bodies(items, arity);
        for id in prototypes.into_iter().filter(|&id| takes(index.item(id), arity)) {
            self.arrive(id, Route { is_sure: route.is_sure && bodies.len() == 1, ..route });
        }
        if bodies.is_empty() {
            self.reach.imports.extend(imports);
        }
        // HLSL has no recursion.
        bodies.retain(|&id| id != route.user);
        self.arrive_at_one_of(bodies, route)
    }

    /// The structs and enums that a function's parameters have as types.
    pub(super) fn parameter_types(&self, function: ItemId) -> Vec<ItemId> {
        let varyings =
            self.index.item(function).function().into_iter().flat_map(|it| &it.varyings[1..]);
        let declared = varyings.filter(|it| it.type_name.built_in.is_none());
        declared.filter_map(|it| self.index.find_type(it.type_name.name, function)).collect()
    }

    fn receiver_type(&self, receiver: Receiver, user: ItemId) -> Ty {
        let ty = match receiver {
            Receiver::Local(name) => self.resolver.at(user).resolve(&TypeName::of_name(name)),
            Receiver::Variable(name) => match self.index.find_variable(name, user) {
                Some(id) => self.resolver.at(id).variable_type(),
                None => Ty::Unknown,
            },
            Receiver::Unknown => Ty::Unknown,
        };
        match ty {
            Ty::Object(object, Some(contents)) if object.is_struct() => Ty::clone(&contents),
            other => other,
        }
    }
}

/// Whether an item is no function, or one that can be given so many arguments.
fn takes(item: &Item, arity: Option<usize>) -> bool {
    item.function().zip(arity).is_none_or(|(function, arity)| function.arity.contains(&arity))
}
