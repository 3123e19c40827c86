//! All that a check needs but its input. It is cheap to clone, for another thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rootsig::diagnostic::Source;
use rootsig_fs::{FileId, Files, Overlay};
use rootsig_input::{Checker, Config, Examined, Findings, Origin, Project, Request, Tree};

#[derive(Clone, Default)]
pub(super) struct Setup {
    pub overlay: Overlay,
    /// The one that the user has chosen to see.
    pub variant: Option<String>,
    pub trees: Trees,
}

impl Setup {
    /// A file's text as checks see it; `None` if it has none.
    pub fn read(&self, key: &FileId, path: &Path) -> Option<Arc<Source>> {
        let bytes = match self.overlay.get(key) {
            Some(bytes) => bytes.to_vec(),
            None => folder_of(path).and_then(|_| Files::default().read_regular(path).ok())?,
        };
        Source::decode(path, bytes).ok()
    }

    /// A project in which to build a file.
    pub fn project(&self, path: &Path, request: Request) -> Project {
        Project::with_files(request_for(path, request), self.files())
    }

    fn files(&self) -> Files {
        Files::default().with_overlay(self.overlay.clone())
    }
}

/// `None` for a buffer that is no file's.
pub(super) fn folder_of(path: &Path) -> Option<&Path> {
    path.parent().filter(|folder| folder.has_root())
}

/// A buffer that is no file's has no settings.
fn request_for(path: &Path, mut request: Request) -> Request {
    if folder_of(path).is_none() {
        request.config = Config::Given(Box::default());
    }
    request
}

/// The files around each folder that has had an input, which take too long to list on each edit.
#[derive(Clone, Default)]
pub(super) struct Trees {
    /// The editor's folders, which stand in where there is neither `rootsig.toml` nor repository.
    fallbacks: Arc<[PathBuf]>,
    known: Arc<Mutex<KnownTrees>>,
}

#[derive(Default)]
struct KnownTrees {
    roots: HashMap<PathBuf, PathBuf>,
    by_root: HashMap<PathBuf, Tree>,
}

impl Trees {
    pub fn new(fallbacks: Vec<PathBuf>) -> Self {
        Self { fallbacks: fallbacks.into(), known: Arc::default() }
    }

    /// Trees that are yet to be listed, but know what these know of headers.
    pub fn renewed(&self) -> Self {
        let renew = |(root, tree): (&PathBuf, &Tree)| (root.clone(), tree.renewed());
        let by_root = self.known().by_root.iter().map(renew).collect();
        let known = KnownTrees { roots: HashMap::new(), by_root };
        Self { fallbacks: Arc::clone(&self.fallbacks), known: Arc::new(Mutex::new(known)) }
    }

    fn known(&self) -> MutexGuard<'_, KnownTrees> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn root_of(&self, folder: &Path) -> PathBuf {
        let fallback = || self.fallbacks.iter().find(|it| folder.starts_with(it)).cloned();
        let find = || Tree::root_of(folder).or_else(fallback).unwrap_or(folder.to_owned());
        self.known().roots.entry(folder.to_owned()).or_insert_with(find).clone()
    }

    fn at(&self, root: &Path) -> Tree {
        let list = || Tree::around(&[Origin::File(root.to_owned())]);
        self.known().by_root.entry(root.to_owned()).or_insert_with(list).clone()
    }
}

/// Checks inputs while nothing changes. Those of one tree share the headers that are read.
pub(super) struct Examiner {
    setup: Setup,
    checkers: HashMap<Option<PathBuf>, Checker>,
}

impl Examiner {
    pub fn new(setup: Setup) -> Self {
        Self { setup, checkers: HashMap::new() }
    }

    pub fn examine(&mut self, origin: &Origin) -> (Examined, Findings) {
        let variant = self.setup.variant.clone();
        self.checker(origin.path().unwrap_or(Path::new(""))).examine(origin, variant.as_deref())
    }

    pub fn checker(&mut self, path: &Path) -> &Checker {
        let (setup, trees) = (&self.setup, &self.setup.trees);
        let root = folder_of(path).map(|folder| trees.root_of(folder));
        self.checkers.entry(root).or_insert_with_key(|root| {
            let tree = root.as_deref().map(|root| trees.at(root)).unwrap_or_default();
            Checker::with_files(request_for(path, Request::default()), tree, setup.files())
        })
    }
}
