//! Completion: only what is legal at the cursor.

use super::walk::{OpenCall, Step};
use super::{Analysis, Role};
use crate::diagnostic::{Findings, Span};
use crate::model::{Description, Names, Registers, ResourceKind, RootElement};
use crate::places::Places;
use crate::schema::{Field, FieldSet, Shape, Values};
use crate::syntax::{self, Kind};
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
    /// The word under the cursor, which it replaces.
    pub span: Span,
    /// The text to put there, up to where the cursor belongs afterwards.
    pub before_cursor: String,
    /// The rest of that text.
    pub after_cursor: &'static str,
}

/// Where the cursor is, and what has been found to fit there.
struct Completer<'a> {
    analysis: &'a Analysis<'a>,
    span: Span,
    /// Whether the word already has its `(` or `=` after it.
    is_punctuated: bool,
    found: Vec<Completion>,
}

impl Analysis<'_> {
    /// What may be written at `offset`, the likeliest first.
    pub fn complete(&self, offset: usize) -> Vec<Completion> {
        let holds_cursor = |span: Span| {
            span.start() < offset
                && (offset < span.end()
                    || offset == span.end() && self.text[span.range()].starts_with("//"))
        };
        if syntax::pieces(self.text)
            .any(|token| token.kind == Kind::Comment && holds_cursor(token.span))
        {
            return Vec::new();
        }
        let is_word = |step: &&Step| {
            matches!(step.token.kind, Kind::Word | Kind::Register | Kind::Call(_) | Kind::Key)
        };
        let word = self.steps.iter().filter(is_word).find(|step| step.token.span.touches(offset));
        let span = word.map_or(Span::at(offset), |step| step.token.span);
        let is_punctuated =
            word.is_some_and(|step| matches!(step.token.kind, Kind::Call(_) | Kind::Key));
        let mut completer = Completer { analysis: self, span, is_punctuated, found: Vec::new() };

        let before = self.steps.iter().rfind(|step| step.token.span.end() <= span.start());
        match before.map(|step| (step.token.kind, step.call, step.field)) {
            None | Some((Kind::Comma, None, _)) => completer.elements(),
            Some((Kind::Open | Kind::Equals | Kind::Pipe, Some(call), Some(field))) => {
                completer.values(call, field)
            }
            Some((Kind::Open | Kind::Comma, Some(call), None)) => completer.arguments(call),
            _ => {}
        }
        completer.found
    }
}

impl<'a> Completer<'a> {
    fn offer(
        &mut self,
        label: &str,
        role: Role,
        meaning: &'static str,
        rest: &str,
        after_cursor: &'static str,
    ) {
        let (rest, after_cursor) = if self.is_punctuated { ("", "") } else { (rest, after_cursor) };
        let (label, before_cursor) = (label.to_owned(), format!("{label}{rest}"));
        self.found.push(Completion {
            label,
            role,
            meaning,
            span: self.span,
            before_cursor,
            after_cursor,
        });
    }

    /// The text's tokens, but for the word that is being replaced.
    fn other_steps(&self) -> impl Iterator<Item = &'a Step> + use<'a> {
        let span = self.span;
        self.analysis.steps.iter().filter(move |step| step.token.span != span)
    }

    fn elements(&mut self) {
        let has_flags =
            self.other_steps().any(|step| step.token.kind == Kind::Call(Some(Shape::Flags)));
        for &shape in
            Shape::KEYWORDS[..7].iter().filter(|&&shape| !(has_flags && shape == Shape::Flags))
        {
            self.element(shape);
        }
    }

    fn element(&mut self, shape: Shape) {
        let register = shape.kind().map_or(String::new(), |kind| self.free_register(kind, None));
        let count = if shape == Shape::Constants { ", num32BitConstants = " } else { "" };
        self.offer(
            shape.keyword(),
            Role::Element,
            shape.meaning(),
            &format!("({register}{count}"),
            ")",
        );
    }

    fn arguments(&mut self, call: OpenCall) {
        let Some(shape) = call.shape else { return };
        let own_steps: Vec<&Step> =
            self.other_steps().filter(|step| step.call == Some(call)).collect();
        if shape == Shape::Table {
            self.ranges(call);
        }
        if let Some(kind) =
            shape.kind().filter(|_| own_steps.iter().all(|step| step.token.kind != Kind::Register))
        {
            self.offer(
                &self.free_register(kind, Some(call)),
                Role::Register,
                "The next free register.",
                "",
                "",
            );
        }
        let is_given = |field| {
            own_steps.iter().any(|step| step.token.kind == Kind::Key && step.field == Some(field))
        };
        for field in shape
            .named_fields()
            .filter(|&field| !is_given(field) && field.since() <= self.analysis.description.version)
        {
            self.offer(field.name(), Role::Argument, field.meaning(), " = ", "");
        }
    }

    /// A table holds samplers or views, never both.
    fn ranges(&mut self, table: OpenCall) {
        let (analysis, cursor) = (self.analysis, self.span.start());
        let start_of = |index: usize| analysis.places.element(index).start();
        let node = analysis.description.nodes().find(|node| start_of(node.index) == table.start);
        let other =
            node.and_then(|node| node.ranges().find(|&(index, ..)| start_of(index) != cursor));
        let is_sampler = |kind| kind == ResourceKind::Sampler;
        for kind in ResourceKind::ALL.into_iter().filter(|&kind| {
            other.is_none_or(|(_, other, _)| is_sampler(other.kind) == is_sampler(kind))
        }) {
            self.element(Shape::Range(kind));
        }
    }

    fn values(&mut self, call: OpenCall, field: Field) {
        match field.values() {
            Values::IntegerOr(word) => self.offer(word, Role::Value, field.meaning(), "", ""),
            Values::OneOf(names) | Values::Flags(names) => self.names(call, field, names),
            Values::Register | Values::Integer | Values::Float => {}
        }
    }

    fn names(&mut self, call: OpenCall, field: Field, names: &Names) {
        let (analysis, Some(shape)) = (self.analysis, call.shape) else { return };
        let written =
            self.other_steps().filter(|step| step.call == Some(call) && step.field == Some(field));
        let is_flags = matches!(field.values(), Values::Flags(_));
        let others = written
            .filter_map(|step| names.by_spelling(analysis.word(step)).filter(|_| is_flags))
            .fold(0, |flags, name| flags | name.value);
        let mut element = shape.blank(analysis.description.version, analysis.options.compat);
        if let (Field::ComparisonFunc, Some(edited)) = (field, self.element_at(call)) {
            element.set(Field::Filter, edited.get(Field::Filter));
        }
        for name in names.entries.iter().filter(|name| name.value & others == 0) {
            element.set(field, others | name.value);
            if self.is_legal(element) {
                self.offer(name.spelling, Role::Value, name.meaning, "", "");
            }
        }
    }

    fn is_legal(&self, element: RootElement) -> bool {
        let description =
            Description { version: self.analysis.description.version, elements: vec![element] };
        let (mut places, mut findings) = (Places::default(), Findings::new(self.analysis.options));
        places.push(Span::default(), FieldSet::default());
        validate(&description, &places, false, &mut findings);
        !findings.has_errors()
    }

    fn element_at(&self, call: OpenCall) -> Option<&'a RootElement> {
        self.analysis.element_at(call.start).map(|index| &self.analysis.description.elements[index])
    }

    /// The lowest register at which the element being edited, or a new one, overlaps nothing.
    fn free_register(&self, kind: ResourceKind, edited: Option<OpenCall>) -> String {
        let Analysis { description, places, .. } = self.analysis;
        let wanted = edited.and_then(|call| self.element_at(call)?.registers());
        let (space, more) = wanted.map_or((0, 0), |it| (it.space, it.last - it.first));
        let own_start = edited.map_or(self.span.start(), |call| call.start);
        let is_other = |index: usize| {
            places.element(index).start() != own_start
                && places.sure_of(index, &[Field::Register, Field::Space])
        };
        let taken = description
            .elements
            .iter()
            .enumerate()
            .filter(|&(index, _)| is_other(index))
            .filter_map(|(_, it)| it.registers());
        let mut free: u32 = 0;
        for run in Registers::join(taken.filter(|it| (it.kind, it.space) == (kind, space))) {
            if run.first <= free.saturating_add(more) && !run.is_unbounded() {
                free = run.last.saturating_add(1);
            }
        }
        format!("{}{free}", kind.letter())
    }
}
