//! RTS0, the binary form that Direct3D reads.
//!
//! A header; a 12-byte entry for each parameter; the parameters' payloads; the static samplers.
//! Everything is a little-endian 32-bit word, and offsets count from the start.

mod labels;
mod read;
mod write;

pub use labels::LabelledField;
pub use read::{container, part, rts0};

use crate::model::{ResourceKind, Version};
use crate::schema::{Field, Shape};

const ENTRY_BYTES: usize = 12;

/// A parameter's shape, by the number of its type.
pub(super) const PARAMETER_TYPES: [Shape; 5] = [
    Shape::Table,
    Shape::Constants,
    Shape::Descriptor(ResourceKind::Cbv),
    Shape::Descriptor(ResourceKind::Srv),
    Shape::Descriptor(ResourceKind::Uav),
];

/// The fields of an element's record, in order. A range's record has its kind before them.
pub(super) fn record(shape: Shape, version: Version) -> impl Iterator<Item = Field> {
    newest_record(shape).iter().copied().filter(move |field| field.since() <= version)
}

/// The same, in the form that unrolls to plain moves where the shape is a constant.
#[inline(always)]
pub(super) fn each_field(shape: Shape, version: Version, mut visit: impl FnMut(Field)) {
    for &field in newest_record(shape) {
        if field.since() <= version {
            visit(field);
        }
    }
}

/// The size of a record, with a range's kind.
#[inline]
pub(super) fn record_bytes(shape: Shape, version: Version) -> usize {
    4 * (usize::from(matches!(shape, Shape::Range(_))) + record(shape, version).count())
}

pub(super) const fn newest_record(shape: Shape) -> &'static [Field] {
    use Field::*;
    match shape {
        Shape::Flags => &[RootFlags],
        Shape::Table => &[],
        Shape::Constants => &[Register, Space, NumConstants],
        Shape::Descriptor(_) => &[Register, Space, DescriptorFlags],
        Shape::Range(_) => &[NumDescriptors, Register, Space, RangeFlags, Offset],
        Shape::Sampler => &[
            Filter,
            AddressU,
            AddressV,
            AddressW,
            MipLodBias,
            MaxAnisotropy,
            ComparisonFunc,
            BorderColor,
            MinLod,
            MaxLod,
            Register,
            Space,
            Visibility,
            SamplerFlags,
        ],
    }
}

const _: () = {
    let mut shapes = Shape::ONE_OF_EACH;
    while let [shape, rest @ ..] = shapes {
        // A parameter's visibility is in its entry.
        let is_parameter = matches!(shape, Shape::Constants | Shape::Descriptor(_) | Shape::Table);
        let entry: &[Field] = if is_parameter { &[Field::Visibility] } else { &[] };
        let record = newest_record(*shape);
        assert!(shape.has_just(&[entry, record]), "a field has no place in RTS0");
        shapes = rest;
    }
};
