//! Gives the tokens of mistaken text the kinds that they were meant to have, so that the grammar
//! finds the structure that was meant. It reports nothing, and well-formed text never comes here.
//!
//! | Text | Becomes |
//! |---|---|
//! | `Static Sampler(`, `num Descriptors =` | one keyword, one key |
//! | `(8)`, `sizeof(Push)`, `register(b1)` | one expression |
//! | `DescriptorTabel(`, `Texture2D(t0)` | a keyword with the element that it seems to mean |
//! | `CBV b0)`, `space 1` | a keyword, a key, though the mark is missing |
//! | `CBVb0)`, `DescriptorTableSRV(` | a keyword, and then the rest |
//! | `(SRV(t0))` | an empty keyword before the `(` |
//! | `t0-t3` | one value |

use super::guess::{self, Guess};
use super::token::TokenKind::{self, *};
use super::token::{Token, span_of};
use crate::limits::MAX_DIAGNOSTICS;
use crate::model::ResourceKind;
use crate::schema::{Field, Shape};

/// The most pieces that a name is sought in, as in `num 32 Bit Constants`.
const MAX_PIECES: usize = 4;

/// Guessing is slow, and past this many guesses their errors are no longer shown.
const MAX_GUESSES: usize = (MAX_PIECES + 1) * MAX_DIAGNOSTICS;

/// A kind for the next tokens, and how many of them it joins.
type Reading = (TokenKind, usize);

#[cold]
pub(super) fn repair(text: &str, tokens: &[Token]) -> Vec<Token> {
    let mut repairer = Repairer {
        text,
        rest: tokens,
        repaired: Vec::with_capacity(tokens.len()),
        open_calls: 0,
        is_among_values: false,
        unbalanced: 0,
        guesses: 0,
    };
    while let Some(&first) = repairer.rest.first() {
        repairer.step(first);
    }
    repairer.repaired
}

struct Repairer<'a> {
    text: &'a str,
    rest: &'a [Token],
    repaired: Vec<Token>,
    open_calls: usize,
    /// Whether the last call is still open, and is not one that holds other calls.
    is_among_values: bool,
    /// How many of the next tokens have been searched in vain for a `)`. They are not searched again.
    unbalanced: usize,
    guesses: usize,
}

impl Repairer<'_> {
    /// Repairs the token that is `first` in `rest`, with any that go with it.
    fn step(&mut self, first: Token) {
        if let Some([keyword, content]) = self.glued(first) {
            self.push(keyword);
            self.push(content);
            return self.advance(1);
        }
        let reading = match first.kind {
            Word => self.split_name().or_else(|| self.name_without_mark()),
            UnknownKeyword(_) => Some(self.unknown_keyword()),
            Open if !self.previous().begins_call() => self.bare_parenthesis(),
            Register if self.previous() == Sign => Some((Word, 1)),
            _ => None,
        };
        let (kind, length) = reading.unwrap_or((first.kind, 1));
        self.push(Token::joined(kind, &self.rest[..length]));
        self.advance(length);
    }

    fn push(&mut self, token: Token) {
        match token.kind {
            Keyword(shape) | UnknownKeyword(Some(shape)) => {
                self.open_calls += 1;
                self.is_among_values = shape != Shape::Table;
            }
            UnknownKeyword(None) => {
                self.open_calls += 1;
                self.is_among_values = false;
            }
            Close => {
                self.open_calls = self.open_calls.saturating_sub(1);
                self.is_among_values = false;
            }
            _ => {}
        }
        self.repaired.push(token);
    }

    fn advance(&mut self, length: usize) {
        self.rest = &self.rest[length..];
        self.unbalanced = self.unbalanced.saturating_sub(length);
    }

    fn previous(&self) -> TokenKind {
        self.repaired.last().map_or(Comma, |token| token.kind)
    }

    /// Whether the next token begins an item of a list.
    fn is_at_item(&self) -> bool {
        matches!(self.previous(), Comma | Open | Close)
    }

    fn may_guess(&mut self) -> bool {
        self.guesses += 1;
        self.guesses <= MAX_GUESSES
    }

    /// A keyword and the first thing that it holds, in one word for lack of the `(` between them.
    fn glued(&self, token: Token) -> Option<[Token; 2]> {
        if !matches!(token.kind, Word | Key | UnknownKeyword(_)) || self.is_among_values {
            return None;
        }
        let word = token.text(self.text);
        Shape::KEYWORDS.into_iter().find_map(|shape| {
            let (keyword, content) = word.split_at_checked(shape.keyword().len())?;
            if !keyword.eq_ignore_ascii_case(shape.keyword()) {
                return None;
            }
            let kind = content_kind(shape, content, token.kind)?;
            let bytes = token.span().range();
            let middle = bytes.start + keyword.len();
            Some([
                Token::new(Keyword(shape), bytes.start..middle),
                Token::new(kind, middle..bytes.end),
            ])
        })
    }

    /// Words that together are a keyword or an argument's name.
    fn split_name(&mut self) -> Option<Reading> {
        let is_piece = |token: &&Token| matches!(token.kind, Word | Number | Register | Sign);
        let length = 1 + self.rest.iter().take(MAX_PIECES - 1).take_while(is_piece).count();
        let pieces = self.rest.get(..length)?;
        let last = pieces[length - 1];
        let is_value = matches!(self.previous(), Equals | Pipe);
        if is_value || !(last.kind == Key || last.kind.begins_call()) || !self.may_guess() {
            return None;
        }
        let name = &self.text[span_of(pieces).range()];
        let last_word = last.text(self.text);
        let guess = match last.kind {
            Key => guess::argument(name, Field::ALL).map(|it| it.map(|field| (Key, field.name()))),
            _ => guess::keyword(name)
                .map(|it| it.map(|shape| (UnknownKeyword(Some(shape)), shape.keyword()))),
        };
        if let Some(Guess { meant: (kind, spelling), is_certain }) = guess {
            // In `x CBV(` the last word is the whole name, and the first is another mistake.
            let is_last_alone = !is_certain && spelling.eq_ignore_ascii_case(last_word);
            return (!is_last_alone).then_some((kind, length));
        }
        self.unknown_pair(pieces)
    }

    /// Two words that make one unknown name, as in `Structured Buffer(`, unless either is a name.
    fn unknown_pair(&self, pieces: &[Token]) -> Option<Reading> {
        let [first, last] = pieces else { return None };
        let last_word = last.text(self.text);
        let is_table = Shape::by_keyword(first.text(self.text)) == Some(Shape::Table);
        let is_near_keyword = || guess::keyword(last_word).is_some_and(|guess| guess.is_certain);
        let kind = match last.kind {
            Key if !Field::is_name(last_word) => Key,
            UnknownKeyword(_) if !self.is_among_values && !is_table && !is_near_keyword() => {
                UnknownKeyword(guess::element_holding(self.text, last_word, &self.rest[3..]))
            }
            _ => return None,
        };
        self.is_at_item().then_some((kind, 2))
    }

    /// A keyword or an argument's name that runs straight into what should follow its mark.
    fn name_without_mark(&self) -> Option<Reading> {
        let [word, next, ..] = self.rest else { return None };
        let word = word.text(self.text);
        let is_value = matches!(next.kind, Word | Register | Number | Sign);
        let Some(shape) = Shape::by_keyword(word) else {
            return (is_value && self.is_at_item() && Field::is_name(word)).then_some((Key, 1));
        };
        let is_content = match next.kind {
            Register | Key => true,
            Keyword(_) | UnknownKeyword(_) => shape == Shape::Table,
            // Among values, `SAMPLER HEAP` is more likely a flag that lost its `_`.
            _ => is_value && !self.is_among_values,
        };
        is_content.then_some((Keyword(shape), 1))
    }

    /// A word before `(` that is no keyword.
    fn unknown_keyword(&mut self) -> Reading {
        let word = self.rest[0].text(self.text);
        let by_name = self.may_guess().then(|| guess::keyword(word)).flatten();
        let by_content = guess::element_holding(self.text, word, &self.rest[2..]);
        let is_in_value = self.previous() == Equals
            || self.is_among_values && by_name.is_none()
            || word.eq_ignore_ascii_case(Field::Register.name())
            || Field::is_name(word)
                && by_content != Some(Shape::Flags)
                && !self.repaired.is_empty();
        if is_in_value && let Some(expression) = self.expression() {
            return expression;
        }
        // `Buffer` is near `cbuffer`, but not if it holds a `t` register.
        let is_borne_out = |guess: &Guess<Shape>| {
            guess.is_certain || by_content.is_none_or(|shape| shape.kind() == guess.meant.kind())
        };
        (UnknownKeyword(by_name.filter(is_borne_out).map(|guess| guess.meant).or(by_content)), 1)
    }

    /// A `(` with no word before it.
    fn bare_parenthesis(&mut self) -> Option<Reading> {
        let by_content = guess::element_holding(self.text, "", &self.rest[1..]);
        let follows_word = matches!(self.repaired[..], [.., Token { kind: Word, .. }, _]);
        let has_room = match by_content {
            Some(Shape::Table) => self.open_calls == 0,
            _ => !self.is_among_values,
        };
        if by_content.is_none() || !has_room || !self.is_at_item() || follows_word {
            return self.expression();
        }
        let start = self.rest[0].span().start();
        self.push(Token::new(UnknownKeyword(by_content), start..start));
        None
    }

    /// Up to the `)` that matches the first `(`, unless an argument or an element comes before it.
    fn expression(&mut self) -> Option<Reading> {
        if self.unbalanced > 0 {
            return None;
        }
        let mut depth = 0;
        let mut length = 0;
        for token in self.rest.iter().take_while(|token| !matches!(token.kind, Key | Keyword(_))) {
            length += 1;
            match token.kind {
                Open => depth += 1,
                Close if depth == 1 => return Some((Expression, length)),
                Close => depth -= 1,
                _ => {}
            }
        }
        self.unbalanced = length;
        None
    }
}

/// What `content` is, if it can come first in an element. It ends a token of the kind `whole`.
fn content_kind(shape: Shape, content: &str, whole: TokenKind) -> Option<TokenKind> {
    match (whole, shape) {
        (Key, _) => shape.field_named(content).map(|_| Key),
        (Word, Shape::Flags) if content == "0" => Some(Number),
        (Word, Shape::Flags) => Field::RootFlags.takes(content).then_some(Word),
        (Word, _) => {
            let digits = content.strip_prefix(shape.kind().map(ResourceKind::letter)?)?;
            digits.parse::<u32>().is_ok().then_some(Register)
        }
        (_, Shape::Table) => {
            Shape::by_keyword(content).filter(|it| matches!(it, Shape::Descriptor(_))).map(Keyword)
        }
        _ => None,
    }
}
