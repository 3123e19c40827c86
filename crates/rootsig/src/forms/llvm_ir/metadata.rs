//! Finds the metadata tuples in a module's text, and skips everything else.

use std::collections::HashMap;

use logos::{Lexer, Logos};

use crate::diagnostic::Span;

/// Tuples written inside one another. A signature needs five levels at most.
const MAX_DEPTH: usize = 8;

/// Bytes in a token that means anything. Nodes are shared, so a longer one would multiply the work.
const MAX_TOKEN_BYTES: usize = 1024;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip(r";[^\r\n]*", allow_greedy = true))]
enum IrToken {
    #[regex("![-A-Za-z0-9$._]+")]
    Name,
    #[regex(r#"!"[^"\n]*""#)]
    String,
    #[regex(r#"@([-A-Za-z0-9$._]+|"[^"\n]*")"#)]
    Global,
    #[regex("[-+A-Za-z0-9._]+")]
    Word,
    #[regex(r"![ \t]*\{")]
    Open,
    #[token("}")]
    Close,
    #[token(",")]
    Comma,
    #[token("=")]
    Equals,
}

pub(super) struct Operand<'a> {
    pub value: Value<'a>,
    pub span: Span,
}

pub(super) enum Value<'a> {
    Null,
    /// `!3`, without the `!`.
    Reference(&'a str),
    Tuple(Tuple<'a>),
    /// `!"text"`, without the marks.
    String(&'a str),
    /// `ptr @main`, without the type and the `@`.
    Function(&'a str),
    /// `i32 5`, as its type and its value.
    Constant(&'a str, &'a str),
    Other,
}

pub(super) struct Tuple<'a> {
    pub operands: Vec<Operand<'a>>,
    pub span: Span,
}

/// Why a definition cannot be used.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    /// It stops being a tuple here.
    NotATuple(Span),
    /// Its name is defined again here.
    Repeated(Span),
}

/// Each definition `!name = …` by name.
pub(super) type Definitions<'a> = HashMap<&'a str, Result<Tuple<'a>, Flaw>>;

pub(super) fn definitions(text: &str) -> Definitions<'_> {
    let mut definitions = HashMap::new();
    let mut line_start = 0;
    let mut read_up_to = 0;
    for line in text.split_inclusive(['\r', '\n']) {
        if line_start >= read_up_to && line.trim_start().starts_with('!') {
            let mut lexer = IrToken::lexer(text);
            lexer.bump(line_start);
            if let Some((name, tuple)) = definition(&mut lexer) {
                read_up_to = tuple.as_ref().map_or(0, |tuple| tuple.span.end());
                let start = line_start + line.len() - line.trim_start().len();
                definitions
                    .entry(name)
                    .and_modify(|it| *it = Err(Flaw::Repeated(Span::at(start))))
                    .or_insert(tuple.map_err(Flaw::NotATuple));
            }
        }
        line_start += line.len();
    }
    definitions
}

fn definition<'a>(lexer: &mut Lexer<'a, IrToken>) -> Option<(&'a str, Result<Tuple<'a>, Span>)> {
    let name = (lexer.next()? == Ok(IrToken::Name)).then(|| &lexer.slice()[1..])?;
    if lexer.next()? != Ok(IrToken::Equals) {
        return None;
    }
    let mut first = lexer.next();
    if lexer.slice() == "distinct" {
        first = lexer.next();
    }
    Some((
        name,
        if first == Some(Ok(IrToken::Open)) { tuple(lexer, 0) } else { Err(lexer.span().into()) },
    ))
}

/// Reads the rest of a tuple, after its `!{`.
fn tuple<'a>(lexer: &mut Lexer<'a, IrToken>, depth: usize) -> Result<Tuple<'a>, Span> {
    let start = lexer.span().start;
    let mut operands = Vec::new();
    let mut current: Option<Operand> = None;
    loop {
        let token = lexer.next();
        let text = lexer.slice();
        let mut span = Span::from(lexer.span());
        let value = match (token, &current) {
            (Some(Ok(IrToken::Close)), _) => {
                operands.extend(current);
                return Ok(Tuple { operands, span: (start..span.end()).into() });
            }
            (Some(Ok(IrToken::Comma)), Some(_)) => {
                operands.extend(current.take());
                continue;
            }
            (Some(Ok(IrToken::Open)), None) if depth < MAX_DEPTH => {
                let inner = tuple(lexer, depth + 1)?;
                span = inner.span;
                Value::Tuple(inner)
            }
            (None | Some(Ok(IrToken::Comma | IrToken::Open | IrToken::Equals)), _) => {
                return Err(span);
            }
            _ if text.len() > MAX_TOKEN_BYTES => Value::Other,
            (Some(Ok(IrToken::Name)), None) => Value::Reference(&text[1..]),
            (Some(Ok(IrToken::String)), None) => Value::String(&text[2..text.len() - 1]),
            (Some(Ok(IrToken::Global)), Some(_)) => Value::Function(text[1..].trim_matches('"')),
            (Some(Ok(IrToken::Word)), _) if text == "null" => Value::Null,
            (Some(Ok(IrToken::Word)), Some(kind)) => {
                Value::Constant(&lexer.source()[kind.span.range()], text)
            }
            _ => Value::Other,
        };
        current = Some(Operand { value, span: current.map_or(span, |first| first.span.to(span)) });
    }
}
