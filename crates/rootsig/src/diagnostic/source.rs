//! Files as diagnostics see them: a path, a text, and lines and columns in it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{Extent, Span};
use crate::text::printable;

const BLOCK_BYTES: usize = 1024;

/// A line, and a lint that is off there.
pub(crate) type Allowance = (std::ops::Range<usize>, super::Code);

/// A named input.
pub struct Source {
    path: PathBuf,
    /// `None` for a binary, or a file that could not be read.
    text: Option<String>,
    has_legacy_bytes: bool,
    line_starts: OnceLock<Vec<u32>>,
    /// The characters before each block, so that a column on a very long line is quick to find.
    block_chars: OnceLock<Vec<u32>>,
    /// The lints that its comments turn off.
    pub(crate) allowed: OnceLock<Vec<Allowance>>,
    /// The text as ariadne draws it, which all reports on the file share.
    #[cfg(feature = "render")]
    pub(super) drawable: OnceLock<ariadne::Source>,
}

impl Source {
    /// A source with this text.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Self::build(path.into(), Some(text.into()), false)
    }

    /// A source without text: a binary, whose spans are byte offsets, or a mere name.
    pub fn opaque(path: impl Into<PathBuf>) -> Arc<Self> {
        Self::build(path.into(), None, false)
    }

    pub(super) fn build(path: PathBuf, text: Option<String>, has_legacy_bytes: bool) -> Arc<Self> {
        Arc::new(Self {
            path,
            text,
            has_legacy_bytes,
            line_starts: OnceLock::new(),
            block_chars: OnceLock::new(),
            allowed: OnceLock::new(),
            #[cfg(feature = "render")]
            drawable: OnceLock::new(),
        })
    }

    /// The path that messages show.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text; empty for an opaque source.
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Whether some of the file's bytes were not valid in its encoding.
    pub fn has_legacy_bytes(&self) -> bool {
        self.has_legacy_bytes
    }

    /// Bytes of this source; for a span that counts anything else, all of it.
    pub fn at(self: &Arc<Self>, span: impl Into<Span>) -> Location {
        let span = Some(span.into()).filter(|span| matches!(span.extent(), Extent::Bytes(_)));
        Location { source: Arc::clone(self), span }
    }

    /// This source as a whole.
    pub fn whole(self: &Arc<Self>) -> Location {
        Location { source: Arc::clone(self), span: None }
    }

    /// The line, counted from 1, that holds `offset`. LF, CRLF and CR each end a line.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset)
    }

    /// The span of a line, counted from 1, without its line end. Empty past the last line.
    pub fn line(&self, line: usize) -> Span {
        let text = self.text();
        let start_of = |index| self.line_starts().get(index).map_or(text.len(), |&it| it as usize);
        let start = start_of(line.saturating_sub(1));
        (start..start + text[start..start_of(line)].trim_end_matches(['\r', '\n']).len()).into()
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let offset = self.text().floor_char_boundary(offset);
        let line = self.line_of(offset);
        Position {
            line,
            column: self.chars_before(offset) - self.chars_before(self.line(line).start()) + 1,
        }
    }

    fn chars_before(&self, offset: usize) -> usize {
        let (text, block) = (self.text(), offset / BLOCK_BYTES);
        let start_of = |block: usize| text.floor_char_boundary(block * BLOCK_BYTES);
        let block_chars = self.block_chars.get_or_init(|| {
            let totals = (0..text.len() / BLOCK_BYTES).scan(0, |total, block| {
                *total += text[start_of(block)..start_of(block + 1)].chars().count() as u32;
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        });
        block_chars[block] as usize + text[start_of(block)..offset].chars().count()
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text().as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&end| !bytes[end..].starts_with(b"\r\n"));
            [0].into_iter().chain(ends.map(|end| end as u32 + 1)).collect()
        })
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Source").field("path", &self.path).finish_non_exhaustive()
    }
}

/// A line and a column, both counted from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// A place in a source, or the source as a whole.
#[derive(Clone, Debug)]
pub struct Location {
    source: Arc<Source>,
    span: Option<Span>,
}

impl Location {
    /// The source.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The bytes of the source's text, or of a binary; `None` for the source as a whole.
    pub fn span(&self) -> Option<Span> {
        self.span
    }

    /// Where the place starts and ends; `None` for a whole source, or one without text.
    pub fn positions(&self) -> Option<(Position, Position)> {
        let span = self.text_span()?;
        Some((self.source.position(span.start()), self.source.position(span.end())))
    }

    pub(super) fn text_span(&self) -> Option<Span> {
        self.span.filter(|_| self.source.text.is_some())
    }
}

/// Prints `path:line:column`, or the path alone.
impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&self.source.path.to_string_lossy()))?;
        match self.text_span().map(|span| self.source.position(span.start())) {
            Some(Position { line, column }) => write!(formatter, ":{line}:{column}"),
            None => Ok(()),
        }
    }
}
