//! What follows from an edit, a save, or a change on disk.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::Uri;
use rootsig::diagnostic::Source;
use rootsig::sort::StableSort;
use rootsig_fs::FileId;
use rootsig_input::{Examined, Findings, Form, Origin, Settings};

use super::buffers::{Age, Buffer};
use super::setup::{Examiner, folder_of};
use super::{EAGER_READERS, Followed, Workspace};
use crate::uri;

impl Workspace {
    pub fn open(&mut self, mut buffer: Buffer) {
        let key = buffer.key.clone();
        buffer.touched = self.tick();
        self.followed.remove(&key);
        self.buffers.insert(buffer);
        self.share(&key);
    }

    /// Notes that the editor is at work on a buffer, and gives its key.
    pub fn touch(&mut self, uri: &Uri) -> Option<FileId> {
        let path = uri::to_path(uri.as_ref());
        if let Some(twin) = self.buffers.take_twin_at(&path) {
            self.open(twin);
        }
        let (key, now) = (self.buffers.key_at(&path), self.tick());
        self.buffers.get_mut(&key)?.touched = now;
        Some(key)
    }

    /// Checks a buffer now if it was left for later, since the editor asks about it.
    pub fn freshen(&mut self, key: &FileId) {
        if self.buffers.get(key).is_some_and(|buffer| buffer.age == Age::Outdated) {
            self.examine(std::slice::from_ref(key));
        }
    }

    pub fn set_text(&mut self, key: &FileId, text: String, version: Option<i32>) {
        let Some(buffer) = self.buffers.get_mut(key) else { return };
        buffer.source = Source::new(buffer.source.path(), text);
        buffer.version = version;
        self.share(key);
    }

    pub fn close(&mut self, key: &FileId) {
        let Some(buffer) = self.buffers.remove(key) else { return };
        if let Some(twin) = self.buffers.take_twin_of(key) {
            return self.open(twin);
        }
        self.revision += 1;
        let path = buffer.source.path();
        let before = self.setup.read(key, path);
        self.setup.overlay.remove(key);
        let after = self.setup.read(key, path);
        let is_saved_header = |file: &FileId| file != key && self.saved.contains_key(file);
        if after.is_some() && self.store.files_of(key).iter().any(is_saved_header) {
            self.followed.insert(key.clone(), Followed { path: path.into(), age: buffer.age });
        } else {
            self.store.remove(key);
        }
        if text_of(&before) != text_of(&after) {
            let readers = self.outdate(key);
            self.examine(&self.most_pressing(readers));
        }
    }

    /// Follows a file's includers from now on. Nothing is checked here, since others have read
    /// the buffer's text already.
    pub fn save(&mut self, key: &FileId, is_disk_watched: bool) {
        let Some(buffer) = self.buffers.get(key) else { return self.follow_disk() };
        let path = buffer.source.path().to_owned();
        // A new file may turn out to be behind a link.
        let saved_key = FileId::of(&path);
        let is_includable = buffer.form == Some(Form::Hlsl) && folder_of(&path).is_some();
        if saved_key != *key {
            let mut moved = buffer.with_source(Arc::clone(&buffer.source));
            moved.key.clone_from(&saved_key);
            self.close(key);
            self.open(moved);
        }
        let is_new = is_includable && self.saved.insert(saved_key, path).is_none();
        if is_new || self.may_have_new_includers || !is_disk_watched {
            self.follow_disk();
        }
    }

    /// Follows a change to the text of a file on disk.
    pub fn follow_file(&mut self, path: &Path) {
        let key = self.buffers.key_at(path);
        if self.buffers.get(&key).is_none() {
            self.revision += 1;
            self.may_have_new_includers = true;
            self.outdate(&key);
        }
    }

    /// Doubts all that was read from disk, and seeks includers again, since files may have come or
    /// gone.
    pub fn follow_disk(&mut self) {
        self.may_have_new_includers = false;
        self.must_search = !self.saved.is_empty();
        self.renewed_trees = Some(self.setup.trees.renewed());
        self.age_all(Age::Doubted);
    }

    pub fn show_variant(&mut self, variant: Option<String>) {
        if self.setup.variant != variant {
            self.setup.variant = variant;
            self.age_all(Age::Outdated);
            let open = self.buffers.iter().map(|buffer| buffer.key.clone()).collect();
            self.examine(&self.most_pressing(open));
        }
    }

    /// Lets other inputs read a buffer's text, and checks it with the most pressing of them.
    fn share(&mut self, key: &FileId) {
        let Some(buffer) = self.buffers.get_mut(key) else { return };
        self.revision += 1;
        buffer.age = Age::Outdated;
        let before = self.setup.read(key, buffer.source.path());
        let is_new = before.is_none() && folder_of(buffer.source.path()).is_some();
        // Settings are broken after most keystrokes, which should not upset every shader.
        let is_sound = |settings: &Arc<Source>| Settings::parse(settings).is_ok();
        let shared = match &before {
            Some(old) if buffer.form.is_none() && is_sound(old) && !is_sound(&buffer.source) => old,
            _ => &buffer.source,
        };
        self.setup.overlay.insert(key.clone(), shared.text().as_bytes().into());

        let is_changed = text_of(&before) != Some(shared.text());
        let mut readers = if is_changed { self.outdate(key) } else { Vec::new() };
        if is_new {
            readers.extend(self.outdate_seekers());
        }
        readers.retain(|reader| reader != key);
        self.examine(&[vec![key.clone()], self.most_pressing(readers)].concat());
    }

    /// Gives the inputs that had read the file's last text.
    fn outdate(&mut self, file: &FileId) -> Vec<FileId> {
        let readers = self.store.invalidate(file);
        for reader in &readers {
            self.set_age(reader, Age::Outdated);
        }
        readers
    }

    /// Gives the buffers that lack a header, which a new file may be.
    fn outdate_seekers(&mut self) -> Vec<FileId> {
        let mut seekers = Vec::new();
        for buffer in self.buffers.iter_mut().filter(|it| it.snapshot.examined.lacks_header) {
            if std::mem::replace(&mut buffer.age, Age::Outdated) != Age::Outdated {
                seekers.push(buffer.key.clone());
            }
        }
        seekers
    }

    fn age_all(&mut self, least: Age) {
        self.revision += 1;
        let open = self.buffers.iter_mut().map(|buffer| &mut buffer.age);
        for age in open.chain(self.followed.values_mut().map(|it| &mut it.age)) {
            *age = least.max(*age);
        }
    }

    fn set_age(&mut self, input: &FileId, age: Age) {
        if let Some(buffer) = self.buffers.get_mut(input) {
            buffer.age = age;
        } else if let Some(followed) = self.followed.get_mut(input) {
            followed.age = age;
        }
    }

    /// The inputs that are likeliest to be on the screen.
    pub(super) fn most_pressing(&self, mut inputs: Vec<FileId>) -> Vec<FileId> {
        inputs.stable_sort_by_key(|key| Reverse(self.buffers.get(key).map(|it| it.touched)));
        inputs.truncate(EAGER_READERS);
        inputs
    }

    pub(super) fn examine(&mut self, inputs: &[FileId]) {
        let mut examiner = Examiner::new(self.setup.clone());
        // Listing a tree again could take seconds, so that is left to a job.
        let age = if self.renewed_trees.is_some() { Age::Doubted } else { Age::Current };
        for key in inputs {
            let closed = self.followed.get(key).filter(|it| it.path.is_file());
            let closed = closed.map(|it| Origin::File(it.path.clone()));
            if let Some(origin) = self.buffers.get(key).map(Buffer::origin).or(closed) {
                let (examined, findings) = examiner.examine(&origin);
                self.record(key, examined, findings, age);
            }
        }
    }

    pub(super) fn record(
        &mut self,
        input: &FileId,
        examined: Examined,
        findings: Findings,
        age: Age,
    ) {
        let of_files = findings.read().iter().filter_map(|file| file.path().extension()?.to_str());
        let of_settings = examined.analysis.iter().flat_map(|it| &it.settings.extensions);
        for extension in of_files.chain(of_settings.map(String::as_str)) {
            if !self.extensions.contains(extension) {
                self.extensions.insert(extension.to_owned());
            }
        }
        self.store.replace(input, findings);
        self.set_age(input, age);
        if let Some(buffer) = self.buffers.get_mut(input) {
            buffer.snapshot = examined.into();
        }
    }

    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }
}

fn text_of(source: &Option<Arc<Source>>) -> Option<&str> {
    source.as_deref().map(Source::text)
}
