//! The one pass that obeys a shader's directives. It skips text that could declare no signature.

mod condition;
mod directive;
mod guesses;
mod include;

use std::sync::Arc;

use rootsig::diagnostic::{Code, Source, Span};

use super::expand::Tokens;
use super::expander::{Expander, Presumed};
use super::token::{Opened, Storage, Token};
use super::trace::{Branches, Steps, Trace};
use crate::headers::finder::Finder;
use crate::options::{Options, PREDEFINED, target_macros};
use crate::source::cost;
use crate::source::file::File;
use crate::source::lexer::Lexeme;
use crate::source::map::{Branch, Doubt};
use crate::source::outline::SegmentKind;

const PREDEFINED_BY_FXC: &str = "\
#define D3D10_COMPILER
#define D3DX
#define D3DX_VERSION 0xa2f
#define DIRECT3D
#define HLSL_VERSION 2
";

/// A file that is being read.
struct Frame<'a> {
    opened: Opened<'a>,
    next_segment: usize,
    /// What remains of the current text.
    text: &'a [Lexeme],
    /// The conditionals that were open when the file began.
    outer_conditionals: usize,
    /// What `#line` had said in the file that includes it.
    outer_presumed: Presumed<'a>,
}

struct Conditional<'a> {
    has_taken_branch: bool,
    branch: Branch,
    /// The first name that its tests met and that no macro had.
    undefined: Option<&'a str>,
}

pub(crate) struct Preprocessor<'a> {
    pub expander: Expander<'a>,
    finder: &'a Finder,
    frames: Vec<Frame<'a>>,
    conditionals: Vec<Conditional<'a>>,
    includes: include::Includes<'a>,
    steps: Steps,
    branches: Branches,
    guesses: guesses::Guesses<'a>,
    /// How many of the conditionals' directives have been met, taken or not.
    pub branches_met: usize,
    /// Whether a macro could declare a signature, so that no text may be skipped.
    has_declaring_macro: bool,
    /// Set while the caller is within a declaration, and so needs all text.
    pub wants_all_text: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        finder: &'a Finder,
        options: &'a Options,
        storage: &'a Storage,
        main: &Arc<Source>,
    ) -> Self {
        let mut this = Self {
            expander: Expander::new(options, storage),
            finder,
            frames: Vec::new(),
            conditionals: Vec::new(),
            includes: Default::default(),
            steps: Steps::default(),
            branches: Branches::default(),
            guesses: Default::default(),
            branches_met: 0,
            has_declaring_macro: false,
            wants_all_text: false,
        };
        let main = this.open(Arc::new(File::new(Arc::clone(main))));
        if options.is_fxc() {
            this.predefine(finder.made_up("<built-in>", PREDEFINED_BY_FXC), false);
        } else {
            this.predefine(finder.made_up("<built-in>", PREDEFINED), false);
            this.predefine(finder.made_up("<built-in>", &options.argument_macros()), false);
            for (text, is_guess) in target_macros(options.profile) {
                this.predefine(finder.made_up("<built-in>", &text), is_guess);
            }
        }
        for define in &options.defines {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            let line = format!("#define {name} {value}").replace(['\r', '\n'], " ");
            this.predefine(finder.made_up("<command line>", &line), false);
        }
        this.enter(main);
        this
    }

    /// The branch that the current text is in.
    pub fn branch(&self) -> Branch {
        self.conditionals.last().map_or(Branch::default(), |it| it.branch)
    }

    /// The way that it has come.
    pub fn into_trace(self) -> Trace {
        let Self { expander, steps, branches, guesses, .. } = self;
        Trace {
            is_whole: !expander.has_stopped,
            has_errors: expander.reports.iter().any(|it| it.code == Code::Preprocessor),
            lacks_include: expander.lacks_include,
            counter: expander.counter,
            options: expander.options.clone(),
            source_map: Arc::new(expander.source_map),
            steps,
            branches,
            guesses: guesses.all,
            stage_test: guesses.stage_test,
        }
    }

    fn predefine(&mut self, file: Arc<File>, is_guess: bool) {
        let opened = self.open(file);
        for (index, segment) in opened.file.segments.iter().enumerate() {
            if segment.kind == SegmentKind::Define {
                let doubt = is_guess.then(|| Doubt::Profile(opened.place(segment.body)));
                let branch = Branch { is_conditional: true, doubt };
                self.steps.push(opened.id, index, branch);
                self.has_declaring_macro |= segment.has_trigger;
                self.expander.update_macros(opened, segment, branch);
            }
        }
    }

    fn open(&mut self, file: Arc<File>) -> Opened<'a> {
        let expander = &mut self.expander;
        let opened = expander.add_file(expander.storage.files.alloc(file));
        expander.macros.reserve(opened.file.definitions);
        let cost = opened.file.segments.len() * cost::OUTLINED_SEGMENT;
        expander.charge(cost, opened.place(Span::at(0)));
        for problem in &opened.file.problems {
            expander.error(opened.place(problem.span), None, &problem.message);
        }
        for mistake in &opened.file.directive_mistakes {
            let place = opened.place(mistake.place);
            expander.push_report(expander.report(mistake.code, place, None, &mistake.message));
        }
        opened
    }

    fn enter(&mut self, opened: Opened<'a>) {
        self.frames.push(Frame {
            opened,
            next_segment: 0,
            text: &[],
            outer_conditionals: self.conditionals.len(),
            outer_presumed: std::mem::take(&mut self.expander.presumed),
        });
    }
}

impl<'a> Tokens<'a> for Preprocessor<'a> {
    fn expander(&mut self) -> &mut Expander<'a> {
        &mut self.expander
    }

    fn next_in_files(&mut self, is_in_call: bool) -> Option<Token<'a>> {
        while !self.expander.has_stopped {
            let branch = self.branch();
            let frame = self.frames.last_mut()?;
            let opened = frame.opened;
            if let Some(&lexeme) = frame.text.split_off_first() {
                return Some(opened.token(lexeme, None));
            }
            let Some(segment) = opened.file.segments.get(frame.next_segment) else {
                self.conditionals.truncate(frame.outer_conditionals);
                self.expander.presumed = frame.outer_presumed;
                self.frames.pop();
                continue;
            };
            if segment.kind.bears_on_text() {
                self.steps.push(opened.id, frame.next_segment, branch);
            }
            frame.next_segment += 1;
            let is_read = segment.kind != SegmentKind::Text
                || segment.has_trigger
                || self.has_declaring_macro
                || self.wants_all_text
                || is_in_call;
            if is_read && segment.kind == SegmentKind::Text {
                frame.text = opened.file.lexemes(segment);
            }
            let bytes = if is_read { segment.body.range().len() } else { 0 };
            let cost = cost::VISITED_SEGMENT + bytes + frame.text.len() * cost::TEXT_TOKEN;
            self.expander.charge(cost, opened.place(segment.head));
            if segment.kind != SegmentKind::Text && !self.expander.has_stopped {
                self.obey(opened, segment);
            }
        }
        None
    }
}
