//! Chooses the one signature that a command works on.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Severity, Source};
use rootsig::{Description, RootSignature};
use rootsig_hlsl::{Finder, Kind, Wanted};
use rootsig_text::{nearest, quote};

use crate::document::{Document, Entry};
use crate::input::Input;
use crate::settings::Settings;

/// Candidates that an error lists.
const LISTED: usize = 20;
/// Candidates that an error points at.
const LABELLED: usize = 4;

/// The outcome of reading one signature from an input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The signature, unless `reports` has an error.
    pub signature: Option<RootSignature>,
    /// The entry that was chosen, if one could be.
    pub entry: Option<Entry>,
    /// Errors, warnings and notes.
    pub reports: Vec<Report>,
    /// The files that the input includes.
    pub headers: Vec<Arc<Source>>,
}

impl Loaded {
    /// What there is to show: the signature, or a blob that was read whole but breaks a rule, as
    /// blobs from captures do. What is wrong with such a blob then only warns.
    pub fn description(&mut self) -> Option<Description> {
        if let Some(signature) = &self.signature {
            return Some(Description::clone(signature));
        }
        // A conversion that fails, or a lint that is denied, is what the user asked about.
        let is_asked_for =
            |report: &Report| report.code == Code::NeedsVersion || report.code.is_lint();
        let invalid = self.entry.as_ref()?.invalid_binary()?;
        if self.reports.iter().any(|report| report.is_error() && is_asked_for(report)) {
            return None;
        }
        for report in &mut self.reports {
            report.severity = report.severity.min(Severity::Warning);
        }
        Some(invalid.clone())
    }
}

impl Input {
    /// Reads the signature called `name`, or else the only one.
    pub fn load(&self, name: Option<&str>, settings: &Settings, finder: &Finder) -> Loaded {
        let mut document = self.open(name.map_or(Wanted::Main, Wanted::Named), settings, finder);
        let entry = match document.choose(name) {
            Ok(index) => Some(document.entries.swap_remove(index)),
            // An error that was found already may be the reason.
            Err(_) if !document.reports.is_empty() => None,
            Err(report) => {
                document.reports.push(*report);
                None
            }
        };
        let (signature, reports) =
            entry.as_ref().map(|it| it.compile(&settings.options)).unwrap_or_default();
        let signature = signature.filter(|_| document.reports.is_empty());
        document.reports.extend(reports);
        Loaded { signature, entry, reports: document.reports, headers: document.headers }
    }
}

impl Document {
    /// The index of the entry called `name`, or else of the only distinct one.
    pub fn choose(&self, name: Option<&str>) -> Result<usize, Box<Report>> {
        let [first, rest @ ..] = &self.entries[..] else {
            let mut report = self.no_signature();
            if let Some(name) = name {
                report.message = format!("nothing is named {}: {}", quote(name), report.message);
            }
            return Err(Box::new(report));
        };
        let Some(name) = name else {
            // Macros of one text are still different choices.
            let is_macro = first.in_hlsl().is_some_and(|it| it.kind() == Kind::Macro);
            if rest.iter().all(|other| !is_macro && first.is_same_as(other)) {
                return Ok(0);
            }
            let message = format!(
                "there are {} root signatures; choose one with `-E`: {}",
                self.entries.len(),
                self.candidates()
            );
            let report = Diagnostic::new(Code::AmbiguousSignature, self.source.whole(), message);
            let labelled =
                self.entries.iter().take(LABELLED).filter(|it| it.location().positions().is_some());
            return Err(Box::new(labelled.fold(report, |report, it| {
                report.with_label(it.location().clone(), describe(it))
            })));
        };
        if let Some(index) = self.entries.iter().position(|entry| entry.name() == Some(name)) {
            return Ok(index);
        }
        let mut names: Vec<&str> = self.entries.iter().filter_map(Entry::name).collect();
        names.dedup();
        let advice = match nearest(name, names.iter().map(|&name| (name, name))) {
            Some(meant) => format!("did you mean {}?", quote(meant)),
            None if names.is_empty() && rest.is_empty() => {
                "the input's signature has no name, so leave `-E` out".to_owned()
            }
            None => format!("the input has {}", self.candidates()),
        };
        let message = format!("no root signature is named {}; {advice}", quote(name));
        Err(Box::new(Diagnostic::new(Code::NoSignature, self.source.whole(), message)))
    }

    fn candidates(&self) -> String {
        let listed: Vec<String> = self.entries.iter().take(LISTED).map(describe).collect();
        let more =
            if self.entries.len() > LISTED { ", and more that `rootsig list` shows" } else { "" };
        listed.join(", ") + more
    }
}

fn describe(entry: &Entry) -> String {
    entry.name().map_or_else(|| format!("one without a name at {}", entry.location()), quote)
}
