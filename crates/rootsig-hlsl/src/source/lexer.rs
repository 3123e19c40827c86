//! Preprocessing tokens, from text that has no line splices left.

use logos::{Lexer, Logos};
use rootsig::diagnostic::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(subpattern blank = r"[ \t\x0B\x0C\u{85}\u{A0}\u{1680}\u{180E}\u{2000}-\u{200A}\u{2028}\u{2029}\u{202F}\u{205F}\u{3000}\u{FEFF}]")]
// Nearly all that C11 allows in a name: no blank, and none of the usual punctuation.
#[logos(subpattern letter = r"[A-Za-z_$\u{AA}\u{B5}\u{BA}\u{C0}-\u{167F}\u{1681}-\u{180D}\u{180F}-\u{1FFF}\u{2070}-\u{2FFF}\u{3004}-\u{D7FF}\u{F900}-\u{FEFE}\u{FF00}-\u{10FFFF}]")]
#[logos(skip r"((?&blank)|[\r\n])+")]
pub(crate) enum TokenKind {
    #[regex("(?&letter)((?&letter)|[0-9])*")]
    #[token("//", skip_line_comment)]
    #[token("/*", skip_block_comment)]
    Name,
    #[regex(r"\.?[0-9]([0-9A-Za-z_.]|[eEpP][+-])*")]
    Number,
    #[token("\"", finish_string)]
    String,
    #[regex(r"'([^'\\\r\n]|\\[^\r\n]){1,8}'")]
    Character,
    #[regex(r"[-+*/%&|^<>=!]=?|<<=?|>>=?|&&|\|\||\+\+|--|->|::|##|\.\.\.|[\[\](){}.,;:?~#]")]
    Punctuation,
    /// Any other character, or a string that its line ends in.
    Other,
}

fn skip_line_comment(lexer: &mut Lexer<'_, TokenKind>) -> logos::Skip {
    lexer.bump(line_length(lexer.remainder().as_bytes()));
    logos::Skip
}

fn skip_block_comment(lexer: &mut Lexer<'_, TokenKind>) -> logos::Skip {
    let rest = lexer.remainder().as_bytes();
    lexer.bump(comment_length(rest).unwrap_or(rest.len()));
    logos::Skip
}

fn finish_string(lexer: &mut Lexer<'_, TokenKind>) -> bool {
    let (length, is_closed) = string_length(lexer.remainder().as_bytes());
    lexer.bump(length);
    is_closed
}

/// Whether DXC takes a character for white space within a line, as the lexer's `blank` does.
pub(crate) fn is_blank(c: char) -> bool {
    !matches!(c, '\r' | '\n') && (c.is_whitespace() || matches!(c, '\u{180E}' | '\u{FEFF}'))
}

/// Bytes up to the next line end.
pub(crate) fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// Bytes in the rest of a block comment, after its `/*`; `None` if it never ends.
pub(crate) fn comment_length(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'/', text)
        .find(|&slash| text[..slash].ends_with(b"*"))
        .map(|slash| slash + 1)
}

/// Bytes in the rest of a string, after its `"`, and whether it closes before its line ends.
pub(crate) fn string_length(text: &[u8]) -> (usize, bool) {
    for at in memchr::memchr3_iter(b'"', b'\n', b'\r', text) {
        if text[at] != b'"' {
            return (at, false);
        }
        if text[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
            return (at + 1, true);
        }
    }
    (text.len(), false)
}

/// A token as it stands in a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub kind: TokenKind,
    /// Whether white space or a comment comes before it.
    pub is_spaced: bool,
    pub span: Span,
}

/// The tokens in a stretch of `text`.
pub(crate) fn lex(text: &str, span: Span) -> impl Iterator<Item = Lexeme> {
    let mut lexer = TokenKind::lexer(&text[..span.end()]);
    lexer.bump(span.start());
    let mut end = span.start();
    lexer.spanned().map(move |(kind, range)| {
        let is_spaced = std::mem::replace(&mut end, range.end) != range.start;
        Lexeme { kind: kind.unwrap_or(TokenKind::Other), is_spaced, span: range.into() }
    })
}

/// The character that the text after a backslash stands for, and how many bytes spell it.
pub(crate) fn decode_escape(text: &str) -> Option<(char, usize)> {
    let number = |skip: usize, radix: u32, most: usize| {
        let length = text[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let value = u32::from_str_radix(&text[skip..skip + length], radix).ok()?;
        Some((char::from_u32(value)?, skip + length))
    };
    let value = match text.chars().next()? {
        '0'..='7' => return number(0, 8, 3),
        'x' => return number(1, 16, 8),
        'u' => return number(1, 16, 4),
        'U' => return number(1, 16, 8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0B',
        itself @ ('\\' | '"' | '\'' | '?') => itself,
        _ => return None,
    };
    Some((value, 1))
}
