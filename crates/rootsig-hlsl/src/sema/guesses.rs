//! Whether the shader profile, where it is not given, could change what is known of an item.

use std::cell::OnceCell;
use std::ops::Range;

use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Setting, Span};
use rustc_hash::FxHashSet;

use super::index::{Index, ItemId};
use super::reach::{Reach, heap_named};
use super::types::Resolver;
use crate::ast::symbol::Symbol;
use crate::ast::{ItemKind, Storage, names_a_stage};
use crate::preprocess::trace::{Guess, Trace};
use crate::source::lexer::TokenKind;
use crate::source::map::{FileSpan, SourceMap};
use crate::source::outline::SegmentKind;

/// The text of one shader that depends on the profile.
pub(super) struct Guesses<'a> {
    resolver: Resolver<'a>,
    conditionals: Vec<Conditional>,
    /// The uses of macros that do, in order.
    macros: Vec<FileSpan>,
}

/// An `#if` that tests the profile, with all of its branches.
struct Conditional {
    condition: FileSpan,
    segments: Range<usize>,
    extent: Span,
    /// The macros that it defines, and the names that it seems to declare.
    declares: FxHashSet<Symbol>,
    /// Whether one of those is a variable outside any braces, which may be in `$Globals`.
    declares_global: bool,
    /// The functions among them that have an attribute or a shader's name.
    entry_points: Vec<Symbol>,
    leads_on: OnceCell<bool>,
    /// Whether it has a directive that could change any later text.
    changes_all: bool,
}

impl<'a> Guesses<'a> {
    pub fn new(resolver: Resolver<'a>, trace: &Trace) -> Self {
        let index = resolver.index;
        // A missing header puts macros in doubt too, and is reported by itself.
        let fragments = index.fragments.iter().filter(|_| !trace.lacks_include);
        let mut macros: Vec<FileSpan> = fragments
            .flat_map(|placed| placed.fragment.doubtful_macros.iter().map(|&it| placed.place(it)))
            .collect();
        macros.sort_unstable_by_key(|it| (it.file, it.span));
        let conditionals = trace.guesses.iter().map(|it| Conditional::new(index, it)).collect();
        Self { resolver, conditionals, macros }
    }

    pub fn is_empty(&self) -> bool {
        self.conditionals.is_empty() && self.macros.is_empty()
    }

    /// The first text that could change an entry point, or a declared resource.
    pub fn affecting(&self, item: ItemId, reach: &Reach) -> Option<Location> {
        if self.is_empty() {
            return None;
        }
        let has_globals = reach.routes.keys().any(|&id| self.is_in_globals(id));
        let place = self.first_in(reach, has_globals).or_else(|| {
            let members = self.fellow_members(reach, has_globals);
            let reach =
                (!members.is_empty()).then(|| Reach::of_all(self.resolver, item, &members))?;
            self.first_in(&reach, has_globals)
        });
        Some(self.resolver.index.source_map.locate(place?))
    }

    /// The first condition in the file itself that leaves out what looks like an entry point.
    pub fn hiding_entry_point(&self) -> Option<Location> {
        let index = self.resolver.index;
        let is_hidden = |&name: &Symbol| index.named(name).next().is_none();
        let mut own =
            self.conditionals.iter().filter(|it| it.condition.file == SourceMap::MAIN_FILE);
        let hiding = own.find(|it| it.entry_points.iter().any(is_hidden))?;
        Some(index.source_map.locate(hiding.condition))
    }

    /// The buffers that are reached, and all of their members, each of which counts for the layout.
    fn fellow_members(&self, reach: &Reach, has_globals: bool) -> Vec<ItemId> {
        let index = self.resolver.index;
        let mut members = Vec::new();
        if has_globals {
            members.extend(index.items().map(|(id, _)| id).filter(|&id| self.is_in_globals(id)));
        }
        let buffer = |&id: &ItemId| match index.item(id).variable().map(|it| it.storage) {
            Some(Storage::InBuffer(distance)) => id - distance,
            _ => id,
        };
        for id in reach.routes.keys().map(buffer).collect::<FxHashSet<_>>() {
            if let ItemKind::Buffer(buffer) = &index.item(id).kind {
                members.extend(id..=id + buffer.members.items);
            }
        }
        members
    }

    fn first_in(&self, reach: &Reach, has_globals: bool) -> Option<FileSpan> {
        let index = self.resolver.index;
        let names = reach.routes.keys().map(|&id| index.item(id).symbol);
        let names: FxHashSet<Symbol> = names.chain(reach.unresolved.iter().copied()).collect();
        let conditional = self.conditionals.iter().find(|it| {
            let touches = |&id: &ItemId| {
                self.overlaps(id, FileSpan { span: it.extent, ..it.condition })
                    && (index.item(id).function().is_none() || it.leads_on(index))
            };
            it.changes_all
                || it.declares_global && has_globals
                || !it.declares.is_disjoint(&names)
                || index.charge(reach.routes.len()) && reach.routes.keys().any(touches)
        });
        let first_macro = |&id: &ItemId| {
            let FileSpan { file, span } = self.extent(id);
            let start =
                self.macros.partition_point(|it| (it.file, it.span.end()) <= (file, span.start()));
            let within = self.macros[start..]
                .iter()
                .take_while(|it| it.file == file && it.span.start() < span.end());
            within.copied().find(|&it| self.overlaps(id, it))
        };
        let macros =
            || reach.routes.keys().filter_map(first_macro).min_by_key(|it| (it.file, it.span));
        conditional.map(|it| it.condition).or_else(macros)
    }

    pub fn gap(place: Location) -> Report {
        let message = "this depends on the shader profile; name the entry point's own";
        Diagnostic::new(Code::NotVerified, place, message).with_remedy(Setting::Profile, None)
    }

    fn is_in_globals(&self, id: ItemId) -> bool {
        self.resolver.index.item(id).variable().is_some_and(|it| it.storage == Storage::Uniform)
            && !self.resolver.at(id).variable_type().is_object()
    }

    fn extent(&self, id: ItemId) -> FileSpan {
        let item = self.resolver.index.item(id);
        FileSpan { span: item.extent, ..self.resolver.index.place(id, item.spot) }
    }

    /// Whether some text is part of an item's declaration, or the reverse. A method is no part of
    /// its struct.
    fn overlaps(&self, id: ItemId, text: FileSpan) -> bool {
        let index = self.resolver.index;
        let own = self.extent(id);
        let is_in_method = |member: ItemId| {
            let FileSpan { file, span } = self.extent(member);
            index.item(member).function().is_some()
                && file == text.file
                && span.start() < text.span.start()
                && text.span.end() < span.end()
        };
        let members = index.item(id).record().map_or(0, |it| it.members.items);
        own.file == text.file
            && own.span.start() < text.span.end()
            && text.span.start() < own.span.end()
            && !(id + 1..=id + members).take_while(|_| index.charge(1)).any(is_in_method)
    }
}

impl Conditional {
    fn new(index: &Index, guess: &Guess) -> Self {
        let file = index.source_map.file(guess.condition);
        let segments = &file.segments[guess.segments.clone()];
        let end = segments.last().map_or(guess.condition.span, |it| it.body);
        let mut this = Self {
            condition: guess.condition,
            segments: guess.segments.clone(),
            extent: guess.condition.span.to(end),
            declares: FxHashSet::default(),
            declares_global: false,
            entry_points: Vec::new(),
            leads_on: OnceCell::new(),
            changes_all: false,
        };
        let mut depth = 0_usize;
        for segment in segments {
            let lexemes = file.lexemes(segment);
            let text = |at: usize| lexemes.get(at).map_or("", |it| file.slice(it.span));
            match segment.kind {
                SegmentKind::Text => {}
                SegmentKind::Define => _ = this.declares.insert(Symbol::of(text(0))),
                SegmentKind::Pragma => this.changes_all |= text(0) == "pack_matrix",
                kind => {
                    this.changes_all |= matches!(kind, SegmentKind::Include | SegmentKind::Undef)
                }
            }
            for (at, lexeme) in
                lexemes.iter().enumerate().filter(|_| segment.kind == SegmentKind::Text)
            {
                match text(at) {
                    "{" | "(" => depth += 1,
                    "}" | ")" => depth = depth.saturating_sub(1),
                    _ => {}
                }
                if lexeme.kind != TokenKind::Name {
                    continue;
                }
                let follows_type = at.checked_sub(1).is_some_and(|before| {
                    text(before) == ">"
                        || lexemes[before].kind == TokenKind::Name
                            && !matches!(text(before), "return" | "else")
                });
                if follows_type && matches!(text(at + 1), ";" | "," | "[" | ":" | "=" | "(" | "{") {
                    this.declares.insert(Symbol::of(text(at)));
                    this.declares_global |= depth == 0 && !matches!(text(at + 1), "(" | "{");
                    let has_attribute = at.checked_sub(2).is_some_and(|it| text(it) == "]");
                    if depth == 0
                        && text(at + 1) == "("
                        && (has_attribute || names_a_stage(text(at)))
                    {
                        this.entry_points.push(Symbol::of(text(at)));
                    }
                }
            }
        }
        this
    }

    /// Whether it names a global, a function or a macro. If not, it changes nothing in a function.
    fn leads_on(&self, index: &Index) -> bool {
        *self.leads_on.get_or_init(|| {
            let file = index.source_map.file(self.condition);
            let segments = file.segments[self.segments.clone()].iter();
            let lexemes =
                segments.filter(|it| it.kind == SegmentKind::Text).flat_map(|it| file.lexemes(it));
            let is_field =
                |id| index.item(id).variable().is_some_and(|it| it.storage == Storage::Field);
            lexemes.filter(|it| it.kind == TokenKind::Name).map(|it| file.slice(it.span)).any(
                |name| {
                    heap_named(Symbol::of(name)).is_some()
                        || !index.named(Symbol::of(name)).all(is_field)
                        || index.source_map.has_macro(name)
                },
            )
        })
    }
}
