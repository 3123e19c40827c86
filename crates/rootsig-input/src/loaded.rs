//! One signature from an input, and what can be done with it.

use std::path::PathBuf;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Severity, Source};
use rootsig::{Compat, Description, Error, Options, RootSignature};
use rootsig_hlsl::{Finder, Trace, Wanted};

use crate::document::Document;
use crate::entry::Entry;
use crate::input::Input;
use crate::settings::Settings;

/// The outcome of reading one signature from an input.
#[derive(Debug, Default)]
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
    /// From a [`Project`](crate::Project), the files that it was made from: the input, those
    /// headers, and the `rootsig.toml`.
    pub sources: Vec<PathBuf>,
    pub(crate) options: Options,
    /// The way through its files, if it is HLSL.
    pub(crate) trace: Option<Trace>,
}

/// A signature that keeps every rule, and the way back to its source.
#[derive(Debug)]
#[non_exhaustive]
pub struct Valid {
    /// The signature.
    pub signature: RootSignature,
    /// Where it came from.
    pub entry: Entry,
    /// The options that it was read with.
    pub options: Options,
}

impl Input {
    /// Reads the signature called `name`, or else the only one.
    pub fn load(&self, name: Option<&str>, settings: &Settings, finder: &Finder) -> Loaded {
        let document = self.open(name.map_or(Wanted::Main, Wanted::Named), settings, finder);
        Loaded::of(document, name, &settings.options)
    }
}

impl Loaded {
    pub(crate) fn of(mut document: Document, name: Option<&str>, options: &Options) -> Self {
        let entry = match document.choose(name) {
            Ok(index) => Some(document.entries.swap_remove(index)),
            // An error that was found already may be the reason.
            Err(_) if document.reports.iter().any(Report::is_error) => None,
            Err(report) => {
                document.reports.push(*report);
                None
            }
        };
        let Document { mut reports, headers, trace, .. } = document;
        let (signature, own) = entry.as_ref().map(|it| it.compile(options)).unwrap_or_default();
        let signature = signature.filter(|_| !reports.iter().any(Report::is_error));
        reports.extend(own);
        Self {
            signature,
            entry,
            reports,
            headers,
            sources: Vec::new(),
            options: options.clone(),
            trace,
        }
    }

    pub(crate) fn failure(reports: Vec<Report>) -> Self {
        Self { reports, ..Self::default() }
    }

    /// The signature with its entry, unless there was an error.
    pub fn into_valid(self) -> Option<Valid> {
        Some(Valid { signature: self.signature?, entry: self.entry?, options: self.options })
    }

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

    /// The [description](Self::description) as source text, or as an HLSL macro of this name.
    /// Its notes, or the reasons why there is none, are added to the reports.
    pub fn decompile(&mut self, macro_name: Option<&str>) -> Option<String> {
        let description = self.description()?;
        let source = self.entry.as_ref()?.location().source();
        let compat = self.options.compat;
        let text = decompiled(&description, macro_name, compat);
        let diagnostics = match &text {
            Ok(_) => description.decompile_notes(compat),
            Err(error) => error.diagnostics().to_vec(),
        };
        self.reports.extend(diagnostics.into_iter().map(|it| it.locate(source)));
        text.ok()
    }

    /// The [description](Self::description) as LLVM's dump. What that loses is added to the
    /// reports.
    pub fn dump(&mut self) -> Option<String> {
        let description = self.description()?;
        let entry = self.entry.as_ref()?;
        let warnings = self.signature.iter().flat_map(RootSignature::dump_warnings);
        self.reports.extend(warnings.map(|warning| entry.locate(warning)));
        Some(description.dump())
    }
}

pub(crate) fn decompiled(
    description: &Description,
    macro_name: Option<&str>,
    compat: Compat,
) -> Result<String, Error> {
    match macro_name {
        Some(name) => description.decompile_as_macro(name, compat),
        None => description.decompile(compat),
    }
}

impl Valid {
    /// Places diagnostics about the signature in its source, at their lints' levels.
    pub(crate) fn reports(&self, diagnostics: Vec<Diagnostic>) -> Vec<Report> {
        let leveled = diagnostics.into_iter().filter_map(|it| self.options.leveled(it));
        leveled.map(|it| self.entry.locate(it)).collect()
    }
}
