//! One signature from an input, and what can be done with it.

use std::path::PathBuf;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Severity, Source};
use rootsig::diff::Diff;
use rootsig::{Compat, Description, Error, RootSignature};
use rootsig_hlsl::Finder;

use super::variants::in_every_variant;
use crate::analysis::{Analysis, Entry, ShaderFile};
use crate::associate::Associations;
use crate::config::Settings;
use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::formats::Input;
use crate::project::{Opened, Origin, Project, Selection};
use crate::verify::verify;

/// The outcome of reading one signature from an input.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// The signature, unless `reports` has an error.
    pub signature: Option<RootSignature>,
    /// The entry that was chosen, if one could be.
    pub entry: Option<Arc<Entry>>,
    /// Errors, warnings and notes.
    pub reports: Vec<Report>,
    /// The files that the input includes.
    pub headers: Vec<Arc<Source>>,
    /// From a [`Project`], the files that it was made from: the input, those headers, and the
    /// `rootsig.toml`.
    pub sources: Vec<PathBuf>,
}

impl Input {
    /// Reads the signature called `name`, or else the only one.
    pub fn load(&self, name: Option<&str>, settings: &Settings, finder: &Finder) -> Loaded {
        let analyses =
            Analysis::of_variants(self.clone(), &Arc::new(settings.clone()), &[], finder);
        let name = name.map(str::to_owned);
        let opened = analyses.map(|analyses| Opened { path: None, name, entry: None, analyses });
        Loaded::of(opened, |selection, log| selection.load(log))
    }
}

impl Project {
    /// Reads one signature: the one that the origin or the request names, or else the only one.
    pub fn load(&self, origin: &Origin) -> Loaded {
        self.loaded(self.open(origin))
    }

    fn loaded(&self, opened: Fallible<Opened>) -> Loaded {
        Loaded::of(opened, |selection, log| self.signature(selection, log))
    }

    /// Compares two inputs' signatures, if both can be shown. The request's entry may be meant for
    /// only one of them.
    pub fn diff(&self, old: &Origin, new: &Origin) -> Diagnosed<Diff> {
        Diagnosed::of(|log| {
            let [old, new] = [old, new].map(|origin| {
                self.loaded(self.open(origin).map(Opened::with_optional_entry)).shown(log)
            });
            Ok(old?.diff(&new?))
        })
    }
}

impl Loaded {
    fn of(
        opened: Fallible<Opened>,
        choose: impl Fn(Selection, &mut Log) -> Fallible<Arc<Entry>>,
    ) -> Self {
        let mut headers = Vec::new();
        let mut this = Self::with(|log| {
            let opened = opened?;
            headers.extend(opened.analyses.iter().flat_map(|it| it.headers()).cloned());
            let same = |ours: &Arc<Entry>, theirs: &Arc<Entry>| ours.is_same_as(theirs);
            in_every_variant(&[&opened], log, same, |variant, log| {
                choose(opened.select(variant), log)
            })
        });
        this.headers = headers;
        this
    }

    /// The signature that `choose` gives, with all that it reports.
    pub(super) fn with(choose: impl FnOnce(&mut Log) -> Fallible<Arc<Entry>>) -> Self {
        let mut entry = None;
        let Diagnosed { value, reports, sources } =
            Diagnosed::of(|log| Ok(entry.insert(choose(log)?).signature().cloned()));
        Self { signature: value.flatten(), entry, reports, headers: Vec::new(), sources }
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

    /// The [description](Self::description), with the reports and sources moved to a log.
    pub(super) fn shown(mut self, log: &mut Log) -> Fallible<Description> {
        let value = self.description();
        log.take(Diagnosed { value, reports: self.reports, sources: self.sources })
    }

    /// The [description](Self::description) as source text, or as an HLSL macro of this name.
    /// Its notes, or the reasons why there is none, are added to the reports.
    pub fn decompile(&mut self, macro_name: Option<&str>) -> Option<String> {
        let description = self.description()?;
        let entry = self.entry.as_ref()?;
        let compat = entry.options().compat;
        let text = decompiled(&description, macro_name, compat);
        let diagnostics = match &text {
            Ok(_) => description.decompile_notes(compat),
            Err(error) => error.diagnostics().to_vec(),
        };
        self.reports.extend(diagnostics.into_iter().map(|it| it.locate(entry.location().source())));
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

    /// The signature, if it fits a compiled shader that is to embed it. Every way in which it does
    /// not is added to the reports.
    pub fn fitting(&mut self, shader: &Input) -> Option<RootSignature> {
        let (signature, entry) = self.signature.as_ref().zip(self.entry.as_ref())?;
        match ShaderFile::compiled(&shader.bytes, &Source::opaque(&shader.path)) {
            Err(errors) => self.reports.extend(errors),
            Ok(file) if file.module.library.is_some() => {
                let message = "this is a library, so no signature can be embedded in it; \
                               it takes its signatures from subobjects and from the program";
                self.reports.push(Diagnostic::new(
                    Code::CannotVerify,
                    file.source.whole(),
                    message,
                ));
            }
            Ok(file) => {
                let all = 0..file.module.shaders.len();
                let verified =
                    verify(&Associations::given(&file.into(), all, entry), entry.options());
                self.reports.extend(verified.reports.into_iter().map(|it| it.report));
            }
        }
        (!self.reports.iter().any(Report::is_error)).then(|| signature.clone())
    }
}

pub(super) fn decompiled(
    description: &Description,
    macro_name: Option<&str>,
    compat: Compat,
) -> Result<String, Error> {
    match macro_name {
        Some(name) => description.decompile_as_macro(name, compat),
        None => description.decompile(compat),
    }
}
