//! A signature's elements as a whole, and ways to walk them.

use std::fmt;

use super::{DescriptorTableClause, ResourceKind, RootElement, RootFlags, Version};

/// A signature that was read whole, but that may break the rules.
///
/// It can be shown and compared. Only a [`RootSignature`](crate::RootSignature), which has passed
/// validation, can be written as a binary.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub(crate) version: Version,
    pub(crate) elements: Vec<RootElement>,
}

impl Description {
    /// The version of the format.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The elements, in the order in which they were written.
    pub fn elements(&self) -> &[RootElement] {
        &self.elements
    }

    /// The root flags.
    pub fn flags(&self) -> RootFlags {
        self.flags_element().map_or(RootFlags::empty(), |(_, flags)| flags)
    }

    pub(crate) fn flags_element(&self) -> Option<(usize, RootFlags)> {
        self.elements.iter().enumerate().find_map(|(index, element)| match element {
            RootElement::RootFlags(flags) => Some((index, *flags)),
            _ => None,
        })
    }

    /// The top-level elements, each table with its ranges.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        let mut first_range = 0;
        self.elements.iter().enumerate().filter_map(move |(index, element)| {
            if matches!(element, RootElement::DescriptorTableClause(_)) {
                return None;
            }
            let clauses = &self.elements[first_range..index];
            first_range = index + 1;
            Some(Node { index, element, clauses })
        })
    }

    /// The root parameters, in the order of their indices.
    pub(crate) fn parameters(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.nodes().filter(Node::is_parameter)
    }
}

/// A top-level element.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// Its place in the flat list of elements.
    pub index: usize,
    pub element: &'a RootElement,
    /// A table's ranges.
    pub clauses: &'a [RootElement],
}

impl<'a> Node<'a> {
    pub fn is_parameter(&self) -> bool {
        !matches!(self.element, RootElement::RootFlags(_) | RootElement::StaticSampler(_))
    }

    /// A table's ranges, each with its place in the flat list and its offset in the table.
    /// Offsets may pass `u32::MAX`, which the validator reports.
    pub fn ranges(self) -> impl Iterator<Item = (usize, &'a DescriptorTableClause, u64)> {
        let mut next_offset = 0;
        (self.index - self.clauses.len()..).zip(self.clauses).filter_map(move |(index, element)| {
            let RootElement::DescriptorTableClause(range) = element else { return None };
            let appended = range.offset == DescriptorTableClause::APPEND;
            let offset = if appended { next_offset } else { u64::from(range.offset) };
            let count = if range.is_unbounded() { 1 << 32 } else { range.num_descriptors.into() };
            next_offset = offset + count;
            Some((index, range, offset))
        })
    }
}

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
        joined.sort_by_key(|it| (it.space, it.kind.letter(), it.first));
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
