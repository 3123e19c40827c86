//! Lays out the signatures in an input.

use std::path::Path;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Edit, Report, Source, Span};
use rootsig::format::Indent;

use super::batch::Batch;
use crate::diagnosed::Fallible;
use crate::formats::{Form, Input};
use crate::project::{Member, Origin, Progress, Project, in_parallel};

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
    pub fn formatted(&self) -> Fallible<Formatted> {
        self.formatted_where(Indent::default(), |_| true)
    }

    /// Makes only the edits that are `wanted`.
    fn formatted_where(
        &self,
        indent: Indent,
        wanted: impl Fn(Span) -> bool,
    ) -> Fallible<Formatted> {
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

    /// The path, and the text before and after.
    pub fn texts(&self) -> (&Path, &str, String) {
        let old = self.source.text();
        (self.source.path(), old, rootsig::format::apply(old, &self.edits))
    }
}

impl Project {
    /// Lays out each input, or the signature that its origin names. A file that is laid out
    /// already gives `None`.
    pub fn format_all(
        &self,
        origins: &[Origin],
        progress: Progress,
    ) -> Batch<Fallible<Option<Formatted>>> {
        let (members, reports) = self.sources(origins);
        let format = |member: &Member| {
            let formatted = self.format(&member.origin)?;
            let is_needed = member.origin.path().is_none() || !formatted.edits.is_empty();
            Ok(is_needed.then_some(formatted))
        };
        let mut results = Vec::new();
        in_parallel(&members, progress, format, |it, result| results.push((it.clone(), result)));
        Batch { results, skipped: Vec::new(), reports }
    }

    fn format(&self, origin: &Origin) -> Fallible<Formatted> {
        let builds = self.builds_of(origin)?;
        let input = self.read(origin)?.with_extensions_of(&builds.shared);
        let indent = self.request.indent;
        let Some(name) = origin.name() else { return input.formatted_where(indent, |_| true) };
        let entry = self.analyze(input.clone(), &builds)?[0].choose(Some(name))?;
        let literals = entry.in_hlsl().into_iter().flat_map(|signature| signature.literals());
        let own = literals.filter(|it| it.source().path() == input.path);
        let spans: Vec<Span> = own.filter_map(|literal| literal.span()).collect();
        input.formatted_where(indent, |edit| spans.iter().any(|span| edit.touches(span.start())))
    }
}
