//! Numbers, read as both compilers read them.

use super::guess::{self, Guess};
use super::lowering::Lowering;
use super::spelling;
use super::token::{Token, TokenKind, span_of};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::schema::{Field, LARGEST_FLOAT, Values};
use crate::text::quote;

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
        let found = self.quote(span);
        let spelt_as = |value: u32| self.slice(span).replace(digits, &value.to_string());
        let advice = format!("write `{}`", spelt_as(value));
        let Ok(octal) = u32::from_str_radix(digits, 8) else {
            return self.not_in_clang(span, &format!("{found} as bad octal"), &advice);
        };
        let message =
            format!("{found} is {value} here and in DXC, but Clang reads it as {octal}; {advice}");
        let diagnostic = Diagnostic::new(Code::LeadingZero, span, message)
            .with_guess(Guess::likely(spelt_as(value)))
            .with_guess(Guess::likely(spelt_as(octal)));
        self.draft.findings.push(diagnostic);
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
            self.not_in_clang(span, &self.quote(span), &format!("write `{number}.0`"));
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
            [number] if number.kind == TokenKind::Number => {
                Some((false, self.slice(number.span())))
            }
            [sign, number] if (sign.kind, number.kind) == (TokenKind::Sign, TokenKind::Number) => {
                self.check_sign_touches(sign, number);
                Some((self.slice(sign.span()) == "-", self.slice(number.span())))
            }
            _ => None,
        }
    }

    pub(super) fn check_sign_touches(&mut self, sign: &Token, number: &Token) {
        if sign.span().end() != number.span().start() {
            self.not_in_dxc_or_fxc(
                sign.span().to(number.span()),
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
    let guess = if let Some(hex) = unsuffixed.strip_prefix("0x") {
        u32::from_str_radix(hex, 16).ok().map(|value| Guess::certain(value.to_string()))
    } else if is_decimal(unsuffixed) {
        let may_be_octal = unsuffixed.len() > 1 && unsuffixed.starts_with('0');
        // An `l` may be a `1`.
        Some(
            Guess::certain(unsuffixed.to_owned()).certain_if(!may_be_octal && lower.ends_with('u')),
        )
    } else if let Values::IntegerOr(name) = field.values() {
        largest_integer(&lower, name).map(|guess| guess.map(str::to_owned))
    } else {
        None
    };
    invalid_number(field, text, span, guess)
}

/// Whether `lower` means `name`, which is a field's word for `u32::MAX`.
fn largest_integer(lower: &str, name: &'static str) -> Option<Guess<&'static str>> {
    let last_word = name.rsplit('_').next().unwrap_or(name);
    match lower {
        "uint_max" | "uint32_max" => Some(Guess::certain(name)),
        _ if lower.eq_ignore_ascii_case(last_word) => Some(Guess::certain(name)),
        "-1" => Some(Guess::likely(name)),
        // Near in spelling, and the opposite.
        "bounded" => None,
        _ => guess::only(lower, name),
    }
}

#[cold]
fn not_a_float(field: Field, text: &str, span: Span) -> Diagnostic {
    let is_largest =
        ["D3D12_FLOAT32_MAX", "FLT_MAX"].iter().any(|name| name.eq_ignore_ascii_case(text));
    invalid_number(field, text, span, is_largest.then(|| Guess::certain(LARGEST_FLOAT.to_owned())))
}

fn invalid_number(
    field: Field,
    text: &str,
    span: Span,
    guess: Option<Guess<String>>,
) -> Diagnostic {
    let problem =
        format!("`{}` takes {}, not {}", field.name(), spelling::expectation(field), quote(text));
    let Some(guess) = guess else { return Diagnostic::new(Code::InvalidNumber, span, problem) };
    let message = format!("{problem}; write {}", quote(&guess.meant));
    Diagnostic::new(Code::InvalidNumber, span, message).with_guess(guess)
}
