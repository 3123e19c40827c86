//! The expressions of `#if`, in C's widest integers, or in FXC's unsigned 32 bits.

use std::mem;

use rootsig::limits::MAX_NESTING;
use rootsig::text::quote;

use super::Preprocessor;
use super::include::HeaderName;
use crate::ast::number::{Number, PRECEDENCE};
use crate::preprocess::expand::Tokens;
use crate::preprocess::token::{Opened, Token};
use crate::source::cost;
use crate::source::lexer::{TokenKind, decode_escape};
use crate::source::outline::Segment;

/// Clang's questions about itself, to which the answer here is always no.
const FEATURE_TESTS: [&str; 5] =
    ["__has_feature", "__has_extension", "__has_builtin", "__has_attribute", "__has_cpp_attribute"];

/// What is wrong, at a token or else at the end of the line.
type Outcome<'a, T> = Result<T, (Option<Token<'a>>, String)>;

impl<'a> Preprocessor<'a> {
    /// Whether an `#if` or `#elif` holds. One that is malformed does not.
    pub(super) fn condition(&mut self, opened: Opened<'a>, segment: &'a Segment) -> bool {
        self.expander
            .charge(segment.body.range().len() * cost::OPERAND_BYTE, opened.place(segment.head));
        if self.expander.has_stopped {
            return false;
        }
        let words = opened.file.lexemes(segment).iter().filter(|it| it.kind == TokenKind::Name);
        let mut names = words.map(|it| opened.file.slice(it.span));
        let has_meaning = |name: &str| {
            self.expander.macros.find(name).is_some()
                || name.starts_with("__")
                || matches!(name, "true" | "false")
        };
        if self.expander.options.is_fxc() || names.clone().any(has_meaning) {
            return self.evaluate(opened, segment).unwrap_or(false);
        }
        // Most of a header's conditions ask for options that a shader has not set.
        let Some(&holds) = segment.holds_without_macros.get() else {
            let holds = self.evaluate(opened, segment).filter(|_| !self.expander.has_stopped);
            return holds.is_some_and(|holds| *segment.holds_without_macros.get_or_init(|| holds));
        };
        if let Some(first) = names.find(|&name| name != "defined") {
            self.test_name(first);
        }
        holds
    }

    /// `None` for a condition that is malformed, which is then reported.
    fn evaluate(&mut self, opened: Opened<'a>, segment: &'a Segment) -> Option<bool> {
        let was_strict = mem::replace(&mut self.expander.is_strict, true);
        let reports = self.expander.reports.len();
        let lexemes = opened.file.lexemes(segment).iter();
        let operands = lexemes.map(|&lexeme| opened.token(lexeme, None)).collect();
        let outcome = self.isolated(operands, |preprocessor| {
            let is_fxc = preprocessor.expander.options.is_fxc();
            let next = preprocessor.expander.next();
            let mut evaluator = Evaluator { preprocessor, next, depth: 0, is_fxc };
            let value = evaluator.conditional(true)?;
            match evaluator.next {
                None => Ok(value.bits != 0),
                Some(_) => evaluator.expected("an operator"),
            }
        });
        self.expander.is_strict = was_strict;
        let (token, message) = match outcome {
            Ok(holds) => return Some(holds),
            Err(mistake) => mistake,
        };
        if self.expander.reports.len() == reports && !self.expander.lacks_include {
            let (place, expansion) =
                token.map_or((opened.place(segment.head), None), |it| (it.place, it.expansion));
            self.expander.error(place, expansion, message);
        }
        None
    }
}

/// Each method is told whether its operand `is_live`: C does not evaluate the `x` in `0 && x`.
struct Evaluator<'p, 'a> {
    preprocessor: &'p mut Preprocessor<'a>,
    next: Option<Token<'a>>,
    depth: usize,
    is_fxc: bool,
}

impl<'a> Evaluator<'_, 'a> {
    fn advance(&mut self) {
        self.next = self.preprocessor.expander.next();
    }

    fn advance_unexpanded(&mut self) {
        self.next = self.preprocessor.expander.next_unexpanded(false);
    }

    /// A value as the compiler holds it.
    fn held(&self, value: Number) -> Number {
        if self.is_fxc {
            Number { bits: value.bits & u64::from(u32::MAX), is_unsigned: true, ..value }
        } else {
            value
        }
    }

    fn is_at(&self, text: &str) -> bool {
        self.next.is_some_and(|token| token.text == text)
    }

    fn expect(&mut self, text: &str) -> Outcome<'a, ()> {
        if !self.is_at(text) {
            return self.expected(&quote(text));
        }
        self.advance();
        Ok(())
    }

    fn expected<T>(&self, what: &str) -> Outcome<'a, T> {
        let found = self.next.map_or("the end of the line".to_owned(), |token| quote(token.text));
        Err((self.next, format!("expected {what} in the condition, found {found}")))
    }

    /// Reads past an operator, and then its operand with `read`.
    fn nested(
        &mut self,
        read: impl FnOnce(&mut Self) -> Outcome<'a, Number>,
    ) -> Outcome<'a, Number> {
        if let Some(token) = self.next.filter(|_| self.depth == MAX_NESTING) {
            self.preprocessor.expander.stop(
                token.place,
                token.expansion,
                format!("the condition exceeds the nesting limit of {MAX_NESTING}"),
            );
        }
        self.advance();
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, is_live: bool) -> Outcome<'a, Number> {
        let test = self.binary(0, is_live)?;
        if !self.is_at("?") {
            return Ok(test);
        }
        let holds = test.bits != 0;
        let yes = self.nested(|this| this.conditional(is_live && holds))?;
        if !self.is_at(":") {
            return self.expected("`:`");
        }
        let no = self.nested(|this| this.conditional(is_live && !holds))?;
        Ok(Number {
            bits: if holds { yes.bits } else { no.bits },
            is_unsigned: yes.is_unsigned || no.is_unsigned,
            ..yes
        })
    }

    fn binary(&mut self, loosest: usize, is_live: bool) -> Outcome<'a, Number> {
        let mut left = self.unary(is_live)?;
        while let Some(operator) = self.next
            && let Some(level) = (loosest..PRECEDENCE.len())
                .find(|&level| PRECEDENCE[level].contains(&operator.text))
        {
            self.advance();
            let is_decided = matches!((operator.text, left.bits), ("&&", 0) | ("||", 1..));
            let right = self.binary(level + 1, is_live && !is_decided)?;
            if is_live && right.bits == 0 && matches!(operator.text, "/" | "%") {
                return Err((Some(operator), "the condition divides by zero".to_owned()));
            }
            left = self.held(left.apply(operator.text, right));
        }
        Ok(left)
    }

    fn unary(&mut self, is_live: bool) -> Outcome<'a, Number> {
        let Some(token) = self.next else { return self.expected("a value") };
        let value = match (token.kind, token.text) {
            (_, "+" | "-" | "~" | "!") => {
                let operand = self.nested(|this| this.unary(is_live))?;
                return Ok(self.held(operand.after(token.text)));
            }
            (_, "(") => {
                let inner = self.nested(|this| this.conditional(is_live))?;
                return self.expect(")").map(|()| inner);
            }
            (_, "defined") => return self.defined(),
            (_, name) if name == "__has_include" || FEATURE_TESTS.contains(&name) => {
                return self.question(token);
            }
            (_, "true") => Some((!self.is_fxc).into()),
            (_, "false") => Some(false.into()),
            (TokenKind::Name, name) => {
                self.preprocessor.test_name(name);
                Some(false.into())
            }
            (TokenKind::Number, text) => Number::parse(text),
            (TokenKind::Character, text) => character(&text[1..text.len() - 1]),
            _ => return self.expected("a value"),
        };
        let value = value.map_or_else(|| self.expected("an integer"), Ok)?;
        self.advance();
        if token.kind == TokenKind::Name && self.is_at("(") {
            let name = quote(token.text);
            let message =
                format!("{name} is called in the condition, but is not a defined macro; define it");
            // Being the first, this is the error that is shown.
            self.preprocessor.expander.undefined_error(token.place, token.expansion, message);
            return self.expected("an operator");
        }
        Ok(self.held(value))
    }

    fn defined(&mut self) -> Outcome<'a, Number> {
        self.advance_unexpanded();
        let is_parenthesized = self.is_at("(");
        if is_parenthesized {
            self.advance_unexpanded();
        }
        let Some(name) = self.next.filter(|name| name.kind == TokenKind::Name) else {
            return self.expected("a macro's name");
        };
        self.advance();
        if is_parenthesized {
            self.expect(")")?;
        }
        Ok(self.preprocessor.test_name(name.text).into())
    }

    /// `__has_include(…)`, or one of the feature tests.
    fn question(&mut self, name: Token<'a>) -> Outcome<'a, Number> {
        self.advance();
        self.expect("(")?;
        let mut operand = Vec::new();
        while let Some(token) = self.next.filter(|token| token.text != ")") {
            operand.push(token);
            self.advance_unexpanded();
        }
        self.expect(")")?;
        if name.text != "__has_include" {
            return Ok(false.into());
        }
        let header = HeaderName::spelt_by(&operand).ok_or_else(|| {
            (Some(name), "`__has_include` needs a file's name, in `\"\"` or `<>`".to_owned())
        })?;
        Ok(self.preprocessor.has_header(&header, name.place).into())
    }
}

fn character(text: &str) -> Option<Number> {
    let (value, length) = match text.strip_prefix('\\') {
        Some(escape) => decode_escape(escape).map(|(value, length)| (value, length + 1))?,
        None => text.chars().next().map(|only| (only, only.len_utf8()))?,
    };
    // A `char` is signed.
    let bits = i64::from(u8::try_from(value).ok()?.cast_signed()).cast_unsigned();
    (length == text.len()).then_some(Number { bits, ..Number::default() })
}
