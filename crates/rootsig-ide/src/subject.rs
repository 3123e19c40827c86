//! What a cursor is on.

use rootsig::diagnostic::{Location, Span};
use rootsig::editor::Symbol;
use rootsig_hlsl::MacroUse;
use rootsig_input::{Association, Associations};

use crate::File;
use crate::snapshot::Includer;
use crate::view::View;

pub(crate) enum Subject<'f, 'a> {
    /// A signature's text.
    Text { view: &'f View<'a>, offset: usize },
    /// The name of a macro that gives text to these signatures, where it is defined or used.
    Macro { name: Span, uses: Vec<(&'f View<'a>, MacroUse<'a>)> },
    /// The keyword of an attribute or a subobject, or the name of a macro that `#if` leaves out.
    Keyword { keyword: Span, views: Vec<&'f View<'a>> },
    /// A resource's name or its `register(…)`, where it is declared.
    Resource { word: Span, register: Span },
    /// An entry point's name, and what it gets in each input that has it.
    EntryPoint { name: Span, uses: Vec<(Includer<'a>, &'a Association)> },
}

impl<'a> File<'a> {
    pub(crate) fn subject(&self, offset: usize) -> Option<Subject<'_, 'a>> {
        let text = self.view_at(offset).map(|(view, offset)| Subject::Text { view, offset });
        text.or_else(|| self.macro_at(offset))
            .or_else(|| self.keyword_at(offset))
            .or_else(|| self.resource_at(offset))
            .or_else(|| self.entry_point_at(offset))
    }

    /// Every use of a macro in any signature.
    pub(crate) fn macro_uses(&self) -> impl Iterator<Item = (&View<'a>, MacroUse<'a>)> {
        self.views.iter().flat_map(|view| {
            let uses = view.signature.map(|it| it.macros()).unwrap_or_default();
            uses.into_iter().map(move |used| (view, used))
        })
    }

    fn macro_at(&self, offset: usize) -> Option<Subject<'_, 'a>> {
        let mut name = None;
        let mut uses = Vec::new();
        for (view, used) in self.macro_uses() {
            let touched =
                |place: &Location| view.includer.here(place).filter(|it| it.touches(offset));
            if let Some(span) = used.site.as_ref().and_then(touched).or(touched(&used.definition)) {
                name = Some(span);
                uses.push((view, used));
            }
        }
        Some(Subject::Macro { name: name?, uses })
    }

    fn keyword_at(&self, offset: usize) -> Option<Subject<'_, 'a>> {
        let keyword_of = |view: &View| view.declaration().filter(|it| it.touches(offset));
        let keyword = self.views.iter().find_map(keyword_of)?;
        let views = self.views.iter().filter(|view| keyword_of(view).is_some()).collect();
        Some(Subject::Keyword { keyword, views })
    }

    fn entry_point_at(&self, offset: usize) -> Option<Subject<'_, 'a>> {
        let mut name = None;
        let mut uses = Vec::new();
        for &includer in &self.includers {
            for Associations { file, all, .. } in &includer.snapshot.examined.associations {
                for association in all {
                    let here = includer.here(&file.entry_points[association.shader].location);
                    if let Some(span) = here.filter(|it| it.touches(offset)) {
                        name = Some(span);
                        uses.push((includer, association));
                    }
                }
            }
        }
        Some(Subject::EntryPoint { name: name?, uses })
    }

    fn resource_at(&self, offset: usize) -> Option<Subject<'_, 'a>> {
        self.includers.iter().find_map(|includer| {
            includer.binding_map().resources.iter().find_map(|resource| {
                let register = includer.here(&resource.register)?;
                let mut words = [register].into_iter().chain(includer.here(&resource.name));
                Some(Subject::Resource { word: words.find(|it| it.touches(offset))?, register })
            })
        })
    }
}

/// An element that a cursor is in, as the file has it.
pub(crate) struct Element {
    pub span: Span,
    /// Itself, or its ranges if it is a table.
    pub binders: Vec<Span>,
}

impl View<'_> {
    /// The innermost element at an offset in the text.
    pub(crate) fn element_at(&self, offset: usize) -> Option<Element> {
        let symbols = self.analysis().symbols();
        let has_cursor = |symbol: &&Symbol| symbol.span.touches(offset);
        let outer = symbols.iter().find(has_cursor)?;
        let symbol = outer.ranges.iter().find(has_cursor).unwrap_or(outer);
        let binders = symbol.ranges.iter().chain([symbol]).filter_map(|it| self.around(it.span));
        Some(Element { span: self.around(symbol.span)?, binders: binders.collect() })
    }
}
