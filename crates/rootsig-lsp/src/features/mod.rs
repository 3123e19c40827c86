//! What an editor can ask about one buffer. [`File`] has the answers, and these translate them.

mod actions;
mod completion;
mod formatting;
mod hints;
mod hover;
mod navigation;
mod requests;
mod symbols;
mod tokens;

use gen_lsp_types::{MarkupContent, MarkupKind};
use rootsig_ide::File;

use crate::editor::Editor;
use crate::positions::Positions;
use crate::workspace::{Buffer, Workspace};
pub(crate) use requests::{advertise, answer};

pub(crate) struct Features<'a> {
    workspace: &'a Workspace,
    editor: &'a Editor,
    buffer: &'a Buffer,
    positions: Positions<'a>,
    file: File<'a>,
}

impl<'a> Features<'a> {
    pub fn new(workspace: &'a Workspace, buffer: &'a Buffer, editor: &'a Editor) -> Self {
        Self {
            workspace,
            editor,
            buffer,
            positions: Positions::new(buffer.source.text(), editor.encoding),
            file: workspace.file(buffer),
        }
    }
}

fn markdown(text: impl Into<String>) -> MarkupContent {
    MarkupContent::new(MarkupKind::Markdown, text.into())
}
