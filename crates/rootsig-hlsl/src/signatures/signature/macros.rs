//! The macros that a signature is made of, and how far its declaration reaches.

use std::collections::BTreeMap;

use rootsig::diagnostic::{Location, Span};

use super::Signature;
use crate::source::file::File;
use crate::source::keyword::Kind;
use crate::source::lexer::lex;
use crate::source::map::{ExpansionId, FileSpan};
use crate::source::outline::SegmentKind;

/// One use of a macro that some of a signature's text came through.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MacroUse<'a> {
    /// The macro's name.
    pub name: &'a str,
    /// That name in its `#define`.
    pub definition: Location,
    /// All of the `#define`.
    pub directive: Location,
    /// The name where it is used. A macro that is checked alone is used nowhere.
    pub site: Option<Location>,
    /// What it gave of the signature's text.
    pub text: Span,
}

impl Signature {
    /// Each use of a macro behind the text, after the uses inside it.
    pub fn macros(&self) -> Vec<MacroUse<'_>> {
        let mut pending: BTreeMap<ExpansionId, Span> = BTreeMap::new();
        let widen = |pending: &mut BTreeMap<_, Span>, id: Option<ExpansionId>, span: Span| {
            if let Some(id) = id {
                pending.entry(id).and_modify(|known| *known = known.cover(span)).or_insert(span);
            }
        };
        for (run, span) in self.declaration.mapped.spans() {
            widen(&mut pending, run.expansion, span);
        }
        let mut uses = Vec::new();
        while let Some((id, text)) = pending.pop_last() {
            widen(&mut pending, self.source_map.expansion(id).parent, text);
            uses.push(self.macro_use(id, text));
        }
        uses
    }

    /// The macro that people know it by: itself if it is one, or else the innermost that has all
    /// of its text and takes no arguments.
    pub fn own_macro(&self) -> Option<MacroUse<'_>> {
        let is_own = |&id: &ExpansionId| {
            let definition = self.source_map.expansion(id).definition;
            match self.kind() {
                Kind::Macro => definition == self.declaration.place,
                _ => !self.source_map.is_function_like(definition),
            }
        };
        let id = self.source_map.chain_ids(self.declaration.around_all).find(is_own)?;
        Some(self.macro_use(id, (0..self.text().len()).into()))
    }

    /// All of its declaration: a `#define`, an attribute from its keyword to its `]`, or a
    /// subobject up to its `;`. `None` if that has no end.
    pub fn extent(&self) -> Option<Location> {
        let place = self.declaration.place;
        let file = self.source_map.file(place);
        let span = match self.kind() {
            Kind::Macro => directive_at(file, place.span),
            Kind::Attribute => up_to(file, place.span, "]")?,
            Kind::Global | Kind::Local => up_to(file, place.span, ";")?,
        };
        Some(file.locate(span))
    }

    fn macro_use(&self, id: ExpansionId, text: Span) -> MacroUse<'_> {
        let map = &self.source_map;
        let expansion = map.expansion(id);
        let name = expansion.definition;
        MacroUse {
            name: map.slice(name),
            definition: map.locate(name),
            directive: map
                .locate(FileSpan { span: directive_at(map.file(name), name.span), ..name }),
            site: expansion.is_use().then(|| map.locate(expansion.site)),
            text,
        }
    }
}

/// The `#define` of this name, without any comment after it.
fn directive_at(file: &File, name: Span) -> Span {
    let Some(segment) = file.segments.get(file.segment_at(name.start())) else { return name };
    segment.head.to(file.lexemes(segment).last().map_or(name, |last| last.span))
}

/// From a keyword to the next `closer`, unless another declaration comes first.
fn up_to(file: &File, keyword: Span, closer: &str) -> Option<Span> {
    let segment = file.segments.get(file.segment_at(keyword.start()))?;
    let is_in_macro = segment.kind == SegmentKind::Define;
    let limit = if is_in_macro { segment.body.end() } else { file.text().len() };
    let ends = |word: &str| word == closer || word == ";" || Kind::declared_by(word).is_some();
    let last =
        lex(file.text(), (keyword.end()..limit).into()).find(|it| ends(file.slice(it.span)))?;
    (file.slice(last.span) == closer).then(|| keyword.to(last.span))
}
