//! The way between a signature's text and the file that is being edited.

use std::collections::HashSet;

use rootsig::diagnostic::Span;
use rootsig::editor::Analysis;
use rootsig_hlsl::{Kind, Signature};
use rootsig_input::Entry;

use crate::binding_map::{Spelling, spelling};
use crate::snapshot::Includer;

/// A signature, as seen from the file.
pub struct View<'a> {
    pub(crate) includer: Includer<'a>,
    pub(crate) entry: &'a Entry,
    /// `None` if the file is the text.
    pub(crate) signature: Option<&'a Signature>,
}

impl<'a> View<'a> {
    pub(crate) fn all_of(includer: Includer<'a>) -> impl Iterator<Item = Self> {
        let entries = includer.analysis.signatures().iter();
        entries.map(move |entry| Self { includer, entry, signature: entry.in_hlsl() })
    }

    /// The name of its macro, or else of its function or subobject.
    pub fn name(&self) -> Option<&'a str> {
        self.entry.title()
    }

    /// Whether all of its text could be read, and has no error.
    pub fn is_valid(&self) -> bool {
        self.entry.signature().is_some()
    }

    /// Its text, read as far as that can be.
    pub(crate) fn analysis(&self) -> Analysis<'_> {
        Analysis::new(self.text(), self.entry.options())
    }

    /// The part of the file that a span of the text comes from.
    pub(crate) fn around(&self, span: Span) -> Option<Span> {
        let Some(signature) = self.signature else { return Some(span) };
        self.includer.here(&signature.location_of(span))
    }

    /// The part of the file that spells a span of the text letter for letter.
    pub(crate) fn exactly(&self, span: Span) -> Option<Span> {
        let Some(signature) = self.signature else { return Some(span) };
        self.includer.here(&signature.editable_location_of(span)?)
    }

    pub(crate) fn text(&self) -> &'a str {
        self.entry.text().unwrap_or_default()
    }

    pub(crate) fn offset_in_text(&self, offset: usize) -> Option<usize> {
        let Some(signature) = self.signature else { return Some(offset) };
        signature.offset_of(self.includer.source, offset)
    }

    pub(crate) fn spelling(&self) -> Spelling<'a> {
        spelling(self.entry)
    }

    pub(crate) fn has_text_here(&self) -> bool {
        let Some(signature) = self.signature else { return true };
        self.parts().next().is_some()
            || signature.literals().any(|it| self.includer.here(&it).is_some())
    }

    /// Its keyword, or its name if it is a macro.
    pub(crate) fn declaration(&self) -> Option<Span> {
        self.includer.here(&self.signature?.location())
    }

    /// All of its declaration.
    pub(crate) fn extent(&self) -> Option<Span> {
        self.declaration()?;
        self.signature?.extent()?.span()
    }

    /// Where the file defines the macros that it is made of.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Span> {
        let parts = self.signature.into_iter().flat_map(Signature::parts);
        parts.filter_map(|part| self.includer.here(&part))
    }

    pub(crate) fn is_macro_among(&self, definitions: &HashSet<Span>) -> bool {
        self.signature.is_some_and(|it| it.kind() == Kind::Macro)
            && self.declaration().is_some_and(|it| definitions.contains(&it))
    }
}
