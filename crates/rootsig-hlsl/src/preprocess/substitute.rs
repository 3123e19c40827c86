//! A macro's body with its arguments put in, and `#` and `##` applied.

use rootsig::text::quote;

use super::expander::Expander;
use super::token::{Opened, Token};
use crate::source::definition::{Content, Definition, Piece};
use crate::source::lexer::{TokenKind, lex};
use crate::source::map::ExpansionId;
use crate::source::mapped_text::{MappedText, Run};

/// One use of a macro.
struct Call<'a> {
    name: Token<'a>,
    home: Opened<'a>,
    expansion: Option<ExpansionId>,
    arguments: Vec<Vec<Token<'a>>>,
    /// Each argument with its own macros expanded, once that has been needed.
    expanded: Vec<Option<Vec<Token<'a>>>>,
    variadic: Option<usize>,
    /// Whether the variadic argument is left out, rather than empty.
    omits_variadic: bool,
}

impl<'a> Expander<'a> {
    /// The tokens of one use of a macro, and whether a blank is owed after them.
    pub(super) fn substitute(
        &mut self,
        name: Token<'a>,
        home: Opened<'a>,
        definition: &Definition,
        mut arguments: Vec<Vec<Token<'a>>>,
        expansion: Option<ExpansionId>,
    ) -> (Vec<Token<'a>>, bool) {
        let omits_variadic = definition.parameters > Some(arguments.len());
        arguments.extend(omits_variadic.then(Vec::new));
        let variadic = definition.is_variadic.then(|| arguments.len() - 1);
        let mut call = Call {
            name,
            home,
            expansion,
            expanded: vec![None; arguments.len()],
            arguments,
            variadic,
            omits_variadic,
        };
        let mut tokens = Vec::with_capacity(definition.body.len());
        let ends_spaced = self.push_pieces(&mut call, &definition.body, &mut tokens);
        (tokens, ends_spaced)
    }

    fn push_pieces(
        &mut self,
        call: &mut Call<'a>,
        pieces: &[Piece],
        out: &mut Vec<Token<'a>>,
    ) -> bool {
        // Where the operands that `##` is joining begin.
        let mut operands_start = out.len();
        let mut is_spaced = false;
        for (index, piece) in pieces.iter().enumerate() {
            let start = out.len();
            let is_joined =
                piece.is_pasted || pieces.get(index + 1).is_some_and(|next| next.is_pasted);
            let is_operand =
                piece.is_stringified || is_joined && !self.options.expands_before_pasting();
            self.push_piece(call, piece, is_operand, out);
            if !self.produce((out.len() - start).max(1), &call.name) {
                break;
            }
            if !piece.is_pasted {
                operands_start = start;
                is_spaced |= piece.lexeme.is_spaced && index > 0;
            }
            let has_left_operand = start > operands_start;
            let is_variadic =
                matches!(piece.content, Content::Parameter(it) if Some(it) == call.variadic);
            if has_left_operand
                && is_variadic
                && !piece.is_stringified
                && out[start - 1].text == ","
            {
                // GCC's `, ## __VA_ARGS__` pastes nothing, and without an argument drops the comma.
                if call.omits_variadic {
                    out.pop();
                }
            } else if let Some(first) = out.get_mut(start) {
                first.is_spaced = std::mem::take(&mut is_spaced);
                if has_left_operand && let Some(pasted) = self.paste(out[start - 1], out[start]) {
                    out.splice(start - 1..=start, [pasted]);
                }
            }
        }
        is_spaced
    }

    /// An operand of `#` or `##` takes an argument as it was written.
    fn push_piece(
        &mut self,
        call: &mut Call<'a>,
        piece: &Piece,
        is_operand: bool,
        out: &mut Vec<Token<'a>>,
    ) {
        let start = out.len();
        match &piece.content {
            Content::Token => out.push(call.home.token(piece.lexeme, call.expansion)),
            Content::Parameter(index) if is_operand => out.extend(&call.arguments[*index]),
            Content::Parameter(index) => out.extend(self.expanded_argument(call, *index)),
            // As in Clang, the argument is then not expanded, which `__COUNTER__` would show.
            Content::Optional(pieces) if pieces.is_empty() => {}
            Content::Optional(pieces) => {
                if call
                    .variadic
                    .is_some_and(|index| !self.expanded_argument(call, index).is_empty())
                {
                    self.push_pieces(call, pieces, out);
                }
            }
        }
        if piece.is_stringified {
            self.produce(out.len() - start, &call.name);
            let string =
                self.stringify(call.home.token(piece.lexeme, call.expansion), &out[start..]);
            out.splice(start.., [string]);
        }
    }

    fn expanded_argument<'c>(&mut self, call: &'c mut Call<'a>, index: usize) -> &'c [Token<'a>] {
        call.expanded[index].get_or_insert_with(|| self.expand_all(call.arguments[index].clone()))
    }

    fn stringify(&mut self, hash: Token<'a>, tokens: &[Token<'a>]) -> Token<'a> {
        let mut string = MappedText::default();
        string.make("\"", hash.place, hash.expansion);
        for (index, token) in tokens.iter().enumerate() {
            if !self.charge_copy(token) {
                break;
            }
            if index > 0 && token.is_spaced {
                string.make(" ", token.place, token.expansion);
            }
            let mut single = None;
            let runs = self.runs(token, &mut single);
            let mut copied = 0;
            if token.kind != TokenKind::Punctuation && token.text != "\\" {
                for (at, _) in token.text.match_indices(['"', '\\']) {
                    string.copy(token.text, runs, copied..at);
                    string.make("\\", token.place, token.expansion);
                    copied = at;
                }
            }
            string.copy(token.text, runs, copied..token.text.len());
        }
        string.make("\"", hash.place, hash.expansion);
        self.build(TokenKind::String, string, hash)
    }

    /// The one token that two make. Two strings, for example, make none.
    fn paste(&mut self, left: Token<'a>, right: Token<'a>) -> Option<Token<'a>> {
        let mut pasted = MappedText::default();
        for token in [left, right] {
            if !self.charge_copy(&token) {
                return None;
            }
            pasted.copy(token.text, self.runs(&token, &mut None), 0..token.text.len());
        }
        let whole = (0..pasted.text.len()).into();
        let Some(lexeme) = lex(&pasted.text, whole).next().filter(|first| first.span == whole)
        else {
            // FXC leaves them side by side.
            if self.is_strict && !self.options.is_fxc() {
                let (first, second) = (quote(left.text), quote(right.text));
                let message = format!(
                    "`##` joins {first} and {second}, which make no token; remove the `##`"
                );
                self.error(right.place, right.expansion, message);
            }
            return None;
        };
        Some(self.build(lexeme.kind, pasted, left))
    }

    /// Counts a copy of a token's text and origins against the limit, and says whether to go on.
    pub fn charge_copy(&mut self, token: &Token) -> bool {
        let escapes = memchr::memchr2_iter(b'"', b'\\', token.text.as_bytes()).count();
        let runs = self.runs(token, &mut None).len() + escapes;
        self.charge(token.text.len() + runs * size_of::<Run>() / 4, token.place);
        !self.has_stopped
    }

    /// A new token, in the place of `first`.
    pub(super) fn build(
        &mut self,
        kind: TokenKind,
        mapped: MappedText,
        first: Token<'a>,
    ) -> Token<'a> {
        self.built.push(mapped.runs);
        let built = Some(self.built.len() as u32 - 1);
        Token { kind, text: self.storage.texts.alloc(mapped.text), is_inert: false, built, ..first }
    }
}
