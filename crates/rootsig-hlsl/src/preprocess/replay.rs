//! Reads a shader's text again along its trace, testing no condition and looking for no file.

use rootsig_shader::MatrixOrder;

use super::expand::Tokens;
use super::expander::Expander;
use super::token::{Opened, Storage, Token};
use super::trace::{Step, Stretch, Trace};
use crate::source::cost;
use crate::source::lexer::Lexeme;
use crate::source::outline::{Segment, SegmentKind};

pub(crate) struct Replay<'a> {
    pub expander: Expander<'a>,
    trace: &'a Trace,
    /// What remains of the current stretch, and of its current text.
    rest: Stretch<'a>,
    text: &'a [Lexeme],
    is_text_sure: bool,
    /// What `#pragma pack_matrix` last said.
    pub pack_matrix: Option<MatrixOrder>,
}

impl<'a> Replay<'a> {
    /// It has no macros, and no tokens until it [begins](Self::begin) a stretch.
    pub fn new(trace: &'a Trace, storage: &'a Storage) -> Self {
        let mut expander = Expander::new(&trace.options, storage);
        expander.macros.reserve(trace.steps.len());
        trace.source_map.files.iter().for_each(|file| _ = expander.add_file(file));
        expander.lacks_include = trace.lacks_include;
        let rest = Stretch { file: 0, steps: &[] };
        Self { expander, trace, rest, text: &[], is_text_sure: true, pack_matrix: None }
    }

    /// The macros as they are at the end of the shader.
    pub fn into_final_macros(mut self) -> Expander<'a> {
        self.trace.steps.stretches().for_each(|stretch| self.skip(stretch));
        self.expander.counter = self.trace.counter;
        // The first pass has reported these.
        self.expander.reports.clear();
        self.expander
    }

    pub fn begin(&mut self, stretch: Stretch<'a>) {
        self.rest = stretch;
    }

    /// How many tokens the rest of the stretch has, before its macros are expanded.
    pub fn size_hint(&self) -> usize {
        let file = self.expander.files[self.rest.file as usize].file;
        let segments = self.rest.steps.iter().map(|step| &file.segments[step.segment as usize]);
        segments.filter(|it| it.kind == SegmentKind::Text).map(|it| file.lexemes(it).len()).sum()
    }

    /// Obeys a stretch's directives, and skips its text.
    pub fn skip(&mut self, stretch: Stretch<'a>) {
        let opened = self.expander.files[stretch.file as usize];
        for &step in stretch.steps {
            self.take_step(opened, step);
        }
    }

    /// Obeys the string literal of a `_Pragma`.
    pub fn obey_pragma(&mut self, literal: &str) {
        let mut words = literal.split(['"', '(', ')', ' ']).filter(|it| !it.is_empty());
        if words.next() == Some("pack_matrix") {
            self.pack_matrix = words.next().and_then(matrix_order).or(self.pack_matrix);
        }
    }

    fn take_step(&mut self, opened: Opened<'a>, step: Step) -> &'a Segment {
        let segment = &opened.file.segments[step.segment as usize];
        if segment.kind == SegmentKind::Pragma && opened.word(segment, 0) == Some("pack_matrix") {
            let lexemes = opened.file.lexemes(segment).iter().skip(2);
            let tokens = lexemes.map(|&it| opened.token(it, None)).collect();
            // FXC expands no macro here.
            let word = match self.trace.options.is_fxc() {
                true => opened.word(segment, 2),
                false => self.expander.isolated(tokens, Tokens::next).map(|it| it.text),
            };
            self.pack_matrix = word.and_then(matrix_order).or(self.pack_matrix);
        }
        self.expander.update_macros(opened, segment, self.trace.steps.branch_of(step));
        segment
    }

    /// Whether the token that was just read is there whatever the profile and missing headers are.
    pub fn is_sure(&self, token: &Token) -> bool {
        const NEAREST: usize = 8;
        let mut expansions = self.expander.source_map.chain(token.expansion).take(NEAREST);
        self.is_text_sure && expansions.all(|expansion| expansion.branch.doubt.is_none())
    }
}

fn matrix_order(keyword: &str) -> Option<MatrixOrder> {
    match keyword {
        "row_major" => Some(MatrixOrder::RowMajor),
        "column_major" => Some(MatrixOrder::ColumnMajor),
        _ => None,
    }
}

impl<'a> Tokens<'a> for Replay<'a> {
    fn expander(&mut self) -> &mut Expander<'a> {
        &mut self.expander
    }

    fn next_in_files(&mut self, _: bool) -> Option<Token<'a>> {
        let opened = self.expander.files[self.rest.file as usize];
        while !self.expander.has_stopped {
            if let Some(&lexeme) = self.text.split_off_first() {
                return Some(opened.token(lexeme, None));
            }
            let &step = self.rest.steps.split_off_first()?;
            let segment = self.take_step(opened, step);
            if segment.kind == SegmentKind::Text {
                self.is_text_sure = step.is_sure();
                self.text = opened.file.lexemes(segment);
                let cost = segment.body.range().len() + self.text.len() * cost::TEXT_TOKEN;
                self.expander.charge(cost, opened.place(segment.head));
            }
        }
        None
    }
}
