//! Names, with the scopes that qualify them.

use super::symbol::Symbol;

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
