//! The structs that hold pointers, as `d3d12.h` lays them out.
//!
//! The others, which are ranges, root constants, root descriptors and static samplers, are lists of
//! words: the very records of RTS0.

/// `D3D12_VERSIONED_ROOT_SIGNATURE_DESC`. Its union's members differ only in what they point to.
#[repr(C)]
pub(super) struct Versioned {
    pub version: u32,
    pub desc: Desc,
}

/// `D3D12_ROOT_SIGNATURE_DESC`, `_DESC1` or `_DESC2`.
#[repr(C)]
pub(super) struct Desc {
    pub parameters: List,
    pub samplers: List,
    pub flags: u32,
}

/// A count, and the pointer that follows it.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct List {
    pub count: u32,
    pub first: *const (),
}

/// `D3D12_ROOT_PARAMETER` or `D3D12_ROOT_PARAMETER1`.
#[repr(C)]
pub(super) struct Parameter {
    pub kind: u32,
    pub payload: Payload,
    pub visibility: u32,
}

#[repr(C)]
pub(super) union Payload {
    pub ranges: List,
    pub record: [u32; PAYLOAD_WORDS],
}

/// The words of root constants, which no root descriptor exceeds.
pub(super) const PAYLOAD_WORDS: usize = 3;
