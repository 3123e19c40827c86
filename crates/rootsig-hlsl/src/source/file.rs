//! A file cut into directives and the text between them.
//!
//! Most of a shader has no bearing on its signature. So a segment is lexed only when it is first
//! needed, and one outline serves every shader that includes the file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use memchr::memmem;
use rootsig::diagnostic::{Diagnostic, Location, Source, Span};
use rustc_hash::FxHashSet;

use super::cache::MacroKeyedCache;
use super::compiled::CompileCache;
use super::definition::{Definition, Problem};
use super::keyword::{self, Kind};
use super::lexer::{Lexeme, TokenKind, lex};
use super::outline::{BranchTest, Segment, SegmentKind, outline};
use super::targets::Targets;
use crate::ast::Fragment;
use crate::ast::symbol::fingerprint;

const COUNTER: &str = "__COUNTER__";

/// What a file keeps of its declarations, in tokens for each of its bytes. That is enough for
/// all of it in some ten variants.
const KEPT_TOKENS: usize = 4;

/// A smaller file keeps as much, since its macros may make far more tokens than it has.
const SMALL_FILE_BYTES: usize = 4096;

/// Macros, each with where its name is defined. Scans that find the same ones may share the list.
#[doc(hidden)]
pub type MacroNames = Arc<Vec<(String, Location)>>;

pub(crate) struct File {
    pub source: Arc<Source>,
    /// Where its includes are looked for first.
    pub folder: PathBuf,
    /// The text without its line splices, if it has any.
    joined: Option<String>,
    /// For each splice, where it was in the joined text, and the bytes removed up to its end.
    splices: Vec<(u32, u32)>,
    pub segments: Vec<Segment>,
    /// How many of those are a `#define`.
    pub definitions: usize,
    /// Conditionals that do not pair up, and a comment that never ends.
    pub problems: Vec<Problem>,
    pub targets: Targets,
    /// What is wrong with its `// rootsig:` comments.
    pub directive_mistakes: Vec<Diagnostic>,
    /// What the search of untaken branches learns of the file, for every shader that includes it.
    pub conditional_declarations: OnceLock<Vec<InBranch>>,
    pub piece_names: OnceLock<FxHashSet<Box<str>>>,
    /// What its stretches declare, for the macros that they have been read with.
    pub fragments: MacroKeyedCache<Arc<Fragment>>,
    /// Likewise, which of its macros hold signatures.
    pub signature_macros: MacroKeyedCache<MacroNames>,
    /// The signatures that have text from it.
    pub signatures: CompileCache,
}

/// A segment, and the innermost `#if`, `#elif` or `#else` that it is under, by their indices.
pub(crate) struct InBranch {
    pub segment: usize,
    pub branch: usize,
}

impl File {
    pub fn new(source: Arc<Source>) -> Self {
        let (joined, splices) = remove_splices(&source);
        let text = joined.as_deref().unwrap_or(source.text());
        let (segments, problems) = outline(text);
        let (comments, directive_mistakes) = rootsig::directive::read(text);
        let mut file = Self {
            targets: Targets::new(text, &segments, &comments),
            directive_mistakes,
            definitions: segments.iter().filter(|it| it.macro_name.is_some()).count(),
            folder: source.path().parent().map(Path::to_owned).unwrap_or_default(),
            signature_macros: MacroKeyedCache::new(source.text().len()),
            fragments: MacroKeyedCache::new(
                KEPT_TOKENS * source.text().len().max(SMALL_FILE_BYTES),
            ),
            source,
            joined,
            splices,
            segments,
            problems,
            conditional_declarations: OnceLock::new(),
            piece_names: OnceLock::new(),
            signatures: CompileCache::default(),
        };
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

    /// What stands for the whole of a `#define`.
    pub fn fingerprint(&self, segment: &Segment) -> u64 {
        *segment.fingerprint.get_or_init(|| fingerprint(self.slice(segment.body)))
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

    /// The index of the first segment that ends after `offset`.
    pub fn segment_at(&self, offset: usize) -> usize {
        self.segments.partition_point(|segment| segment.body.end() <= offset)
    }

    /// What is between a branch's directive and the next, as it was saved. `None` if that is blank,
    /// or has no end.
    pub fn text_of_branch(&self, index: usize) -> Option<Span> {
        let branch = &self.segments[index];
        let end = self.segments.get(branch.branch_end)?.head.start();
        let text = self.text()[branch.body.end()..end].trim_ascii_start();
        let start = end - text.len();
        let span = Span::from(start..start + text.trim_ascii_end().len());
        (!text.is_empty()).then(|| self.saved_span(span))
    }

    /// Whether the segment at `index` is the `#ifndef` of an include guard.
    pub fn is_guard(&self, index: usize) -> bool {
        let [test, define, ..] = &self.segments[index..] else { return false };
        // Only comments can follow a guard, and it holds more than its own macro.
        let is_around_all =
            test.branch_end > index + 2 && test.branch_end >= self.segments.len() - 2;
        let text = |lexeme: Lexeme| self.slice(lexeme.span);
        test.kind == SegmentKind::If(BranchTest::Undefined)
            && is_around_all
            && define.macro_name.is_some()
            && self.lexemes(test).first().copied().map(text) == define.macro_name.map(text)
    }

    fn find_triggers(&mut self) {
        let mut suspects = Vec::new();
        for trace in keyword::TRACES.into_iter().chain([COUNTER]) {
            for hit in memmem::find_iter(self.text().as_bytes(), trace) {
                let word = word_around(self.text(), hit);
                if is_trigger(word) || Kind::suggested_by(word).is_some() {
                    suspects.push(self.segment_at(hit));
                }
            }
        }
        suspects.sort_unstable();
        suspects.dedup();
        for index in suspects {
            if let Some(segment) = self.segments.get(index) {
                self.segments[index].has_trigger = self.has_trigger(self.lexemes(segment));
            }
        }
    }

    fn has_trigger(&self, lexemes: &[Lexeme]) -> bool {
        let word = |index: usize| lexemes.get(index).map_or("", |it| self.slice(it.span));
        // A name that is merely like a keyword, as `ROOT_SIGNATURE` is, must also stand like one.
        let stands_like_keyword = |index: usize| {
            matches!((word(index.wrapping_sub(1)), word(index + 1)), ("[" | ",", "("))
                || word(index + 2) == "="
        };
        (0..lexemes.len()).filter(|&index| lexemes[index].kind == TokenKind::Name).any(|index| {
            is_trigger(word(index))
                || stands_like_keyword(index) && Kind::suggested_by(word(index)).is_some()
        })
    }
}

/// The keywords that declare a signature, the end of one that `##` might complete, and the one
/// macro whose every use counts.
fn is_trigger(word: &str) -> bool {
    matches!(word, "Signature" | COUNTER) || Kind::declared_by(word).is_some()
}

/// The word that holds `offset`, or enough of it to show that it is no keyword.
fn word_around(text: &str, offset: usize) -> &str {
    let most = keyword::LENGTHS.end() + 1;
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let before = text[..offset].bytes().rev().take(most).take_while(is_in_word).count();
    let after = text[offset..].bytes().take(most).take_while(is_in_word).count();
    &text[offset - before..offset + after]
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
