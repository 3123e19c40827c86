//! Signatures that are written as plain literals, and so can be read without preprocessing.

use crate::source::file::File;
use crate::source::keyword::Kind;
use crate::source::lexer::{Lexeme, TokenKind};
use crate::source::outline::{Segment, SegmentKind};

/// A declaration whose text is nothing but literals. A macro's may be any text.
pub(crate) struct Plain<'a> {
    pub kind: Kind,
    /// The segment's tokens from the keyword, or the macro's name, up to the literals.
    pub head: &'a [Lexeme],
    pub literals: &'a [Lexeme],
    /// The rest of the segment's tokens.
    pub rest: &'a [Lexeme],
}

pub(crate) fn plain_declarations<'a>(file: &'a File, segment: &'a Segment) -> Vec<Plain<'a>> {
    let may_declare = match segment.kind {
        SegmentKind::Define => segment.has_trigger || file.slice(segment.body).contains('"'),
        SegmentKind::Text => segment.has_trigger,
        _ => false,
    };
    if !may_declare {
        return Vec::new();
    }
    let lexemes = file.lexemes(segment);
    let is_literal = |lexeme: &Lexeme| lexeme.kind == TokenKind::String;
    let mut found = Vec::new();
    let mut start = 0;
    for run in lexemes.chunk_by(|a, b| is_literal(a) == is_literal(b)) {
        let end = start + run.len();
        if is_literal(&run[0])
            && let Some((kind, head)) = declared_around(file, segment, start..end)
        {
            found.push(Plain { kind, head, literals: run, rest: &lexemes[end..] });
        }
        start = end;
    }
    found
}

/// The declaration whose whole text is this range of a segment's tokens, with its head.
pub(crate) fn declared_around<'a>(
    file: &'a File,
    segment: &'a Segment,
    text: std::ops::Range<usize>,
) -> Option<(Kind, &'a [Lexeme])> {
    let lexemes = file.lexemes(segment);
    let word = |index: usize| lexemes.get(index).map_or("", |it| file.slice(it.span));
    let before = |back: usize| word(text.start.wrapping_sub(back));
    let head = |length: usize| &lexemes[text.start - length..text.start];
    if segment.kind == SegmentKind::Define && text == (1..lexemes.len()) {
        return Some((Kind::Macro, head(1)));
    }
    let (kind, length) = match (before(2), before(1), word(text.end), word(text.end + 1)) {
        (keyword, "(", ")", _) => {
            (Kind::declared_by(keyword).filter(|&it| it == Kind::Attribute)?, 2)
        }
        ("=", "{", "}", _) | ("=", "{", ",", "}") => (subobject(before(4))?, 4),
        (_, "=", ";", _) => (subobject(before(3))?, 3),
        _ => return None,
    };
    Some((kind, head(length)))
}

fn subobject(keyword: &str) -> Option<Kind> {
    Kind::declared_by(keyword).filter(|&kind| kind != Kind::Attribute)
}
