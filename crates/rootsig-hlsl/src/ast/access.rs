//! The fields and elements that code selects from globals, as in `materials[2].albedo`.

use super::symbol::Symbol;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// The name that an access begins with, and whether it is there in every build.
    Variable(Symbol, bool),
    Field(Symbol),
    Element(u32),
}

/// One access after another. Each ends before a method, or an index that is no literal.
#[derive(Default)]
pub(crate) struct Accesses(pub Vec<Step>);

impl Accesses {
    /// Each one's variable, whether it is sure, and the steps from there.
    pub fn iter(&self) -> impl Iterator<Item = (Symbol, bool, &[Step])> {
        let accesses = self.0.chunk_by(|_, next| !matches!(next, Step::Variable(..)));
        accesses.filter_map(|steps| match *steps {
            [Step::Variable(symbol, is_sure), ref rest @ ..] => Some((symbol, is_sure, rest)),
            _ => None,
        })
    }
}
