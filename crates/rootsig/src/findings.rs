//! Collects one signature's diagnostics, applying lint levels and the limit on their number.

use crate::diagnostic::{Allowance, Code, Diagnostic, Fix, Severity, Span};
use crate::limits::MAX_DIAGNOSTICS;
use crate::model::RootElement;
use crate::options::Options;
use crate::sort::StableSort;

/// Gives the edits that turn the element at a span from the first of two into the second.
type Rewrite<'a> = &'a dyn Fn(Span, &RootElement, &RootElement) -> Option<Fix>;

pub(crate) struct Findings<'a> {
    pub options: &'a Options,
    /// Only source text has this.
    pub rewrite: Option<Rewrite<'a>>,
    /// The lints that its comments turn off.
    pub allowed: Vec<Allowance>,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl<'a> Findings<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            rewrite: None,
            allowed: Vec::new(),
            diagnostics: Vec::new(),
            errors: 0,
            warnings: 0,
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether more errors would be dropped, so that there is no use in looking for them.
    pub fn is_full(&self) -> bool {
        self.errors > MAX_DIAGNOSTICS
    }

    /// Whether a diagnostic with this code would be kept.
    pub fn wants(&self, code: Code) -> bool {
        self.options.severity(code).is_some_and(|severity| self.count(severity) <= MAX_DIAGNOSTICS)
    }

    #[cold]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let Some(diagnostic) = self.options.leveled(diagnostic) else { return };
        if self.options.is_allowed_by(&self.allowed, diagnostic.place, diagnostic.code) {
            return;
        }
        let severity = diagnostic.severity;
        let count = self.count(severity);
        if count < MAX_DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        } else if count == MAX_DIAGNOSTICS {
            let message = format!("over {MAX_DIAGNOSTICS} {severity}s; the rest are not shown");
            let notice = Diagnostic::new(Code::Limit, diagnostic.place, message);
            self.diagnostics.push(notice.with_severity(severity));
        }
        if severity == Severity::Error {
            self.errors += 1;
        } else {
            self.warnings += 1;
        }
    }

    /// The suggestion to change the element at `span`, if the input is text that can be edited.
    #[cold]
    pub fn suggestion(&self, span: Span, old: &RootElement, new: RootElement) -> Option<Fix> {
        self.rewrite?(span, old, &new)
    }

    /// Reports a form that only some compilers take. `refusers` are the lints of the others.
    #[cold]
    pub fn unportable(&mut self, refusers: &[Code], span: Span, form: &str, advice: &str) {
        let wanted: Vec<Code> = refusers.iter().copied().filter(|&code| self.wants(code)).collect();
        for code in wanted {
            let compiler = match code {
                Code::NotInDxc => "DXC",
                Code::NotInFxc => "FXC",
                _ => "Clang 22",
            };
            self.push(Diagnostic::new(code, span, format!("{compiler} refuses {form}; {advice}")));
        }
    }

    /// The diagnostics in the order of the text, with any notice of a limit last.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.stable_sort_by_key(|it| (it.code == Code::Limit, it.place.start()));
        self.diagnostics
    }

    fn count(&self, severity: Severity) -> usize {
        if severity == Severity::Error { self.errors } else { self.warnings }
    }
}
