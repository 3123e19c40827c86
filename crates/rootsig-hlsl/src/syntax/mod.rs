//! A tolerant parser of HLSL's declarations. It skips what it cannot read, and notes that it did.

mod access;
mod annotations;
pub mod blocks;
mod constant;
mod cursor;
mod declaration;
mod function;
mod mentions;
mod record;
mod subobject;
mod tokens;
mod types;

use cursor::Cursor;
use mentions::MentionCollector;

pub(crate) use mentions::{OPERATOR, SUBSCRIPT};
use rootsig::limits::MAX_NESTING;
pub(crate) use tokens::Words;
use tokens::{Position, Word};

use crate::ast::symbol::Symbol;
use crate::ast::{Fragment, Item, ItemKind, Members, Parameter, Qualifier, Scope, Trouble};

/// A declaration that fails within this many words is searched again for the start of another.
const LONGEST_RETRY: usize = 64;

/// `open_namespaces` are those that the words before left open.
pub(crate) fn parse(words: &Words, open_namespaces: &[Scope]) -> Fragment {
    let mut parser = Parser {
        fragment: Fragment { open_namespaces: open_namespaces.to_vec(), ..Fragment::default() },
        scope: open_namespaces.last().cloned().unwrap_or_default(),
        depth: 0,
        template_parameters: Vec::new(),
        mentions: MentionCollector::default(),
    };
    let mut cursor = Cursor { rest: &words.all };
    while let Some(word) = cursor.rest.first() {
        match word.text {
            "}" => parser.close_namespace(&mut cursor),
            "namespace" => parser.open_namespace(&mut cursor),
            _ => _ = parser.declaration_or_skip(&mut cursor, Setting::File),
        }
        if parser.fragment.open_namespaces.len() >= MAX_NESTING {
            parser.note(Trouble::TooDeep, word);
            break;
        }
    }
    parser.fragment.doubtful_macros.clone_from(&words.doubtful_macros);
    parser.fragment.names_16_bit_type |= parser.mentions.names_16_bit_type;
    let Fragment { items, candidates, .. } = &mut parser.fragment;
    items.shrink_to_fit();
    candidates.extend((0..items.len()).filter(|&index| items[index].may_be_entry_point()));
    parser.fragment
}

/// What a declaration stands in.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    File,
    /// The `cbuffer` that is the item of this index.
    Buffer(usize),
    Record,
}

struct Parser {
    fragment: Fragment,
    scope: Scope,
    /// How many structs and buffers are open.
    depth: usize,
    /// Those of the structs that are open.
    template_parameters: Vec<Symbol>,
    mentions: MentionCollector,
}

impl Parser {
    fn open_namespace(&mut self, cursor: &mut Cursor) {
        let start = *cursor;
        match self.namespace_scope(cursor) {
            Some(scope) if cursor.eat("{") => {
                self.scope = scope;
                self.fragment.open_namespaces.push(self.scope.clone());
            }
            _ => self.note_unread(start.up_to(*cursor), Setting::File),
        }
    }

    /// Reads `namespace A::B`, and gives the scope inside it.
    fn namespace_scope(&mut self, cursor: &mut Cursor) -> Option<Scope> {
        let keyword = cursor.take()?;
        let mut scope = self.scope.to_vec();
        while let Some(name) = cursor.name() {
            scope.push(Symbol::of(name.text));
            cursor.eat("::");
        }
        if scope.len() >= MAX_NESTING {
            self.note(Trouble::TooDeep, keyword);
            return None;
        }
        Some(scope.into())
    }

    fn close_namespace(&mut self, cursor: &mut Cursor) {
        let Some(brace) = cursor.take() else { return };
        if self.fragment.open_namespaces.pop().is_none() {
            self.note(Trouble::StrayBrace, brace);
        }
        self.scope = self.fragment.open_namespaces.last().cloned().unwrap_or_default();
    }

    /// Reads the declarations between the braces of the item that was added last.
    fn members(&mut self, mut cursor: Cursor, setting: Setting) -> Members {
        if let Some(word) = cursor.rest.first().filter(|_| self.depth == MAX_NESTING) {
            self.note(Trouble::TooDeep, word);
            return Members { items: 0, before_gap: Some(0) };
        }
        let outer_parameters = self.template_parameters.len();
        let record = self.fragment.items.last().filter(|_| setting == Setting::Record);
        let parameters = record.and_then(Item::record).into_iter().flat_map(|it| &it.parameters);
        self.template_parameters.extend(parameters.map(|it| it.symbol));
        let first = self.fragment.items.len();
        let mut before_gap = None;
        self.depth += 1;
        while !cursor.is_empty() {
            let before = self.fragment.items.len() - first;
            if !self.declaration_or_skip(&mut cursor, setting) {
                before_gap.get_or_insert(before);
            }
        }
        self.depth -= 1;
        self.template_parameters.truncate(outer_parameters);
        Members { items: self.fragment.items.len() - first, before_gap }
    }

    /// Takes at least one word, and says whether the words made a declaration.
    fn declaration_or_skip(&mut self, cursor: &mut Cursor, setting: Setting) -> bool {
        let start = *cursor;
        let items = self.fragment.items.len();
        let is_read = self.declaration(cursor, setting).is_some();
        if !is_read {
            let is_retried =
                start.distance_to(*cursor) <= LONGEST_RETRY && self.fragment.items.len() == items;
            if is_retried {
                *cursor = start;
            }
            if is_retried || !is_first_in_line(*cursor) {
                skip_declaration(cursor);
            }
            self.mentions.finish();
            self.note_unread(start.up_to(*cursor), setting);
        }
        // Members have their own extents by now.
        for item in self.fragment.items[items..].iter_mut().filter(|it| it.extent == it.spot.span) {
            let words = start.up_to(*cursor).rest;
            let ends = words.first().into_iter().chain(words.last());
            let ends = ends.filter(|word| word.spot.file == item.spot.file);
            item.extent = ends.fold(item.extent, |extent, word| {
                let span = word.spot.span;
                (extent.start().min(span.start())..extent.end().max(span.end())).into()
            });
        }
        is_read
    }

    /// Makes a declaration's own template parameters, and those around it, hide globals in it.
    fn declare_template_parameters(&mut self, own: &[Parameter]) {
        for symbol in own.iter().map(|it| it.symbol).chain(self.template_parameters.iter().copied())
        {
            self.mentions.declare(symbol, None, None);
            self.mentions.fix_locals(1);
        }
    }

    fn note(&mut self, trouble: Trouble, word: &Word) {
        self.fragment.trouble.get_or_insert((trouble, word.spot));
    }

    /// Keeps the names that these words may have been meant to declare.
    fn note_unread(&mut self, mut words: Cursor, setting: Setting) {
        while words.group("[").is_some() {}
        let Some(first) = words.rest.first() else { return };
        if first.is_name() && words.text(1) == "(" && setting != Setting::Record {
            self.note(Trouble::UndefinedMacro, first);
        }
        let mut is_among_globals = false;
        while let Some(word) = words.rest.first() {
            if word.is_name() {
                self.fragment.unread.push((Symbol::of(word.text), first.spot));
            }
            is_among_globals |= holds_globals(word.text);
            if is_among_globals { _ = words.take() } else { words.skip() }
        }
    }

    /// Notes that an item defines what was declared before, if its name, in these words, says so.
    fn note_definition(&mut self, index: usize, mut path: Cursor) {
        let mut qualifier = if path.eat("::") { Qualifier::ROOT } else { Qualifier::None };
        while let Some(name) = path.name() {
            // The arguments in `S<T>::f` only repeat the template's parameters.
            path.angles();
            if path.eat("::") {
                qualifier = qualifier.then(Symbol::of(name.text));
            }
        }
        if qualifier != Qualifier::None {
            self.fragment.definitions.push((index, qualifier));
        }
    }

    /// Adds an item to the current scope, and gives its index.
    fn add(&mut self, name: &Word, kind: ItemKind) -> usize {
        self.fragment.items.push(Item {
            name: name.text.into(),
            symbol: Symbol::of(name.text),
            scope: self.scope.clone(),
            spot: name.spot,
            extent: name.spot.span,
            is_sure: name.is_sure,
            kind,
        });
        self.fragment.items.len() - 1
    }

    fn scope_with(&self, inner: Symbol) -> Scope {
        self.scope.iter().copied().chain([inner]).collect()
    }
}

/// Whether a keyword begins a block whose members are globals.
fn holds_globals(word: &str) -> bool {
    matches!(word, "cbuffer" | "tbuffer" | "namespace")
}

fn is_first_in_line(cursor: Cursor) -> bool {
    cursor.rest.first().is_some_and(|word| word.position != Position::Later)
}

/// Goes past a `;` or a block, or to the next line or the end of a namespace.
fn skip_declaration(cursor: &mut Cursor) {
    loop {
        let Some(word) = cursor.rest.first() else { return };
        if word.text == "{" && word.reach == 0 {
            return skip_unclosed_block(cursor);
        }
        cursor.skip();
        if matches!(word.text, ";" | "{") || cursor.is_at("}") || is_first_in_line(*cursor) {
            return;
        }
    }
}

/// Goes from a `{` that has no partner to the next line that could begin a declaration.
fn skip_unclosed_block(cursor: &mut Cursor) {
    cursor.take();
    let begins =
        |word: &Word| word.position == Position::AtMargin && (word.is_name() || word.text == "[");
    while cursor.rest.first().is_some_and(|word| !begins(word)) {
        cursor.skip();
    }
}
