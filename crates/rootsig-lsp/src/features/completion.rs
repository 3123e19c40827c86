//! What can be typed at the cursor.

use gen_lsp_types::{
    Command, CompletionItem, CompletionItemKind, CompletionOptions, InsertReplaceEdit,
    InsertTextFormat,
};
use rootsig::editor::{Completion, Role};
use rootsig_ide::{needs_a_word, with_closing_quote};
use serde_json::{Value, json};

use super::{Features, markdown};
use crate::answer::{Answer, parse, reply};
use crate::editor::Editor;
use crate::params::AtPosition;
use crate::workspace::Workspace;

/// What opens the list unasked. Enter accepts from an open list, so it must stay shut wherever a
/// line may end: after `(`, `,` and `|`. A space would not do either: while VS Code waits for an
/// answer, the word that is typed next opens no list.
const TRIGGERS: [&str; 2] = ["\"", "="];

/// The editor's command that opens the list.
const REOPEN: &str = "editor.action.triggerSuggest";

pub(super) fn options() -> CompletionOptions {
    CompletionOptions {
        trigger_characters: Some(TRIGGERS.map(String::from).into()),
        ..Default::default()
    }
}

pub(super) fn answer(workspace: &Workspace, editor: &Editor, params: Value) -> Answer<Value> {
    let is_unasked = params["context"]["triggerCharacter"].is_string();
    reply(items(workspace, editor, parse(params)?, is_unasked))
}

fn items(
    workspace: &Workspace,
    editor: &Editor,
    AtPosition { text_document, position }: AtPosition,
    is_unasked: bool,
) -> Option<Vec<CompletionItem>> {
    let buffer = workspace.buffer(&text_document.uri)?;
    let text = buffer.source.text();
    let features = Features::new(workspace, buffer, editor);
    let cursor = features.positions.offset(position);
    if is_unasked && !needs_a_word(&text[..cursor]) {
        return None;
    }
    let mut found = features.file.complete(cursor).or_else(|| {
        let supposed = workspace.supposing(buffer, with_closing_quote(text, cursor)?);
        Features::new(&supposed, supposed.buffer(&buffer.uri)?, editor).file.complete(cursor)
    })?;
    // The list stays open while the space after `=` is typed, which an item then replaces.
    if is_unasked && text[..cursor].ends_with(" =") {
        found.iter_mut().for_each(|it| it.before_cursor.insert(0, ' '));
    }
    Some(found.into_iter().enumerate().map(|(rank, it)| features.item(it, cursor, rank)).collect())
}

impl Features<'_> {
    fn item(&self, completion: Completion, cursor: usize, rank: usize) -> CompletionItem {
        let editor = self.editor;
        let takes_snippets = editor.has("/textDocument/completion/completionItem/snippetSupport");
        let formats = "/textDocument/completion/completionItem/documentationFormat";
        let can_reopen = editor.lists("/experimental/commands/commands", REOPEN);

        let Completion { before_cursor, after_cursor, meaning, .. } = &completion;
        let (format, text) = if takes_snippets && !after_cursor.is_empty() {
            (InsertTextFormat::Snippet, format!("{before_cursor}$0{after_cursor}"))
        } else {
            (InsertTextFormat::PlainText, completion.plain_text())
        };
        let documentation = if editor.lists(formats, "markdown") {
            markdown(*meaning).into()
        } else {
            meaning.to_string().into()
        };
        let reopen = || Command {
            title: "Suggest values".to_owned(),
            command: REOPEN.to_owned(),
            ..Default::default()
        };
        // Letters after the cursor may have been typed since the request, and then only the editor
        // can tell how far the word goes.
        let span = completion.span;
        let edit = match editor.has("/textDocument/completion/completionItem/insertReplaceSupport")
        {
            true if cursor < span.end() => {
                let [insert, replace] =
                    [(span.start()..cursor).into(), span].map(|it| self.positions.range(it));
                InsertReplaceEdit::new(text, insert, replace).into()
            }
            _ => self.positions.text_edit(span, text).into(),
        };
        CompletionItem {
            filter_text: Some(completion.filter_text().to_owned()),
            label: completion.label,
            kind: self.item_kind(completion.role),
            documentation: Some(documentation),
            sort_text: Some(format!("{rank:03}")),
            insert_text_format: Some(format),
            text_edit: Some(edit),
            command: (can_reopen && completion.leads_to_values).then(reopen),
            ..Default::default()
        }
    }

    fn item_kind(&self, role: Role) -> Option<CompletionItemKind> {
        // Of these, only `EnumMember` came after the protocol's first version.
        let kinds = "/textDocument/completion/completionItemKind/valueSet";
        let knows_members = self.editor.lists(kinds, json!(CompletionItemKind::EnumMember));
        match role {
            Role::Element => Some(CompletionItemKind::Function),
            Role::Argument => Some(CompletionItemKind::Property),
            Role::Value if knows_members => Some(CompletionItemKind::EnumMember),
            Role::Register => Some(CompletionItemKind::Variable),
            Role::Value | Role::Number => Some(CompletionItemKind::Value),
            _ => None,
        }
    }
}
