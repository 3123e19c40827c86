//! Which requests about a buffer are offered, and what answers each.

use gen_lsp_types::{LspRequestMethod as Method, SemanticTokensOptions, ServerCapabilities};
use lsp_server::ErrorCode;
use serde_json::Value;

use super::tokens::token_legend;
use super::{Features, actions, completion, formatting};
use crate::answer::{Answer, fault, parse, reply};
use crate::editor::Editor;
use crate::params::{AtPosition, DocumentId, InDocument, InRange};
use crate::workspace::Workspace;

pub(crate) fn advertise(capabilities: &mut ServerCapabilities) {
    let tokens = SemanticTokensOptions {
        legend: token_legend(),
        full: Some(true.into()),
        ..Default::default()
    };
    capabilities.completion_provider = Some(completion::options());
    capabilities.code_action_provider = Some(actions::options().into());
    capabilities.hover_provider = Some(true.into());
    capabilities.definition_provider = Some(true.into());
    capabilities.references_provider = Some(true.into());
    capabilities.inlay_hint_provider = Some(true.into());
    capabilities.document_symbol_provider = Some(true.into());
    capabilities.document_formatting_provider = Some(true.into());
    capabilities.semantic_tokens_provider = Some(tokens.into());
}

/// The answer is null for a document that is not open.
pub(crate) fn answer(
    workspace: &Workspace,
    editor: &Editor,
    method: Method,
    params: Value,
) -> Answer<Value> {
    let features = |document: &DocumentId| {
        Some(Features::new(workspace, workspace.buffer(&document.uri)?, editor))
    };
    match method {
        Method::TextDocumentCompletion => completion::answer(workspace, editor, params),
        Method::TextDocumentCodeAction => {
            let only = params["context"]["only"].clone();
            let InRange { text_document, range } = parse(params)?;
            reply(features(&text_document).map(|it| it.code_actions(range, &only)))
        }
        Method::TextDocumentHover => {
            let AtPosition { text_document, position } = parse(params)?;
            reply(features(&text_document).and_then(|it| it.hover(position)))
        }
        Method::TextDocumentDefinition => {
            let AtPosition { text_document, position } = parse(params)?;
            features(&text_document).map_or(reply(()), |it| it.definitions(position))
        }
        Method::TextDocumentReferences => {
            let with_definitions = params["context"]["includeDeclaration"] == true;
            let AtPosition { text_document, position } = parse(params)?;
            reply(features(&text_document).and_then(|it| it.references(position, with_definitions)))
        }
        Method::TextDocumentInlayHint => {
            let InRange { text_document, range } = parse(params)?;
            reply(features(&text_document).map(|it| it.inlay_hints(range)))
        }
        Method::TextDocumentSemanticTokensFull => {
            let InDocument { text_document } = parse(params)?;
            reply(features(&text_document).and_then(|it| it.semantic_tokens()))
        }
        Method::TextDocumentDocumentSymbol => {
            let InDocument { text_document } = parse(params)?;
            features(&text_document).map_or(reply(()), |it| it.symbols())
        }
        Method::TextDocumentFormatting => {
            let indent = formatting::indent(&params["options"]);
            let InDocument { text_document } = parse(params)?;
            reply(features(&text_document).map(|it| it.formatting(indent)))
        }
        _ => fault(ErrorCode::MethodNotFound, format!("`{method}` is not supported")),
    }
}
