//! Between offsets in UTF-8, which the libraries use, and in UTF-16, which the page does.

use rootsig::diagnostic::Span;
use serde::Serialize;

/// A part of the page's text.
#[derive(Clone, Copy, Serialize)]
pub struct Range {
    from: usize,
    to: usize,
}

/// One place, counted both ways.
#[derive(Clone, Copy, Default)]
struct Mark {
    bytes: usize,
    units: usize,
}

pub struct Offsets {
    /// The end of each character that is not ASCII.
    marks: Vec<Mark>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let mut end = Mark::default();
        let mut marks = Vec::new();
        for character in text.chars() {
            end.bytes += character.len_utf8();
            end.units += character.len_utf16();
            marks.extend((!character.is_ascii()).then_some(end));
        }
        Self { marks }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { from: self.units(span.start()), to: self.units(span.end()) }
    }

    pub fn bytes(&self, units: usize) -> usize {
        let mark = self.last_mark(|mark| mark.units <= units);
        mark.bytes + (units - mark.units)
    }

    fn units(&self, bytes: usize) -> usize {
        let mark = self.last_mark(|mark| mark.bytes <= bytes);
        mark.units + (bytes - mark.bytes)
    }

    fn last_mark(&self, is_before: impl Fn(&Mark) -> bool) -> Mark {
        self.marks[..self.marks.partition_point(is_before)].last().copied().unwrap_or_default()
    }
}
