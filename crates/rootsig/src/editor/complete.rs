//! Completion: only what is legal at the cursor.

use super::site::Site;
use super::{Analysis, Role, word};
use crate::diagnostic::Span;
use crate::findings::Findings;
use crate::model::{Description, Names, Registers, ResourceKind, RootElement};
use crate::places::Places;
use crate::schema::{Field, FieldSet, Shape, Values};
use crate::syntax::{self, Argument, Call, Token, TokenKind, TreeNode};
use crate::validate::validate;

/// Something that may be written at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word that the user would type.
    pub label: String,
    /// What it is.
    pub role: Role,
    /// What it means.
    pub meaning: &'static str,
    /// The word that is being typed, which it replaces. It holds the cursor.
    pub span: Span,
    /// The text to put there, up to where the cursor belongs afterwards.
    pub before_cursor: String,
    /// The rest of that text.
    pub after_cursor: &'static str,
    /// Whether it ends where a named value belongs, so that an editor should complete again.
    pub leads_to_values: bool,
}

impl Completion {
    /// What an editor should match the typed word against. A register's number is left out, lest
    /// `t10` be accepted where `t1` was typed.
    pub fn filter_text(&self) -> &str {
        if self.role == Role::Register { &self.label[..1] } else { &self.label }
    }

    /// The text for an editor that leaves the cursor at the end of what it inserts. An element
    /// that is still to be filled in is left open.
    pub fn plain_text(&self) -> String {
        let is_unfinished = self.before_cursor.ends_with(['(', ' ']);
        let closing = if is_unfinished { "" } else { self.after_cursor };
        format!("{}{closing}", self.before_cursor)
    }
}

/// Where the cursor is, and what has been found to fit there.
struct Completer<'a> {
    analysis: &'a Analysis<'a>,
    /// The word that is being replaced, which may be empty.
    span: Span,
    /// Whether the word already has its `(` or `=` after it.
    is_punctuated: bool,
    found: Vec<Completion>,
}

/// A register that nothing binds.
struct FreeRegister {
    register: String,
    /// The argument to add after it, if it is in another space than the element's own.
    space_argument: String,
}

impl Analysis<'_> {
    /// What may be written at `offset`, the likeliest first.
    pub fn complete(&self, offset: usize) -> Vec<Completion> {
        let text = self.tree.text;
        if !text.is_char_boundary(offset) || self.is_in_comment(offset) {
            return Vec::new();
        }
        let word = word::at(text, offset);
        if word::is_numeric(&text[word.start()..offset]) {
            return Vec::new();
        }
        // A word that follows would be read as a part of this one, or as what it holds.
        let (typed, rest) = text.split_at(word.end());
        match word::separator_before(rest) {
            Some(mark) => {
                Analysis::new(&format!("{typed}{mark}{rest}"), self.options).in_place_of(word)
            }
            None => self.in_place_of(word),
        }
    }

    fn in_place_of(&self, word: Span) -> Vec<Completion> {
        use TokenKind::{Comma, Equals, Open, Pipe};
        let tokens = self.tree.tokens();
        let next = tokens.iter().find(|token| token.span().start() >= word.end());
        let mut completer = Completer {
            analysis: self,
            span: word,
            is_punctuated: next.is_some_and(|mark| matches!(mark.kind, Open | Equals)),
            found: Vec::new(),
        };

        let before = tokens.iter().rfind(|token| token.span().end() <= completer.span.start());
        let site = before.map_or(Site::default(), |token| Site::of(token, &self.tree));
        match (before.map(|token| token.kind), site.call, site.field) {
            (None | Some(Comma), None, _) => completer.elements(),
            (Some(Equals | Pipe), Some(call), Some(field)) => completer.values(&call, field),
            (Some(Open), Some(call), None) if call.shape == Some(Shape::Flags) => {
                completer.values(&call, Field::RootFlags);
            }
            (Some(Open | Comma), Some(call), None) => completer.arguments(&call),
            _ => {}
        }
        completer.found
    }

    fn is_in_comment(&self, offset: usize) -> bool {
        self.tree.trivia.comments.iter().any(|comment| {
            let span = comment.span();
            let ends_line = comment.text(self.tree.text).starts_with("//");
            span.start() < offset && (offset < span.end() || offset == span.end() && ends_line)
        })
    }
}

impl<'a> Completer<'a> {
    fn offer(&mut self, label: &str, role: Role, meaning: &'static str, rest: &str) {
        self.found.push(self.completion(label, role, meaning, rest));
    }

    /// `label`, followed by `rest` unless it has its punctuation already.
    fn completion(&self, label: &str, role: Role, meaning: &'static str, rest: &str) -> Completion {
        let rest = if self.is_punctuated { "" } else { rest };
        Completion {
            label: label.to_owned(),
            role,
            meaning,
            span: self.span,
            before_cursor: format!("{label}{rest}"),
            after_cursor: if rest.starts_with('(') { ")" } else { "" },
            leads_to_values: false,
        }
    }

    /// The arguments that set a field, but for one whose first word is being replaced.
    fn given(&self, call: &Call<'a>, field: Field) -> impl Iterator<Item = Argument<'a>> + use<'a> {
        let replaced = self.span;
        let text = self.analysis.tree.text;
        let shape = call.shape;
        call.arguments().filter(move |argument| {
            let is_replaced = argument.tokens[0].span() == replaced && field != Field::RootFlags;
            !is_replaced && shape.and_then(|shape| argument.field(shape, text)) == Some(field)
        })
    }

    fn is_given(&self, call: &Call<'a>, field: Field) -> bool {
        self.given(call, field).next().is_some()
    }

    fn elements(&mut self) {
        let has_flags = self.analysis.tree.items().any(|item| {
            matches!(item.node, TreeNode::Call(call)
                if call.shape == Some(Shape::Flags) && call.keyword().span() != self.span)
        });
        for &shape in Shape::TOP_LEVEL {
            if !(has_flags && shape == Shape::Flags) {
                self.element(shape, "");
            }
        }
    }

    /// `required` is what must follow the register at this spot.
    fn element(&mut self, shape: Shape, required: &str) {
        let free = shape.kind().and_then(|kind| self.free_register(kind, None));
        let register = free.map_or(String::new(), |free| free.register + &free.space_argument);
        let count = if shape == Shape::Constants { ", num32BitConstants = " } else { "" };
        let rest = format!("({register}{count}{required}");
        self.offer(shape.keyword(), Role::Element, shape.meaning(), &rest);
    }

    fn arguments(&mut self, call: &Call<'a>) {
        let Some(shape) = call.shape else { return };
        if shape == Shape::Table {
            self.ranges(call);
        }
        if !self.is_given(call, Field::Register)
            && let Some(kind) = shape.kind()
            && let Some(free) = self.free_register(kind, Some(call))
        {
            let meaning = "The next free register.";
            self.offer(&free.register, Role::Register, meaning, &free.space_argument);
        }
        for field in shape.named_fields() {
            if !self.is_given(call, field) && field.since() <= self.analysis.description.version {
                self.argument(field);
            }
        }
    }

    fn argument(&mut self, field: Field) {
        let has_names = match field.values() {
            Values::IntegerOr(_) | Values::OneOf(_) | Values::Flags(_) => true,
            Values::Register | Values::Integer | Values::Float => false,
        };
        self.found.push(Completion {
            leads_to_values: has_names && !self.is_punctuated,
            ..self.completion(field.name(), Role::Argument, field.meaning(), " = ")
        });
    }

    fn ranges(&mut self, table: &Call) {
        let cursor = self.span.start();
        // Until a table is closed, the root parameters after it read as its ranges.
        let is_other = |start: usize| start < cursor || start > cursor && table.is_closed;
        let others = || table.calls().filter(|range| is_other(range.span().start()));
        let other_kind = others().find_map(|range| range.shape?.kind());
        let previous = others().take_while(|range| range.span().start() < cursor).last();
        // Nothing can be appended to a range that never ends.
        let needs_offset = matches!(previous.and_then(|range| self.element_of(&range)),
            Some(RootElement::DescriptorTableClause(range)) if range.is_unbounded());
        // A table holds samplers or views, never both.
        let is_sampler = |kind| kind == ResourceKind::Sampler;
        for kind in ResourceKind::ALL {
            if other_kind.is_none_or(|other| is_sampler(other) == is_sampler(kind)) {
                self.element(Shape::Range(kind), if needs_offset { ", offset = " } else { "" });
            }
        }
    }

    fn values(&mut self, call: &Call<'a>, field: Field) {
        match field.values() {
            Values::IntegerOr(word) => self.offer(word, Role::Value, field.meaning(), ""),
            Values::OneOf(names) | Values::Flags(names) => self.names(call, field, names),
            Values::Register | Values::Integer | Values::Float => {}
        }
    }

    fn names(&mut self, call: &Call<'a>, field: Field, names: &Names) {
        let Some(shape) = call.shape else { return };
        let Analysis { tree, options, description, .. } = self.analysis;
        let written = self.given(call, field).flat_map(|argument| argument.value());
        let written: Vec<&Token> = written.filter(|token| token.span() != self.span).collect();
        // `0` stands alone.
        if written.iter().any(|token| token.kind == TokenKind::Number) {
            return;
        }
        let is_flags = matches!(field.values(), Values::Flags(_));
        let other_flags = written
            .iter()
            .filter_map(|token| names.by_spelling(token.text(tree.text)).filter(|_| is_flags))
            .fold(0, |flags, name| flags | name.value);
        let mut element = shape.blank(description.version, options.compat);
        if let (Field::ComparisonFunc, Some(edited)) = (field, self.element_of(call)) {
            element.set(Field::Filter, edited.get(Field::Filter));
        }
        for name in names.entries.iter().filter(|name| name.value & other_flags == 0) {
            element.set(field, other_flags | name.value);
            if syntax::is_recommended(field, name.value) && self.is_legal(element) {
                self.offer(name.spelling, Role::Value, name.meaning, "");
            }
        }
    }

    fn is_legal(&self, element: RootElement) -> bool {
        let description = Description::new(self.analysis.description.version, vec![element]);
        let mut places = Places::default();
        places.push(Span::default(), FieldSet::default());
        let mut findings = Findings::new(self.analysis.options);
        validate(&description, &places, false, &mut findings);
        !findings.has_errors()
    }

    fn element_of(&self, call: &Call) -> Option<&'a RootElement> {
        self.analysis.index_of(call).map(|index| &self.analysis.description.elements[index])
    }

    /// The lowest register at which the element being edited, or a new one, overlaps nothing.
    /// Where an unbounded range leaves none, it is in a later space.
    fn free_register(&self, kind: ResourceKind, edited: Option<&Call<'a>>) -> Option<FreeRegister> {
        let wanted = edited.and_then(|call| self.element_of(call)?.registers());
        let own_space = wanted.map_or(0, |it| it.space);
        let more = wanted.map_or(0, |it| it.last - it.first);
        let taken = self.taken(kind, edited.map_or(self.span, Call::span).start());
        let lowest_in = |space: u32| {
            let runs = &taken[taken.partition_point(|run| run.space < space)..];
            runs.iter().take_while(|run| run.space == space).try_fold(0_u32, |free, run| {
                let fits_before = free.saturating_add(more) < run.first;
                if fits_before { Some(free) } else { run.last.checked_add(1) }
            })
        };
        let has_space = edited.is_some_and(|call| self.is_given(call, Field::Space));
        let last_space = if has_space { own_space } else { u32::MAX };
        let (space, free) =
            (own_space..=last_space).find_map(|space| Some((space, lowest_in(space)?)))?;
        let space_argument =
            if space == own_space { String::new() } else { format!(", space = {space}") };
        Some(FreeRegister { register: format!("{}{free}", kind.letter()), space_argument })
    }

    /// The registers of a kind that are bound by elements other than the one at `own_start`.
    fn taken(&self, kind: ResourceKind, own_start: usize) -> Vec<Registers> {
        let Analysis { description, places, .. } = self.analysis;
        let is_other = |index: usize| {
            places.element(index).start() != own_start
                && places.sure_of(index, &[Field::Register, Field::Space])
        };
        let others = description.elements.iter().enumerate().filter(|&(index, _)| is_other(index));
        Registers::join(others.filter_map(|(_, it)| it.registers()).filter(|it| it.kind == kind))
    }
}
