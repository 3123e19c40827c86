//! The way that the preprocessor took through a shader's files.
//!
//! Whoever reads the text later follows it, and so tests no condition and looks for no file.

use std::fmt;
use std::sync::Arc;

use rootsig::diagnostic::{Source, Span};
use rustc_hash::FxHashSet;

use crate::source::map::SourceMap;

/// What a [scan](crate::Scan) leaves for [reading declarations](crate::Finder::bindings).
#[derive(Clone)]
pub struct Trace {
    pub(crate) source_map: Arc<SourceMap>,
    pub(crate) steps: Arc<Steps>,
    pub(crate) branches: Arc<Branches>,
    /// Whether it reaches the end of the shader, which it does not past a limit.
    pub(crate) is_whole: bool,
    /// Whether it passes an `#error` or a malformed directive, so that no compiler sees this text.
    pub(crate) is_disturbed: bool,
}

/// The `#if`, `#elif` and `#else` that begin branches, by file and segment.
#[derive(Default)]
pub(crate) struct Branches {
    pub taken: FxHashSet<(u32, usize)>,
    /// Those that were passed over, whatever the profile and the missing headers may be.
    pub skipped: Vec<(u32, usize)>,
}

impl Trace {
    /// Each file, with the text that its conditionals surely left out, in order.
    pub fn left_out(&self) -> impl Iterator<Item = (&Arc<Source>, Vec<Span>)> {
        let files = &self.source_map.files;
        let mut spans = vec![Vec::new(); files.len()];
        let Branches { taken, skipped } = &*self.branches;
        // A header that is included twice may skip a branch only once.
        for &(id, index) in skipped.iter().filter(|it| self.is_whole && !taken.contains(it)) {
            spans[id as usize].extend(files[id as usize].text_of_branch(index));
        }
        files.iter().zip(spans).map(|(file, mut spans)| {
            spans.sort_unstable();
            spans.dedup();
            (&file.source, spans)
        })
    }
}

/// A text that was come to, or a directive that changes what later text means.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Step {
    pub segment: u32,
    /// False in a branch that was chosen without the profile, or without a missing header.
    pub is_sure: bool,
}

/// Steps that follow each other in one file.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub file: u32,
    pub steps: &'a [Step],
}

#[derive(Default)]
pub(crate) struct Steps {
    all: Vec<Step>,
    /// Each stretch's file, and the index of its first step.
    starts: Vec<(u32, usize)>,
}

impl Steps {
    pub fn push(&mut self, file: u32, step: Step) {
        let goes_on = self.starts.last().is_some_and(|&(last, _)| last == file)
            && self.all.last().is_some_and(|last| last.segment < step.segment);
        if !goes_on {
            self.starts.push((file, self.all.len()));
        }
        self.all.push(step);
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        let ends = self.starts.iter().skip(1).map(|&(_, start)| start).chain([self.all.len()]);
        let stretch = |(&(file, start), end)| Stretch { file, steps: &self.all[start..end] };
        self.starts.iter().zip(ends).map(stretch)
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Trace").finish_non_exhaustive()
    }
}
