//! The registers that an element binds.

use std::fmt;

use super::{DescriptorTableClause, ResourceKind, RootElement};
use crate::sort::StableSort;

/// Consecutive registers of one kind in one space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Registers {
    /// What they hold.
    pub kind: ResourceKind,
    /// The register space.
    pub space: u32,
    /// The number of the first.
    pub first: u32,
    /// The number of the last; `u32::MAX` if they are unbounded.
    pub last: u32,
}

impl Registers {
    /// The registers from `first` to `last`, both included.
    pub const fn new(kind: ResourceKind, space: u32, first: u32, last: u32) -> Self {
        Self { kind, space, first, last }
    }

    /// The same registers in order, with those that touch or overlap joined.
    pub fn join(registers: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut joined: Vec<Self> = registers.into_iter().collect();
        joined.stable_sort_by_key(|it| (it.space, it.kind.letter(), it.first));
        joined.dedup_by(|next, run| {
            let touches = (run.kind, run.space) == (next.kind, next.space)
                && next.first <= run.last.saturating_add(1);
            if touches {
                run.last = run.last.max(next.last);
            }
            touches
        });
        joined
    }

    /// The lowest first register at which as many as these would overlap none of `taken`, which
    /// are of their kind and space, in order.
    pub fn lowest_free(&self, taken: impl IntoIterator<Item = Self>) -> Option<u32> {
        let more = self.last - self.first;
        let mut free = 0_u32;
        for run in taken {
            if free.saturating_add(more) < run.first {
                break;
            }
            free = free.max(run.last.checked_add(1)?);
        }
        Some(free)
    }

    /// Whether they run to the last register that there is.
    pub const fn is_unbounded(&self) -> bool {
        self.last == u32::MAX && self.first != self.last
    }
}

/// Prints `t0`, `t0-t3` or `t0-unbounded`, followed by ` in space 2` outside space 0.
impl fmt::Display for Registers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.kind.letter();
        write!(formatter, "{letter}{}", self.first)?;
        if self.is_unbounded() {
            write!(formatter, "-unbounded")?;
        } else if self.last != self.first {
            write!(formatter, "-{letter}{}", self.last)?;
        }
        if self.space != 0 {
            write!(formatter, " in space {}", self.space)?;
        }
        Ok(())
    }
}

impl RootElement {
    /// The registers that the element itself binds: none for root flags or a table.
    pub fn registers(&self) -> Option<Registers> {
        let one = |kind, space, register| Some(Registers::new(kind, space, register, register));
        match self {
            Self::RootConstants(it) => one(ResourceKind::Cbv, it.space, it.register),
            Self::RootDescriptor(it) => one(it.kind, it.space, it.register),
            Self::StaticSampler(it) => one(ResourceKind::Sampler, it.space, it.register),
            Self::DescriptorTableClause(it) => Some(it.registers()),
            Self::RootFlags(_) | Self::DescriptorTable(_) => None,
        }
    }
}

impl DescriptorTableClause {
    pub(crate) fn registers(&self) -> Registers {
        let more = if self.is_unbounded() { u32::MAX } else { self.num_descriptors.max(1) - 1 };
        Registers::new(self.kind, self.space, self.register, self.register.saturating_add(more))
    }
}
