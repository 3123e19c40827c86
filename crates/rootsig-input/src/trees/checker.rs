//! Checks files and folders: every signature, in every variant.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::Purpose;
use rootsig::diagnostic::{Code, Diagnostic, Report, Severity, Source};
use rootsig::text::count;
use rootsig_hlsl::{Finder, Wanted};

use super::members::{Member, as_folder};
use super::parallel::in_parallel;
use super::tree::Tree;
use crate::checked::Checked;
use crate::document::Document;
use crate::entry::Entry;
use crate::files::{Files, Unsaved};
use crate::origin::Origin;
use crate::project::{Job, Project};
use crate::request::Request;
use crate::settings::Settings;
use crate::survey::{Survey, Verdict};

/// Reads inputs to judge them rather than to build them. So a missing header only warns, and one
/// that has a single match in the [`Tree`] is used.
///
/// ```
/// use rootsig_input::{Checker, Origin, Request, Tree};
///
/// let origins = [Origin::Text("CBV(b0), CBV(b0)".into())];
/// let verdict = Checker::new(Request::default(), Tree::around(&origins)).check(&origins, &|_, _| {});
/// assert_eq!(verdict.to_string(), "checked 1 signature in 1 file: 1 error, 0 warnings");
/// ```
pub struct Checker {
    pub(super) project: Project,
    pub(super) tree: Tree,
}

/// Which reports that belong to no signature are kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interest {
    /// The input was asked for, so even its having no signature.
    Named,
    /// It was found in a folder, so none unless it has to do with signatures.
    Found,
    /// It is being edited, so not those that a general HLSL server is there to show.
    Edited,
}

impl Checker {
    /// A checker that has read nothing yet.
    pub fn new(request: Request, tree: Tree) -> Self {
        Self::editing(request, tree, Unsaved::default())
    }

    /// The same, with an editor's contents in place of what is saved.
    #[doc(hidden)]
    pub fn editing(request: Request, tree: Tree, unsaved: Unsaved) -> Self {
        Self::with_files(request, tree, Files::new(unsaved))
    }

    /// A checker that reads everything again, with these contents in place of what is saved.
    pub(super) fn with_unsaved(&self, files: impl Iterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        let files = self.project.files.with_unsaved(files);
        Self::with_files(self.project.request.clone(), self.tree.clone(), files)
    }

    fn with_files(request: Request, tree: Tree, files: Files) -> Self {
        let searched = tree.clone();
        let finder = Finder::new(files.clone())
            .with_cache(tree.headers())
            .with_tree(move |path: &Path| searched.namesakes(path));
        Self { project: Project::with(request, finder, files, Purpose::Check), tree }
    }

    /// Checks files and folders. `progress` is told how many files are done, and of how many.
    pub fn check(&self, origins: &[Origin], progress: &(dyn Fn(usize, usize) + Sync)) -> Verdict {
        let (members, reports) = self.project.sources(origins);
        let mut survey = Survey::default();
        survey.add(Checked::of_reports(reports, &self.project.finder));
        let check = |member: &Member| {
            let interest = if member.is_named() { Interest::Named } else { Interest::Found };
            match self.project.job(&member.origin) {
                Ok(job) => {
                    let mut checked = self.check_variants(&job, interest, |_, _, _| {});
                    self.judge_through_includers(&job.input.path, &mut checked, usize::MAX);
                    checked
                }
                Err(reports) => Checked::of_reports(reports, &self.project.finder),
            }
        };
        in_parallel(&members, progress, check, |_, checked| survey.add(checked));

        let mut verdict = survey.verdict(members.len());
        self.spare_guessed_headers(&members, &mut verdict.reports);
        if verdict.signatures + verdict.unchecked > 0 {
            // Among files that have signatures, one that has none is nothing to fail for.
            for report in verdict.reports.iter_mut().filter(|it| it.code == Code::NoSignature) {
                report.severity = Severity::Note;
            }
        }
        if verdict.signatures == 0 && verdict.reports.iter().all(|it| it.severity == Severity::Note)
        {
            verdict
                .reports
                .extend(origins.first().and_then(|it| self.nothing_checked(it, &verdict)));
        }
        verdict
    }

    /// A header that was only guessed may be another project's, so no fix in it is safe.
    fn spare_guessed_headers(&self, members: &[Member], reports: &mut [Report]) {
        let identity = |path: &Path| self.project.finder.identity(path);
        let mut guessed: HashSet<PathBuf> =
            self.tree.offered().iter().map(|it| identity(it)).collect();
        if guessed.is_empty() {
            return;
        }
        for path in members.iter().filter_map(|member| member.origin.path()) {
            guessed.remove(&identity(path));
        }
        for fix in reports.iter_mut().flat_map(|report| &mut report.fixes) {
            let mut files = fix.edits.iter().map(|edit| identity(edit.place.source().path()));
            fix.is_safe &= !files.any(|file| guessed.contains(&file));
        }
    }

    /// Checks an input in each variant, and hands `keep` each document with what was found in it.
    pub(super) fn check_variants(
        &self,
        job: &Job,
        interest: Interest,
        mut keep: impl FnMut(Document, &Arc<Settings>, &mut Checked),
    ) -> Checked {
        let mut checked = Checked::default();
        for (variant, settings) in job.configured.each_variant() {
            let wanted = job.name.map_or(Wanted::Checkable, Wanted::Named);
            let mut document = job.input.open(wanted, settings, &self.project.finder);
            narrow(&mut document, job.name, interest, settings);
            let mut found = document.check_with_fit(settings, &self.project.finder);
            keep(document, settings, &mut found);
            checked.merge(found, variant.as_ref());
        }
        checked
    }

    fn nothing_checked(&self, origin: &Origin, verdict: &Verdict) -> Option<Report> {
        let reason = match verdict {
            Verdict { files: 0, .. } => {
                "no file has the extension of a shader, or all are hidden or ignored; \
                 `extensions` in `rootsig.toml` adds more"
                    .to_owned()
            }
            Verdict { unchecked: 0, files, .. } => {
                format!("no root signature was found in {}", count(files, "file"))
            }
            _ => "no root signature could be read whole".to_owned(),
        };
        let place = Source::opaque(origin.path().unwrap_or(Path::new("<source>"))).whole();
        let message = format!("nothing was checked, since {reason}");
        let configured = self.project.configured(as_folder(origin).unwrap_or(origin.folder()));
        configured.ok()?.settings.options.leveled(Diagnostic::new(
            Code::NothingChecked,
            place,
            message,
        ))
    }
}

/// Leaves a document with the signatures and the reports that are of interest.
fn narrow(document: &mut Document, name: Option<&str>, interest: Interest, settings: &Settings) {
    let is_chosen = |entry: &Entry| name.is_none() || entry.name() == name;
    match interest {
        Interest::Found if document.is_unrelated() => {
            let is_suspect = document.may_hide_an_attribute();
            document.reports.retain(|report| is_suspect && report.code == Code::MissingInclude);
        }
        Interest::Named
            if document.reports.is_empty() && !document.entries.iter().any(is_chosen) =>
        {
            document.reports.extend(document.choose(name).err().map(|report| *report));
        }
        Interest::Edited => keep_to_signatures(document),
        Interest::Found | Interest::Named => {}
    }
    document.entries.retain(is_chosen);
    document.tolerate_missing_includes(&settings.options);
}

/// Drops the mistakes of a file that has no signature, and the preprocessor's unless they leave a
/// signature unread.
fn keep_to_signatures(document: &mut Document) {
    if document.entries.is_empty() {
        document.reports.retain(|report| matches!(report.code, Code::Limit | Code::Encoding));
    } else if document.entries.iter().filter_map(Entry::in_hlsl).all(|it| it.is_whole()) {
        document.reports.retain(|report| report.code != Code::Preprocessor);
    }
}
