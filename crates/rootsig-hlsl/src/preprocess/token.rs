//! Tokens, and the files that they borrow from.

use std::sync::Arc;

use rootsig::diagnostic::Span;
use typed_arena::Arena;

use crate::source::file::File;
use crate::source::lexer::{Lexeme, TokenKind};
use crate::source::map::{ExpansionId, FileSpan};
use crate::source::outline::Segment;

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub is_spaced: bool,
    /// Whether it was met inside the expansion of the macro that it names, and so never expands.
    pub(super) is_inert: bool,
    /// Where it is spelt; for a token that was built, where it begins.
    pub place: FileSpan,
    pub expansion: Option<ExpansionId>,
    /// For a token that `#` or `##` built, its index in [`Expander::built`](super::Expander::built).
    pub(super) built: Option<u32>,
}

impl Token<'_> {
    pub fn is_unclosed_string(&self) -> bool {
        self.kind == TokenKind::Other && self.text.starts_with('"')
    }
}

/// What tokens borrow from.
#[derive(Default)]
pub(crate) struct Storage {
    pub(super) files: Arena<Arc<File>>,
    pub(super) texts: Arena<String>,
}

/// A file, with its index in the source map.
#[derive(Clone, Copy)]
pub(crate) struct Opened<'a> {
    pub file: &'a File,
    pub id: u32,
}

impl<'a> Opened<'a> {
    /// One of the tokens after a directive's name.
    pub fn word(self, segment: &'a Segment, index: usize) -> Option<&'a str> {
        self.file.lexemes(segment).get(index).map(|it| self.file.slice(it.span))
    }

    pub fn place(self, span: Span) -> FileSpan {
        FileSpan { file: self.id, span }
    }

    pub fn token(self, lexeme: Lexeme, expansion: Option<ExpansionId>) -> Token<'a> {
        let Lexeme { kind, is_spaced, span } = lexeme;
        Token {
            kind,
            text: self.file.slice(span),
            is_spaced,
            is_inert: false,
            place: self.place(span),
            expansion,
            built: None,
        }
    }
}
