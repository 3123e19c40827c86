//! Which functions a call could mean. Expressions have no types here, so it may be several.

use rustc_hash::FxHashSet;

use super::choices::ChoiceId;
use super::{Route, Search, heap_named};
use crate::ast::symbol::Symbol;
use crate::ast::{Function, Item, ItemKind, Name, Qualifier, Receiver, TypeName};
use crate::sema::index::ItemId;
use crate::sema::types::Ty;
use crate::syntax::SUBSCRIPT;

/// A name that more functions have is looked up once for each scope that calls it, and then means
/// all of its overloads wherever they are declared.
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

/// A name, its number of arguments, and the scope that it is called in.
pub(super) type Call<'a> = (Name, Option<usize>, &'a [Symbol]);

impl Search<'_> {
    pub(super) fn call(&mut self, name: Name, arity: Option<usize>, route: Route) {
        let index = self.index;
        let call = (name, arity, index.scope(route.user));
        if let Some(&choice) = self.crowded.get(&call) {
            return self.choices.make(choice, route);
        }
        let is_wanted = |item: &Item| !matches!(item.kind, ItemKind::Buffer(_));
        let mut found = index.find(name, route.user, is_wanted);
        let namesakes =
            || index.named(name.symbol).filter(|&id| index.item(id).function().is_some());
        let is_crowded = namesakes().nth(MOST_OVERLOADS).is_some();
        if is_crowded {
            let scopes: FxHashSet<_> = found.iter().map(|&id| index.scope(id)).collect();
            found = namesakes().filter(|&id| scopes.contains(index.scope(id))).collect();
        }
        found.retain(|&id| takes(index.item(id), arity));

        // A function is also found in the namespace of an argument's type.
        if name.qualifier == Qualifier::None {
            let is_elsewhere = |&id: &ItemId| {
                let scope = index.scope(id);
                !call.2.starts_with(scope)
                    && takes(index.item(id), arity)
                    && index.owner(id).is_none()
            };
            let has_found = !found.is_empty();
            for id in namesakes().filter(is_elsewhere) {
                let mut types = self.parameter_types(id);
                types.retain(|&it| index.scope(it) == index.scope(id));
                if !has_found && !types.is_empty() {
                    found.push(id);
                } else {
                    self.bodies(vec![id], arity)
                        .0
                        .into_iter()
                        .for_each(|id| self.await_any(types.clone(), id, route));
                }
            }
        }

        if found.is_empty() {
            self.reach.dispatches_mesh |= name.symbol == const { Symbol::of("DispatchMesh") };
            self.reach.unresolved.push(name.symbol);
        }
        let choice = self.call_one_of(found, arity, route);
        if is_crowded {
            self.crowded.insert(call, choice);
        }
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
        match self.receiver_type(on, route.user) {
            Ty::Record(record, _) => {
                let methods_of = |owner: ItemId| {
                    let Item { symbol, scope, .. } = index.item(owner);
                    let is_method = |&id: &ItemId| {
                        index.item(id).function().is_some()
                            && index.scope(id).split_last() == Some((symbol, scope))
                    };
                    Some(index.named(name.symbol).filter(is_method).collect::<Vec<_>>())
                        .filter(|methods| !methods.is_empty())
                };
                match index.lineage(record).into_iter().find_map(methods_of) {
                    Some(methods) => _ = self.call_one_of(methods, arity, route),
                    // Its base is a template's parameter.
                    None => self.any_method(name, arity, route),
                }
            }
            Ty::Unknown if !is_subscript => self.any_method(name, arity, route),
            _ => {}
        }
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

    /// A call of a method of some struct, or of one that is built in.
    fn any_method(&mut self, name: Name, arity: Option<usize>, route: Route) {
        let index = self.index;
        let methods = index
            .named(name.symbol)
            .filter(|&id| index.item(id).function().is_some() && index.owner(id).is_some());
        let (methods, _) = self.bodies(methods.collect(), arity);
        let may_be_built_in = |id: ItemId| {
            let name = &*index.item(id).name;
            name == "Get" || BUILT_IN_METHODS.iter().any(|start| name.starts_with(start))
        };
        match methods[..] {
            [only] if !may_be_built_in(only) => _ = self.arrive_at_one_of(methods, route),
            _ => methods
                .into_iter()
                .for_each(|id| self.await_any(Vec::from_iter(index.owner(id)), id, route)),
        }
    }
}

/// Whether an item is no function, or one that can be given so many arguments.
fn takes(item: &Item, arity: Option<usize>) -> bool {
    item.function().zip(arity).is_none_or(|(function, arity)| function.arity.contains(&arity))
}
