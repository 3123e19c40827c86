//! The outline: signatures, their elements, and the ranges of tables.

use gen_lsp_types::{DocumentSymbol, Range, SymbolKind};
use rootsig::diagnostic::Span;
use rootsig::editor::Symbol;
use rootsig_hlsl::Signature;

use super::Features;
use crate::view::View;

impl Features<'_> {
    pub fn symbols(&self) -> Vec<DocumentSymbol> {
        let mut symbols = Vec::new();
        for view in &self.views {
            match view.embedding {
                Some(embedding) => symbols.extend(self.signature_symbol(view, embedding.signature)),
                None => return self.element_symbols(view, &view.analysis().symbols()),
            }
        }
        symbols
    }

    fn signature_symbol(&self, view: &View, signature: &Signature) -> Option<DocumentSymbol> {
        let analysis = view.analysis();
        let elements = analysis.symbols();
        let declaration =
            view.declaration().or_else(|| view.around((0..view.text.len()).into()))?;
        let spans = elements.iter().filter_map(|element| view.around(element.span));
        let whole = spans.fold(declaration, covering);
        let name = signature.name().unwrap_or("RootSignature");
        Some(DocumentSymbol {
            detail: Some(format!("root signature, {}", analysis.total_cost())),
            selection_range: self.positions.range(declaration),
            children: Some(self.element_symbols(view, &elements)),
            ..symbol(name, SymbolKind::Struct, self.positions.range(whole))
        })
    }

    fn element_symbols(&self, view: &View, elements: &[Symbol]) -> Vec<DocumentSymbol> {
        elements.iter().filter_map(|element| self.element_symbol(view, element)).collect()
    }

    fn element_symbol(&self, view: &View, element: &Symbol) -> Option<DocumentSymbol> {
        let range = self.positions.range(view.around(element.span)?);
        let detail = element.index.map(|index| format!("parameter {index}"));
        Some(DocumentSymbol {
            detail: Some(detail.unwrap_or_default()),
            children: Some(self.element_symbols(view, &element.ranges)),
            ..symbol(&element.title, SymbolKind::Field, range)
        })
    }
}

fn symbol(name: &str, kind: SymbolKind, range: Range) -> DocumentSymbol {
    DocumentSymbol::new(name.to_owned(), None, kind, None, None, range, range, None)
}

fn covering(one: Span, other: Span) -> Span {
    (one.start().min(other.start())..one.end().max(other.end())).into()
}
