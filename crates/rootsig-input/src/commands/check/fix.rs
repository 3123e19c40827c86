//! Works out what files are once their safe fixes are made. Nothing is written here.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rootsig::diagnostic::Source;
use rootsig_fs::{FileId, Overlay};

use super::Checker;
use crate::diagnostics::{CheckSummary, FileEdits, fix_repeatedly};
use crate::formats::Input;
use crate::project::{Origin, Progress};

/// Files with their safe fixes made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixed {
    /// The files to write, each with its new contents.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// How many fixes those hold.
    pub fixes: usize,
    /// The outcome for the files as they are saved.
    pub before: CheckSummary,
    /// The outcome once they are written.
    pub after: CheckSummary,
}

/// A file that has been changed.
struct Draft {
    saved: Vec<u8>,
    current: Input,
}

impl Checker {
    /// Checks, makes the safe fixes in memory, and checks again until there are none.
    pub fn fix(&self, origins: &[Origin], progress: Progress) -> Fixed {
        let before = self.check(origins, progress);
        let mut fixed = Fixed { files: Vec::new(), fixes: 0, after: before.clone(), before };
        let files = self.project.files();
        let mut drafts: BTreeMap<FileId, Draft> = BTreeMap::new();
        let mut overlay = Overlay::default();
        // A macro from the command line is in no file.
        let file_of = |source: &Source| source.path().is_file().then(|| files.id(source.path()));
        let apply = |plan: BTreeMap<FileId, FileEdits>| {
            for (file, edits) in plan {
                let Some(mut draft) = drafts.remove(&file).or_else(|| Draft::of(&edits.source))
                else {
                    continue;
                };
                draft.current.bytes = draft.current.edited(&edits.to_vec());
                fixed.fixes += edits.fixes;
                overlay.insert(file.clone(), Arc::from(&*draft.current.bytes));
                drafts.insert(file, draft);
            }
            let (request, files) =
                (self.project.request.clone(), files.with_overlay(overlay.clone()));
            fixed.after =
                Self::with_files(request, self.tree.clone(), files).check(origins, progress);
            fixed.after.reports.clone()
        };
        fix_repeatedly(fixed.before.reports.clone(), file_of, apply);
        // Someone's newer work is worth more than the fixes, which another run will find again.
        if drafts.values().any(Draft::is_outdated) {
            return Fixed { fixes: 0, after: fixed.before.clone(), ..fixed };
        }
        fixed.files.extend(drafts.into_values().map(|it| (it.current.path, it.current.bytes)));
        fixed
    }
}

impl Draft {
    /// `None` if the file no longer has the text that was checked.
    fn of(source: &Source) -> Option<Self> {
        let current = Input::read(source.path()).ok()?;
        let (_, now) = current.decode().ok()?;
        (now.text() == source.text()).then(|| Self { saved: current.bytes.clone(), current })
    }

    fn is_outdated(&self) -> bool {
        !Input::read(&self.current.path).is_ok_and(|now| now.bytes == self.saved)
    }
}
