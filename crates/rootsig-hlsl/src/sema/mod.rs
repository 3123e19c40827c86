//! What a shader's declarations mean: its entry points, and the resources that each one uses.

mod allocate;
mod assign;
mod bindings;
mod builder;
mod declared;
mod entries;
mod fields;
mod fragments;
mod gaps;
mod guesses;
mod heap;
mod index;
mod interface;
mod layout;
mod parts;
mod rays;
mod reach;
mod registers;
mod resources;
mod stride;
mod target;
mod types;

use std::iter::zip;
use std::sync::Arc;

pub use bindings::{Bindings, EntryPoint, IoDeclarations, Registered, Use};
use builder::ModuleBuilder;
use entries::Entry;
use fragments::PlacedFragment;
use guesses::Guesses;
use index::{Index, ItemId};
use reach::Reach;
use resources::Resources;
use rootsig::RecordKind;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Span};
use rootsig::limits::MAX_LOOKUPS;
use rootsig_shader::code::Declaration;
use rootsig_shader::{Library, Resource, Stage};
use rustc_hash::FxHashSet;
use target::Target;
use types::Resolver;

use crate::ast::symbol::Symbol;
use crate::options::Profile;
use crate::preprocess::trace::Trace;
use crate::source::lexer::lex;
use crate::source::map::SourceMap;

/// A shader's declarations, parsed. Each error is that of a limit.
#[derive(Default)]
pub(crate) struct Program(Vec<PlacedFragment>);

impl Program {
    pub fn parse(trace: &Trace) -> Result<Self, Box<Report>> {
        if trace.is_whole { fragments::parse_all(trace).map(Self) } else { Ok(Self::default()) }
    }

    /// A library's exports, if it is one, and then the other entry points, if there are any.
    pub fn entry_points(&self, trace: &Trace) -> Result<Vec<Bindings>, Box<Report>> {
        self.resolve(trace, |resolver| {
            let library = self.library(resolver);
            let marked = entries::marked(resolver.index);
            let exports: Vec<Entry> = marked.iter().copied().filter(|it| it.is_export()).collect();
            let is_library = !(library.signatures.is_empty()
                && library.hit_groups.is_empty()
                && library.associations.is_empty())
                || marked.iter().any(|entry| entry.needs_library())
                || trace.options.profile.and_then(Profile::stage) == Some(Stage::Library)
                    && !exports.is_empty();
            let mut others = entries::likely(resolver, marked);
            others.retain(|entry| !(is_library && entry.is_export()));
            let is_sure = !self.0.iter().any(|it| it.fragment.has_doubtful_subobject);
            let library = is_library
                .then(|| ModuleBuilder::new(resolver, trace).library(library, &exports, is_sure));
            let others =
                (!others.is_empty()).then(|| ModuleBuilder::new(resolver, trace).shaders(&others));
            library.into_iter().chain(others).collect()
        })
    }

    pub fn functions(&self, trace: &Trace, names: &[&str]) -> Result<Bindings, Box<Report>> {
        self.resolve(trace, |resolver| {
            let entries = names.iter().filter_map(|name| entries::named(resolver, name));
            ModuleBuilder::new(resolver, trace).shaders(&entries.collect::<Vec<_>>())
        })
    }

    pub fn declarations(&self, trace: &Trace) -> Result<Vec<Declaration>, Box<Report>> {
        self.resolve(trace, |resolver| {
            let target = Target { has_16_bit_types: resolver.target.is_dxc(), ..resolver.target };
            let narrow = Resolver::new(resolver.index, target);
            let guesses = Guesses::new(resolver, trace);
            let declare = |resource, location, narrowed: &Resource, id: Option<ItemId>| {
                let mut declaration = Declaration::new(resource, location);
                declaration.may_narrow = !declaration.resource.has_layout_of(narrowed);
                if let Some(id) = id.filter(|_| !guesses.is_empty()) {
                    declaration.needs_profile = guesses.affecting(id, &Reach::of(resolver, id));
                }
                declaration
            };
            let mut all = Vec::new();
            for ((resource, id), (narrowed, _)) in
                zip(all_resources(resolver), all_resources(narrow))
            {
                all.push(declare(resource, resolver.index.locate(id), &narrowed, Some(id)));
            }
            for (view, narrowed) in zip(heap::views(resolver), heap::views(narrow)) {
                let mut it = declare(view.resource, view.location, &narrowed.resource, view.record);
                it.is_from_heap = true;
                all.push(it);
            }
            all
        })
    }

    pub fn registers(&self, trace: &Trace) -> Result<Vec<Registered>, Box<Report>> {
        self.resolve(trace, |resolver| {
            let index = resolver.index;
            let mut resources = Resources::without_layouts(resolver);
            let mut all = Vec::new();
            for (id, item) in index.items() {
                let Some(spot) = item.registers().iter().find_map(|it| it.spot) else { continue };
                let keyword = index.place(id, spot);
                let file = trace.source_map.file(keyword);
                let register = file.locate(with_arguments(file.text(), keyword.span));
                all.extend(resources.of_item(id).into_iter().map(|resource| Registered {
                    resource,
                    name: index.locate(id),
                    register: register.clone(),
                }));
            }
            all
        })
    }

    pub fn hiding_entry_point(&self, trace: &Trace) -> Option<Location> {
        self.resolve(trace, |resolver| Guesses::new(resolver, trace).hiding_entry_point()).ok()?
    }

    pub fn record_kind(&self) -> Option<RecordKind> {
        let items = self.0.iter().flat_map(|placed| &placed.fragment.items);
        let mut kinds = items.filter_map(|item| item.function()?.attributes.stage?.record_kind());
        kinds.next().filter(|&first| kinds.all(|kind| kind == first))
    }

    /// Asks one question, within the limit on lookups.
    fn resolve<T>(&self, trace: &Trace, ask: impl FnOnce(Resolver) -> T) -> Result<T, Box<Report>> {
        let index = Index::new(&self.0, &trace.source_map);
        let target = Target::new(trace, self.needs_16_bit_types(&index));
        let answer = ask(Resolver::new(&index, target));
        if !index.is_exhausted() {
            return Ok(answer);
        }
        let message = format!("the declarations exceed the limit of {MAX_LOOKUPS} lookups");
        let main = &trace.source_map.files[SourceMap::MAIN_FILE as usize].source;
        Err(Diagnostic::new(Code::Limit, main.whole(), message).into())
    }

    /// Whether the shader must be meant for `-enable-16bit-types`.
    fn needs_16_bit_types(&self, index: &Index) -> bool {
        let is_emulated = |name| index.named(Symbol::of(name)).next().is_some();
        self.0.iter().any(|placed| placed.fragment.names_16_bit_type)
            && !["float16_t", "int16_t", "uint16_t"].into_iter().any(is_emulated)
    }

    fn library(&self, resolver: Resolver) -> Library {
        let mut all = Library::default();
        let configurations = self.0.iter().flat_map(|placed| &placed.fragment.configurations);
        let configurations: FxHashSet<&str> = configurations.map(String::as_str).collect();
        for PlacedFragment { fragment, .. } in &self.0 {
            all.signatures.extend_from_slice(&fragment.library.signatures);
            all.hit_groups.extend_from_slice(&fragment.library.hit_groups);
            all.associations.extend_from_slice(&fragment.library.associations);
            let configs = fragment.shader_configs.iter();
            all.shader_configs
                .extend(configs.map(|(name, sizes)| rays::config(resolver, name, sizes)));
        }
        all.separate_configurations(|name| configurations.contains(name));
        all
    }
}

fn all_resources(resolver: Resolver) -> Vec<(Arc<Resource>, ItemId)> {
    let mut resources = Resources::new(resolver);
    let mut all = Vec::from_iter(resources.globals());
    for (id, _) in resolver.index.items() {
        all.extend(resources.of_item(id).into_iter().map(|resource| (resource, id)));
    }
    all
}

/// A word and the parentheses that follow it, if any do.
fn with_arguments(text: &str, word: Span) -> Span {
    const MOST_TOKENS: usize = 128;
    let mut depth = 0;
    for token in lex(text, (word.end()..text.len()).into()).take(MOST_TOKENS) {
        match (&text[token.span.range()], depth) {
            ("(", _) => depth += 1,
            (_, 0) => break,
            (")", 1) => return word.to(token.span),
            (")", _) => depth -= 1,
            _ => {}
        }
    }
    word
}
