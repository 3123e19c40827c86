//! Chooses the white space before each token of a well-formed text.

use crate::schema::Shape;
use crate::syntax::{Call, Items, Token, TokenKind, Tree, TreeNode};

/// Leaves room in 100 columns for a literal's indent, quotes and backslash.
const WIDTH: usize = 88;

/// What comes before a token.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    Tight,
    Blank,
    /// A new line, indented so many levels.
    Line(usize),
}

/// Each token and comment in order, with the gap before it.
pub(super) fn arrange(tree: &Tree) -> Vec<(Gap, Token)> {
    let mut arranger = Arranger {
        comments: &tree.trivia.comments,
        last: TokenKind::Comma,
        placed: Vec::with_capacity(tree.tokens().len()),
    };
    let outermost = List { depth: 0, is_broken: true, is_flags: false };
    arranger.items(tree.items(), outermost);
    arranger.comments_before(tree.text.len(), outermost);
    keep_comments_in_line(tree.text, &arranger.placed)
}

/// How the items of one list are laid out.
#[derive(Clone, Copy)]
struct List {
    depth: usize,
    /// Whether each item gets a line.
    is_broken: bool,
    /// Whether it holds nothing but flags, which then get a line each.
    is_flags: bool,
}

/// A token or a comment, with the gap that it would have if no comment were near.
struct Placed {
    token: Token,
    gap: Gap,
    depth: usize,
}

struct Arranger<'t> {
    /// Those that are not placed yet.
    comments: &'t [Token],
    /// The last token that is no comment.
    last: TokenKind,
    placed: Vec<Placed>,
}

impl Arranger<'_> {
    fn items(&mut self, items: Items, list: List) {
        for item in items {
            match item.node {
                TreeNode::Call(call) => self.call(&call, list),
                TreeNode::Argument(argument) => self.tokens(argument.tokens, list),
                TreeNode::Stray(token) => self.tokens([token], list),
            }
            self.tokens(item.comma, list);
        }
    }

    fn call(&mut self, call: &Call, outer: List) {
        self.tokens([call.keyword()], outer);
        self.tokens(call.open(), outer);
        let has_comment =
            self.comments.first().is_some_and(|it| it.span().start() < call.span().end());
        let is_too_long = outer.depth == 0 && width(call.tokens) + ",".len() > WIDTH;
        let inner = List {
            depth: outer.depth + 1,
            is_broken: has_comment || is_too_long || call.calls().count() > 1,
            is_flags: call.shape == Some(Shape::Flags),
        };
        self.items(call.items(), inner);
        if let Some(&close) = call.close() {
            self.comments_before(close.span().start(), inner);
            let gap = if inner.is_broken { Gap::Line(outer.depth) } else { Gap::Tight };
            self.placed.push(Placed { token: close, gap, depth: outer.depth });
            self.last = close.kind;
        }
    }

    fn tokens<'t>(&mut self, tokens: impl IntoIterator<Item = &'t Token>, list: List) {
        for &token in tokens {
            self.comments_before(token.span().start(), list);
            self.place(token, list);
            self.last = token.kind;
        }
    }

    fn comments_before(&mut self, offset: usize, list: List) {
        while let [comment, rest @ ..] = self.comments
            && comment.span().start() < offset
        {
            self.place(*comment, list);
            self.comments = rest;
        }
    }

    fn place(&mut self, token: Token, list: List) {
        let begins_item = matches!(self.last, TokenKind::Open | TokenKind::Comma)
            || list.is_flags && self.last == TokenKind::Pipe;
        let gap = if list.is_broken && begins_item {
            Gap::Line(list.depth)
        } else {
            inline_gap(self.last, token.kind)
        };
        self.placed.push(Placed { token, gap, depth: list.depth });
    }
}

/// The gap between two tokens on one line.
fn inline_gap(before: TokenKind, after: TokenKind) -> Gap {
    use TokenKind::{Close, Comma, Open, Sign};
    match (before, after) {
        (Open | Sign, _) | (_, Open | Close | Comma) => Gap::Tight,
        _ => Gap::Blank,
    }
}

/// The columns that tokens take on one line.
fn width(tokens: &[Token]) -> usize {
    let blanks =
        tokens.windows(2).filter(|pair| inline_gap(pair[0].kind, pair[1].kind) == Gap::Blank);
    blanks.count() + tokens.iter().map(|token| token.span().range().len()).sum::<usize>()
}

/// Keeps each comment with the token that it shares a line with, the one after it first.
fn keep_comments_in_line(text: &str, placed: &[Placed]) -> Vec<(Gap, Token)> {
    let is_comment = |token: &Token| token.kind == TokenKind::Comment;
    let breaks_line = |left: &Token, right: &Token| {
        text[left.span().end()..right.span().start()].contains(['\r', '\n'])
    };
    let leads = |index: usize| {
        let [this, next, ..] = &placed[index..] else { return false };
        is_comment(&this.token)
            && !breaks_line(&this.token, &next.token)
            && !matches!(next.token.kind, TokenKind::Close | TokenKind::Comma)
    };
    let gap_before = |index: usize| {
        let Placed { token, gap, depth } = &placed[index];
        let Some(previous) = index.checked_sub(1) else { return *gap };
        let before = &placed[previous].token;
        if (is_comment(before) || is_comment(token)) && breaks_line(before, token) {
            Gap::Line(*depth)
        } else if leads(previous) || is_comment(token) && (!leads(index) || *gap == Gap::Tight) {
            Gap::Blank
        } else {
            *gap
        }
    };
    (0..placed.len()).map(|index| (gap_before(index), placed[index].token)).collect()
}
