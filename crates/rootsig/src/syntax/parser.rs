//! Tokens to a tree.
//!
//! The grammar recovers by leaving things out: commas, values and closing parentheses are all
//! optional, and the tree records what was absent for lowering to report. So every token sequence
//! has a tree, and unfinished text keeps its elements. Only a table nests, so nothing recurses.

use chumsky::prelude::*;

use super::lexer::{Kind, Token};
use crate::diagnostic::Span;
use crate::schema::Shape;

/// One entry of a comma-separated list.
pub(crate) struct Item<'t> {
    pub node: Node<'t>,
    pub comma: Option<&'t Token>,
}

#[repr(u8)]
pub(crate) enum Node<'t> {
    Call(Call<'t>),
    Argument(Argument<'t>),
    /// A `,` or `)` with nothing before it.
    Stray(&'t Token),
}

/// `keyword(items)`
pub(crate) struct Call<'t> {
    /// From the keyword to the `)`, or to the last token if there is none.
    pub tokens: &'t [Token],
    pub items: Vec<Item<'t>>,
    pub is_closed: bool,
}

/// `key = value`, or a value alone.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'t> {
    pub key: Option<&'t Token>,
    pub value: &'t [Token],
}

/// The span of some tokens, of which there must be at least one.
pub(crate) fn span_of(tokens: &[Token]) -> Span {
    tokens[0].span.to(tokens[tokens.len() - 1].span)
}

impl Node<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Call(call) => span_of(call.tokens),
            Self::Argument(argument) => argument.span(),
            Self::Stray(token) => token.span,
        }
    }
}

impl Call<'_> {
    /// The element that the keyword names outside a table, if it names one.
    pub fn shape(&self) -> Option<Shape> {
        match self.tokens[0].kind {
            Kind::Call(shape) => shape,
            _ => None,
        }
    }

    pub fn keyword(&self) -> Span {
        self.tokens[0].span
    }

    pub fn arguments(&self) -> impl Iterator<Item = Argument<'_>> {
        self.items.iter().filter_map(|item| match item.node {
            Node::Argument(argument) => Some(argument),
            _ => None,
        })
    }
}

impl Argument<'_> {
    pub fn span(&self) -> Span {
        match (self.key, self.value.last()) {
            (Some(key), last) => key.span.to(last.unwrap_or(key).span),
            (None, _) => span_of(self.value),
        }
    }
}

pub(crate) fn parse(tokens: &[Token]) -> Vec<Item<'_>> {
    signature().parse(tokens).into_output().expect("the grammar takes every token sequence")
}

fn signature<'t>() -> impl Parser<'t, &'t [Token], Vec<Item<'t>>> {
    let stray = |kind| token(move |it| it == kind).map(Node::Stray);
    let argument = argument().map(Node::Argument).or(stray(Kind::Comma));

    // A call ends at a keyword that it cannot hold, and is then left unclosed.
    let range = call(|it| matches!(it, None | Some(Shape::Descriptor(_))), argument);
    let table = call(|it| it == Some(Shape::Table), range.or(argument));
    let element = call(|it| it != Some(Shape::Table), argument);

    list(choice((element, table, argument, stray(Kind::Close))))
}

fn call<'t>(
    is_wanted: impl Fn(Option<Shape>) -> bool + Copy,
    node: impl Parser<'t, &'t [Token], Node<'t>> + Copy,
) -> impl Parser<'t, &'t [Token], Node<'t>> + Copy {
    token(move |it| matches!(it, Kind::Call(shape) if is_wanted(shape)))
        .ignore_then(list(node))
        .then(token(|it| it == Kind::Close).or_not())
        .map_with(|(items, close), extra| {
            Node::Call(Call { tokens: extra.slice(), items, is_closed: close.is_some() })
        })
}

fn list<'t>(
    node: impl Parser<'t, &'t [Token], Node<'t>> + Copy,
) -> impl Parser<'t, &'t [Token], Vec<Item<'t>>> + Copy {
    let comma = token(|it| it == Kind::Comma).or_not();
    let item = node.then(comma).map(|(node, comma)| Item { node, comma });
    // Nearly every list fits in this, and so is allocated once.
    empty().map(|()| Vec::with_capacity(8)).foldl(item.repeated(), |mut items, item| {
        items.push(item);
        items
    })
}

fn argument<'t>() -> impl Parser<'t, &'t [Token], Argument<'t>> + Copy {
    // A value runs on through anything that cannot begin the next item, to be judged as a whole.
    let is_in_value = |it| !matches!(it, Kind::Call(_) | Kind::Key | Kind::Comma | Kind::Close);
    let rest = token(move |it| is_in_value(it) && it != Kind::Register).repeated();
    let value = token(is_in_value).then(rest).to_slice();

    let named = token(|it| it == Kind::Key)
        .then(value.or_not())
        .map(|(key, value)| Argument { key: Some(key), value: value.unwrap_or_default() });
    named.or(value.map(|value| Argument { key: None, value }))
}

fn token<'t>(
    is_wanted: impl Fn(Kind) -> bool + Copy,
) -> impl Parser<'t, &'t [Token], &'t Token> + Copy {
    chumsky::primitive::select_ref(move |token: &'t Token, _| {
        is_wanted(token.kind).then_some(token)
    })
}
