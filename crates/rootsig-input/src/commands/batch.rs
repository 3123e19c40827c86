//! One result for each of many inputs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rootsig::diagnostic::Report;
use rootsig_fs::FileId;

use crate::analysis::Entry;
use crate::project::{Member, Origin, Progress, Project, Selection, in_parallel, is_header};

/// What became of files and folders.
#[derive(Debug)]
#[non_exhaustive]
pub struct Batch<T> {
    /// In the order of the inputs.
    pub results: Vec<(Member, T)>,
    /// The files in folders that were skipped.
    pub skipped: Vec<PathBuf>,
    /// Errors that belong to no one input.
    pub reports: Vec<Report>,
}

impl Project {
    /// Hands `build` each input that is to give a signature, so that commands on it read it once.
    ///
    /// In a folder it skips a file that has no signature of its own, or none of the name that was
    /// asked for; and one that another includes, unless it is a whole shader too.
    pub fn build_each<T: Send>(
        &self,
        origins: &[Origin],
        progress: Progress,
        build: impl Fn(&Origin) -> T + Sync,
    ) -> Batch<T> {
        let (members, reports) = self.sources(origins);
        let has_folders = !members.iter().all(Member::is_named);
        let build = |member: &Member| {
            let Ok(opened) = self.open_keeping(&member.origin, false) else {
                return (Some((build(&member.origin), false)), Vec::new());
            };
            let headers =
                opened.analyses.iter().flat_map(|it| it.headers()).filter(|_| has_folders);
            let headers = headers.map(|header| self.files().id(header.path())).collect();
            let is_wanted = member.is_named() || opened.selections().any(is_worth_building);
            let is_shader = has_folders && is_wanted && opened.selections().all(is_shader);
            (is_wanted.then(|| (build(&Origin::Opened(opened)), is_shader)), headers)
        };
        let mut outcomes = Vec::new();
        let mut included: HashSet<FileId> = HashSet::new();
        in_parallel(&members, progress, build, |member, (outcome, headers)| {
            outcomes.push((member.clone(), outcome));
            included.extend(headers);
        });
        let stands_alone = |member: &Member, is_shader: bool| {
            let is_part = |path: &Path| {
                (!is_shader || is_header(path)) && included.contains(&self.files().id(path))
            };
            member.is_named() || !member.origin.path().is_some_and(is_part)
        };
        let mut batch = Batch { results: Vec::new(), skipped: Vec::new(), reports };
        for (member, outcome) in outcomes {
            match outcome {
                Some((result, is_shader)) if stands_alone(&member, is_shader) => {
                    batch.results.push((member, result))
                }
                _ => batch.skipped.extend(member.origin.path().map(Path::to_owned)),
            }
        }
        batch
    }
}

/// Whether a file that was found in a folder is one to get a signature from.
fn is_worth_building(Selection { analysis, name, .. }: Selection) -> bool {
    let is_own = |entry: &Entry| {
        !entry.is_macro() || entry.location().source().path() == analysis.source.path()
    };
    let Ok(entries) = name.map_or_else(|| analysis.candidates(), |name| analysis.named(name))
    else {
        return true;
    };
    // An error may be what hides its signature.
    let is_hidden = analysis.lacks_header()
        || !analysis.reports.is_empty() && (!entries.is_empty() || analysis.may_mean_a_signature());
    is_hidden || entries.iter().any(|entry| name.is_some() || is_own(entry))
}

/// Whether it has attributes or subobjects, and no error.
fn is_shader(Selection { analysis, .. }: Selection) -> bool {
    let declared = analysis.declared();
    !declared.is_empty()
        && analysis.require_sound().is_ok()
        && declared.iter().all(|it| it.signature().is_some())
}
