//! Cuts a text into directives and the text between them, by a scan for `#`, comments and strings.

use std::sync::OnceLock;

use rootsig::diagnostic::Span;
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_PREPROCESSED_BYTES};

use super::cost;
use super::definition::{Definition, Problem};
use super::lexer::{Lexeme, TokenKind, comment_length, is_blank, lex, line_length, string_length};
use crate::ast::symbol::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SegmentKind {
    Text,
    Define,
    Undef,
    Include,
    If(BranchTest),
    Elif(BranchTest),
    Else,
    Endif,
    Line,
    Pragma,
    Error,
    Ignored,
    Unknown,
}

impl SegmentKind {
    /// Whether it is text, or can change what later text comes to.
    pub fn bears_on_text(self) -> bool {
        matches!(self, Self::Text | Self::Define | Self::Undef | Self::Pragma)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BranchTest {
    Expression,
    Defined,
    Undefined,
}

pub(crate) struct Segment {
    pub kind: SegmentKind,
    /// A directive's `#` and name.
    pub head: Span,
    /// The rest of a directive, or all of a text.
    pub body: Span,
    /// For a branch of a conditional, the segment that ends it.
    pub branch_end: usize,
    /// Whether it has a word from which a signature could be declared.
    pub has_trigger: bool,
    /// The name in a `#define`, if it has one, and the symbol of that.
    pub macro_name: Option<Lexeme>,
    pub symbol: Symbol,
    /// Filled when first needed.
    pub lexemes: OnceLock<Box<[Lexeme]>>,
    pub definition: OnceLock<Box<Result<Definition, Problem>>>,
    pub fingerprint: OnceLock<u64>,
    /// Whether a condition holds while none of its names is a macro.
    pub holds_without_macros: OnceLock<bool>,
}

/// A text's segments, and the conditionals and comments in it that do not pair up.
pub(crate) fn outline(text: &str) -> (Vec<Segment>, Vec<Problem>) {
    let mut outliner = Outliner { text, segments: Vec::new(), problems: Vec::new() };
    outliner.cut();
    outliner.pair_conditionals();
    (outliner.segments, outliner.problems)
}

struct Outliner<'a> {
    text: &'a str,
    segments: Vec<Segment>,
    problems: Vec<Problem>,
}

impl Outliner<'_> {
    fn cut(&mut self) {
        let bytes = self.text.as_bytes();
        let mut at = 0;
        let mut text_start = 0;
        // The end of a comment that nothing but blanks and comments comes before.
        let mut indent_end = 0;
        while let Some(found) =
            memchr::memchr3(b'#', b'/', b'"', &bytes[at..]).map(|found| at + found)
        {
            let begins_line = || {
                let before = self.text[..found].trim_end_matches(is_blank);
                before.len() == indent_end || before.ends_with(['\n', '\r'])
            };
            if bytes[found] == b'#' && begins_line() {
                self.push_text(text_start..found);
                at = self.directive_end(found);
                self.push_directive(found..at);
                text_start = at;
                // Opening this file will exceed the limit, so the rest need not be cut.
                if self.segments.len() * cost::OUTLINED_SEGMENT > MAX_PREPROCESSED_BYTES {
                    break;
                }
            } else {
                let is_indent = bytes[found..].starts_with(b"/*") && begins_line();
                at = self.skip(found);
                if is_indent {
                    indent_end = at;
                }
            }
        }
        self.push_text(text_start..bytes.len());
    }

    /// The end of the comment, string or single character at `start`.
    fn skip(&mut self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        match &bytes[start..] {
            [b'/', b'/', rest @ ..] => start + 2 + line_length(rest),
            [b'/', b'*', rest @ ..] => comment_length(rest).map_or_else(
                || {
                    self.problems.push(Problem::new(
                        start..start + 2,
                        "this `/*` comment is never closed; add `*/`",
                    ));
                    bytes.len()
                },
                |length| start + 2 + length,
            ),
            [b'"', b'\'', ..]
                if bytes[..start].ends_with(b"'") || bytes[..start].ends_with(b"'\\") =>
            {
                start + 2
            }
            [b'"', rest @ ..] => start + 1 + string_length(rest).0,
            _ => start + 1,
        }
    }

    /// The line end after `at` that no comment hides.
    fn directive_end(&mut self, mut at: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut end = at + line_length(&bytes[at..]);
        while let Some(found) = memchr::memchr2(b'/', b'"', &bytes[at..end]) {
            at = self.skip(at + found);
            if at > end {
                end = at + line_length(&bytes[at..]);
            }
        }
        end
    }

    fn push(&mut self, kind: SegmentKind, head: Span, body: Span, macro_name: Option<Lexeme>) {
        self.segments.push(Segment {
            kind,
            head,
            body,
            branch_end: usize::MAX,
            has_trigger: false,
            macro_name,
            symbol: Symbol::of(macro_name.map_or("", |name| &self.text[name.span.range()])),
            lexemes: OnceLock::new(),
            definition: OnceLock::new(),
            fingerprint: OnceLock::new(),
            holds_without_macros: OnceLock::new(),
        });
    }

    fn push_text(&mut self, range: std::ops::Range<usize>) {
        if !self.text[range.clone()].trim_ascii_start().is_empty() {
            self.push(SegmentKind::Text, Span::at(range.start), range.into(), None);
        }
    }

    fn push_directive(&mut self, range: std::ops::Range<usize>) {
        let mut lexemes = lex(self.text, (range.start + 1..range.end).into());
        let Some(name) = lexemes.next() else { return };
        let kind = match &self.text[name.span.range()] {
            "define" => SegmentKind::Define,
            "undef" => SegmentKind::Undef,
            "include" => SegmentKind::Include,
            "if" => SegmentKind::If(BranchTest::Expression),
            "ifdef" => SegmentKind::If(BranchTest::Defined),
            "ifndef" => SegmentKind::If(BranchTest::Undefined),
            "elif" => SegmentKind::Elif(BranchTest::Expression),
            "elifdef" => SegmentKind::Elif(BranchTest::Defined),
            "elifndef" => SegmentKind::Elif(BranchTest::Undefined),
            "else" => SegmentKind::Else,
            "endif" => SegmentKind::Endif,
            "line" => SegmentKind::Line,
            "pragma" => SegmentKind::Pragma,
            "error" => SegmentKind::Error,
            "warning" | "ident" => SegmentKind::Ignored,
            // A line marker, as in a preprocessor's output.
            _ if name.kind == TokenKind::Number => SegmentKind::Ignored,
            _ => SegmentKind::Unknown,
        };
        let first = if kind == SegmentKind::Define { lexemes.next() } else { None };
        let macro_name = first.filter(|it| it.kind == TokenKind::Name);
        self.push(
            kind,
            (range.start..name.span.end()).into(),
            (name.span.end()..range.end).into(),
            macro_name,
        );
    }

    fn pair_conditionals(&mut self) {
        // For each open conditional, its first branch and its latest.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for index in 0..self.segments.len() {
            let Segment { kind, head, .. } = self.segments[index];
            let problem = match (kind, open.last_mut()) {
                (SegmentKind::If(_), _) => {
                    open.push((index, index));
                    continue;
                }
                (SegmentKind::Elif(_) | SegmentKind::Else | SegmentKind::Endif, None) => {
                    "has no `#if` before it"
                }
                (SegmentKind::Elif(_) | SegmentKind::Else, Some((_, latest)))
                    if self.segments[*latest].kind == SegmentKind::Else =>
                {
                    "comes after `#else`"
                }
                (
                    SegmentKind::Elif(_) | SegmentKind::Else | SegmentKind::Endif,
                    Some((_, latest)),
                ) => {
                    self.segments[std::mem::replace(latest, index)].branch_end = index;
                    if kind == SegmentKind::Endif {
                        open.pop();
                    }
                    continue;
                }
                _ => continue,
            };
            self.segments[index].kind = SegmentKind::Ignored;
            self.report(head, problem);
        }
        for (first, _) in open {
            self.report(self.segments[first].head, "is never closed; add an `#endif`");
        }
    }

    fn report(&mut self, head: Span, problem: &str) {
        if self.problems.len() <= MAX_DIAGNOSTICS {
            self.problems.push(Problem::new(
                head,
                format!("{} {problem}", rootsig::text::quote(&self.text[head.range()])),
            ));
        }
    }
}
