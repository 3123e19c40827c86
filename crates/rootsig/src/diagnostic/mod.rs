//! Diagnostics as plain data, and the ways to show them.
//!
//! The compiler's diagnostics point at [`Span`]s of the input that it was given. Once
//! [located](Diagnostic::locate) in a [`Source`] they are [`Report`]s, which can be drawn.
//!
//! ```
//! use rootsig::diagnostic::{Code, Source};
//!
//! let source = Source::new("shadow.rootsig", "CBV(t0)");
//! let error = rootsig::compile(source.text(), &Default::default()).unwrap_err();
//! let report = error.diagnostics()[0].clone().locate(&source);
//! assert_eq!(report.code, Code::WrongRegister);
//! assert!(report.to_short().starts_with("shadow.rootsig:1:5: error[wrong-register]: "));
//! assert!(report.to_human(false).contains("CBV(t0)"));
//! ```

mod code;
#[cfg(feature = "decode")]
mod decode;
#[cfg(feature = "render")]
mod excerpt;
#[cfg(feature = "render")]
mod human;
#[cfg(feature = "json")]
mod json;
pub(crate) mod level;
mod lines;
mod remedy;
#[cfg(feature = "json")]
mod sarif;
mod source;
mod span;

use std::fmt;
use std::sync::Arc;

pub use code::Code;
pub(crate) use level::Level;
pub use level::Severity;
pub use remedy::{Remedy, Setting};
#[cfg(feature = "json")]
pub use sarif::sarif_log;
pub(crate) use source::Allowance;
pub use source::{Location, Position, Source};
pub use span::{Extent, Span};

/// A mistake or remark, at places of type `P`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic<P = Span> {
    /// How much it matters.
    pub severity: Severity,
    /// What kind of mistake it is.
    pub code: Code,
    /// One line that is complete by itself: what is wrong, and after its last `;` what to do.
    pub message: String,
    /// A few words for people to read first, where the message takes long to say what is wrong.
    pub title: Option<String>,
    /// The offending text.
    pub place: P,
    /// A few words to show at `place`; may be empty.
    pub caption: String,
    /// Other places that bear on it.
    pub labels: Vec<Label<P>>,
    /// Background, or further advice.
    pub notes: Vec<String>,
    /// Changes that would fix it, the likeliest first.
    pub fixes: Vec<Fix<P>>,
    /// The setting that would fix it.
    pub remedy: Option<Remedy>,
}

/// A diagnostic that knows its files.
pub type Report = Diagnostic<Location>;

/// A place that bears on a diagnostic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label<P = Span> {
    /// Where it is.
    pub place: P,
    /// What it has to do with the diagnostic.
    pub message: String,
}

/// A change to the source that fixes a diagnostic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix<P = Span> {
    /// What the change does, in the imperative.
    pub message: String,
    /// The edits, which go together.
    pub edits: Vec<Edit<P>>,
    /// Whether it may be made unseen, being the only reading. Any other is a suggestion.
    pub is_safe: bool,
}

/// A replacement of some text by other text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit<P = Span> {
    /// The text to replace; empty to insert.
    pub place: P,
    /// What takes its place.
    pub text: String,
}

impl<P> Edit<P> {
    /// An edit that puts `text` in place of what is at `place`.
    pub fn new(place: P, text: impl Into<String>) -> Self {
        Self { place, text: text.into() }
    }
}

impl<P> Diagnostic<P> {
    /// A diagnostic with its code's usual severity.
    pub fn new(code: Code, place: P, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code,
            message: message.into(),
            title: None,
            place,
            caption: String::new(),
            labels: Vec::new(),
            notes: Vec::new(),
            fixes: Vec::new(),
            remedy: None,
        }
    }

    /// Sets the severity.
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Sets the title.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the words shown at the offending text.
    pub fn with_caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Adds a place that bears on the diagnostic.
    pub fn with_label(mut self, place: P, message: impl Into<String>) -> Self {
        self.labels.push(Label { place, message: message.into() });
        self
    }

    /// Adds a note.
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds a [safe](Fix::is_safe) fix.
    pub fn with_fix(mut self, message: impl Into<String>, edits: impl Into<Vec<Edit<P>>>) -> Self {
        self.fixes.push(Fix { message: message.into(), edits: edits.into(), is_safe: true });
        self
    }

    /// Adds a fix that a person must review.
    pub fn with_suggestion(
        mut self,
        message: impl Into<String>,
        edits: impl Into<Vec<Edit<P>>>,
    ) -> Self {
        self.fixes.push(Fix { message: message.into(), edits: edits.into(), is_safe: false });
        self
    }

    /// Whether it leaves the input without a result.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Moves the diagnostic to other places. A fix is dropped unless `editable` places all of it.
    pub fn map<Q>(
        self,
        place: impl Fn(P) -> Q,
        editable: impl Fn(P) -> Option<Q>,
    ) -> Diagnostic<Q> {
        let label = |it: Label<P>| Label { place: place(it.place), message: it.message };
        let edit = |it: Edit<P>| Some(Edit { place: editable(it.place)?, text: it.text });
        let fix = |it: Fix<P>| {
            let edits = it.edits.into_iter().map(edit).collect::<Option<_>>()?;
            Some(Fix { message: it.message, edits, is_safe: it.is_safe })
        };
        Diagnostic {
            severity: self.severity,
            code: self.code,
            message: self.message,
            title: self.title,
            caption: self.caption,
            labels: self.labels.into_iter().map(label).collect(),
            notes: self.notes,
            remedy: self.remedy,
            fixes: self.fixes.into_iter().filter_map(fix).collect(),
            place: place(self.place),
        }
    }
}

impl Diagnostic {
    /// Places the diagnostic in the source that was compiled.
    pub fn locate(self, source: &Arc<Source>) -> Report {
        self.map(|span| source.at(span), |span| Some(source.at(span)))
    }
}

impl<P> fmt::Display for Diagnostic<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = crate::text::printable(&self.message);
        write!(formatter, "{}[{}]: {message}", self.severity, self.code)
    }
}

impl<P: fmt::Debug> std::error::Error for Diagnostic<P> {}
