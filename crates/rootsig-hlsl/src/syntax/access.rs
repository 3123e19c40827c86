//! Reads the fields and elements that follow a name.

use super::cursor::Cursor;
use crate::ast::Step;
use crate::ast::number::Number;
use crate::ast::symbol::Symbol;

pub(super) fn steps(mut after: Cursor) -> impl Iterator<Item = Step> {
    std::iter::from_fn(move || {
        if after.eat(".") {
            let field = after
                .name()
                .filter(|it| it.text != "template" && !matches!(after.text(0), "(" | "<"))?;
            return Some(Step::Field(Symbol::of(field.text)));
        }
        let [index] = after.group("[")?.rest else { return None };
        Number::parse(index.text)?.to_u32().map(Step::Element)
    })
}
