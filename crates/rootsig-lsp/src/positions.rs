//! The protocol's lines and columns, which exist only at this edge. Inside, all is byte offsets.
//!
//! Not by `line-index`, which does not end a line at a lone CR, and would be built again for each
//! change of a batch.

use gen_lsp_types::{Position, Range, TextEdit};
use rootsig::diagnostic::Span;
use ropey::Rope;

use crate::params::Change;

/// What columns count.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    /// The text with blanks, as many columns wide, for a byte order mark that the editor left in.
    /// Decoding would drop the mark, and shift every offset after it.
    pub fn blank_out_mark(self, mut text: String) -> String {
        const MARK: char = '\u{FEFF}';
        if text.starts_with(MARK) {
            let columns = if self == Self::Utf8 { MARK.len_utf8() } else { MARK.len_utf16() };
            text.replace_range(..MARK.len_utf8(), &" ".repeat(columns));
        }
        text
    }

    /// The text after changes, each of which counts in what the last one left.
    pub fn apply(self, text: &str, changes: Vec<Change>) -> String {
        let mut rope = Rope::from_str(text);
        for Change { range, text } in changes {
            let Some(Range { start, end }) = range else {
                rope = Rope::from_str(&text);
                continue;
            };
            let [start, end] = [start.min(end), start.max(end)].map(|it| self.cut(&mut rope, it));
            rope.remove(start..end);
            rope.insert(start, &text);
        }
        self.blank_out_mark(rope.into())
    }

    /// The character at a position. One that the position is inside, as between two surrogates,
    /// gives way to a mark for each of its columns, so that the rest stay where the editor has them.
    fn cut(self, rope: &mut Rope, position: Position) -> usize {
        let unit = self.unit_at(rope, position);
        let index = self.char_at(rope, unit);
        let inside = unit - self.units_before(rope, index);
        if inside > 0 {
            let columns = self.units_before(rope, index + 1) - self.units_before(rope, index);
            rope.remove(index..=index);
            rope.insert(index, &"?".repeat(columns));
        }
        index + inside
    }

    /// A position past the end of its line is at that end, as the protocol says.
    fn unit_at(self, rope: &Rope, Position { line, character }: Position) -> usize {
        let Some(text) = rope.get_line(line as usize) else {
            return self.units_before(rope, rope.len_chars());
        };
        let backwards = text.chars_at(text.len_chars()).reversed();
        let length = text.len_chars() - backwards.take_while(|c| matches!(c, '\r' | '\n')).count();
        let start = rope.line_to_char(line as usize);
        let wanted = self.units_before(rope, start).saturating_add(character as usize);
        wanted.min(self.units_before(rope, start + length))
    }

    fn units_before(self, rope: &Rope, index: usize) -> usize {
        match self {
            Self::Utf8 => rope.char_to_byte(index),
            Self::Utf16 => rope.char_to_utf16_cu(index),
        }
    }

    fn char_at(self, rope: &Rope, unit: usize) -> usize {
        match self {
            Self::Utf8 => rope.byte_to_char(unit),
            Self::Utf16 => rope.utf16_cu_to_char(unit),
        }
    }
}

/// Converts between offsets and positions in one text.
pub(crate) struct Positions<'a> {
    text: &'a str,
    rope: Rope,
    encoding: Encoding,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str, encoding: Encoding) -> Self {
        Self { text, rope: Rope::from_str(text), encoding }
    }

    pub fn position(&self, offset: usize) -> Position {
        let Self { text, rope, encoding } = self;
        let index = rope.byte_to_char(offset.min(text.len()));
        let line = rope.char_to_line(index);
        let [start, unit] =
            [rope.line_to_char(line), index].map(|it| encoding.units_before(rope, it));
        Position { line: line as u32, character: (unit - start) as u32 }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    pub fn offset(&self, position: Position) -> usize {
        let Self { rope, encoding, .. } = self;
        rope.char_to_byte(encoding.char_at(rope, encoding.unit_at(rope, position)))
    }

    pub fn span(&self, range: Range) -> Span {
        (self.offset(range.start.min(range.end))..self.offset(range.end.max(range.start))).into()
    }

    pub fn text_edit(&self, replaced: Span, text: String) -> TextEdit {
        TextEdit::new(self.range(replaced), text)
    }
}
