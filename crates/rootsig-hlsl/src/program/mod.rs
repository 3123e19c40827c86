//! Reads what a shader's entry points use from its declarations.

mod bindings;
mod declared;
mod entries;
mod index;
mod layout;
mod meaning;
mod pieces;
mod reach;
mod resources;

pub use bindings::{Bindings, EntryPoint, Registered, Use};
use entries::{Entry, Ports};
use index::{Index, ItemId};
use meaning::Site;
use pieces::Piece;
use reach::{Reach, Way};
use resources::Resources;
use rootsig::Registers;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Span};
use rootsig::limits::MAX_LOOKUPS;
use rootsig::text::quote;
use rootsig_shader::{Library, Module, Shader, Stage};
use rustc_hash::FxHashSet;

use crate::finder::Finder;
use crate::lexer::lex;
use crate::options::{Options, Profile};
use crate::preprocessor::Preprocessor;
use crate::symbol::Symbol;
use crate::trail::Trail;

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
    /// What entry points use, by the declarations along a [scan's](crate::Scan::trail) trail.
    /// `options` are those of the scan.
    ///
    /// An entry point uses what it can reach by name. Code that is not understood is passed over.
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
    /// let module = finder.bindings(&scan.trail, &options, Entries::All).module;
    /// let [albedo] = &module.shaders[0].resources[..] else { panic!() };
    /// assert_eq!((albedo.name.as_deref(), albedo.register), (Some("albedo"), Some(5)));
    /// ```
    pub fn bindings(&self, trail: &Trail, options: &Options, entries: Entries<'_>) -> Bindings {
        let laid_out = match entries {
            Entries::All | Entries::Named(_) => None,
            Entries::Surely(registers) => Some(registers),
            Entries::Mapped => Some(&[][..]),
        };
        let only_sure = matches!(entries, Entries::Surely(_));
        if !trail.is_whole || only_sure && trail.is_disturbed {
            return Bindings::default();
        }
        let pieces = match pieces::read(self, options, trail) {
            Ok(pieces) => pieces,
            Err(limit) => return Bindings { limit: Some(*limit), ..Bindings::default() },
        };
        let index = Index::new(&pieces);
        let has_16_bit_types = only_sure || enables_16_bit_types(options, &pieces, &index);
        let site = Site::new(&index, has_16_bit_types, only_sure);
        let stage = options.profile.and_then(Profile::stage);
        let (chosen, library) = choose(site, entries, stage, &pieces);

        let mut reader = Reader {
            site,
            trail,
            resources: Resources::new(site, laid_out),
            gaps: FxHashSet::default(),
            // A profile for a whole project is for its version, and not for every function's stage.
            profile_stage: stage.filter(|_| chosen.len() == 1 && library.is_none()),
            bindings: Bindings { module: Module::new(Vec::new(), library), ..Bindings::default() },
        };
        chosen.into_iter().for_each(|entry| reader.add(entry));
        if matches!(entries, Entries::Mapped) {
            reader.add_registered();
        }
        if index.is_exhausted() {
            return Bindings { limit: Some(too_many_lookups(trail)), ..Bindings::default() };
        }
        reader.bindings
    }
}

fn too_many_lookups(trail: &Trail) -> Report {
    let message = format!("the declarations pass the limit of {MAX_LOOKUPS} lookups");
    let main = &trail.source_map.files[Preprocessor::MAIN_FILE as usize].source;
    Diagnostic::new(Code::Limit, main.whole(), message)
}

/// Whether the shader must be meant for `-enable-16bit-types`.
fn enables_16_bit_types(options: &Options, pieces: &[Piece], index: &Index) -> bool {
    let is_emulated = |name| index.named(Symbol::of(name)).next().is_some();
    options.defines.iter().any(|it| it.split('=').next() == Some("__HLSL_ENABLE_16_BIT"))
        || pieces.iter().any(|piece| piece.unit.names_16_bit_type)
            && !["float16_t", "int16_t", "uint16_t"].into_iter().any(is_emulated)
}

/// The entry points, and the subobjects if they are a library's.
fn choose(
    site: Site,
    entries: Entries,
    stage: Option<Stage>,
    pieces: &[Piece],
) -> (Vec<Entry>, Option<Library>) {
    let library = library(pieces);
    let mut marked = entries::marked(site.index);
    let is_library = library != Library::default()
        || marked.iter().any(|entry| entry.needs_library())
        || stage == Some(Stage::Library) && marked.iter().any(|it| is_export(*it));
    match entries {
        Entries::Surely(_) => {
            marked.retain(|it| {
                it.attributes.has_signature || is_library && it.attributes.names_stage
            });
            marked.retain(|it| !it.attributes.are_doubtful && site.trusts(it.id));
            let is_doubtful = pieces.iter().any(|piece| piece.unit.has_doubtful_subobject);
            return (marked, (is_library && !is_doubtful).then_some(library));
        }
        Entries::Named(name) => match entries::named(site, name) {
            // A function that the library does not export can still be compiled alone.
            Some(entry) if !(is_library && is_export(entry)) => return (vec![entry], None),
            None if !is_library => return (Vec::new(), None),
            _ => {}
        },
        Entries::All | Entries::Mapped if !is_library => return (entries::likely(site), None),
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

fn library(pieces: &[Piece]) -> Library {
    let mut all = Library::default();
    let configurations = pieces.iter().flat_map(|piece| &piece.unit.configurations);
    let configurations: FxHashSet<&String> = configurations.collect();
    for Piece { unit, .. } in pieces {
        all.signatures.extend_from_slice(&unit.library.signatures);
        all.hit_groups.extend_from_slice(&unit.library.hit_groups);
        let associations = unit.library.associations.iter();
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
struct Reader<'a> {
    site: Site<'a>,
    trail: &'a Trail,
    resources: Resources<'a>,
    /// The items that have a note among the gaps.
    gaps: FxHashSet<ItemId>,
    profile_stage: Option<Stage>,
    bindings: Bindings,
}

impl Reader<'_> {
    fn add(&mut self, entry: Entry) {
        let item = self.site.index.item(entry.id);
        let Some(function) = item.function() else { return };
        let reach = Reach::of(self.site, entry.id);
        let ports = Ports::of(self.site.at(entry.id), function);
        let mut shader = Shader::new(self.stage(entry, &ports, &reach));
        shader.name = Some(item.name.to_string());
        shader.reads_vertex_buffers =
            shader.stage == Some(Stage::Vertex) && ports.reads_vertex_buffers();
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
            if used.way.is_sure || !self.site.only_sure {
                shader.resources.push(used.resource);
                entry_point.resources.push(self.use_of(Some(declaration), used.way));
            }
        }
        for &id in &reach.unclosed {
            self.note_gap(id, "is never closed by a `}`, so what it uses is passed over");
        }
        for &(flag, way) in &reach.heaps {
            shader.heap_flags |= flag;
            entry_point.heaps.push((flag, self.use_of(None, way)));
        }
        if self.bindings.module.library.is_some() {
            shader.imports =
                reach.imports.iter().map(|&id| self.site.index.item(id).name.to_string()).collect();
            shader.imports.sort_unstable();
            shader.imports.dedup();
        }
        self.bindings.module.shaders.push(shader);
        self.bindings.entry_points.push(entry_point);
    }

    fn add_registered(&mut self) {
        let index = self.site.index;
        for (id, item) in index.items() {
            let Some(spot) = item.registers().iter().find_map(|it| it.spot) else { continue };
            let keyword = index.place(id, spot);
            let file = self.trail.source_map.file(keyword);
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

    fn stage(&self, entry: Entry, ports: &Ports, reach: &Reach) -> Option<Stage> {
        let own = match entry.attributes.stage {
            Some(Stage::Compute) if reach.dispatches_mesh => Some(Stage::Amplification),
            None if entry.is_exported && self.bindings.module.library.is_some() => {
                Some(Stage::Library)
            }
            stage => stage.or(ports.stage()),
        };
        match self.profile_stage {
            None | Some(Stage::Library) => own,
            // A check gives one profile to many files, so it counts only where it could be meant.
            Some(stage @ (Stage::Vertex | Stage::Pixel)) if self.site.only_sure => {
                own.or(Some(stage))
            }
            Some(_) if self.site.only_sure => own,
            given => given,
        }
    }

    fn note_gap(&mut self, id: ItemId, remark: &str) {
        if self.gaps.insert(id) {
            let message = format!("{} {remark}", quote(&self.site.index.item(id).name));
            self.bindings.gaps.push(Diagnostic::new(
                Code::NotVerified,
                self.declaration(id),
                message,
            ));
        }
    }

    fn declaration(&self, id: ItemId) -> Location {
        let index = self.site.index;
        self.trail.source_map.locate(index.place(id, index.item(id).spot))
    }

    fn use_of(&self, declaration: Option<Location>, way: Way) -> Use {
        let locate = |place| self.trail.source_map.locate(place);
        Use {
            declaration,
            mention: locate(way.mention),
            user: self.site.index.item(way.user).name.to_string(),
            call: way.call.map(locate),
            is_sure: way.is_sure,
        }
    }
}
