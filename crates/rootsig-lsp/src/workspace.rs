//! The open buffers, and what is known of each.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;
use rootsig::diagnostic::{Code, Report, Source};
use rootsig_hlsl::{Disk, FileSystem, Finder, Wanted};
use rootsig_input::{Checked, Document, Entry, Form, Input, Settings, Survey};

use crate::params::OpenedDocument;
use crate::uri;

/// A path that is the same for every way to reach a file, saved or not.
pub(crate) fn identity(path: &Path) -> PathBuf {
    Disk.identity(path).unwrap_or_else(|| {
        let mut plain = PathBuf::new();
        for component in path.components() {
            if component != std::path::Component::ParentDir || !plain.pop() {
                plain.push(component);
            }
        }
        plain
    })
}

pub(crate) struct Buffer {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: Option<i32>,
    pub source: Arc<Source>,
    /// `None` for a `rootsig.toml`.
    pub form: Option<Form>,
    pub findings: Option<Findings>,
}

/// What the last analysis of a buffer found.
pub(crate) struct Findings {
    pub document: Document,
    pub settings: Settings,
    checked: Vec<Checked>,
    /// The identities of the headers and the settings that were read.
    dependencies: Vec<PathBuf>,
}

impl Buffer {
    fn depends_on(&self, key: &Path) -> bool {
        self.findings.as_ref().is_some_and(|it| it.dependencies.iter().any(|path| path == key))
    }
}

/// The buffers, by identity.
#[derive(Default)]
pub(crate) struct Workspace {
    pub buffers: BTreeMap<PathBuf, Buffer>,
}

impl Workspace {
    pub fn open(&mut self, document: OpenedDocument) {
        let OpenedDocument { uri, language_id, version, text } = document;
        let path = uri::to_path(uri.as_ref());
        let is_text = Form::of_path(&path) == Some(Form::Text)
            || language_id.is_some_and(|language| language.as_str() == "rootsig");
        let is_settings = path.ends_with(Settings::FILE_NAME);
        let form = (!is_settings).then_some(if is_text { Form::Text } else { Form::Hlsl });
        let key = identity(&path);
        let source = Source::new(path, text);
        self.buffers.insert(key, Buffer { uri, version, source, form, findings: None });
        self.analyse_all();
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(key) = self.key_of(uri) {
            self.buffers.remove(&key);
        }
        self.analyse_all();
    }

    pub fn set_text(&mut self, key: &Path, text: String) {
        let Some(buffer) = self.buffers.get_mut(key) else { return };
        buffer.source = Source::new(buffer.source.path(), text);
        if identity(buffer.source.path()) == key {
            self.analyse_where(|other, buffer| other == key || buffer.depends_on(key));
        } else {
            self.analyse_all();
        }
    }

    /// The key of the buffer that has this URI. Saving a new file can change its identity.
    pub fn key_of(&self, uri: &Uri) -> Option<PathBuf> {
        if let Some((key, _)) = self.buffers.iter().find(|(_, buffer)| buffer.uri == *uri) {
            return Some(key.clone());
        }
        Some(identity(&uri::to_path(uri.as_ref()))).filter(|key| self.buffers.contains_key(key))
    }

    /// The buffer that a path leads to.
    pub fn buffer_at(&self, path: &Path) -> Option<&Buffer> {
        let by_path = self.buffers.values().find(|buffer| buffer.source.path() == path);
        by_path.or_else(|| self.buffers.get(&identity(path)))
    }

    pub fn analyse_all(&mut self) {
        self.analyse_where(|_, _| true);
    }

    fn analyse_where(&mut self, is_outdated: impl Fn(&Path, &Buffer) -> bool) {
        let sources = self.buffers.values().map(|buffer| &buffer.source);
        let overlay = Overlay(sources.map(|it| (identity(it.path()), Arc::clone(it))).collect());
        let finder = Finder::new(overlay.clone());
        for (key, buffer) in &mut self.buffers {
            if let Some(form) = buffer.form
                && (buffer.findings.is_none() || is_outdated(key, buffer))
            {
                buffer.findings = Some(analyse(&buffer.source, form, &overlay, &finder));
            }
        }
    }

    /// Whether a change to one buffer can alter what is shown in another.
    pub fn is_linked(&self, key: &Path) -> bool {
        let changed = &self.buffers[key];
        self.buffers
            .iter()
            .any(|(other, buffer)| buffer.depends_on(key) || changed.depends_on(other))
    }

    /// Every mistake in the open files and their headers, once.
    pub fn reports(&self) -> Vec<Report> {
        let mut survey = Survey::default();
        for findings in self.buffers.values().filter_map(|buffer| buffer.findings.as_ref()) {
            findings.checked.iter().for_each(|checked| survey.add(checked.clone()));
        }
        // An open file of settings is checked even if no open shader uses it.
        for buffer in self.buffers.values().filter(|buffer| buffer.form.is_none()) {
            let reports = Settings::parse(&buffer.source).err().unwrap_or_default();
            survey.add(Checked::of_reports(reports, &Finder::new(Disk)));
        }
        survey.finish().1
    }
}

fn analyse(source: &Source, form: Form, overlay: &Overlay, finder: &Finder) -> Findings {
    let config = source.path().parent().filter(|folder| folder.has_root()).and_then(Settings::find);
    let read_settings = |path: &Path| {
        let bytes = overlay.read(path).map_err(|_| Vec::new())?;
        Settings::parse(&Source::decode(path, bytes).map_err(|report| vec![*report])?)
    };
    let (settings, config_reports) = match config.as_deref().map(read_settings) {
        Some(Err(reports)) => (Settings::default(), reports),
        parsed => (parsed.and_then(Result::ok).unwrap_or_default(), Vec::new()),
    };

    let mut input = Input::new(source.path(), source.text());
    input.form = Some(form);
    input.may_be_empty = true;
    let mut document = input.open(Wanted::Checkable, &settings, finder);
    document.tolerate_missing_includes(&settings.options);
    keep_to_signatures(&mut document, &settings);
    let checked = vec![
        document.check(&settings.options, finder),
        Checked::of_reports(config_reports, finder),
    ];
    let paths = document.headers.iter().map(|header| header.path()).chain(config.as_deref());
    Findings {
        dependencies: paths.map(|path| finder.identity(path)).collect(),
        document,
        settings,
        checked,
    }
}

/// Drops the mistakes that are for a general HLSL server to show: those of a file that was read and
/// has no signature, and the preprocessor's unless they leave a signature unread.
fn keep_to_signatures(document: &mut Document, settings: &Settings) {
    let is_general = |report: &Report| report.code == Code::Preprocessor;
    let is_read = |entry: &Entry| {
        let (signature, reports) = entry.compile(&settings.options);
        signature.is_some() || reports.iter().any(|it| it.is_error() && it.code != Code::NotAString)
    };
    if document.entries.is_empty() {
        document.reports.retain(|report| matches!(report.code, Code::Limit | Code::Encoding));
    } else if document.reports.iter().any(is_general) && document.entries.iter().all(is_read) {
        document.reports.retain(|report| !is_general(report));
    }
}

/// The disk, as it would be if every buffer were saved.
#[derive(Clone)]
struct Overlay(HashMap<PathBuf, Arc<Source>>);

impl FileSystem for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0
            .get(&identity(path))
            .map_or_else(|| Disk.read(path), |source| Ok(source.text().into()))
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let key = identity(folder);
        let unsaved = self
            .0
            .keys()
            .filter_map(|path| Some(path.strip_prefix(&key).ok()?.iter().next()?.to_owned()));
        Disk.names_in(folder).into_iter().chain(unsaved).collect()
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        Disk.identity(path).or_else(|| Some(identity(path)).filter(|key| self.0.contains_key(key)))
    }
}
