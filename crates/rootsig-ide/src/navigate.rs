//! Definitions and references.

use std::collections::HashSet;

use rootsig::diagnostic::{Location, Span};
use rootsig_fs::{FileId, Files};
use rootsig_hlsl::MacroUse;

use crate::File;
use crate::resolved::ResolvedBinding;
use crate::subject::Subject;
use crate::view::View;

impl File<'_> {
    /// What a cursor is on, and where that leads: from a resource to the elements that bind it,
    /// and from an attribute or a macro's name to the macro. An element leads to itself.
    pub fn definitions(&self, offset: usize) -> Option<(Span, Vec<Location>)> {
        let (origin, places) = match self.subject(offset)? {
            Subject::Text { view, offset } => {
                let element = view.element_at(offset)?;
                (element.span, vec![view.includer.source.at(element.span)])
            }
            Subject::Macro { name, uses } => {
                (name, uses.into_iter().map(|(_, used)| used.definition).collect())
            }
            Subject::Keyword { keyword, views } => {
                (keyword, views.into_iter().filter_map(macro_of).collect())
            }
            // That is for a general HLSL server to answer.
            Subject::EntryPoint { .. } => return None,
            Subject::Resource { word, register } => (
                word,
                self.bindings_from(register).iter().filter_map(ResolvedBinding::element).collect(),
            ),
        };
        (!places.is_empty()).then(|| (origin, distinct(places)))
    }

    /// The `register(…)` of each resource that an element binds, or that shares an element with a
    /// resource; or the uses of a macro in signatures. None is among the [`Self::definitions`].
    pub fn references(&self, offset: usize) -> Vec<Location> {
        let registers = |bindings: Vec<ResolvedBinding>| {
            bindings.into_iter().map(|binding| binding.resource.register.clone()).collect()
        };
        distinct(match self.subject(offset) {
            None | Some(Subject::EntryPoint { .. }) => Vec::new(),
            Some(Subject::Text { view, offset }) => {
                let binders = view.element_at(offset).map(|it| it.binders).unwrap_or_default();
                registers(self.bindings_into(&binders))
            }
            Some(Subject::Macro { uses, .. }) => {
                self.sites_of(uses.into_iter().map(|(_, used)| used.definition))
            }
            Some(Subject::Keyword { views, .. }) => {
                self.sites_of(views.into_iter().filter_map(macro_of))
            }
            Some(Subject::Resource { register, .. }) => registers(self.neighbours_of(register)),
        })
    }

    /// Where signatures use the macros that are defined at these places.
    fn sites_of(&self, definitions: impl Iterator<Item = Location>) -> Vec<Location> {
        let files = Files::default();
        let wanted: HashSet<_> = definitions.map(|it| key(&files, &it)).collect();
        let uses = self.macro_uses().map(|(_, used)| used);
        uses.filter(|it| wanted.contains(&key(&files, &it.definition)))
            .filter_map(|it| it.site)
            .collect()
    }

    /// The bindings into the elements that bind the resource with this `register(…)`.
    fn neighbours_of(&self, register: Span) -> Vec<ResolvedBinding<'_>> {
        let files = Files::default();
        let element_of = |binding: &ResolvedBinding| Some(key(&files, &binding.element()?));
        let wanted: HashSet<_> =
            self.bindings_from(register).iter().filter_map(element_of).collect();
        let mut bindings = self.bindings();
        bindings.retain(|binding| element_of(binding).is_some_and(|it| wanted.contains(&it)));
        bindings
    }
}

/// Where the macro that has all of a signature's text is defined.
fn macro_of(view: &View) -> Option<Location> {
    let signature = view.signature?;
    let has_all = |it: &MacroUse| it.text.range().len() == signature.text().len();
    let whole = signature.own_macro().or_else(|| signature.macros().into_iter().find(has_all));
    whole.map(|it| it.definition)
}

fn distinct(mut locations: Vec<Location>) -> Vec<Location> {
    let files = Files::default();
    let mut seen = HashSet::new();
    locations.retain(|it| seen.insert(key(&files, it)));
    locations
}

/// A place that is the same for every includer, however each spells its path.
fn key(files: &Files, location: &Location) -> (FileId, Option<Span>) {
    (files.id(location.source().path()), location.span())
}
