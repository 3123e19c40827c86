//! The outline, as a tree of symbols or as a list.

use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, Location, SymbolInformation, SymbolKind,
};
use rootsig_hlsl::BlockKind;
use rootsig_ide::{Heading, HeadingKind};
use serde_json::{Value, json};

use super::Features;
use crate::answer::{Answer, reply};

impl Features<'_> {
    pub fn symbols(&self) -> Answer<Value> {
        let outline = self.file.outline();
        if self.editor.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
            return reply(self.symbol_tree(outline));
        }
        let mut list = Vec::new();
        self.list_symbols(&outline, None, &mut list);
        reply(list)
    }

    fn symbol_tree(&self, headings: Vec<Heading>) -> Vec<DocumentSymbol> {
        let symbol = |Heading { kind, name, detail, span, name_span, children, .. }| {
            DocumentSymbol::new(
                name,
                Some(detail),
                self.symbol_kind(kind),
                None,
                None,
                self.positions.range(span),
                self.positions.range(name_span),
                Some(self.symbol_tree(children)),
            )
        };
        headings.into_iter().map(symbol).collect()
    }

    fn list_symbols(
        &self,
        headings: &[Heading],
        container: Option<&str>,
        list: &mut Vec<SymbolInformation>,
    ) {
        for Heading { kind, name, span, children, .. } in headings {
            let location = Location::new(self.buffer.uri.clone(), self.positions.range(*span));
            let about = BaseSymbolInformation {
                name: name.clone(),
                kind: self.symbol_kind(*kind),
                tags: None,
                container_name: container.map(str::to_owned),
            };
            list.push(SymbolInformation::new(None, location, about));
            self.list_symbols(children, Some(name), list);
        }
    }

    fn symbol_kind(&self, kind: HeadingKind) -> SymbolKind {
        // Of these, only `Struct` came after the protocol's first version.
        let kinds = "/textDocument/documentSymbol/symbolKind/valueSet";
        match kind {
            HeadingKind::Macro => SymbolKind::Constant,
            HeadingKind::Element => SymbolKind::Field,
            HeadingKind::Block(BlockKind::Function) => SymbolKind::Function,
            HeadingKind::Block(BlockKind::Enum) => SymbolKind::Enum,
            HeadingKind::Block(BlockKind::Namespace) => SymbolKind::Namespace,
            _ if self.editor.lists(kinds, json!(SymbolKind::Struct)) => SymbolKind::Struct,
            _ => SymbolKind::Class,
        }
    }
}
