//! A signature as structs in memory.

use std::ffi::c_void;

use super::layout::{Desc, List, PAYLOAD_WORDS, Parameter, Payload, Versioned};
use crate::forms::rts0::{PARAMETER_TYPES, record};
use crate::model::{Description, Node, RootElement};
use crate::schema::Shape;

/// A `D3D12_VERSIONED_ROOT_SIGNATURE_DESC` that owns all that it points to.
pub struct D3d12Structs {
    /// Each of these is on the heap, so that the pointers survive a move.
    versioned: Vec<Versioned>,
    _parameters: Vec<Parameter>,
    _ranges: Vec<Vec<u32>>,
    _samplers: Vec<u32>,
}

impl D3d12Structs {
    /// `sizeof(D3D12_VERSIONED_ROOT_SIGNATURE_DESC)`.
    pub const SIZE: usize = size_of::<Versioned>();

    /// The `D3D12_VERSIONED_ROOT_SIGNATURE_DESC`, which stays where it is until this is dropped.
    pub fn as_ptr(&self) -> *const c_void {
        self.versioned.as_ptr().cast()
    }
}

impl Description {
    /// The structs of the signature's version, as Direct3D's deserializer gives them. The pointer
    /// to an empty array is null.
    pub fn d3d12_structs(&self) -> D3d12Structs {
        let ranges: Vec<Vec<u32>> = self.parameters().map(|node| self.range_words(node)).collect();
        let parameters = self.parameters().zip(&ranges);
        let parameters: Vec<Parameter> =
            parameters.map(|(node, ranges)| self.parameter(node, ranges)).collect();
        let samplers: Vec<u32> =
            self.static_samplers().flat_map(|node| self.words(*node.element)).collect();
        let desc = Desc {
            parameters: list(parameters.len(), &parameters),
            samplers: list(self.static_samplers().count(), &samplers),
            flags: self.flags().bits(),
        };
        D3d12Structs {
            versioned: vec![Versioned { version: self.version as u32, desc }],
            _parameters: parameters,
            _ranges: ranges,
            _samplers: samplers,
        }
    }

    fn parameter(&self, node: Node, range_words: &[u32]) -> Parameter {
        let shape = node.element.shape();
        let payload = if shape == Shape::Table {
            Payload { ranges: list(node.clauses.len(), range_words) }
        } else {
            let mut words = self.words(*node.element);
            let record: [u32; PAYLOAD_WORDS] = std::array::from_fn(|_| words.next().unwrap_or(0));
            Payload { record }
        };
        // A description may have a sampler for a root descriptor, which has no type.
        let kind = PARAMETER_TYPES.iter().position(|&it| it == shape);
        let kind = kind.map_or(u32::MAX, |kind| kind as u32);
        Parameter { kind, payload, visibility: node.visibility().bits() }
    }

    fn range_words(&self, table: Node) -> Vec<u32> {
        let mut words = Vec::new();
        for (_, &range, _) in table.ranges() {
            words.push(range.kind as u32);
            words.extend(self.words(range.into()));
        }
        words
    }

    fn words(&self, element: RootElement) -> impl Iterator<Item = u32> {
        record(element.shape(), self.version).map(move |field| element.get(field))
    }
}

fn list<T>(count: usize, contents: &[T]) -> List {
    let first = if count == 0 { std::ptr::null() } else { contents.as_ptr().cast() };
    List { count: count as u32, first }
}
