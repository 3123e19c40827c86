//! One call's arguments to one element's fields.

use rootsig_text::{nearest, one_of, quote};

use super::lexer::{Kind, Token};
use super::lower::{Lowering, Understood};
use super::parser::{Argument, Call, Node, span_of};
use super::spelling;
use super::value::needless_parenthesis;
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::model::{ResourceKind, RootElement, Version, Visibility};
use crate::schema::{Field, FieldSet, Shape, Values};

/// An element being filled in.
struct Filling<'c> {
    call: &'c Call<'c>,
    shape: Shape,
    element: RootElement,
    given: FieldSet,
    doubts: FieldSet,
    /// Whether a reported mistake leaves it unclear if the element is in a table.
    is_misplaced: bool,
}

impl Lowering<'_, '_> {
    /// The element, and those of its fields that mistakes left in doubt.
    pub(super) fn arguments(
        &mut self,
        shape: Shape,
        call: &Call,
        is_misplaced: bool,
    ) -> (RootElement, FieldSet) {
        let element = self.draft.blank(shape);
        let (given, doubts) = Default::default();
        let mut filling = Filling { call, shape, element, given, doubts, is_misplaced };
        self.list(&call.items, |lowering, node| match node {
            Node::Argument(argument) => lowering.argument(&mut filling, *argument),
            Node::Call(_) | Node::Stray(_) => true,
        });

        for field in [Field::Register, Field::NumConstants] {
            if !filling.given.contains(field) && shape.requires(field) {
                self.missing_argument(&mut filling, field);
            }
        }
        if call.is_closed {
            self.check_list_is_portable(shape, call);
        }
        (filling.element, filling.doubts)
    }

    fn argument(&mut self, filling: &mut Filling, argument: Argument) -> Understood {
        let field = match argument.key {
            Some(key) => {
                let field = filling.shape.field_named(self.slice(key.span));
                field.or_else(|| self.unknown_argument(filling, key.span, argument.value))
            }
            None if filling.shape == Shape::Flags => Some(Field::RootFlags),
            None if argument.value[0].kind == Kind::Register && filling.shape != Shape::Table => {
                Some(Field::Register)
            }
            None => self.unnamed_value(filling, argument.value),
        };
        let Some(field) = field else { return false };
        if filling.given.contains(field) {
            self.duplicate(filling, field, argument);
            return false;
        }
        filling.given.insert(field);
        if field.since() > Version::V1_0 {
            self.check_flags_are_portable(filling, field, argument);
        }
        let word = self.value(filling.shape, field, argument);
        match word {
            Some(word) => filling.element.set(field, word),
            None => filling.doubts.insert(field),
        }
        word.is_some()
    }

    /// Reports a name that the element lacks, and returns the field that it must have meant.
    #[cold]
    fn unknown_argument(
        &mut self,
        filling: &mut Filling,
        key: Span,
        value: &[Token],
    ) -> Option<Field> {
        let (shape, name) = (filling.shape, self.slice(key));
        let advice = misplaced_argument_advice(shape, name);
        let fields = shape.named_fields().map(|field| (field.name(), field));
        let meant = match advice {
            Some(_) => None,
            None => spelling::argument_synonym(name)
                .and_then(|name| shape.field_named(name))
                .or_else(|| nearest(name, fields.clone())),
        };
        let diagnostic = match advice {
            Some(advice) => {
                let message =
                    format!("`{}` takes no {} here; {advice}", shape.keyword(), quote(name));
                Diagnostic::new(Code::UnknownArgument, key, message)
            }
            None => {
                let what = format!("`{}` argument", shape.keyword());
                let choices = fields.map(|(name, _)| name);
                spelling::unknown(
                    Code::UnknownArgument,
                    key,
                    name,
                    &what,
                    meant.map(Field::name),
                    choices,
                )
            }
        };
        if !(filling.is_misplaced && advice.is_some()) {
            self.draft.misread(diagnostic);
        }
        if meant.is_none() {
            // The argument may have been meant for a field that others depend on.
            match value.first().map(|token| (token.kind, self.slice(token.span))) {
                Some((Kind::Register, _)) => filling.doubts.insert(Field::Register),
                Some((Kind::Number, _)) if name.to_ascii_lowercase().contains("space") => {
                    filling.doubts.insert(Field::Space)
                }
                Some((Kind::Number, _)) => filling.doubts.insert(Field::NumConstants),
                Some((_, word)) if Visibility::NAMES.by_spelling(word).is_some() => {
                    filling.doubts.insert(Field::Visibility)
                }
                _ => {}
            }
        }
        meant
    }

    /// Reports a value with no `name =` before it, unless it is an attempt at the register.
    #[cold]
    fn unnamed_value(&mut self, filling: &mut Filling, value: &[Token]) -> Option<Field> {
        let (shape, span, word) = (filling.shape, span_of(value), self.slice(value[0].span));
        let found = self.quote(span);
        let syntax = |message: String| Diagnostic::new(Code::Syntax, span, message);
        let (stem, digits) =
            word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let takers: Vec<Field> = shape.named_fields().filter(|field| field.takes(word)).collect();
        self.is_lost |= value.iter().any(|token| token.kind == Kind::Open);

        let diagnostic = if let Some(field) = shape.field_named(stem) {
            filling.doubts.insert(field);
            let argument =
                format!("{} = {}", field.name(), if digits.is_empty() { "…" } else { digits });
            let diagnostic = syntax(format!("expected `=` in {found}; write `{argument}`"));
            if digits.is_empty() || value.len() > 1 {
                diagnostic
            } else {
                diagnostic.with_replacement(&argument)
            }
        } else if let [field, ..] = takers[..] {
            filling.doubts.insert(field);
            if filling.given.contains(field) && matches!(field.values(), Values::Flags(_)) {
                self.comma_between_flags(filling.call, span)
            } else {
                let argument = format!("{} = {}", field.name(), self.slice(span));
                let diagnostic = syntax(format!(
                    "{found} needs its argument's name; write {}",
                    quote(&argument)
                ));
                if takers.len() == 1 { diagnostic.with_replacement(&argument) } else { diagnostic }
            }
        } else if value[0].kind == Kind::Junk {
            filling.doubts.insert(Field::Register);
            self.junk(value[0].span);
            return None;
        } else if value[0].kind == Kind::Open && shape != Shape::Table {
            filling.doubts = FieldSet::ALL;
            needless_parenthesis(value[0].span)
        } else if shape.requires(Field::Register)
            && !filling.given.contains(Field::Register)
            && !has_register(filling.call)
        {
            return Some(Field::Register);
        } else if shape == Shape::Table {
            (filling.doubts, self.is_lost) = (FieldSet::ALL, true);
            syntax(format!(
                "expected a range such as `SRV(t0)`, or `visibility = …`; found {found}"
            ))
        } else {
            filling.doubts.insert(Field::NumConstants);
            let names = one_of(shape.named_fields().map(Field::name));
            syntax(format!(
                "expected `name = value`, found {found}; `{}` takes {names}",
                shape.keyword()
            ))
        };
        self.draft.misread(diagnostic);
        None
    }

    #[cold]
    fn duplicate(&mut self, filling: &mut Filling, field: Field, argument: Argument) {
        let (span, was_malformed) = (argument.span(), filling.doubts.contains(field));
        filling.doubts.insert(field);
        // This is the end of `t0-t3`, whose start has been reported.
        if was_malformed && self.text[..span.start()].trim_ascii_end().ends_with('-') {
            return;
        }
        if field == Field::RootFlags {
            let diagnostic = self.comma_between_flags(filling.call, span);
            return self.draft.misread(diagnostic);
        }
        let (name, keyword) = (field.name(), filling.shape.keyword());
        let message = format!("{} gives `{keyword}` a second `{name}`; keep one", self.quote(span));
        let mut diagnostic = Diagnostic::new(Code::DuplicateArgument, span, message)
            .with_caption("given again here");
        let is_same = |other: &Argument| match other.key {
            Some(key) => self.slice(key.span).eq_ignore_ascii_case(name),
            None => field == Field::Register,
        };
        if let Some(first) =
            filling.call.arguments().find(is_same).filter(|first| first.span() != span)
        {
            diagnostic = diagnostic.with_label(first.span(), "first given here");
        }
        self.draft.misread(diagnostic);
    }

    fn comma_between_flags(&self, call: &Call, flag: Span) -> Diagnostic {
        let message = format!("{} follows a `,`, but flags are joined with `|`", self.quote(flag));
        let diagnostic = Diagnostic::new(Code::Syntax, flag, message);
        let is_flag = |word: Span| {
            Field::ALL.iter().any(|&field| {
                matches!(field.values(), Values::Flags(_)) && field.takes(self.slice(word))
            })
        };
        let before = call.tokens.partition_point(|token| token.span.start() < flag.start());
        match call.tokens[..before] {
            [.., word, comma] if comma.kind == Kind::Comma && is_flag(word.span) => diagnostic
                .with_label(comma.span, "this should be `|`")
                .with_fix("write `|`", [Edit::new(comma.span, " |")]),
            _ => diagnostic,
        }
    }

    #[cold]
    fn missing_argument(&mut self, filling: &mut Filling, field: Field) {
        let (span, is_explained) = (span_of(filling.call.tokens), filling.doubts.contains(field));
        filling.doubts.insert(field);
        if is_explained || !filling.call.is_closed {
            return;
        }
        let wanted = match (field, filling.shape.kind()) {
            (Field::Register, Some(kind)) => format!("a register, such as `{}0`", kind.letter()),
            _ => format!("`{} = …`", field.name()),
        };
        let message = format!("{} needs {wanted}", self.quote(span));
        self.draft.misread(Diagnostic::new(Code::MissingArgument, span, message));
    }

    fn check_list_is_portable(&mut self, shape: Shape, call: &Call) {
        let findings = &mut self.draft.findings;
        match (shape, call.items.last().map(|item| item.comma)) {
            (Shape::Flags, None) => {
                findings.unportable(
                    &[Code::NotInDxc],
                    span_of(call.tokens),
                    "`RootFlags()`",
                    "write `RootFlags(0)`",
                );
            }
            (_, Some(Some(comma))) => {
                let refusers: &[Code] = if shape == Shape::Flags {
                    &[Code::NotInDxc, Code::NotInClang]
                } else {
                    &[Code::NotInDxc]
                };
                findings.unportable(refusers, comma.span, "a `,` before `)`", "remove it");
            }
            _ => {}
        }
    }

    fn check_flags_are_portable(&mut self, filling: &Filling, field: Field, argument: Argument) {
        let form = if filling.shape == Shape::Sampler {
            "`flags` on a static sampler"
        } else if self.draft.description.version < field.since() {
            "`flags` at version 1.0"
        } else {
            return;
        };
        self.draft.findings.unportable(&[Code::NotInDxc], argument.span(), form, "remove them");
    }
}

fn has_register(call: &Call) -> bool {
    call.arguments().any(|it| it.key.is_none() && it.value[0].kind == Kind::Register)
}

/// Advice for an argument that exists, but on a neighbouring element.
fn misplaced_argument_advice(shape: Shape, name: &str) -> Option<&'static str> {
    let is_on = |other: Shape| other.field_named(name).is_some();
    let range = Shape::Range(ResourceKind::Srv);
    match shape {
        Shape::Range(_) if is_on(Shape::Table) => Some("set it on the `DescriptorTable`"),
        Shape::Range(ResourceKind::Sampler) if is_on(Shape::Sampler) => {
            Some("only a `StaticSampler` has its state in the signature")
        }
        Shape::Descriptor(_) if is_on(range) => {
            Some("only a range inside a `DescriptorTable` has one")
        }
        Shape::Table if is_on(range) => Some("set it on each range"),
        Shape::Flags => Some("write the flags alone, joined with `|`"),
        _ if name.eq_ignore_ascii_case(Field::Register.name()) => Some("write the register alone"),
        _ => None,
    }
}
