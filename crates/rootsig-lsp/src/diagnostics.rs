//! Reports as the protocol's diagnostics and quick fixes.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rootsig::diagnostic::{Code, Location, Report, Severity, Source};
use serde_json::{Value, json};

use crate::positions::{Encoding, Positions, Range};
use crate::uri;
use crate::workspace::Workspace;

/// Converts locations in any file, indexing each file once.
pub(crate) struct Translator<'a> {
    workspace: &'a Workspace,
    encoding: Encoding,
    files: HashMap<*const Source, (String, Positions<'a>)>,
}

impl<'a> Translator<'a> {
    pub fn new(workspace: &'a Workspace, encoding: Encoding) -> Self {
        Self { workspace, encoding, files: HashMap::new() }
    }

    fn locate(&mut self, place: &'a Location) -> (String, Range) {
        let source = place.source();
        let (uri, positions) = self.files.entry(Arc::as_ptr(source)).or_insert_with(|| {
            let open = self.workspace.buffer_at(source.path()).map(|buffer| buffer.uri.clone());
            (
                open.unwrap_or_else(|| uri::from_path(source.path())),
                Positions::new(source.text(), self.encoding),
            )
        });
        (uri.clone(), positions.range(place.span().unwrap_or_default()))
    }

    /// Whether a place is in a file, and not in a predefined macro or one from the settings.
    fn is_in_file(&self, place: &Location) -> bool {
        place.source().path().has_root()
            || self.workspace.buffer_at(place.source().path()).is_some()
    }

    /// The diagnostics of each file, by URI.
    pub fn by_file(&mut self, reports: &'a [Report]) -> BTreeMap<String, Vec<Value>> {
        let mut files: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for (uri, _, diagnostic) in reports.iter().filter_map(|report| self.diagnostic(report)) {
            files.entry(uri).or_default().push(diagnostic);
        }
        files
    }

    fn diagnostic(&mut self, report: &'a Report) -> Option<(String, Range, Value)> {
        let labels: Vec<_> =
            report.labels.iter().filter(|label| self.is_in_file(&label.place)).collect();
        let place = Some(&report.place)
            .filter(|place| self.is_in_file(place))
            .or(labels.last().map(|label| &label.place))?;
        let (uri, range) = self.locate(place);
        let related = labels.iter().map(|label| {
            let (uri, range) = self.locate(&label.place);
            json!({"location": {"uri": uri, "range": range}, "message": label.message})
        });
        let severity = match report.severity {
            Severity::Error => 1,
            Severity::Warning => 2,
            Severity::Note => 3,
        };
        let diagnostic = json!({
            "range": range,
            "severity": severity,
            "code": report.code.name(),
            "source": "rootsig",
            "message": message(report),
            "relatedInformation": related.collect::<Value>(),
        });
        Some((uri, range, diagnostic))
    }

    /// The fixes of the reports that touch a range of a file.
    pub fn quick_fixes(&mut self, reports: &'a [Report], file: &str, wanted: Range) -> Vec<Value> {
        let mut actions = Vec::new();
        for report in reports.iter().filter(|report| !report.fixes.is_empty()) {
            let is_near = |(uri, range, _): &(String, Range, Value)| {
                uri == file && range.start <= wanted.end && wanted.start <= range.end
            };
            let Some((_, _, diagnostic)) = self.diagnostic(report).filter(is_near) else {
                continue;
            };
            for fix in &report.fixes {
                if !fix.edits.iter().all(|edit| self.is_in_file(&edit.place)) {
                    continue;
                }
                let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
                for edit in &fix.edits {
                    let (uri, range) = self.locate(&edit.place);
                    changes
                        .entry(uri)
                        .or_default()
                        .push(json!({"range": range, "newText": edit.text}));
                }
                let mut title = fix.message.clone();
                title[..1].make_ascii_uppercase();
                actions.push(json!({
                    "title": title,
                    "kind": "quickfix",
                    "isPreferred": true,
                    "diagnostics": [diagnostic],
                    "edit": {"changes": changes},
                }));
            }
        }
        actions
    }
}

/// The message and its notes. An editor has no command line, so advice about flags gets its key.
fn message(report: &Report) -> String {
    let setting = match report.code {
        Code::MissingInclude => Some("in an editor, set `include` in `rootsig.toml`"),
        Code::NeedsProfile => Some("in an editor, set `profile` in `rootsig.toml`"),
        Code::NeedsVersion => Some("in an editor, set `target` in `rootsig.toml`"),
        _ => None,
    };
    let lines = [&report.message].into_iter().chain(&report.notes).map(String::as_str);
    lines.chain(setting).collect::<Vec<_>>().join("\n")
}
