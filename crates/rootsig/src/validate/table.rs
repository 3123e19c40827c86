//! The rules for a table and its ranges.

use super::Validator;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{DescriptorTableClause, Node, ResourceKind, RootElement};
use crate::schema::Field;
use crate::text::count;

/// One more than the last register, and than the last offset.
const END: u64 = 1 << 32;

impl Validator<'_, '_> {
    pub(super) fn table(&mut self, table: Node) {
        // If the table's extent is in doubt, so is which of these ranges are neighbours.
        let is_whole = self.places.sure_of(table.index, &[Field::Offset]);
        let mut previous: Option<(usize, &DescriptorTableClause)> = None;
        let mut knows_offset = is_whole;
        for (index, range, offset) in table.ranges() {
            self.registers_fit(index, range);
            knows_offset |= range.offset != DescriptorTableClause::APPEND;
            knows_offset &= self.places.sure_of(index, &[Field::Offset, Field::NumDescriptors]);
            knows_offset = knows_offset && self.offsets_fit(index, range, offset, previous);
            previous = Some((index, range));
        }
        if is_whole {
            self.one_heap(table);
        }
    }

    fn registers_fit(&mut self, index: usize, range: &DescriptorTableClause) {
        let title = || RootElement::from(*range).title();
        let room = END - u64::from(range.register);
        if range.num_descriptors == 0 {
            let message = format!(
                "`{}` has `numDescriptors = 0`; a range needs at least 1, or `unbounded`",
                title()
            );
            self.report(Code::EmptyRange, index, Field::NumDescriptors, message);
        } else if !range.is_unbounded() && u64::from(range.num_descriptors) > room {
            let message = format!(
                "`{}` with `numDescriptors = {}` runs past the last register; {room} would fit",
                title(),
                range.num_descriptors
            );
            let diagnostic =
                Diagnostic::new(Code::RegisterOverflow, self.places.element(index), message);
            self.findings.push(diagnostic);
        }
    }

    fn offsets_fit(
        &mut self,
        index: usize,
        range: &DescriptorTableClause,
        offset: u64,
        previous: Option<(usize, &DescriptorTableClause)>,
    ) -> bool {
        let count = if range.is_unbounded() { 1 } else { u64::from(range.num_descriptors) };
        if offset + count <= END {
            return true;
        }
        let title = RootElement::from(*range).title();
        let place = self.places.element(index);
        let endless = previous.filter(|(_, before)| before.is_unbounded() && offset >= END);
        self.findings.push(match endless {
            Some((before, unbounded)) => {
                let unbounded = RootElement::from(*unbounded).title();
                let message = format!(
                    "`{title}` is appended after the unbounded `{unbounded}`; \
                     give it an `offset`, or put it first"
                );
                Diagnostic::new(Code::AppendAfterUnbounded, place, message)
                    .with_caption("has nowhere to begin")
                    .with_label(self.places.element(before), "this range never ends")
            }
            None => {
                let message = format!(
                    "`{title}` begins at offset {offset} and runs past the last, {}; \
                     lower the offset or the counts",
                    u32::MAX
                );
                Diagnostic::new(Code::OffsetOverflow, place, message)
            }
        });
        false
    }

    fn one_heap(&mut self, table: Node) {
        let is_sampler = |range: &DescriptorTableClause| range.kind == ResourceKind::Sampler;
        let mut ranges = table.ranges();
        let Some((first_index, first, _)) = ranges.next() else { return };
        let Some((index, odd, _)) =
            ranges.find(|(_, range, _)| is_sampler(range) != is_sampler(first))
        else {
            return;
        };
        let odd_title = RootElement::from(*odd).title();
        let first_title = RootElement::from(*first).title();
        let message = format!(
            "`{odd_title}` cannot share a table with `{first_title}`; \
             give samplers a `DescriptorTable` of their own"
        );
        let what = |range| if is_sampler(range) { "a sampler range" } else { "a range of views" };
        let diagnostic = Diagnostic::new(Code::MixedTable, self.places.element(index), message)
            .with_caption(what(odd))
            .with_label(self.places.element(first_index), what(first))
            .with_note(
                "a table points into one descriptor heap, and samplers have a heap to themselves",
            );
        self.findings.push(diagnostic);
    }
}

/// The index and the message for each run of ranges that is not followed by a table that counts
/// them. Only a flat list can get this wrong.
pub(crate) fn broken_tables(elements: &[RootElement]) -> Vec<(usize, String)> {
    let mut broken = Vec::new();
    let mut pending = 0;
    for index in 0..=elements.len() {
        match elements.get(index) {
            Some(RootElement::DescriptorTableClause(_)) => {
                pending += 1;
                continue;
            }
            Some(RootElement::DescriptorTable(table)) if table.num_clauses == pending => {}
            Some(RootElement::DescriptorTable(table)) => {
                let claimed = count(table.num_clauses, "range");
                let message =
                    format!("a `DescriptorTable` counts {claimed}, but follows {pending}");
                broken.push((index, message));
            }
            _ if pending > 0 => {
                let message = "a range must be followed by its `DescriptorTable`";
                broken.push((index - 1, message.to_owned()));
            }
            _ => {}
        }
        pending = 0;
    }
    broken
}
