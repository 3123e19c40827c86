//! Checks one input for an editor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Diagnostic, Location, Report, Source};
use rootsig::text::quote;
use rootsig_hlsl::Finder;

use super::checker::{Checker, Interest};
use super::reading::Reading;
use crate::checked::{Checked, Finding, Standing};
use crate::document::Document;
use crate::entry::Entry;
use crate::input::Input;
use crate::origin::Origin;
use crate::project::{Configured, Job};
use crate::settings::Settings;

/// The includers through which a header is judged after each keystroke.
const INCLUDERS_PER_EDIT: usize = 8;

/// One input, as an editor shows it.
#[derive(Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Examined {
    /// Its signatures in the variant that is shown; `None` if it could not be read, or is settings.
    pub document: Option<Document>,
    /// That variant's name, if the settings have variants.
    pub variant: Option<String>,
    /// Its settings.
    pub settings: Arc<Settings>,
    /// Whether an include found nothing, in any variant.
    pub lacks_header: bool,
    /// The document's source and headers, by their identities.
    sources: Vec<(PathBuf, Arc<Source>)>,
}

impl Examined {
    /// The file that has this [key](crate::Unsaved::key), as the document has it.
    pub fn source(&self, key: &Path) -> Option<&Arc<Source>> {
        self.sources.iter().find(|(known, _)| known == key).map(|(_, source)| source)
    }
}

impl Checker {
    /// Checks a shader, a signature or a `rootsig.toml` that is being edited, in all variants. The
    /// one that is shown is `variant`, or else the first.
    ///
    /// Broken settings are reported, and then done without.
    #[doc(hidden)]
    pub fn examine(&self, origin: &Origin, variant: Option<&str>) -> (Examined, Reading) {
        let finder = &self.project.finder;
        let mut examined = Examined::default();
        let mut reading = Reading::default();
        let checked = match self.project.read(origin) {
            Ok(input) if input.path.ends_with(Settings::FILE_NAME) => {
                Checked::of_reports(mistakes_in_settings(input), finder)
            }
            Ok(input) => {
                let (configured, mut checked) = self.configured_or_default(origin);
                configured.file.iter().for_each(|it| _ = reading.account(finder.identity(it)));
                let job = Job { input, name: origin.name(), configured };
                checked.merge(self.examine_job(&job, variant, &mut examined, &mut reading), None);
                checked
            }
            Err(report) => Checked::of_reports(vec![*report], finder),
        };
        let input = finder.identity(origin.path().unwrap_or(Path::new("<source>")));
        reading.add_checked(checked, &input, finder);
        reading.account(input);
        (examined, reading)
    }

    /// The settings that apply to an input, and what is wrong with them.
    fn configured_or_default(&self, origin: &Origin) -> (Arc<Configured>, Checked) {
        match self.project.configured(origin.folder()) {
            Ok(configured) => (configured, Checked::default()),
            Err(reports) => {
                let file = reports.first().map(|report| report.place.source().path().to_owned());
                let default = Configured { file, settings: Arc::default(), variants: Vec::new() };
                (Arc::new(default), Checked::of_reports(reports, &self.project.finder))
            }
        }
    }

    fn examine_job(
        &self,
        job: &Job,
        variant: Option<&str>,
        examined: &mut Examined,
        reading: &mut Reading,
    ) -> Checked {
        let finder = &self.project.finder;
        let Configured { settings: shared, variants, .. } = &*job.configured;
        examined.variant = shared.variant_shown(variant).map(|shown| shown.name.clone());
        let shown = variants.iter().find(|(name, _)| Some(&**name) == examined.variant.as_deref());
        examined.settings = Arc::clone(shown.map_or(shared, |(_, settings)| settings));
        reading.account(finder.identity(&job.input.path));

        let mut checked =
            self.check_variants(job, Interest::Edited, |document, settings, found| {
                mark_uses(&document, found, finder);
                reading.add_document(&document, finder);
                examined.lacks_header |= !document.missing_headers.is_empty();
                if Arc::ptr_eq(settings, &examined.settings) {
                    reading.add_left_out(&document, finder);
                    let sources = [&document.source].into_iter().chain(&document.headers);
                    examined.sources =
                        sources.map(|it| (finder.identity(it.path()), Arc::clone(it))).collect();
                    examined.document = Some(document);
                }
            });
        let path = &job.input.path;
        for includer in self.judge_through_includers(path, &mut checked, INCLUDERS_PER_EDIT) {
            reading.account(finder.identity(includer));
        }
        checked
    }
}

fn mistakes_in_settings(input: Input) -> Vec<Report> {
    match Source::decode(input.path, input.bytes) {
        Ok(source) => Settings::parse(&source).err().unwrap_or_default(),
        Err(report) => vec![*report],
    }
}

/// Adds an error where the input uses a signature whose own errors are all in other files.
fn mark_uses(document: &Document, checked: &mut Checked, finder: &Finder) {
    let is_own = |place: &Location| Arc::ptr_eq(place.source(), &document.source);
    for (entry, judged) in document.entries.iter().zip(&mut checked.signatures) {
        let reports = judged.findings.iter().map(|finding| &finding.report);
        let errors: Vec<&Report> = reports.filter(|report| report.is_error()).collect();
        let is_elsewhere = |it: &&Report| !is_own(&it.place) && it.place.source().path().has_root();
        if judged.standing == Standing::Declared
            && errors.iter().all(is_elsewhere)
            && let Some(first) = errors.first()
            && let Some(site) = sites(entry, first).find(is_own)
        {
            let mark = mark(site, first);
            judged.findings.push(Finding::new(mark, finder));
        }
    }
}

/// The uses of a signature's macros, first those that an error came through, and its declaration.
fn sites(entry: &Entry, error: &Report) -> impl Iterator<Item = Location> + use<> {
    let uses = entry.in_hlsl().map(|signature| signature.macros()).unwrap_or_default();
    let mut sites: Vec<Location> = uses.into_iter().rev().filter_map(|it| it.site).collect();
    sites.sort_by_key(|site| !error.labels.iter().any(|label| label.place.span() == site.span()));
    sites.into_iter().chain([entry.location().clone()])
}

fn mark(site: Location, error: &Report) -> Report {
    let file = error.place.source().path().file_name().unwrap_or_default().to_string_lossy();
    let message =
        format!("this root signature has an error in {}: {}", quote(&file), error.message);
    Diagnostic::new(error.code, site, message).with_label(error.place.clone(), "the error")
}
