//! Where each parameter's argument goes: in the root signature, and in a shader record.

use crate::model::{
    Description, DescriptorTableClause, Node, RecordKind, Registers, RootElement, RootFlags,
    Visibility,
};

/// The positions and sizes that code using a signature depends on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The root parameters, by index.
    pub parameters: Vec<Parameter>,
    /// The DWORDs that they cost together.
    pub cost: u64,
    /// For a local signature, the size of its shader record.
    pub record: Option<Record>,
}

impl Layout {
    /// The DWORDs that a global signature may cost.
    pub const MAX_COST: u64 = 64;
}

/// One root parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its place in [`Description::elements`].
    pub element: usize,
    /// The stages that see it.
    pub visibility: Visibility,
    /// DWORDs before it in the root signature.
    pub offset: u64,
    /// Its DWORDs: 1 for a table, 2 for a root descriptor, and 1 for each constant.
    pub cost: u64,
    /// In a local signature, bytes before it in the record, any identifier included.
    pub record_offset: Option<u64>,
    /// A table's ranges.
    pub ranges: Vec<TableRange>,
}

impl Parameter {
    /// The descriptors that a table spans, or `None` if a range is unbounded.
    pub fn table_size(&self) -> Option<u64> {
        self.ranges
            .iter()
            .try_fold(0, |size: u64, range| Some(size.max(range.offset + u64::from(range.count?))))
    }
}

/// One range of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRange {
    /// Its place in [`Description::elements`].
    pub element: usize,
    /// The registers that it binds.
    pub registers: Registers,
    /// Descriptors before it in the table.
    pub offset: u64,
    /// Its descriptors, or `None` if it is unbounded.
    pub count: Option<u32>,
}

/// The record that holds a local signature's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What kind of record it is.
    pub kind: RecordKind,
    /// Bytes up to the end of the last argument.
    pub size: u64,
    /// Bytes from one record to the next in their table.
    pub stride: u64,
}

impl Record {
    /// Bytes of a ray tracing shader's identifier, and the alignment of its record.
    pub const IDENTIFIER_BYTES: u64 = 32;
    /// The record of a ray tracing shader that has no local signature.
    pub const IDENTIFIER_ALONE: Self = Self {
        kind: RecordKind::RayTracing,
        size: Self::IDENTIFIER_BYTES,
        stride: Self::IDENTIFIER_BYTES,
    };
    pub(crate) const MAX_STRIDE: u64 = 4096;
}

impl RecordKind {
    /// Bytes before the first argument.
    pub(crate) fn identifier_bytes(self) -> u64 {
        match self {
            Self::RayTracing => Record::IDENTIFIER_BYTES,
            Self::WorkGraph => 0,
        }
    }
}

impl Node<'_> {
    /// DWORDs in a global signature.
    pub(crate) fn cost(&self) -> u64 {
        match self.element {
            RootElement::RootConstants(constants) => constants.num_constants.into(),
            RootElement::RootDescriptor(_) => 2,
            RootElement::DescriptorTable(_) => 1,
            _ => 0,
        }
    }

    /// The bytes that the argument takes in a shader record that is filled up to `used`.
    pub(crate) fn record_bytes(&self, used: u64) -> std::ops::Range<u64> {
        match self.element {
            RootElement::RootConstants(_) => used..used + 4 * self.cost(),
            _ => used.next_multiple_of(8)..used.next_multiple_of(8) + 8,
        }
    }
}

impl Description {
    /// Each parameter's index, cost and offsets.
    ///
    /// ```
    /// let text = "CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 3), UAV(u0))";
    /// let layout = rootsig::compile(text, &Default::default())?.layout();
    /// assert_eq!(layout.cost, 3);
    /// assert_eq!(layout.parameters[1].ranges[1].offset, 3);
    /// # Ok::<(), rootsig::Error>(())
    /// ```
    pub fn layout(&self) -> Layout {
        let is_local = self.flags().contains(RootFlags::LOCAL_ROOT_SIGNATURE);
        let mut cost = 0;
        let mut size = self.record_kind.identifier_bytes();
        let mut parameters = Vec::new();
        for node in self.parameters() {
            let bytes = node.record_bytes(size);
            parameters.push(Parameter {
                element: node.index,
                visibility: node.element.visibility(),
                offset: cost,
                cost: node.cost(),
                record_offset: is_local.then_some(bytes.start),
                ranges: node.ranges().map(table_range).collect(),
            });
            cost += node.cost();
            size = bytes.end;
        }
        Layout { parameters, cost, record: is_local.then(|| self.record(size)) }
    }

    fn record(&self, size: u64) -> Record {
        let is_constants = |node: Node| matches!(node.element, RootElement::RootConstants(_));
        let alignment = match self.record_kind {
            RecordKind::RayTracing => Record::IDENTIFIER_BYTES,
            // That of the largest member.
            RecordKind::WorkGraph if self.parameters().all(is_constants) => 4,
            RecordKind::WorkGraph => 8,
        };
        Record { kind: self.record_kind, size, stride: size.next_multiple_of(alignment) }
    }
}

fn table_range((element, range, offset): (usize, &DescriptorTableClause, u64)) -> TableRange {
    let count = (!range.is_unbounded()).then_some(range.num_descriptors);
    TableRange { element, registers: range.registers(), offset, count }
}
