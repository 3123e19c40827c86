//! Obeying directives.

use rootsig::text::{nearest, quote};

use super::{Conditional, Macro, Opened, Preprocessor, Token};
use crate::source::cost;
use crate::source::lexer::TokenKind;
use crate::source::map::FileSpan;
use crate::source::outline::{BranchTest, Segment, SegmentKind};

const DIRECTIVES: [&str; 11] = [
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma",
    "error",
];

impl<'a> Preprocessor<'a> {
    pub(super) fn obey(&mut self, opened: Opened<'a>, segment: &'a Segment) {
        let head = opened.place(segment.head);
        match segment.kind {
            SegmentKind::Define => self.define(opened, segment, self.guess()),
            SegmentKind::Undef => {
                if let Some(name) = self.macro_name(opened, segment) {
                    self.names.remove(name);
                }
            }
            SegmentKind::Include => self.include(opened, segment),
            SegmentKind::If(test) => {
                let is_guard = self.conditionals.last().is_none_or(|outer| outer.is_guard)
                    && opened.file.is_guard(self.current_segment());
                let is_doubtful = self.conditionals.last().is_some_and(|outer| outer.is_doubtful)
                    || self.lacks_include() && !opened.file.is_guard(self.current_segment());
                self.conditionals.push(Conditional {
                    has_taken_branch: false,
                    is_guard,
                    guess: self.guess(),
                    undefined: None,
                    is_doubtful,
                });
                self.branch(opened, segment, Some(test));
            }
            SegmentKind::Elif(test) => self.branch(opened, segment, Some(test)),
            SegmentKind::Else => self.branch(opened, segment, None),
            SegmentKind::Endif => {
                self.conditionals.pop();
                self.branches_met += 1;
            }
            SegmentKind::Line if self.options.ignores_line_directives => {}
            SegmentKind::Line => self.line(opened, segment),
            SegmentKind::Pragma => self.pragma(opened, segment),
            // A missing header may be what would have defined the macros that the `#error` wants.
            SegmentKind::Error if self.lacks_include() => {}
            SegmentKind::Error => {
                let text = quote(opened.file.slice(segment.head.to(segment.body)));
                match self.conditionals.last().filter(|it| !it.is_guard).and_then(|it| it.undefined)
                {
                    Some(name) => {
                        let message = format!(
                            "reached {text}; if that is for want of {}, define it",
                            quote(name)
                        );
                        self.undefined_error(head, None, message);
                    }
                    None => self.error(head, None, format!("reached {text}")),
                }
            }
            SegmentKind::Unknown => {
                let found = opened.file.slice(segment.head);
                let meant = nearest(found[1..].trim_start(), DIRECTIVES.map(|name| (name, name)));
                let advice =
                    meant.map_or(String::new(), |name| format!("; did you mean `#{name}`?"));
                self.error(head, None, format!("unknown directive {}{advice}", quote(found)));
            }
            SegmentKind::Text | SegmentKind::Ignored => {}
        }
    }

    pub(super) fn define(
        &mut self,
        home: Opened<'a>,
        segment: &'a Segment,
        guess: Option<FileSpan>,
    ) {
        let Some(name) = segment.first.filter(|first| first.kind == TokenKind::Name) else {
            return self.error(home.place(segment.head), None, "`#define` needs a macro's name");
        };
        self.has_declaring_macro |= segment.has_trigger;
        self.names.insert(home.file.slice(name.span), self.macros.len());
        let is_conditional =
            self.frames.is_empty() || self.conditionals.last().is_some_and(|it| !it.is_guard);
        self.macros.push(Macro {
            name,
            home,
            segment,
            guess,
            is_conditional,
            was_used: false,
            is_expanding: false,
        });
    }

    /// A directive's tokens, after its name.
    pub(super) fn operands(&mut self, opened: Opened<'a>, segment: &'a Segment) -> Vec<Token<'a>> {
        self.charge(segment.body.range().len() * cost::OPERAND_BYTE, opened.place(segment.head));
        if self.has_stopped {
            return Vec::new();
        }
        opened.file.lexemes(segment).iter().map(|&lexeme| opened.token(lexeme, None)).collect()
    }

    pub(super) fn expanded_operands(
        &mut self,
        opened: Opened<'a>,
        segment: &'a Segment,
    ) -> Vec<Token<'a>> {
        let operands = self.operands(opened, segment);
        self.expand_all(operands)
    }

    fn macro_name(&mut self, opened: Opened<'a>, segment: &'a Segment) -> Option<&'a str> {
        let name =
            opened.file.lexemes(segment).first().filter(|first| first.kind == TokenKind::Name);
        if name.is_none() {
            let message =
                format!("{} needs a macro's name", quote(opened.file.slice(segment.head)));
            self.error(opened.place(segment.head), None, message);
        }
        name.map(|name| opened.file.slice(name.span))
    }

    /// The index of the directive that is being obeyed.
    fn current_segment(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.next_segment - 1)
    }

    /// Whether a name that a condition tests is defined.
    pub(super) fn test_name(&mut self, name: &'a str) -> bool {
        let is_defined = self.is_defined(name);
        if !is_defined && let Some(conditional) = self.conditionals.last_mut() {
            conditional.undefined.get_or_insert(name);
        }
        is_defined
    }

    /// Enters a branch of the innermost conditional, or jumps to the branch's end.
    fn branch(&mut self, opened: Opened<'a>, segment: &'a Segment, test: Option<BranchTest>) {
        let is_decided = self.conditionals.last().is_some_and(|it| it.has_taken_branch);
        let first_expansion = self.source_map.expansions.len();
        let is_taken = !is_decided
            && match test {
                None => true,
                Some(BranchTest::Expression) => self.condition(opened, segment),
                Some(test) => self
                    .macro_name(opened, segment)
                    .is_some_and(|name| self.test_name(name) == (test == BranchTest::Defined)),
            };
        let is_guess = self
            .source_map
            .expansions
            .drain(first_expansion..)
            .any(|expansion| expansion.guess.is_some());
        if let Some(conditional) = self.conditionals.last_mut() {
            conditional.has_taken_branch |= is_taken;
            if is_guess {
                conditional.guess = Some(opened.place(segment.head.to(segment.body)));
            }
        }
        self.branches_met += 1;
        let branch = (opened.id, self.current_segment());
        if is_taken {
            self.branches.taken.insert(branch);
            return;
        }
        if self.conditionals.last().is_some_and(Conditional::is_sure) {
            self.branches.skipped.push(branch);
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.next_segment = segment.branch_end;
        }
    }

    /// `#line` changes `__LINE__` and `__FILE__`. Diagnostics still point at the real text.
    fn line(&mut self, opened: Opened<'a>, segment: &'a Segment) {
        let operands = self.expanded_operands(opened, segment);
        let Some(number) = operands.first().and_then(|first| first.text.parse::<u32>().ok()) else {
            return self.error(opened.place(segment.head), None, "`#line` needs a line number");
        };
        let next_line = opened.file.source.line_of(opened.file.saved_span(segment.body).end()) + 1;
        if let Some(frame) = self.frames.last_mut() {
            frame.line_shift = i64::from(number) - next_line as i64;
            frame.presumed_name = operands
                .get(1)
                .filter(|name| name.kind == TokenKind::String)
                .map(|name| name.text)
                .or(frame.presumed_name);
        }
    }

    fn pragma(&mut self, opened: Opened<'a>, segment: &'a Segment) {
        let word = |index| opened.word(segment, index);
        match (word(0), word(2).map(|name| name.trim_matches('"'))) {
            (Some("once"), _) => self.include_once(opened),
            (Some("push_macro"), Some(name)) => {
                self.pushed_macros.entry(name).or_default().push(self.names.get(name).copied());
            }
            (Some("pop_macro"), Some(name)) => {
                match self.pushed_macros.get_mut(name).and_then(Vec::pop) {
                    Some(Some(index)) => _ = self.names.insert(name, index),
                    Some(None) => _ = self.names.remove(name),
                    None => {}
                }
            }
            _ => {}
        }
    }
}
