//! The C preprocessor, as a stream of tokens that know their origins.
//!
//! Every directive is obeyed, but text is skipped unless it could declare a signature.

mod condition;
mod directive;
mod expand;
mod include;
mod replay;
mod substitute;
pub mod trace;

use std::borrow::Cow;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Setting, Source, Span};
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_PREPROCESSED_BYTES};
use rootsig::text::nearest;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use crate::ast::symbol::Symbol;
use crate::headers::finder::Finder;
use crate::options::{Compiler, Options, PREDEFINED, Profile};
use crate::source::cost;
use crate::source::file::File;
use crate::source::lexer::{Lexeme, TokenKind};
use crate::source::map::{ExpansionId, FileSpan, SourceMap};
use crate::source::mapped_text::{Run, Spelling};
use crate::source::outline::{Segment, SegmentKind};
use trace::{Branches, Step, Steps};

/// Bounds on the search for the macro that an undefined name was meant to be.
const SUGGESTIONS: usize = 8;
const LONGEST_SUGGESTION: usize = 48;
const MOST_CANDIDATES: usize = 10_000;

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub is_spaced: bool,
    /// Whether it was met inside the expansion of the macro that it names, and so never expands.
    is_inert: bool,
    /// Where it is spelt; for a token that was built, where it begins.
    pub place: FileSpan,
    pub expansion: Option<ExpansionId>,
    /// For a token that `#` or `##` built, its index in [`Preprocessor::built`].
    built: Option<u32>,
}

impl Token<'_> {
    pub fn is_unclosed_string(&self) -> bool {
        self.kind == TokenKind::Other && self.text.starts_with('"')
    }
}

/// What tokens borrow from.
#[derive(Default)]
pub(crate) struct Storage {
    files: Arena<Arc<File>>,
    texts: Arena<String>,
}

/// A file, with its index in the source map.
#[derive(Clone, Copy)]
pub(crate) struct Opened<'a> {
    pub file: &'a File,
    pub id: u32,
}

impl<'a> Opened<'a> {
    fn place(self, span: Span) -> FileSpan {
        FileSpan { file: self.id, span }
    }

    pub fn token(self, lexeme: Lexeme, expansion: Option<ExpansionId>) -> Token<'a> {
        let Lexeme { kind, is_spaced, span } = lexeme;
        Token {
            kind,
            text: self.file.slice(span),
            is_spaced,
            is_inert: false,
            place: self.place(span),
            expansion,
            built: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Macro<'a> {
    pub name: Lexeme,
    pub home: Opened<'a>,
    pub segment: &'a Segment,
    guess: Option<FileSpan>,
    /// Whether it was defined under a condition, or from outside the files.
    is_conditional: bool,
    was_used: bool,
    is_expanding: bool,
}

impl<'a> Macro<'a> {
    pub fn name_token(self) -> Token<'a> {
        self.home.token(self.name, None)
    }
}

/// A file that is being read.
struct Frame<'a> {
    opened: Opened<'a>,
    next_segment: usize,
    /// What remains of the current text.
    text: &'a [Lexeme],
    /// The conditionals that were open when the file began.
    outer_conditionals: usize,
    /// What `#line` adds to line numbers, and the file name that it gave.
    line_shift: i64,
    presumed_name: Option<&'a str>,
}

struct Conditional<'a> {
    has_taken_branch: bool,
    /// Whether it, and each that it is within, is an include guard.
    is_guard: bool,
    guess: Option<FileSpan>,
    /// The first name that its tests met and that no macro had.
    undefined: Option<&'a str>,
    /// Whether a missing header could have had another of its branches taken.
    is_doubtful: bool,
}

impl Conditional<'_> {
    fn is_sure(&self) -> bool {
        self.guess.is_none() && !self.is_doubtful
    }
}

pub(crate) struct Preprocessor<'a> {
    finder: &'a Finder,
    options: &'a Options,
    storage: &'a Storage,
    pub source_map: SourceMap,
    /// The files of the source map, for as long as tokens last.
    pub files: Vec<Opened<'a>>,
    /// The origins of the tokens that `#` and `##` built.
    built: Vec<Vec<Run>>,

    frames: Vec<Frame<'a>>,
    conditionals: Vec<Conditional<'a>>,
    pub branches: Branches,
    /// How many of their directives and `#endif`s have been met, taken or not.
    pub branches_met: usize,
    includes: include::Includes<'a>,
    /// Every definition that was met, and the current one for each name.
    macros: Vec<Macro<'a>>,
    names: FxHashMap<&'a str, usize>,
    pushed_macros: FxHashMap<&'a str, Vec<Option<usize>>>,
    expander: expand::Expander<'a>,
    /// The way that it has come, and for one that follows another's, what is left of that.
    pub steps: Steps,
    replay: replay::Retrace<'a>,
    /// The names that have been looked up among the macros, while that is [watched](Self::watched).
    asked: Option<FxHashSet<Symbol>>,

    /// Whether a macro could declare a signature, so that no text may be skipped.
    has_declaring_macro: bool,
    /// Set while the caller is within a declaration, and so needs all text.
    pub wants_all_text: bool,
    /// Set while the caller is within a signature, where a malformed macro call matters.
    pub is_strict: bool,
    bytes_left: usize,
    suggestions_left: usize,
    /// Whether a limit was passed, after which there are no more tokens.
    pub has_stopped: bool,
    pub reports: Vec<Report>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        finder: &'a Finder,
        options: &'a Options,
        storage: &'a Storage,
        main: &Arc<Source>,
    ) -> Self {
        let mut this = Self::blank(finder, options, storage);
        let main = this.open(Arc::new(File::new(Arc::clone(main))));
        if options.compiler == Compiler::Dxc {
            this.predefine(finder.made_up("<built-in>", PREDEFINED), false);
            let profile = options.profile.unwrap_or(Profile::NONE).definitions();
            this.predefine(finder.made_up("<built-in>", &profile), options.profile.is_none());
        }
        for define in &options.defines {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            let line = format!("#define {name} {value}").replace(['\r', '\n'], " ");
            this.predefine(finder.made_up("<command line>", &line), false);
        }
        this.enter(main);
        this
    }

    fn blank(finder: &'a Finder, options: &'a Options, storage: &'a Storage) -> Self {
        Self {
            finder,
            options,
            storage,
            source_map: SourceMap::default(),
            files: Vec::new(),
            built: Vec::new(),
            frames: Vec::new(),
            conditionals: Vec::new(),
            branches: Branches::default(),
            branches_met: 0,
            includes: Default::default(),
            macros: Vec::new(),
            names: FxHashMap::with_capacity_and_hasher(100, Default::default()),
            pushed_macros: FxHashMap::default(),
            expander: Default::default(),
            steps: Steps::default(),
            replay: Default::default(),
            asked: None,
            has_declaring_macro: false,
            wants_all_text: false,
            is_strict: false,
            bytes_left: MAX_PREPROCESSED_BYTES,
            suggestions_left: SUGGESTIONS,
            has_stopped: false,
            reports: Vec::new(),
        }
    }

    /// The file that was given, rather than included.
    pub const MAIN_FILE: u32 = 0;

    fn predefine(&mut self, file: Arc<File>, is_guess: bool) {
        let opened = self.open(file);
        for (index, segment) in opened.file.segments.iter().enumerate() {
            if segment.kind == SegmentKind::Define {
                self.steps.push(opened.id, Step { segment: index as u32, is_sure: !is_guess });
                self.define(opened, segment, is_guess.then(|| opened.place(segment.body)));
            }
        }
    }

    fn open(&mut self, file: Arc<File>) -> Opened<'a> {
        let id = self.source_map.add(Arc::clone(&file));
        let opened = Opened { file: self.storage.files.alloc(file), id };
        self.files.push(opened);
        self.charge(opened.file.segments.len() * cost::OUTLINED_SEGMENT, opened.place(Span::at(0)));
        for problem in &opened.file.problems {
            self.error(opened.place(problem.span), None, &problem.message);
        }
        opened
    }

    fn enter(&mut self, opened: Opened<'a>) {
        let outer_conditionals = self.conditionals.len();
        self.frames.push(Frame {
            opened,
            next_segment: 0,
            text: &[],
            outer_conditionals,
            line_shift: 0,
            presumed_name: None,
        });
    }

    /// The next token of the files' text, obeying the directives before it.
    fn next_in_files(&mut self) -> Option<Token<'a>> {
        while !self.has_stopped {
            let Some(frame) = self.frames.last_mut() else { return self.next_retraced() };
            let opened = frame.opened;
            if let Some(&lexeme) = frame.text.split_off_first() {
                return Some(opened.token(lexeme, None));
            }
            let Some(segment) = opened.file.segments.get(frame.next_segment) else {
                self.conditionals.truncate(frame.outer_conditionals);
                self.frames.pop();
                continue;
            };
            if segment.kind.bears_on_text() {
                let is_sure = self.conditionals.last().is_none_or(Conditional::is_sure);
                self.steps.push(opened.id, Step { segment: frame.next_segment as u32, is_sure });
            }
            frame.next_segment += 1;
            let is_read = segment.kind != SegmentKind::Text
                || segment.has_trigger
                || self.has_declaring_macro
                || self.wants_all_text
                || self.expander.is_in_call;
            if is_read && segment.kind == SegmentKind::Text {
                frame.text = opened.file.lexemes(segment);
            }
            let bytes = if is_read { segment.body.range().len() } else { 0 };
            let cost = cost::VISITED_SEGMENT + bytes + frame.text.len() * cost::TEXT_TOKEN;
            self.charge(cost, opened.place(segment.head));
            if segment.kind != SegmentKind::Text && !self.has_stopped {
                self.obey(opened, segment);
            }
        }
        None
    }

    /// Whether the branch that begins with this segment was ever entered.
    pub fn has_taken(&self, opened: Opened, branch: usize) -> bool {
        self.branches.taken.contains(&(opened.id, branch))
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

    /// The `#if` that chose the current text by the shader profile, when none was given.
    pub fn guess(&self) -> Option<FileSpan> {
        self.conditionals.last()?.guess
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
    fn error(
        &mut self,
        place: FileSpan,
        expansion: Option<ExpansionId>,
        message: impl Into<Cow<'a, str>>,
    ) {
        self.push_report(self.report(Code::Preprocessor, place, expansion, message.into()));
    }

    /// Reports an error whose message ends with the advice to define a macro.
    #[cold]
    fn undefined_error(
        &mut self,
        place: FileSpan,
        expansion: Option<ExpansionId>,
        message: String,
    ) {
        // A missing header may be what would have defined it.
        if !self.lacks_include() {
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

    /// Reports that a limit was passed, and ends the stream.
    #[cold]
    pub fn stop(&mut self, place: FileSpan, expansion: Option<ExpansionId>, message: String) {
        self.push_report(self.report(Code::Limit, place, expansion, message));
        self.has_stopped = true;
    }
}
