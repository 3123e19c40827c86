//! Lays out the signatures in HLSL that are written as plain literals.
//!
//! This reads the file alone, without preprocessing, so that every branch of an `#if` is reached.

use std::sync::Arc;

use rootsig::Resemblance;
use rootsig::diagnostic::{Edit, Source, Span};
use rootsig::format::Indent;
use rootsig::text::newline_of;

use super::plain::{Plain, plain_declarations};
use crate::source::file::File;
use crate::source::keyword::Kind;
use crate::source::outline::{Segment, SegmentKind};

/// The longest line on which a signature of one element may stay beside its declaration.
const WIDTH: usize = 100;

/// The edits that lay out a file's signatures, in order.
///
/// A signature is left alone unless it is a run of literals that can be read, with no macro,
/// comment or unusual escape among them, and no other literal before them on the line.
///
/// ```
/// let source = rootsig::diagnostic::Source::new("a.hlsl", "#define RS \"CBV( b0 ),SRV(t0)\"\n");
/// let formatted = rootsig::format::apply(source.text(), &rootsig_hlsl::format(&source, Default::default()));
/// assert_eq!(formatted, "#define RS \\\n    \"CBV(b0), \" \\\n    \"SRV(t0)\"\n");
/// ```
pub fn format(source: &Arc<Source>, indent: Indent) -> Vec<Edit> {
    let file = File::new(Arc::clone(source));
    let formatter = Formatter { file: &file, newline: newline_of(source.text()), indent };
    let mut edits = Vec::new();
    for segment in &file.segments {
        let plain = plain_declarations(&file, segment);
        edits.extend(plain.iter().filter_map(|it| formatter.literals(it, segment)));
    }
    edits
}

struct Formatter<'a> {
    file: &'a File,
    newline: &'static str,
    indent: Indent,
}

impl Formatter<'_> {
    /// The edit for a declaration's literals, from the end of the token before them.
    fn literals(&self, plain: &Plain, segment: &Segment) -> Option<Edit> {
        let before = plain.head.last()?;
        let mut text = String::new();
        let mut end = before.span.end();
        for literal in plain.literals {
            let has_comment = !self.file.text()[end..literal.span.start()].trim_ascii().is_empty();
            if has_comment {
                return None;
            }
            let inside = self.file.slice((literal.span.start() + 1..literal.span.end() - 1).into());
            text += &["\\n", "\\r", "\\t"]
                .iter()
                .fold(inside.to_owned(), |text, escape| text.replace(escape, " "));
            end = literal.span.end();
        }
        if plain.kind == Kind::Macro && rootsig::resembles(&text) != Resemblance::Signature {
            return None;
        }
        let lines =
            rootsig::format::literals(&text, self.indent).filter(|lines| !lines.is_empty())?;

        let source = &self.file.source;
        let start = self.file.saved_span(before.span).end();
        let span = Span::from(start..self.file.saved_span(Span::at(end)).end());
        let lead = &source.text()[source.line(source.line_of(start)).start()..start];
        // An edit to an earlier literal would move this one, and so change its next layout.
        // Searching from the end keeps a long line from being read once for each signature.
        if lead.rfind('"').is_some() {
            return None;
        }
        let is_beside =
            source.text()[span.range()].trim_start_matches([' ', '\t']).starts_with('"');
        let gap = if self.file.slice(before.span) == "(" { "" } else { " " };
        let laid_out = match &lines[..] {
            [only] if is_beside && lead.len() + only.len() + 3 <= WIDTH => format!("{gap}{only}"),
            _ => {
                let margin = &lead[..lead.len() - lead.trim_start_matches([' ', '\t']).len()];
                let indent = self.indent.repeat(1);
                let splice = if segment.kind == SegmentKind::Define { " \\" } else { "" };
                lines
                    .iter()
                    .map(|line| format!("{splice}{}{margin}{indent}{line}", self.newline))
                    .collect()
            }
        };
        (source.text()[span.range()] != laid_out).then(|| Edit::new(span, laid_out))
    }
}
