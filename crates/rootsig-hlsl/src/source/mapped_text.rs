//! A text that was put together, and where each stretch of it is spelt.

use std::ops::Range;

use rootsig::diagnostic::Span;

use super::map::{ExpansionId, FileSpan, SourceMap};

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

impl SourceMap {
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
}
