//! A line of literals that was meant to continue a macro, and does not.

use rootsig::diagnostic::{Code, Diagnostic, Edit, Location, Report, Span};
use rootsig::text::quote;

use crate::source::file::File;
use crate::source::lexer::{TokenKind, lex};
use crate::source::map::{FileSpan, SourceMap};
use crate::source::outline::SegmentKind;

/// Bytes after a macro's end in which a line that it has lost is looked for.
const NEARBY: usize = 400;

/// The lines that one fix joins to a macro.
const MOST_LINES: usize = 256;

/// A warning if the macro defined at `name` ends just before a line that begins with a literal.
/// The signature would otherwise compile without that line, and nothing would be said.
pub(crate) fn lost_line(source_map: &SourceMap, name: FileSpan) -> Option<Report> {
    let file = source_map.file(name);
    let index = file.segments.partition_point(|segment| segment.body.end() < name.span.end());
    let segment = file.segments.get(index)?;
    let last = file.lexemes(segment).last()?.span;
    let end = last.end();
    let nearby = |from: usize| &file.text()[from..file.text().floor_char_boundary(from + NEARBY)];
    let literal_at = |from: usize| {
        let blanks = nearby(from).find(|c: char| !c.is_ascii_whitespace())?;
        nearby(from)[blanks..].starts_with('"').then_some(from + blanks)
    };

    let comment = nearby(end).trim_start_matches([' ', '\t']).strip_prefix("//");
    let (start, cause) = if let Some(comment) = comment
        && let Some(splice) = file.next_splice(end + nearby(end).len() - comment.len())
        && splice < segment.body.end()
        && let Some(start) = literal_at(splice)
    {
        (start, "the `//` comment above runs on past its `\\`; write it as `/* … */`")
    } else {
        file.segments.get(index + 1).filter(|next| next.kind == SegmentKind::Text)?;
        (literal_at(segment.body.end())?, "the line above does not end in `\\`")
    };
    let message =
        format!("this line is not part of {}, since {cause}", quote(source_map.slice(name)));
    let report = Diagnostic::new(Code::LostLine, file.locate((start..start + 1).into()), message)
        .with_caption("left out of the signature")
        .with_label(file.locate(last), "the macro ends here");
    Some(match continuation(file, file.saved_span(last).end()) {
        Some(edits) => report.with_suggestion("continue the macro with `\\`", edits),
        None => report,
    })
}

/// The edits that join to a macro all the lines of literals that follow it. `end` is that of its
/// last token, in the file as it was saved.
fn continuation(file: &File, end: usize) -> Option<Vec<Edit<Location>>> {
    let source = &file.source;
    let text = source.text();
    let mut edits = Vec::new();
    let mut needed = 0;
    let mut tail = Span::from(end..source.line(source.line_of(end)).end());
    for number in (source.line_of(end) + 1..=source.line_of(text.len())).take(MOST_LINES) {
        let line = source.line(number);
        let content = text[line.range()].trim_start();
        let is_lost = content.starts_with('"');
        if !is_lost && !content.starts_with("//") && !matches!(content.trim_end(), "" | "\\") {
            break;
        }
        let old = &text[tail.range()];
        let new = continued(old)?;
        edits.extend((new != old).then(|| Edit::new(source.at(tail), new)));
        if is_lost {
            needed = edits.len();
        }
        let tokens = lex(text, line).filter(|it| it.kind != TokenKind::Other);
        tail = (tokens.last().map_or(line.start(), |it| it.span.end())..line.end()).into();
    }
    edits.truncate(needed);
    (!edits.is_empty()).then_some(edits)
}

/// What follows a line's last token, changed so that the macro goes on past it.
fn continued(tail: &str) -> Option<String> {
    let plain = tail.trim_end().trim_end_matches('\\').trim_end();
    match plain.split_once("//") {
        Some(_) if plain.contains("/*") || plain.contains("*/") => None,
        Some((before, comment)) => Some(format!("{before}/*{comment} */ \\")),
        None if tail.trim_end().ends_with('\\') => Some(tail.to_owned()),
        None => Some(format!("{plain} \\")),
    }
}
