//! Fixes, as code actions.

use std::collections::HashMap;

use gen_lsp_types::{
    self as lsp, CodeAction, CodeActionKind, CodeActionOptions, Range, TextEdit, Uri, WorkspaceEdit,
};
use rootsig::diagnostic::{Fix, Location, Report, Source};
use serde_json::Value;

use super::Features;
use crate::diagnostics::Translator;

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll.rootsig";
const KNOWN_KINDS: &str =
    "/textDocument/codeAction/codeActionLiteralSupport/codeActionKind/valueSet";

pub(super) fn options() -> CodeActionOptions {
    let kinds = [QUICK_FIX, FIX_ALL].map(CodeActionKind::from);
    CodeActionOptions { code_action_kinds: Some(kinds.into()), ..Default::default() }
}

/// Whether a list of kinds has this one, or one that it is a sort of.
fn is_among(kind: &str, kinds: &[Value]) -> bool {
    let is_within = |outer: &str| {
        kind.strip_prefix(outer).is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    kinds.iter().filter_map(Value::as_str).any(is_within)
}

impl Features<'_> {
    /// `only` is the request's list of the kinds that it wants, if it has one.
    pub fn code_actions(&self, range: Range, only: &Value) -> Vec<CodeAction> {
        if self.editor.withholds("/textDocument/codeAction", "codeActionLiteralSupport") {
            return Vec::new();
        }
        let only = only.as_array().filter(|kinds| !kinds.is_empty());
        let reports = self.workspace.reports_in(self.buffer);
        let mut actions = Vec::new();
        if only.is_none_or(|kinds| is_among(QUICK_FIX, kinds)) {
            actions = self.quick_fixes(&reports, range);
        }
        let wants_fix_all = match only {
            Some(kinds) => is_among(FIX_ALL, kinds),
            // An editor that has no command for it shows it among the quick fixes.
            None => {
                !actions.is_empty()
                    && self.editor.list(KNOWN_KINDS).is_some_and(|kinds| is_among(FIX_ALL, kinds))
                    && reports.iter().filter(|it| it.fixes.iter().any(|fix| fix.is_safe)).count()
                        > 1
            }
        };
        actions.extend(wants_fix_all.then(|| self.fix_all(&reports)).flatten());
        actions
    }

    /// The fixes of the reports that touch a range.
    fn quick_fixes(&self, reports: &[Report], wanted: Range) -> Vec<CodeAction> {
        let mut translator = Translator::new(self.workspace, self.editor);
        let mut actions = Vec::new();
        for report in reports.iter().filter(|report| !report.fixes.is_empty()) {
            let Some((_, diagnostic)) = translator.diagnostic(report) else { continue };
            let Range { start, end } = diagnostic.range;
            if start <= wanted.end && wanted.start <= end {
                let action = |fix| self.quick_fix(&mut translator, fix, &diagnostic);
                actions.extend(report.fixes.iter().filter_map(action));
            }
        }
        actions
    }

    fn quick_fix<'t>(
        &self,
        translator: &mut Translator<'t>,
        fix: &'t Fix<Location>,
        fixed: &lsp::Diagnostic,
    ) -> Option<CodeAction> {
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for edit in &fix.edits {
            let lsp::Location { uri, range } = translator.locate(&edit.place)?;
            changes.entry(uri).or_default().push(TextEdit::new(range, edit.text.clone()));
        }
        let mut title = fix.message.clone();
        if let Some(initial) = title.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        let can_prefer = !self.editor.withholds("/textDocument/codeAction", "isPreferredSupport");
        Some(CodeAction {
            // An editor may apply a preferred fix unasked.
            is_preferred: can_prefer.then_some(fix.is_safe),
            diagnostics: Some(vec![fixed.clone()]),
            ..action(title, QUICK_FIX, changes)
        })
    }

    fn fix_all(&self, reports: &[Report]) -> Option<CodeAction> {
        let Self { workspace, buffer, .. } = *self;
        let check = |text: &str| {
            let supposed = workspace.supposing(buffer, text.to_owned());
            supposed.buffer(&buffer.uri).map(|it| supposed.reports_in(it)).unwrap_or_default()
        };
        let is_here = |source: &Source| {
            workspace.buffer_at(source.path()).is_some_and(|it| it.uri == buffer.uri)
        };
        let edits = rootsig_ide::fix_all(buffer.source.text(), reports, check, is_here);
        let edits: Vec<TextEdit> =
            edits.into_iter().map(|it| self.positions.text_edit(it.place, it.text)).collect();
        let title = "Make all safe root signature fixes in this file".to_owned();
        (!edits.is_empty()).then(|| action(title, FIX_ALL, [(buffer.uri.clone(), edits)].into()))
    }
}

fn action(title: String, kind: &'static str, changes: HashMap<Uri, Vec<TextEdit>>) -> CodeAction {
    CodeAction {
        title,
        kind: Some(kind.into()),
        edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
        ..Default::default()
    }
}
