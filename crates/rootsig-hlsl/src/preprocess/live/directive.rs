//! Obeying directives.

use rootsig::text::{nearest, quote};

use super::{Conditional, Preprocessor};
use crate::preprocess::token::{Opened, Token};
use crate::source::cost;
use crate::source::lexer::TokenKind;
use crate::source::map::Doubt;
use crate::source::outline::{BranchTest, Segment, SegmentKind};

const DIRECTIVES: [&str; 11] = [
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma",
    "error",
];

impl<'a> Preprocessor<'a> {
    pub(super) fn obey(&mut self, opened: Opened<'a>, segment: &'a Segment) {
        let head = opened.place(segment.head);
        match segment.kind {
            SegmentKind::Pragma if opened.word(segment, 0) == Some("once") => {
                self.include_once(opened);
            }
            SegmentKind::Define | SegmentKind::Undef | SegmentKind::Pragma => {
                self.has_declaring_macro |=
                    segment.kind == SegmentKind::Define && segment.has_trigger;
                self.expander.update_macros(opened, segment, self.branch());
            }
            SegmentKind::Include => self.include(opened, segment),
            SegmentKind::If(test) => {
                let mut branch = self.branch();
                if !opened.file.is_guard(self.current_segment()) {
                    branch.is_conditional = true;
                    let missing = self.expander.lacks_include.then_some(Doubt::MissingHeader);
                    branch.doubt = branch.doubt.or(missing);
                }
                self.conditionals.push(Conditional {
                    has_taken_branch: false,
                    branch,
                    undefined: None,
                });
                self.choose_branch(opened, segment, Some(test));
            }
            SegmentKind::Elif(test) => self.choose_branch(opened, segment, Some(test)),
            SegmentKind::Else => self.choose_branch(opened, segment, None),
            SegmentKind::Endif => {
                self.conditionals.pop();
                self.branches_met += 1;
            }
            SegmentKind::Line if self.expander.options.ignores_line_directives => {}
            SegmentKind::Line => self.line(opened, segment),
            // A missing header may be what would have defined the macros that the `#error` wants.
            SegmentKind::Error if self.expander.lacks_include => {}
            SegmentKind::Error => {
                let text = quote(opened.file.slice(segment.head.to(segment.body)));
                match self
                    .conditionals
                    .last()
                    .filter(|it| it.branch.is_conditional)
                    .and_then(|it| it.undefined)
                {
                    Some(name) => {
                        let message = format!(
                            "reached {text}; if that is for want of {}, define it",
                            quote(name)
                        );
                        self.expander.undefined_error(head, None, message);
                    }
                    None => self.expander.error(head, None, format!("reached {text}")),
                }
            }
            SegmentKind::Unknown => {
                let found = opened.file.slice(segment.head);
                let meant = nearest(found[1..].trim_start(), DIRECTIVES.map(|name| (name, name)));
                let advice =
                    meant.map_or(String::new(), |name| format!("; did you mean `#{name}`?"));
                self.expander.error(
                    head,
                    None,
                    format!("unknown directive {}{advice}", quote(found)),
                );
            }
            SegmentKind::Text | SegmentKind::Ignored => {}
        }
    }

    /// A directive's tokens, after its name.
    pub(super) fn operands(&mut self, opened: Opened<'a>, segment: &'a Segment) -> Vec<Token<'a>> {
        self.expander
            .charge(segment.body.range().len() * cost::OPERAND_BYTE, opened.place(segment.head));
        if self.expander.has_stopped {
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
        self.expander.expand_all(operands)
    }

    /// The index of the directive that is being obeyed.
    fn current_segment(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.next_segment - 1)
    }

    /// Whether a name that a condition tests is defined.
    pub(super) fn test_name(&mut self, name: &'a str) -> bool {
        let is_defined = self.expander.is_defined(name);
        if !is_defined && let Some(conditional) = self.conditionals.last_mut() {
            conditional.undefined.get_or_insert(name);
        }
        is_defined
    }

    /// Enters a branch of the innermost conditional, or jumps to the branch's end.
    fn choose_branch(
        &mut self,
        opened: Opened<'a>,
        segment: &'a Segment,
        test: Option<BranchTest>,
    ) {
        let is_decided = self.conditionals.last().is_some_and(|it| it.has_taken_branch);
        let first_expansion = self.expander.source_map.expansions.len();
        let is_elif = matches!(segment.kind, SegmentKind::Elif(_));
        let is_taken = !is_decided
            && match test {
                None => true,
                Some(BranchTest::Expression) => self.condition(opened, segment),
                // FXC has no `#elifdef`, and skips what it does not know.
                Some(_) if is_elif && self.expander.options.is_fxc() => false,
                Some(test) => self
                    .expander
                    .macro_name(opened, segment)
                    .is_some_and(|name| self.test_name(name) == (test == BranchTest::Defined)),
            };
        if !is_decided {
            self.note_guess(opened, self.current_segment(), first_expansion);
        }
        self.expander.source_map.expansions.truncate(first_expansion);
        if let Some(conditional) = self.conditionals.last_mut() {
            conditional.has_taken_branch |= is_taken;
        }
        self.branches_met += 1;
        let branch = (opened.id, self.current_segment());
        if is_taken {
            self.branches.taken.insert(branch);
            return;
        }
        if self.branch().doubt.is_none() {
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
            return self.expander.error(
                opened.place(segment.head),
                None,
                "`#line` needs a line number",
            );
        };
        let next_line = opened.file.source.line_of(opened.file.saved_span(segment.body).end()) + 1;
        let name = operands.get(1).filter(|name| name.kind == TokenKind::String);
        let presumed = &mut self.expander.presumed;
        presumed.line_shift = i64::from(number) - next_line as i64;
        presumed.file_name = name.map(|name| name.text).or(presumed.file_name);
    }
}
