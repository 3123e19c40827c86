//! How far each entry point was verified, and what was used of each signature.

use std::fmt;
use std::sync::Arc;

use rootsig::Options;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report};
use rootsig::text::quote;
use rootsig_shader::Verifier;

use crate::analysis::{Entry, ShaderFile};
use crate::associate::{Associated, Association, ShaderRef};

/// The reasons that are kept for one entry point.
const MAX_REASONS: usize = 16;

/// How far an entry point was verified, whether or not it fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// It has a signature, and was read whole.
    Verified,
    /// It has a signature, but may use more than is known.
    Partial,
    /// It has no signature.
    Unchecked,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["verified", "partial", "unchecked"][*self as usize])
    }
}

#[derive(Clone)]
pub(crate) struct ShaderStatus {
    pub shader: ShaderRef,
    /// Its global signature, or else its local one.
    pub signature: Option<Associated>,
    pub status: Status,
    /// Why it is not verified.
    pub reasons: Vec<String>,
    /// Whether it is unchecked, and the user has shown no sign of knowing that.
    pub wants_advice: bool,
}

impl ShaderStatus {
    pub(super) fn new(file: &Arc<ShaderFile>, association: &Association) -> Self {
        let mut this = Self {
            shader: ShaderRef { file: Arc::clone(file), index: association.shader },
            signature: association.signatures().next().cloned(),
            status: Status::Verified,
            reasons: Vec::new(),
            wants_advice: false,
        };
        if this.signature.is_none() {
            this.limit(
                Status::Unchecked,
                association.lack.as_deref().unwrap_or("it has no root signature"),
            );
        }
        this
    }

    /// Makes it no better than `status`.
    pub fn limit(&mut self, status: Status, reason: &str) {
        self.status = self.status.max(status);
        if self.reasons.len() < MAX_REASONS && !self.reasons.iter().any(|known| known == reason) {
            self.reasons.push(reason.to_owned());
        }
    }

    pub fn location(&self) -> Location {
        self.shader.file.location_of(self.shader.index)
    }

    /// For one that is unchecked. It is yet to be given its lint's level.
    pub fn to_report(&self) -> Report {
        let name = self.shader.shader().name.as_deref().map_or("the shader".to_owned(), quote);
        let message = format!("{name} is not verified, since {}", self.reasons[0]);
        let report = Diagnostic::new(Code::UncheckedShader, self.location(), message);
        if self.signature.is_some() {
            report.with_caption("needs another signature")
        } else {
            report
        }
    }
}

/// What some shaders use of one signature.
pub(crate) struct Usage {
    pub entry: Arc<Entry>,
    pub(super) verifier: Verifier,
    options: Options,
    /// False if a shader does not fit, or may use more than is known.
    pub is_whole: bool,
}

impl Usage {
    pub(super) fn new(entry: &Arc<Entry>, verifier: Verifier, options: &Options) -> Self {
        Self { entry: Arc::clone(entry), verifier, options: options.clone(), is_whole: true }
    }

    /// Whether any of its notes would be shown.
    pub fn is_wanted(&self) -> bool {
        [Code::UnusedParameter, Code::WideVisibility]
            .iter()
            .any(|&it| self.options.severity(it).is_some())
    }

    /// Adds what other shaders use of the same signature.
    pub fn merge(&mut self, other: &Self) {
        self.verifier.merge(&other.verifier);
        self.is_whole &= other.is_whole;
    }

    /// Notes on parameters that are unused, or more widely visible than they need be.
    pub fn notes(&self) -> impl Iterator<Item = Report> {
        let notes = self.verifier.notes().into_iter().filter(|_| self.is_whole);
        notes.filter_map(|note| self.options.leveled_in_place(self.entry.locate(note)))
    }
}
