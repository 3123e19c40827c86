//! Which functions are entry points, and of what stage.

use rootsig_shader::Stage;
use rustc_hash::FxHashSet;

use super::fields::fields;
use super::index::{Index, ItemId};
use super::types::{Resolver, Ty};
use crate::ast::symbol::Symbol;
use crate::ast::{Attributes, Form, Function, Item, Semantic, Varying};

/// A function with a body, and what it and its prototypes have for attributes.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub id: ItemId,
    pub attributes: Attributes,
    pub is_exported: bool,
}

impl Entry {
    fn of(index: &Index, id: ItemId) -> Option<Self> {
        let item = index.item(id);
        let function = item.function().filter(|it| it.has_body)?;
        let mut entry =
            Self { id, attributes: function.attributes, is_exported: function.is_exported };
        let namesakes = index.named(item.symbol).map(|id| index.item(id));
        let others = namesakes.filter(|it| it.scope == item.scope).filter_map(Item::function);
        for prototype in others.filter(|it| !it.has_body && it.arity == function.arity) {
            entry.attributes.has_signature |= prototype.attributes.has_signature;
            entry.attributes.are_doubtful |= prototype.attributes.are_doubtful;
            entry.attributes.names_stage |= prototype.attributes.names_stage;
            entry.attributes.stage = entry.attributes.stage.or(prototype.attributes.stage);
            entry.is_exported |= prototype.is_exported;
        }
        Some(entry)
    }

    /// Whether a library would export it.
    pub fn is_export(self) -> bool {
        self.attributes.names_stage || self.is_exported
    }

    /// Whether only a library can have it.
    pub fn needs_library(self) -> bool {
        self.attributes.stage.and_then(Stage::record_kind).is_some()
    }
}

fn is_marked(function: &Function) -> bool {
    function.attributes.has_signature || function.attributes.stage.is_some() || function.is_exported
}

/// The functions that have a signature, a stage's attribute or `export`.
pub(super) fn marked(index: &Index) -> Vec<Entry> {
    let marked = index.items().filter(|(_, item)| item.function().is_some_and(is_marked));
    let names: FxHashSet<Symbol> = marked.map(|(_, item)| item.symbol).collect();
    let mut ids: Vec<ItemId> = names.into_iter().flat_map(|name| index.named(name)).collect();
    ids.sort_unstable();
    let entries = ids.into_iter().filter_map(|id| Entry::of(index, id));
    entries
        .filter(|it| it.attributes.has_signature || it.attributes.stage.is_some() || it.is_exported)
        .collect()
}

/// Those, and `main`, and the functions that have semantics and that nothing calls.
pub(super) fn likely(resolver: Resolver) -> Vec<Entry> {
    let index = resolver.index;
    let functions = || index.items().filter_map(|(id, item)| Some((id, item, item.function()?)));
    let mentions = functions().flat_map(|(_, _, function)| &function.mentions.all);
    let called: FxHashSet<Symbol> =
        mentions.filter(|it| matches!(it.form, Form::Call(_))).map(|it| it.name.symbol).collect();
    let mut entries = marked(index);
    entries.retain(|entry| entry.attributes.has_signature || entry.attributes.stage.is_some());
    let known: FxHashSet<ItemId> = entries.iter().map(|entry| entry.id).collect();
    for (id, item, function) in functions() {
        let is_candidate =
            !known.contains(&id) && !called.contains(&item.symbol) && index.owner(id).is_none();
        if is_candidate
            && (&*item.name == "main" || Varyings::of(resolver.at(id), function).suit_a_shader())
        {
            entries.extend(Entry::of(index, id));
        }
    }
    entries.sort_by_key(|entry| entry.id);
    entries
}

/// The function of this name. Of overloads, that is the one that is most like an entry point.
pub(super) fn named(resolver: Resolver, name: &str) -> Option<Entry> {
    let index = resolver.index;
    let name = name.rsplit("::").next()?;
    let entries = index.named(Symbol::of(name)).filter_map(|id| Entry::of(index, id));
    entries.max_by_key(|entry| {
        let item = index.item(entry.id);
        let suits = item
            .function()
            .is_some_and(|it| Varyings::of(resolver.at(entry.id), it).suit_a_shader());
        (
            entry.attributes.has_signature,
            entry.attributes.stage.is_some(),
            suits,
            item.scope.is_empty(),
        )
    })
}

/// The semantics of a function's inputs and outputs. `None` for one that has none.
#[derive(Default)]
pub(super) struct Varyings {
    inputs: Vec<Option<Semantic>>,
    outputs: Vec<Option<Semantic>>,
}

impl Varyings {
    pub fn of(resolver: Resolver, function: &Function) -> Self {
        let mut varyings = Self::default();
        for varying @ Varying { type_name, semantic, .. } in &function.varyings {
            let mut semantics = Vec::new();
            collect(resolver, &resolver.resolve(type_name), *semantic, &mut semantics);
            varyings.inputs.extend(semantics.iter().filter(|_| varying.is_input));
            varyings.outputs.extend(semantics.iter().filter(|_| varying.is_output));
        }
        varyings
    }

    fn suit_a_shader(&self) -> bool {
        !self.outputs.is_empty() && self.inputs.iter().chain(&self.outputs).all(Option::is_some)
    }

    /// Only vertex and pixel shaders have no attribute that tells their stage.
    pub fn stage(&self) -> Option<Stage> {
        if self.outputs.contains(&Some(Semantic::Target)) {
            Some(Stage::Pixel)
        } else if self.outputs.contains(&Some(Semantic::Position)) {
            Some(Stage::Vertex)
        } else {
            None
        }
    }

    pub fn reads_vertex_buffers(&self) -> bool {
        self.inputs.iter().flatten().any(|&semantic| semantic != Semantic::Generated)
    }
}

fn collect(
    resolver: Resolver,
    ty: &Ty,
    semantic: Option<Semantic>,
    into: &mut Vec<Option<Semantic>>,
) {
    match ty.flattened().0 {
        Ty::Immaterial => {}
        Ty::Record(id, bound) if semantic.is_none() => {
            let Some(resolver) = resolver.within(*id, bound) else { return };
            for base in resolver.index.item(*id).record().into_iter().flat_map(|it| &it.bases) {
                collect(resolver, &resolver.resolve(base), None, into);
            }
            for field in fields(resolver, *id) {
                let own =
                    resolver.index.item(field).variable().and_then(|it| it.annotations.semantic);
                collect(resolver, &resolver.at(field).variable_type(), own, into);
            }
        }
        _ => into.push(semantic),
    }
}
