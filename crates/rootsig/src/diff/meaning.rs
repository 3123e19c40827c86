//! Elements in one form for each meaning.

use crate::model::{DescriptorTableClause, Node, RangeFlags, Registers, RootElement};
use crate::schema::{Field, Shape, Values};
use crate::sort::StableSort;

/// An element with nothing left implicit, and a table's ranges likewise.
pub(super) struct Meaning {
    pub element: RootElement,
    /// By offset, with each range that continues another joined to it.
    pub ranges: Vec<Meaning>,
}

impl Meaning {
    pub fn of(node: Node) -> Self {
        let placed = node.ranges().map(|(_, &range, offset)| DescriptorTableClause {
            offset: offset.try_into().unwrap_or(u32::MAX),
            flags: RangeFlags::from_bits_retain(
                with_default_flags(range.into()).get(Field::RangeFlags),
            ),
            ..range
        });
        let mut ranges: Vec<DescriptorTableClause> = placed.collect();
        ranges.stable_sort_by_key(DescriptorTableClause::registers);
        ranges.dedup_by(|next, run| join(run, next));
        ranges.stable_sort_by_key(|range| (range.offset, range.registers()));
        let ranges = ranges.into_iter().map(|it| Self { element: it.into(), ranges: Vec::new() });
        Self { element: with_default_flags(*node.element), ranges: ranges.collect() }
    }

    /// A field's word, with the two zeros of a float as one.
    pub fn word(&self, field: Field) -> u32 {
        let word = self.element.get(field);
        let is_zero = matches!(field.values(), Values::Float) && f32::from_bits(word) == 0.0;
        if is_zero { 0 } else { word }
    }

    /// Equal for equal meanings.
    pub fn key(&self) -> Vec<(Shape, Vec<u32>)> {
        let words = |it: &Self| {
            let shape = it.element.shape();
            (shape, shape.fields().iter().map(|&field| it.word(field)).collect())
        };
        [self].into_iter().chain(&self.ranges).map(words).collect()
    }

    /// The registers of a range or a static sampler.
    pub fn registers(&self) -> Registers {
        self.element.registers().expect("only flags and tables have none")
    }

    /// The element whose register people know this one by.
    pub fn namesake(&self) -> &RootElement {
        self.ranges.first().map_or(&self.element, |range| &range.element)
    }

    pub fn title(&self) -> String {
        let own = self.element.title();
        match &self.ranges[..] {
            [] => format!("`{own}`"),
            [only] => format!("`{own}({})`", only.element.title()),
            [first, ..] => format!("`{own}({}, …)`", first.element.title()),
        }
    }
}

/// Makes `run` cover `next` too, if that goes on where it ends, in registers and in the table.
fn join(run: &mut DescriptorTableClause, next: &DescriptorTableClause) -> bool {
    let after = |start: u32| start.checked_add(run.num_descriptors);
    let continues = (run.kind, run.space, run.flags) == (next.kind, next.space, next.flags)
        && !run.is_unbounded()
        && after(run.register) == Some(next.register)
        && after(run.offset) == Some(next.offset);
    if continues {
        run.num_descriptors = run.num_descriptors.saturating_add(next.num_descriptors);
    }
    continues
}

/// States the data flag that the runtime assumes where there is none.
fn with_default_flags(mut element: RootElement) -> RootElement {
    let shape = element.shape();
    if let (Some((field, _)), Some(kind)) = (shape.implied_by_1_0(), shape.kind())
        && element.get(field) & RangeFlags::DATA.bits() == 0
    {
        element.set(field, element.get(field) | kind.default_flags().bits());
    }
    element
}
