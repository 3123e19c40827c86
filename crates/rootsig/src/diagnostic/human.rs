//! Reports for people, drawn by ariadne.
//!
//! ariadne never sees a whole file. It gets excerpts: the labelled lines, cut down to what is near
//! a label and made printable. That keeps a very long line readable, and the work small.

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use ariadne::{Color, Config, Fmt, IndexType, ReportKind};
use rootsig_text::printable;

use super::{Location, Report, Severity, Span};

/// Lines up to this many bytes are shown whole.
const WHOLE_LINE: usize = 110;
/// Bytes kept on each side of a label in a longer line.
const CONTEXT: usize = 24;
/// Bytes of a label that are underlined in a longer line.
const UNDERLINE: usize = 56;
/// Labels further apart than this many lines go in separate excerpts.
const NEAR_LINES: usize = 40;
/// Ends an excerpt's heading. ariadne appends a position in the excerpt, which is then cut off.
const HEADING_END: char = '\u{1}';

struct Mark<'a> {
    place: &'a Location,
    span: Span,
    line: usize,
    message: &'a str,
    color: Color,
}

/// Nearby lines of one source, and where its marks are in them.
struct Excerpt {
    heading: String,
    source: ariadne::Source,
    ranges: Vec<Range<usize>>,
}

struct Excerpts(Vec<Excerpt>);

impl ariadne::Cache<usize> for Excerpts {
    type Storage = String;

    fn fetch(&mut self, &id: &usize) -> Result<&ariadne::Source, impl fmt::Debug> {
        self.0.get(id).map(|excerpt| &excerpt.source).ok_or(id)
    }

    fn display<'a>(&self, &id: &'a usize) -> Option<impl fmt::Display + 'a> {
        self.0.get(id).map(|excerpt| format!("{}{HEADING_END}", excerpt.heading))
    }
}

impl Report {
    /// The report with excerpts of its sources, in ANSI colours if `color` is set.
    pub fn to_human(&self, color: bool) -> String {
        let tint = match self.severity {
            Severity::Error => Color::Red,
            Severity::Warning => Color::Yellow,
            Severity::Note => Color::Cyan,
        };
        let kind = format!("{}[{}]", self.severity, self.code);
        let mut out = format!("{}: {}\n", kind.fg(color.then_some(tint)), printable(&self.message));
        let fixes = self.fixes.iter().map(|fix| ("fix", &fix.message));
        let footers = self.notes.iter().map(|note| ("note", note)).chain(fixes);

        let caption = if self.caption.is_empty() { "here" } else { &self.caption };
        let related = self.labels.iter().map(|label| (&label.place, &*label.message, Color::Blue));
        let mut marks = Vec::new();
        for (index, (place, message, color)) in
            [(&self.place, caption, tint)].into_iter().chain(related).enumerate()
        {
            if let Some(span) = place.text_span() {
                let line = place.source().line_of(span.start());
                marks.push(Mark { place, span, line, message, color });
            } else {
                let offset = place.span().map(|it| format!(", byte {}", it.start()));
                let has_words = index > 0 || !self.caption.is_empty();
                let words =
                    if has_words { format!(": {}", printable(message)) } else { String::new() };
                let _ = writeln!(out, "  --> {place}{}{words}", offset.unwrap_or_default());
            }
        }
        out += &draw(group(marks), color);
        for (word, text) in footers {
            let _ = writeln!(out, "  = {word}: {}", printable(text));
        }
        out
    }
}

/// Gathers marks that are near each other. The first of each group gives the group its heading.
fn group(marks: Vec<Mark<'_>>) -> Vec<Vec<Mark<'_>>> {
    let mut groups: Vec<Vec<Mark<'_>>> = Vec::new();
    for mark in marks {
        let is_near = |first: &Mark<'_>| {
            Arc::ptr_eq(first.place.source(), mark.place.source())
                && first.line.abs_diff(mark.line) <= NEAR_LINES
        };
        match groups.iter_mut().find(|group| is_near(&group[0])) {
            Some(group) => group.push(mark),
            None => groups.push(vec![mark]),
        }
    }
    groups
}

fn draw(groups: Vec<Vec<Mark<'_>>>, color: bool) -> String {
    let config = Config::new().with_index_type(IndexType::Char).with_color(color);
    let mut report = ariadne::Report::build(ReportKind::Error, (0, 0..0)).with_config(config);
    let (mut excerpts, mut numbers, mut order) = (Vec::new(), Vec::new(), 0);
    for (id, mut marks) in groups.into_iter().enumerate() {
        let heading = marks[0].place.to_string();
        marks.sort_by_key(|mark| mark.span);
        numbers.extend(marks.chunk_by(|a, b| a.line == b.line).map(|marks| marks[0].line));
        let excerpt = Excerpt::new(heading, &marks);
        for (mark, range) in marks.iter().zip(&excerpt.ranges) {
            let label = ariadne::Label::new((id, range.clone())).with_order(order);
            let label = label.with_message(printable(mark.message));
            report.add_label(if color { label.with_color(mark.color) } else { label });
            order += 1;
        }
        excerpts.push(excerpt);
    }
    let mut drawing = Vec::new();
    report.finish().write(Excerpts(excerpts), &mut drawing).expect("a Vec takes any write");

    // The first line is ariadne's title, which ours replaces.
    let mut out = String::new();
    let width = numbers.iter().max().map_or(0, |most| most.to_string().len());
    let mut numbers = numbers.into_iter();
    for line in String::from_utf8_lossy(&drawing).lines().skip(1) {
        let (margin, line) = line.split_at(line.find(['╭', '├', '│', '┆', '╯']).unwrap_or(0));
        out += &renumber(margin, width, &mut numbers);
        match line.split_once(HEADING_END) {
            Some((heading, rest)) => out.extend([heading, &rest[rest.find(' ').unwrap_or(0)..]]),
            None => out += line.trim_end(),
        }
        out.push('\n');
    }
    out
}

/// A margin with the file's own line number, where ariadne has counted from the excerpt's start.
fn renumber(margin: &str, width: usize, numbers: &mut impl Iterator<Item = usize>) -> String {
    let (color, shown) = margin.split_at(margin.rfind('m').map_or(0, |last| last + 1));
    let color = color.trim_start();
    if shown.contains('─') {
        return color.to_owned() + &"─".repeat(width + 2);
    }
    let number = if shown.trim().is_empty() { None } else { numbers.next() };
    format!("{color} {:>width$} ", number.map_or(String::new(), |it| it.to_string()))
}

impl Excerpt {
    /// `marks` are of one source, in its order.
    fn new(heading: String, marks: &[Mark<'_>]) -> Self {
        let (mut text, mut ranges) = (String::new(), Vec::new());
        let mut line = marks[0].line;
        for marks in marks.chunk_by(|a, b| a.line == b.line) {
            // ariadne shows only labelled lines, so those between need only be counted.
            text += &"\n".repeat(marks[0].line - line);
            line = marks[0].line;
            push_line(&mut text, &mut ranges, marks);
        }
        // Given bytes, ariadne takes a later excerpt's offset for characters, and can panic.
        let chars = |offset: usize| text[..offset].chars().count();
        let ranges = ranges.into_iter().map(|it| chars(it.start)..chars(it.end)).collect();
        Self { heading, source: text.into(), ranges }
    }
}

/// Appends the parts of a line that are near its `marks`, and the marks' ranges in the result.
fn push_line(out: &mut String, ranges: &mut Vec<Range<usize>>, marks: &[Mark<'_>]) {
    let source = marks[0].place.source();
    let (text, line) = (source.text(), source.line(marks[0].line).range());
    let (context, underline) =
        if line.len() <= WHOLE_LINE { (WHOLE_LINE, WHOLE_LINE) } else { (CONTEXT, UNDERLINE) };
    let clamp = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));

    let mut window = line.start..line.start;
    for mark in marks {
        let start = clamp(mark.span.start());
        let end = clamp(mark.span.end().clamp(start, start + underline));
        let context_start = clamp(start.saturating_sub(context));
        if context_start > window.end {
            out.extend([&*printable(&text[window]), "…"]);
            window = context_start..context_start;
        }
        window.end = window.end.max(clamp(end + context));
        let place = |offset: usize| out.len() + printable(&text[window.start..offset]).len();
        // An empty span is drawn under the next character, or under the blank added at the end.
        let next = text[start..line.end].chars().next();
        let width = next.map_or(1, |next| printable(next.encode_utf8(&mut [0; 4])).len());
        ranges.push(place(start)..place(end).max(place(start) + width));
    }
    out.extend([&*printable(&text[window.clone()]), if window.end < line.end { "…" } else { " " }]);
}
