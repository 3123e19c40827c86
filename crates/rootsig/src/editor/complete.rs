//! Completion: only what is legal at the cursor.

use super::walk::{OpenCall, Step};
use super::{Analysis, Role};
use crate::diagnostic::Span;
use crate::findings::Findings;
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
            Shape::TOP_LEVEL.iter().filter(|&&shape| !(has_flags && shape == Shape::Flags))
        {
            self.element(shape, "");
        }
    }

    /// `required` is what must follow the register at this spot.
    fn element(&mut self, shape: Shape, required: &str) {
        let register = shape.kind().and_then(|kind| self.free_register(kind, None));
        let (register, space) = register.unwrap_or_default();
        let count = if shape == Shape::Constants { ", num32BitConstants = " } else { "" };
        self.offer(
            shape.keyword(),
            Role::Element,
            shape.meaning(),
            &format!("({register}{space}{count}{required}"),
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
        if own_steps.iter().all(|step| step.token.kind != Kind::Register)
            && let Some(kind) = shape.kind()
            && let Some((register, space)) = self.free_register(kind, Some(call))
        {
            self.offer(&register, Role::Register, "The next free register.", &space, "");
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
        let previous =
            node.and_then(|node| node.ranges().filter(|it| start_of(it.0) < cursor).last());
        // Nothing can be appended to a range that never ends.
        let needs_offset = previous.is_some_and(|(_, range, _)| range.is_unbounded());
        let is_sampler = |kind| kind == ResourceKind::Sampler;
        for kind in ResourceKind::ALL.into_iter().filter(|&kind| {
            other.is_none_or(|(_, other, _)| is_sampler(other.kind) == is_sampler(kind))
        }) {
            self.element(Shape::Range(kind), if needs_offset { ", offset = " } else { "" });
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
        let is_of_field = |step: &&Step| step.call == Some(call) && step.field == Some(field);
        let written: Vec<&Step> = self.other_steps().filter(is_of_field).collect();
        // `0` stands alone.
        if written.iter().any(|step| step.token.kind == Kind::Number) {
            return;
        }
        let is_flags = matches!(field.values(), Values::Flags(_));
        let others = written
            .iter()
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
        let description = Description::new(self.analysis.description.version, vec![element]);
        let (mut places, mut findings) = (Places::default(), Findings::new(self.analysis.options));
        places.push(Span::default(), FieldSet::default());
        validate(&description, &places, false, &mut findings);
        !findings.has_errors()
    }

    fn element_at(&self, call: OpenCall) -> Option<&'a RootElement> {
        self.analysis.element_at(call.start).map(|index| &self.analysis.description.elements[index])
    }

    /// The lowest register at which the element being edited, or a new one, overlaps nothing.
    /// Where an unbounded range leaves none, it comes with the argument for a space that has one.
    fn free_register(
        &self,
        kind: ResourceKind,
        edited: Option<OpenCall>,
    ) -> Option<(String, String)> {
        let Analysis { description, places, .. } = self.analysis;
        let wanted = edited.and_then(|call| self.element_at(call)?.registers());
        let (own_space, more) = wanted.map_or((0, 0), |it| (it.space, it.last - it.first));
        let own_start = edited.map_or(self.span.start(), |call| call.start);
        let is_other = |index: usize| {
            places.element(index).start() != own_start
                && places.sure_of(index, &[Field::Register, Field::Space])
        };
        let others = description.elements.iter().enumerate().filter(|&(index, _)| is_other(index));
        let taken = Registers::join(
            others.filter_map(|(_, it)| it.registers()).filter(|it| it.kind == kind),
        );
        let lowest_in = |space: u32| {
            let runs = &taken[taken.partition_point(|run| run.space < space)..];
            runs.iter().take_while(|run| run.space == space).try_fold(0_u32, |free, run| {
                let fits_before = free.saturating_add(more) < run.first;
                if fits_before { Some(free) } else { run.last.checked_add(1) }
            })
        };
        let has_space = edited.is_some()
            && self.other_steps().any(|it| it.call == edited && it.field == Some(Field::Space));
        let last_space = if has_space { own_space } else { u32::MAX };
        let (space, free) =
            (own_space..=last_space).find_map(|space| Some((space, lowest_in(space)?)))?;
        let argument =
            if space == own_space { String::new() } else { format!(", space = {space}") };
        Some((format!("{}{free}", kind.letter()), argument))
    }
}
