//! A shader's macros, and all else that expanding them needs: its files, its budget and its reports.

use std::hash::Hash;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Setting};
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_PREPROCESSED_BYTES};
use rootsig::text::{nearest, quote};

use super::macros::{MacroId, Macros};
use super::token::{Opened, Storage, Token};
use crate::options::Options;
use crate::source::file::File;
use crate::source::lexer::TokenKind;
use crate::source::map::{Branch, ExpansionId, FileSpan, SourceMap};
use crate::source::mapped_text::{Run, Spelling};
use crate::source::outline::{Segment, SegmentKind};

/// Bounds on the search for the macro that an undefined name was meant to be.
const SUGGESTIONS: usize = 8;
const LONGEST_SUGGESTION: usize = 48;
const MOST_CANDIDATES: usize = 10_000;

/// Tokens that are read before any more of the files.
pub(super) struct Context<'a> {
    pub tokens: std::vec::IntoIter<Token<'a>>,
    /// The macro that they are the expansion of, which does not expand among them.
    pub owner: Option<MacroId>,
    /// Whether a blank is owed to the token after them.
    pub ends_spaced: bool,
}

/// What `#line` has said in the current file.
#[derive(Clone, Copy, Default)]
pub(super) struct Presumed<'a> {
    pub line_shift: i64,
    pub file_name: Option<&'a str>,
}

pub(crate) struct Expander<'a> {
    pub options: &'a Options,
    pub(super) storage: &'a Storage,
    pub source_map: SourceMap,
    /// The files of the source map, for as long as tokens last.
    pub files: Vec<Opened<'a>>,
    /// The origins of the tokens that `#` and `##` built.
    pub(super) built: Vec<Vec<Run>>,

    pub macros: Macros<'a>,
    /// Whether an include has failed, so that a macro may be undefined only for that reason.
    pub lacks_include: bool,

    pub(super) contexts: Vec<Context<'a>>,
    /// How many token lists are being expanded on their own.
    pub(super) depth: usize,
    /// Whether a blank is owed to the next token.
    pub(super) owes_blank: bool,
    /// What `__COUNTER__` comes to next.
    pub counter: usize,
    pub(super) presumed: Presumed<'a>,
    /// Set within a signature or a condition, where a malformed macro call matters.
    pub is_strict: bool,

    pub(super) tokens_produced: usize,
    bytes_left: usize,
    suggestions_left: usize,
    /// Whether a limit was exceeded, after which there are no more tokens.
    pub has_stopped: bool,
    pub reports: Vec<Report>,
}

impl<'a> Expander<'a> {
    /// One with no files.
    pub(super) fn new(options: &'a Options, storage: &'a Storage) -> Self {
        Self {
            options,
            storage,
            source_map: SourceMap::default(),
            files: Vec::new(),
            built: Vec::new(),
            macros: Macros::default(),
            lacks_include: false,
            contexts: Vec::new(),
            depth: 0,
            owes_blank: false,
            counter: 0,
            presumed: Presumed::default(),
            is_strict: false,
            tokens_produced: 0,
            bytes_left: MAX_PREPROCESSED_BYTES,
            suggestions_left: SUGGESTIONS,
            has_stopped: false,
            reports: Vec::new(),
        }
    }

    pub(super) fn add_file(&mut self, file: &'a Arc<File>) -> Opened<'a> {
        *self.files.push_mut(Opened { file, id: self.source_map.add(Arc::clone(file)) })
    }

    /// Obeys a directive if it changes the macros.
    pub(super) fn update_macros(&mut self, home: Opened<'a>, segment: &'a Segment, branch: Branch) {
        match segment.kind {
            SegmentKind::Define if segment.macro_name.is_some() => {
                self.macros.define(home, segment, branch);
            }
            SegmentKind::Define => {
                self.error(home.place(segment.head), None, "`#define` needs a macro's name");
            }
            SegmentKind::Undef => {
                if let Some(name) = self.macro_name(home, segment) {
                    self.macros.undefine(name);
                }
            }
            SegmentKind::Pragma if !self.options.is_fxc() => {
                let name = home.word(segment, 2).map(|name| name.trim_matches('"'));
                match home.word(segment, 0).zip(name) {
                    Some(("push_macro", name)) => self.macros.push(name),
                    Some(("pop_macro", name)) => self.macros.pop(name),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// The name after `#undef` or `#ifdef`.
    pub(super) fn macro_name(&mut self, home: Opened<'a>, segment: &'a Segment) -> Option<&'a str> {
        let name = home.file.lexemes(segment).first().filter(|it| it.kind == TokenKind::Name);
        if name.is_none() {
            let message = format!("{} needs a macro's name", quote(home.file.slice(segment.head)));
            self.error(home.place(segment.head), None, message);
        }
        name.map(|name| home.file.slice(name.span))
    }

    /// All but the macros that a text's expansion depends on.
    pub fn rules(&self) -> impl Hash + use<> {
        (self.options.is_fxc(), self.options.expands_before_pasting(), self.macros.push_history)
    }

    /// The work so far, as it counts against the limit.
    pub fn charged(&self) -> usize {
        MAX_PREPROCESSED_BYTES - self.bytes_left
    }

    /// The defined macro that `name` is a misspelling of. Only a shader's first few undefined
    /// names get an answer, since each is compared with every macro.
    pub fn macro_like(&mut self, name: &str) -> Option<&'a str> {
        self.suggestions_left = self.suggestions_left.checked_sub(1)?;
        if name.len() > LONGEST_SUGGESTION || self.macros.len() > MOST_CANDIDATES {
            return None;
        }
        nearest(name, self.macros.current().into_iter().map(|it| (it.name().text, it.name().text)))
    }

    /// Where each stretch of a token's text is spelt.
    pub fn runs<'s>(&'s self, token: &Token, single: &'s mut Option<Run>) -> &'s [Run] {
        if let Some(index) = token.built {
            return &self.built[index as usize];
        }
        let spelling =
            if token.kind == TokenKind::String { Spelling::Quoted } else { Spelling::Bare };
        std::slice::from_ref(single.insert(Run {
            start: 0,
            place: token.place,
            expansion: token.expansion,
            spelling,
        }))
    }

    /// Counts work against the limit on preprocessed bytes.
    pub fn charge(&mut self, bytes: usize, place: FileSpan) {
        match self.bytes_left.checked_sub(bytes) {
            Some(left) => self.bytes_left = left,
            None if self.has_stopped => {}
            None => {
                let limit = MAX_PREPROCESSED_BYTES >> 20;
                self.stop(
                    place,
                    None,
                    format!(
                        "includes and macros exceed the limit of {limit} MiB of preprocessed text"
                    ),
                );
            }
        }
    }

    pub fn report(
        &self,
        code: Code,
        place: FileSpan,
        expansion: Option<ExpansionId>,
        message: impl Into<String>,
    ) -> Report {
        let report = Diagnostic::new(code, self.source_map.locate(place), message);
        self.source_map.with_uses(report, expansion, None)
    }

    #[cold]
    pub(super) fn error(
        &mut self,
        place: FileSpan,
        expansion: Option<ExpansionId>,
        message: impl Into<String>,
    ) {
        self.push_report(self.report(Code::Preprocessor, place, expansion, message));
    }

    /// Reports an error whose message ends with the advice to define a macro.
    #[cold]
    pub(super) fn undefined_error(
        &mut self,
        place: FileSpan,
        expansion: Option<ExpansionId>,
        message: String,
    ) {
        // A missing header may be what would have defined it.
        if !self.lacks_include {
            let report = self.report(Code::Preprocessor, place, expansion, message);
            self.push_report(report.with_remedy(Setting::Define, None));
        }
    }

    pub fn push_report(&mut self, report: Report) {
        if self.has_stopped {
            return;
        }
        self.has_stopped = self.reports.len() == MAX_DIAGNOSTICS;
        self.reports.push(match self.has_stopped {
            true => Diagnostic::new(
                Code::Limit,
                report.place,
                format!("over {MAX_DIAGNOSTICS} errors; the rest are not shown"),
            ),
            false => report,
        });
    }

    /// Reports that a limit was exceeded, and ends the stream.
    #[cold]
    pub fn stop(&mut self, place: FileSpan, expansion: Option<ExpansionId>, message: String) {
        self.push_report(self.report(Code::Limit, place, expansion, message));
        self.has_stopped = true;
    }
}
