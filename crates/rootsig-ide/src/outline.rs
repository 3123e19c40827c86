//! The outline: a file's own signatures and their elements, among its functions and structs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use rootsig::diagnostic::Span;
use rootsig::editor::Symbol;
use rootsig::limits::MAX_NESTING;
use rootsig_hlsl::{Block, BlockKind, Kind, blocks};

use crate::File;
use crate::view::View;

/// A line of an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// What it stands for.
    pub kind: HeadingKind,
    /// A name, or an element such as `SRV(t0)`.
    pub name: String,
    /// A signature's cost or a parameter's index; may be empty.
    pub detail: String,
    /// All of its text.
    pub span: Span,
    /// The part of that to put a cursor on.
    pub name_span: Span,
    /// The headings inside it, in order.
    pub children: Vec<Heading>,
}

/// What a heading stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeadingKind {
    /// An attribute or a subobject.
    Signature,
    /// A macro that is a signature, or has elements of one.
    Macro,
    /// An element of a signature.
    Element,
    /// A declaration of HLSL.
    Block(BlockKind),
}

impl File<'_> {
    /// Empty if the file has nothing of a signature. Otherwise it has the functions too, since an
    /// editor that is given any outline stops finding them for itself.
    pub fn outline(&self) -> Vec<Heading> {
        let mut headings = Headings::default();
        self.add_declarations(&mut headings);
        for view in self.spelt_views() {
            view.add_macros(&mut headings);
            view.add_elements(&view.analysis().symbols(), &mut headings);
        }
        let is_hlsl = self.views.iter().any(|view| view.signature.is_some());
        if let Some(includer) = self.includers.first().filter(|_| is_hlsl && !headings.0.is_empty())
        {
            blocks(includer.source).into_iter().for_each(|block| headings.add(block.into()));
        }
        headings.nested()
    }

    fn add_declarations(&self, headings: &mut Headings) {
        let mut details = HashMap::new();
        for view in &self.views {
            let Some((signature, keyword)) = view.signature.zip(view.declaration()) else {
                continue;
            };
            let (kind, name) = match signature.kind() {
                Kind::Macro => (HeadingKind::Macro, signature.name()),
                Kind::Attribute => (HeadingKind::Signature, None),
                _ => (HeadingKind::Signature, signature.name()),
            };
            let name = match (name, signature.own_macro()) {
                (Some(name), _) => name.to_owned(),
                (None, Some(used)) => format!("RootSignature({})", used.name),
                (None, None) => "RootSignature".to_owned(),
            };
            let detail = details.entry(view.spelling()).or_insert_with(|| view.detail()).clone();
            let span = view.extent().unwrap_or(keyword);
            headings.add(Heading {
                kind,
                name,
                detail,
                span,
                name_span: keyword,
                children: Vec::new(),
            });
        }
    }
}

impl View<'_> {
    fn detail(&self) -> String {
        self.cost().map_or("root signature".to_owned(), |cost| format!("root signature, {cost}"))
    }

    fn add_macros(&self, headings: &mut Headings) {
        let Some(signature) = self.signature else { return };
        for used in signature.macros() {
            let text = &signature.text()[used.text.range()];
            if let Some(span) = self.includer.here(&used.directive)
                && let Some(name_span) = used.definition.span()
                && text.contains('(')
            {
                let is_whole = text.len() == signature.text().len();
                let detail = if is_whole { self.detail() } else { String::new() };
                let name = used.name.to_owned();
                let kind = HeadingKind::Macro;
                headings.add(Heading { kind, name, detail, span, name_span, children: Vec::new() });
            }
        }
    }

    fn add_elements(&self, symbols: &[Symbol], headings: &mut Headings) {
        for symbol in symbols {
            if let Some(span) = self.around(symbol.span) {
                headings.add(Heading {
                    kind: HeadingKind::Element,
                    name: symbol.title.clone(),
                    detail: symbol.index.map_or(String::new(), |it| format!("parameter {it}")),
                    span,
                    name_span: span,
                    children: Vec::new(),
                });
            }
            self.add_elements(&symbol.ranges, headings);
        }
    }
}

impl From<Block> for Heading {
    fn from(Block { kind, name, name_span, span, .. }: Block) -> Self {
        let kind = HeadingKind::Block(kind);
        Self { kind, name, detail: String::new(), span, name_span, children: Vec::new() }
    }
}

/// One for each span, and each before those inside it.
#[derive(Default)]
struct Headings(BTreeMap<(usize, Reverse<usize>), Heading>);

impl Headings {
    /// Text that several signatures share keeps a detail only where they agree.
    fn add(&mut self, heading: Heading) {
        let detail = heading.detail.clone();
        let key = (heading.span.start(), Reverse(heading.span.end()));
        let known = self.0.entry(key).or_insert(heading);
        if known.detail != detail {
            known.detail.clear();
        }
    }

    fn nested(self) -> Vec<Heading> {
        let mut outermost = Vec::new();
        for heading in self.0.into_values() {
            let mut siblings: &mut Vec<Heading> = &mut outermost;
            for _ in 0..MAX_NESTING {
                if !siblings.last().is_some_and(|last| last.span.contains(heading.span)) {
                    break;
                }
                let last = siblings.len() - 1;
                siblings = &mut siblings[last].children;
            }
            siblings.push(heading);
        }
        outermost
    }
}
