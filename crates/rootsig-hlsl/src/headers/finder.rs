//! Finding and reading included files, each once.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::Source;
use rootsig::sort::StableSort;
use rootsig_fs::{Files, Memo};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::HeaderCache;
use super::missing::{ends_in, tail_of};
use crate::source::file::File;

/// Finds the headers that shaders include. It reads and outlines each header once, however many files and
/// threads include it, so make a new one when files may have changed.
pub struct Finder {
    files: Files,
    headers: Memo<OsString, Lookup>,
    cache: HeaderCache,
    /// For each folder, its names by their lower case.
    folders: Memo<PathBuf, Arc<FxHashMap<String, OsString>>>,
    tree: Option<Box<TreeSearch>>,
    /// The files of the tree, by how their paths end.
    candidates: Memo<PathBuf, Arc<[PathBuf]>>,
    /// The macros that shaders start with, by their text.
    predefined: Memo<String, Arc<File>>,
}

type TreeSearch = dyn Fn(&Path) -> Vec<PathBuf> + Send + Sync;

/// A file, `None` if there is none, or why it cannot be read.
pub(crate) type Lookup = Result<Option<Arc<File>>, String>;

impl Finder {
    /// A finder that reads included files from `files`.
    pub fn new(files: impl Into<Files>) -> Self {
        Self {
            files: files.into(),
            headers: Memo::default(),
            cache: HeaderCache::default(),
            folders: Memo::default(),
            tree: None,
            candidates: Memo::default(),
            predefined: Memo::default(),
        }
    }

    /// Lets an include that finds nothing use the one file of a tree whose path ends in its name.
    /// That is a guess, so it is for checking, and not for what writes a result.
    ///
    /// `search` is given how the path must end, once for each such name. It may answer with more
    /// files than match, such as all of that file name.
    #[must_use]
    pub fn with_tree(self, search: impl Fn(&Path) -> Vec<PathBuf> + Send + Sync + 'static) -> Self {
        Self { tree: Some(Box::new(search)), ..self }
    }

    /// Shares what is worked out from headers with other finders, as an editor's for each edit do.
    #[must_use]
    pub fn with_cache(self, cache: HeaderCache) -> Self {
        Self { cache, ..self }
    }

    /// The distinct files of the tree that the header `name` could be, in order.
    pub(crate) fn in_tree(&self, name: &str) -> Arc<[PathBuf]> {
        let Some(search) = &self.tree else { return Arc::default() };
        let tail = tail_of(name);
        if tail.as_os_str().is_empty() {
            return Arc::default();
        }
        self.candidates.get(&tail, || {
            let mut paths: Vec<PathBuf> =
                search(&tail).iter().map(|path| self.shorten(path)).collect();
            paths.stable_sort();
            let mut seen = FxHashSet::default();
            paths.retain(|path| ends_in(path, &tail) && seen.insert(self.files.id(path)));
            paths.into()
        })
    }

    /// The store that it reads from.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The header `name` in `folder`, found as Windows would find it.
    pub(crate) fn header(&self, folder: &Path, name: &str) -> Lookup {
        let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
        path.push(folder);
        path.push(name.replace('\\', "/"));
        self.headers.get(path.as_os_str(), || {
            let shortest = self.shorten(&path);
            if shortest.as_os_str() != path.as_os_str() {
                return self.load_once(&shortest);
            }
            self.load(&path)
        })
    }

    /// A file of macros that come from the settings, and so are the same for many shaders.
    pub(crate) fn made_up(&self, path: &str, text: &str) -> Arc<File> {
        self.predefined.get(text, || Arc::new(File::new(Source::new(path, text))))
    }

    pub(crate) fn load_once(&self, path: &Path) -> Lookup {
        self.headers.get(path.as_os_str(), || self.load(path))
    }

    fn load(&self, path: &Path) -> Lookup {
        match self.files.read_regular(path) {
            Ok(bytes) => match Source::decode(path, bytes) {
                Ok(source) => Ok(Some(self.cache.file(source))),
                Err(report) => Err(report.message),
            },
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                match self.correct_case(path).filter(|corrected| corrected != path) {
                    Some(corrected) => self.load_once(&self.shorten(&corrected)),
                    None => Ok(None),
                }
            }
            Err(error) => Err(error.to_string()),
        }
    }

    /// The path with each name in the case that its folder has it in.
    fn correct_case(&self, path: &Path) -> Option<PathBuf> {
        let mut corrected = PathBuf::new();
        for component in path.components() {
            let exact = corrected.join(component);
            let Component::Normal(name) = component else {
                corrected = exact;
                continue;
            };
            if self.files.exists(&exact) {
                corrected = exact;
                continue;
            }
            let lower_case = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
            let names = self.folders.get(&corrected, || {
                let mut names = self.files.names_in(&corrected);
                names.stable_sort();
                Arc::new(names.into_iter().map(|name| (lower_case(&name), name)).collect())
            });
            corrected.push(names.get(&lower_case(name))?);
        }
        Some(corrected)
    }

    /// The path without `.`, and without `folder/..` unless a link makes that another place.
    fn shorten(&self, path: &Path) -> PathBuf {
        let mut short = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if short.file_name().is_some() => _ = short.pop(),
                _ => short.push(component),
            }
        }
        let climbs = path.components().any(|component| component == Component::ParentDir);
        if climbs && self.files.id(&short) != self.files.id(path) { path.to_owned() } else { short }
    }
}
