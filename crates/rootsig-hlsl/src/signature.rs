//! A signature that was found in HLSL, and the way from its text back to the files.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rootsig::diagnostic::{Diagnostic, Edit, Extent, Location, Report, Source, Span};
use rootsig::{Context, Options, RootSignature};
use rootsig_text::quote;

use crate::source_map::{ExpansionId, FileSpan, MappedText, Run, SourceMap, Spelling, run_at};

/// How far up a chain of macros to look when relating two places.
const NEAR_EXPANSIONS: usize = 32;

/// How a signature is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `[RootSignature("…")]` on a function.
    Attribute,
    /// `GlobalRootSignature name = { "…" };`
    Global,
    /// `LocalRootSignature name = { "…" };`
    Local,
    /// `#define NAME "…"`
    Macro,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Attribute => "attribute",
            Self::Global => "global",
            Self::Local => "local",
            Self::Macro => "macro",
        })
    }
}

/// What a scan gathers about one signature.
pub(crate) struct Declaration {
    pub kind: Kind,
    pub name: Option<String>,
    /// The keyword, or a macro's name.
    pub place: FileSpan,
    pub mapped: MappedText,
    /// The innermost expansion that all of the text came out of.
    pub around_all: Option<ExpansionId>,
    /// The names, in their `#define`s, of the other macros that the text came through.
    pub parts: Vec<FileSpan>,
    pub reports: Vec<Report>,
    /// Whether all of the text was got.
    pub is_whole: bool,
    /// Whether an include had failed, so that a bare name may be a macro that was never defined.
    pub lacks_include: bool,
}

/// A signature's text, with its declaration and its source map.
pub struct Signature {
    pub(crate) declaration: Declaration,
    pub(crate) source_map: Arc<SourceMap>,
}

impl Signature {
    /// How it is declared.
    pub fn kind(&self) -> Kind {
        self.declaration.kind
    }

    /// The name of its function, subobject or macro. An attribute may have no function after it.
    pub fn name(&self) -> Option<&str> {
        self.declaration.name.as_deref()
    }

    /// Where it is declared.
    pub fn location(&self) -> Location {
        self.source_map.locate(self.declaration.place)
    }

    /// The text, with macros expanded, literals joined and escapes decoded.
    pub fn text(&self) -> &str {
        &self.declaration.mapped.text
    }

    /// Where the other macros that make up the text are defined.
    pub fn parts(&self) -> impl Iterator<Item = Location> {
        self.declaration.parts.iter().map(|&place| self.source_map.locate(place))
    }

    /// `options`, with the context that this declaration gives the text.
    pub fn options(&self, options: &Options) -> Options {
        let mut options = options.clone();
        options.context = match self.kind() {
            Kind::Attribute => Context::Attribute,
            Kind::Macro => Context::Hlsl,
            Kind::Global => Context::Global,
            Kind::Local => Context::Local,
        };
        options
    }

    /// Compiles the text, and places each diagnostic in the files.
    ///
    /// Mistakes that may follow from a missing include are left out. So there can be neither a
    /// signature nor an error here, if the [scan](crate::Scan::reports) has one.
    pub fn compile(&self, options: &Options) -> (Option<RootSignature>, Vec<Report>) {
        let options = self.options(options);
        let leveled = |report: &Report| options.leveled(report.clone());
        let mut reports: Vec<Report> =
            self.declaration.reports.iter().filter_map(leveled).collect();
        if !self.declaration.is_whole {
            return (None, reports);
        }
        let result = rootsig::compile(self.text(), &options);
        let diagnostics =
            result.as_ref().map_or_else(|error| error.diagnostics(), |it| it.diagnostics());
        let may_follow = |it: &&Diagnostic| {
            it.is_error() && self.declaration.lacks_include && self.has_bare_text(it.place)
        };
        reports.extend(
            diagnostics.iter().filter(|it| !may_follow(it)).map(|it| self.locate(it.clone())),
        );
        (result.ok().filter(|_| !reports.iter().any(Report::is_error)), reports)
    }

    /// Moves a diagnostic from the text to the files, and adds the macros that it came through.
    pub fn locate(&self, mut diagnostic: Diagnostic) -> Report {
        let place = diagnostic.place;
        let expansion = self.expansion_of(place);
        let word = bytes(place).and_then(|range| self.text().get(range)).unwrap_or_default();
        if diagnostic.is_error() && !word.is_empty() && self.source_map.has_macro(word) {
            diagnostic = diagnostic.with_note(format!(
                "`{word}` is a macro, but macros are not expanded inside quotes, \
                 nor directly after `#`"
            ));
        }
        diagnostic
            .fixes
            .retain_mut(|fix| fix.edits.iter_mut().all(|it| self.place_separator(it, place)));

        // Two uses of one macro are spelt in one place, and only the uses tell them apart.
        let start_of =
            |span| self.runs_of(span).first().map(|run| run.place_of(span.range()).span.start());
        let twin =
            diagnostic.labels.first().filter(|label| start_of(label.place) == start_of(place));
        let other_use = twin.and_then(|label| {
            let mut pairs = self
                .source_map
                .chain(self.expansion_of(label.place))
                .zip(self.source_map.chain(expansion))
                .take(NEAR_EXPANSIONS);
            pairs.find(|(other, own)| other.site != own.site).map(|(other, _)| other)
        });
        let mut report =
            diagnostic.map(|span| self.location_of(span), |span| self.editable_location_of(span));
        if let Some(other) = other_use {
            let name = quote(self.source_map.slice(other.definition));
            report = report.with_label(
                self.source_map.locate(other.site),
                format!("the other comes through this use of {name}"),
            );
        }
        self.source_map.with_uses(report, expansion, self.declaration.around_all)
    }

    /// Keeps a `,` that goes before `next` out of a macro that ends there, since the macro's other
    /// uses may have their own. False if it has no better place.
    fn place_separator(&self, edit: &mut Edit, next: Span) -> bool {
        let (before, after) = (self.expansion_of(edit.place), self.expansion_of(next));
        let holds = |outer: Option<ExpansionId>, inner: Option<ExpansionId>| {
            outer == inner
                || self.source_map.chain(inner).take(NEAR_EXPANSIONS).any(|it| it.parent == outer)
        };
        if edit.text != "," || !edit.place.range().is_empty() || holds(before, after) {
            return true;
        }
        let Some(first) = self.text().get(next.start()..=next.start()) else { return false };
        *edit = Edit::new((next.start()..next.start() + 1).into(), format!(", {first}"));
        holds(after, before)
    }

    fn expansion_of(&self, span: Span) -> Option<ExpansionId> {
        self.runs_of(span).first().and_then(|run| run.expansion)
    }

    /// Where a span of the text is spelt. One that ends in another macro is cut short, and
    /// one that is not of bytes stands for the declaration.
    pub fn location_of(&self, span: Span) -> Location {
        let runs = self.runs_of(span);
        let Some(first) = runs.first() else { return self.location() };
        let start = first.place_of(span.range());
        let end_of = |run: &Run| run.place_of((run.start as usize).max(span.start())..span.end());
        let follows = |run: &&Run| {
            run.expansion == first.expansion
                && run.place.file == start.file
                && run.place.span.end() >= start.span.end()
        };
        let end = runs.iter().rfind(follows).map_or(start, end_of);
        self.source_map.locate(FileSpan { span: start.span.to(end.span), ..start })
    }

    /// Where a span of the text is spelt, if it stands in one literal just as it reads.
    pub fn editable_location_of(&self, span: Span) -> Option<Location> {
        let is_quoted = matches!(self.runs_of(span), [only] if only.spelling == Spelling::Quoted);
        is_quoted
            .then(|| self.location_of(span))
            .filter(|it| it.span().is_some_and(|saved| saved.range().len() == span.range().len()))
    }

    /// The offset in the text of a cursor in a file, if it is within one of the literals.
    pub fn offset_of(&self, source: &Source, offset: usize) -> Option<usize> {
        let mut runs =
            self.declaration.mapped.runs.iter().filter(|run| run.spelling != Spelling::Made);
        runs.find_map(|run| {
            let file = self.source_map.file(run.place);
            let offset =
                (file.source.path() == source.path()).then(|| file.joined_offset(offset))?;
            run.place
                .span
                .touches(offset)
                .then(|| run.start as usize + offset - run.place.span.start())
        })
    }

    /// The runs that a span covers. An empty span belongs to the text before it.
    fn runs_of(&self, span: Span) -> &[Run] {
        if bytes(span).is_none() {
            return &[];
        }
        let runs = &self.declaration.mapped.runs;
        let last = span.end().saturating_sub(1);
        runs.get(run_at(runs, span.start().min(last))..=run_at(runs, last)).unwrap_or_default()
    }

    fn has_bare_text(&self, span: Span) -> bool {
        self.runs_of(span).iter().any(|run| run.spelling == Spelling::Bare)
    }
}

fn bytes(span: Span) -> Option<Range<usize>> {
    match span.extent() {
        Extent::Bytes(range) => Some(range),
        _ => None,
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Signature");
        fields
            .field("kind", &self.kind())
            .field("name", &self.name())
            .field("text", &self.text())
            .finish_non_exhaustive()
    }
}
