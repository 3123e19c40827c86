//! The source map: where each stretch of a built text is spelt, and through which macros.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rootsig::diagnostic::{Location, Report, Span};
use rustc_hash::FxHashMap;

use crate::file::File;

/// Expansions that a report shows, of a longer chain.
const SHOWN_EXPANSIONS: usize = 4;

/// A span in one of a shader's files, as the file reads without its splices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileSpan {
    pub file: u32,
    pub span: Span,
}

/// An index in [`SourceMap::expansions`]. An expansion's is above that of the one around it.
pub(crate) type ExpansionId = u32;

/// One use of a macro.
pub(crate) struct Expansion {
    /// The macro's name in its `#define`.
    pub definition: FileSpan,
    /// The macro's name where it was used.
    pub site: FileSpan,
    /// The expansion that this use came out of.
    pub parent: Option<ExpansionId>,
    /// The last use in the chain of parents, which may be this one.
    pub outermost: ExpansionId,
    /// Where the use ends in a file's text, which is the place that `__LINE__` speaks of.
    pub end: FileSpan,
    /// The `#if` that chose this definition by the shader profile, when none was given.
    pub guess: Option<FileSpan>,
    /// Whether the macro was defined under a condition, or from outside the files.
    pub is_conditional: bool,
}

impl Expansion {
    /// A macro that was chosen by name is used nowhere.
    pub fn is_use(&self) -> bool {
        self.site != self.definition
    }
}

/// A shader's files and macro expansions, which spans and tokens refer to by index.
#[derive(Default)]
pub(crate) struct SourceMap {
    pub files: Vec<Arc<File>>,
    pub expansions: Vec<Expansion>,
    /// How many `#define`s each name has, in all branches.
    definition_counts: OnceLock<FxHashMap<Box<str>, usize>>,
}

impl SourceMap {
    pub fn file(&self, place: FileSpan) -> &File {
        &self.files[place.file as usize]
    }

    pub fn locate(&self, place: FileSpan) -> Location {
        self.file(place).locate(place.span)
    }

    pub fn slice(&self, place: FileSpan) -> &str {
        self.file(place).slice(place.span)
    }

    pub fn expansion(&self, id: ExpansionId) -> &Expansion {
        &self.expansions[id as usize]
    }

    /// The expansions behind a token, innermost first.
    pub fn chain(&self, innermost: Option<ExpansionId>) -> impl Iterator<Item = &Expansion> {
        self.chain_ids(innermost).map(|id| self.expansion(id))
    }

    pub fn chain_ids(&self, innermost: Option<ExpansionId>) -> impl Iterator<Item = ExpansionId> {
        std::iter::successors(innermost, |&id| self.expansion(id).parent)
    }

    /// The innermost expansion that all of a text came out of.
    pub fn expansion_around(&self, text: &MappedText) -> Option<ExpansionId> {
        let mut first = text.runs.first()?.expansion?;
        let mut last = text.runs.last()?.expansion?;
        while first != last {
            let inner = if first > last { &mut first } else { &mut last };
            *inner = self.expansion(*inner).parent?;
        }
        Some(first)
    }

    /// Where a token is met in a file's text, once any macro call around it has been read.
    pub fn end_of(&self, place: FileSpan, expansion: Option<ExpansionId>) -> FileSpan {
        self.chain(expansion).next().map_or(place, |expansion| expansion.end)
    }

    /// Adds a file, and gives its index.
    pub fn add(&mut self, file: Arc<File>) -> u32 {
        if let Some(counts) = self.definition_counts.get_mut() {
            count_definitions(&file, counts);
        }
        self.files.push(file);
        self.files.len() as u32 - 1
    }

    /// Whether any of the files has a `#define` of this name.
    pub fn has_macro(&self, name: &str) -> bool {
        self.definition_count(name) > 0
    }

    /// Whether a macro's use could give other text in another variant of the shader.
    pub fn may_vary(&self, id: ExpansionId) -> bool {
        let expansion = self.expansion(id);
        expansion.is_conditional || self.definition_count(self.slice(expansion.definition)) > 1
    }

    fn definition_count(&self, name: &str) -> usize {
        let counts = self.definition_counts.get_or_init(|| {
            let mut counts = FxHashMap::default();
            self.files.iter().for_each(|file| count_definitions(file, &mut counts));
            counts
        });
        counts.get(name).copied().unwrap_or(0)
    }

    /// Labels the uses of the macros that the offending text came through.
    ///
    /// `around_all` gave the whole signature. Its use and those around it are left out, unless they
    /// have arguments: the text would be as wrong wherever they were used.
    pub fn with_uses(
        &self,
        mut report: Report,
        innermost: Option<ExpansionId>,
        around_all: Option<ExpansionId>,
    ) -> Report {
        let mut uses = self.chain_ids(innermost).filter(|&id| self.expansion(id).is_use());
        let mut shown: Vec<ExpansionId> = uses.by_ref().take(SHOWN_EXPANSIONS - 1).collect();
        shown.extend(uses.next().map(|id| self.expansion(id).outermost));
        for id in shown {
            let Expansion { definition, site, .. } = *self.expansion(id);
            if Some(id) > around_all || self.is_function_like(definition) {
                let name = rootsig_text::quote(self.slice(definition));
                report =
                    report.with_label(self.locate(site), format!("through this use of {name}"));
            }
        }
        report
    }

    /// Whether the macro that is defined with this name takes arguments.
    pub fn is_function_like(&self, name: FileSpan) -> bool {
        self.file(name).text()[name.span.end()..].starts_with('(')
    }
}

fn count_definitions(file: &File, counts: &mut FxHashMap<Box<str>, usize>) {
    for name in file.segments.iter().filter_map(|segment| segment.first) {
        *counts.entry(file.slice(name.span).into()).or_default() += 1;
    }
}

/// How a run's text relates to its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// Byte for byte, inside a string literal.
    Quoted,
    /// Byte for byte, outside quotes.
    Bare,
    /// It stands for the whole place: a decoded escape, or a mark that `#` added.
    Made,
}

/// A stretch of text from one place. It ends where the next begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: u32,
    pub place: FileSpan,
    pub expansion: Option<ExpansionId>,
    pub spelling: Spelling,
}

impl Run {
    /// Where a range of the text is spelt. The range begins in this run, and is cut at its end.
    pub fn place_of(&self, range: Range<usize>) -> FileSpan {
        if self.spelling == Spelling::Made {
            return self.place;
        }
        let in_file = |offset: usize| {
            (self.place.span.start() + offset - self.start as usize).min(self.place.span.end())
        };
        FileSpan { file: self.place.file, span: (in_file(range.start)..in_file(range.end)).into() }
    }
}

/// The index of the run that holds `offset`.
pub(crate) fn run_at(runs: &[Run], offset: usize) -> usize {
    runs.partition_point(|run| run.start as usize <= offset).saturating_sub(1)
}

/// A text that knows where it came from.
#[derive(Clone, Default)]
pub(crate) struct MappedText {
    pub text: String,
    pub runs: Vec<Run>,
}

impl MappedText {
    /// Each run, with its span of the text.
    pub fn spans(&self) -> impl Iterator<Item = (&Run, Span)> {
        let starts = self.runs.iter().map(|run| run.start as usize);
        let ends = starts.skip(1).chain([self.text.len()]);
        self.runs.iter().zip(ends).map(|(run, end)| (run, (run.start as usize..end).into()))
    }

    /// Appends a range of `text`, whose own origins are `runs`.
    pub fn copy(&mut self, text: &str, runs: &[Run], range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        for run in runs[run_at(runs, range.start)..]
            .iter()
            .take_while(|run| (run.start as usize) < range.end)
        {
            let from = range.start.max(run.start as usize);
            let start = (self.text.len() + from - range.start) as u32;
            self.runs.push(Run { start, place: run.place_of(from..range.end), ..*run });
        }
        self.text += &text[range];
    }

    /// Appends text that stands for all of `place`.
    pub fn make(&mut self, text: &str, place: FileSpan, expansion: Option<ExpansionId>) {
        self.runs.push(Run {
            start: self.text.len() as u32,
            place,
            expansion,
            spelling: Spelling::Made,
        });
        self.text += text;
    }
}
