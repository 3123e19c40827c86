//! Hints in the text: each parameter's index, each signature's cost, and each resource's place.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rootsig::diagnostic::Span;
use rootsig::sort::StableSort;

use crate::File;
use crate::view::View;

/// The places that a hint lists for a resource that has several.
const LISTED_PLACES: usize = 2;

/// Words to show between two characters of the file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Hint {
    /// Where they go.
    pub offset: usize,
    /// What they are about.
    pub kind: HintKind,
    /// The words.
    pub label: String,
}

/// What a hint is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HintKind {
    /// The index of the parameter that follows it.
    Index,
    /// The cost of the signature before it.
    Cost,
    /// Where the resource that is declared before it is bound.
    Binding,
}

impl File<'_> {
    /// In order. Text that several signatures share has an index or a cost only where they agree.
    pub fn hints(&self) -> Vec<Hint> {
        let mut labels: BTreeMap<(usize, HintKind), BTreeSet<String>> = BTreeMap::new();
        for Hint { offset, kind, label } in self.index_hints().chain(self.cost_hints()) {
            labels.entry((offset, kind)).or_default().insert(label);
        }
        let mut hints = self.binding_hints();
        for ((offset, kind), labels) in labels.into_iter().filter(|(_, it)| it.len() == 1) {
            hints.extend(labels.into_iter().map(|label| Hint { offset, kind, label }));
        }
        hints.stable_sort();
        hints
    }

    fn index_hints(&self) -> impl Iterator<Item = Hint> {
        self.spelt_views().flat_map(|view| {
            view.analysis().symbols().into_iter().filter_map(|symbol| {
                let label = format!("{}:", symbol.index?);
                Some(Hint {
                    offset: view.around(symbol.span)?.start(),
                    kind: HintKind::Index,
                    label,
                })
            })
        })
    }

    fn cost_hints(&self) -> impl Iterator<Item = Hint> {
        let mut costs = HashMap::new();
        self.views.iter().filter_map(move |view| {
            let offset = view.end()?;
            let cost = costs.entry(view.spelling()).or_insert_with(|| view.cost());
            Some(Hint { offset, kind: HintKind::Cost, label: cost.clone()? })
        })
    }

    fn binding_hints(&self) -> Vec<Hint> {
        let mut places: BTreeMap<Span, BTreeMap<&str, BTreeSet<String>>> = BTreeMap::new();
        for binding in self.bindings() {
            if let Some(register) = binding.register()
                && let Some(position) = binding.position()
            {
                places
                    .entry(register)
                    .or_default()
                    .entry(binding.name())
                    .or_default()
                    .insert(position);
            }
        }
        let text = self.text();
        let mut hints = Vec::new();
        for (register, resources) in places {
            let offset = register.end() + usize::from(text[register.end()..].starts_with(';'));
            // A struct or a macro can declare several.
            let needs_names = resources.len() > 1;
            for (name, positions) in resources {
                let label = summary(positions);
                let label = if needs_names { format!("{name}: {label}") } else { label };
                hints.push(Hint { offset, kind: HintKind::Binding, label });
            }
        }
        hints
    }
}

fn summary(positions: BTreeSet<String>) -> String {
    match positions.len() {
        ..=LISTED_PLACES => positions.into_iter().collect::<Vec<_>>().join(" | "),
        many => format!("bound in {many} ways"),
    }
}

impl View<'_> {
    /// Where its macro ends if the file has that, or else its declaration.
    fn end(&self) -> Option<usize> {
        let Some(signature) = self.signature else {
            return self.analysis().symbols().last().map(|it| it.span.end());
        };
        let own_macro = signature.own_macro().and_then(|it| self.includer.here(&it.directive));
        own_macro.or_else(|| self.extent()).map(Span::end)
    }

    /// `None` if it has no element, or some may be missing.
    pub(crate) fn cost(&self) -> Option<String> {
        let analysis = self.analysis();
        (self.entry.is_whole() && !analysis.symbols().is_empty()).then(|| analysis.total_cost())
    }
}
