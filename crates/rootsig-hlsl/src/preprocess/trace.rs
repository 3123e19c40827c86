//! The way that the preprocessor took through a shader's files.
//!
//! Whoever reads the text later follows it, and so tests no condition and looks for no file.

use std::num::NonZeroU16;
use std::ops::Range;
use std::sync::Arc;

use rootsig::diagnostic::{Source, Span};
use rustc_hash::FxHashSet;

use crate::options::Options;
use crate::source::map::{Branch, Doubt, FileSpan, SourceMap};

pub(crate) struct Trace {
    pub options: Options,
    pub source_map: Arc<SourceMap>,
    pub steps: Steps,
    pub branches: Branches,
    pub guesses: Vec<Guess>,
    /// The first condition that tests the profile's stage, whether or not that was given.
    pub stage_test: Option<FileSpan>,
    /// Whether it reaches the end of the shader, which it does not past a limit.
    pub is_whole: bool,
    /// Whether it meets an `#error` or a malformed directive, so that no compiler sees this text.
    pub has_errors: bool,
    pub lacks_include: bool,
    /// What `__COUNTER__` comes to at its end.
    pub counter: usize,
}

/// A conditional that tests a part of the profile that was not given. Those within it are left out.
pub(crate) struct Guess {
    pub condition: FileSpan,
    /// From that directive to the `#endif`.
    pub segments: Range<usize>,
}

/// The `#if`, `#elif` and `#else` that begin branches, by file and segment.
#[derive(Default)]
pub(crate) struct Branches {
    pub taken: FxHashSet<(u32, usize)>,
    /// Those that were skipped, whatever the profile and the missing headers may be.
    pub skipped: Vec<(u32, usize)>,
}

impl Trace {
    /// Each file, with the text that its conditionals surely left out, in order.
    pub fn left_out(&self) -> impl Iterator<Item = (&Arc<Source>, Vec<Span>)> {
        let files = &self.source_map.files;
        let mut spans = vec![Vec::new(); files.len()];
        let Branches { taken, skipped } = &self.branches;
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
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub segment: u32,
    is_conditional: bool,
    /// Which of the shader's doubts it is under, from 1. A trace has thousands of steps.
    doubt: Option<NonZeroU16>,
}

impl Step {
    pub fn is_sure(self) -> bool {
        self.doubt.is_none()
    }
}

/// Steps that follow each other in one file.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub file: u32,
    pub steps: &'a [Step],
}

impl Stretch<'_> {
    /// What is the same in every shader that takes these steps.
    pub fn key(self) -> Vec<u32> {
        self.steps.iter().map(|step| step.segment << 1 | u32::from(step.is_sure())).collect()
    }
}

#[derive(Default)]
pub(crate) struct Steps {
    all: Vec<Step>,
    /// Each stretch's file, and the index of its first step.
    starts: Vec<(u32, usize)>,
    doubts: Vec<Doubt>,
}

impl Steps {
    pub fn push(&mut self, file: u32, segment: usize, Branch { is_conditional, doubt }: Branch) {
        let doubt = doubt.and_then(|doubt| {
            if self.doubts.last() != Some(&doubt) && self.doubts.len() < u16::MAX.into() {
                self.doubts.push(doubt);
            }
            NonZeroU16::new(self.doubts.len() as u16)
        });
        let step = Step { segment: segment as u32, is_conditional, doubt };
        let goes_on = self.starts.last().is_some_and(|&(last, _)| last == file)
            && self.all.last().is_some_and(|last| last.segment < step.segment);
        if !goes_on {
            self.starts.push((file, self.all.len()));
        }
        self.all.push(step);
    }

    pub fn branch_of(&self, Step { is_conditional, doubt, .. }: Step) -> Branch {
        Branch { is_conditional, doubt: doubt.map(|it| self.doubts[usize::from(it.get()) - 1]) }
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
