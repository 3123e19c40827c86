//! A place among words, and the steps that every part of the parser takes.

use super::tokens::Word;
use crate::ast::symbol::Symbol;
use crate::ast::{Name, Qualifier, Using};
use crate::source::lexer::TokenKind;

/// The words that a template's arguments may have. It bounds their nesting too.
const LONGEST_ARGUMENTS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'w> {
    pub rest: &'w [Word<'w>],
}

/// A name with its qualifiers and its template arguments.
pub(super) struct Path<'w> {
    pub name: Name,
    /// The name's own word.
    pub word: &'w Word<'w>,
    pub arguments: Option<Cursor<'w>>,
}

impl<'w> Cursor<'w> {
    pub fn is_empty(self) -> bool {
        self.rest.is_empty()
    }

    /// The text of the word that is `ahead` of the next; empty past the end.
    pub fn text(self, ahead: usize) -> &'w str {
        self.rest.get(ahead).map_or("", |word| word.text)
    }

    pub fn is_at(self, text: &str) -> bool {
        self.text(0) == text
    }

    pub fn is_name(self, ahead: usize) -> bool {
        self.rest.get(ahead).is_some_and(Word::is_name)
    }

    /// Whether all of the words would be there whatever the profile and the missing headers may be.
    pub fn is_sure(self) -> bool {
        self.rest.iter().all(|word| word.is_sure)
    }

    pub fn take(&mut self) -> Option<&'w Word<'w>> {
        self.rest.split_off_first()
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.is_at(text) && self.take().is_some()
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn name(&mut self) -> Option<&'w Word<'w>> {
        self.is_name(0).then(|| self.take())?
    }

    /// The text of one or more string literals, in which no escape is decoded.
    pub fn string(&mut self) -> Option<String> {
        let count = self.rest.iter().take_while(|word| word.kind == TokenKind::String).count();
        let literals = self.rest.split_off(..count).filter(|it| !it.is_empty())?;
        Some(literals.iter().map(|word| word.text.trim_matches('"')).collect())
    }

    /// Passes a word, or a pair of brackets with all that is between them.
    pub fn skip(&mut self) {
        let length = self.rest.first().map_or(0, |word| word.reach as usize + 1);
        self.rest = self.rest.get(length..).unwrap_or_default();
    }

    /// The same, but also passes the template arguments of a call, which may have commas.
    pub fn skip_operand(&mut self) {
        let mut after = *self;
        match after.angles() {
            Some(_) if after.is_at("(") => *self = after,
            _ => self.skip(),
        }
    }

    /// What is between this bracket and its partner.
    pub fn group(&mut self, opener: &str) -> Option<Self> {
        let first = self.rest.first().filter(|word| word.text == opener)?;
        let inside = self.rest.get(1..first.reach as usize)?;
        self.skip();
        Some(Self { rest: inside })
    }

    /// What is between `<` and `>`, if that can be a template's arguments.
    pub fn angles(&mut self) -> Option<Self> {
        let mut ahead = *self;
        ahead.expect("<")?;
        let start = ahead;
        let mut depth = 1;
        while start.distance_to(ahead) < LONGEST_ARGUMENTS {
            match ahead.text(0) {
                "" | ";" | "{" | "}" | ")" | "]" | "&&" | "||" => return None,
                "<" => depth += 1,
                ">" if depth == 1 => {
                    self.rest = &ahead.rest[1..];
                    return Some(start.up_to(ahead));
                }
                ">" => depth -= 1,
                _ => {}
            }
            ahead.skip();
        }
        None
    }

    /// The words before the next of these that no bracket holds.
    pub fn until(&mut self, ends: &[&str]) -> Self {
        let start = *self;
        while !self.is_empty() && !ends.contains(&self.text(0)) {
            self.skip();
        }
        start.up_to(*self)
    }

    /// Whether this word is among those that no bracket holds.
    pub fn has(mut self, text: &str) -> bool {
        self.until(&[text]);
        !self.is_empty()
    }

    /// The parts between the commas that no bracket and no template holds.
    pub fn list(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let start = Some(self).filter(|it| !it.is_empty())?;
            while !self.is_empty() && !self.is_at(",") {
                if self.angles().is_none() {
                    self.skip();
                }
            }
            let part = start.up_to(self);
            self.take();
            Some(part)
        })
    }

    /// A name. `takes_arguments` says whether a `<…>` that these words follow belongs to it.
    pub fn path(&mut self, takes_arguments: impl Fn(Self) -> bool) -> Option<Path<'w>> {
        let mut qualifier = if self.eat("::") { Qualifier::ROOT } else { Qualifier::None };
        loop {
            let word = self.name()?;
            let symbol = Symbol::of(word.text);
            let mut after = *self;
            let arguments = after.angles().filter(|_| after.is_at("::") || takes_arguments(after));
            if arguments.is_some() {
                *self = after;
            }
            let spell = |symbol: Symbol, word: &Word| symbol.then(" ").then(word.text);
            let in_full = arguments.map(|it| it.rest.iter().fold(symbol, spell));
            if self.is_at("::") && self.is_name(1) {
                self.take();
                qualifier = qualifier.then(in_full.unwrap_or(symbol));
                continue;
            }
            return Some(Path { name: Name { symbol, qualifier, in_full }, word, arguments });
        }
    }

    /// What follows a `using` that is no alias.
    pub fn using(&mut self) -> Option<Using> {
        let is_for_all = self.eat("namespace");
        let Name { symbol, qualifier, .. } = self.path(|_| false)?.name;
        Some(match is_for_all {
            true => Using { namespace: qualifier.then(symbol), only: None },
            false => Using { namespace: qualifier, only: Some(symbol) },
        })
    }

    /// How many words on `later` is.
    pub fn distance_to(self, later: Self) -> usize {
        self.rest.len() - later.rest.len()
    }

    pub fn up_to(self, later: Self) -> Self {
        Self { rest: &self.rest[..self.distance_to(later)] }
    }
}
