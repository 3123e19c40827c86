//! Inlay hints.

use gen_lsp_types::{InlayHint, Range};
use rootsig_ide::{Hint, HintKind};

use super::Features;

impl Features<'_> {
    pub fn inlay_hints(&self, range: Range) -> Vec<InlayHint> {
        let shown = self.positions.span(range);
        let hints = self.file.hints().into_iter().filter(|hint| shown.touches(hint.offset));
        hints.map(|hint| self.inlay_hint(hint)).collect()
    }

    fn inlay_hint(&self, Hint { offset, kind, label, .. }: Hint) -> InlayHint {
        let is_prefix = kind == HintKind::Index;
        InlayHint {
            position: self.positions.position(offset),
            label: label.into(),
            padding_left: Some(!is_prefix),
            padding_right: Some(is_prefix),
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        }
    }
}
