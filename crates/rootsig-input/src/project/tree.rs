//! The files around what is being checked.

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rootsig::limits::MAX_TREE_FILES;
use rootsig::sort::StableSort;
use rootsig_fs::{FileId, Files};
use rootsig_hlsl::HeaderCache;

use super::members::{Ignored, as_folder, files_under};
use super::origin::Origin;
use crate::config::Settings;

/// The folders in which a check looks for a header that is missing, or for a header's includers.
///
/// They are listed only if that is needed, and once; clones share the list, and what is worked out
/// from each header for as long as its text stays the same.
#[derive(Clone, Debug, Default)]
pub struct Tree(Arc<Index>);

#[derive(Debug, Default)]
struct Index {
    /// The folders that were named, and those of the files that were.
    named_folders: BTreeSet<PathBuf>,
    folders_of_files: BTreeSet<PathBuf>,
    /// Sorted by their [keys](key).
    files: OnceLock<Vec<(String, PathBuf)>>,
    includers: OnceLock<Includers>,
    /// The files that have been offered for a missing header.
    offered: Mutex<BTreeSet<PathBuf>>,
    headers: HeaderCache,
}

/// For each header, the files that include it, directly or not.
pub(crate) type Includers = HashMap<FileId, Vec<Arc<Path>>>;

impl Tree {
    /// The tree of these inputs. A folder's is that of its `rootsig.toml`, or else itself. A file's
    /// is that of its `rootsig.toml`, its repository or the working folder, or else its own folder.
    pub fn around(origins: &[Origin]) -> Self {
        let mut index = Index::default();
        for origin in origins.iter().filter(|origin| origin.path().is_some()) {
            match as_folder(origin) {
                Some(folder) => index.named_folders.insert(folder.to_owned()),
                None => index.folders_of_files.insert(origin.folder().to_owned()),
            };
        }
        Self(Arc::new(index))
    }

    /// The folder of the `rootsig.toml`, or else of the repository, that a folder is in.
    pub fn root_of(folder: &Path) -> Option<PathBuf> {
        let repository = || folder.ancestors().find(|it| it.join(".git").exists());
        configured_root(folder).or_else(|| repository().map(Path::to_owned))
    }

    /// The same folders, to be listed again since files have changed.
    #[must_use]
    pub fn renewed(&self) -> Self {
        Self(Arc::new(Index {
            named_folders: self.0.named_folders.clone(),
            folders_of_files: self.0.folders_of_files.clone(),
            headers: self.headers(),
            ..Index::default()
        }))
    }

    /// What its checkers have worked out from headers.
    pub(crate) fn headers(&self) -> HeaderCache {
        self.0.headers.clone()
    }

    /// The files whose paths end in `tail`, in any case.
    pub(crate) fn namesakes(&self, files: &Files, tail: &Path) -> Vec<PathBuf> {
        let (listed, tail) = (self.listed(files), key(tail));
        let rest = listed[listed.partition_point(|(key, _)| *key < tail)..].iter();
        let namesakes: Vec<PathBuf> =
            rest.map_while(|(key, path)| key.starts_with(&tail).then(|| path.clone())).collect();
        self.0.offered.lock().unwrap_or_else(PoisonError::into_inner).extend(namesakes.clone());
        namesakes
    }

    /// All that [`Self::namesakes`] has given.
    pub(crate) fn offered(&self) -> BTreeSet<PathBuf> {
        self.0.offered.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The files that include a header. `find` is given all files, the first time.
    pub(crate) fn includers(
        &self,
        files: &Files,
        header: &FileId,
        find: impl FnOnce(Vec<&Path>) -> Includers,
    ) -> &[Arc<Path>] {
        let includers = self.0.includers.get_or_init(|| {
            let mut files: Vec<&Path> = self.listed(files).iter().map(|(_, it)| &**it).collect();
            files.stable_sort();
            find(files)
        });
        includers.get(header).map_or(&[], Vec::as_slice)
    }

    /// None at all past the limit, since one match in a part of the tree would prove nothing.
    fn listed(&self, files: &Files) -> &[(String, PathBuf)] {
        self.0.files.get_or_init(|| {
            let all = self
                .roots(files)
                .into_iter()
                .flat_map(|root| files_under(files, &root, Ignored::ByAny))
                .flatten();
            let mut all: Vec<_> = all.take(MAX_TREE_FILES + 1).map(|it| (key(&it), it)).collect();
            all.sort_unstable();
            if all.len() <= MAX_TREE_FILES { all } else { Vec::new() }
        })
    }

    /// The folders to list, none of them in another.
    fn roots(&self, files: &Files) -> Vec<PathBuf> {
        let named = self.0.named_folders.iter().map(|it| configured_root(it).unwrap_or(it.clone()));
        let of_files = self.0.folders_of_files.iter().map(|folder| root_of_file(folder));
        let with_identity = |root: PathBuf| {
            let root = rootsig_fs::or_working_folder(&root).to_owned();
            files.exists(&root).then(|| (files.id(&root).path().to_owned(), root))
        };
        let mut roots: Vec<_> = named.chain(of_files).filter_map(with_identity).collect();
        roots.stable_sort();
        roots.dedup_by(|(inner, _), (outer, _)| inner.starts_with(outer));
        roots.into_iter().map(|(_, root)| root).collect()
    }
}

/// A path's names from last to first, in lower case, so that paths that end alike sort together.
fn key(path: &Path) -> String {
    path.iter().rev().map(|name| name.to_string_lossy().to_lowercase() + "/").collect()
}

fn configured_root(folder: &Path) -> Option<PathBuf> {
    Some(Settings::find(folder)?.parent()?.to_owned())
}

fn root_of_file(folder: &Path) -> PathBuf {
    let descends = |step: Component| matches!(step, Component::Normal(_) | Component::CurDir);
    let working_folder = || folder.components().all(descends).then(PathBuf::new);
    Tree::root_of(folder).or_else(working_folder).unwrap_or(folder.to_owned())
}
