//! One difference between two signatures.

use std::fmt;

use crate::model::{Registers, RootFlags};
use crate::text::count;

/// One difference in meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What changed, as the old signature has it, or as the new one does if it was added.
    pub subject: Subject,
    /// What became of it.
    pub effect: Effect,
}

/// A part of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// These root flags.
    RootFlags(RootFlags),
    /// The root parameter at this index.
    Parameter(usize),
    /// A range of a table.
    Range {
        /// The table's index in the old signature.
        parameter: usize,
        /// The registers that the range binds.
        registers: Registers,
    },
    /// The static sampler at this register.
    StaticSampler(Registers),
}

/// What became of a part of a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Only the new signature has it.
    Added,
    /// Only the old signature has it.
    Removed,
    /// A parameter has another index.
    Moved {
        /// The new one.
        index: usize,
    },
    /// An argument has another value.
    Changed {
        /// The argument's name in source.
        argument: &'static str,
        /// The old value, as source spells it.
        old: String,
        /// The new one.
        new: String,
    },
    /// A root CBV is now root constants.
    BecameConstants {
        /// How many 32-bit values they are.
        count: u32,
    },
    /// Root constants are now a root CBV.
    BecameDescriptor,
}

impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added => formatter.write_str("added"),
            Self::Removed => formatter.write_str("removed"),
            Self::Moved { index } => write!(formatter, "moved to index {index}"),
            Self::Changed { argument, old, new } => {
                write!(formatter, "`{argument}` changed from {old} to {new}")
            }
            Self::BecameConstants { count: values } => {
                write!(formatter, "became `RootConstants` of {}", count(values, "value"))
            }
            Self::BecameDescriptor => formatter.write_str("became a root `CBV`"),
        }
    }
}
