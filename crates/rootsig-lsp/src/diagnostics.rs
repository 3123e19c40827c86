//! Reports as the protocol's diagnostics.

use std::collections::HashMap;
use std::sync::Arc;

use gen_lsp_types::{
    self as lsp, CodeDescription, DiagnosticRelatedInformation, DiagnosticSeverity, Uri,
};
use rootsig::diagnostic::{Code, Location, Remedy, Report, Setting, Severity, Source};
use rootsig::text::uri;
use rootsig_input::Settings;

use crate::editor::Editor;
use crate::positions::Positions;
use crate::workspace::Workspace;

struct IndexedFile<'a> {
    uri: Uri,
    positions: Positions<'a>,
}

/// Converts locations in any file, indexing each file once.
pub(crate) struct Translator<'a> {
    workspace: &'a Workspace,
    editor: &'a Editor,
    files: HashMap<*const Source, IndexedFile<'a>>,
}

impl<'a> Translator<'a> {
    pub fn new(workspace: &'a Workspace, editor: &'a Editor) -> Self {
        Self { workspace, editor, files: HashMap::new() }
    }

    /// A report whose own place is in no file is shown at its last label that is.
    pub fn diagnostic(&mut self, report: &'a Report) -> Option<(Uri, lsp::Diagnostic)> {
        let mut related = Vec::new();
        for label in &report.labels {
            if let Some(location) = self.locate(&label.place) {
                related.push(DiagnosticRelatedInformation::new(location, label.message.clone()));
            }
        }
        let location = match self.locate(&report.place) {
            Some(location) => location,
            None => related.last()?.location.clone(),
        };
        let severity = match report.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        };
        let diagnostic = lsp::Diagnostic {
            range: location.range,
            severity: Some(severity),
            code: Some(report.code.name().into()),
            code_description: self.page_of(report.code),
            source: Some("rootsig".to_owned()),
            message: message(report).into(),
            related_information: Some(related),
            ..Default::default()
        };
        Some((location.uri, diagnostic))
    }

    /// The editor says where the manual is, with an address that has `{code}` in it.
    fn page_of(&self, code: Code) -> Option<CodeDescription> {
        let address = self.editor.options["codeLink"].as_str()?;
        let can_link = self.editor.has("/textDocument/publishDiagnostics/codeDescriptionSupport");
        can_link.then(|| CodeDescription::new(address.replace("{code}", code.name()).into()))
    }

    /// `None` for a place in a predefined macro, or in one from the settings.
    pub fn locate(&mut self, place: &'a Location) -> Option<lsp::Location> {
        let source = place.source();
        let path = source.path();
        if !path.has_root() && self.workspace.buffer_at(path).is_none() {
            return None;
        }
        let file = self.files.entry(Arc::as_ptr(source)).or_insert_with(|| IndexedFile {
            uri: match self.workspace.buffer_at(path) {
                Some(buffer) => buffer.uri.clone(),
                None => uri::from_path(path).into(),
            },
            positions: Positions::new(source.text(), self.editor.encoding),
        });
        let range = file.positions.range(place.span().unwrap_or_default());
        Some(lsp::Location::new(file.uri.clone(), range))
    }
}

/// The message and its notes.
pub(crate) fn message(report: &Report) -> String {
    let mut report = report.clone().spell_remedy(as_setting);
    // Its advice is a choice of two, so it ends in no remedy.
    if report.code == Code::NeedsVersion {
        report.notes.push(format!("the version is `target` in `{}`", Settings::FILE_NAME));
    }
    [vec![report.message], report.notes].concat().join("\n")
}

/// An editor has no command line, so advice names a key of the settings.
fn as_setting(remedy: &Remedy) -> String {
    let key = remedy.setting.name();
    // A string in JSON is one in TOML too.
    let value = remedy.value.as_deref().map(serde_json::Value::from);
    let line = match (remedy.setting, value) {
        (_, None) => key.to_owned(),
        (Setting::Include | Setting::Define, Some(value)) => format!("{key} = [{value}]"),
        (_, Some(value)) => format!("{key} = {value}"),
    };
    format!("`{line}` in `{}`", Settings::FILE_NAME)
}
