//! Notices the conditions that depend on a profile that was not given.

use rustc_hash::FxHashSet;

use super::Preprocessor;
use crate::preprocess::token::Opened;
use crate::preprocess::trace::Guess;
use crate::source::map::{Doubt, Expansion, FileSpan};
use crate::source::outline::SegmentKind;

#[derive(Default)]
pub(super) struct Guesses<'a> {
    pub all: Vec<Guess>,
    pub stage_test: Option<FileSpan>,
    conditions: FxHashSet<FileSpan>,
    /// What any of their branches defines or undefines, whether it was taken or not.
    macros: FxHashSet<&'a str>,
}

impl<'a> Preprocessor<'a> {
    /// Looks at the condition that was just tested, which expanded macros from `first_expansion` on.
    pub(super) fn note_guess(&mut self, opened: Opened<'a>, index: usize, first_expansion: usize) {
        let (segments, source_map) = (&opened.file.segments, &self.expander.source_map);
        let segment = &segments[index];
        let condition = opened.place(segment.head.to(segment.body));
        let expansions = &source_map.expansions[first_expansion..];
        let Guesses { all, stage_test, conditions, macros } = &mut self.guesses;
        if expansions.iter().any(|it| source_map.slice(it.definition) == "__SHADER_TARGET_STAGE") {
            stage_test.get_or_insert(condition);
        }
        let is_guessed = |it: &Expansion| {
            it.branch.guess().is_some() || macros.contains(source_map.slice(it.definition))
        };
        let names_one = || {
            opened
                .file
                .lexemes(segment)
                .iter()
                .any(|it| macros.contains(opened.file.slice(it.span)))
        };
        let is_guess = expansions.iter().any(is_guessed) || !macros.is_empty() && names_one();
        let Some(conditional) = self.conditionals.last_mut().filter(|_| is_guess) else { return };

        let is_within_another = conditional.branch.guess().is_some();
        conditional.branch.doubt = Some(Doubt::Profile(condition));
        if is_within_another || !conditions.insert(condition) {
            return;
        }
        let branches = std::iter::successors(Some(index), |&at| Some(segments.get(at)?.branch_end));
        let end = branches.take_while(|&at| at < segments.len()).last().unwrap_or(index);
        for inner in &segments[index..end] {
            if matches!(inner.kind, SegmentKind::Define | SegmentKind::Undef) {
                macros.extend(opened.word(inner, 0));
            }
        }
        all.push(Guess { condition, segments: index..end + 1 });
    }
}
