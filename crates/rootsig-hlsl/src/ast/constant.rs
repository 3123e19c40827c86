//! Integer expressions, kept until the names in them can be looked up.

use std::sync::Arc;

use rootsig_shader::Scalar;

use super::Name;
use super::number::Number;

#[derive(Clone)]
pub(crate) enum Constant {
    /// Whatever is no constant, or is more than this reader understands.
    Unknown,
    Number(Number),
    Name(Name),
    Cast(Scalar, Arc<Self>),
    Unary(&'static str, Arc<Self>),
    /// An operator of C's, or `min` or `max`.
    Binary(&'static str, Arc<[Self; 2]>),
    /// `test ? yes : no`
    Choice(Arc<[Self; 3]>),
}

impl Constant {
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    pub fn binary(operator: &'static str, left: Self, right: Self) -> Self {
        let is_hopeless = match operator {
            // One side can decide these.
            "&&" | "||" => left.is_unknown() && right.is_unknown(),
            _ => left.is_unknown() || right.is_unknown(),
        };
        if is_hopeless { Self::Unknown } else { Self::Binary(operator, Arc::new([left, right])) }
    }

    /// What `make` makes of this, unless it is unknown.
    pub fn inside(self, make: impl FnOnce(Arc<Self>) -> Self) -> Self {
        if self.is_unknown() { self } else { make(Arc::new(self)) }
    }
}
