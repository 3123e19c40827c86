//! A table's ranges in the order of their offsets, with those that are alike taken together.

use std::ops::Range;

use crate::explain::{Explanation, Resource};
use crate::layout::{Parameter, TableRange};
use crate::model::Registers;
use crate::sort::StableSort;

/// Where an unbounded range ends.
pub(super) const ENDLESS: u64 = u64::MAX;

/// Ranges that differ only in their spaces, which are consecutive. A bindless table has dozens.
pub(super) struct Lane {
    pub ranges: Vec<TableRange>,
    pub descriptors: Range<u64>,
    pub flags: Option<String>,
    /// Whether some descriptor of it is in another range too.
    pub is_aliased: bool,
}

impl Lane {
    fn new(explanation: &Explanation, range: TableRange) -> Self {
        let end = range.count.map_or(ENDLESS, |count| range.offset + u64::from(count));
        Self {
            ranges: vec![range],
            descriptors: range.offset..end,
            flags: explanation.unusual_flags(&explanation.description.elements[range.element]),
            is_aliased: false,
        }
    }

    pub fn first(&self) -> TableRange {
        self.ranges[0]
    }

    pub fn last_space(&self) -> u32 {
        self.ranges[self.ranges.len() - 1].registers.space
    }

    /// Those that one of its resources takes.
    pub fn descriptors_of(&self, resource: &Resource) -> Range<u64> {
        let Registers { first, last, .. } = resource.registers;
        let start = resource.offset.unwrap_or_default();
        let end = match resource.registers.is_unbounded() {
            true => ENDLESS,
            false => start + u64::from(last.saturating_sub(first)) + 1,
        };
        start..end.min(self.descriptors.end)
    }

    fn is_continued_by(&self, next: &Self) -> bool {
        let Some(space) = self.last_space().checked_add(1) else { return false };
        next.first().registers == Registers { space, ..self.first().registers }
            && (&next.descriptors, &next.flags) == (&self.descriptors, &self.flags)
    }
}

pub(super) fn of(explanation: &Explanation, table: &Parameter) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = table.ranges.iter().map(|&it| Lane::new(explanation, it)).collect();
    lanes.stable_sort_by_key(|lane| lane.descriptors.start);
    mark_aliases(&mut lanes);
    lanes.dedup_by(|next, lane| {
        let is_alike = lane.is_continued_by(next);
        if is_alike {
            lane.ranges.append(&mut next.ranges);
        }
        is_alike
    });
    lanes
}

/// In this order, a lane that meets any later one meets the next.
fn mark_aliases(lanes: &mut [Lane]) {
    let mut covered = 0;
    for index in 0..lanes.len() {
        let Range { start, end } = lanes[index].descriptors;
        let meets_next = lanes.get(index + 1).is_some_and(|next| next.descriptors.start < end);
        lanes[index].is_aliased = start < covered || meets_next;
        covered = covered.max(end);
    }
}
