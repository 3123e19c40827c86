//! Between offsets in UTF-8, which the libraries use, and in UTF-16, which the page does.

use rootsig::diagnostic::Span;
use ropey::Rope;
use serde::Serialize;

/// A part of the page's text.
#[derive(Clone, Copy, Serialize)]
pub struct Range {
    from: usize,
    to: usize,
}

pub struct Offsets(Rope);

impl Offsets {
    pub fn new(text: &str) -> Self {
        Self(Rope::from_str(text))
    }

    pub fn range(&self, span: Span) -> Range {
        let Self(rope) = self;
        let units = |bytes| rope.char_to_utf16_cu(rope.byte_to_char(rope.len_bytes().min(bytes)));
        Range { from: units(span.start()), to: units(span.end()) }
    }

    pub fn bytes(&self, units: usize) -> usize {
        let Self(rope) = self;
        rope.char_to_byte(rope.utf16_cu_to_char(rope.len_utf16_cu().min(units)))
    }
}
