//! Root signatures as LLVM IR metadata.
//!
//! `!dx.rootsignatures` lists a node for each function: the function, a list of elements, and the
//! version. An element is a tag and its fields, and a table's fields end with its ranges' nodes.

mod metadata;
mod read;
mod write;

pub use read::llvm_ir;

use super::dump::keyword as tag;
use super::rts0;
use crate::schema::{Field, Shape};

const LIST: &str = "dx.rootsignatures";

/// The operands after an element's tag, in order. They are the same in every version.
const fn operands(shape: Shape) -> &'static [Field] {
    use Field::*;
    match shape {
        Shape::Constants => &[Visibility, Register, Space, NumConstants],
        Shape::Descriptor(_) => &[Visibility, Register, Space, DescriptorFlags],
        Shape::Table => &[Visibility],
        Shape::Range(_) => &[NumDescriptors, Register, Space, Offset, RangeFlags],
        Shape::Flags | Shape::Sampler => rts0::newest_record(shape),
    }
}

const _: () = {
    let mut shapes = Shape::ONE_OF_EACH;
    while let [shape, rest @ ..] = shapes {
        assert!(shape.has_just(&[operands(*shape)]), "a field has no place in LLVM IR");
        shapes = rest;
    }
};
