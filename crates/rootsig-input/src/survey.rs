//! Checks many inputs together.
//!
//! A header's mistake is reported once, however many shaders include it. A macro is not judged on
//! its own if any input uses it as part of a signature.

use std::collections::HashSet;
use std::path::PathBuf;

use rootsig::Options;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Span};
use rootsig::limits::MAX_DIAGNOSTICS_IN_FILE;
use rootsig_hlsl::{Finder, Kind};

use crate::document::{Document, Entry};

/// A place that is the same however its file was reached.
type Place = (PathBuf, Option<Span>);

/// What makes two reports the same mistake.
type Mistake = (Place, Code, String);

/// What was found in one input.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Where each signature is declared, and whether as a macro.
    signatures: Vec<(Place, bool)>,
    /// The macros that are parts of those signatures.
    parts: Vec<Place>,
    findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
struct Finding {
    /// The macro that was being judged on its own, if one was.
    lone_macro: Option<Place>,
    mistake: Mistake,
    report: Report,
}

fn place(finder: &Finder, location: &Location) -> Place {
    (finder.identity(location.source().path()), location.span())
}

impl Checked {
    /// Reports that belong to no signature.
    pub fn of_reports(reports: Vec<Report>, finder: &Finder) -> Self {
        let mut checked = Self::default();
        checked.record(None, reports, finder);
        checked
    }

    fn record(&mut self, lone_macro: Option<Place>, reports: Vec<Report>, finder: &Finder) {
        self.findings.extend(reports.into_iter().map(|report| {
            let mistake = (place(finder, &report.place), report.code, report.message.clone());
            Finding { lone_macro: lone_macro.clone(), mistake, report }
        }));
    }

    fn add_entry(&mut self, entry: &Entry, options: &Options, finder: &Finder) {
        let declared = place(finder, entry.location());
        let is_macro = entry.in_hlsl().is_some_and(|signature| signature.kind() == Kind::Macro);
        self.parts.extend(
            entry
                .in_hlsl()
                .into_iter()
                .flat_map(|signature| signature.parts())
                .map(|part| place(finder, &part)),
        );
        self.record(is_macro.then(|| declared.clone()), entry.compile(options).1, finder);
        self.signatures.push((declared, is_macro));
    }
}

impl Document {
    /// Compiles each of the signatures, for a [`Survey`].
    pub fn check(&self, options: &Options, finder: &Finder) -> Checked {
        let mut checked = Checked::of_reports(self.reports.clone(), finder);
        for entry in &self.entries {
            if checked.findings.len() > MAX_DIAGNOSTICS_IN_FILE {
                let message = format!(
                    "over {MAX_DIAGNOSTICS_IN_FILE} diagnostics in one file; \
                     the rest of it is not checked"
                );
                checked.record(
                    None,
                    vec![Diagnostic::new(Code::Limit, entry.location().clone(), message)],
                    finder,
                );
                break;
            }
            checked.add_entry(entry, options, finder);
        }
        checked
    }
}

/// What was found in many inputs.
#[derive(Debug, Default)]
pub struct Survey {
    signatures: HashSet<(Place, bool)>,
    parts: HashSet<Place>,
    findings: Vec<Finding>,
    seen: HashSet<(Option<Place>, Mistake)>,
}

impl Survey {
    /// Adds one input's results.
    pub fn add(&mut self, checked: Checked) {
        self.signatures.extend(checked.signatures);
        self.parts.extend(checked.parts);
        let is_new = |finding: &Finding| {
            self.seen.insert((finding.lone_macro.clone(), finding.mistake.clone()))
        };
        self.findings.extend(checked.findings.into_iter().filter(is_new));
    }

    /// The number of signatures, and the reports in the order in which they were added.
    pub fn finish(self) -> (usize, Vec<Report>) {
        let Self { signatures, parts, mut findings, .. } = self;
        let signatures = signatures
            .iter()
            .filter(|(place, is_macro)| !(*is_macro && parts.contains(place)))
            .count();
        let mut seen = HashSet::new();
        findings.retain(|it| {
            !it.lone_macro.as_ref().is_some_and(|place| parts.contains(place))
                && seen.insert(it.mistake.clone())
        });
        (signatures, findings.into_iter().map(|finding| finding.report).collect())
    }
}
