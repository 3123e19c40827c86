//! Finds the files in an output folder that were generated from a source which is gone.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use rootsig::code::NOTICE;
use rootsig::sort::StableSort;
use rootsig_input::{Input, Origin};

use crate::output;

/// A run may be given only some of the sources, so one counts as gone only if it is not where the
/// inputs are: in a folder that was given, or beside a file that was.
pub struct Sources {
    folders: Vec<PathBuf>,
    beside: HashSet<PathBuf>,
    /// The extensions that a source may have.
    extensions: HashSet<String>,
    /// How the outputs of `FILE#NAME` begin, for any name.
    chosen_in: HashSet<String>,
}

impl Sources {
    /// `read` has each file that the `given` inputs led to.
    pub fn new<'a>(given: &[Origin], read: impl Iterator<Item = &'a Path>) -> Self {
        let paths = given.iter().filter_map(Origin::path);
        let (folders, files): (Vec<&Path>, Vec<&Path>) = paths.partition(|it| it.is_dir());
        let usual = ["hlsl", "rootsig"].map(OsStr::new);
        let chosen = given.iter().filter_map(|it| it.name().and(it.path()?.file_stem()));
        Self {
            folders: folders.into_iter().map(Path::to_owned).collect(),
            beside: files.into_iter().filter_map(|it| Some(it.parent()?.to_owned())).collect(),
            extensions: read
                .map(|it| it.extension().unwrap_or_default())
                .chain(usual)
                .map(folded)
                .collect(),
            chosen_in: chosen.map(|it| folded(it) + "_").collect(),
        }
    }

    /// `stem_of` takes the extension off a name in lower case, if it has the one that is sought.
    pub fn orphans(&self, out_dir: &Path, stem_of: impl Fn(&str) -> Option<&str>) -> Vec<PathBuf> {
        let mut orphans = Vec::new();
        let mut subfolders = vec![PathBuf::new()];
        while let Some(subfolder) = subfolders.pop() {
            let stems = self.stems_in(&subfolder);
            let is_gone = |stem: &str| {
                !stems.contains(stem) && !self.chosen_in.iter().any(|it| stem.starts_with(it))
            };
            for entry in entries(&out_dir.join(&subfolder)) {
                let name = folded(&entry.file_name());
                if entry.file_type().is_ok_and(|it| it.is_dir()) {
                    let is_ours = !self.folders.is_empty() && !name.starts_with('.');
                    subfolders.extend(is_ours.then(|| subfolder.join(entry.file_name())));
                } else if stem_of(&name).is_some_and(is_gone) && is_generated(&entry.path()) {
                    orphans.push(entry.path());
                }
            }
        }
        orphans.stable_sort();
        orphans
    }

    /// Those of the sources whose outputs would go in this subfolder.
    fn stems_in(&self, subfolder: &Path) -> HashSet<String> {
        let beside = self.beside.iter().filter(|_| subfolder.as_os_str().is_empty());
        let folders = self.folders.iter().chain(beside).map(|it| it.join(subfolder));
        let paths = folders.flat_map(|it| entries(&it)).map(|it| it.path());
        let is_source = |path: &PathBuf| {
            self.extensions.contains(&folded(path.extension().unwrap_or_default()))
        };
        paths.filter(is_source).filter_map(|it| it.file_stem().map(folded)).collect()
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let folder = rootsig_fs::or_working_folder(folder);
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Names that differ only in case are one file on Windows.
fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// Whether `compile` could have written it. Any other file is the user's.
fn is_generated(path: &Path) -> bool {
    let Some(input) = path.is_file().then(|| Input::read(path).ok()).flatten() else {
        return false;
    };
    let first_line = input.bytes.split(|&it| it == b'\n').next().unwrap_or_default();
    let first_line = String::from_utf8_lossy(first_line);
    first_line.contains(NOTICE)
        || first_line.starts_with("!dx.rootsignatures")
        || output::is_blob(input)
}
