//! The texts that the editor has open, and the way from a URI or a path to one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;
use rootsig::diagnostic::Source;
use rootsig_fs::FileId;
use rootsig_ide::Snapshot;
use rootsig_input::{Form, Input, Origin, Settings};

use crate::params::OpenedDocument;
use crate::uri;

/// How far the last check of an input still holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Age {
    Current,
    /// Files have changed on disk, which may bear on it.
    Doubted,
    /// A file that it read has changed.
    Outdated,
}

pub(crate) struct Buffer {
    /// As the editor spells it.
    pub uri: Uri,
    /// What its file is known by, however that is reached.
    pub key: FileId,
    pub version: Option<i32>,
    pub source: Arc<Source>,
    /// `None` for a `rootsig.toml`.
    pub form: Option<Form>,
    /// What its last check found.
    pub snapshot: Snapshot,
    pub(super) age: Age,
    /// When the editor last spoke of it.
    pub(super) touched: u64,
}

impl Buffer {
    pub fn new(document: OpenedDocument) -> Self {
        let OpenedDocument { uri, language_id, version, text } = document;
        let path = uri::to_path(uri.as_ref());
        let is_text = Form::of_path(&path) == Some(Form::Text)
            || language_id.is_some_and(|language| language.as_str() == "rootsig");
        let is_settings = path.ends_with(Settings::FILE_NAME);
        Self {
            uri,
            key: FileId::of(&path),
            version,
            form: (!is_settings).then_some(if is_text { Form::Text } else { Form::Hlsl }),
            source: Source::new(path, text),
            snapshot: Snapshot::default(),
            age: Age::Outdated,
            touched: 0,
        }
    }

    /// The same buffer with this text, yet to be checked.
    pub(super) fn with_source(&self, source: Arc<Source>) -> Self {
        let (uri, key) = (self.uri.clone(), self.key.clone());
        Self { uri, key, source, snapshot: Snapshot::default(), age: Age::Outdated, ..*self }
    }

    pub fn origin(&self) -> Origin {
        let mut input = Input::new(self.source.path(), self.source.text());
        input.form = self.form;
        input.may_be_empty = true;
        Origin::Loaded(input)
    }
}

#[derive(Default)]
pub(super) struct Buffers {
    by_key: HashMap<FileId, Buffer>,
    /// The key for each path that the editor has open.
    keys: HashMap<PathBuf, FileId>,
    /// By path, those whose file is open under another path too, as through a link. Only the one
    /// that was touched last counts.
    twins: HashMap<PathBuf, Buffer>,
}

impl Buffers {
    pub fn get(&self, key: &FileId) -> Option<&Buffer> {
        self.by_key.get(key)
    }

    pub fn get_mut(&mut self, key: &FileId) -> Option<&mut Buffer> {
        self.by_key.get_mut(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Buffer> {
        self.by_key.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Buffer> {
        self.by_key.values_mut()
    }

    /// The key of any file, open or not.
    pub fn key_at(&self, path: &Path) -> FileId {
        self.keys.get(path).cloned().unwrap_or_else(|| FileId::of(path))
    }

    pub fn insert(&mut self, buffer: Buffer) {
        let path = buffer.source.path().to_owned();
        self.twins.remove(&path);
        self.keys.insert(path.clone(), buffer.key.clone());
        let displaced = self.by_key.insert(buffer.key.clone(), buffer);
        if let Some(twin) = displaced.filter(|it| it.source.path() != path) {
            self.twins.insert(twin.source.path().to_owned(), twin);
        }
    }

    pub fn remove(&mut self, key: &FileId) -> Option<Buffer> {
        let buffer = self.by_key.remove(key)?;
        self.keys.remove(buffer.source.path());
        Some(buffer)
    }

    /// Takes out the buffer with this path, if another one counts in its place.
    pub fn take_twin_at(&mut self, path: &Path) -> Option<Buffer> {
        self.twins.remove(path)
    }

    /// Takes out another buffer of this file.
    pub fn take_twin_of(&mut self, key: &FileId) -> Option<Buffer> {
        Some(self.twins.extract_if(|_, twin| twin.key == *key).next()?.1)
    }
}
