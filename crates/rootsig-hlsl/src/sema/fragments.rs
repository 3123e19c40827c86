//! Reads a shader's text as fragments, each of a header's only once for the macros that it depends on.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Report, Span};

use crate::ast::symbol::fingerprint;
use crate::ast::{Fragment, Scope, Spot};
use crate::preprocess::trace::{Stretch, Trace};
use crate::preprocess::{Replay, Storage, Tokens};
use crate::source::cost;
use crate::source::map::{FileSpan, SourceMap};
use crate::source::outline::SegmentKind;
use crate::syntax::{Words, parse};

/// A fragment in one shader.
pub(super) struct PlacedFragment {
    pub fragment: Arc<Fragment>,
    /// The file that it begins in.
    pub file: u32,
}

impl PlacedFragment {
    pub fn place(&self, spot: Spot) -> FileSpan {
        FileSpan { file: spot.file.unwrap_or(self.file), span: spot.span }
    }
}

/// The error is that of a limit.
pub(super) fn parse_all(trace: &Trace) -> Result<Vec<PlacedFragment>, Box<Report>> {
    let storage = Storage::default();
    let mut parser = FragmentParser {
        replay: Replay::new(trace, &storage),
        fragments: Vec::new(),
        unfinished: None,
    };
    for stretch in trace.steps.stretches() {
        parser.stretch(stretch);
        if parser.replay.expander.has_stopped {
            let limit = parser.replay.expander.reports.pop_if(|report| report.code == Code::Limit);
            return limit.map_or(Ok(Vec::new()), |report| Err(Box::new(report)));
        }
    }
    if let Some(words) = parser.unfinished.take() {
        parser.add(&words, 0);
    }
    Ok(parser.fragments)
}

struct FragmentParser<'a> {
    replay: Replay<'a>,
    fragments: Vec<PlacedFragment>,
    /// Words that end within a declaration, as they do before an `#include` in a struct.
    unfinished: Option<Words<'a>>,
}

impl<'a> FragmentParser<'a> {
    fn stretch(&mut self, stretch: Stretch<'a>) {
        let segments = &self.replay.expander.files[stretch.file as usize].file.segments;
        let mut kinds = stretch.steps.iter().map(|step| segments[step.segment as usize].kind);
        if !kinds.any(|kind| kind == SegmentKind::Text) {
            self.replay.skip(stretch);
        } else if stretch.file == SourceMap::MAIN_FILE || self.unfinished.is_some() {
            let mut words = self.unfinished.take().unwrap_or_else(|| Words::new(stretch.file));
            self.replay.begin(stretch);
            words.read(&mut self.replay);
            self.add_if_complete(words, 0);
        } else {
            self.shared_stretch(stretch);
        }
    }

    /// A stretch that other shaders may have too.
    fn shared_stretch(&mut self, stretch: Stretch<'a>) {
        let fragments = &self.replay.expander.files[stretch.file as usize].file.fragments;
        let setting =
            (self.replay.pack_matrix, self.replay.expander.counter, self.open_namespaces());
        let key = fingerprint((stretch.key(), setting, self.replay.expander.rules()));
        if let Some(fragment) = fragments.get(key, |it| self.replay.expander.macros.digest(it)) {
            self.replay.skip(stretch);
            self.replay.expander.counter = fragment.counter;
            self.replay.pack_matrix = fragment.pack_matrix;
            self.replay
                .expander
                .charge(fragment.cost, FileSpan { file: stretch.file, span: Span::at(0) });
            return self.fragments.push(PlacedFragment { fragment, file: stretch.file });
        }

        let charged = self.replay.expander.charged();
        let mut words = Words::new(stretch.file);
        self.replay.begin(stretch);
        let ((), lookups) = self.replay.with_lookups(|replay| words.read(replay));
        let cost = self.replay.expander.charged().saturating_sub(charged);
        if let Some(fragment) = self.add_if_complete(words, cost) {
            let weight = cost / cost::PARSED_TOKEN;
            fragments.keep(key, lookups, weight, fragment);
        }
    }

    fn add_if_complete(&mut self, words: Words<'a>, cost: usize) -> Option<Arc<Fragment>> {
        if words.is_complete() && !self.replay.expander.has_stopped {
            return Some(self.add(&words, cost));
        }
        self.unfinished = Some(words);
        None
    }

    fn add(&mut self, words: &Words, cost: usize) -> Arc<Fragment> {
        let (counter, pack_matrix) = (self.replay.expander.counter, self.replay.pack_matrix);
        let parsed = parse(words, self.open_namespaces());
        let fragment = Arc::new(Fragment { counter, pack_matrix, cost, ..parsed });
        self.fragments.push(PlacedFragment { fragment: Arc::clone(&fragment), file: words.file });
        fragment
    }

    fn open_namespaces(&self) -> &[Scope] {
        self.fragments.last().map_or(&[], |placed| &placed.fragment.open_namespaces)
    }
}
