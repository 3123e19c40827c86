//! A signature that was found in HLSL, and the way from its text back to the files.

mod fixes;
mod macros;
mod partial;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use macros::MacroUse;
use rootsig::diagnostic::{Code, Diagnostic, Extent, Location, Report, Source, Span};
use rootsig::sort::StableSort;
use rootsig::text::quote;
use rootsig::{Context, Options, RootSignature, Version};

use crate::signatures::declaration::{Coverage, Declaration, Status};
use crate::source::keyword::Kind;
use crate::source::map::{ExpansionId, FileSpan, SourceMap};
use crate::source::mapped_text::{Run, Spelling, run_at};

/// How far up a chain of macros to look when relating two places.
const NEAR_EXPANSIONS: usize = 32;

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

    /// `options`, with the context and the version that this declaration gives the text.
    pub fn options(&self, options: &Options) -> Options {
        let mut options = options.clone();
        options.context = match self.kind() {
            Kind::Attribute => Context::Attribute,
            Kind::Macro => Context::Hlsl,
            Kind::Global => Context::Global,
            Kind::Local => Context::Local,
        };
        options.target = options.target_for(self.stated_version());
        options
    }

    /// What comments say at its declaration and its literals. Of several versions it is the
    /// earliest, so that a volatile range of 1.0 never becomes static.
    fn stated_version(&self) -> Option<Version> {
        let runs = self.declaration.mapped.runs.iter();
        let literals = runs.filter(|run| run.spelling == Spelling::Quoted).map(|run| run.place);
        let version_at =
            |place: FileSpan| self.source_map.file(place).targets.at(place.span.start());
        literals.chain([self.declaration.place]).filter_map(version_at).min()
    }

    /// Whether all of the text could be read. It cannot past a missing header or a malformed
    /// macro, or where a macro is undefined.
    pub fn is_whole(&self) -> bool {
        matches!(self.declaration.coverage, Coverage::Whole)
    }

    /// The first name that keeps the text from being [whole](Self::is_whole) by being undefined.
    /// Each report that follows from one has [`Setting::Define`] for its remedy.
    ///
    /// [`Setting::Define`]: rootsig::diagnostic::Setting::Define
    pub fn undefined_macro(&self) -> Option<&str> {
        match &self.declaration.coverage {
            Coverage::Partial(gaps) => gaps.iter().find_map(|gap| gap.name.as_deref()),
            Coverage::Whole | Coverage::Unknown => None,
        }
    }

    /// Whether it is in a branch of an `#if` that was not taken. Its errors are then the lint
    /// `untaken-branch`.
    pub fn is_in_untaken_branch(&self) -> bool {
        self.declaration.status == Status::Untaken
    }

    /// Whether a compiler would take it as it stands: as an attribute or a subobject, spelt right,
    /// in a branch that is taken.
    pub fn is_declared(&self) -> bool {
        self.declaration.status == Status::Declared && self.kind() != Kind::Macro
    }

    /// What is wrong, if it is meant as an attribute or a subobject and no compiler would take it for one.
    pub fn misspelling(&self) -> Option<&Report> {
        self.declaration.reports.first().filter(|_| self.declaration.status == Status::Misspelt)
    }

    /// Whether it is a macro that looks like a signature only if a typo or a missing header is
    /// allowed for.
    pub fn is_doubtful_macro(&self) -> bool {
        self.declaration.is_doubtful_macro
    }

    /// Whether it is a local signature, or names the flag that would make it one.
    pub fn may_be_local(&self) -> bool {
        self.kind() == Kind::Local
            || self.text().to_ascii_uppercase().contains("LOCAL_ROOT_SIGNATURE")
    }

    /// Where each quoted stretch of the text is spelt, once for each time that it occurs.
    pub fn literals(&self) -> impl Iterator<Item = Location> {
        let quoted =
            self.declaration.mapped.runs.iter().filter(|run| run.spelling == Spelling::Quoted);
        quoted.map(|run| self.source_map.locate(run.place))
    }

    /// Compiles the text, and places each diagnostic in the files.
    ///
    /// A text that is not [whole](Self::is_whole) gives no signature, and only the mistakes that
    /// the rest of it could not fix. So there can be neither a signature nor an error here, if the
    /// [unit](crate::TranslationUnit::reports) has one.
    pub fn compile(&self, options: &Options) -> (Option<RootSignature>, Vec<Report>) {
        let options = self.options(options);
        let (signature, diagnostics) = self.compile_text(&options);
        let own = self.declaration.reports.iter().filter_map(|it| options.leveled(it.clone()));
        let mut reports: Vec<Report> = own.collect();
        reports.extend(diagnostics.into_iter().map(|it| self.locate(it)));
        let allowed: Vec<Report> =
            reports.extract_if(.., |it| options.is_allowed_in_place(it)).collect();
        let signature = match signature {
            _ if reports.iter().any(Report::is_error) => None,
            // The lints that refused it are allowed where they are, which the text alone cannot tell.
            None if !allowed.is_empty() => {
                let mut lenient = options.clone();
                allowed.iter().for_each(|it| lenient.lints.allow(it.code));
                self.compile_text(&lenient).0
            }
            signature => signature,
        };
        if self.is_in_untaken_branch() {
            reports =
                reports.into_iter().filter_map(|it| in_untaken_branch(it, &options)).collect();
        }
        (signature, reports)
    }

    fn compile_text(&self, options: &Options) -> (Option<RootSignature>, Vec<Diagnostic>) {
        let mut places = self.declaration.mapped.runs.iter().map(|run| run.place);
        let shared = places.find(|it| it.file != SourceMap::MAIN_FILE);
        let cache = &self.source_map.file(shared.unwrap_or(self.declaration.place)).signatures;
        match &self.declaration.coverage {
            Coverage::Whole => match cache.compile(self.text(), options) {
                Ok(signature) => {
                    let diagnostics = signature.diagnostics().to_vec();
                    (Some(signature), diagnostics)
                }
                Err(error) => (None, error.diagnostics().to_vec()),
            },
            Coverage::Partial(gaps) => {
                let mut diagnostics = partial::sure_mistakes(self.text(), gaps, options);
                diagnostics.extend(gaps.iter().filter_map(|gap| gap.error.clone()));
                diagnostics.stable_sort_by_key(|it| it.place);
                (None, diagnostics)
            }
            Coverage::Unknown => (None, Vec::new()),
        }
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
        self.review_fixes(&mut diagnostic);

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
}

/// A report as it is shown for a branch that is not taken, if it is.
fn in_untaken_branch(mut report: Report, options: &Options) -> Option<Report> {
    // The branch may well be for another platform, version or compiler.
    let depends_on_target = matches!(
        report.code,
        Code::XboxExtension
            | Code::NeedsVersion
            | Code::DroppedFlags
            | Code::BindingTier
            | Code::NotInDxc
            | Code::NotInClang
            | Code::NotInFxc
    );
    if depends_on_target {
        return None;
    }
    if report.code.is_lint() || !report.is_error() {
        return options.severity(Code::UntakenBranch).map(|_| report);
    }
    report.message = format!("`{}` in a branch not taken: {}", report.code, report.message);
    report.code = Code::UntakenBranch;
    options.leveled(report)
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
