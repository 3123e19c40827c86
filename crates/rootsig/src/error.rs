//! Why an input gave no result.

use std::fmt;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Report, Source, Span};
use crate::limits::MAX_FILE_BYTES;
use crate::model::Description;

/// Why there is no signature.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    description: Option<Description>,
}

impl Error {
    /// At least one error, and any warnings, in the order of the input.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What the input says, if it was read whole and only failed validation.
    pub fn description(&self) -> Option<&Description> {
        self.description.as_ref()
    }

    /// The diagnostics, placed in the source that was read.
    pub fn locate(&self, source: &Arc<Source>) -> Vec<Report> {
        self.diagnostics.iter().map(|it| it.clone().locate(source)).collect()
    }

    /// The diagnostics as the command line draws them, with excerpts of the `text` that was read
    /// from `path`. For a signature that was built in code, give an empty text.
    #[cfg(feature = "render")]
    pub fn to_human(&self, path: impl Into<std::path::PathBuf>, text: &str, color: bool) -> String {
        let reports = self.locate(&Source::new(path, text));
        reports.iter().map(|it| it.to_human(color)).collect::<Vec<_>>().join("\n")
    }

    /// The same error, for an input that begins at byte `start` of a larger one.
    #[doc(hidden)]
    pub fn shifted(mut self, start: usize) -> Self {
        let shift = |span: Span| span.shifted(start);
        let shifted = |it: Diagnostic| it.map(shift, |span| Some(shift(span)));
        self.diagnostics = self.diagnostics.into_iter().map(shifted).collect();
        self
    }

    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self::invalid(diagnostics, None)
    }

    pub(crate) fn invalid(diagnostics: Vec<Diagnostic>, description: Option<Description>) -> Self {
        Self { diagnostics, description }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(vec![diagnostic])
    }
}

/// Prints each error on a line.
impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        formatter.write_str(&errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}

/// Refuses an input too large for [`Span`]s and for the other limits' sake.
pub(crate) fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let message = format!("the input exceeds the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Err(Diagnostic::new(Code::Limit, Span::WHOLE, message).into())
}
