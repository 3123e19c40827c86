//! What the editor and the server tell each other that they can do.

use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, DidChangeWatchedFilesRegistrationOptions,
    FileSystemWatcher, GlobPattern, InitializeResult, LspNotificationMethod, PositionEncodingKind,
    Registration, RegistrationParams, SemanticTokensOptions, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde::Deserialize;
use serde_json::Value;

use crate::features::token_legend;
use crate::positions::Encoding;

const COMPLETION_TRIGGERS: [&str; 6] = ["(", ",", "=", "|", " ", "\""];
const WATCHED: [&str; 2] =
    ["**/rootsig.toml", "**/*.{hlsl,hlsli,hlslh,fx,fxh,usf,ush,compute,slang,h,inc}"];

/// What the editor can do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Editor {
    pub encoding: Encoding,
    pub takes_snippets: bool,
    pub watches_files: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
}

impl Editor {
    /// Each capability is looked up alone, so that one that is malformed costs no other.
    pub fn new(capabilities: &Value) -> Self {
        let has = |pointer| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        Self {
            encoding: preferred_encoding(&capabilities["general"]["positionEncodings"]),
            takes_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
        }
    }
}

fn preferred_encoding(offered: &Value) -> Encoding {
    let offered = Vec::<PositionEncodingKind>::deserialize(offered).unwrap_or_default();
    let supported = offered.iter().find_map(|kind| match kind {
        PositionEncodingKind::UTF8 => Some(Encoding::Utf8),
        PositionEncodingKind::UTF16 => Some(Encoding::Utf16),
        _ => None,
    });
    supported.unwrap_or_default()
}

pub(crate) fn of_server(encoding: Encoding) -> InitializeResult {
    let position_encoding = match encoding {
        Encoding::Utf8 => PositionEncodingKind::UTF8,
        Encoding::Utf16 => PositionEncodingKind::UTF16,
    };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion = CompletionOptions {
        trigger_characters: Some(COMPLETION_TRIGGERS.map(String::from).into()),
        ..Default::default()
    };
    let code_actions = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QuickFix]),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: token_legend(),
        full: Some(true.into()),
        ..Default::default()
    };
    InitializeResult {
        server_info: Some(ServerInfo {
            name: "rootsig".to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        }),
        capabilities: ServerCapabilities {
            position_encoding: Some(position_encoding),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(completion),
            code_action_provider: Some(code_actions.into()),
            hover_provider: Some(true.into()),
            inlay_hint_provider: Some(true.into()),
            document_symbol_provider: Some(true.into()),
            document_formatting_provider: Some(true.into()),
            semantic_tokens_provider: Some(tokens.into()),
            ..Default::default()
        },
    }
}

/// Asks to be told when settings or headers change on disk.
pub(crate) fn file_watching() -> RegistrationParams {
    let watcher = |glob: &str| FileSystemWatcher::new(GlobPattern::Pattern(glob.into()), None);
    let options = DidChangeWatchedFilesRegistrationOptions::new(WATCHED.map(watcher).into());
    RegistrationParams::new(vec![Registration {
        id: "files".to_owned(),
        method: LspNotificationMethod::WorkspaceDidChangeWatchedFiles.into(),
        register_options: serde_json::to_value(options).ok(),
    }])
}
