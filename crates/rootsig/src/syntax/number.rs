//! Numbers, read as both compilers read them.

use rootsig_text::quote;

use super::lexer::{Kind, Token};
use super::lower::Lowering;
use super::parser::span_of;
use super::spelling;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::schema::{Field, LARGEST_FLOAT, Values};

fn is_decimal(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn integer(&mut self, field: Field, tokens: &[Token]) -> Option<u32> {
        let span = span_of(tokens);
        match (self.signed_number(tokens), field.values()) {
            (Some((false, digits)), _) if is_decimal(digits) => self.decimal(digits, span),
            (None, Values::IntegerOr(name)) if name.eq_ignore_ascii_case(self.slice(span)) => {
                Some(u32::MAX)
            }
            _ => self.refuse(not_an_integer(field, self.slice(span), span)),
        }
    }

    /// The value of a string of decimal digits, which is part of the text at `span`.
    #[inline]
    pub(super) fn decimal(&mut self, digits: &str, span: Span) -> Option<u32> {
        let Ok(value) = digits.parse::<u32>() else {
            let message = format!("{} is too large; the most is {}", self.quote(span), u32::MAX);
            return self.refuse(Diagnostic::new(Code::InvalidNumber, span, message));
        };
        if value >= 8 && digits.starts_with('0') {
            self.leading_zero(digits, value, span);
        }
        Some(value)
    }

    #[cold]
    fn leading_zero(&mut self, digits: &str, value: u32, span: Span) {
        let (found, plain) =
            (self.quote(span), self.slice(span).replace(digits, &value.to_string()));
        let advice = format!("write `{plain}`");
        match u32::from_str_radix(digits, 8) {
            Ok(octal) => {
                let message = format!(
                    "{found} is {value} here and in DXC, but Clang reads it as {octal}; {advice}"
                );
                self.draft.findings.push(
                    Diagnostic::new(Code::LeadingZero, span, message).with_replacement(&plain),
                );
            }
            Err(_) => self.draft.findings.unportable(
                &[Code::NotInClang],
                span,
                &format!("{found} as bad octal"),
                &advice,
            ),
        }
    }

    pub(super) fn float(&mut self, field: Field, tokens: &[Token]) -> Option<f32> {
        let span = span_of(tokens);
        let Some((is_negative, number)) = self.signed_number(tokens) else {
            return self.refuse(not_a_float(field, self.slice(span), span));
        };
        if is_decimal(number) {
            // An integer spelling is read as an integer first, so `-0` is +0.
            let magnitude = i64::from(self.decimal(number, span)?);
            let value = if is_negative { -magnitude } else { magnitude };
            if value < i32::MIN.into() {
                let message = format!(
                    "{} is below the least integer, {}; add `.0`",
                    self.quote(span),
                    i32::MIN
                );
                return self.refuse(Diagnostic::new(Code::InvalidNumber, span, message));
            }
            return Some(value as f32);
        }

        let number = number.strip_suffix(['f', 'F']).unwrap_or(number);
        let Ok(wide) = number.parse::<f64>() else {
            return self.refuse(not_a_float(field, self.slice(span), span));
        };
        if is_decimal(number) {
            let (form, advice) = (self.quote(span), format!("write `{number}.0`"));
            self.draft.findings.unportable(&[Code::NotInClang], span, &form, &advice);
        }
        let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
        let problem = if wide > f32::MAX.into() {
            format!("is too large for a float; the largest is `{LARGEST_FLOAT}`")
        } else if wide < f64::MIN_POSITIVE && mantissa.contains(|c| !matches!(c, '0' | '.')) {
            "is too small to represent; write `0.0`".to_owned()
        } else {
            return Some(if is_negative { -wide } else { wide } as f32);
        };
        self.refuse(Diagnostic::new(
            Code::InvalidNumber,
            span,
            format!("{} {problem}", self.quote(span)),
        ))
    }

    /// Whether a number is negative, and its text without the sign.
    fn signed_number(&mut self, tokens: &[Token]) -> Option<(bool, &'a str)> {
        match tokens {
            [number] if number.kind == Kind::Number => Some((false, self.slice(number.span))),
            [sign, number] if (sign.kind, number.kind) == (Kind::Sign, Kind::Number) => {
                self.check_sign_touches(sign, number);
                Some((self.slice(sign.span) == "-", self.slice(number.span)))
            }
            _ => None,
        }
    }

    pub(super) fn check_sign_touches(&mut self, sign: &Token, number: &Token) {
        if sign.span.end() != number.span.start() {
            let span = sign.span.to(number.span);
            self.draft.findings.unportable(
                &[Code::NotInDxc],
                span,
                "a blank after a sign",
                "remove it",
            );
        }
    }
}

#[cold]
fn not_an_integer(field: Field, text: &str, span: Span) -> Diagnostic {
    let lower = text.to_ascii_lowercase();
    let unsuffixed = lower.trim_end_matches(['u', 'l']);
    let meant = match (unsuffixed.strip_prefix("0x"), field.values()) {
        (Some(hex), _) => u32::from_str_radix(hex, 16).ok().map(|value| value.to_string()),
        _ if is_decimal(unsuffixed) => Some(unsuffixed.to_owned()),
        (_, Values::IntegerOr(name))
            if text == "-1"
                || name.rsplit('_').next().is_some_and(|last| last.eq_ignore_ascii_case(text))
                || spelling::resembles(text, name) =>
        {
            Some(name.to_owned())
        }
        _ => None,
    };
    invalid_number(field, text, span, meant.as_deref())
}

#[cold]
fn not_a_float(field: Field, text: &str, span: Span) -> Diagnostic {
    let is_largest =
        ["D3D12_FLOAT32_MAX", "FLT_MAX"].iter().any(|name| name.eq_ignore_ascii_case(text));
    invalid_number(field, text, span, is_largest.then_some(LARGEST_FLOAT))
}

fn invalid_number(field: Field, text: &str, span: Span, meant: Option<&str>) -> Diagnostic {
    let message =
        format!("`{}` takes {}, not {}", field.name(), spelling::expectation(field), quote(text));
    match meant {
        Some(meant) => {
            Diagnostic::new(Code::InvalidNumber, span, format!("{message}; write {}", quote(meant)))
                .with_replacement(meant)
        }
        None => Diagnostic::new(Code::InvalidNumber, span, message),
    }
}
