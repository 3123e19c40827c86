//! Reads the text along a trace that an earlier preprocessor left.

use std::sync::Arc;

use rootsig::limits::MAX_PREPROCESSED_BYTES;
use rustc_hash::FxHashSet;

use super::trace::{Step, Stretch, Trace};
use super::{Macro, Opened, Preprocessor, Storage, Token};
use crate::ast::symbol::Symbol;
use crate::headers::finder::Finder;
use crate::options::Options;
use crate::source::cache::MacroState;
use crate::source::cost;
use crate::source::lexer::Lexeme;
use crate::source::outline::{Segment, SegmentKind};

#[derive(Default)]
pub(super) struct Retrace<'a> {
    file: u32,
    /// What remains of the current stretch, and of its current text.
    steps: &'a [Step],
    text: &'a [Lexeme],
    is_sure: bool,
    is_row_major: bool,
}

impl<'a> Preprocessor<'a> {
    /// A preprocessor with no macros, that has no tokens until it [begins](Self::begin) a stretch.
    pub fn retracing(
        finder: &'a Finder,
        options: &'a Options,
        storage: &'a Storage,
        trace: &'a Trace,
    ) -> Self {
        let mut this = Self::blank(finder, options, storage);
        for file in &trace.source_map.files {
            let id = this.source_map.add(Arc::clone(file));
            this.files.push(Opened { file, id });
        }
        this.macros.reserve(trace.steps.len());
        this.names.reserve(trace.steps.len());
        this
    }

    pub fn begin(&mut self, stretch: Stretch<'a>) {
        self.replay.file = stretch.file;
        self.replay.steps = stretch.steps;
    }

    /// Obeys a stretch's directives, and skips its text.
    pub fn pass(&mut self, stretch: Stretch<'a>) {
        let opened = self.files[stretch.file as usize];
        for &step in stretch.steps {
            self.take_step(opened, step);
        }
    }

    pub(super) fn next_retraced(&mut self) -> Option<Token<'a>> {
        let opened = self.files[self.replay.file as usize];
        while !self.has_stopped {
            if let Some(&lexeme) = self.replay.text.split_off_first() {
                return Some(opened.token(lexeme, None));
            }
            let &step = self.replay.steps.split_off_first()?;
            let segment = self.take_step(opened, step);
            if segment.kind == SegmentKind::Text {
                self.replay.is_sure = step.is_sure;
                self.replay.text = opened.file.lexemes(segment);
                let tokens = self.replay.text.len() * cost::TEXT_TOKEN;
                self.charge(segment.body.range().len() + tokens, opened.place(segment.head));
            }
        }
        None
    }

    fn take_step(&mut self, opened: Opened<'a>, step: Step) -> &'a Segment {
        let segment = &opened.file.segments[step.segment as usize];
        match segment.kind {
            SegmentKind::Text => {}
            SegmentKind::Define => {
                self.define(opened, segment, (!step.is_sure).then(|| opened.place(segment.body)));
            }
            SegmentKind::Pragma if opened.word(segment, 0) == Some("pack_matrix") => {
                self.replay.is_row_major = opened.word(segment, 2) == Some("row_major");
            }
            _ => self.obey(opened, segment),
        }
        segment
    }

    /// Brings `state` up to date with a stretch that has just been read or passed.
    pub fn note_macros(&self, stretch: Stretch, state: &mut MacroState) {
        let opened = self.files[stretch.file as usize];
        for step in stretch.steps {
            let segment = &opened.file.segments[step.segment as usize];
            let changed = match segment.kind {
                SegmentKind::Define => {
                    let (name, definition) = opened.file.fingerprint(segment, step.is_sure);
                    state.set(name, Some(definition));
                    None
                }
                SegmentKind::Undef => opened.word(segment, 0),
                SegmentKind::Pragma if opened.word(segment, 0) == Some("pop_macro") => {
                    opened.word(segment, 2).map(|name| name.trim_matches('"'))
                }
                _ => None,
            };
            if let Some(name) = changed {
                state.set(Symbol::of(name), self.macro_named(name).map(|it| it.fingerprint().1));
            }
        }
    }

    /// Runs `read`, and also gives the names that it looked up among the macros.
    pub fn watched<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, FxHashSet<Symbol>) {
        self.asked = Some(FxHashSet::default());
        let result = read(self);
        (result, self.asked.take().unwrap_or_default())
    }

    pub fn note_asked(&mut self, name: &str) {
        if let Some(asked) = &mut self.asked {
            asked.insert(Symbol::of(name));
        }
    }

    /// Whether a token would be there whatever the profile and the missing headers may be.
    pub fn is_sure_of(&self, token: &Token) -> bool {
        const NEAREST: usize = 8;
        let mut expansions = self.source_map.chain(token.expansion).take(NEAREST);
        self.replay.is_sure && expansions.all(|expansion| expansion.guess.is_none())
    }

    /// What `#pragma pack_matrix` last said.
    pub fn is_row_major(&self) -> bool {
        self.replay.is_row_major
    }

    /// All but the macros that bears on what later text comes to.
    pub fn setting(&self) -> (bool, usize) {
        (self.is_row_major(), self.counter())
    }

    pub fn counter(&self) -> usize {
        self.expander.counter
    }

    pub fn set_counter(&mut self, counter: usize) {
        self.expander.counter = counter;
    }

    /// The work so far, as it counts against the limit.
    pub fn spent(&self) -> usize {
        MAX_PREPROCESSED_BYTES - self.bytes_left
    }
}

impl Macro<'_> {
    /// Its name, and what stands for its definition.
    pub fn fingerprint(self) -> (Symbol, u64) {
        self.home.file.fingerprint(self.segment, self.guess.is_none())
    }
}

impl<'a> Opened<'a> {
    /// One of the tokens after a directive's name.
    pub(super) fn word(self, segment: &'a Segment, index: usize) -> Option<&'a str> {
        self.file.lexemes(segment).get(index).map(|it| self.file.slice(it.span))
    }
}
