//! Checks files and folders: every signature and entry point, in every variant.

mod examine;
mod fix;
mod includers;
mod input;
mod list;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub use examine::Examined;
pub use fix::Fixed;
use input::Interest;
pub use list::{Listed, ListedShader, ListedSignature, Listing};
use rootsig::Purpose;
use rootsig::diagnostic::{Code, Report, Severity};
use rootsig::text::count;
use rootsig_fs::{FileId, Files, Memo};
use rootsig_hlsl::Finder;

use crate::config::Request;
use crate::diagnostics::{CheckSummary, Collector, Findings};
use crate::project::{Member, Origin, Progress, Project, Tree, in_parallel, is_header};

/// Reads inputs to check them rather than to build them. So a missing header only warns, and one
/// that has a single match in the [`Tree`] is used.
///
/// ```
/// use rootsig_input::{Checker, Origin, Request, Tree};
///
/// let origins = [Origin::Text("CBV(b0), CBV(b0)".into())];
/// let summary = Checker::new(Request::default(), Tree::around(&origins)).check(&origins, &|_, _| {});
/// assert_eq!(summary.line(""), "checked 1 signature in 1 file: 1 error, 0 warnings");
/// ```
pub struct Checker {
    project: Project,
    tree: Tree,
    /// All that each source file includes, in any variant.
    includes: Memo<FileId, Arc<[FileId]>>,
}

impl Checker {
    /// A checker that has read nothing yet.
    pub fn new(request: Request, tree: Tree) -> Self {
        Self::with_files(request, tree, Files::default())
    }

    /// The same, reading from this store.
    pub fn with_files(request: Request, tree: Tree, files: Files) -> Self {
        let (searched, listed) = (tree.clone(), files.clone());
        let finder = Finder::new(files)
            .with_cache(tree.headers())
            .with_tree(move |path: &Path| searched.namesakes(&listed, path));
        Self {
            project: Project::with_finder(request, finder).for_purpose(Purpose::Check),
            tree,
            includes: Memo::default(),
        }
    }

    /// Checks files and folders.
    pub fn check(&self, origins: &[Origin], progress: Progress) -> CheckSummary {
        let (members, reports) = self.project.sources(origins);
        let reports = [reports, self.project.check_sections_of(&members)].concat();
        let mut collector = Collector::new(self.project.files(), reports);
        self.check_each(&members, progress, |index, input, findings| {
            collector.add(index, input, findings)
        });
        let mut summary = collector.finish();
        self.spare_guessed_headers(&members, &mut summary.reports);
        if summary.signatures + summary.unread_signatures > 0 {
            // Among files that have signatures, one that has none is nothing to fail for.
            let lacks = |it: &&mut Report| it.code == Code::NoSignature;
            summary.reports.iter_mut().filter(lacks).for_each(|it| it.severity = Severity::Note);
        }
        if summary.signatures == 0 && summary.reports.iter().all(|it| it.severity == Severity::Note)
        {
            let report = origins.first().and_then(|it| self.nothing_checked(it, &summary));
            summary.reports.extend(report);
        }
        summary
    }

    /// Hands `take` each input's index and findings. Headers come last, when what their includers
    /// include is known.
    fn check_each(
        &self,
        members: &[Member],
        progress: Progress,
        mut take: impl FnMut(usize, &FileId, Findings) + Send,
    ) {
        let id = |member: &Member| self.project.id_of(&member.origin);
        let (headers, others): (Vec<_>, Vec<_>) =
            members.iter().enumerate().partition(|(_, it)| it.origin.path().is_some_and(is_header));
        let checked: HashSet<FileId> =
            members.iter().filter(|_| !headers.is_empty()).map(id).collect();
        let check = |&(_, member): &(usize, &Member)| {
            let interest = if member.is_named() { Interest::Named } else { Interest::Found };
            let opened = match self.project.open_keeping(&member.origin, false) {
                Ok(opened) => opened,
                Err(errors) => return (id(member), Findings::new(self.project.files(), errors)),
            };
            let mut findings = self.check_variants(&opened, interest, |_, _, _| {});
            if !headers.is_empty() {
                self.note_includes(&id(member), &opened);
            }
            self.check_through_includers(&opened, &mut findings, usize::MAX, &checked);
            (id(member), findings)
        };
        for (done, pass) in [(0, &others), (others.len(), &headers)] {
            let progress = |more: usize, _: usize| progress(done + more, members.len());
            in_parallel(pass, &progress, check, |&(index, _), (input, findings)| {
                take(index, &input, findings)
            });
        }
    }

    /// A header that was only guessed may be another project's, so no fix in it is safe.
    fn spare_guessed_headers(&self, members: &[Member], reports: &mut [Report]) {
        let id = |path: &Path| self.project.files().id(path);
        let mut guessed: HashSet<FileId> = self.tree.offered().iter().map(|it| id(it)).collect();
        if guessed.is_empty() {
            return;
        }
        for path in members.iter().filter_map(|member| member.origin.path()) {
            guessed.remove(&id(path));
        }
        for fix in reports.iter_mut().flat_map(|report| &mut report.fixes) {
            let mut files = fix.edits.iter().map(|edit| id(edit.place.source().path()));
            fix.is_safe &= !files.any(|file| guessed.contains(&file));
        }
    }

    fn nothing_checked(&self, origin: &Origin, summary: &CheckSummary) -> Option<Report> {
        let reason = match summary {
            CheckSummary { files: 0, .. } => {
                "no file has the extension of a shader, or all are hidden or ignored; \
                 `extensions` in `rootsig.toml` adds more"
                    .to_owned()
            }
            CheckSummary { unread_signatures: 0, files, .. } => {
                format!("no root signature was found in {}", count(*files, "file"))
            }
            _ => "no root signature could be read whole".to_owned(),
        };
        self.project.nothing_done(origin, format!("nothing was checked, since {reason}"))
    }
}
