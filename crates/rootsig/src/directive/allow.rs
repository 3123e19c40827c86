//! `// rootsig: allow(…)`, which turns lints off for one line.

use std::ops::Range;

use super::{ALLOW, Comment, Directive, PREFIX, read};
use crate::diagnostic::{Allowance, Code, Edit, Fix, Location, Report, Span};
use crate::options::{Options, Purpose};
use crate::sort::StableSort;

/// The lints that a text's comments turn off, each with its line, in order.
pub(crate) fn allowances(text: &str, comments: &[Comment]) -> Vec<Allowance> {
    let mut allowed: Vec<Allowance> = Vec::new();
    // Comments that stand one above another are all for the code below them.
    let mut later: Option<(Span, Range<usize>)> = None;
    for comment in comments.iter().rev() {
        let rest =
            text[comment.subject..].trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        let start = text.len() - rest.len();
        let line = match later {
            Some((span, line)) if span.start() == start || span == comment.span => line,
            _ => start..start + rest.find(['\r', '\n']).unwrap_or(rest.len()),
        };
        if let Directive::Allow(code) = comment.directive {
            allowed.push((line.clone(), code));
        }
        later = Some((comment.span, line));
    }
    allowed.stable_sort_by_key(|(line, _)| line.start);
    allowed
}

impl Options {
    pub(crate) fn is_allowed_by(&self, allowances: &[Allowance], place: Span, code: Code) -> bool {
        let before =
            &allowances[..allowances.partition_point(|(line, _)| line.start <= place.start())];
        let mut on_line = before.iter().rev().take_while(|(line, _)| place.start() <= line.end);
        code.is_lint()
            && on_line.any(|&(_, allowed)| allowed == code)
            && !(self.purpose == Purpose::Build && code.stops_builds())
    }

    /// Whether a comment turns a report's lint off where it is.
    pub fn is_allowed_in_place(&self, report: &Report) -> bool {
        let Some(span) = report.place.span() else {
            return false;
        };
        let source = report.place.source();
        let lines =
            source.allowed.get_or_init(|| allowances(source.text(), &read(source.text()).0));
        self.is_allowed_by(lines, span, report.code)
    }

    /// As [`Self::leveled`], and `None` if a comment turns its lint off.
    pub fn leveled_in_place(&self, report: Report) -> Option<Report> {
        self.leveled(report).filter(|report| !self.is_allowed_in_place(report))
    }
}

/// The edit that adds the comment that would turn off a report, if it is a lint's.
pub fn allowing(report: &Report) -> Option<Fix<Location>> {
    let source = report.place.source();
    let span =
        report.place.span().filter(|_| report.code.is_lint() && !source.text().is_empty())?;
    let line = source.line(source.line_of(span.start()));
    let (before, text) = (&source.text()[..line.start()], &source.text()[line.range()]);
    let indent = &text[..text.len() - text.trim_start().len()];
    let words = format!("{PREFIX} {ALLOW}({})", report.code);
    let line_end = if source.text().contains("\r\n") { "\r\n" } else { "\n" };
    // A line of its own would cut a macro short.
    let comment = match before.trim_end().ends_with('\\') {
        true => format!("/* {words} */ "),
        false => format!("// {words}{line_end}{indent}"),
    };
    let edit = Edit::new(source.at(Span::at(line.start() + indent.len())), comment);
    Some(Fix {
        message: format!("allow `{}` on this line", report.code),
        edits: vec![edit],
        is_safe: false,
    })
}
