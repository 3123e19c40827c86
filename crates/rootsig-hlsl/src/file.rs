//! A file cut into directives and the text between them.
//!
//! Most of a shader has no bearing on its signature. So a file is outlined by a scan that looks
//! only for `#`, comments and strings, and a segment is lexed when it is first needed. One outline
//! serves every shader that includes the file.

use std::sync::{Arc, OnceLock};

use memchr::memmem;
use rootsig::diagnostic::{Location, Source, Span};
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_PREPROCESSED_BYTES};

use crate::cost;
use crate::definition::{Definition, Problem};
use crate::lexer::{Lexeme, TokenKind, comment_length, lex, line_length, string_length};

pub(crate) struct File {
    pub source: Arc<Source>,
    /// The text without its line splices, if it has any.
    joined: Option<String>,
    /// For each splice, where it was in the joined text, and the bytes removed up to its end.
    splices: Vec<(u32, u32)>,
    pub segments: Vec<Segment>,
    /// Conditionals that do not pair up, and a comment that never ends.
    pub problems: Vec<Problem>,
}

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
    /// The first token of a `#define`.
    pub first: Option<Lexeme>,
    lexemes: OnceLock<Box<[Lexeme]>>,
    definition: OnceLock<Box<Result<Definition, Problem>>>,
}

impl File {
    pub fn new(source: Arc<Source>) -> Self {
        let (joined, splices) = remove_splices(&source);
        let mut outliner = Outliner {
            text: joined.as_deref().unwrap_or(source.text()),
            segments: Vec::new(),
            problems: Vec::new(),
        };
        outliner.cut();
        outliner.pair_conditionals();
        let Outliner { segments, problems, .. } = outliner;
        let mut file = Self { source, joined, splices, segments, problems };
        file.find_triggers();
        file
    }

    /// The text that spans in segments and lexemes refer to.
    pub fn text(&self) -> &str {
        self.joined.as_deref().unwrap_or(self.source.text())
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text()[span.range()]
    }

    pub fn lexemes<'a>(&'a self, segment: &'a Segment) -> &'a [Lexeme] {
        segment.lexemes.get_or_init(|| lex(self.text(), segment.body).collect())
    }

    pub fn definition<'a>(&'a self, segment: &'a Segment) -> Result<&'a Definition, &'a Problem> {
        Result::as_ref(
            segment
                .definition
                .get_or_init(|| Box::new(Definition::parse(self.text(), self.lexemes(segment)))),
        )
    }

    /// Where a span of [`Self::text`] is in the file as it was saved.
    pub fn saved_span(&self, span: Span) -> Span {
        let saved = |offset: usize| {
            let before = self.splices.partition_point(|&(at, _)| at as usize <= offset);
            offset + before.checked_sub(1).map_or(0, |last| self.splices[last].1 as usize)
        };
        let end = span.end().checked_sub(1).map_or(0, |last| saved(last) + 1);
        (saved(span.start()).min(end)..end).into()
    }

    /// Where an offset in the file as it was saved is in [`Self::text`].
    pub fn joined_offset(&self, saved: usize) -> usize {
        let before =
            self.splices.partition_point(|&(at, removed)| (at + removed) as usize <= saved);
        let offset = saved - before.checked_sub(1).map_or(0, |last| self.splices[last].1 as usize);
        self.splices.get(before).map_or(offset, |&(next, _)| offset.min(next as usize))
    }

    /// Where the first line splice from `offset` on was.
    pub fn next_splice(&self, offset: usize) -> Option<usize> {
        let before = self.splices.partition_point(|&(at, _)| (at as usize) < offset);
        self.splices.get(before).map(|&(at, _)| at as usize)
    }

    pub fn locate(&self, span: Span) -> Location {
        self.source.at(self.saved_span(span))
    }

    fn find_triggers(&mut self) {
        let mut suspects = Vec::new();
        for needle in ["ignature", "IGNATURE", "__COUNTER__"] {
            let hits = memmem::find_iter(self.text().as_bytes(), needle);
            suspects.extend(
                hits.map(|hit| self.segments.partition_point(|segment| segment.body.end() <= hit)),
            );
            suspects.dedup();
        }
        for index in suspects {
            let Some(segment) = self.segments.get(index) else { continue };
            let has_trigger = self
                .lexemes(segment)
                .iter()
                .any(|it| it.kind == TokenKind::Name && is_trigger(self.slice(it.span)));
            self.segments[index].has_trigger = has_trigger;
        }
    }
}

/// The keywords that declare a signature, the end of one that `##` might complete, and the one
/// macro whose every use counts.
fn is_trigger(word: &str) -> bool {
    matches!(word, "GlobalRootSignature" | "LocalRootSignature" | "Signature" | "__COUNTER__")
        || word.eq_ignore_ascii_case("RootSignature")
}

fn remove_splices(source: &Source) -> (Option<String>, Vec<(u32, u32)>) {
    let text = source.text();
    let mut joined = String::new();
    let mut splices = Vec::new();
    let mut copied = 0;
    for backslash in memchr::memchr_iter(b'\\', text.as_bytes()) {
        let rest = text[backslash + 1..].trim_start_matches([' ', '\t']);
        let line_end = match rest.as_bytes() {
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            [] => 0,
            _ => continue,
        };
        // In Shift JIS, GBK and Big5 a character's second byte can be a backslash.
        if source.has_legacy_bytes() && text[..backslash].ends_with(|c: char| !c.is_ascii()) {
            continue;
        }
        joined.reserve(text.len() - copied);
        joined += &text[copied..backslash];
        copied = text.len() - rest.len() + line_end;
        splices.push((joined.len() as u32, (copied - joined.len()) as u32));
    }
    ((copied > 0).then(|| joined + &text[copied..]), splices)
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
                let is_blank =
                    |c: char| matches!(c, ' ' | '\t' | '\x0B' | '\x0C' | '\u{A0}' | '\u{FEFF}');
                let before = self.text[..found].trim_end_matches(is_blank);
                before.len() == indent_end || before.ends_with(['\n', '\r'])
            };
            if bytes[found] == b'#' && begins_line() {
                self.push_text(text_start..found);
                at = self.directive_end(found);
                self.push_directive(found..at);
                text_start = at;
                // Opening this file will pass the limit, so the rest need not be cut.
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

    fn push(&mut self, kind: SegmentKind, head: Span, body: Span, first: Option<Lexeme>) {
        self.segments.push(Segment {
            kind,
            head,
            body,
            branch_end: usize::MAX,
            has_trigger: false,
            first,
            lexemes: OnceLock::new(),
            definition: OnceLock::new(),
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
        self.push(
            kind,
            (range.start..name.span.end()).into(),
            (name.span.end()..range.end).into(),
            first,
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
                format!("{} {problem}", rootsig_text::quote(&self.text[head.range()])),
            ));
        }
    }
}
