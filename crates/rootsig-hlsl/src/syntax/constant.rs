//! Reads integer expressions.

use std::sync::Arc;

use super::cursor::Cursor;
use crate::ast::number::{Number, PRECEDENCE};
use crate::ast::{BuiltIn, Constant, Element, Name};
use crate::source::lexer::TokenKind;

/// The words that an expression may have. It bounds the nesting too.
const LONGEST: usize = 200;

/// All of these words as one expression.
pub(super) fn constant(words: Cursor) -> Constant {
    constant_among(words, &|_| false)
}

/// The same in a function, whose locals have no known value.
pub(super) fn constant_among(words: Cursor, is_local: &dyn Fn(Name) -> bool) -> Constant {
    if words.rest.len() > LONGEST {
        return Constant::Unknown;
    }
    let mut parser = ConstantParser { cursor: words, is_local };
    parser.choice().filter(|_| parser.cursor.is_empty()).unwrap_or(Constant::Unknown)
}

struct ConstantParser<'w, 'f> {
    cursor: Cursor<'w>,
    is_local: &'f dyn Fn(Name) -> bool,
}

impl ConstantParser<'_, '_> {
    fn choice(&mut self) -> Option<Constant> {
        let test = self.binary(0)?;
        if !self.cursor.eat("?") {
            return Some(test);
        }
        let yes = self.choice()?;
        self.cursor.expect(":")?;
        let no = self.choice()?;
        Some(if test.is_unknown() { test } else { Constant::Choice(Arc::new([test, yes, no])) })
    }

    fn binary(&mut self, loosest: usize) -> Option<Constant> {
        let mut left = self.unary()?;
        while let Some((level, operator)) = self.operator(loosest) {
            left = Constant::binary(operator, left, self.binary(level + 1)?);
        }
        Some(left)
    }

    /// The next operator and its level, unless it binds more loosely than `loosest`.
    fn operator(&mut self, loosest: usize) -> Option<(usize, &'static str)> {
        let (text, words) = match (self.cursor.text(0), self.cursor.text(1)) {
            (">", ">") => (">>", 2),
            (text, _) => (text, 1),
        };
        let found = (loosest..PRECEDENCE.len())
            .find_map(|level| Some((level, *PRECEDENCE[level].iter().find(|&&it| it == text)?)))?;
        self.cursor.rest = &self.cursor.rest[words..];
        Some(found)
    }

    fn unary(&mut self) -> Option<Constant> {
        if let Some(operator) = ["+", "-", "~", "!"].into_iter().find(|it| self.cursor.eat(it)) {
            return Some(self.unary()?.inside(|operand| Constant::Unary(operator, operand)));
        }
        let mut value = self.primary()?;
        // A member, an element or a call has no known value.
        loop {
            match self.cursor.text(0) {
                "." => self.cursor.rest = self.cursor.rest.get(2..)?,
                "[" | "(" => self.cursor.skip(),
                _ => return Some(value),
            }
            value = Constant::Unknown;
        }
    }

    fn primary(&mut self) -> Option<Constant> {
        if let Some(inside) = self.cursor.group("(") {
            return match inside.rest {
                [only] if BuiltIn::named(only.text).is_some() => {
                    Some(cast(only.text, self.unary()?))
                }
                _ => Some(constant_among(inside, self.is_local)),
            };
        }
        if self.cursor.rest.first()?.kind == TokenKind::Number {
            let number = Number::parse_typed(self.cursor.take()?.text);
            return Some(number.map_or(Constant::Unknown, Constant::Number));
        }
        let path = self.cursor.path(|after| after.is_at("("))?;
        Some(match (path.word.text, self.cursor.group("(")) {
            (function, Some(arguments)) => self.call(function, arguments),
            ("true", None) => Constant::Number(true.into()),
            ("false", None) => Constant::Number(false.into()),
            _ if (self.is_local)(path.name) => Constant::Unknown,
            _ => Constant::Name(path.name),
        })
    }

    fn call(&self, function: &str, mut arguments: Cursor) -> Constant {
        let first = arguments.until(&[","]);
        let value = |words| constant_among(words, self.is_local);
        match (function, arguments.eat(",")) {
            ("min", true) => Constant::binary("min", value(first), value(arguments)),
            ("max", true) => Constant::binary("max", value(first), value(arguments)),
            (_, false) if BuiltIn::named(function).is_some() => cast(function, value(first)),
            _ => Constant::Unknown,
        }
    }
}

fn cast(type_name: &str, value: Constant) -> Constant {
    match BuiltIn::named(type_name) {
        Some(BuiltIn::Scalar(Element::Fixed(scalar))) => {
            value.inside(|value| Constant::Cast(scalar, value))
        }
        _ => Constant::Unknown,
    }
}
