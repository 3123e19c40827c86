//! The source map: where each stretch of a built text is spelt, and through which macros.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rootsig::diagnostic::{Location, Report, Span};
use rustc_hash::FxHashSet;

use crate::file::File;

/// Expansions that a report shows, of a longer chain.
const SHOWN_EXPANSIONS: usize = 4;

/// A span in one of a shader's files, as the file reads without its splices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub file: u32,
    pub span: Span,
}

/// The expansion that a token came out of, as an index in [`Trail::expansions`].
pub(crate) type Via = Option<u32>;

/// One use of a macro.
pub(crate) struct Expansion {
    /// The macro's name in its `#define`.
    pub definition: Spot,
    /// The macro's name where it was used.
    pub site: Spot,
    pub via: Via,
    /// The last use in the chain of `via`s, which may be this one.
    pub outermost: u32,
    /// Where the use ends in a file's text, which is the place that `__LINE__` speaks of.
    pub end: Spot,
    /// The `#if` that chose this definition by the shader profile, when none was given.
    pub guess: Option<Spot>,
}

impl Expansion {
    /// A macro that was chosen by name is used nowhere.
    pub fn is_use(&self) -> bool {
        self.site != self.definition
    }
}

/// What spots and vias refer to.
#[derive(Default)]
pub(crate) struct Trail {
    pub files: Vec<Arc<File>>,
    pub expansions: Vec<Expansion>,
    macro_names: OnceLock<FxHashSet<Box<str>>>,
}

impl Trail {
    pub fn locate(&self, spot: Spot) -> Location {
        self.files[spot.file as usize].locate(spot.span)
    }

    pub fn slice(&self, spot: Spot) -> &str {
        self.files[spot.file as usize].slice(spot.span)
    }

    /// The expansions behind a token, innermost first.
    pub fn chain(&self, via: Via) -> impl Iterator<Item = &Expansion> {
        let expansion = |via: Via| via.map(|index| &self.expansions[index as usize]);
        std::iter::successors(expansion(via), move |inner| expansion(inner.via))
    }

    /// The use of a macro that all of a token's other expansions came from.
    pub fn outermost(&self, via: Via) -> Option<&Expansion> {
        Some(&self.expansions[self.chain(via).next()?.outermost as usize])
    }

    /// Where a token is met in a file's text, once any macro call around it has been read.
    pub fn end_of(&self, spot: Spot, via: Via) -> Spot {
        self.chain(via).next().map_or(spot, |expansion| expansion.end)
    }

    /// Adds a file, and gives its index.
    pub fn add(&mut self, file: Arc<File>) -> u32 {
        if let Some(names) = self.macro_names.get_mut() {
            names.extend(macro_names(&file));
        }
        self.files.push(file);
        self.files.len() as u32 - 1
    }

    /// Whether any of the files has a `#define` of this name.
    pub fn has_macro(&self, name: &str) -> bool {
        let names = self.files.iter().flat_map(|file| macro_names(file));
        self.macro_names.get_or_init(|| names.collect()).contains(name)
    }

    /// Adds the uses of the macros that the offending text came through.
    pub fn with_expansions(&self, mut report: Report, via: Via) -> Report {
        let mut uses = self.chain(via).filter(|expansion| expansion.is_use());
        let innermost: Vec<&Expansion> = uses.by_ref().take(SHOWN_EXPANSIONS - 1).collect();
        for expansion in innermost.into_iter().chain(uses.next().and(self.outermost(via))) {
            let message = format!(
                "through this use of {}",
                rootsig_text::quote(self.slice(expansion.definition))
            );
            report = report.with_label(self.locate(expansion.site), message);
        }
        report
    }
}

fn macro_names(file: &File) -> impl Iterator<Item = Box<str>> {
    file.segments.iter().filter_map(|segment| Some(file.slice(segment.first?.span).into()))
}

/// How a run's text relates to its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// Byte for byte, inside a string literal.
    Quoted,
    /// Byte for byte, outside quotes.
    Bare,
    /// It stands for the whole spot: a decoded escape, or a mark that `#` added.
    Made,
}

/// A stretch of text from one spot. It ends where the next begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: u32,
    pub spot: Spot,
    pub via: Via,
    pub spelling: Spelling,
}

impl Run {
    /// Where a range of the text is spelt. The range begins in this run, and is cut at its end.
    pub fn spot_of(&self, range: Range<usize>) -> Spot {
        if self.spelling == Spelling::Made {
            return self.spot;
        }
        let place = |offset: usize| {
            (self.spot.span.start() + offset - self.start as usize).min(self.spot.span.end())
        };
        Spot { file: self.spot.file, span: (place(range.start)..place(range.end)).into() }
    }
}

/// The index of the run that holds `offset`.
pub(crate) fn run_at(runs: &[Run], offset: usize) -> usize {
    runs.partition_point(|run| run.start as usize <= offset).saturating_sub(1)
}

/// A text that knows where it came from.
#[derive(Clone, Default)]
pub(crate) struct Mapped {
    pub text: String,
    pub runs: Vec<Run>,
}

impl Mapped {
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
            self.runs.push(Run { start, spot: run.spot_of(from..range.end), ..*run });
        }
        self.text += &text[range];
    }

    /// Appends text that stands for all of `spot`.
    pub fn make(&mut self, text: &str, spot: Spot, via: Via) {
        self.runs.push(Run { start: self.text.len() as u32, spot, via, spelling: Spelling::Made });
        self.text += text;
    }
}
