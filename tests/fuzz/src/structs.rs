//! Direct3D's structs, made of whatever some bytes of RTS0 hold.

use std::ffi::c_void;
use std::ptr;

use rootsig::limits::MAX_ELEMENTS;

/// A `D3D12_VERSIONED_ROOT_SIGNATURE_DESC`. Each array is an allocation of its exact size, so that a
/// sanitizer sees a read past it.
pub struct Structs {
    versioned: Versioned,
    _parameters: Vec<Parameter>,
    _arrays: Vec<Vec<u32>>,
}

#[repr(C)]
struct Versioned {
    version: u32,
    parameters: List,
    samplers: List,
    flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct List {
    count: u32,
    first: *const u32,
}

#[repr(C)]
struct Parameter {
    kind: u32,
    payload: Payload,
    visibility: u32,
}

#[repr(C)]
union Payload {
    ranges: List,
    record: [u32; 3],
}

impl Structs {
    /// `None` if the header or a parameter's payload is not in the bytes.
    pub fn of(rts0: &[u8]) -> Option<Self> {
        let [version, count, offset, sampler_count, samplers_offset, flags] = fixed(rts0, 0)?;
        let mut memory = Memory { rts0, version, arrays: Vec::new() };
        let mut parameters = Vec::new();
        let mut list = memory.unreadable(count, offset);
        if let Some(entries) = words(rts0, offset, 3 * count as usize) {
            parameters.reserve_exact(count as usize);
            for &entry in entries.as_chunks().0 {
                parameters.push(memory.parameter(entry)?);
            }
            list.first = parameters.as_ptr().cast();
        }
        let sampler_words = if version == 3 { 14 } else { 13 };
        let samplers = memory.list(sampler_count, samplers_offset, sampler_words);
        let versioned = Versioned { version, parameters: list, samplers, flags };
        Some(Self { versioned, _parameters: parameters, _arrays: memory.arrays })
    }

    pub fn as_ptr(&self) -> *const c_void {
        ptr::from_ref(&self.versioned).cast()
    }
}

struct Memory<'a> {
    rts0: &'a [u8],
    version: u32,
    arrays: Vec<Vec<u32>>,
}

impl Memory<'_> {
    fn parameter(&mut self, [kind, visibility, offset]: [u32; 3]) -> Option<Parameter> {
        let [first, second] = fixed(self.rts0, offset)?;
        let payload = match (kind, self.version) {
            (0, 1) => Payload { ranges: self.list(first, second, 5) },
            (0, _) => Payload { ranges: self.list(first, second, 6) },
            (2.., 1) => Payload { record: [first, second, 0xCDCD_CDCD] },
            _ => Payload { record: fixed(self.rts0, offset)? },
        };
        Some(Parameter { kind, payload, visibility })
    }

    fn list(&mut self, count: u32, offset: u32, words_each: usize) -> List {
        let Some(array) = words(self.rts0, offset, words_each * count as usize) else {
            return self.unreadable(count, offset);
        };
        let first = array.as_ptr();
        self.arrays.push(array);
        List { count, first }
    }

    /// An array that is not in the bytes gets a count or a pointer that can be seen to be wrong.
    fn unreadable(&self, count: u32, offset: u32) -> List {
        let address = match offset % 4 {
            _ if count as usize > MAX_ELEMENTS => 0x1_0000,
            0 => offset as usize % 4096,
            1 => offset as usize,
            2 => usize::from_ne_bytes([0xCC; _]),
            _ => usize::MAX - 3,
        };
        List { count, first: ptr::without_provenance(address) }
    }
}

fn words(bytes: &[u8], offset: u32, count: usize) -> Option<Vec<u32>> {
    let bytes = bytes.get(offset as usize..)?.get(..4 * count)?;
    Some(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}

fn fixed<const COUNT: usize>(bytes: &[u8], offset: u32) -> Option<[u32; COUNT]> {
    words(bytes, offset, COUNT)?.try_into().ok()
}
