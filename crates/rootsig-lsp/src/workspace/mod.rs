//! The open buffers, the closed files that are followed, and what is known of each.

mod buffers;
mod changes;
mod jobs;
mod setup;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use buffers::Buffer;
use buffers::{Age, Buffers};
use gen_lsp_types::Uri;
pub(crate) use jobs::{BackgroundJob, Done};
use rootsig::diagnostic::{Edit, Location, Report, Source, Span};
use rootsig_fs::FileId;
use rootsig_ide::File;
use rootsig_input::{DiagnosticStore, Project, Request};
use setup::{Setup, Trees};

use crate::uri;

/// The readers of a file that are checked at once when it changes. The rest become jobs.
const EAGER_READERS: usize = 4;

/// A closed file that includes one that was saved.
struct Followed {
    path: PathBuf,
    age: Age,
}

/// Files go by their keys.
#[derive(Default)]
pub(crate) struct Workspace {
    buffers: Buffers,
    followed: BTreeMap<FileId, Followed>,
    store: DiagnosticStore,
    setup: Setup,
    /// What jobs use once files have come or gone, and hand over when they are done.
    renewed_trees: Option<Trees>,
    /// The paths of the files that have been saved, whose includers are followed.
    saved: HashMap<FileId, PathBuf>,
    may_have_new_includers: bool,
    /// Whether a job is to look for those includers.
    must_search: bool,
    /// Those of the files that have been read, and those that settings name.
    extensions: BTreeSet<String>,
    /// Counts the changes that outdate a job.
    revision: u64,
    /// Counts the times that a buffer is touched.
    clock: u64,
    /// Whether it lacks some readers, being only [supposed](Self::supposing).
    is_partial: bool,
}

impl Workspace {
    /// `folders` are those that the editor has open.
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { setup: Setup { trees: Trees::new(folders), ..Setup::default() }, ..Self::default() }
    }

    pub fn buffer(&self, uri: &Uri) -> Option<&Buffer> {
        self.buffer_at(&uri::to_path(uri.as_ref()))
    }

    /// The buffer that a path leads to.
    pub fn buffer_at(&self, path: &Path) -> Option<&Buffer> {
        self.buffers.get(&self.buffers.key_at(path))
    }

    pub fn buffer_with_key(&self, key: &FileId) -> Option<&Buffer> {
        self.buffers.get(key)
    }

    pub fn open_keys(&self) -> impl Iterator<Item = FileId> {
        self.buffers.iter().map(|buffer| buffer.key.clone())
    }

    /// A buffer as it reads alone, and then in the open inputs that include it.
    pub fn file<'a>(&'a self, buffer: &'a Buffer) -> File<'a> {
        let inputs = [buffer].into_iter().chain(self.open_readers(&buffer.key));
        File::new(inputs.filter_map(|input| input.snapshot.includer_of(&buffer.key)).collect())
    }

    fn open_readers<'a>(&'a self, key: &'a FileId) -> impl Iterator<Item = &'a Buffer> {
        let others = self.store.readers(key).filter(move |&input| input != key);
        others.filter_map(|input| self.buffers.get(input)).filter(|it| it.age != Age::Outdated)
    }

    /// Whether a change to one buffer can alter what is shown in another.
    pub fn is_linked(&self, key: &FileId) -> bool {
        let is_other_buffer = |file: &FileId| file != key && self.buffers.get(file).is_some();
        self.store.files_of(key).iter().any(is_other_buffer)
            || self.open_readers(key).next().is_some()
    }

    /// Whether an input has read this file, or one in this folder.
    pub fn has_read_under(&self, path: &Path) -> bool {
        let folder = FileId::of(path);
        let inputs = self.buffers.iter().map(|buffer| &buffer.key).chain(self.followed.keys());
        inputs.flat_map(|it| self.store.files_of(it)).any(|it| it.path().starts_with(folder.path()))
    }

    /// A workspace in which a buffer has another text. Only a few of its readers are open there.
    pub fn supposing(&self, buffer: &Buffer, text: String) -> Self {
        let others = self.store.readers(&buffer.key).filter(|&input| *input != buffer.key);
        let others: Vec<FileId> = others.cloned().collect();
        let count = others.len();
        let mut inputs = self.most_pressing(others);
        inputs.retain(|input| self.buffers.get(input).is_some());

        let mut supposed = Self { setup: self.setup.clone(), ..Self::default() };
        supposed.is_partial = inputs.len() < count || !self.store.is_settled(&buffer.key);
        for reader in inputs.iter().filter_map(|input| self.buffers.get(input)) {
            supposed.buffers.insert(reader.with_source(Arc::clone(&reader.source)));
        }
        supposed.setup.overlay.insert(buffer.key.clone(), text.as_bytes().into());
        supposed.buffers.insert(buffer.with_source(Source::new(buffer.source.path(), text)));
        inputs.push(buffer.key.clone());
        supposed.examine(&inputs);
        supposed
    }

    /// The mistakes that are shown in a buffer, with the fixes that can be made now.
    pub fn reports_in(&self, buffer: &Buffer) -> Vec<Report> {
        // An input that waits to be checked again may offer to edit a text that has changed.
        let is_current = |Edit { place, .. }: &Edit<Location>| {
            let edited = self.buffer_at(place.source().path());
            edited.is_none_or(|it| it.source.text().starts_with(place.source().text()))
        };
        let mut reports = self.store.reports_with_suggestions_in(&buffer.key);
        for report in &mut reports {
            report
                .fixes
                .extend(rootsig::directive::allowing(report).filter(|_| buffer.form.is_some()));
            report.fixes.retain(|fix| fix.edits.iter().all(is_current));
            report.fixes.iter_mut().for_each(|fix| fix.is_safe &= !self.is_partial);
        }
        reports
    }

    /// The mistakes that are shown in any file. Their fixes may be for an older text.
    pub fn reports_to_show(&self, key: &FileId) -> Vec<Report> {
        self.store.reports_in(key)
    }

    /// What conditionals leave out of a buffer.
    pub fn left_out(&self, buffer: &Buffer) -> Vec<Span> {
        self.store.left_out(&buffer.key)
    }

    /// The files whose diagnostics may have changed since the last call.
    pub fn take_changed(&mut self) -> BTreeSet<FileId> {
        self.store.take_changed()
    }

    pub fn extensions(&self) -> &BTreeSet<String> {
        &self.extensions
    }

    /// The variant that the user has chosen, which a file's settings may lack.
    pub fn chosen_variant(&self) -> Option<&str> {
        self.setup.variant.as_deref()
    }

    /// A project that reads the open buffers, in which to build a file.
    pub fn project(&self, path: &Path, request: Request) -> Project {
        self.setup.project(path, request)
    }
}
