//! Finds where a missing `"` belongs.
//!
//! Past the place, all that was meant to be quoted is not, and the reverse. So the lexer notices
//! only later, often at the end of a macro.

use rootsig::diagnostic::{Code, Diagnostic, Edit, Report, Span};

use crate::preprocess::Expander;
use crate::signatures::elements::is_word_character;
use crate::source::cost;
use crate::source::file::File;
use crate::source::keyword::Kind;
use crate::source::lexer::{Lexeme, TokenKind, lex, line_length};
use crate::source::map::FileSpan;
use crate::source::outline::SegmentKind;

#[derive(Clone, Copy)]
enum Mistake {
    NeverClosed,
    NeverOpened,
    /// Text stands hard against a literal, so a quote may as well be spare as missing.
    Glued,
}

impl Mistake {
    fn message(self) -> &'static str {
        match self {
            Self::NeverClosed => "this string is not closed; add a `\"` here",
            Self::NeverOpened => "this text is outside the quotes; add a `\"` before it",
            Self::Glued => "this text is outside the quotes; a `\"` is missing or spare before it",
        }
    }
}

/// An error if a quote is missing from the line of `place`, with the lines that are joined to it.
pub(crate) fn missing_quote(expander: &mut Expander, place: FileSpan) -> Option<Report> {
    let file = expander.files[place.file as usize].file;
    let span = line_around(file, place.span)?;
    expander.charge(span.range().len() * cost::TEXT_TOKEN, place);
    if expander.has_stopped {
        return None;
    }
    let line = Line { file, lexemes: lex(file.text(), span).collect() };
    let (offset, mistake) = line.diagnose(|name| expander.macros.get(name).is_some())?;
    // Where a line was continued, a string ends before the `\` and begins after it.
    let saved = match mistake {
        Mistake::NeverClosed => Span::at(file.saved_span((offset - 1..offset).into()).end()),
        _ => Span::at(file.saved_span((offset..offset + 1).into()).start()),
    };
    let location = file.source.at(saved);
    let report = Diagnostic::new(Code::NotAString, location.clone(), mistake.message());
    Some(match mistake {
        Mistake::Glued => report,
        _ => report.with_suggestion("add a `\"`", [Edit::new(location, "\"")]),
    })
}

/// The line of a text that holds `span`, or the replacement of a `#define` that does.
fn line_around(file: &File, span: Span) -> Option<Span> {
    let segment = file.segments.get(file.segment_at(span.start()))?;
    if segment.kind == SegmentKind::Define {
        return Some((segment.macro_name?.span.end()..segment.body.end()).into());
    }
    let bytes = file.text().as_bytes();
    let start = memchr::memrchr2(b'\n', b'\r', &bytes[..span.start()]).map_or(0, |end| end + 1);
    Some((start..span.start() + line_length(&bytes[span.start()..])).into())
}

struct Line<'a> {
    file: &'a File,
    lexemes: Vec<Lexeme>,
}

impl Line<'_> {
    fn word(&self, lexeme: &Lexeme) -> &str {
        self.file.slice(lexeme.span)
    }

    /// Where the quote belongs, and why.
    fn diagnose(&self, is_macro: impl Fn(&str) -> bool) -> Option<(usize, Mistake)> {
        let is_quoted = |lexeme: &Lexeme| self.word(lexeme).starts_with('"');
        let unclosed = self.lexemes.iter().find(|it| is_quoted(it) && it.kind == TokenKind::Other);
        let mut bare_start = 0;
        for (index, lexeme) in self.lexemes.iter().enumerate().filter(|(_, it)| is_quoted(it)) {
            if unclosed.is_some()
                && let Some(first) = self.meant_as_text(bare_start..index, &is_macro)
            {
                let is_glued = bare_start > 0 && !first.is_spaced;
                return Some((
                    first.span.start(),
                    if is_glued { Mistake::Glued } else { Mistake::NeverOpened },
                ));
            }
            if let Some(end) = self.end_before_next_line(index) {
                return Some((end, Mistake::NeverClosed));
            }
            if lexeme.kind == TokenKind::Other {
                return Some((
                    lexeme.span.start() + meant_length(self.word(lexeme)),
                    Mistake::NeverClosed,
                ));
            }
            bare_start = index + 1;
        }
        None
    }

    /// The first of the tokens before a quote that were meant to be inside it, if it was meant to
    /// close a string: it then follows them directly, and no text follows it.
    fn meant_as_text(
        &self,
        bare: std::ops::Range<usize>,
        is_macro: impl Fn(&str) -> bool,
    ) -> Option<&Lexeme> {
        let quoted = self.word(&self.lexemes[bare.end]);
        let follows_string = bare.start > 0;
        let mut tokens = &self.lexemes[bare];
        if let Some(keyword) = tokens.windows(2).position(|pair| self.is_keyword(pair)) {
            let opening =
                tokens[keyword..].iter().position(|it| matches!(self.word(it), "(" | "{"));
            tokens = &tokens[keyword + opening? + 1..];
        }
        let first = tokens.iter().find(|it| !is_macro(self.word(it)))?;
        let after_quote = quoted[1..].split('"').next().unwrap_or_default().trim_ascii_start();
        let opens_text = after_quote.starts_with(|c| is_word_character(c) || c == ',')
            && !is_macro(after_quote.split(|c| !is_word_character(c)).next().unwrap_or_default());
        let is_glued = follows_string && !first.is_spaced && first.kind == TokenKind::Name;
        let ends_with_name = tokens.last().is_some_and(|it| it.kind == TokenKind::Name);
        let has_macro_call =
            tokens.windows(2).any(|it| is_macro(self.word(&it[0])) && self.word(&it[1]) == "(");
        (is_glued || !(opens_text || has_macro_call || ends_with_name && tokens.len() == 1))
            .then_some(first)
    }

    /// Whether the first of two tokens begins a declaration, and is no flag with a name like that.
    fn is_keyword(&self, pair: &[Lexeme]) -> bool {
        Kind::suggested_by(self.word(&pair[0])).is_some()
            && !matches!(self.word(&pair[1]), ")" | "|")
    }

    /// Where a literal was meant to end, if its closing quote begins a continued line, and text
    /// follows that directly.
    fn end_before_next_line(&self, index: usize) -> Option<usize> {
        let literal = self.lexemes[index].span;
        self.lexemes
            .get(index + 1)
            .filter(|next| !next.is_spaced || !self.word(next).starts_with('"'))?;
        let meant = self.file.slice(literal).strip_suffix('"')?.trim_ascii_end();
        let end = literal.start() + meant.len();
        self.file.next_splice(end).filter(|&splice| splice < literal.end() && meant.len() > 1)?;
        Some(end)
    }
}

/// How much of a string that runs to the end of its line was meant to be in it.
fn meant_length(string: &str) -> usize {
    let comment = ["//", "/*"].iter().filter_map(|opening| string.find(opening)).min();
    let mut end =
        string.find([']', '}', ';', '{']).into_iter().chain(comment).min().unwrap_or(string.len());
    // The attribute's own `)` is the last before its `]`.
    if string[end..].starts_with(']') {
        end = string[..end].rfind(')').unwrap_or(end);
    }
    string[..end].trim_ascii_end().len()
}
