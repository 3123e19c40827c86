//! Registers, and the many ways to miswrite one.

use super::expression::in_parentheses;
use super::guess::Guess;
use super::lowering::{Filling, Lowering, Unknown};
use super::token::{Token, TokenKind, span_of};
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::model::ResourceKind;
use crate::schema::{Field, Shape};
use crate::text::quote;

impl Lowering<'_, '_> {
    pub(super) fn register(&mut self, filling: &mut Filling, tokens: &[Token]) -> Option<u32> {
        let kind = filling.shape.kind()?;
        if let [register @ Token { kind: TokenKind::Register, .. }] = tokens
            && let Some(digits) = register.text(self.text).strip_prefix(kind.letter())
        {
            return self.decimal(digits, register.span());
        }
        self.wrong_register(filling, kind, span_of(tokens));
        None
    }

    #[cold]
    fn wrong_register(&mut self, filling: &mut Filling, kind: ResourceKind, span: Span) {
        let text = self.slice(span);
        let diagnostic = if let Some(arguments) = hlsl_register(text) {
            filling.doubts.insert(Field::Space);
            as_in_hlsl(kind, text, &arguments, span)
        } else if let Some((first, count)) = register_span(kind, text) {
            filling.doubts.insert(Field::NumDescriptors);
            span_of_registers(filling.shape, text, first, count, span)
        } else if let Some(digits) = number_of(text) {
            if filling.unknown == Unknown::Shape {
                return;
            }
            wrong_letter(filling, kind, text, digits, span)
        } else {
            let letter = kind.letter();
            let message = format!(
                "{} is not a register; `{}` takes `{letter}` and a decimal number, \
                 such as `{letter}0`",
                quote(text),
                filling.shape.keyword()
            );
            // It may be another argument, with the register still to be given.
            filling.doubts.insert(Field::NumConstants);
            Diagnostic::new(Code::WrongRegister, span, message)
        };
        self.draft.misread(diagnostic);
    }
}

/// The digits of `t3`, `T3`, `t 3` or `3`.
fn number_of(text: &str) -> Option<&str> {
    let digits = text.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(text).trim_start();
    (digits.parse::<u32>().is_ok() && !digits.starts_with('+')).then_some(digits)
}

/// `b1, space = 2` for `register(b1, space2)`.
fn hlsl_register(text: &str) -> Option<String> {
    let (word, rest) = text.split_at_checked(Field::Register.name().len())?;
    if !word.eq_ignore_ascii_case(Field::Register.name()) {
        return None;
    }
    let inside = in_parentheses(rest.trim_ascii_start())?;
    let Some((register, space)) = inside.split_once(',') else {
        return number_of(inside).map(|_| inside.to_owned());
    };
    let register = register.trim_ascii();
    let space: u32 = space.trim_ascii().strip_prefix("space")?.parse().ok()?;
    number_of(register).map(|_| format!("{register}, space = {space}"))
}

/// The first register of `t0-t3`, and how many there are.
fn register_span(kind: ResourceKind, text: &str) -> Option<(&str, u32)> {
    let (first, last) = text.split_once('-').or_else(|| text.split_once(".."))?;
    let first = first.trim_ascii();
    let number = |register: &str| number_of(register)?.parse::<u32>().ok();
    let count = number(last.trim_ascii())?.checked_sub(number(first)?)?.checked_add(1)?;
    first.starts_with(kind.letter()).then_some((first, count))
}

fn as_in_hlsl(kind: ResourceKind, text: &str, arguments: &str, span: Span) -> Diagnostic {
    let message = format!(
        "{} is how a shader declares a register; here write {}",
        quote(text),
        quote(arguments)
    );
    let guess = Guess::certain(arguments).certain_if(arguments.starts_with(kind.letter()));
    Diagnostic::new(Code::WrongRegister, span, message).with_guess(guess)
}

fn span_of_registers(shape: Shape, text: &str, first: &str, count: u32, span: Span) -> Diagnostic {
    let problem = format!("{} is a span of registers", quote(text));
    if !matches!(shape, Shape::Range(_)) {
        let message = format!("{problem}, which only a range in a `DescriptorTable` can bind");
        return Diagnostic::new(Code::WrongRegister, span, message);
    }
    let arguments = format!("{first}, numDescriptors = {count}");
    let message = format!("{problem}; write {}", quote(&arguments));
    Diagnostic::new(Code::WrongRegister, span, message).with_guess(Guess::likely(arguments))
}

fn wrong_letter(
    filling: &Filling,
    kind: ResourceKind,
    text: &str,
    digits: &str,
    span: Span,
) -> Diagnostic {
    let letter = kind.letter();
    let right = format!("{letter}{digits}");
    let message = format!(
        "`{}` takes a `{letter}` register, not {}; write {}",
        filling.shape.keyword(),
        quote(text),
        quote(&right)
    );
    // With another letter the keyword may be what is wrong, and a bare number may be a count.
    let written_kind = ResourceKind::of_register(&text.to_ascii_lowercase());
    let guess = Guess::certain(right).certain_if(written_kind == Some(kind));
    let diagnostic = Diagnostic::new(Code::WrongRegister, span, message).with_guess(guess);
    let Some(other) = written_kind.filter(|&other| other != kind) else { return diagnostic };

    let keyword = other.keyword();
    let diagnostic =
        diagnostic.with_caption(format!("`{}` registers are for `{keyword}`", other.letter()));
    let can_change = match filling.shape {
        Shape::Descriptor(_) => other != ResourceKind::Sampler,
        Shape::Range(_) => true,
        _ => false,
    };
    if !can_change {
        return diagnostic;
    }
    let edit = Edit::new(filling.call.keyword().span(), keyword);
    diagnostic.with_suggestion(format!("write `{keyword}`"), [edit])
}
