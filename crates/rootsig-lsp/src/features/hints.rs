//! Each parameter's index and each signature's cost, shown in the text.

use std::collections::{BTreeMap, BTreeSet};

use gen_lsp_types::{InlayHint, Range};
use rootsig::diagnostic::Span;

use super::Features;
use crate::view::View;

/// Where in the buffer a hint goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Anchor {
    offset: usize,
    subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Index,
    TotalCost,
}

impl Features<'_> {
    /// Text that several signatures share gets a hint only where they agree.
    pub fn inlay_hints(&self, range: Range) -> Vec<InlayHint> {
        let shown = self.positions.span(range);
        let mut labels: BTreeMap<Anchor, BTreeSet<String>> = BTreeMap::new();
        for (anchor, label) in self.views.iter().flat_map(labels_of) {
            if shown.touches(anchor.offset) {
                labels.entry(anchor).or_default().insert(label);
            }
        }
        let agreed = labels.into_iter().filter(|(_, labels)| labels.len() == 1);
        agreed.filter_map(|(anchor, mut it)| Some(self.hint(anchor, it.pop_first()?))).collect()
    }

    fn hint(&self, anchor: Anchor, label: String) -> InlayHint {
        InlayHint {
            position: self.positions.position(anchor.offset),
            label: label.into(),
            padding_left: Some(anchor.subject == Subject::TotalCost),
            padding_right: Some(anchor.subject == Subject::Index),
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        }
    }
}

fn labels_of(view: &View) -> Vec<(Anchor, String)> {
    let analysis = view.analysis();
    let symbols = analysis.symbols();
    let mut labels = Vec::new();
    for symbol in &symbols {
        if let Some(index) = symbol.index
            && let Some(span) = view.around(symbol.span)
        {
            let anchor = Anchor { offset: span.start(), subject: Subject::Index };
            labels.push((anchor, format!("{index}:")));
        }
    }
    if let Some(last) = symbols.last()
        && let Some(span) = view.around(Span::at(last.span.end())).or(view.declaration())
    {
        let anchor = Anchor { offset: span.end(), subject: Subject::TotalCost };
        labels.push((anchor, analysis.total_cost()));
    }
    labels
}
