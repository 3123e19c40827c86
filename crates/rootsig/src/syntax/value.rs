//! A value's tokens to a field's word: registers, names and flags.

use rootsig_text::quote;

use super::lexer::{Kind, Token};
use super::lower::Lowering;
use super::parser::{Argument, span_of};
use super::spelling;
use crate::diagnostic::{Code, Diagnostic, Edit, Severity, Span};
use crate::model::{Names, ResourceKind};
use crate::schema::{Field, Shape, Values};

impl Lowering<'_, '_> {
    /// The value of an argument, or `None` after reporting a mistake in it.
    pub(super) fn value(&mut self, shape: Shape, field: Field, argument: Argument) -> Option<u32> {
        let tokens = argument.value;
        if !matches!(tokens, [only] if only.kind != Kind::Junk) {
            self.check_tokens(field, argument)?;
        }
        let word = match field.values() {
            Values::Flags(names) => return self.flags(field, names, tokens),
            Values::Register => self.register(shape, tokens),
            Values::Integer | Values::IntegerOr(_) => self.integer(field, tokens),
            Values::Float => self.float(field, tokens).map(f32::to_bits),
            Values::OneOf(names) => self.name(field, names, span_of(tokens)),
        }?;
        self.draft.places.mark(field, word, span_of(tokens));
        Some(word)
    }

    /// Reports a mistake in a value, which then has no word.
    #[cold]
    pub(super) fn refuse<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.draft.misread(diagnostic);
        None
    }

    /// Refuses a value that is absent, or that has a character from outside the language.
    fn check_tokens(&mut self, field: Field, argument: Argument) -> Option<()> {
        if argument.value.is_empty() {
            let message = format!(
                "`{} =` has no value; expected {}",
                field.name(),
                spelling::expectation(field)
            );
            return self.refuse(Diagnostic::new(Code::Syntax, argument.span(), message));
        }
        self.is_lost |= argument.value.iter().any(|token| token.kind == Kind::Open);
        match argument.value.iter().find(|token| token.kind == Kind::Junk) {
            Some(junk) => {
                self.junk(junk.span);
                None
            }
            None => match argument.value[0] {
                Token { kind: Kind::Equals, span } => {
                    let message = format!("`{}` is followed by `==`; write one `=`", field.name());
                    let diagnostic = Diagnostic::new(Code::Syntax, span, message);
                    self.refuse(diagnostic.with_fix("remove this `=`", [Edit::new(span, "")]))
                }
                Token { kind: Kind::Open, span } => self.refuse(needless_parenthesis(span)),
                _ => Some(()),
            },
        }
    }

    fn register(&mut self, shape: Shape, tokens: &[Token]) -> Option<u32> {
        let (span, kind) = (span_of(tokens), shape.kind()?);
        let text = self.slice(span);
        if tokens.len() == 1 && tokens[0].kind == Kind::Register && text.starts_with(kind.letter())
        {
            return self.decimal(&text[1..], span);
        }
        self.refuse(wrong_register(shape, kind, text, span))
    }

    fn name(&mut self, field: Field, names: &Names, span: Span) -> Option<u32> {
        let word = self.slice(span);
        let Some(name) = names.by_spelling(word).or_else(|| spelling::alias(names, word)) else {
            if spelling::is_xbox_flag(field, word) {
                return self.xbox_flag(span);
            }
            return self.refuse(spelling::unknown_value(field, names, word, span));
        };
        if let Some((refusers, advice)) = spelling::refusers(field, name, word) {
            self.draft.findings.unportable(refusers, span, &quote(word), advice);
        }
        Some(name.value)
    }

    /// A flag whose value is not public. Where the lint is allowed, the rest is judged without it.
    #[cold]
    fn xbox_flag(&mut self, span: Span) -> Option<u32> {
        let message = format!(
            "{} is an Xbox extension, which is not supported; remove it, or put it under an `#if`",
            self.quote(span)
        );
        let diagnostic = Diagnostic::new(Code::XboxExtension, span, message);
        if self.draft.findings.options.severity(Code::XboxExtension) == Some(Severity::Error) {
            return self.refuse(diagnostic);
        }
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
        for term in tokens.split(|token| token.kind == Kind::Pipe) {
            let flag = match term {
                [word] if word.kind == Kind::Word => self.name(field, names, word.span),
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
        let is_zero = |token: &Token| self.slice(token.span).bytes().all(|digit| digit == b'0');
        match tokens {
            [zero] => is_zero(zero),
            [sign, zero] if self.slice(sign.span) == "+" && is_zero(zero) => {
                self.check_sign_touches(sign, zero);
                self.draft.findings.unportable(
                    &[Code::NotInClang],
                    span_of(tokens),
                    "`+0` as flags",
                    "write `0`",
                );
                true
            }
            _ => false,
        }
    }

    #[cold]
    fn lone_pipe(&self, tokens: &[Token]) -> Diagnostic {
        let is_flag =
            |index: usize| tokens.get(index).is_some_and(|token| token.kind != Kind::Pipe);
        let lone = (0..tokens.len())
            .find(|&at| !(is_flag(at) || is_flag(at.wrapping_sub(1)) && is_flag(at + 1)));
        let span = lone.map_or(span_of(tokens), |index| tokens[index].span);
        let message = format!("a `|` in {} needs a flag on each side", self.quote(span_of(tokens)));
        Diagnostic::new(Code::Syntax, span, message)
    }

    #[cold]
    fn malformed_flag(&self, field: Field, names: &Names, term: &[Token]) -> Diagnostic {
        let span = span_of(term);
        let is_flag = |token: &Token| names.by_spelling(self.slice(token.span)).is_some();
        if let [first, second, ..] = term
            && term.iter().all(is_flag)
        {
            let message = format!(
                "expected `|` between {} and {}",
                self.quote(first.span),
                self.quote(second.span)
            );
            let edits: Vec<Edit> = term[..term.len() - 1]
                .iter()
                .map(|it| Edit::new(Span::at(it.span.end()), " |"))
                .collect();
            Diagnostic::new(Code::Syntax, second.span, message).with_fix("add the `|`", edits)
        } else if let [first, joiner, second, ..] = term
            && is_flag(first)
            && is_flag(second)
        {
            let message = format!("flags are joined with `|`, not {}", self.quote(joiner.span));
            let diagnostic = Diagnostic::new(Code::Syntax, joiner.span, message);
            if self.slice(joiner.span) == "+" {
                diagnostic.with_replacement("|")
            } else {
                diagnostic
            }
        } else if self.slice(span) == "0" {
            Diagnostic::new(
                Code::UnknownValue,
                span,
                "`0` means no flags and stands alone; remove it and its `|`",
            )
        } else {
            spelling::unknown_value(field, names, self.slice(span), span)
        }
    }
}

#[cold]
pub(super) fn needless_parenthesis(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, "unexpected `(`; write the value without parentheses")
}

#[cold]
fn wrong_register(shape: Shape, kind: ResourceKind, text: &str, span: Span) -> Diagnostic {
    let (keyword, letter, found) = (shape.keyword(), kind.letter(), quote(text));
    if text.ends_with('-') {
        let message = format!(
            "{found} begins a span of registers; \
             write the first alone, and in a table add `numDescriptors`"
        );
        return Diagnostic::new(Code::WrongRegister, span, message);
    }
    let digits = text.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(text).trim_start();
    if digits.parse::<u32>().is_err() || digits.starts_with('+') {
        let message = format!(
            "{found} is not a register; \
             `{keyword}` takes `{letter}` and a decimal number, such as `{letter}0`"
        );
        return Diagnostic::new(Code::WrongRegister, span, message);
    }
    let right = format!("{letter}{digits}");
    let message =
        format!("`{keyword}` takes a `{letter}` register, not {found}; write {}", quote(&right));
    let diagnostic = Diagnostic::new(Code::WrongRegister, span, message).with_replacement(&right);
    match ResourceKind::ALL
        .into_iter()
        .find(|other| *other != kind && text.starts_with(other.letter()))
    {
        Some(other) => diagnostic.with_caption(format!(
            "`{}` registers are for `{}`",
            other.letter(),
            other.keyword()
        )),
        None => diagnostic,
    }
}
