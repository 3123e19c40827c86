//! Lays out the signatures in an input.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Edit, Report, Source, Span};
use rootsig::format::Indent;
use rootsig::text::printable;

use crate::form::Form;
use crate::input::Input;

/// An input with its signatures laid out.
#[derive(Debug)]
#[non_exhaustive]
pub struct Formatted {
    /// The new contents, in the encoding of the old.
    pub bytes: Vec<u8>,
    source: Arc<Source>,
    edits: Vec<Edit>,
}

impl Input {
    /// Lays out signature text, or the signatures in HLSL.
    pub fn formatted(&self) -> Result<Formatted, Vec<Report>> {
        self.formatted_where(Indent::default(), |_| true)
    }

    /// Makes only the edits that are `wanted`.
    pub(crate) fn formatted_where(
        &self,
        indent: Indent,
        wanted: impl Fn(Span) -> bool,
    ) -> Result<Formatted, Vec<Report>> {
        let (form, source) = self.decode().map_err(|report| vec![*report])?;
        let mut edits = match form {
            Form::Hlsl => rootsig_hlsl::format(&source, indent),
            Form::Text => {
                rootsig::format::edits(source.text(), indent).map_err(|it| it.locate(&source))?
            }
            _ => {
                let message = format!(
                    "only signature text and HLSL can be laid out, and this is {}; \
                     `decompile` prints it as text",
                    form.name()
                );
                return Err(vec![Diagnostic::new(Code::NoSignature, source.whole(), message)]);
            }
        };
        edits.retain(|edit| wanted(edit.place));
        Ok(Formatted { bytes: self.edited(&edits), source, edits })
    }
}

impl Formatted {
    /// If anything changed, the error for an input that should have been laid out already.
    /// Its fix is the whole change.
    pub fn complaint(&self) -> Option<Report> {
        let message = "the signature is not laid out as it should be; format this file";
        let diagnostic = Diagnostic::new(Code::Stale, self.edits.first()?.place, message)
            .with_caption("the first change is here")
            .with_fix("lay it out", self.edits.clone());
        Some(diagnostic.locate(&self.source))
    }

    /// The lines that changed, as a unified diff without context.
    pub fn to_diff(&self) -> String {
        let source = &self.source;
        let path = source.whole();
        let mut out = format!("--- {path}\n+++ {path}\n");
        let first_line = |edit: &Edit| source.line_of(edit.place.start());
        let last_line = |edit: &Edit| source.line_of(edit.place.end());
        let mut growth = 0_isize;
        for edits in self.edits.chunk_by(|a, b| first_line(b) <= last_line(a) + 1) {
            let line = first_line(&edits[0]);
            let start = source.line(line).start();
            let end = source.line(last_line(&edits[edits.len() - 1])).end();
            let old = &source.text()[start..end];
            let in_old = |edit: &Edit| {
                Edit::new((edit.place.start() - start..edit.place.end() - start).into(), &edit.text)
            };
            let new = rootsig::format::apply(old, &edits.iter().map(in_old).collect::<Vec<_>>());
            let [old, new] = [old, &new].map(|text| text.lines().collect::<Vec<_>>());
            let new_line = line.saturating_add_signed(growth);
            out += &format!("@@ -{line},{} +{new_line},{} @@\n", old.len(), new.len());
            out.extend(old.iter().map(|line| format!("-{}\n", printable(line))));
            out.extend(new.iter().map(|line| format!("+{}\n", printable(line))));
            growth += new.len() as isize - old.len() as isize;
        }
        out
    }
}
