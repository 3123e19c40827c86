//! The protocol's lines and columns, which exist only at this edge. Inside, all is byte offsets.

use gen_lsp_types::{Position, Range, TextEdit};
use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};
use rootsig::diagnostic::Span;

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
}

/// Converts between offsets and positions in one text.
pub(crate) struct Positions<'a> {
    text: &'a str,
    index: LineIndex,
    encoding: Encoding,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str, encoding: Encoding) -> Self {
        // The index knows only LF, but the protocol ends a line at a lone CR too.
        let has_lone_cr = text.split('\r').skip(1).any(|rest| !rest.starts_with('\n'));
        let index = match has_lone_cr {
            true => LineIndex::new(&text.replace("\r\n", " \n").replace('\r', "\n")),
            false => LineIndex::new(text),
        };
        Self { text, index, encoding }
    }

    pub fn position(&self, offset: usize) -> Position {
        let bytes =
            self.index.line_col(TextSize::new(self.text.floor_char_boundary(offset) as u32));
        let wide = self
            .index
            .to_wide(WideEncoding::Utf16, bytes)
            .filter(|_| self.encoding == Encoding::Utf16);
        Position { line: bytes.line, character: wide.map_or(bytes.col, |wide| wide.col) }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    /// A position past the end of its line is at that end, as the protocol says.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.index.line(position.line) else { return self.text.len() };
        let length = self.text[line].trim_end_matches(['\r', '\n']).len() as u32;
        let col = position.character.min(length);
        let bytes = match self.encoding {
            Encoding::Utf8 => Some(LineCol { line: position.line, col }),
            Encoding::Utf16 => {
                self.index.to_utf8(WideEncoding::Utf16, WideLineCol { line: position.line, col })
            }
        };
        let column = bytes.map_or(length, |it| it.col.min(length));
        self.text.floor_char_boundary(usize::from(line.start()) + column as usize)
    }

    pub fn span(&self, range: Range) -> Span {
        (self.offset(range.start.min(range.end))..self.offset(range.end.max(range.start))).into()
    }

    pub fn text_edit(&self, replaced: Span, text: String) -> TextEdit {
        TextEdit::new(self.range(replaced), text)
    }
}
