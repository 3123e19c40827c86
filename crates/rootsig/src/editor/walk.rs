//! Gives each token the call and the argument that it stands in, as the parser would see them.

use crate::limits::MAX_TOKENS;
use crate::schema::{Field, Shape};
use crate::syntax::{Kind, Token, pieces};

/// A token, and the state of the text just after it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// As in the parser, a word before `(` or `=` is a `Call` or a `Key`. Here the mark stays too.
    pub token: Token,
    /// The innermost open call.
    pub call: Option<OpenCall>,
    /// The field whose value is being written.
    pub field: Option<Field>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct OpenCall {
    pub shape: Option<Shape>,
    /// The offset of its keyword.
    pub start: usize,
}

pub(super) fn steps(text: &str) -> Vec<Step> {
    let is_marked = |token: &Token| !matches!(token.kind, Kind::Spacing | Kind::Comment);
    let mut tokens = pieces(text).filter(is_marked).take(MAX_TOKENS).peekable();
    let (mut calls, mut field, mut steps) = (Vec::<OpenCall>::new(), None, Vec::new());
    while let Some(mut token) = tokens.next() {
        let word = &text[token.span.range()];
        match (token.kind, tokens.peek().map(|next| next.kind)) {
            (Kind::Word, Some(Kind::Open)) => {
                let is_in_table =
                    calls.first().is_some_and(|outer| outer.shape == Some(Shape::Table));
                let shape = match Shape::by_keyword(word) {
                    Some(Shape::Descriptor(kind)) if is_in_table => Some(Shape::Range(kind)),
                    shape => shape,
                };
                // Only tables nest, so any other call that is still open has broken off.
                let stays_in_table = is_in_table && matches!(shape, None | Some(Shape::Range(_)));
                calls.truncate(usize::from(stays_in_table));
                calls.push(OpenCall { shape, start: token.span.start() });
                token.kind = Kind::Call(shape);
                field = (shape == Some(Shape::Flags)).then_some(Field::RootFlags);
            }
            (Kind::Word, Some(Kind::Equals)) => {
                token.kind = Kind::Key;
                field = calls.last().and_then(|call| call.shape?.field_named(word));
            }
            (Kind::Comma, _) => field = None,
            (Kind::Close, _) => {
                calls.pop();
                field = None;
            }
            _ => {}
        }
        steps.push(Step { token, call: calls.last().copied(), field });
    }
    steps
}
