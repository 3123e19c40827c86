//! A `#define`, parsed when the macro is first used.

use rootsig::diagnostic::Span;
use rustc_hash::FxHashMap;

use super::lexer::{Lexeme, TokenKind};

/// A mistake in a file, whichever shader includes it.
pub(crate) struct Problem {
    pub span: Span,
    pub message: String,
}

impl Problem {
    pub fn new(span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self { span: span.into(), message: message.into() }
    }
}

pub(crate) struct Definition {
    /// How many parameters a function-like macro has, counting `...` as one.
    pub parameters: Option<usize>,
    pub is_variadic: bool,
    pub body: Vec<Piece>,
}

/// One operand in a macro's body.
pub(crate) struct Piece {
    /// Its first token.
    pub lexeme: Lexeme,
    pub content: Content,
    /// Whether `#` comes before it.
    pub is_stringified: bool,
    /// Whether `##` comes before it.
    pub is_pasted: bool,
}

pub(crate) enum Content {
    Token,
    Parameter(usize),
    /// `__VA_OPT__(…)`
    Optional(Box<[Piece]>),
}

impl Definition {
    /// `lexemes` begin with the macro's name.
    pub fn parse(text: &str, lexemes: &[Lexeme]) -> Result<Self, Problem> {
        let mut parser = Parser { text, rest: &lexemes[1..], parameters: None, is_variadic: false };
        if let Some(&open) = parser.rest.first().filter(|next| !next.is_spaced)
            && parser.eat("(")
        {
            parser.parameters(open)?;
        }
        let body = parser.pieces(None)?;
        Ok(Self {
            parameters: parser.parameters.map(|names| names.len()),
            is_variadic: parser.is_variadic,
            body,
        })
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a [Lexeme],
    parameters: Option<FxHashMap<&'a str, usize>>,
    is_variadic: bool,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<(Lexeme, &'a str)> {
        let &lexeme = self.rest.split_off_first()?;
        Some((lexeme, &self.text[lexeme.span.range()]))
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.rest.first().is_some_and(|next| &self.text[next.span.range()] == wanted)
            && self.next().is_some()
    }

    fn parameters(&mut self, open: Lexeme) -> Result<(), Problem> {
        let malformed = || {
            Problem::new(
                open.span,
                "a macro's parameters must be distinct names, separated by `,` and closed by `)`",
            )
        };
        let mut names = FxHashMap::default();
        while !self.eat(")") {
            if self.is_variadic || !names.is_empty() && !self.eat(",") {
                return Err(malformed());
            }
            let name = match self.next() {
                Some((_, "...")) => "__VA_ARGS__",
                Some((Lexeme { kind: TokenKind::Name, .. }, name)) => name,
                _ => return Err(malformed()),
            };
            self.is_variadic = name == "__VA_ARGS__" || self.eat("...");
            if names.insert(name, names.len()).is_some() {
                return Err(malformed());
            }
        }
        self.parameters = Some(names);
        Ok(())
    }

    /// The pieces up to the end, or up to the `)` of the `__VA_OPT__` at `optional`.
    fn pieces(&mut self, optional: Option<Lexeme>) -> Result<Vec<Piece>, Problem> {
        let mut pieces = Vec::with_capacity(if optional.is_some() { 0 } else { self.rest.len() });
        let mut paste = None;
        let mut depth = 0;
        loop {
            let (lexeme, word) = match (self.next(), optional) {
                (None, None) => break,
                (None, Some(start)) => {
                    return Err(Problem::new(
                        start.span,
                        "`__VA_OPT__(` is never closed; add a `)`",
                    ));
                }
                (Some((_, ")")), Some(_)) if depth == 0 => break,
                (Some(next), _) => next,
            };
            depth += i32::from(word == "(") - i32::from(word == ")");
            if word == "##" {
                paste = Some(lexeme);
                if pieces.is_empty() {
                    break;
                }
                continue;
            }
            let is_stringified = word == "#" && self.parameters.is_some();
            let operand = if is_stringified { self.next() } else { Some((lexeme, word)) };
            let content = match operand {
                Some((start, "__VA_OPT__"))
                    if self.is_variadic && optional.is_none() && self.eat("(") =>
                {
                    Content::Optional(self.pieces(Some(start))?.into())
                }
                _ => match operand.and_then(|(_, name)| self.parameters.as_ref()?.get(name)) {
                    Some(&index) => Content::Parameter(index),
                    None if is_stringified => {
                        return Err(Problem::new(
                            lexeme.span,
                            "`#` must be followed by one of the macro's parameters",
                        ));
                    }
                    None => Content::Token,
                },
            };
            pieces.push(Piece {
                lexeme,
                content,
                is_stringified,
                is_pasted: paste.take().is_some(),
            });
        }
        match paste {
            Some(paste) => Err(Problem::new(paste.span, "`##` needs a token on each side")),
            None => Ok(pieces),
        }
    }
}
