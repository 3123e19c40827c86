//! The signature that a cursor is at, and its layout with the names of its resources.

use std::collections::{BTreeMap, BTreeSet};

use rootsig::editor::Analysis;
use rootsig::explain::Explanation;
use rootsig_input::Entry;

use crate::File;
use crate::binding_map::{Confidence, spelling, text_of};
use crate::prose::some_of;
use crate::resolved::ResolvedBinding;
use crate::subject::Subject;
use crate::view::View;

/// The resources that a layout names at one register. Many shaders may share a signature.
const NAMES_AT_REGISTER: usize = 3;

impl<'a> File<'a> {
    /// The signature whose text, macro, keyword or resource a cursor is on. Elsewhere it is the
    /// last one that is declared before the cursor, as a function's is, or else the first.
    pub fn signature_at(&self, offset: usize) -> Option<&View<'a>> {
        let meant = self.subject(offset).and_then(|subject| match subject {
            Subject::Text { view, .. } => Some(view),
            Subject::Macro { uses, .. } => uses.first().map(|&(view, _)| view),
            Subject::Keyword { views, .. } => views.first().copied(),
            Subject::EntryPoint { uses, .. } => {
                let own = spelling(&uses.first()?.1.signatures().next()?.entry);
                self.views.iter().find(|view| view.spelling() == own)
            }
            Subject::Resource { register, .. } => {
                let own = spelling(self.bindings_from(register).first()?.signature);
                self.views.iter().find(|view| view.spelling() == own)
            }
        });
        let preceding = || {
            let declared = self.views.iter().filter_map(|it| Some((it.declaration()?.start(), it)));
            let before = declared.filter(|&(start, _)| start <= offset);
            before.max_by_key(|&(start, _)| start).map(|(_, view)| view)
        };
        meant.or_else(preceding).or(self.views.first())
    }

    /// Explains as much of a signature as can be read, with the names of its resources, and has
    /// `finish` make of that what is to be kept.
    pub fn explain<T>(&self, view: &View, finish: impl FnOnce(&Explanation) -> T) -> T {
        explained(view.entry, &self.bindings(), finish)
    }
}

pub(crate) fn explained<T>(
    entry: &Entry,
    bindings: &[ResolvedBinding],
    finish: impl FnOnce(&Explanation) -> T,
) -> T {
    let spelt = spelling(entry);
    let own = || bindings.iter().filter(|binding| spelling(binding.signature) == spelt);
    // Only a signature that no code uses yet is shown with whatever is declared.
    let has_users = own().any(|binding| binding.link.confidence != Confidence::Unused);
    let mut names: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
    for binding in
        own().filter(|binding| !has_users || binding.link.confidence != Confidence::Unused)
    {
        if let Some(slot) = &binding.link.slot {
            let place = (binding.link.registers, slot.binding.visibility);
            names.entry(place).or_default().insert(binding.name());
        }
    }

    let text = text_of(entry);
    let analysis = Analysis::new(&text, entry.options());
    let mut explanation = analysis.explain();
    for ((registers, visibility), names) in names {
        let names = some_of(names.into_iter().map(str::to_owned).collect(), NAMES_AT_REGISTER);
        explanation.name(&names, registers, visibility);
    }
    finish(&explanation)
}
