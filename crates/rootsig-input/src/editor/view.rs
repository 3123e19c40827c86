//! The way between a signature's text and the file that is being edited.

use std::collections::HashSet;
use std::sync::Arc;

use rootsig::Options;
use rootsig::diagnostic::{Location, Source, Span};
use rootsig::editor::Analysis;
use rootsig_hlsl::{Kind, Signature};

use crate::document::Document;
use crate::form::Form;
use crate::settings::Settings;
use crate::wiring::{Wiring, spelling};

/// An input that is the file, or includes it.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    pub(super) document: &'a Document,
    settings: &'a Settings,
    pub(super) source: &'a Arc<Source>,
}

impl<'a> Reader<'a> {
    /// `settings` are those that the document was opened with, and `source` is the file as the
    /// document has it: its own source, or one of its headers.
    pub fn new(document: &'a Document, settings: &'a Settings, source: &'a Arc<Source>) -> Self {
        Self { document, settings, source }
    }

    pub(super) fn views(self) -> impl Iterator<Item = View<'a>> {
        let is_source = matches!(self.document.form, Some(Form::Text | Form::Hlsl));
        let entries = self.document.entries.iter().filter(move |_| is_source);
        entries.map(move |it| View::new(self, it.in_hlsl()))
    }

    /// Worked out once for the document, when it is first needed.
    pub(super) fn wiring(self) -> Option<&'a Wiring> {
        let Document { entries, trace, wiring, .. } = self.document;
        let trace = trace.as_ref()?;
        Some(wiring.get_or_init(|| Wiring::new(entries, trace, self.settings)))
    }

    /// A place, if it is in the file.
    pub(super) fn here(self, place: &Location) -> Option<Span> {
        place.span().filter(|_| place.source().path() == self.source.path())
    }
}

/// A signature, as seen from the file.
pub struct View<'a> {
    pub(super) reader: Reader<'a>,
    /// `None` if the file is the text.
    pub(super) signature: Option<&'a Signature>,
    options: Options,
}

impl<'a> View<'a> {
    fn new(reader: Reader<'a>, signature: Option<&'a Signature>) -> Self {
        let options = &reader.settings.options;
        let options = signature.map_or_else(|| options.clone(), |it| it.options(options));
        Self { reader, signature, options }
    }

    /// The name of its macro, or else of its function or subobject.
    pub fn name(&self) -> Option<&'a str> {
        let signature = self.signature?;
        let own_macro = signature.own_macro().filter(|_| signature.kind() == Kind::Attribute);
        own_macro.map(|it| it.name).or(signature.name())
    }

    /// Whether all of its text could be read, and has no error.
    pub fn is_valid(&self) -> bool {
        self.is_whole() && rootsig::compile(self.text(), &self.options).is_ok()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.signature.is_none_or(Signature::is_whole)
    }

    /// Its text, read as far as that can be.
    pub(super) fn analysis(&self) -> Analysis<'_> {
        Analysis::new(self.text(), &self.options)
    }

    /// The part of the file that a span of the text comes from.
    pub(super) fn around(&self, span: Span) -> Option<Span> {
        let Some(signature) = self.signature else { return Some(span) };
        self.reader.here(&signature.location_of(span))
    }

    /// The part of the file that spells a span of the text letter for letter.
    pub(super) fn exactly(&self, span: Span) -> Option<Span> {
        let Some(signature) = self.signature else { return Some(span) };
        self.reader.here(&signature.editable_location_of(span)?)
    }

    pub(super) fn text(&self) -> &'a str {
        self.signature.map_or(self.reader.source.text(), Signature::text)
    }

    pub(super) fn offset_in_text(&self, offset: usize) -> Option<usize> {
        let Some(signature) = self.signature else { return Some(offset) };
        signature.offset_of(self.reader.source, offset)
    }

    pub(super) fn spelling(&self) -> Option<(&'a str, Option<Span>, bool)> {
        self.signature.map(spelling)
    }

    pub(super) fn has_text_here(&self) -> bool {
        let Some(signature) = self.signature else { return true };
        self.parts().next().is_some()
            || signature.literals().any(|it| self.reader.here(&it).is_some())
    }

    /// Its keyword, or its name if it is a macro.
    pub(super) fn declaration(&self) -> Option<Span> {
        self.reader.here(&self.signature?.location())
    }

    /// All of its declaration.
    pub(super) fn extent(&self) -> Option<Span> {
        self.declaration()?;
        self.signature?.extent()?.span()
    }

    /// Where the file defines the macros that it is made of.
    pub(super) fn parts(&self) -> impl Iterator<Item = Span> {
        let parts = self.signature.into_iter().flat_map(Signature::parts);
        parts.filter_map(|part| self.reader.here(&part))
    }

    pub(super) fn is_macro_among(&self, definitions: &HashSet<Span>) -> bool {
        self.signature.is_some_and(|it| it.kind() == Kind::Macro)
            && self.declaration().is_some_and(|it| definitions.contains(&it))
    }
}
