//! Text to tokens.
//!
//! A word is marked as a keyword or a key by the `(` or `=` after it, so that one token tells the
//! parser what it is looking at.

use logos::Logos;

use super::token::TokenKind::*;
use super::token::{Token, TokenKind};
use crate::diagnostic::Span;
use crate::schema::Shape;

/// Each pattern adds its token to a [`Lexed`] and goes on, which takes a third fewer instructions
/// than leaving the automaton once for each token. So nothing comes out of it but errors. For speed
/// too, a mark takes the blanks that usually go with it.
#[derive(Logos)]
#[logos(extras = Lexed)]
#[logos(skip " +")]
#[logos(skip("[A-Za-z_][A-Za-z0-9_]*", |lexer| value(lexer, Word)))]
#[logos(skip("[btus][0-9]+", |lexer| value(lexer, Register), priority = 8))]
// Anything that begins like a number, so that `0x10` and `1..0` are each one mistake.
#[logos(skip("[0-9.]([0-9A-Za-z_.]|[eE][+-])*", |lexer| value(lexer, Number)))]
#[logos(skip("[+-]", |lexer| value(lexer, Sign)))]
#[logos(skip(r"\(", open))]
#[logos(skip("= ?", |lexer| equals(lexer, 0)))]
#[logos(skip(" = ", |lexer| equals(lexer, 1)))]
#[logos(skip(r"\)", close))]
#[logos(skip(", ?", |lexer| punctuation(lexer, Comma)))]
#[logos(skip(r"\| ?", |lexer| punctuation(lexer, Pipe)))]
#[logos(skip("[\t\n\r\x0B\x0C][ \t\n\r\x0B\x0C]*", spacing))]
#[logos(skip("//[^\r\n]*", comment, allow_greedy = true))]
#[logos(skip(r"/\*", block_comment))]
enum Patterns {}

type Lexer<'a> = logos::Lexer<'a, Patterns>;

#[derive(Default)]
pub(super) struct Lexed {
    pub tokens: Vec<Token>,
    pub trivia: Trivia,
    /// How many of the tokens begin a call.
    pub calls: usize,
    closes: usize,
    /// Whether a token stands where it never does in well-formed text.
    is_odd: bool,
    /// The most tokens to keep.
    limit: usize,
}

/// What lies between tokens.
#[derive(Default)]
pub(crate) struct Trivia {
    pub comments: Vec<Token>,
    /// The first white space that is not a blank.
    pub first_spacing: Option<Span>,
}

/// Lexes a text, and keeps its first `limit` tokens.
pub(super) fn lex(text: &str, limit: usize) -> Lexed {
    let tokens = Vec::with_capacity((text.len() / 5).clamp(16, 4096));
    let mut lexer = Lexer::with_extras(text, Lexed { tokens, limit, ..Lexed::default() });
    while lexer.next().is_some() {
        junk(&mut lexer);
    }
    lexer.extras
}

impl Lexed {
    /// Whether there is anything for `repair` to look at.
    pub fn needs_repair(&self) -> bool {
        self.is_odd || self.calls != self.closes
    }

    #[inline]
    fn push(&mut self, token: Token) {
        if self.tokens.len() < self.limit {
            self.tokens.push(token);
        }
    }

    #[inline]
    fn last_word(&mut self) -> Option<&mut Token> {
        self.tokens.last_mut().filter(|token| token.kind == Word)
    }
}

#[inline(always)]
fn value(lexer: &mut Lexer, kind: TokenKind) {
    let previous = lexer.extras.tokens.last().map(|token| token.kind);
    if matches!((previous, kind), (Some(Word), _) | (Some(Sign), Register)) {
        lexer.extras.is_odd = true;
    }
    lexer.extras.push(Token::new(kind, lexer.span()));
}

/// A token of one character, whose pattern may have taken a blank after it.
#[inline(always)]
fn punctuation(lexer: &mut Lexer, kind: TokenKind) {
    let start = lexer.span().start;
    lexer.extras.push(Token::new(kind, start..start + 1));
}

#[inline(always)]
fn open(lexer: &mut Lexer) {
    let text = lexer.source();
    let mut shape = None;
    if let Some(word) = lexer.extras.last_word() {
        shape = Shape::by_keyword(word.bytes(text));
        word.kind = shape.map_or(UnknownKeyword(None), Keyword);
        lexer.extras.calls += 1;
    }
    lexer.extras.is_odd |= shape.is_none();
    punctuation(lexer, Open);
}

#[inline(always)]
fn close(lexer: &mut Lexer) {
    lexer.extras.closes += 1;
    lexer.extras.is_odd |= lexer.extras.closes > lexer.extras.calls;
    punctuation(lexer, Close);
}

#[inline(always)]
fn equals(lexer: &mut Lexer, blanks: usize) {
    if let Some(word) = lexer.extras.last_word() {
        word.kind = Key;
    }
    let start = lexer.span().start + blanks;
    lexer.extras.push(Token::new(Equals, start..start + 1));
}

fn spacing(lexer: &mut Lexer) {
    let span = lexer.span().into();
    lexer.extras.trivia.first_spacing.get_or_insert(span);
}

#[cold]
fn comment(lexer: &mut Lexer) {
    let comment = Token::new(Comment, lexer.span());
    lexer.extras.trivia.comments.push(comment);
}

#[cold]
fn block_comment(lexer: &mut Lexer) {
    let end = memchr::memmem::find(lexer.remainder().as_bytes(), b"*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + 2));
    if end.is_some() { comment(lexer) } else { junk(lexer) }
}

#[cold]
fn junk(lexer: &mut Lexer) {
    lexer.extras.push(Token::new(Junk, lexer.span()));
}
