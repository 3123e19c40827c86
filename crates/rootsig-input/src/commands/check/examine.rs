//! Checks one input for an editor.

use std::collections::HashSet;
use std::sync::Arc;

use rootsig::diagnostic::{Diagnostic, Location, Report, Source};
use rootsig::sort::StableSort;
use rootsig::text::quote;
use rootsig_fs::FileId;

use super::Checker;
use super::input::Interest;
use crate::analysis::{Analysis, Entry};
use crate::associate::Associations;
use crate::config::Settings;
use crate::diagnostics::{Finding, Findings, Standing};
use crate::project::{Opened, Origin};

/// The includers through which a header is checked after each keystroke.
const INCLUDERS_PER_EDIT: usize = 8;

/// One input, as an editor shows it.
#[derive(Default)]
#[non_exhaustive]
pub struct Examined {
    /// It in the variant that is shown; `None` if it could not be read, or is settings.
    pub analysis: Option<Arc<Analysis>>,
    /// Its shaders in that variant, with their signatures.
    pub associations: Vec<Associations>,
    /// Whether an include found nothing, in any variant.
    pub lacks_header: bool,
    /// The analysis's source and headers.
    sources: Vec<(FileId, Arc<Source>)>,
}

impl Examined {
    /// A file as the analysis has it: the input, or one of its headers.
    pub fn source(&self, file: &FileId) -> Option<&Arc<Source>> {
        self.sources.iter().find(|(known, _)| known == file).map(|(_, source)| source)
    }

    /// The reverse of [`Self::source`].
    pub fn id_of(&self, source: &Source) -> Option<&FileId> {
        self.sources.iter().find(|(_, known)| known.path() == source.path()).map(|(id, _)| id)
    }

    /// The name of the variant that is shown, if the settings have variants.
    pub fn variant(&self) -> Option<&str> {
        self.analysis.as_ref()?.variant()
    }
}

impl Checker {
    /// Checks a shader, a signature or a `rootsig.toml` that is being edited, in all variants. The
    /// one that is shown is `variant`, or else the first.
    ///
    /// Broken settings are reported, and then done without.
    pub fn examine(&self, origin: &Origin, variant: Option<&str>) -> (Examined, Findings) {
        let project = &self.project;
        let mut examined = Examined::default();
        let mut findings = Findings::new(project.files(), []);
        findings.read.push(project.id_of(origin));
        let outcome = project.read(origin).and_then(|input| {
            if input.path.ends_with(Settings::FILE_NAME) {
                let mistakes = project.check_sections(&Arc::new(Settings::of_input(input)?));
                return Err(mistakes);
            }
            let builds = project.builds_of(origin);
            let errors = builds.as_ref().err().cloned().unwrap_or_default();
            let builds = builds.unwrap_or_default();
            let of_errors = errors.first().map(|it| it.place.source().path());
            findings.read.extend(
                builds.shared.path.as_deref().or(of_errors).map(|it| project.files().id(it)),
            );
            errors.into_iter().for_each(|error| findings.add_report(error));
            let opened = project.opened(origin, project.analyze(input, &builds)?);
            findings.merge(self.examine_opened(&opened, variant, &mut examined));
            Ok(())
        });
        outcome.err().into_iter().flatten().for_each(|error| findings.add_report(error));
        (examined, findings)
    }

    fn examine_opened(
        &self,
        opened: &Opened,
        variant: Option<&str>,
        examined: &mut Examined,
    ) -> Findings {
        let id = |source: &Source| self.project.files().id(source.path());
        let shown = opened.in_variant(variant);
        let mut findings =
            self.check_variants(opened, Interest::Edited, |analysis, associations, findings| {
                mark_uses(analysis, findings);
                let sources = [&analysis.source].into_iter().chain(analysis.headers());
                findings.read.extend(sources.clone().map(|source| id(source)));
                let referred_to = associations.iter().flat_map(|it| &it.sources);
                findings.read.extend(referred_to.map(|path| self.project.files().id(path)));
                examined.lacks_header |= analysis.lacks_header();
                if Arc::ptr_eq(analysis, shown) {
                    findings.add_left_out(analysis);
                    examined.sources =
                        sources.map(|source| (id(source), Arc::clone(source))).collect();
                    examined.analysis = Some(Arc::clone(analysis));
                    examined.associations = associations;
                }
            });
        let includers = self.check_through_includers(
            opened,
            &mut findings,
            INCLUDERS_PER_EDIT,
            &HashSet::new(),
        );
        findings.read.extend(includers.iter().map(|includer| self.project.files().id(includer)));
        findings
    }
}

/// Adds an error where the input uses a signature whose own errors are all in other files.
fn mark_uses(analysis: &Analysis, findings: &mut Findings) {
    let is_own = |place: &Location| Arc::ptr_eq(place.source(), &analysis.source);
    let is_elsewhere = |it: &Report| !is_own(&it.place) && it.place.source().path().has_root();
    for (entry, checked) in analysis.signatures().iter().zip(&mut findings.signatures) {
        let mut errors = entry.reports().iter().filter(|report| report.is_error());
        if checked.key.standing == Standing::Declared
            && errors.clone().all(is_elsewhere)
            && let Some(first) = errors.next()
            && let Some(site) = sites(entry, first).find(is_own)
        {
            checked.findings.push(Finding::new(mark(site, first), &findings.files));
        }
    }
}

/// The uses of a signature's macros, first those that an error came through, and its declaration.
fn sites(entry: &Entry, error: &Report) -> impl Iterator<Item = Location> + use<> {
    let uses = entry.in_hlsl().map(|signature| signature.macros()).unwrap_or_default();
    let mut sites: Vec<Location> = uses.into_iter().rev().filter_map(|it| it.site).collect();
    sites.stable_sort_by_key(|site| {
        !error.labels.iter().any(|label| label.place.span() == site.span())
    });
    sites.into_iter().chain([entry.location().clone()])
}

fn mark(site: Location, error: &Report) -> Report {
    let file = error.place.source().path().file_name().unwrap_or_default().to_string_lossy();
    let message =
        format!("this root signature has an error in {}: {}", quote(&file), error.message);
    Diagnostic::new(error.code, site, message).with_label(error.place.clone(), "the error")
}
