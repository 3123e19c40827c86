//! The one tree of a text, which lowering, the editor and the formatter all read.
//!
//! It holds every token, and is stored flat. The types here are views of it.

use super::lexer::{Lexed, Trivia, lex};
use super::parser::{self, FlatNode, Rule};
use super::repair::repair;
use super::token::{Token, TokenKind, span_of};
use crate::diagnostic::Span;
use crate::limits::{MAX_ELEMENTS, MAX_TOKENS};
use crate::schema::{Field, Shape};

pub(crate) struct Tree<'a> {
    pub text: &'a str,
    pub trivia: Trivia,
    /// The limit that the text exceeds, in which case the tree is empty.
    pub excess: Option<Excess>,
    /// Whether the text's parentheses or words were out of order. If so, it has a mistake.
    pub is_repaired: bool,
    tokens: Vec<Token>,
    nodes: Vec<FlatNode>,
    calls: usize,
}

/// Where a text exceeds a limit.
#[derive(Clone, Copy)]
pub(crate) enum Excess {
    Tokens(Span),
    Elements(Span),
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut lexed = lex(text, MAX_TOKENS + 1);
        let excess = Excess::of(&lexed);
        if excess.is_some() {
            lexed = Lexed::default();
        }
        Self { excess, ..Self::of(text, lexed) }
    }

    /// Parses a text that rootsig wrote, to which the limits do not apply.
    pub fn parse_own(text: &'a str) -> Self {
        Self::of(text, lex(text, usize::MAX))
    }

    fn of(text: &'a str, lexed: Lexed) -> Self {
        let is_repaired = lexed.needs_repair();
        let tokens = if is_repaired { repair(text, &lexed.tokens) } else { lexed.tokens };
        let nodes = parser::parse(&tokens);
        Self {
            text,
            trivia: lexed.trivia,
            excess: None,
            is_repaired,
            tokens,
            nodes,
            calls: lexed.calls,
        }
    }

    /// The items outside any call.
    pub fn items(&self) -> Items<'_> {
        Items { tokens: &self.tokens, nodes: &self.nodes }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The call that has just this span.
    pub fn call_at(&self, span: Span) -> Option<Call<'_>> {
        let is_before =
            |node: &FlatNode| self.tokens[node.first_token as usize].span().start() < span.start();
        let nodes = &self.nodes[self.nodes.partition_point(is_before)..];
        match (Items { tokens: &self.tokens, nodes }).next()?.node {
            TreeNode::Call(call) if call.span() == span => Some(call),
            _ => None,
        }
    }

    /// About how many elements and values there are, for reserving room.
    pub fn size_hint(&self) -> (usize, usize) {
        (self.calls, self.nodes.len())
    }
}

impl Excess {
    fn of(lexed: &Lexed) -> Option<Self> {
        if let Some(token) = lexed.tokens.get(MAX_TOKENS) {
            return Some(Self::Tokens(token.span()));
        }
        if lexed.calls <= MAX_ELEMENTS {
            return None;
        }
        let mut keywords = lexed.tokens.iter().filter(|token| token.kind.begins_call());
        keywords.nth(MAX_ELEMENTS).map(|keyword| Self::Elements(keyword.span()))
    }
}

/// The items of one comma-separated list.
#[derive(Clone)]
pub(crate) struct Items<'t> {
    /// All of the text's tokens.
    tokens: &'t [Token],
    nodes: &'t [FlatNode],
}

#[derive(Clone, Copy)]
pub(crate) struct Item<'t> {
    pub node: TreeNode<'t>,
    pub comma: Option<&'t Token>,
}

#[derive(Clone, Copy)]
pub(crate) enum TreeNode<'t> {
    Call(Call<'t>),
    Argument(Argument<'t>),
    /// A `,` or `)` with nothing before it.
    Stray(&'t Token),
}

/// `keyword(items)`
#[derive(Clone, Copy)]
pub(crate) struct Call<'t> {
    /// What it is where it stands, or seems meant to be.
    pub shape: Option<Shape>,
    pub is_closed: bool,
    /// From the keyword to the `)`, or to the last token if there is none.
    pub tokens: &'t [Token],
    all_tokens: &'t [Token],
    /// Its own node, and then those inside it.
    nodes: &'t [FlatNode],
}

/// `key = value`, or a value alone.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'t> {
    /// At least one.
    pub tokens: &'t [Token],
}

impl<'t> Iterator for Items<'t> {
    type Item = Item<'t>;

    #[inline]
    fn next(&mut self) -> Option<Item<'t>> {
        let flat = self.nodes.first()?;
        let (nodes, rest) = self.nodes.split_at(1 + flat.descendants as usize);
        self.nodes = rest;
        let tokens = &self.tokens[flat.first_token as usize..flat.end_token as usize];
        let node = match flat.rule {
            Rule::Call { shape, is_closed } => {
                TreeNode::Call(Call { shape, is_closed, tokens, all_tokens: self.tokens, nodes })
            }
            Rule::Argument => TreeNode::Argument(Argument { tokens }),
            Rule::Stray => TreeNode::Stray(&tokens[0]),
        };
        let next = self.tokens.get(flat.end_token as usize);
        Some(Item { node, comma: next.filter(|token| token.kind == TokenKind::Comma) })
    }
}

impl Items<'_> {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

impl TreeNode<'_> {
    pub fn is_unclosed(&self) -> bool {
        matches!(self, Self::Call(call) if !call.is_closed)
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Call(call) => call.span(),
            Self::Argument(argument) => argument.span(),
            Self::Stray(token) => token.span(),
        }
    }
}

impl<'t> Call<'t> {
    pub fn span(&self) -> Span {
        span_of(self.tokens)
    }

    pub fn keyword(&self) -> &'t Token {
        &self.tokens[0]
    }

    /// Whether its keyword is one, rather than a word that `shape` is a guess at.
    pub fn is_spelt_right(&self) -> bool {
        matches!(self.keyword().kind, TokenKind::Keyword(_))
    }

    pub fn open(&self) -> Option<&'t Token> {
        self.tokens.get(1).filter(|token| token.kind == TokenKind::Open)
    }

    pub fn close(&self) -> Option<&'t Token> {
        self.tokens.last().filter(|_| self.is_closed)
    }

    pub fn items(&self) -> Items<'t> {
        Items { tokens: self.all_tokens, nodes: &self.nodes[1..] }
    }

    /// The calls that it holds, which are a table's ranges.
    pub fn calls(&self) -> impl Iterator<Item = Call<'t>> + use<'t> {
        self.items().filter_map(|item| match item.node {
            TreeNode::Call(call) => Some(call),
            _ => None,
        })
    }

    pub fn arguments(&self) -> impl Iterator<Item = Argument<'t>> + use<'t> {
        self.items().filter_map(|item| match item.node {
            TreeNode::Argument(argument) => Some(argument),
            _ => None,
        })
    }

    /// The names of its arguments, as they are written.
    pub fn keys(&self, text: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        self.arguments().filter_map(move |argument| Some(argument.key()?.text(text)))
    }

    /// Whether an argument follows that it could have held, so that its `)` may have come too soon.
    pub fn is_cut_short(&self) -> bool {
        let following = &self.all_tokens[self.nodes[0].end_token as usize..];
        let next = following.iter().take(2).find(|token| token.kind != TokenKind::Comma);
        let is_argument =
            |token: &Token| matches!(token.kind, TokenKind::Key | TokenKind::Register);
        next.is_some_and(is_argument) && !matches!(self.shape, Some(Shape::Range(_)))
    }
}

impl<'t> Argument<'t> {
    pub fn span(&self) -> Span {
        span_of(self.tokens)
    }

    pub fn key(&self) -> Option<&'t Token> {
        self.tokens.first().filter(|token| token.kind == TokenKind::Key)
    }

    /// Whether it has a key with no `=` after it.
    pub fn lacks_equals(&self) -> bool {
        matches!(self.tokens, [key, next, ..]
            if key.kind == TokenKind::Key && next.kind != TokenKind::Equals)
    }

    /// Empty only after a key.
    pub fn value(&self) -> &'t [Token] {
        match self.tokens {
            [key, equals, value @ ..]
                if key.kind == TokenKind::Key && equals.kind == TokenKind::Equals =>
            {
                value
            }
            [key, value @ ..] if key.kind == TokenKind::Key => value,
            value => value,
        }
    }

    /// The field that it plainly sets in an element of this shape.
    #[inline(always)]
    pub fn field(&self, shape: Shape, text: &str) -> Option<Field> {
        let first = &self.tokens[0];
        match (first.kind, shape) {
            (TokenKind::Key, _) => shape.field_named(first.bytes(text)),
            (_, Shape::Flags) => Some(Field::RootFlags),
            (_, Shape::Table) => None,
            (TokenKind::Register, _) => Some(Field::Register),
            _ => None,
        }
    }
}
