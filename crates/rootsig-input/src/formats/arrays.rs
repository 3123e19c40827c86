//! Blobs and compiled shaders as C arrays, which is how engines commit them.
//!
//! Only an array whose first bytes are those of a container or of RTS0 counts, so no C is parsed
//! beyond a name and a list of numbers.

use std::collections::HashMap;
use std::ops::Range;

use logos::{Lexer, Logos};
use rootsig::container::Container;
use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::text::quote;
use rootsig::{Error, Resemblance};

/// The bytes that tell what an array holds.
const TELLING_BYTES: usize = 12;

/// In bytes. A longer name is not copied for each array in its namespace.
const LONGEST_NAMESPACE: usize = 256;

pub(crate) struct Array {
    /// `None` in a file that is nothing but the list, made to be included between braces.
    pub name: Option<String>,
    pub span: Span,
    pub bytes: Result<Vec<u8>, Error>,
}

#[derive(Clone, Copy, Logos, PartialEq)]
#[logos(skip r"([ \t\r\n\f]|\\[\r\n])+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum Token {
    #[regex(r"#[ \t]*if[ \t]+0", skip_disabled)]
    Disabled,
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r"-?[0-9][A-Za-z0-9]*")]
    Number,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    String,
    #[regex(r"'([^'\\\r\n]|\\[^\r\n][0-9A-Fa-f]{0,2})'")]
    Character,
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    #[token(",")]
    Comma,
    #[regex(r"[\[(]")]
    OpenBracket,
    #[regex(r"[\])]")]
    CloseBracket,
    #[regex(r"[;=]")]
    Break,
}

/// Passes over the listing that compilers put under `#if 0`, which is no C.
fn skip_disabled(lexer: &mut Lexer<Token>) {
    let ends = |line: &&str| {
        let directive = line.trim_start().strip_prefix('#').map(str::trim_start);
        directive.is_some_and(|it| it.starts_with("endif") || it.starts_with("el"))
    };
    let lines = lexer.remainder().split_inclusive(['\r', '\n']);
    lexer.bump(lines.take_while(|line| !ends(line)).map(str::len).sum());
}

/// Whether a text has such arrays, and no signature for a shader to include. It reads as few of
/// their numbers as it can, since those are nearly all of a header.
pub(crate) fn is_all_there_is(text: &str) -> bool {
    let lexer = Token::lexer(text);
    let has_array = element_width(lexer.clone()).is_some()
        || next_opening(&mut lexer.clone(), &mut Scopes::default()).is_some();
    let is_signature = |(token, span): (Result<Token, ()>, Range<usize>)| {
        token == Ok(Token::String) && rootsig::resembles(&text[span][1..]) == Resemblance::Signature
    };
    let last_quote = text.rfind('"').unwrap_or(0);
    has_array && !lexer.spanned().take_while(|(_, span)| span.start < last_quote).any(is_signature)
}

/// The arrays, in the order of the text. Those that share a name go by `NAMESPACE::NAME`.
pub(crate) fn find(text: &str) -> impl Iterator<Item = Array> {
    let arrays: Vec<_> = with_namespaces(text).collect();
    let mut counts: HashMap<Option<String>, usize> = HashMap::new();
    for (array, _) in &arrays {
        *counts.entry(array.name.clone()).or_default() += 1;
    }
    arrays.into_iter().map(move |(mut array, namespace)| {
        if let Some(namespace) = namespace.filter(|_| counts[&array.name] > 1) {
            array.name = array.name.map(|name| format!("{namespace}::{name}"));
        }
        array
    })
}

/// Each array, and the innermost namespace around it that is not inline.
fn with_namespaces(text: &str) -> impl Iterator<Item = (Array, Option<&str>)> {
    let mut lexer = Token::lexer(text);
    let bare = element_width(lexer.clone()).map(|width| Array {
        name: None,
        span: Span::WHOLE,
        bytes: read_list(&mut lexer, width, false),
    });
    let mut scopes = Scopes::default();
    let named = std::iter::from_fn(move || {
        let (span, width) = next_opening(&mut lexer, &mut scopes)?;
        let name = &text[span.range()];
        let bytes = match width {
            Some(width) => read_list(&mut lexer, width, true),
            None => Err(unreadable(name, span)),
        };
        Some((Array { name: Some(name.to_owned()), span, bytes }, scopes.namespace()))
    });
    bare.map(|array| (array, None)).into_iter().chain(named)
}

/// Follows namespaces through the braces that are not an array's.
#[derive(Default)]
struct Scopes<'a> {
    /// The last three names.
    recent: [&'a str; 3],
    /// The namespace inside each open brace.
    open: Vec<Option<&'a str>>,
}

impl<'a> Scopes<'a> {
    fn namespace(&self) -> Option<&'a str> {
        self.open.last().copied().flatten()
    }

    fn see(&mut self, name: &'a str) {
        self.recent = [self.recent[1], self.recent[2], name];
    }

    fn enter(&mut self) {
        let own = match std::mem::take(&mut self.recent) {
            [before, "namespace", name] if before != "inline" => Some(name),
            _ => None,
        };
        self.open.push(own.filter(|it| it.len() <= LONGEST_NAMESPACE).or(self.namespace()));
    }
}

/// Goes past the `{` of the next array, and gives its name and the [width](element_width) of its
/// numbers, which is `None` if it is no plain list. The name is the last before the `{` that is in no brackets, and is no attribute.
fn next_opening<'a>(
    lexer: &mut Lexer<'a, Token>,
    scopes: &mut Scopes<'a>,
) -> Option<(Span, Option<usize>)> {
    let mut name: Option<Span> = None;
    let mut depth = 0_usize;
    loop {
        match lexer.next()? {
            Ok(Token::Name) if depth == 0 && !lexer.remainder().starts_with('(') => {
                name = Some(lexer.span().into());
                scopes.see(lexer.slice());
            }
            Ok(Token::OpenBracket) => depth += 1,
            Ok(Token::CloseBracket) => depth = depth.saturating_sub(1),
            Ok(Token::Break) => depth = 0,
            Ok(Token::Open) => {
                let width = name.and_then(|_| element_width(lexer.clone()));
                if let Some(name) = name
                    && (width.is_some() || is_disguised_container(lexer.clone()))
                {
                    // Such a list may have braces of its own.
                    while width.is_none() && lexer.next().is_some_and(|it| it != Ok(Token::Break)) {
                    }
                    return Some((name, width));
                }
                scopes.enter();
            }
            Ok(Token::String)
                if is_container_literal(lexer)
                    && let Some(name) = name =>
            {
                return Some((name, None));
            }
            Ok(Token::Close) => drop(scopes.open.pop()),
            _ => {}
        }
    }
}

/// The bytes of a list of numbers that each have `width` of them.
fn read_list(lexer: &mut Lexer<Token>, width: usize, is_braced: bool) -> Result<Vec<u8>, Error> {
    let malformed = |span: Range<usize>, message: String| {
        Err(Diagnostic::new(Code::Malformed, span.into(), message).into())
    };
    let mut bytes = Vec::new();
    loop {
        match lexer.next() {
            Some(Ok(Token::Comma)) => {}
            Some(Ok(Token::Close)) => return Ok(bytes),
            None if !is_braced => return Ok(bytes),
            None => return malformed(lexer.span(), "the file ends before the array does".into()),
            Some(_) => match element(lexer.slice(), width) {
                Some(word) => bytes.extend(&word.to_le_bytes()[..width]),
                None => {
                    let wanted = if width == 1 { "a byte" } else { "a 32-bit number" };
                    let found = quote(lexer.slice());
                    return malformed(lexer.span(), format!("expected {wanted}, found {found}"));
                }
            },
        }
    }
}

/// 1 or 4: the bytes in each number that make the list begin as a container or RTS0.
fn element_width(lexer: Lexer<Token>) -> Option<usize> {
    let text = lexer.source();
    let tokens = lexer.spanned().take(2 * TELLING_BYTES).filter(|(it, _)| *it != Ok(Token::Comma));
    let numbers: Vec<&str> =
        tokens.map_while(|(it, span)| (it == Ok(Token::Number)).then(|| &text[span])).collect();
    [1, 4].into_iter().find(|&width| {
        let words = numbers.iter().map_while(|number| element(number, width));
        let start: Vec<u8> =
            words.flat_map(|it| it.to_le_bytes().into_iter().take(width)).collect();
        // RTS0 has its version, a count, and the offset that follows its 24-byte header.
        start.starts_with(&Container::MAGIC)
            || matches!(start[..], [1..=3, 0, 0, 0, _, _, 0, 0, 24, 0, 0, 0, ..])
    })
}

/// Whether a list that is not plain begins as a container does: with characters, with casts around
/// its numbers, or in words of another width. A list of the magic bytes alone is no container.
fn is_disguised_container(mut lexer: Lexer<Token>) -> bool {
    const MOST_TOKENS: usize = 16 * TELLING_BYTES;
    let mut start: Vec<u8> = Vec::new();
    for _ in 0..MOST_TOKENS {
        let value = match lexer.next() {
            Some(Ok(Token::Number)) => integer(lexer.slice()).map_or(0, |it| it as u64),
            Some(Ok(Token::Character)) => lexer.slice().as_bytes()[1].into(),
            // This is an array of its own, or the inner list of a `std::array`.
            Some(Ok(Token::Open)) if element_width(lexer.clone()).is_some() => return false,
            Some(Ok(Token::Break)) | None => return false,
            _ => continue,
        };
        let width = (value.max(1).ilog2() as usize / 8 + 1).next_power_of_two();
        start.extend(&value.to_le_bytes()[..width]);
        if !start.iter().zip(&Container::MAGIC).all(|(found, magic)| found == magic) {
            return false;
        }
        if start.len() > TELLING_BYTES {
            return true;
        }
    }
    false
}

/// Whether the string that was just read is a container's bytes: the magic, and then escapes.
fn is_container_literal(lexer: &Lexer<Token>) -> bool {
    let text = &lexer.slice()[1..];
    let is_escape = |pair: &[u8]| matches!(pair, [b'\\', b'0'..=b'7' | b'x']);
    let rest = ["DXBC", r"\x44\x58\x42\x43", r"\104\130\102\103"]
        .iter()
        .find_map(|magic| text.strip_prefix(magic));
    rest.is_some_and(|rest| rest.as_bytes().windows(2).filter(|it| is_escape(it)).count() > 1)
}

fn unreadable(name: &str, span: Span) -> Error {
    let message = format!(
        "{} holds a container, but not as a plain list of bytes or 32-bit numbers, so it cannot \
         be read; write it so, or give the binary file",
        quote(name)
    );
    Diagnostic::new(Code::Malformed, span, message).into()
}

/// A C integer that fits in `width` bytes, signed or not.
fn element(number: &str, width: usize) -> Option<u32> {
    let end = 1_i128 << (8 * width);
    integer(number).filter(|value| (-end / 2..end).contains(value)).map(|value| value as u32)
}

fn integer(number: &str) -> Option<i128> {
    let digits = number.trim_start_matches('-').trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', _, ..] => (digits, 8),
        _ => (digits, 10),
    };
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some(if number.starts_with('-') { -magnitude } else { magnitude })
}
