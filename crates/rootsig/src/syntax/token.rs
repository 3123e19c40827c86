//! Tokens.

use std::ops::Range;

use crate::diagnostic::Span;
use crate::schema::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A plain tag is quicker to test than one that is folded into the payload.
#[repr(u8)]
pub(crate) enum TokenKind {
    Word,
    Register,
    Number,
    Sign,
    Open,
    Close,
    Comma,
    Equals,
    Pipe,
    Comment,
    /// A character that the language does not use, or a comment that never ends.
    Junk,
    /// Parentheses in a value, with all that they hold and any word before them: `sizeof(Push)`.
    Expression,
    /// An argument's name: a word before `=`.
    Key,
    /// An element's keyword, before `(`.
    Keyword(Shape),
    /// Another word before `(`, with the element that it seems to mean.
    UnknownKeyword(Option<Shape>),
}

impl TokenKind {
    pub fn begins_call(self) -> bool {
        matches!(self, Self::Keyword(_) | Self::UnknownKeyword(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: TokenKind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn new(kind: TokenKind, bytes: Range<usize>) -> Self {
        Self { kind, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn span(&self) -> Span {
        (self.start as usize..self.end as usize).into()
    }

    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.span().range()]
    }

    /// The same text. It is quicker to get, since nothing checks that it holds whole characters.
    pub fn bytes<'a>(&self, text: &'a str) -> &'a [u8] {
        &text.as_bytes()[self.span().range()]
    }

    /// One token in place of several, of which there must be at least one.
    pub fn joined(kind: TokenKind, tokens: &[Self]) -> Self {
        Self { kind, start: tokens[0].start, end: tokens[tokens.len() - 1].end }
    }
}

/// The span of some tokens, of which there must be at least one.
pub(crate) fn span_of(tokens: &[Token]) -> Span {
    tokens[0].span().to(tokens[tokens.len() - 1].span())
}
