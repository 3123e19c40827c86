//! Completion, hover, hints, tokens, symbols and formatting for one buffer.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use rootsig::Options;
use rootsig::diagnostic::{Location, Source, Span};
use rootsig::editor::{Analysis, Completion, Role, Symbol};
use rootsig_hlsl::{Kind, Signature};
use rootsig_input::Form;
use serde_json::{Value, json};

use crate::positions::{Encoding, Position, Positions, Range};
use crate::unfinished;
use crate::workspace::{Buffer, Workspace};

/// Each role's semantic token type, and its kind of completion item.
pub(crate) const ROLES: [(Role, &str, u8); 5] = [
    (Role::Element, "function", 3),
    (Role::Argument, "parameter", 10),
    (Role::Value, "enumMember", 20),
    (Role::Register, "variable", 6),
    (Role::Number, "number", 12),
];

const SYMBOL_STRUCT: u8 = 23;
const SYMBOL_FIELD: u8 = 8;

/// A signature that has text in the buffer.
struct View<'a> {
    text: &'a str,
    options: Options,
    /// The way from the text to the files, and the buffer as those files know it. `None` if the
    /// buffer is the text.
    embedding: Option<(&'a Signature, &'a Arc<Source>)>,
}

impl View<'_> {
    fn analysis(&self) -> Analysis<'_> {
        Analysis::new(self.text, &self.options)
    }

    fn offset_in_text(&self, offset: usize) -> Option<usize> {
        self.embedding
            .map_or(Some(offset), |(signature, source)| signature.offset_of(source, offset))
    }

    /// Where a span of the text is in the buffer, if `locate` puts it there.
    fn in_buffer(
        &self,
        span: Span,
        locate: impl Fn(&Signature) -> Option<Location>,
    ) -> Option<Span> {
        let Some((signature, source)) = self.embedding else { return Some(span) };
        locate(signature).filter(|place| place.source().path() == source.path())?.span()
    }

    fn around(&self, span: Span) -> Option<Span> {
        self.in_buffer(span, |signature| Some(signature.location_of(span)))
    }

    fn exactly(&self, span: Span) -> Option<Span> {
        self.in_buffer(span, |signature| signature.editable_location_of(span))
    }

    fn declaration(&self) -> Option<Span> {
        self.in_buffer(Span::at(0), |signature| Some(signature.location()))
    }
}

pub(crate) struct Features<'a> {
    buffer: &'a Buffer,
    positions: Positions<'a>,
    views: Vec<View<'a>>,
}

impl<'a> Features<'a> {
    /// A header's macros are seen through the signatures of the open files that include it, too.
    pub fn new(workspace: &'a Workspace, key: &Path, encoding: Encoding) -> Self {
        let buffer = &workspace.buffers[key];
        let mut views = Vec::new();
        for analysis in workspace.buffers.values().filter_map(|it| it.analysis.as_ref()) {
            let (document, options) = (&analysis.document, &analysis.settings.options);
            let is_buffer = |source: &&Arc<Source>| {
                workspace.buffer_at(source.path()).is_some_and(|it| std::ptr::eq(it, buffer))
            };
            let Some(source) =
                [&document.source].into_iter().chain(&document.headers).find(is_buffer)
            else {
                continue;
            };
            views.extend(document.entries.iter().map(|entry| match entry.in_hlsl() {
                Some(signature) => View {
                    text: signature.text(),
                    options: signature.options(options),
                    embedding: Some((signature, source)),
                },
                None => View { text: source.text(), options: options.clone(), embedding: None },
            }));
        }
        let parts: HashSet<Span> = views
            .iter()
            .flat_map(|view| {
                let (signature, source) = view.embedding.unzip();
                signature
                    .into_iter()
                    .flat_map(Signature::parts)
                    .filter(move |part| Some(part.source().path()) == source.map(|it| it.path()))
            })
            .filter_map(|part| part.span())
            .collect();
        views.retain(|view| {
            !(view.embedding.is_some_and(|(it, _)| it.kind() == Kind::Macro)
                && view.declaration().is_some_and(|it| parts.contains(&it)))
        });
        Self { buffer, positions: Positions::new(buffer.source.text(), encoding), views }
    }

    fn view_at(&self, position: Position) -> Option<(&View<'a>, usize)> {
        let offset = self.positions.offset(position);
        self.views.iter().find_map(|view| Some((view, view.offset_in_text(offset)?)))
    }

    /// `None` outside a signature.
    pub fn completion(&self, position: Position, takes_snippets: bool) -> Option<Value> {
        let (view, offset) = self.view_at(position)?;
        let cursor = Span::at(self.positions.offset(position));
        let placed = view.analysis().complete(offset).into_iter().filter_map(|item| {
            let span = if item.span.range().is_empty() { cursor } else { view.exactly(item.span)? };
            Some((span, item))
        });
        Some(self.items(placed, takes_snippets))
    }

    /// The elements that could make a signature of a macro that has only its first letters.
    pub fn first_element(&self, position: Position, takes_snippets: bool) -> Option<Value> {
        let cursor = self.positions.offset(position);
        let word = unfinished::first_word_of_macro(self.buffer.source.text(), cursor)?;
        let mut items = Analysis::new("", &Options::default()).complete(0);
        items.retain(|item| item.label.to_lowercase().starts_with(&word.to_lowercase()));
        let span = Span::from(cursor - word.len()..cursor);
        (!items.is_empty())
            .then(|| self.items(items.into_iter().map(|item| (span, item)), takes_snippets))
    }

    fn items(
        &self,
        placed: impl Iterator<Item = (Span, Completion)>,
        takes_snippets: bool,
    ) -> Value {
        let items = placed.enumerate().map(|(rank, (span, item))| {
            let is_snippet = takes_snippets && !item.after_cursor.is_empty();
            let stop = if is_snippet { "$0" } else { "" };
            let text = format!("{}{stop}{}", item.before_cursor, item.after_cursor);
            json!({
                "label": item.label,
                "kind": ROLES.iter().find(|(role, ..)| *role == item.role).map(|&(.., kind)| kind),
                "documentation": {"kind": "markdown", "value": item.meaning},
                "sortText": format!("{rank:03}"),
                "insertTextFormat": if is_snippet { 2 } else { 1 },
                "textEdit": {"range": self.positions.range(span), "newText": text},
            })
        });
        items.collect()
    }

    pub fn hover(&self, position: Position) -> Option<Value> {
        let (view, offset) = self.view_at(position)?;
        let (span, markdown) = view.analysis().hover(offset)?;
        let range = self.positions.range(view.around(span)?);
        Some(json!({"contents": {"kind": "markdown", "value": markdown}, "range": range}))
    }

    pub fn inlay_hints(&self, range: Range) -> Value {
        // Text that several signatures share gets a hint only where they agree.
        let mut hints: BTreeMap<(usize, bool), Option<String>> = BTreeMap::new();
        let mut hint = |offset: usize, is_total: bool, label: String| {
            let known = hints.entry((offset, is_total)).or_insert_with(|| Some(label.clone()));
            known.take_if(|known| *known != label);
        };
        for view in &self.views {
            let analysis = view.analysis();
            let symbols = analysis.symbols();
            for symbol in &symbols {
                if let Some((index, span)) = symbol.index.zip(view.around(symbol.span)) {
                    hint(span.start(), false, format!("{index}:"));
                }
            }
            let end = symbols
                .last()
                .and_then(|last| view.around(Span::at(last.span.end())).or(view.declaration()));
            if let Some(span) = end {
                hint(span.end(), true, analysis.total_cost());
            }
        }
        let shown = self.positions.span(range);
        hints.retain(|&(offset, _), _| shown.touches(offset));
        let hints = hints.into_iter().filter_map(|((offset, is_total), label)| {
            Some(json!({
                "position": self.positions.position(offset),
                "label": label?,
                "paddingLeft": is_total,
                "paddingRight": !is_total,
            }))
        });
        hints.collect()
    }

    pub fn semantic_tokens(&self) -> Value {
        let mut tokens = BTreeMap::new();
        for view in &self.views {
            tokens.extend(
                view.analysis()
                    .roles()
                    .filter_map(|(span, role)| Some((view.exactly(span)?, role))),
            );
        }
        let (mut data, mut previous) = (Vec::new(), Position::default());
        for (span, role) in tokens {
            let Range { start, end } = self.positions.range(span);
            let column =
                start.character - if start.line == previous.line { previous.character } else { 0 };
            let kind = ROLES.iter().position(|&(known, ..)| known == role).unwrap_or_default();
            data.extend([
                start.line - previous.line,
                column,
                end.character - start.character,
                kind as u32,
                0,
            ]);
            previous = start;
        }
        // Null lets an editor that uses one server's tokens turn to another server.
        if data.is_empty() { Value::Null } else { json!({"data": data}) }
    }

    pub fn symbols(&self) -> Value {
        let mut symbols = Vec::new();
        for view in &self.views {
            let analysis = view.analysis();
            let elements = analysis.symbols();
            let children = self.element_symbols(view, &elements);
            let Some((signature, _)) = view.embedding else { return children.into() };
            let Some(declaration) =
                view.declaration().or_else(|| view.around((0..view.text.len()).into()))
            else {
                continue;
            };
            let spans = elements.iter().filter_map(|symbol| view.around(symbol.span));
            let whole = spans.fold(declaration, |whole, span| {
                (whole.start().min(span.start())..whole.end().max(span.end())).into()
            });
            symbols.push(json!({
                "name": signature.name().unwrap_or("RootSignature"),
                "detail": format!("root signature, {}", analysis.total_cost()),
                "kind": SYMBOL_STRUCT,
                "range": self.positions.range(whole),
                "selectionRange": self.positions.range(declaration),
                "children": children,
            }));
        }
        symbols.into()
    }

    fn element_symbols(&self, view: &View, symbols: &[Symbol]) -> Vec<Value> {
        let symbol = |symbol: &Symbol| {
            let range = self.positions.range(view.around(symbol.span)?);
            Some(json!({
                "name": symbol.title,
                "detail": symbol.index.map_or(String::new(), |index| format!("parameter {index}")),
                "kind": SYMBOL_FIELD,
                "range": range,
                "selectionRange": range,
                "children": self.element_symbols(view, &symbol.ranges),
            }))
        };
        symbols.iter().filter_map(symbol).collect()
    }

    pub fn formatting(&self) -> Value {
        let source = &self.buffer.source;
        let edits = match self.buffer.form {
            Some(Form::Text) => rootsig::format::edits(source.text()).unwrap_or_default(),
            Some(_) => rootsig_hlsl::format(source),
            None => Vec::new(),
        };
        edits.iter().map(|edit| self.positions.text_edit(edit)).collect()
    }
}
