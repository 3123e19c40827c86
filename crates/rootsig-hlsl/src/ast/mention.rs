//! The names that code mentions.

use super::symbol::Symbol;
use super::{Accesses, Constant, Name, Qualifier, Spot, TypeName};

/// `using namespace A::B;`, or `using A::B::name;`.
#[derive(Clone, Copy)]
pub(crate) struct Using {
    pub namespace: Qualifier,
    /// The one name that it is for, if it is not for all.
    pub only: Option<Symbol>,
}

/// What a function or a variable mentions, each once, but for its own locals.
#[derive(Default)]
pub(crate) struct Mentions {
    pub all: Vec<Mention>,
    pub guards: Vec<Guard>,
    pub accesses: Accesses,
    pub flows: Vec<Flow>,
    pub subscripts: Vec<Subscript>,
    pub usings: Vec<Using>,
    pub views: Vec<View>,
    /// The first place from which it could not be read as it was meant.
    pub trouble: Option<(Trouble, Spot)>,
}

/// A local or a cast that may be a view of a buffer in the heap.
pub(crate) struct View {
    pub name: Option<Box<str>>,
    pub type_name: TypeName,
    pub spot: Spot,
}

/// Why some code is not understood.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trouble {
    /// A `{` that no `}` answers.
    Unclosed,
    /// An entry point's parameters, or what follows them.
    Unreadable,
    /// A function that begins inside another.
    NestedFunction,
    /// A `}` that answers no `{`.
    StrayBrace,
    TooDeep,
    /// What looks like the use of a macro, where a declaration belongs.
    UndefinedMacro,
    /// Slang's `import`, and the like.
    Import,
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

/// A value, or an element or a member of it, on a way by which it may come to have its counter used.
pub(crate) struct Flow {
    /// `None` for what cannot be told.
    pub from: Option<Origin>,
    pub to: Sink,
    pub spot: Spot,
    pub is_sure: bool,
    pub guard: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Variable(Name),
    /// The function's own parameter of this index.
    Parameter(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sink {
    /// `IncrementCounter` or `DecrementCounter`.
    Counter,
    /// The parameter of this index, of a function of that name.
    Argument(Symbol, usize),
}

/// A subscript that may be no constant, on a global or on a member of one.
pub(crate) struct Subscript {
    pub variable: Name,
    /// The last name before the `[`.
    pub array: Symbol,
    /// How many subscripts come between that and this one.
    pub depth: usize,
    pub index: Constant,
    pub guard: Option<usize>,
}

/// A branch of an `if` whose condition may turn out to be constant.
pub(crate) struct Guard {
    pub condition: Constant,
    /// False for the `else`.
    pub runs_if: bool,
    /// The guard around it, which has a lower index.
    pub outer: Option<usize>,
}
