//! What commands ask of an input's shaders.

use std::collections::HashSet;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Report};

use crate::analysis::{Analysis, Entry, ShaderFile};
use crate::associate::{Associations, Overrides, Reason, ShaderRef};
use crate::diagnosed::Fallible;
use crate::diagnostics::{Findings, place};
use crate::project::{Project, Selection};
use crate::verify::{ShaderReport, Verified, verify};

impl Project {
    /// An input's shaders, each with the signatures that it gets.
    pub(super) fn associations(&self, analysis: &Analysis) -> Fallible<Vec<Associations>> {
        let associate =
            |file: &Arc<ShaderFile>| self.associate(analysis, file, &Overrides::default());
        analysis.shaders()?.iter().map(associate).collect()
    }

    /// The shaders of a signature's own input that get it. A function that is chosen stands alone.
    pub(super) fn users(
        &self,
        selection: Selection,
        all: &[Associations],
        entry: &Entry,
    ) -> Vec<ShaderRef> {
        let is_chosen = |it: &ShaderRef| {
            selection.name.is_none()
                || !entry.is_attribute()
                || it.shader().name.as_deref() == entry.name()
        };
        all.iter().flat_map(|it| it.users_of(entry)).filter(is_chosen).collect()
    }
}

/// Verifies a file's entry points, and checks the signatures that they get.
pub(super) fn verify_into(
    findings: &mut Findings,
    analysis: &Analysis,
    associations: &Associations,
    keeps: impl Fn(&ShaderReport) -> bool,
) {
    let files = findings.files.clone();
    let known: HashSet<_> = findings.signatures.iter().map(|it| it.key.declared.clone()).collect();
    for used in associations.signatures() {
        // Those that a run is given are reported once, for all of its inputs.
        if used.reason != Reason::Given && !known.contains(&place(&files, used.entry.location())) {
            findings.add_used_signature(&used.entry, &associations.file.source);
        }
    }
    let mut verified = verify(associations, &analysis.settings.options);
    verified.reports.retain(keeps);
    findings.add_verified(verified);
}

/// Some shaders' binding errors of these codes, under one signature. They are at their usual
/// severity, whatever their lints' levels.
pub(super) fn binding_errors(
    entry: &Arc<Entry>,
    users: &[ShaderRef],
    codes: &[Code],
) -> Vec<Report> {
    let in_file = |users: &[ShaderRef]| {
        let associations =
            Associations::given(&users[0].file, users.iter().map(|it| it.index), entry);
        let Verified { reports, .. } = verify(&associations, &rootsig::Options::default());
        reports.into_iter().map(|it| it.report).filter(|it| codes.contains(&it.code))
    };
    let by_file = users.chunk_by(|a, b| Arc::ptr_eq(&a.file, &b.file));
    // A library's resources are shared out between two signatures.
    let is_shared_out = |report: &Report, users: &[ShaderRef]| {
        report.code == Code::Unbound && users[0].file.module.library.is_some()
    };
    by_file.flat_map(|users| in_file(users).filter(move |it| !is_shared_out(it, users))).collect()
}
