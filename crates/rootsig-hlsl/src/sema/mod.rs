//! Reads what a shader's entry points use from its declarations.

mod bindings;
mod declared;
mod entries;
mod fragments;
mod index;
mod layout;
mod reach;
mod resources;
mod types;

pub use bindings::{Bindings, EntryPoint, Registered, Use};
use rootsig::Registers;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Span};
use rootsig::limits::MAX_LOOKUPS;
use rootsig::text::quote;
use rootsig_shader::{Library, Module, Shader, Stage};
use rustc_hash::FxHashSet;

use crate::ast::symbol::Symbol;
use crate::headers::finder::Finder;
use crate::options::{Options, Profile};
use crate::preprocess::Preprocessor;
use crate::preprocess::trace::Trace;
use crate::source::lexer::lex;
use entries::{Entry, Varyings};
use fragments::PlacedFragment;
use index::{Index, ItemId};
use reach::{Reach, Route};
use resources::Resources;
use types::Resolver;

/// Which of a file's entry points to read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Entries<'a> {
    /// Every function that looks like one, or a library's exports.
    All,
    /// The function of this name. If there is none, a library's exports, or else no entry point.
    Named(&'a str),
    /// For warnings, which must be true: those that have a signature and a library's exports,
    /// each with only what it [surely](Use::is_sure) uses. Only the buffers at these registers
    /// are laid out, and with `half` and the `min16` types at their smallest.
    #[doc(hidden)]
    Surely(&'a [Registers]),
    /// For an editor: as [`Self::All`], with every function that has a signature and with
    /// [every resource that has a register](Bindings::registered). No buffer is laid out.
    #[doc(hidden)]
    Mapped,
}

impl Finder {
    /// What entry points use, by the declarations along a [scan's](crate::Scan::trace) trace.
    /// `options` are those of the scan.
    ///
    /// An entry point uses what it can reach by name. Code that is not understood is skipped.
    ///
    /// ```
    /// use rootsig::diagnostic::Source;
    /// use rootsig_hlsl::{Disk, Entries, Finder, Options, Wanted};
    ///
    /// let source = Source::new("a.hlsl", "
    ///     Texture2D albedo : register(t5), spare : register(t6);
    ///     float4 main() : SV_Target { return albedo.Load(0); }
    /// ");
    /// let (finder, options) = (Finder::new(Disk), Options::default());
    /// let scan = finder.scan(&source, &options, Wanted::Main);
    /// let module = finder.bindings(&scan.trace, &options, Entries::All).module;
    /// let [albedo] = &module.shaders[0].resources[..] else { panic!() };
    /// assert_eq!((albedo.name.as_deref(), albedo.register), (Some("albedo"), Some(5)));
    /// ```
    pub fn bindings(&self, trace: &Trace, options: &Options, entries: Entries<'_>) -> Bindings {
        let laid_out = match entries {
            Entries::All | Entries::Named(_) => None,
            Entries::Surely(registers) => Some(registers),
            Entries::Mapped => Some(&[][..]),
        };
        let only_sure = matches!(entries, Entries::Surely(_));
        if !trace.is_whole || only_sure && trace.is_disturbed {
            return Bindings::default();
        }
        let fragments = match fragments::read(self, options, trace) {
            Ok(fragments) => fragments,
            Err(limit) => return Bindings { limit: Some(*limit), ..Bindings::default() },
        };
        let index = Index::new(&fragments);
        let has_16_bit_types = only_sure || enables_16_bit_types(options, &fragments, &index);
        let resolver = Resolver::new(&index, has_16_bit_types, only_sure);
        let stage = options.profile.and_then(Profile::stage);
        let (chosen, library) = choose(resolver, entries, stage, &fragments);

        let mut builder = ModuleBuilder {
            resolver,
            trace,
            resources: Resources::new(resolver, laid_out),
            gaps: FxHashSet::default(),
            // A profile for a whole project is for its version, and not for every function's stage.
            profile_stage: stage.filter(|_| chosen.len() == 1 && library.is_none()),
            bindings: Bindings { module: Module::new(Vec::new(), library), ..Bindings::default() },
        };
        chosen.into_iter().for_each(|entry| builder.add(entry));
        if matches!(entries, Entries::Mapped) {
            builder.add_registered();
        }
        if index.is_exhausted() {
            return Bindings { limit: Some(too_many_lookups(trace)), ..Bindings::default() };
        }
        builder.bindings
    }
}

fn too_many_lookups(trace: &Trace) -> Report {
    let message = format!("the declarations exceed the limit of {MAX_LOOKUPS} lookups");
    let main = &trace.source_map.files[Preprocessor::MAIN_FILE as usize].source;
    Diagnostic::new(Code::Limit, main.whole(), message)
}

/// Whether the shader must be meant for `-enable-16bit-types`.
fn enables_16_bit_types(options: &Options, fragments: &[PlacedFragment], index: &Index) -> bool {
    let is_emulated = |name| index.named(Symbol::of(name)).next().is_some();
    options.defines.iter().any(|it| it.split('=').next() == Some("__HLSL_ENABLE_16_BIT"))
        || fragments.iter().any(|placed| placed.fragment.names_16_bit_type)
            && !["float16_t", "int16_t", "uint16_t"].into_iter().any(is_emulated)
}

/// The entry points, and the subobjects if they are a library's.
fn choose(
    resolver: Resolver,
    entries: Entries,
    stage: Option<Stage>,
    fragments: &[PlacedFragment],
) -> (Vec<Entry>, Option<Library>) {
    let library = library(fragments);
    let mut marked = entries::marked(resolver.index);
    let is_library = library != Library::default()
        || marked.iter().any(|entry| entry.needs_library())
        || stage == Some(Stage::Library) && marked.iter().any(|it| is_export(*it));
    match entries {
        Entries::Surely(_) => {
            marked.retain(|it| {
                it.attributes.has_signature || is_library && it.attributes.names_stage
            });
            marked.retain(|it| !it.attributes.are_doubtful && resolver.trusts(it.id));
            let is_doubtful = fragments.iter().any(|placed| placed.fragment.has_doubtful_subobject);
            return (marked, (is_library && !is_doubtful).then_some(library));
        }
        Entries::Named(name) => match entries::named(resolver, name) {
            // A function that the library does not export can still be compiled alone.
            Some(entry) if !(is_library && is_export(entry)) => return (vec![entry], None),
            None if !is_library => return (Vec::new(), None),
            _ => {}
        },
        Entries::All | Entries::Mapped if !is_library => return (entries::likely(resolver), None),
        Entries::All => {}
        Entries::Mapped => {
            marked.retain(|&entry| is_export(entry) || entry.attributes.has_signature);
            return (marked, Some(library));
        }
    }
    marked.retain(|&entry| is_export(entry));
    (marked, Some(library))
}

fn is_export(entry: Entry) -> bool {
    entry.attributes.names_stage || entry.is_exported
}

fn library(fragments: &[PlacedFragment]) -> Library {
    let mut all = Library::default();
    let configurations = fragments.iter().flat_map(|placed| &placed.fragment.configurations);
    let configurations: FxHashSet<&String> = configurations.collect();
    for PlacedFragment { fragment, .. } in fragments {
        all.signatures.extend_from_slice(&fragment.library.signatures);
        all.hit_groups.extend_from_slice(&fragment.library.hit_groups);
        let associations = fragment.library.associations.iter();
        all.associations
            .extend(associations.filter(|it| !configurations.contains(&it.subobject)).cloned());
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

/// Fills the model, an entry point at a time.
struct ModuleBuilder<'a> {
    resolver: Resolver<'a>,
    trace: &'a Trace,
    resources: Resources<'a>,
    /// The items that have a note among the gaps.
    gaps: FxHashSet<ItemId>,
    profile_stage: Option<Stage>,
    bindings: Bindings,
}

impl ModuleBuilder<'_> {
    fn add(&mut self, entry: Entry) {
        let item = self.resolver.index.item(entry.id);
        let Some(function) = item.function() else { return };
        let reach = Reach::of(self.resolver, entry.id);
        let varyings = Varyings::of(self.resolver.at(entry.id), function);
        let mut shader = Shader::new(self.stage(entry, &varyings, &reach));
        shader.name = Some(item.name.to_string());
        shader.reads_vertex_buffers =
            shader.stage == Some(Stage::Vertex) && varyings.reads_vertex_buffers();
        let mut entry_point = EntryPoint {
            location: self.declaration(entry.id),
            has_signature: entry.attributes.has_signature,
            resources: Vec::new(),
            heaps: Vec::new(),
        };

        for used in self.resources.used(&reach, shader.stage) {
            let declaration = self.declaration(used.declaration);
            if used.lacks_length {
                self.note_gap(
                    used.declaration,
                    "has a length that is not understood, so it is taken to be unbounded",
                );
            }
            if used.route.is_sure || !self.resolver.only_sure {
                shader.resources.push(used.resource);
                entry_point.resources.push(self.use_of(Some(declaration), used.route));
            }
        }
        for &id in &reach.unclosed {
            self.note_gap(id, "is never closed by a `}`, so what it uses is skipped");
        }
        for &(flag, route) in &reach.heaps {
            shader.heap_flags |= flag;
            entry_point.heaps.push((flag, self.use_of(None, route)));
        }
        if self.bindings.module.library.is_some() {
            shader.imports = reach
                .imports
                .iter()
                .map(|&id| self.resolver.index.item(id).name.to_string())
                .collect();
            shader.imports.sort_unstable();
            shader.imports.dedup();
        }
        self.bindings.module.shaders.push(shader);
        self.bindings.entry_points.push(entry_point);
    }

    fn add_registered(&mut self) {
        let index = self.resolver.index;
        for (id, item) in index.items() {
            let Some(spot) = item.registers().iter().find_map(|it| it.spot) else { continue };
            let keyword = index.place(id, spot);
            let file = self.trace.source_map.file(keyword);
            let register = file.locate(with_arguments(file.text(), keyword.span));
            for resource in self.resources.of_item(id) {
                let name = self.declaration(id);
                self.bindings.registered.push(Registered {
                    resource,
                    name,
                    register: register.clone(),
                });
            }
        }
    }

    fn stage(&self, entry: Entry, varyings: &Varyings, reach: &Reach) -> Option<Stage> {
        let own = match entry.attributes.stage {
            Some(Stage::Compute) if reach.dispatches_mesh => Some(Stage::Amplification),
            None if entry.is_exported && self.bindings.module.library.is_some() => {
                Some(Stage::Library)
            }
            stage => stage.or(varyings.stage()),
        };
        match self.profile_stage {
            None | Some(Stage::Library) => own,
            // A check gives one profile to many files, so it counts only where it could be meant.
            Some(stage @ (Stage::Vertex | Stage::Pixel)) if self.resolver.only_sure => {
                own.or(Some(stage))
            }
            Some(_) if self.resolver.only_sure => own,
            given => given,
        }
    }

    fn note_gap(&mut self, id: ItemId, remark: &str) {
        if self.gaps.insert(id) {
            let message = format!("{} {remark}", quote(&self.resolver.index.item(id).name));
            self.bindings.gaps.push(Diagnostic::new(
                Code::NotVerified,
                self.declaration(id),
                message,
            ));
        }
    }

    fn declaration(&self, id: ItemId) -> Location {
        let index = self.resolver.index;
        self.trace.source_map.locate(index.place(id, index.item(id).spot))
    }

    fn use_of(&self, declaration: Option<Location>, route: Route) -> Use {
        let locate = |place| self.trace.source_map.locate(place);
        Use {
            declaration,
            mention: locate(route.mention),
            user: self.resolver.index.item(route.user).name.to_string(),
            call: route.call.map(locate),
            is_sure: route.is_sure,
        }
    }
}
