//! Text to tokens.

use logos::{Lexer, Logos};
use rootsig_text::nearest;

use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::limits::MAX_TOKENS;
use crate::schema::{Field, Shape};
use crate::signature::Draft;

/// Keywords are not kinds: matching them without regard to case is left to the schema.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip " +")]
// A plain tag is quicker to test than one that is folded into the payload.
#[repr(u8)]
pub(crate) enum Kind {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex("[btus][0-9]+", priority = 8)]
    Register,
    /// Anything that begins like a number, so that `0x10` and `1..0` are each one mistake.
    #[regex("[0-9.]([0-9A-Za-z_.]|[eE][+-])*")]
    Number,
    #[regex("[+-]")]
    Sign,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token(",")]
    Comma,
    #[token("=")]
    Equals,
    #[token("|")]
    Pipe,
    /// White space other than blanks.
    #[regex("[\t\n\r\x0B\x0C][ \t\n\r\x0B\x0C]*")]
    Spacing,
    #[regex("//[^\r\n]*", allow_greedy = true)]
    #[token("/*", finish_block_comment)]
    Comment,
    /// A character that the language does not use, or a comment that never ends.
    Junk,
    /// A word and the `(` after it, with the element that the word names or nearly names.
    Call(Option<Shape>),
    /// A word and the `=` after it.
    Key,
}

fn finish_block_comment(lexer: &mut Lexer<'_, Kind>) -> bool {
    let end = memchr::memmem::find(lexer.remainder().as_bytes(), b"*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + 2));
    end.is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: Kind,
    /// For a `Call` or `Key`, the word alone.
    pub span: Span,
}

/// Every piece of the text but blanks, as it stands.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = Token> {
    let token = |(kind, span): (Result<Kind, ()>, logos::Span)| Token {
        kind: kind.unwrap_or(Kind::Junk),
        span: span.into(),
    };
    Kind::lexer(text).spanned().map(token)
}

/// The tokens for the parser. A word is joined with a `(` or `=` after it, so that one token tells
/// the parser what it is looking at.
pub(crate) fn tokens(text: &str, draft: &mut Draft) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity((text.len() / 6).clamp(8, 4096));
    let (mut first_spacing, mut first_comment) = (None, None);
    for token in pieces(text) {
        let word = tokens.last_mut().filter(|last| last.kind == Kind::Word);
        match (token.kind, word) {
            (Kind::Spacing, _) => _ = first_spacing.get_or_insert(token.span),
            (Kind::Comment, _) => _ = first_comment.get_or_insert(token.span),
            (Kind::Equals, Some(word)) => word.kind = Kind::Key,
            (Kind::Open, Some(word)) => {
                let keyword = &text[word.span.range()];
                let shape = Shape::by_keyword(keyword);
                word.kind =
                    Kind::Call(shape.or_else(|| unknown_element(keyword, word.span, draft)));
                if shape.is_none() && draft.is_full() {
                    break;
                }
            }
            (kind, word) => {
                if let (Kind::Word | Kind::Register | Kind::Number | Kind::Sign, Some(word)) =
                    (kind, word)
                {
                    supply_punctuation(text, word, draft);
                }
                if tokens.len() == MAX_TOKENS {
                    let message = format!("the signature passes the limit of {MAX_TOKENS} tokens");
                    draft.misread(Diagnostic::new(Code::Limit, token.span, message));
                    break;
                }
                tokens.push(token);
            }
        }
    }
    if let Some(span) = first_spacing {
        let (form, advice) = ("tabs and line breaks inside a signature", "use blanks");
        draft.findings.unportable(&[Code::NotInDxc], Span::at(span.start()), form, advice);
    }
    if let Some(span) = first_comment {
        let (form, advice) = ("comments inside a signature", "move them out of the string");
        draft.findings.unportable(&[Code::NotInDxc, Code::NotInClang], span, form, advice);
    }
    tokens
}

/// Reports a word that is no keyword, and returns the element that it must have meant.
#[cold]
fn unknown_element(word: &str, span: Span, draft: &mut Draft) -> Option<Shape> {
    let keywords = Shape::KEYWORDS.map(|shape| (shape.keyword(), shape));
    // LLVM's dump calls a root descriptor `RootCBV`.
    let meant =
        word.strip_prefix("Root").and_then(Shape::by_keyword).or_else(|| nearest(word, keywords));
    let choices = keywords.map(|(keyword, _)| keyword);
    let diagnostic = super::spelling::unknown(
        Code::UnknownElement,
        span,
        word,
        "element",
        meant.map(Shape::keyword),
        choices,
    );
    draft.misread(diagnostic);
    meant
}

/// Mends `CBV b0)` and `space 1`, where a keyword or argument name runs straight into a value.
#[cold]
fn supply_punctuation(text: &str, word: &mut Token, draft: &mut Draft) {
    let name = &text[word.span.range()];
    let is_argument = |field: &Field| field.is_named() && field.name().eq_ignore_ascii_case(name);
    let (kind, mark) = match Shape::by_keyword(name) {
        Some(shape) => (Kind::Call(Some(shape)), "("),
        None if Field::ALL.iter().any(is_argument) => (Kind::Key, " ="),
        None => return,
    };
    word.kind = kind;
    let (edit, mark) = (Edit::new(Span::at(word.span.end()), mark), mark.trim());
    let diagnostic =
        Diagnostic::new(Code::Syntax, word.span, format!("expected `{mark}` after `{name}`"));
    draft.misread(diagnostic.with_fix(format!("add `{mark}`"), [edit]));
}
