//! A tolerant parser of HLSL's declarations. It reports nothing, and skips what it cannot read.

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

pub(crate) use mentions::SUBSCRIPT;
use rootsig::limits::MAX_NESTING;
pub(crate) use tokens::Words;
use tokens::{Position, Word};

use crate::ast::symbol::Symbol;
use crate::ast::{Fragment, Item, ItemKind, Members, Scope};

/// A declaration that fails within this many words is searched again for the start of another.
const LONGEST_RETRY: usize = 64;

/// `open_namespaces` are those that the words before left open.
pub(crate) fn parse(words: &Words, open_namespaces: &[Scope]) -> Fragment {
    let mut parser = Parser {
        fragment: Fragment { open_namespaces: open_namespaces.to_vec(), ..Fragment::default() },
        scope: open_namespaces.last().cloned().unwrap_or_default(),
        depth: 0,
        mentions: MentionCollector::default(),
    };
    let mut cursor = Cursor { rest: &words.all };
    while !cursor.is_empty() && parser.fragment.open_namespaces.len() < MAX_NESTING {
        match cursor.text(0) {
            "}" => parser.close_namespace(&mut cursor),
            "namespace" => parser.open_namespace(&mut cursor),
            _ => _ = parser.declaration_or_skip(&mut cursor, Setting::File),
        }
    }
    parser.fragment.names_16_bit_type |= parser.mentions.names_16_bit_type;
    parser.fragment.items.shrink_to_fit();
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
    mentions: MentionCollector,
}

impl Parser {
    fn open_namespace(&mut self, cursor: &mut Cursor) {
        cursor.take();
        let mut scope = self.scope.to_vec();
        while let Some(name) = cursor.name() {
            scope.push(Symbol::of(name.text));
            cursor.eat("::");
        }
        if scope.len() < MAX_NESTING && cursor.eat("{") {
            self.scope = scope.into();
            self.fragment.open_namespaces.push(self.scope.clone());
        }
    }

    fn close_namespace(&mut self, cursor: &mut Cursor) {
        cursor.take();
        self.fragment.open_namespaces.pop();
        self.scope = self.fragment.open_namespaces.last().cloned().unwrap_or_default();
    }

    /// Reads the declarations between the braces of the item that was added last.
    fn members(&mut self, mut cursor: Cursor, setting: Setting) -> Members {
        let first = self.fragment.items.len();
        let mut before_gap = (self.depth == MAX_NESTING).then_some(0);
        self.depth += 1;
        while !cursor.is_empty() && self.depth <= MAX_NESTING {
            let before = self.fragment.items.len() - first;
            if !self.declaration_or_skip(&mut cursor, setting) {
                before_gap.get_or_insert(before);
            }
        }
        self.depth -= 1;
        Members { items: self.fragment.items.len() - first, before_gap }
    }

    /// Takes at least one word, and says whether the words made a declaration.
    fn declaration_or_skip(&mut self, cursor: &mut Cursor, setting: Setting) -> bool {
        let start = *cursor;
        let items = self.fragment.items.len();
        if self.declaration(cursor, setting).is_some() {
            return true;
        }
        if start.distance_to(*cursor) <= LONGEST_RETRY && self.fragment.items.len() == items {
            *cursor = start;
        } else if is_first_in_line(*cursor) {
            return false;
        }
        skip_declaration(cursor);
        false
    }

    /// Adds an item to the current scope, and gives its index.
    fn add(&mut self, name: &Word, kind: ItemKind) -> usize {
        self.fragment.items.push(Item {
            name: name.text.into(),
            symbol: Symbol::of(name.text),
            scope: self.scope.clone(),
            spot: name.spot,
            is_sure: name.is_sure,
            kind,
        });
        self.fragment.items.len() - 1
    }

    fn scope_with(&self, inner: Symbol) -> Scope {
        self.scope.iter().copied().chain([inner]).collect()
    }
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
