//! Tells a signature from other text, by how it begins.

use super::guess;
use super::token::TokenKind;
use super::tree::{Argument, Call, Tree, TreeNode};
use crate::model::ResourceKind;
use crate::schema::{Field, Shape};

/// Enough of a text to hold its first element and the start of its second.
const OPENING_BYTES: usize = 2048;

/// What the beginning of a text suggests that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resemblance {
    /// A signature, though perhaps one with mistakes.
    Signature,
    /// It ends before that can be told.
    TooShort,
    /// Something else.
    Other,
}

/// Whether a text of unknown purpose, such as a macro's, is meant as a signature.
///
/// It is if it begins with a keyword and `(`, and does not go on as a sentence. If its first keyword
/// has a mistake, what that holds or the element after it must bear the guess out.
///
/// ```
/// use rootsig::{Resemblance, resembles};
///
/// assert_eq!(resembles("CBV(b0), SRV("), Resemblance::Signature);
/// assert_eq!(resembles("RootFlag(0)"), Resemblance::Signature);
/// assert_eq!(resembles("Sampler not found"), Resemblance::Other);
/// assert_eq!(resembles("Samples(4) per pixel"), Resemblance::Other);
/// ```
pub fn resembles(text: &str) -> Resemblance {
    let text = text.trim_ascii_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let word = &text[..text.len() - rest.len()];
    let rest = rest.trim_ascii_start();
    if Shape::by_keyword(word).is_some() && rest.starts_with('(') {
        return if is_sentence(&rest[1..]) { Resemblance::Other } else { Resemblance::Signature };
    }
    if word.is_empty() && !rest.is_empty() {
        return Resemblance::Other;
    }

    let tree = Tree::parse(&text[..text.floor_char_boundary(OPENING_BYTES)]);
    let mut items = tree.items();
    let Some(first) = items.next() else { return Resemblance::TooShort };
    match (first.node, items.next().map(|item| item.node)) {
        (TreeNode::Call(call), next) => after_mistake(tree.text, &call, next),
        (TreeNode::Argument(_), None) if may_become_keyword(tree.text) => Resemblance::TooShort,
        _ => Resemblance::Other,
    }
}

/// An element's keyword.
#[doc(hidden)]
pub struct Keyword {
    pub word: &'static str,
    /// Whether a table can hold it.
    pub is_range: bool,
}

#[doc(hidden)]
pub fn keywords() -> impl Iterator<Item = Keyword> {
    let is_range = |shape| matches!(shape, Shape::Descriptor(_) | Shape::Range(_));
    Shape::KEYWORDS
        .into_iter()
        .map(move |it| Keyword { word: it.keyword(), is_range: is_range(it) })
}

/// Whether what follows a keyword's `(` is prose, as in `UAV(s) not supported`: it has no register,
/// argument, comment or other call, and plain words come in a row.
fn is_sentence(text: &str) -> bool {
    let is_plain = |word: &&str| {
        let letters = word.trim_end_matches([',', '.', '!']);
        !letters.is_empty() && letters.chars().all(|c| c.is_ascii_lowercase())
    };
    let has_phrase = |part: &str| {
        let words: Vec<&str> = part.split_ascii_whitespace().collect();
        words.windows(2).any(|pair| pair.iter().all(is_plain))
    };
    let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
    let is_code = |c: char| matches!(c, '(' | '=' | '/' | '0'..='9');
    !opening.contains(is_code) && opening.split(')').any(has_phrase)
}

/// Checks a text whose first call has an unknown keyword, or no `(`.
fn after_mistake(text: &str, call: &Call, next: Option<TreeNode>) -> Resemblance {
    let keyword = call.keyword().text(text);
    let guess = guess::keyword(keyword);
    let is_near_keyword =
        guess.is_some_and(|it| call.shape.map(Shape::kind) == Some(it.meant.kind()));
    if !is_near_keyword && keyword.contains(' ') {
        return Resemblance::Other;
    }
    let has_parenthesis = call.open().is_some() || call.is_closed;
    let has_own_words = call.calls().next().is_some() || call.keys(text).next().is_some();
    let is_borne_out = (is_near_keyword || has_own_words) && holds_only_its_own(text, call);
    match next {
        Some(TreeNode::Call(next)) if next.is_spelt_right() && next.open().is_some() => {
            let is_like_element = is_borne_out || call.is_closed && has_no_prose(call);
            if is_like_element { Resemblance::Signature } else { Resemblance::Other }
        }
        None | Some(TreeNode::Call(_)) if is_borne_out && has_parenthesis => Resemblance::Signature,
        None if has_no_prose(call) => Resemblance::TooShort,
        _ => Resemblance::Other,
    }
}

/// Whether a call holds something, and nothing but what the element that it seems to be would.
fn holds_only_its_own(text: &str, call: &Call) -> bool {
    let Some(shape) = call.shape else { return false };
    let is_own_argument = |argument: Argument| {
        let first = argument.tokens[0].text(text);
        match argument.field(shape, text) {
            Some(Field::Register) => ResourceKind::of_register(first) == shape.kind(),
            Some(Field::RootFlags) => first == "0" || Field::RootFlags.takes(first),
            Some(_) => true,
            None => Field::is_name(first),
        }
    };
    let is_own = |node: TreeNode| match node {
        TreeNode::Call(range) => range.is_spelt_right(),
        TreeNode::Argument(argument) => is_own_argument(argument),
        TreeNode::Stray(_) => false,
    };
    !call.items().is_empty() && call.items().all(|item| is_own(item.node))
}

/// Whether a call has neither two words in a row nor a character from outside the language.
fn has_no_prose(call: &Call) -> bool {
    call.tokens.windows(2).all(|pair| match (pair[0].kind, pair[1].kind) {
        (_, TokenKind::Junk) => false,
        (before, TokenKind::Word) => !(before == TokenKind::Word || before.begins_call()),
        _ => true,
    })
}

fn may_become_keyword(text: &str) -> bool {
    let text = text.trim_ascii_end();
    let begins = |shape: &Shape| {
        shape.keyword().get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text))
    };
    Shape::KEYWORDS.iter().any(begins) || guess::keyword(text).is_some()
}
