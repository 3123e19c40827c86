//! A shader's macros, and all else that expanding them needs: its files, its budget and its reports.

use std::hash::Hash;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Setting};
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_PREPROCESSED_BYTES};
use rootsig::text::{nearest, quote};
use rustc_hash::{FxHashMap, FxHashSet};

use super::token::{Opened, Storage, Token};
use crate::ast::symbol::Symbol;
use crate::options::Options;
use crate::source::file::File;
use crate::source::lexer::{Lexeme, TokenKind};
use crate::source::map::{Branch, ExpansionId, FileSpan, SourceMap};
use crate::source::mapped_text::{Run, Spelling};
use crate::source::outline::{Segment, SegmentKind};

/// Bounds on the search for the macro that an undefined name was meant to be.
const SUGGESTIONS: usize = 8;
const LONGEST_SUGGESTION: usize = 48;
const MOST_CANDIDATES: usize = 10_000;

#[derive(Clone, Copy)]
pub(crate) struct Macro<'a> {
    pub name: Lexeme,
    pub home: Opened<'a>,
    pub segment: &'a Segment,
    pub(super) branch: Branch,
    pub(super) was_used: bool,
    pub(super) is_expanding: bool,
}

impl<'a> Macro<'a> {
    pub fn name_token(self) -> Token<'a> {
        self.home.token(self.name, None)
    }

    /// Its name, and what stands for its definition.
    pub fn fingerprint(self) -> (Symbol, u64) {
        self.home.file.fingerprint(self.segment, self.branch.doubt.is_none())
    }
}

/// Tokens that are read before any more of the files.
pub(super) struct Context<'a> {
    pub tokens: std::vec::IntoIter<Token<'a>>,
    /// The macro that they are the expansion of, which does not expand among them.
    pub owner: Option<usize>,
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

    /// Every definition that was met, and the current one for each name.
    pub(super) macros: Vec<Macro<'a>>,
    pub(super) names: FxHashMap<&'a str, usize>,
    pushed_macros: FxHashMap<&'a str, Vec<Option<usize>>>,
    /// The names that have been looked up among the macros, while someone wants to know.
    pub(super) lookups: Option<FxHashSet<Symbol>>,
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
    /// One with no files, and room for so many macros.
    pub(super) fn new(options: &'a Options, storage: &'a Storage, macros: usize) -> Self {
        Self {
            options,
            storage,
            source_map: SourceMap::default(),
            files: Vec::new(),
            built: Vec::new(),
            macros: Vec::with_capacity(macros),
            names: FxHashMap::with_capacity_and_hasher(macros, Default::default()),
            pushed_macros: FxHashMap::default(),
            lookups: None,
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
            SegmentKind::Define => self.define(home, segment, branch),
            SegmentKind::Undef => {
                if let Some(name) = self.macro_name(home, segment) {
                    self.names.remove(name);
                }
            }
            SegmentKind::Pragma if !self.options.is_fxc() => self.push_or_pop_macro(home, segment),
            _ => {}
        }
    }

    fn define(&mut self, home: Opened<'a>, segment: &'a Segment, branch: Branch) {
        let Some(name) = segment.first.filter(|first| first.kind == TokenKind::Name) else {
            return self.error(home.place(segment.head), None, "`#define` needs a macro's name");
        };
        self.names.insert(home.file.slice(name.span), self.macros.len());
        self.macros.push(Macro {
            name,
            home,
            segment,
            branch,
            was_used: false,
            is_expanding: false,
        });
    }

    fn push_or_pop_macro(&mut self, home: Opened<'a>, segment: &'a Segment) {
        let Some(name) = home.word(segment, 2).map(|name| name.trim_matches('"')) else { return };
        match home.word(segment, 0) {
            Some("push_macro") => {
                self.pushed_macros.entry(name).or_default().push(self.names.get(name).copied());
            }
            Some("pop_macro") => match self.pushed_macros.get_mut(name).and_then(Vec::pop) {
                Some(Some(index)) => _ = self.names.insert(name, index),
                Some(None) => _ = self.names.remove(name),
                None => {}
            },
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

    /// Notes that a result depends on whether a name is a macro, and on its definition.
    pub fn note_lookup(&mut self, name: &str) {
        if let Some(lookups) = &mut self.lookups {
            lookups.insert(Symbol::of(name));
        }
    }

    /// All but the macros that a text's expansion depends on.
    pub fn rules(&self) -> impl Hash + use<> {
        (self.options.is_fxc(), self.options.expands_before_pasting())
    }

    /// The work so far, as it counts against the limit.
    pub fn charged(&self) -> usize {
        MAX_PREPROCESSED_BYTES - self.bytes_left
    }

    /// The macro that a name stands for now.
    pub fn macro_named(&self, name: &str) -> Option<Macro<'a>> {
        self.names.get(name).map(|&index| self.macros[index])
    }

    /// The defined macro that `name` is a misspelling of. Only a shader's first few undefined
    /// names get an answer, since each is compared with every macro.
    pub fn macro_like(&mut self, name: &str) -> Option<&'a str> {
        self.suggestions_left = self.suggestions_left.checked_sub(1)?;
        if name.len() > LONGEST_SUGGESTION || self.names.len() > MOST_CANDIDATES {
            return None;
        }
        nearest(name, self.names.keys().map(|&name| (name, name)))
    }

    /// The macros that are defined now, in the order of their definitions.
    pub fn current_macros(&self) -> Vec<Macro<'a>> {
        let mut is_current = vec![false; self.macros.len()];
        for &index in self.names.values() {
            is_current[index] = true;
        }
        let mut current = Vec::with_capacity(self.names.len());
        current.extend(self.macros.iter().zip(is_current).filter(|it| it.1).map(|it| *it.0));
        current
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
