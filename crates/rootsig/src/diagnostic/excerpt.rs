//! The text that ariadne draws labels on.
//!
//! ariadne counts lines and columns itself, and prints a labelled line whole. So it usually gets
//! the whole file, made printable. Where a labelled line is too long to read, it gets a text in
//! which that line is cut down, and blanks keep the file's own numbers.

use std::borrow::Cow;
use std::ops::Range;

use super::{Position, Source, Span};
use crate::text::printable;

/// Lines up to this many bytes are shown whole.
const WHOLE_LINE: usize = 110;
/// Bytes kept on each side of a label in a longer line.
const CONTEXT: usize = 24;
/// Bytes of a label that are underlined in a longer line.
const UNDERLINE: usize = 56;
/// A file of more lines than this is not worth indexing for ariadne.
const MOST_LINES: usize = 1 << 20;
/// The most blanks that one report may spend on keeping its numbers.
const MOST_BLANKS: usize = 1 << 14;

/// A text for ariadne, with offsets that count its characters.
pub(super) struct Excerpt<'a> {
    pub text: Cow<'a, ariadne::Source>,
    /// Where each span is.
    pub ranges: Vec<Range<usize>>,
    /// The offset whose line and column the heading is to show.
    pub heading: usize,
}

impl<'a> Excerpt<'a> {
    /// An excerpt with `spans`, which are in order, or `None` if none would have true numbers.
    /// `primary` is the report's own span, if it is among them.
    pub fn new(source: &'a Source, spans: &[Span], primary: Option<Span>) -> Option<Self> {
        let is_short = |span: &Span| line_at(source, *span).len() <= WHOLE_LINE;
        let last_line = source.line_of(source.text().len());
        if spans.iter().all(is_short) && last_line <= MOST_LINES {
            return Some(Self::of_file(source, spans, primary.unwrap_or(spans[0])));
        }
        // Only a report's first heading can name a column other than its first label's.
        let heading = source.position(primary?.start());
        (heading.line + heading.column <= MOST_BLANKS).then(|| Self::cut(source, spans, heading))
    }

    fn of_file(source: &'a Source, spans: &[Span], heading: Span) -> Self {
        let text = source.drawable.get_or_init(|| {
            let mut text = String::with_capacity(source.text().len());
            for line in 1..=source.line_of(source.text().len()) {
                // The blank is for a label at the line's end.
                text.extend([&*printable(&source.text()[source.line(line).range()]), " \n"]);
            }
            text.into()
        });
        let range = |span: &Span| {
            let line = line_at(source, *span);
            let [start, end] =
                [span.start(), span.end()].map(|it| source.position(it.min(line.end)));
            at_least_one(offset_of(text, start)..offset_of(text, end))
        };
        let ranges = spans.iter().map(range).collect();
        Self { text: Cow::Borrowed(text), ranges, heading: range(&heading).start }
    }

    fn cut(source: &Source, spans: &[Span], heading: Position) -> Self {
        let line_of = |span: &Span| source.line_of(span.start());
        let mut text = String::new();
        let mut ranges = Vec::new();
        let mut line = 1;
        for spans in spans.chunk_by(|a, b| line_of(a) == line_of(b)) {
            text += &"\n".repeat(line_of(&spans[0]) - line);
            line = line_of(&spans[0]);
            push_cut_line(&mut text, &mut ranges, source, spans);
            // ariadne prints no blank at a line's end, but the heading can point at one.
            text += &" ".repeat(if line == heading.line { heading.column } else { 1 });
        }
        let text = ariadne::Source::from(text);
        Self { heading: offset_of(&text, heading), text: Cow::Owned(text), ranges }
    }
}

/// The line on which a span begins.
fn line_at(source: &Source, span: Span) -> Range<usize> {
    source.line(source.line_of(span.start())).range()
}

fn offset_of(text: &ariadne::Source, position: Position) -> usize {
    text.line(position.line - 1).map_or(0, |line| line.offset()) + position.column - 1
}

/// An empty span is drawn under the next character.
fn at_least_one(range: Range<usize>) -> Range<usize> {
    range.start..range.end.max(range.start + 1)
}

/// Appends the parts of a line that are near its `spans`, and their ranges in the result.
fn push_cut_line(
    out: &mut String,
    ranges: &mut Vec<Range<usize>>,
    source: &Source,
    spans: &[Span],
) {
    let text = source.text();
    let line = line_at(source, spans[0]);
    let (context, underline) =
        if line.len() <= WHOLE_LINE { (WHOLE_LINE, WHOLE_LINE) } else { (CONTEXT, UNDERLINE) };
    let clamp = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));

    let mut window = line.start..line.start;
    for span in spans {
        let start = clamp(span.start());
        let end = clamp(span.end().clamp(start, start + underline));
        let context_start = clamp(start.saturating_sub(context));
        if context_start > window.end {
            out.extend([&*printable(&text[window]), "…"]);
            window = context_start..context_start;
        }
        window.end = window.end.max(clamp(end + context));
        let before = out.chars().count();
        let place = |offset: usize| before + text[window.start..offset].chars().count();
        ranges.push(at_least_one(place(start)..place(end)));
    }
    let is_cut = window.end < line.end;
    out.extend([&*printable(&text[window]), if is_cut { "…" } else { "" }]);
}
