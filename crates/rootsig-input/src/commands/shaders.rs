//! What commands ask of an input's shaders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Code, Report};
use rootsig_fs::FileId;

use crate::analysis::{Analysis, Entry, ShaderFile};
use crate::associate::{Associated, Associations, Overrides, Reason, ShaderRef};
use crate::config::{Assignment, Reference};
use crate::diagnosed::{Fallible, Log};
use crate::diagnostics::{Findings, place};
use crate::project::{Origin, Project, Selection};
use crate::verify::{ShaderReport, Verified, verify};

impl Project {
    /// An input's shaders, each with the signatures that it gets.
    pub(super) fn associations(&self, analysis: &Analysis) -> Fallible<Vec<Associations>> {
        let associate =
            |file: &Arc<ShaderFile>| self.associate(analysis, file, &Overrides::default());
        Ok(analysis.shaders()?.iter().map(associate).collect())
    }

    /// The same, and the shaders in other files that the settings tie to the input: those in its
    /// pipelines, and those that are given one of `signatures`.
    pub(super) fn associations_around(
        &self,
        analysis: &Analysis,
        signatures: &[Arc<Entry>],
        log: &mut Log,
    ) -> Fallible<Vec<Associations>> {
        let mut all = self.associations(analysis)?;
        let id = |path: &Path| self.files().id(path);
        let own = id(analysis.source.path());
        let homes: Vec<FileId> = signatures
            .iter()
            .map(|it| id(it.location().source().path()))
            .chain([own.clone()])
            .collect();
        let is_home = |reference: &Reference| homes.contains(&id(&reference.path));
        let sections = &analysis.settings.sections;
        let pipelines = sections
            .pipelines
            .iter()
            .filter(|it| it.signature.iter().chain(&it.shaders).any(is_home));
        let mut paths: Vec<PathBuf> =
            pipelines.flat_map(|it| &it.shaders).map(|it| it.path.clone()).collect();
        // A shader that has its own entry points is not given those of all who share its signature.
        for section in sections.shaders.iter().filter(|_| all.is_empty()) {
            if matches!(&section.signature, Some(Assignment::Signature(it)) if is_home(it)) {
                paths.extend(section.files.iter().flat_map(|pattern| self.matching(pattern)));
            }
        }
        let mut seen = HashSet::from([own]);
        for path in paths.into_iter().filter(|path| seen.insert(id(path))) {
            let opened = self.open_keeping(&Origin::File(path), false)?;
            let selection = opened.select(analysis.variant());
            selection.note_sources(log);
            let mut others = self.associations(selection.analysis)?;
            others.iter_mut().for_each(|it| it.all.retain(|it| it.global.is_some()));
            all.extend(others);
        }
        log.reports
            .extend(all.iter().flat_map(|it| it.errors.iter().chain(&it.file.warnings)).cloned());
        log.sources.extend(all.iter().flat_map(|it| &it.sources).cloned());
        Ok(all)
    }

    /// The signature that is chosen in an input, with all that is to be reported of both. An entry
    /// point stands for the one that it gets.
    pub(super) fn signature(&self, selection: Selection, log: &mut Log) -> Fallible<Arc<Entry>> {
        let Selection { analysis, name, .. } = selection;
        let is_function =
            |name| analysis.named(name).is_ok_and(|it| it.iter().all(|it| it.is_attribute()));
        let may_get_another = match name {
            Some(name) if analysis.settings.gives_signatures() => is_function(name),
            Some(name) => {
                analysis.unit().is_some() && analysis.named(name).is_ok_and(|it| it.is_empty())
            }
            None => analysis.settings.gives_signatures(),
        };
        let files = may_get_another
            .then(|| analysis.choose_shaders(name).ok())
            .flatten()
            .unwrap_or_default();
        let all: Vec<Associations> =
            files.iter().map(|it| self.associate(analysis, it, &Overrides::default())).collect();
        log.reports.extend(all.iter().flat_map(|it| &it.errors).cloned());
        log.sources.extend(all.iter().flat_map(|it| &it.sources).cloned());
        // A build takes no signature that is merely assumed.
        let stated: Vec<&Associated> = all
            .iter()
            .flat_map(Associations::signatures)
            .filter(|it| it.reason != Reason::Assumed)
            .collect();
        match stated
            .first()
            .filter(|first| stated.iter().all(|it| it.entry.is_same_as(&first.entry)))
        {
            Some(only) => selection.load_as(log, || Ok(Arc::clone(&only.entry))),
            None => selection.load(log),
        }
    }
}

/// The shaders that get a signature. Of those with one attribute, a function that is chosen stands
/// only with its pipelines.
pub(super) fn users(all: &[Associations], entry: &Entry, chosen: Option<&str>) -> Vec<ShaderRef> {
    let is_rival =
        |it: &ShaderRef| it.own_signature().is_some() && it.shader().name.as_deref() != chosen;
    let is_chosen = chosen.is_some() && entry.is_attribute();
    all.iter().flat_map(|it| it.users_of(entry)).filter(|it| !is_chosen || !is_rival(it)).collect()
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
