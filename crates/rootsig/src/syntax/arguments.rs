//! One call's arguments to one element's fields.

use super::expression::{in_parentheses, is_plain, needless_parentheses};
use super::guess::{self, Guess};
use super::lowering::{Filling, Lowering, Understood, Unknown};
use super::plain;
use super::token::{Token, TokenKind, span_of};
use super::tree::{Argument, Call, TreeNode};
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::limits::MAX_DIAGNOSTICS;
use crate::model::{ResourceKind, Version, Visibility};
use crate::schema::{Field, FieldSet, Shape, Values};
use crate::text::{one_of, quote};

impl<'t> Lowering<'t, '_> {
    /// Adds the element that a call's arguments make.
    pub(super) fn element(&mut self, shape: Shape, call: &Call<'t>, unknown: Unknown) {
        let mut filling = Filling {
            call,
            shape,
            unknown,
            doubts: if unknown == Unknown::Shape { FieldSet::ALL } else { FieldSet::default() },
            element: self.draft.blank(shape),
            given: FieldSet::default(),
        };
        self.list(call.items(), |lowering, node| match node {
            TreeNode::Argument(argument) => lowering.argument(&mut filling, *argument),
            TreeNode::Call(_) | TreeNode::Stray(_) => true,
        });
        for field in [Field::Register, Field::NumConstants] {
            if !filling.given.contains(field) && shape.requires(field) {
                self.missing_argument(&mut filling, field);
            }
        }
        if call.is_closed {
            self.check_list_is_portable(shape, call);
        }
        // An argument after the `)` may have been meant for the element, and change any field.
        let doubts = if call.is_cut_short() { FieldSet::ALL } else { filling.doubts };
        self.draft.push(filling.element, call.span(), doubts);
    }

    #[inline(always)]
    fn argument(&mut self, filling: &mut Filling, argument: Argument) -> Understood {
        match plain::argument(argument, filling.shape, self.text) {
            Some((field, word, token)) if !filling.given.contains(field) => {
                filling.given.insert(field);
                filling.element.set(field, word);
                self.draft.places.mark(field, word, token.span());
                true
            }
            _ => self.other_argument(filling, argument),
        }
    }

    #[inline(never)]
    fn other_argument(&mut self, filling: &mut Filling, argument: Argument) -> Understood {
        let plain = argument.field(filling.shape, self.text);
        let Some(field) = plain.or_else(|| self.unplaced(filling, argument)) else { return false };
        if filling.given.contains(field) {
            self.duplicate(filling, field, argument);
            return false;
        }
        filling.given.insert(field);
        if argument.lacks_equals() {
            self.missing_equals(argument.tokens[0].span());
        }
        if field.since() > Version::V1_0 {
            self.check_flags_are_portable(filling, field, argument);
        }
        let word = self.value(filling, field, argument);
        match word {
            Some(word) => filling.element.set(field, word),
            None => filling.doubts.insert(field),
        }
        word.is_some()
    }

    /// An argument that plainly sets no field. Returns the field to read it as, if there is one.
    #[cold]
    fn unplaced(&mut self, filling: &mut Filling, argument: Argument) -> Option<Field> {
        match argument.key() {
            Some(key) => self.unknown_argument(filling, key.span(), argument.value()),
            None => self.unnamed_value(filling, argument.value()),
        }
    }

    /// Reports a name that the element lacks, and returns the field that it certainly means.
    fn unknown_argument(
        &mut self,
        filling: &mut Filling,
        key: Span,
        value: &[Token],
    ) -> Option<Field> {
        let shape = filling.shape;
        let name = self.slice(key);
        if filling.unknown == Unknown::Shape && Field::is_name(name) {
            return None;
        }
        if let Some(advice) = misplaced_argument_advice(shape, name) {
            if filling.unknown == Unknown::Nothing {
                let message =
                    format!("`{}` takes no {} here; {advice}", shape.keyword(), quote(name));
                self.draft.misread(Diagnostic::new(Code::UnknownArgument, key, message));
            }
            if shape == Shape::Table {
                // The range before it may have been closed too soon.
                self.recovery.lose_track();
            }
            self.doubt_likely_field(filling, name, value);
            return None;
        }

        let problem = format!("unknown `{}` argument {}", shape.keyword(), quote(name));
        let Some(guess) = guess::argument(name, shape.fields()) else {
            let names = one_of(shape.named_fields().map(Field::name));
            let message = format!("{problem}; expected {names}");
            self.draft.misread(Diagnostic::new(Code::UnknownArgument, key, message));
            self.doubt_likely_field(filling, name, value);
            return None;
        };
        let message = format!("{problem}; did you mean `{}`?", guess.meant.name());
        let diagnostic = Diagnostic::new(Code::UnknownArgument, key, message);
        self.draft.misread(diagnostic.with_guess(guess.map(Field::name)));
        if !guess.is_certain {
            filling.doubts.insert(guess.meant);
        }
        guess.is_certain.then_some(guess.meant)
    }

    /// An argument that was not placed may have been meant for a field that rules depend on.
    fn doubt_likely_field(&self, filling: &mut Filling, name: &str, value: &[Token]) {
        let Some(first) = value.first() else { return };
        let is_visibility = Visibility::NAMES.by_spelling(first.text(self.text)).is_some();
        let name = name.to_ascii_lowercase();
        filling.doubts.insert(match first.kind {
            TokenKind::Register => Field::Register,
            TokenKind::Number if name.contains("space") => Field::Space,
            TokenKind::Number
                if ["register", "slot", "binding"].iter().any(|it| name.contains(it))
                    || matches!(&*name, "b" | "t" | "u" | "s") =>
            {
                Field::Register
            }
            TokenKind::Number => Field::NumConstants,
            _ if is_visibility => Field::Visibility,
            _ => return,
        });
    }

    /// Reports a value with no `name =` before it, unless it is an attempt at the register.
    fn unnamed_value(&mut self, filling: &mut Filling, value: &[Token]) -> Option<Field> {
        let shape = filling.shape;
        let span = span_of(value);
        let word = value[0].text(self.text);
        let found = self.quote(span);
        if value.iter().any(|token| token.kind == TokenKind::Open) {
            self.recovery.lose_track();
        }

        let diagnostic = if let Some((field, rest)) = split_off_name(shape, word) {
            filling.doubts.insert(field);
            self.name_run_into_value(field, rest, value)
        } else if let Some(field) = shape.named_fields().find(|field| field.takes(word)) {
            filling.doubts.insert(field);
            self.value_without_name(filling, field, span, word)
        } else if value[0].kind == TokenKind::Junk {
            filling.doubts = FieldSet::ALL;
            self.junk(value[0].span());
            return None;
        } else if word.starts_with('(') && shape != Shape::Table {
            filling.doubts = FieldSet::ALL;
            needless_parentheses(self.text, value)
        } else if self.lacks(filling, Field::Register) {
            return Some(Field::Register);
        } else if matches!(value, [Token { kind: TokenKind::Number, .. }])
            && self.lacks(filling, Field::NumConstants)
        {
            filling.doubts.insert(Field::NumConstants);
            needs_name(Field::NumConstants, self.slice(span), span, false)
        } else if shape == Shape::Table {
            filling.doubts = FieldSet::ALL;
            self.recovery.lose_track();
            let expected = "expected a range such as `SRV(t0)`, or `visibility = …`";
            Diagnostic::new(Code::Syntax, span, format!("{expected}; found {found}"))
        } else {
            filling.doubts = FieldSet::ALL;
            let names = one_of(shape.named_fields().map(Field::name));
            let message = format!(
                "expected `name = value`, found {found}; `{}` takes {names}",
                shape.keyword()
            );
            Diagnostic::new(Code::Syntax, span, message)
        };
        self.draft.misread(diagnostic);
        None
    }

    /// Whether the element needs a field that none of its arguments sets.
    fn lacks(&self, filling: &Filling, field: Field) -> bool {
        // Nearly all arguments of a longer list are errors, and this is asked for each.
        let mut arguments = filling.call.arguments().take(MAX_DIAGNOSTICS);
        filling.shape.requires(field)
            && !filling.given.contains(field)
            && !arguments.any(|it| it.field(filling.shape, self.text) == Some(field))
    }

    /// `space1`, `space(1)` or `space: 1`, where `rest` is what the first token has after the name.
    fn name_run_into_value(&self, field: Field, rest: &str, tokens: &[Token]) -> Diagnostic {
        let value = match tokens {
            [_] => in_parentheses(rest).unwrap_or(rest),
            [_, colon, value @ ..] if colon.text(self.text) == ":" && rest.is_empty() => {
                value.first().map_or("", |_| self.slice(span_of(value)))
            }
            _ => "",
        };
        let value = if is_plain(value) { value } else { "" };
        let span = span_of(tokens);
        let argument = format!("{} = {}", field.name(), if value.is_empty() { "…" } else { value });
        let message = format!("expected `=` in {}; write {}", self.quote(span), quote(&argument));
        let diagnostic = Diagnostic::new(Code::Syntax, span, message);
        if value.is_empty() { diagnostic } else { diagnostic.with_guess(Guess::certain(argument)) }
    }

    /// `SHADER_VISIBILITY_PIXEL` alone, whose first `word` is one that `field` takes.
    fn value_without_name(
        &self,
        filling: &Filling,
        field: Field,
        span: Span,
        word: &str,
    ) -> Diagnostic {
        if filling.given.contains(field) && matches!(field.values(), Values::Flags(_)) {
            return self.comma_between_flags(filling.call, span);
        }
        let takers = filling.shape.named_fields().filter(|field| field.takes(word)).count();
        let is_only_reading = takers == 1 && !filling.given.contains(field);
        needs_name(field, self.slice(span), span, is_only_reading)
    }

    #[cold]
    fn duplicate(&mut self, filling: &mut Filling, field: Field, argument: Argument) {
        let span = argument.span();
        filling.doubts.insert(field);
        if field == Field::RootFlags {
            let diagnostic = self.comma_between_flags(filling.call, span);
            return self.draft.misread(diagnostic);
        }
        let message = format!(
            "{} gives `{}` a second `{}`; keep one",
            self.quote(span),
            filling.shape.keyword(),
            field.name()
        );
        let mut diagnostic = Diagnostic::new(Code::DuplicateArgument, span, message)
            .with_caption("given again here");
        let is_same = |other: &Argument| other.field(filling.shape, self.text) == Some(field);
        if let Some(first) = filling.call.arguments().find(is_same)
            && first.span() != span
        {
            diagnostic = diagnostic.with_label(first.span(), "first given here");
        }
        self.draft.misread(diagnostic);
    }

    fn comma_between_flags(&self, call: &Call, flag: Span) -> Diagnostic {
        let message = format!("{} follows a `,`, but flags are joined with `|`", self.quote(flag));
        let diagnostic = Diagnostic::new(Code::Syntax, flag, message);
        let is_flag = |token: &Token| {
            let is_taker = |field: &Field| field.takes(token.text(self.text));
            Field::ALL.iter().filter(|it| matches!(it.values(), Values::Flags(_))).any(is_taker)
        };
        let index = call.tokens.partition_point(|token| token.span().start() < flag.start());
        match &call.tokens[..=index] {
            [.., before, comma, after]
                if comma.kind == TokenKind::Comma && is_flag(before) && is_flag(after) =>
            {
                diagnostic
                    .with_label(comma.span(), "this should be `|`")
                    .with_fix("write `|`", [Edit::new(comma.span(), " |")])
            }
            _ => diagnostic,
        }
    }

    #[cold]
    fn missing_argument(&mut self, filling: &mut Filling, field: Field) {
        let has_gap = filling.call.items().any(|item| matches!(item.node, TreeNode::Stray(_)));
        let is_explained = filling.doubts.contains(field) || filling.call.is_cut_short() || has_gap;
        filling.doubts.insert(field);
        if is_explained || !filling.call.is_closed {
            return;
        }
        let wanted = match (field, filling.shape.kind()) {
            (Field::Register, Some(kind)) => format!("a register, such as `{}0`", kind.letter()),
            _ => format!("`{} = …`", field.name()),
        };
        let span = filling.call.span();
        let message = format!("{} needs {wanted}", self.quote(span));
        self.draft.misread(Diagnostic::new(Code::MissingArgument, span, message));
    }

    fn check_list_is_portable(&mut self, shape: Shape, call: &Call) {
        let [.., last, _close] = call.tokens else { return };
        if last.kind == TokenKind::Comma {
            self.not_in_dxc_or_fxc(last.span(), "a `,` before `)`", "remove it");
            if shape == Shape::Flags {
                self.not_in_clang(last.span(), "a `,` before `)`", "remove it");
            }
        } else if shape == Shape::Flags && call.items().is_empty() {
            self.not_in_dxc_or_fxc(call.span(), "`RootFlags()`", "write `RootFlags(0)`");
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
        self.not_in_dxc_or_fxc(argument.span(), form, "remove them");
    }
}

fn needs_name(field: Field, value: &str, span: Span, is_only_reading: bool) -> Diagnostic {
    let argument = format!("{} = {value}", field.name());
    let message = format!("{} needs its argument's name; write {}", quote(value), quote(&argument));
    Diagnostic::new(Code::Syntax, span, message)
        .with_guess(Guess::certain(argument).certain_if(is_only_reading))
}

/// The argument whose name `word` begins with, if all that follows is a number or in parentheses.
fn split_off_name(shape: Shape, word: &str) -> Option<(Field, &str)> {
    let before_value = match word.split_once('(') {
        Some((name, _)) => name.trim_ascii_end(),
        None => word.trim_end_matches(|c: char| c.is_ascii_digit()),
    };
    Some((shape.field_named(before_value)?, word[before_value.len()..].trim_ascii_start()))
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
