//! Formatting.

use gen_lsp_types::TextEdit;
use rootsig::format::Indent;
use rootsig_input::Form;
use serde_json::Value;

use super::Features;

/// What a request's options ask for.
pub(super) fn indent(options: &Value) -> Indent {
    if options["insertSpaces"] == false {
        return Indent::Tab;
    }
    options["tabSize"].to_string().parse().unwrap_or_default()
}

impl Features<'_> {
    pub fn formatting(&self, indent: Indent) -> Vec<TextEdit> {
        let source = &self.buffer.source;
        let edits = match self.buffer.form {
            Some(Form::Text) => rootsig::format::edits(source.text(), indent).unwrap_or_default(),
            Some(_) => rootsig_hlsl::format(source, indent),
            None => Vec::new(),
        };
        edits.into_iter().map(|edit| self.positions.text_edit(edit.place, edit.text)).collect()
    }
}
