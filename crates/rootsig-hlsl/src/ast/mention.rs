//! The names that code mentions.

use super::symbol::Symbol;
use super::{Accesses, Constant, Spot};

/// A name as it is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub symbol: Symbol,
    pub qualifier: Qualifier,
    /// With its template arguments, if it has any.
    pub in_full: Option<Symbol>,
}

impl Name {
    pub fn plain(symbol: Symbol) -> Self {
        Self { symbol, qualifier: Qualifier::None, in_full: None }
    }
}

/// What stands before a name's last `::`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Qualifier {
    None,
    /// `::name`
    Root,
    In(Symbol),
}

impl Qualifier {
    /// The namespace or struct that it names.
    pub fn inner(self) -> Option<Symbol> {
        match self {
            Self::In(symbol) => Some(symbol),
            Self::None | Self::Root => None,
        }
    }
}

/// What a function or an initializer mentions, each once, but for its own locals.
#[derive(Default)]
pub(crate) struct Mentions {
    pub all: Vec<Mention>,
    pub guards: Vec<Guard>,
    pub accesses: Accesses,
}

pub(crate) struct Mention {
    pub name: Name,
    pub form: Form,
    pub spot: Spot,
    pub is_sure: bool,
    /// The innermost of the guards that it is under.
    pub guard: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Bare,
    /// With the number of arguments, if that can be told.
    Call(Option<usize>),
    /// The same after a `.`, or `[]` as an operator.
    Method(Receiver, Option<usize>),
}

/// What a method is called on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Receiver {
    /// A local that is declared with this type.
    Local(Name),
    /// A global or a field.
    Variable(Name),
    /// Any other expression.
    Unknown,
}

/// A branch of an `if` whose condition may turn out to be constant.
pub(crate) struct Guard {
    pub condition: Constant,
    /// False for the `else`.
    pub runs_if: bool,
    /// The guard around it, which has a lower index.
    pub outer: Option<usize>,
}
