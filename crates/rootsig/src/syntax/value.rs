//! A value's tokens to a field's word: names and flags, and what is wrong with any value.

use super::expression::{in_parentheses, is_plain, needless_parentheses, not_worked_out};
use super::guess::{self, Guess};
use super::lowering::{Filling, Lowering};
use super::token::{Token, TokenKind, span_of};
use super::tree::Argument;
use super::{plain, spelling};
use crate::diagnostic::{Code, Diagnostic, Edit, Severity, Span};
use crate::model::{Names, bits};
use crate::schema::{Field, Values};
use crate::text::quote;

/// The characters of C's arithmetic, but for the signs.
const OPERATORS: [&str; 6] = ["*", "/", "%", "<", ">", "?"];

impl Lowering<'_, '_> {
    /// The value of an argument, or `None` after reporting a mistake in it.
    #[inline]
    pub(super) fn value(
        &mut self,
        filling: &mut Filling,
        field: Field,
        argument: Argument,
    ) -> Option<u32> {
        use TokenKind::{Number, Register, Word};
        let tokens = argument.value();
        if !matches!(tokens, [Token { kind: Word | Register | Number, .. }]) {
            self.check_tokens(field, argument)?;
        }
        let word = match field.values() {
            Values::Flags(names) => return self.flags(field, names, tokens),
            Values::Register => self.register(filling, tokens),
            Values::Integer | Values::IntegerOr(_) => self.integer(field, tokens),
            Values::Float => self.float(field, tokens).map(f32::to_bits),
            Values::OneOf(names) => self.name(field, names, span_of(tokens)),
        }?;
        self.draft.places.mark(field, word, span_of(tokens));
        Some(word)
    }

    /// Refuses a value that is absent, or that has a token which no value has.
    #[inline(never)]
    fn check_tokens(&mut self, field: Field, argument: Argument) -> Option<()> {
        use TokenKind::{Equals, Expression, Junk, Open, Sign};
        let tokens = argument.value();
        let Some(first) = tokens.first() else {
            let expected = spelling::expectation(field);
            let message = format!("`{} =` has no value; expected {expected}", field.name());
            return self.refuse(Diagnostic::new(Code::Syntax, argument.span(), message));
        };
        if first.kind == Equals {
            return self.doubled_equals(field, first);
        }
        let is_number =
            matches!(field.values(), Values::Integer | Values::IntegerOr(_) | Values::Float);
        let is_sum = is_number && matches!(tokens, [_, Token { kind: Sign, .. }, _, ..]);
        let is_odd = |token: &&Token| matches!(token.kind, Junk | Open | Expression);
        let Some(odd) = tokens.iter().find(is_odd).or(is_sum.then_some(first)) else {
            return Some(());
        };
        if tokens.iter().any(|token| token.kind == Open) {
            self.recovery.lose_track();
        }
        let text = odd.text(self.text);
        if odd.kind == Junk && !(is_number && tokens.len() > 2 && OPERATORS.contains(&text)) {
            self.junk(odd.span());
            return None;
        }
        if odd.kind == Open || tokens.len() == 1 && in_parentheses(text).is_some_and(is_plain) {
            return self.refuse(needless_parentheses(self.text, tokens));
        }
        if field == Field::Register {
            return Some(());
        }
        let place = if odd.kind == Junk { odd.span() } else { span_of(tokens) };
        self.refuse(not_worked_out(field, self.slice(span_of(tokens)), place))
    }

    #[cold]
    fn doubled_equals(&mut self, field: Field, second: &Token) -> Option<()> {
        let message = format!("`{}` is followed by `==`; write one `=`", field.name());
        let diagnostic = Diagnostic::new(Code::Syntax, second.span(), message);
        self.refuse(diagnostic.with_fix("remove this `=`", [Edit::new(second.span(), "")]))
    }

    #[inline(always)]
    fn name(&mut self, field: Field, names: &Names, span: Span) -> Option<u32> {
        let word = &self.text.as_bytes()[span.range()];
        plain::name(field, names, word).or_else(|| self.unusual_name(field, names, span))
    }

    /// A name in small letters, one that a compiler refuses, or none at all.
    #[cold]
    fn unusual_name(&mut self, field: Field, names: &Names, span: Span) -> Option<u32> {
        let word = self.slice(span);
        let alias = spelling::alias(names, word);
        let Some(name) = alias.or_else(|| names.by_spelling(word)) else {
            return self.unknown_name(field, names, span);
        };
        if let Some((refusers, advice)) = spelling::refusers(field, name.value, alias.is_some()) {
            self.draft.findings.unportable(refusers, span, &quote(word), advice);
        }
        Some(name.value)
    }

    fn unknown_name(&mut self, field: Field, names: &Names, span: Span) -> Option<u32> {
        let word = self.slice(span);
        let is_flag = matches!(field.values(), Values::Flags(_));
        if !(is_flag && word.to_ascii_uppercase().contains("XBOX_")) {
            return self.refuse(unknown_value(field, names, word, span));
        }
        let message = format!(
            "{} is an Xbox extension, which is not supported; remove it, or put it under an `#if`",
            quote(word)
        );
        let diagnostic = Diagnostic::new(Code::XboxExtension, span, message);
        if self.draft.findings.options.severity(Code::XboxExtension) == Some(Severity::Error) {
            return self.refuse(diagnostic);
        }
        // The flag's value is not public, so the rest is checked without it.
        self.draft.findings.push(diagnostic);
        Some(0)
    }

    fn flags(&mut self, field: Field, names: &Names, tokens: &[Token]) -> Option<u32> {
        if self.is_zero(tokens) {
            self.draft.places.mark(field, 0, span_of(tokens));
            return Some(0);
        }
        // Every flag is looked at, so that each mistake is reported.
        let mut flags = Some(0);
        for term in tokens.split(|token| token.kind == TokenKind::Pipe) {
            let flag = match term {
                [word] if word.kind == TokenKind::Word => self.name(field, names, word.span()),
                [] => return self.refuse(self.lone_pipe(tokens)),
                _ => self.refuse(self.malformed_flag(field, names, term)),
            };
            if let Some(flag) = flag {
                self.draft.places.mark(field, flag, span_of(term));
            }
            if self.draft.is_full() {
                return None;
            }
            flags = flags.zip(flag).map(|(flags, flag)| flags | flag);
        }
        flags
    }

    /// Whether the tokens are `0`, which stands for no flags.
    fn is_zero(&mut self, tokens: &[Token]) -> bool {
        let is_zero = |token: &Token| {
            token.kind == TokenKind::Number && token.text(self.text).bytes().all(|it| it == b'0')
        };
        match tokens {
            [zero] => is_zero(zero),
            [sign, zero] if is_zero(zero) && sign.text(self.text) == "+" => {
                self.check_sign_touches(sign, zero);
                self.not_in_clang(span_of(tokens), "`+0` as flags", "write `0`");
                true
            }
            _ => false,
        }
    }

    #[cold]
    fn lone_pipe(&self, tokens: &[Token]) -> Diagnostic {
        let is_flag =
            |index: usize| tokens.get(index).is_some_and(|token| token.kind != TokenKind::Pipe);
        let joins = |index: usize| is_flag(index.wrapping_sub(1)) && is_flag(index + 1);
        let lone = (0..tokens.len()).find(|&index| !is_flag(index) && !joins(index));
        let span = lone.map_or(span_of(tokens), |index| tokens[index].span());
        let message = format!("a `|` in {} needs a flag on each side", self.quote(span_of(tokens)));
        Diagnostic::new(Code::Syntax, span, message)
    }

    /// A term between `|`s that is not one word.
    #[cold]
    fn malformed_flag(&self, field: Field, names: &Names, term: &[Token]) -> Diagnostic {
        let span = span_of(term);
        let is_flag = |token: &Token| names.by_spelling(token.text(self.text)).is_some();
        match term {
            [first, second, ..] if term.iter().all(is_flag) => {
                let message = format!(
                    "expected `|` between {} and {}",
                    self.quote(first.span()),
                    self.quote(second.span())
                );
                let pipe_after = |flag: &Token| Edit::new(Span::at(flag.span().end()), " |");
                let edits: Vec<Edit> = term[..term.len() - 1].iter().map(pipe_after).collect();
                Diagnostic::new(Code::Syntax, second.span(), message).with_fix("add the `|`", edits)
            }
            [first, joiner, second, ..] if is_flag(first) && is_flag(second) => {
                let joiner = joiner.span();
                let message = format!("flags are joined with `|`, not {}", self.quote(joiner));
                let diagnostic = Diagnostic::new(Code::Syntax, joiner, message);
                match self.slice(joiner) {
                    "+" => diagnostic.with_guess(Guess::certain("|")),
                    _ => diagnostic,
                }
            }
            _ if self.slice(span) == "0" => {
                let message = "`0` means no flags and stands alone; remove it and its `|`";
                Diagnostic::new(Code::UnknownValue, span, message)
            }
            _ => unknown_value(field, names, self.slice(span), span),
        }
    }
}

#[cold]
fn unknown_value(field: Field, names: &Names, word: &str, span: Span) -> Diagnostic {
    let found = quote(word);
    let is_flags = matches!(field.values(), Values::Flags(_));
    let what = if is_flags { "flag" } else { &format!("`{}` value", field.name()) };
    let error = |message: String| Diagnostic::new(Code::UnknownValue, span, message);
    if word.contains('|') {
        let advice = match field {
            Field::Visibility => "for several stages write `SHADER_VISIBILITY_ALL`",
            _ => "keep one",
        };
        return error(format!("`{}` takes one value, not {found}; {advice}", field.name()));
    }
    let plain = guess::without_api_prefix(word);
    if let Some(reason) = why_absent(field, plain.strip_prefix(names.prefix).unwrap_or(&plain)) {
        return error(format!("there is no {found}; {reason}"));
    }
    if let Some(spelling) = by_number(field, names, word) {
        return error(format!("{found} must be written by name; write {}", quote(&spelling)))
            .with_guess(Guess::likely(spelling));
    }
    let expected = spelling::expectation(field);
    if spelling::is_value(word) {
        return error(format!("{found} is not a {what} here; expected {expected}"));
    }
    let no_flags = (is_flags && plain == "NONE").then_some(Guess::certain("0"));
    match no_flags.or_else(|| guess::value(word, names)) {
        Some(guess) => error(format!("unknown {what} {found}; did you mean `{}`?", guess.meant))
            .with_guess(guess),
        None => error(format!("unknown {what} {found}; expected {expected}")),
    }
}

/// The spelling of the value, or of the flags, that Direct3D gives this number.
fn by_number(field: Field, names: &Names, number: &str) -> Option<String> {
    let value = match number.to_ascii_lowercase().strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None => number.parse().ok()?,
    };
    match field.values() {
        Values::Flags(_) => {
            bits(value).all(|bit| names.by_value(bit).is_some()).then(|| names.spell_flags(value))
        }
        _ => names.by_value(value).map(|name| name.spelling.to_owned()),
    }
}

/// Why the language lacks a value that people expect, given without its prefix.
fn why_absent(field: Field, stem: &str) -> Option<&'static str> {
    match (field, stem) {
        (Field::Visibility, "COMPUTE") => Some("compute shaders see `SHADER_VISIBILITY_ALL`"),
        (Field::RootFlags, "GLOBAL_ROOT_SIGNATURE") => {
            Some("a signature is global unless it is made local, so remove this")
        }
        (Field::RootFlags, "DENY_COMPUTE_SHADER_ROOT_ACCESS") => {
            Some("compute shaders cannot be shut out, so remove this")
        }
        (Field::RangeFlags, "DESCRIPTORS_STATIC") => {
            Some("descriptors are static unless they are `DESCRIPTORS_VOLATILE`, so remove this")
        }
        (Field::SamplerFlags, "NORMALIZED_COORDINATES") => {
            Some("coordinates are normalized by default, so remove this")
        }
        _ => None,
    }
}
