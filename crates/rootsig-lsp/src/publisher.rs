//! Keeps the editor's diagnostics in step with the workspace.

use std::collections::HashMap;

use gen_lsp_types::{
    Diagnostic, DiagnosticSeverity, DiagnosticTag, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, Uri,
};
use rootsig_fs::FileId;

use crate::diagnostics::Translator;
use crate::editor::Editor;
use crate::outbox::Outbox;
use crate::positions::Positions;
use crate::workspace::{Buffer, Workspace};

const CAPABILITY: &str = "/textDocument/publishDiagnostics";

/// What the editor is showing of a file.
struct Shown {
    uri: Uri,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Default)]
pub(crate) struct Publisher {
    /// By key, since an editor may take two URIs for one file.
    shown: HashMap<FileId, Shown>,
}

/// Whether diagnostics are sent that are the same as the last.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum When {
    Always,
    IfChanged,
}

impl Publisher {
    pub fn publish(
        &mut self,
        key: &FileId,
        when: When,
        workspace: &Workspace,
        editor: &Editor,
        outbox: &mut Outbox,
    ) {
        let buffer = workspace.buffer_with_key(key);
        let reports = workspace.reports_to_show(key);
        let mut translator = Translator::new(workspace, editor);
        let (uris, mut diagnostics): (Vec<Uri>, Vec<Diagnostic>) =
            reports.iter().filter_map(|report| translator.diagnostic(report)).unzip();
        if editor.withholds(CAPABILITY, "relatedInformation") {
            diagnostics.iter_mut().for_each(spell_out_related_places);
        }
        diagnostics.extend(buffer.into_iter().flat_map(|it| dimming(it, workspace, editor)));

        let mut send = |uri: &Uri, version, diagnostics: &[Diagnostic]| {
            let (uri, diagnostics) = (uri.clone(), diagnostics.to_vec());
            let params = PublishDiagnosticsParams { uri, version, diagnostics };
            outbox.notify::<PublishDiagnosticsNotification>(params);
        };
        let old = self.shown.remove(key);
        // A file that has been closed keeps the editor's spelling.
        let known = buffer.map(|it| &it.uri).or(old.as_ref().map(|it| &it.uri));
        let Some(uri) = known.or(uris.first()).cloned() else { return };
        let (moved, old): (Option<Shown>, Option<Shown>) = match old {
            Some(old) if old.uri != uri => (Some(old), None),
            old => (None, old),
        };
        // This comes first, since to the editor it may be the same file.
        if let Some(moved) = moved.filter(|it| !it.diagnostics.is_empty()) {
            send(&moved.uri, None, &[]);
        }
        if when == When::Always || diagnostics != old.map(|it| it.diagnostics).unwrap_or_default() {
            let has_versions = !editor.withholds(CAPABILITY, "versionSupport");
            send(&uri, buffer.and_then(|it| it.version).filter(|_| has_versions), &diagnostics);
        }
        if buffer.is_some() || !diagnostics.is_empty() {
            self.shown.insert(key.clone(), Shown { uri, diagnostics });
        }
    }
}

/// For an editor that cannot show them as links.
fn spell_out_related_places(diagnostic: &mut Diagnostic) {
    let related = diagnostic.related_information.take().unwrap_or_default();
    let gen_lsp_types::Message::String(message) = &mut diagnostic.message else { return };
    for it in related {
        let path = crate::uri::to_path(it.location.uri.as_ref());
        let file = path.file_name().unwrap_or_default().display();
        *message += &format!("\n{file}:{}: {}", it.location.range.start.line + 1, it.message);
    }
}

/// Hints by which an editor fades the text that conditionals leave out.
fn dimming(buffer: &Buffer, workspace: &Workspace, editor: &Editor) -> Vec<Diagnostic> {
    let tag = DiagnosticTag::Unnecessary;
    let can_fade = editor.lists(&format!("{CAPABILITY}/tagSupport/valueSet"), u32::from(tag));
    let is_wanted = can_fade && editor.options["dimInactive"] != false;
    let spans = if is_wanted { workspace.left_out(buffer) } else { Vec::new() };
    if spans.is_empty() {
        return Vec::new();
    }
    let message = match buffer.snapshot.examined.variant() {
        Some(name) => format!("left out by `#if` in variant {}", rootsig::text::quote(name)),
        None => "left out by `#if`, with the macros of `rootsig.toml`".to_owned(),
    };
    let positions = Positions::new(buffer.source.text(), editor.encoding);
    let hint = |span| Diagnostic {
        range: positions.range(span),
        severity: Some(DiagnosticSeverity::Hint),
        source: Some("rootsig".to_owned()),
        message: message.clone().into(),
        tags: Some(vec![tag]),
        ..Default::default()
    };
    spans.into_iter().map(hint).collect()
}
