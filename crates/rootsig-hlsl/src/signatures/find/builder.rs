//! Gathers one signature's text, with what is known of where it came from.

use rootsig::diagnostic::{Code, Report, Setting, Span};
use rootsig::limits::MAX_DIAGNOSTICS;
use rustc_hash::FxHashSet;

use super::literal::Joiner;
use super::lost_line::lost_line;
use super::unquoted;
use crate::preprocess::{Expander, Token};
use crate::signatures::declaration::{Coverage, Declaration, ExpansionBoundary, Gap, Status};
use crate::source::keyword::Kind;
use crate::source::map::{Branch, ExpansionId, FileSpan, SourceMap};
use crate::source::mapped_text::{MappedText, Spelling};

pub(super) struct TextBuilder {
    joiner: Joiner,
    gaps: Vec<Gap>,
    boundaries: Vec<ExpansionBoundary>,
    /// The `#if` that chose some of the text by the shader profile, when none was given.
    guess: Option<FileSpan>,
    /// The preprocessor's reports from before the text began.
    earlier_reports: usize,
    /// The expansions and the branches that have their boundaries, or came before the text.
    seen_expansions: usize,
    seen_branches: Option<usize>,
}

impl TextBuilder {
    pub fn begin(expander: &mut Expander) -> Self {
        expander.is_strict = true;
        Self {
            joiner: Joiner::default(),
            gaps: Vec::new(),
            boundaries: Vec::new(),
            guess: None,
            earlier_reports: expander.reports.len(),
            seen_expansions: expander.source_map.expansions.len(),
            seen_branches: None,
        }
    }

    pub fn text(&self) -> &str {
        &self.joiner.mapped.text
    }

    pub fn has_gaps(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// Whether the preprocessor has reported anything since the text began.
    pub fn has_errors(&self, expander: &Expander) -> bool {
        expander.reports.len() > self.earlier_reports
    }

    pub fn push(&mut self, expander: &mut Expander, token: &Token) {
        self.note_boundaries(expander);
        self.joiner.push(expander, token);
    }

    /// Adds a gap for a name that no macro has.
    pub fn push_undefined(&mut self, expander: &mut Expander, name: &Token) {
        self.push(expander, name);
        // Past a limit, nothing was added.
        if !expander.has_stopped {
            let end = self.text().len();
            let span = (end - name.text.len()..end).into();
            self.gaps.push(Gap { span, name: Some(name.text.to_owned()), error: None });
        }
    }

    /// Ends the text at its first token that is not quoted, where a mistake that is found later may begin.
    pub fn break_off_at_bare_text(&mut self) {
        let runs = &self.joiner.mapped.runs;
        let first_bare = runs.iter().find(|run| run.spelling == Spelling::Bare);
        let start = first_bare.map_or(self.text().len(), |run| run.start as usize);
        self.gaps.push(Gap { span: (start..self.text().len()).into(), name: None, error: None });
    }

    /// Ends the text early, at a mistake.
    pub fn break_off(&mut self) {
        let span = Span::at(self.text().len());
        self.gaps.push(Gap { span, name: None, error: None });
    }

    pub fn report(&mut self, report: Report) {
        if self.joiner.reports.len() < MAX_DIAGNOSTICS {
            self.joiner.reports.push(report);
        }
    }

    fn note_boundaries(&mut self, expander: &Expander) {
        let offset = self.text().len();
        let expansions = expander.source_map.expansions.len();
        let new = std::mem::replace(&mut self.seen_expansions, expansions)..expansions;
        self.boundaries
            .extend(new.map(|id| ExpansionBoundary { offset, expansion: Some(id as ExpansionId) }));
    }

    /// Notes the branch that the next token is in, and how many directives of conditionals it follows.
    pub fn note_branch(&mut self, branch: Branch, branches_met: usize) {
        self.guess = self.guess.or(branch.guess());
        if self.seen_branches.replace(branches_met).is_some_and(|seen| seen != branches_met) {
            self.boundaries.push(ExpansionBoundary { offset: self.text().len(), expansion: None });
        }
    }

    /// `keyword` is the name, for a macro.
    pub fn end(mut self, expander: &mut Expander, kind: Kind, keyword: &Token) -> Declaration {
        expander.is_strict = false;
        self.note_boundaries(expander);
        let has_errors = self.has_errors(expander) || expander.has_stopped;
        let Self { joiner: Joiner { mapped, mut reports, .. }, gaps, boundaries, guess, .. } = self;
        let source_map = &expander.source_map;

        let expansions = expansions_behind(source_map, &mapped);
        let mut distinct = FxHashSet::default();
        let definitions = expansions.iter().map(|&id| source_map.expansion(id).definition);
        let parts: Vec<FileSpan> =
            definitions.filter(|&part| part != keyword.place && distinct.insert(part)).collect();
        if gaps.is_empty() {
            let macros = parts.iter().chain((kind == Kind::Macro).then_some(&keyword.place));
            let lost = macros.filter_map(|&name| lost_line(source_map, name));
            reports.extend(lost.take(MAX_DIAGNOSTICS));
        }
        let guess =
            guess.or(expansions.iter().find_map(|&id| source_map.expansion(id).branch.guess()));
        reports.extend(guess.map(|condition| needs_profile(expander, condition, keyword)));

        let coverage = if has_errors {
            Coverage::Unknown
        } else {
            let gaps = unquoted::with_undefined_names(expander, &mapped, gaps);
            if gaps.is_empty() { Coverage::Whole } else { Coverage::Partial(gaps) }
        };
        Declaration {
            kind,
            name: None,
            is_doubtful_macro: false,
            place: keyword.place,
            status: Status::Declared,
            around_all: source_map.expansion_around(&mapped),
            mapped,
            coverage,
            parts,
            boundaries,
            reports,
        }
    }
}

/// Each expansion that some of a text came through, once.
fn expansions_behind(source_map: &SourceMap, text: &MappedText) -> Vec<ExpansionId> {
    let mut seen = FxHashSet::default();
    let mut expansions = Vec::new();
    for run in &text.runs {
        expansions.extend(source_map.chain_ids(run.expansion).take_while(|&id| seen.insert(id)));
    }
    expansions
}

fn needs_profile(expander: &Expander, condition: FileSpan, keyword: &Token) -> Report {
    let message =
        "this chooses the signature's text by the shader profile, and none is given; name one";
    expander
        .report(Code::NeedsProfile, condition, None, message)
        .with_remedy(Setting::Profile, None)
        .with_label(expander.source_map.locate(keyword.place), "this signature depends on it")
        .with_note(
            "without a profile `__SHADER_TARGET_MAJOR` and `_MINOR` are 0, \
             as under `dxc -T rootsig_1_1`",
        )
}
