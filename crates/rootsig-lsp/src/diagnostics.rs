//! Reports as the protocol's diagnostics and quick fixes.

use std::collections::HashMap;
use std::sync::Arc;

use gen_lsp_types::{
    self as lsp, CodeAction, CodeActionKind, DiagnosticRelatedInformation, DiagnosticSeverity,
    Range, TextEdit, Uri, WorkspaceEdit,
};
use rootsig::diagnostic::{Code, Fix, Location, Remedy, Report, Setting, Severity, Source};
use rootsig_input::Settings;
use rootsig_text::uri;

use crate::positions::{Encoding, Positions};
use crate::workspace::Workspace;

struct IndexedFile<'a> {
    uri: Uri,
    positions: Positions<'a>,
}

/// Converts locations in any file, indexing each file once.
pub(crate) struct Translator<'a> {
    workspace: &'a Workspace,
    encoding: Encoding,
    files: HashMap<*const Source, IndexedFile<'a>>,
}

impl<'a> Translator<'a> {
    pub fn new(workspace: &'a Workspace, encoding: Encoding) -> Self {
        Self { workspace, encoding, files: HashMap::new() }
    }

    /// The diagnostics of each file.
    pub fn by_file(&mut self, reports: &'a [Report]) -> HashMap<Uri, Vec<lsp::Diagnostic>> {
        let mut files: HashMap<Uri, Vec<lsp::Diagnostic>> = HashMap::new();
        for (uri, diagnostic) in reports.iter().filter_map(|report| self.diagnostic(report)) {
            files.entry(uri).or_default().push(diagnostic);
        }
        files
    }

    /// The fixes of the reports that touch a range of a file.
    pub fn quick_fixes(
        &mut self,
        reports: &'a [Report],
        file: &Uri,
        wanted: Range,
    ) -> Vec<CodeAction> {
        let mut actions = Vec::new();
        for report in reports.iter().filter(|report| !report.fixes.is_empty()) {
            let Some((uri, diagnostic)) = self.diagnostic(report) else { continue };
            let Range { start, end } = diagnostic.range;
            if uri == *file && start <= wanted.end && wanted.start <= end {
                actions.extend(report.fixes.iter().filter_map(|fix| self.action(fix, &diagnostic)));
            }
        }
        actions
    }

    fn action(&mut self, fix: &'a Fix<Location>, fixed: &lsp::Diagnostic) -> Option<CodeAction> {
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for edit in &fix.edits {
            let lsp::Location { uri, range } = self.locate(&edit.place)?;
            changes.entry(uri).or_default().push(TextEdit::new(range, edit.text.clone()));
        }
        let mut title = fix.message.clone();
        if let Some(initial) = title.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        Some(CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            // An editor may apply a preferred fix unasked.
            is_preferred: Some(fix.is_safe),
            diagnostics: Some(vec![fixed.clone()]),
            edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
            ..Default::default()
        })
    }

    /// A report whose own place is in no file is shown at its last label that is.
    fn diagnostic(&mut self, report: &'a Report) -> Option<(Uri, lsp::Diagnostic)> {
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
            source: Some("rootsig".to_owned()),
            message: message(report).into(),
            related_information: Some(related),
            ..Default::default()
        };
        Some((location.uri, diagnostic))
    }

    /// `None` for a place in a predefined macro, or in one from the settings.
    fn locate(&mut self, place: &'a Location) -> Option<lsp::Location> {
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
            positions: Positions::new(source.text(), self.encoding),
        });
        let range = file.positions.range(place.span().unwrap_or_default());
        Some(lsp::Location::new(file.uri.clone(), range))
    }
}

/// The message and its notes.
fn message(report: &Report) -> String {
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
