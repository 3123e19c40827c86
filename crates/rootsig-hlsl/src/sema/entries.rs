//! Which functions are entry points, and of what stage.

use rootsig_shader::Stage;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::fields;
use super::index::{Index, ItemId};
use super::types::{Resolver, Ty};
use crate::ast::symbol::Symbol;
use crate::ast::{Attributes, Form, Function, Item, Varying};
use crate::source::map::SourceMap;

/// A function with a body, and what it and its prototypes have for attributes.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub id: ItemId,
    pub attributes: Attributes,
    pub is_exported: bool,
}

impl Entry {
    /// The functions of this name that have bodies.
    fn all_named(index: &Index, symbol: Symbol) -> Vec<Self> {
        let functions = index.named(symbol).filter_map(|id| Some((id, index.item(id).function()?)));
        let (bodies, mut prototypes): (Vec<_>, Vec<_>) = functions.partition(|(_, it)| it.has_body);
        prototypes.retain(|(_, it)| it.is_marked());
        let entry = |(id, function): (ItemId, &Function)| {
            let mut entry = Self::of(id, function);
            let is_its_own = |&&(other, prototype): &&(ItemId, &Function)| {
                prototype.arity.end() == function.arity.end()
                    && index.scope(other) == index.scope(id)
            };
            for (_, prototype) in
                prototypes.iter().take_while(|_| index.charge(1)).filter(is_its_own)
            {
                entry.attributes.has_signature |= prototype.attributes.has_signature;
                entry.attributes.are_doubtful |= prototype.attributes.are_doubtful;
                entry.attributes.names_stage |= prototype.attributes.names_stage;
                entry.attributes.stage = entry.attributes.stage.or(prototype.attributes.stage);
                entry.is_exported |= prototype.is_exported;
            }
            entry
        };
        bodies.into_iter().map(entry).collect()
    }

    fn of(id: ItemId, function: &Function) -> Self {
        Self { id, attributes: function.attributes, is_exported: function.is_exported }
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

fn functions<'a>(index: &Index<'a>) -> impl Iterator<Item = (ItemId, &'a Item, &'a Function)> {
    index.items().filter_map(|(id, item)| Some((id, item, item.function()?)))
}

/// Those of them that may be entry points. Most of a header's cannot be.
fn candidates<'a>(index: &Index<'a>) -> impl Iterator<Item = (ItemId, &'a Item, &'a Function)> {
    index.candidates.iter().filter_map(|&id| Some((id, index.item(id), index.item(id).function()?)))
}

/// The functions that have a signature, a stage's attribute or `export`.
pub(super) fn marked(index: &Index) -> Vec<Entry> {
    let marked = candidates(index).filter(|(.., it)| it.is_marked());
    let names: FxHashSet<Symbol> = marked.map(|(_, item, _)| item.symbol).collect();
    let mut entries: Vec<Entry> =
        names.into_iter().flat_map(|name| Entry::all_named(index, name)).collect();
    entries.retain(|it| it.attributes.mark_a_shader() || it.is_exported);
    entries.sort_unstable_by_key(|entry| entry.id);
    entries
}

/// The shaders: the `marked` functions that are not merely exported, `main`, and those that have
/// semantics and that nothing calls.
pub(super) fn likely(resolver: Resolver, marked: Vec<Entry>) -> Vec<Entry> {
    let index = resolver.index;
    let known: FxHashSet<ItemId> = marked.iter().map(|entry| entry.id).collect();
    let (mut plain, exported): (Vec<_>, Vec<_>) =
        marked.into_iter().partition(|it| it.attributes.mark_a_shader());
    let unmarked = candidates(index).filter(|(id, _, it)| it.has_body && !known.contains(id));
    let mut others: Vec<Entry> =
        unmarked.map(|(id, _, it)| Entry::of(id, it)).chain(exported).collect();
    let is_main = |id: ItemId| index.item(id).symbol == Symbol::MAIN;
    let is_surely_helper = |id: ItemId| {
        let item = index.item(id);
        let is_apart = !plain.is_empty() && index.place(id, item.spot).file != SourceMap::MAIN_FILE;
        item.function().is_some_and(|it| it.has_bare_number() || is_apart && !it.has_shader_name)
    };
    others.retain(|it| {
        is_main(it.id) || !is_surely_helper(it.id) && Semantics::suit_a_shader(resolver.at(it.id))
    });
    others.retain(|it| index.owner(it.id).is_none());
    if !others.is_empty() {
        // Each name with the item before which its functions are called.
        let mut called: FxHashMap<Symbol, ItemId> =
            others.iter().map(|it| (index.item(it.id).symbol, 0)).collect();
        for (caller, item, function) in functions(index) {
            for call in function.mentions.all.iter().filter(|it| matches!(it.form, Form::Call(_))) {
                // An entry point may call an earlier function of its own name.
                let end = if call.name.symbol == item.symbol { caller } else { ItemId::MAX };
                called.get_mut(&call.name.symbol).into_iter().for_each(|it| *it = end.max(*it));
            }
        }
        others.retain(|it| it.id >= called[&index.item(it.id).symbol]);
    }
    plain.extend(others.extract_if(.., |it| is_main(it.id)));
    if !plain.is_empty() && !others.is_empty() {
        let stages: FxHashSet<_> = plain.iter().map(|it| stage(resolver, *it)).collect();
        others.retain(|it| stands_beside(resolver, it.id, &stages));
    }
    plain.extend(others);
    plain.sort_unstable_by_key(|entry| entry.id);
    plain
}

fn stage(resolver: Resolver, entry: Entry) -> Option<Stage> {
    let function = resolver.index.item(entry.id).function()?;
    entry.attributes.stage.or_else(|| Semantics::of(resolver.at(entry.id), function).stage())
}

/// Whether a function that only has semantics is a shader, and no helper of the plain entry points
/// of these stages. Its name may say so. Or it is in the file itself, and is a stage that they lack.
fn stands_beside(resolver: Resolver, id: ItemId, stages: &FxHashSet<Option<Stage>>) -> bool {
    let item = resolver.index.item(id);
    let Some(function) = item.function() else { return false };
    let [result, parameters @ ..] = &function.varyings[..] else { return false };
    let returns_its_input = result.type_name.built_in.is_none()
        && parameters.iter().all(|it| it.type_name.name == result.type_name.name);
    let stage = Semantics::of(resolver.at(id), function).stage();
    function.has_shader_name
        || resolver.index.place(id, item.spot).file == SourceMap::MAIN_FILE
            && !returns_its_input
            && stage.is_some()
            && !stages.contains(&stage)
}

/// The function of this name. Of overloads, that is the one that is most like an entry point.
pub(super) fn named(resolver: Resolver, name: &str) -> Option<Entry> {
    let index = resolver.index;
    let name = name.rsplit("::").next()?;
    Entry::all_named(index, Symbol::of(name)).into_iter().max_by_key(|entry| {
        let item = index.item(entry.id);
        let suits = Semantics::suit_a_shader(resolver.at(entry.id));
        (
            entry.attributes.has_signature,
            entry.attributes.stage.is_some(),
            suits,
            item.scope.is_empty(),
        )
    })
}

/// What a semantic tells of a shader.
#[derive(Clone, Copy, PartialEq)]
enum Semantic {
    /// `SV_Target`, `SV_Depth` and the like.
    Target,
    /// `SV_Position`
    Position,
    /// `SV_VertexID` and the others that no vertex buffer holds.
    Generated,
    /// `COLOR` and the others that tell nothing of the stage that writes them.
    Ambiguous,
    Other,
}

fn semantic(name: &str) -> Semantic {
    match name.to_ascii_lowercase().trim_end_matches(|c: char| c.is_ascii_digit()) {
        "sv_target"
        | "sv_depth"
        | "sv_depthgreaterequal"
        | "sv_depthlessequal"
        | "sv_coverage"
        | "sv_stencilref" => Semantic::Target,
        "sv_position" => Semantic::Position,
        "sv_vertexid"
        | "sv_instanceid"
        | "sv_viewid"
        | "sv_startvertexlocation"
        | "sv_startinstancelocation" => Semantic::Generated,
        "color" | "depth" | "sv_tessfactor" | "sv_insidetessfactor" => Semantic::Ambiguous,
        _ => Semantic::Other,
    }
}

/// The semantics of a function's inputs and outputs. `None` for one that has none.
#[derive(Default)]
pub(super) struct Semantics {
    inputs: Vec<Option<Semantic>>,
    outputs: Vec<Option<Semantic>>,
}

impl Semantics {
    pub fn of(resolver: Resolver, function: &Function) -> Self {
        let mut varyings = Self::default();
        for varying @ Varying { type_name, .. } in &function.varyings {
            let own = varying.semantic.as_deref();
            all_semantics(resolver, &resolver.resolve(type_name), own, &mut |name| {
                let semantic = name.map(semantic);
                varyings.inputs.extend(varying.is_input.then_some(semantic));
                varyings.outputs.extend(varying.is_output.then_some(semantic));
                true
            });
        }
        varyings
    }

    /// Whether those of the resolver's function could be a shader's.
    fn suit_a_shader(resolver: Resolver) -> bool {
        let Some(function) = resolver.index.item(resolver.item).function() else { return false };
        let has_semantics = |it: &Varying| {
            let ty = resolver.resolve(&it.type_name);
            all_semantics(resolver, &ty, it.semantic.as_deref(), &mut |semantic| semantic.is_some())
        };
        let mut varyings = function.varyings.iter().filter(|it| it.is_input || it.is_output);
        if function.is_template || !varyings.all(has_semantics) {
            return false;
        }
        let this = Self::of(resolver, function);
        !this.outputs.is_empty()
            || this.stage().is_some()
            || !this.inputs.is_empty() && function.has_shader_name
    }

    /// Only vertex and pixel shaders have no attribute that tells their stage. Only a pixel shader
    /// is of use with no output, and it can have none but the system's.
    pub fn stage(&self) -> Option<Stage> {
        let writes = |semantic| self.outputs.contains(&Some(semantic));
        let reads_position = self.inputs.contains(&Some(Semantic::Position));
        if writes(Semantic::Target) || self.outputs.is_empty() && reads_position {
            Some(Stage::Pixel)
        } else {
            (writes(Semantic::Position) || writes(Semantic::Other)).then_some(Stage::Vertex)
        }
    }

    pub fn reads_vertex_buffers(&self) -> bool {
        self.inputs.iter().flatten().any(|&semantic| semantic != Semantic::Generated)
    }
}

/// Whether the semantic of each number in a value passes a test.
fn all_semantics(
    resolver: Resolver,
    ty: &Ty,
    semantic: Option<&str>,
    test: &mut dyn FnMut(Option<&str>) -> bool,
) -> bool {
    match ty.flattened().0 {
        Ty::Immaterial => true,
        Ty::Record(id, bound) if semantic.is_none() => {
            let Some(resolver) = resolver.within(*id, bound) else { return true };
            let index = resolver.index;
            let mut bases = index.item(*id).record().into_iter().flat_map(|it| &it.bases);
            bases.all(|base| all_semantics(resolver, &resolver.resolve(base), None, test))
                && fields(resolver, *id).all(|field| {
                    let own = index
                        .item(field)
                        .variable()
                        .and_then(|it| it.annotations.semantic.as_deref());
                    all_semantics(resolver, &resolver.at(field).variable_type(), own, test)
                })
        }
        _ => test(semantic),
    }
}
