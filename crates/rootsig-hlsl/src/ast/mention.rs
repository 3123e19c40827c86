//! The names that code mentions.

use super::symbol::Symbol;
use super::{Accesses, Constant, Spot, TypeName};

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
    Path {
        /// The namespaces and structs, joined.
        names: Symbol,
        length: u8,
        /// Whether it begins with `::`.
        is_rooted: bool,
    },
}

impl Qualifier {
    const NO_NAMES: Symbol = Symbol::of("");
    pub const ROOT: Self = Self::Path { names: Self::NO_NAMES, length: 0, is_rooted: true };

    /// With one more namespace or struct at its end.
    pub fn then(self, inner: Symbol) -> Self {
        let (names, length, is_rooted) = match self {
            Self::None => (Self::NO_NAMES, 0, false),
            Self::Path { names, length, is_rooted } => (names, length, is_rooted),
        };
        Self::Path { names: names.join(inner), length: length.saturating_add(1), is_rooted }
    }

    /// The scope from which it leads to `scope`, if it can lead there.
    pub fn origin(self, scope: &[Symbol]) -> Option<&[Symbol]> {
        let Self::Path { names, length, is_rooted } = self else { return Some(scope) };
        let (origin, path) = scope.split_at(scope.len().checked_sub(length.into())?);
        let leads_there = path.iter().copied().fold(Self::NO_NAMES, Symbol::join) == names;
        (leads_there && (origin.is_empty() || !is_rooted)).then_some(origin)
    }
}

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
