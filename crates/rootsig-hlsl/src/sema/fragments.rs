//! Reads a shader's text as fragments, each of a header's only once for the macros that it depends on.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Report, Span};

use crate::ast::symbol::fingerprint;
use crate::ast::{Fragment, Scope};
use crate::headers::finder::Finder;
use crate::options::Options;
use crate::preprocess::trace::{Stretch, Trace};
use crate::preprocess::{Preprocessor, Storage};
use crate::source::cache::{CacheKey, MacroState};
use crate::source::cost;
use crate::source::map::FileSpan;
use crate::source::outline::SegmentKind;
use crate::syntax::{Words, parse};

/// A fragment in one shader.
pub(super) struct PlacedFragment {
    pub fragment: Arc<Fragment>,
    /// The file that it begins in.
    pub file: u32,
}

/// The error is that of a limit.
pub(super) fn read(
    finder: &Finder,
    options: &Options,
    trace: &Trace,
) -> Result<Vec<PlacedFragment>, Box<Report>> {
    let storage = Storage::default();
    let mut parser = FragmentParser {
        preprocessor: Preprocessor::retracing(finder, options, &storage, trace),
        macros: MacroState::with_capacity(trace.steps.len()),
        fragments: Vec::new(),
        unfinished: None,
    };
    for stretch in trace.steps.stretches() {
        parser.stretch(stretch);
        if parser.preprocessor.has_stopped {
            let limit = parser.preprocessor.reports.pop_if(|report| report.code == Code::Limit);
            return limit.map_or(Ok(Vec::new()), |report| Err(Box::new(report)));
        }
    }
    if let Some(words) = parser.unfinished.take() {
        parser.add(&words, 0);
    }
    Ok(parser.fragments)
}

struct FragmentParser<'a> {
    preprocessor: Preprocessor<'a>,
    /// As they were before the current stretch.
    macros: MacroState,
    fragments: Vec<PlacedFragment>,
    /// Words that end within a declaration, as they do before an `#include` in a struct.
    unfinished: Option<Words<'a>>,
}

impl<'a> FragmentParser<'a> {
    fn stretch(&mut self, stretch: Stretch<'a>) {
        let segments = &self.preprocessor.files[stretch.file as usize].file.segments;
        let mut kinds = stretch.steps.iter().map(|step| segments[step.segment as usize].kind);
        if !kinds.any(|kind| kind == SegmentKind::Text) {
            self.preprocessor.pass(stretch);
        } else if stretch.file == Preprocessor::MAIN_FILE || self.unfinished.is_some() {
            let mut words = self.unfinished.take().unwrap_or_else(|| Words::new(stretch.file));
            self.preprocessor.begin(stretch);
            words.read(&mut self.preprocessor);
            self.add_if_complete(words, 0);
        } else {
            self.shared_stretch(stretch);
        }
        self.preprocessor.note_macros(stretch, &mut self.macros);
    }

    /// A stretch that other shaders may have too.
    fn shared_stretch(&mut self, stretch: Stretch<'a>) {
        let fragments = &self.preprocessor.files[stretch.file as usize].file.fragments;
        let setting = (self.preprocessor.setting(), self.open_namespaces());
        let key = fingerprint((stretch.steps, setting));
        if let Some(fragment) = fragments.get(&CacheKey { key, macros: &self.macros }) {
            self.preprocessor.pass(stretch);
            self.preprocessor.set_counter(fragment.counter);
            self.preprocessor
                .charge(fragment.cost, FileSpan { file: stretch.file, span: Span::at(0) });
            return self.fragments.push(PlacedFragment { fragment, file: stretch.file });
        }

        let spent = self.preprocessor.spent();
        let mut words = Words::new(stretch.file);
        self.preprocessor.begin(stretch);
        let ((), asked) = self.preprocessor.watched(|preprocessor| words.read(preprocessor));
        let cost = self.preprocessor.spent().saturating_sub(spent);
        if let Some(fragment) = self.add_if_complete(words, cost) {
            let weight = cost / cost::PARSED_TOKEN;
            fragments.keep(&CacheKey { key, macros: &self.macros }, asked, weight, fragment);
        }
    }

    fn add_if_complete(&mut self, words: Words<'a>, cost: usize) -> Option<Arc<Fragment>> {
        if words.is_complete() && !self.preprocessor.has_stopped {
            return Some(self.add(&words, cost));
        }
        self.unfinished = Some(words);
        None
    }

    fn add(&mut self, words: &Words, cost: usize) -> Arc<Fragment> {
        let counter = self.preprocessor.counter();
        let fragment = Arc::new(Fragment { counter, cost, ..parse(words, self.open_namespaces()) });
        self.fragments.push(PlacedFragment { fragment: Arc::clone(&fragment), file: words.file });
        fragment
    }

    fn open_namespaces(&self) -> &[Scope] {
        self.fragments.last().map_or(&[], |placed| &placed.fragment.open_namespaces)
    }
}
