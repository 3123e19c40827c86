//! Gathers what does not go in the root into tables.

use std::collections::BTreeMap;

use rootsig::{
    DescriptorTable, DescriptorTableClause, RangeFlags, Registers, ResourceKind, RootElement,
    Visibility,
};

use super::needs::Need;

/// A range with more descriptors than this indexes a heap, and nothing is appended after it.
const LARGE: u32 = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum LargeRanges {
    /// Each gets a table.
    Apart,
    /// They share a table, each from its start, as views of one bindless heap do.
    Shared,
}

/// What ranges must have in common to share a table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    is_large: bool,
    has_samplers: bool,
    visibility: Visibility,
}

pub(super) struct Table {
    group: Group,
    ranges: Vec<Registers>,
}

pub(super) fn of(needs: &[Need], large_ranges: LargeRanges) -> Vec<Table> {
    let mut groups: BTreeMap<Group, Vec<Registers>> = BTreeMap::new();
    for &Need { registers, visibility, .. } in needs {
        let group = Group {
            is_large: registers.is_unbounded() || registers.last - registers.first >= LARGE,
            has_samplers: registers.kind == ResourceKind::Sampler,
            visibility,
        };
        groups.entry(group).or_default().push(registers);
    }
    let mut tables = Vec::new();
    for (group, ranges) in groups {
        match (group.is_large, large_ranges) {
            (false, _) => tables.push(Table { group, ranges: Registers::join(ranges) }),
            (true, LargeRanges::Shared) => tables.push(Table { group, ranges }),
            (true, LargeRanges::Apart) => {
                tables.extend(ranges.into_iter().map(|it| Table { group, ranges: vec![it] }));
            }
        }
    }
    tables
}

impl Table {
    pub fn push_to(&self, elements: &mut Vec<RootElement>) {
        for registers in &self.ranges {
            let count = match registers.is_unbounded() {
                true => DescriptorTableClause::UNBOUNDED,
                false => registers.last - registers.first + 1,
            };
            let mut range = DescriptorTableClause::new(registers.kind, registers.first, count);
            range.space = registers.space;
            if self.group.is_large {
                // Without this flag, every descriptor in the range is promised to be set.
                range.flags = RangeFlags::DESCRIPTORS_VOLATILE;
            }
            if self.group.is_large && self.ranges.len() > 1 {
                range.offset = 0;
            }
            elements.push(range.into());
        }
        let mut table = DescriptorTable::new(self.ranges.len() as u32);
        table.visibility = self.group.visibility;
        elements.push(table.into());
    }
}
