//! Checks a header that needs its includers' macros through those includers.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Location, Setting};
use rootsig_fs::FileId;

use super::Checker;
use crate::analysis::{Entry, ShaderFile};
use crate::associate::Association;
use crate::diagnostics::{CheckedSignature, Finding, Findings, Place, place};
use crate::project::{Includers, Opened, Origin, is_header};

impl Checker {
    /// Replaces what a header says for want of macros, and all that it says of its entry points,
    /// by what at most so many of its includers say. Those that are `checked` anyway are asked only
    /// of signatures. Gives the includers that were asked.
    pub(super) fn check_through_includers(
        &self,
        header: &Opened,
        findings: &mut Findings,
        most: usize,
        checked: &HashSet<FileId>,
    ) -> &[Arc<Path>] {
        let Some(path) = &header.path else { return &[] };
        // After a missing include, nothing is said of the macros that it might have defined.
        let lacks_header = findings.others.iter().any(is_missing_include);
        let is_wanting = |signature: &&CheckedSignature| {
            signature.findings.iter().any(lacks_macro) || lacks_header && !signature.is_whole
        };
        let wanting = findings.signatures.iter().filter(is_wanting);
        let wanting: HashSet<Place> = wanting.map(|it| it.key.declared.clone()).collect();
        // An editor counts no entry points, so there only a report is worth the search.
        let has_shaders = is_header(path)
            && !findings.shaders.is_empty()
            && (!checked.is_empty() || !findings.of_shaders.is_empty());
        if wanting.is_empty() && !has_shaders && !findings.others.iter().any(lacks_macro) {
            return &[];
        }
        let includers = self.includers(path);
        let includers = &includers[..includers.len().min(most)];
        if includers.is_empty() {
            return &[];
        }
        let files = self.project.files();
        let id = files.id(path);
        let mut through = Findings::new(files, []);
        for includer in includers {
            let shaders_in = (has_shaders && !checked.contains(&files.id(includer))).then_some(&id);
            if !wanting.is_empty() || shaders_in.is_some() {
                self.check_as_seen_by(includer, &wanting, shaders_in, &mut through);
            }
        }
        let answered: HashSet<&Place> =
            through.signatures.iter().map(|it| &it.key.declared).collect();
        findings.signatures.retain(|signature| !answered.contains(&signature.key.declared));
        let is_answered = wanting.iter().all(|it| answered.contains(it)) && !wanting.is_empty();
        findings.others.retain(|it| !(lacks_macro(it) || is_answered && is_missing_include(it)));
        if has_shaders {
            findings.forget_shaders();
        }
        findings.merge(through);
        includers
    }

    /// Checks these signatures, those that they are parts of, and the entry points in one file, as
    /// an includer has them.
    fn check_as_seen_by(
        &self,
        includer: &Path,
        signatures: &HashSet<Place>,
        shaders_in: Option<&FileId>,
        all: &mut Findings,
    ) {
        let files = self.project.files();
        let Ok(opened) = self.project.open_keeping(&Origin::File(includer.to_owned()), false)
        else {
            return;
        };
        let parts = |entry: &Entry| -> Vec<Location> {
            entry.in_hlsl().into_iter().flat_map(|it| it.parts()).collect()
        };
        let is_wanted = |location: &Location| signatures.contains(&place(files, location));
        let is_in_header = |file: &ShaderFile, it: &Association| {
            shaders_in == Some(&place(files, &file.location_of(it.shader)).0)
        };
        for analysis in &opened.analyses {
            let mut findings = Findings::new(files, []);
            let mut entries = analysis.all_signatures().unwrap_or_default();
            findings.add_parts(entries.iter().flat_map(|entry| parts(entry)));
            entries
                .retain(|entry| is_wanted(entry.location()) || parts(entry).iter().any(is_wanted));
            // The includer's other mistakes are its own, unless they leave the header unread.
            if !entries.iter().all(|entry| entry.is_whole()) {
                findings.add_reports_of(analysis, |_| true);
            }
            self.check_parts(analysis, &entries, is_in_header, &mut findings);
            all.merge(findings.in_variant_of(analysis));
        }
    }

    /// The source files of the tree that include a header in some variant, directly or not. The
    /// first call for a tree reads those that are yet to be read.
    pub fn includers(&self, header: &Path) -> &[Arc<Path>] {
        let files = self.project.files();
        self.tree.includers(files, &files.id(header), |paths| {
            let mut includers = Includers::new();
            for path in paths.into_iter().filter(|path| self.project.is_source(path)) {
                let (includer, id): (Arc<Path>, _) = (Arc::from(path), files.id(path));
                let read = || {
                    let opened = self.project.open_keeping(&Origin::File(path.to_owned()), false);
                    Some(self.note_includes(&id, &opened.ok()?))
                };
                for header in self.includes.peek(&id).or_else(read).iter().flat_map(|it| it.iter())
                {
                    includers.entry(header.clone()).or_default().push(Arc::clone(&includer));
                }
            }
            includers
        })
    }

    /// Keeps, and gives, all that a file includes.
    pub(super) fn note_includes(&self, file: &FileId, opened: &Opened) -> Arc<[FileId]> {
        self.includes.get(file, || {
            let headers = opened.analyses.iter().flat_map(|analysis| analysis.headers());
            let ids: HashSet<FileId> =
                headers.map(|it| self.project.files().id(it.path())).collect();
            ids.into_iter().collect()
        })
    }
}

fn lacks_macro(finding: &Finding) -> bool {
    finding.report.remedy.as_ref().is_some_and(|remedy| remedy.setting == Setting::Define)
}

fn is_missing_include(finding: &Finding) -> bool {
    finding.report.code == Code::MissingInclude
}
