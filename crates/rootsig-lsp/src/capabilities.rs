//! What the server tells the editor that it can do.

use gen_lsp_types::{
    ExecuteCommandOptions, InitializeResult, PositionEncodingKind, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};

use crate::editor::Editor;
use crate::positions::Encoding;
use crate::{commands, features};

pub(crate) fn of_server(editor: &Editor) -> InitializeResult {
    let position_encoding = match editor.encoding {
        Encoding::Utf8 => PositionEncodingKind::UTF8,
        Encoding::Utf16 => PositionEncodingKind::UTF16,
    };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let mut capabilities = ServerCapabilities {
        position_encoding: Some(position_encoding),
        text_document_sync: Some(sync.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![commands::SET_VARIANT.to_owned()],
            ..Default::default()
        }),
        ..Default::default()
    };
    features::advertise(&mut capabilities);
    InitializeResult {
        server_info: Some(ServerInfo {
            name: "rootsig".to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        }),
        capabilities,
    }
}
