//! Reports for people, drawn by ariadne.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use ariadne::{Color, Config, Fmt, ReportKind};

use super::excerpt::Excerpt;
use super::{Location, Report, Severity, Span};
use crate::sort::StableSort;
use crate::text::{printable, quote};

/// Labels further apart than this many lines go in separate excerpts.
const NEAR_LINES: usize = 40;

/// A place, and what is said there.
struct Mark<'a> {
    place: &'a Location,
    words: &'a str,
    color: Color,
    is_primary: bool,
}

impl Mark<'_> {
    fn span(&self) -> Span {
        self.place.span().unwrap_or_default()
    }

    fn is_near(&self, other: &Self) -> bool {
        let line = |mark: &Self| mark.place.source().line_of(mark.span().start());
        Arc::ptr_eq(self.place.source(), other.place.source())
            && self.place.text_span().is_some()
            && other.place.text_span().is_some()
            && line(self).abs_diff(line(other)) <= NEAR_LINES
    }

    /// A line for a mark that has no excerpt.
    fn to_line(&self) -> String {
        let detail = match (self.place.text_span(), self.place.span()) {
            (Some(span), _) => {
                let text = self.place.source().text().get(span.range()).unwrap_or_default();
                format!(", {}", quote(text))
            }
            (None, Some(span)) => format!(", byte {}", span.start()),
            (None, None) => String::new(),
        };
        let colon = if self.words.is_empty() { "" } else { ": " };
        printable(&format!("  --> {}{detail}{colon}{}", self.place, self.words)).into_owned() + "\n"
    }
}

impl Report {
    /// The report with excerpts of its sources, in ANSI colours if `color` is set.
    ///
    /// On Windows, a program that has no console gets colours only after `yansi::enable()`.
    pub fn to_human(&self, color: bool) -> String {
        let tint = match self.severity {
            Severity::Error => Color::Red,
            Severity::Warning => Color::Yellow,
            Severity::Note => Color::Cyan,
        };
        let kind = format!("{}[{}]", self.severity, self.code);
        let mut clauses = clauses(&self.message);
        let help = (clauses.len() > 1).then(|| clauses.pop()).flatten();
        let title = self.title.as_deref().unwrap_or_else(|| clauses.remove(0));
        let mut out = format!("{}: {}\n", kind.fg(color.then_some(tint)), printable(title));

        let mut drawing = Drawing::default();
        for marks in group(self.marks(tint)) {
            let spans: Vec<Span> = marks.iter().map(Mark::span).collect();
            let is_primary = marks.iter().any(|mark| mark.is_primary);
            let excerpt = marks[0].place.text_span().and_then(|_| {
                let primary = self.place.span().filter(|_| is_primary);
                Excerpt::new(marks[0].place.source(), &spans, primary)
            });
            match excerpt {
                Some(excerpt) => drawing.sections.push(Section { excerpt, marks }),
                None => out.extend(marks.iter().map(Mark::to_line)),
            }
        }
        out += &drawing.draw(color);

        let help = help.filter(|help| self.fixes.iter().all(|fix| fix.message != *help));
        let notes = clauses.into_iter().chain(self.notes.iter().map(String::as_str));
        let fixes = self.fixes.iter();
        let fixes = fixes.map(|it| (if it.is_safe { "fix" } else { "suggestion" }, &*it.message));
        for (kind, text) in
            notes.map(|it| ("note", it)).chain(help.map(|it| ("help", it))).chain(fixes)
        {
            out += &format!("  = {kind}: {}\n", printable(text));
        }
        out
    }

    fn marks(&self, tint: Color) -> impl Iterator<Item = Mark<'_>> {
        let is_bare = self.caption.is_empty() && self.place.text_span().is_some();
        let words = if is_bare { self.code.caption() } else { &self.caption };
        let primary = Mark { place: &self.place, words, color: tint, is_primary: true };
        let related = self.labels.iter().map(|label| Mark {
            place: &label.place,
            words: &label.message,
            color: Color::Blue,
            is_primary: false,
        });
        [primary].into_iter().chain(related)
    }
}

/// The parts of a message between its semicolons, but for those in quoted text.
fn clauses(message: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_clause = |c: char| {
        is_quoted ^= c == '`';
        c == ';' && !is_quoted
    };
    message.split(ends_clause).map(str::trim_start).collect()
}

/// Gathers marks that are near each other, each group in the order of its text.
fn group<'a>(marks: impl Iterator<Item = Mark<'a>>) -> Vec<Vec<Mark<'a>>> {
    let mut groups: Vec<Vec<Mark<'_>>> = Vec::new();
    for mark in marks {
        match groups.iter_mut().find(|group| group[0].is_near(&mark)) {
            Some(group) => group.push(mark),
            None => groups.push(vec![mark]),
        }
    }
    groups.iter_mut().for_each(|group| group.stable_sort_by_key(Mark::span));
    groups
}

struct Section<'a> {
    excerpt: Excerpt<'a>,
    marks: Vec<Mark<'a>>,
}

/// One frame. ariadne knows each of its sections as a source, by index.
#[derive(Default)]
struct Drawing<'a> {
    sections: Vec<Section<'a>>,
}

impl Drawing<'_> {
    fn draw(self, color: bool) -> String {
        let Some(first) = self.sections.first() else { return String::new() };
        let heading = first.excerpt.heading;
        let mut report = ariadne::Report::build(ReportKind::Error, (0, heading..heading))
            .with_config(Config::new().with_color(color));
        let mut labels = Vec::new();
        for (id, Section { excerpt, marks }) in self.sections.iter().enumerate() {
            for (mark, range) in marks.iter().zip(&excerpt.ranges) {
                let line = excerpt.text.get_offset_line(range.start).map(|(_, line, _)| line);
                let label = ariadne::Label::new((id, range.clone())).with_color(mark.color);
                // On one line the rightmost label comes first, so that no arrows cross.
                let position = (id, line, Reverse(range.start));
                labels.push((position, label.with_message(printable(mark.words))));
            }
        }
        labels.stable_sort_by_key(|(position, _)| *position);
        report.add_labels(labels.into_iter().zip(0..).map(|((_, it), order)| it.with_order(order)));
        let mut drawn = Vec::new();
        report.finish().write(self, &mut drawn).expect("a Vec takes any write");

        // ariadne's own title has no form in which `error[code]` is ever without colour.
        let drawn = String::from_utf8_lossy(&drawn);
        drawn.lines().skip(1).flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

impl ariadne::Cache<usize> for Drawing<'_> {
    type Storage = String;

    fn fetch(&mut self, &id: &usize) -> Result<&ariadne::Source, impl fmt::Debug> {
        self.sections.get(id).map(|section| &*section.excerpt.text).ok_or(id)
    }

    fn display<'a>(&self, &id: &'a usize) -> Option<impl fmt::Display + 'a> {
        self.sections.get(id).map(|section| section.marks[0].place.source().whole())
    }
}
