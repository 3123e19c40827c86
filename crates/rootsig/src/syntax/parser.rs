//! Tokens to the nodes of a tree.
//!
//! The grammar recovers by leaving things out: marks, commas, values and closing parentheses are
//! all optional, and the tree shows what was absent for lowering to report. So every token sequence
//! has a tree, and unfinished text keeps its elements. Only a table nests, so nothing recurses.
//!
//! One token decides each choice. So a node, once written, is never taken back.

use std::convert::identity;

use chumsky::extra::SimpleState;
use chumsky::prelude::*;

use super::token::Token;
use super::token::TokenKind::{self, *};
use crate::schema::Shape;

/// A node, in a list where each call comes before its items.
#[derive(Clone, Copy)]
pub(super) struct FlatNode {
    pub rule: Rule,
    pub first_token: u32,
    pub end_token: u32,
    /// How many of the nodes that follow are inside it.
    pub descendants: u32,
}

/// The rule of the grammar that a node matched.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Rule {
    Call { shape: Option<Shape>, is_closed: bool },
    Argument,
    Stray,
}

type Output = extra::State<SimpleState<Vec<FlatNode>>>;

/// A parser that adds what it finds to the list of nodes.
trait Grammar<'t>: Parser<'t, &'t [Token], (), Output> + Copy {}
impl<'t, P: Parser<'t, &'t [Token], (), Output> + Copy> Grammar<'t> for P {}

pub(super) fn parse(tokens: &[Token]) -> Vec<FlatNode> {
    let mut nodes = SimpleState(Vec::with_capacity(tokens.len() / 2));
    let result = signature().parse_with_state(tokens, &mut nodes);
    assert!(result.has_output(), "the grammar takes every token sequence");
    nodes.0
}

fn signature<'t>() -> impl Grammar<'t> {
    let stray = |kind| leaf(Rule::Stray, token(move |it| it == kind));
    let argument = argument().or(stray(Comma));

    // A call ends at a keyword that it cannot hold, and is then left unclosed.
    let range =
        call(|it| matches!(it, None | Some(Shape::Descriptor(_))), Shape::in_table, argument);
    let table = call(|it| it == Some(Shape::Table), identity, range.or(argument));
    let element = call(|it| it != Some(Shape::Table), identity, argument);

    list(choice((element, table, argument, stray(Close))))
}

/// `keyword(items)`, if the element that the keyword seems to mean `is_wanted`. `placed` says what
/// that element is here.
fn call<'t>(
    is_wanted: impl Fn(Option<Shape>) -> bool + Copy,
    placed: impl Fn(Shape) -> Shape + Copy,
    item: impl Grammar<'t>,
) -> impl Grammar<'t> {
    let keyword = chumsky::primitive::select_ref(move |token: &'t Token, _| {
        let meant = match token.kind {
            Keyword(shape) => Some(shape),
            UnknownKeyword(meant) => meant,
            _ => return None,
        };
        is_wanted(meant).then(|| meant.map(placed))
    });
    let begun = keyword.map_with(|shape, extra| {
        let tokens = extra.span();
        let nodes: &mut SimpleState<Vec<FlatNode>> = extra.state();
        nodes.push(FlatNode::new(Rule::Call { shape, is_closed: false }, tokens));
        (nodes.len() - 1, shape)
    });
    let open = token(|it| it == Open).or_not();
    let close = token(|it| it == Close).or_not();
    group((begun, open, list(item), close)).map_with(|((index, shape), _, (), close), extra| {
        let flat = FlatNode::new(Rule::Call { shape, is_closed: close.is_some() }, extra.span());
        let nodes = extra.state();
        let descendants = (nodes.len() - 1 - index) as u32;
        nodes[index] = FlatNode { descendants, ..flat };
    })
}

fn list<'t>(item: impl Grammar<'t>) -> impl Grammar<'t> {
    let comma = token(|it| it == Comma).or_not();
    // Without `collect`, chumsky would only check the items, and write no node.
    item.then_ignore(comma).repeated().collect()
}

/// `key = value`, or a value alone.
fn argument<'t>() -> impl Grammar<'t> {
    // A value runs on through anything that cannot begin the next item, to be checked as a whole.
    let is_in_value = |it| !matches!(it, Keyword(_) | UnknownKeyword(_) | Key | Comma | Close);
    let rest = token(move |it| is_in_value(it) && it != Register).repeated();
    let value = token(is_in_value).then_ignore(rest);

    let equals = token(|it| it == Equals).or_not();
    let named = token(|it| it == Key).then_ignore(equals).then_ignore(value.or_not());
    leaf(Rule::Argument, named.or(value))
}

fn leaf<'t>(rule: Rule, tokens: impl Grammar<'t>) -> impl Grammar<'t> {
    tokens.map_with(move |(), extra| {
        let flat = FlatNode::new(rule, extra.span());
        extra.state().push(flat);
    })
}

fn token<'t>(is_wanted: impl Fn(TokenKind) -> bool + Copy) -> impl Grammar<'t> {
    chumsky::primitive::select_ref(move |token: &'t Token, _| is_wanted(token.kind).then_some(()))
}

impl FlatNode {
    fn new(rule: Rule, tokens: SimpleSpan) -> Self {
        Self {
            rule,
            first_token: tokens.start as u32,
            end_token: tokens.end as u32,
            descendants: 0,
        }
    }
}
