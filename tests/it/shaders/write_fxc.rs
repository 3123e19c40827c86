//! Writes FXC's parts from their documented layouts, since FXC runs only on Windows.

use super::container;

pub const PIXEL: u32 = 0;
pub const VERTEX: u32 = 1;
pub const COMPUTE: u32 = 5;

/// Declarations' opcodes, with the bits that say more of each.
pub const TEXTURE_2D: u32 = 88 | 3 << 11;
pub const CBUFFER: u32 = 89;
pub const SAMPLER: u32 = 90;
pub const COMPARISON_SAMPLER: u32 = 90 | 1 << 11;
pub const RW_TEXTURE_3D: u32 = 156 | 5 << 11;
pub const RW_STRUCTURED: u32 = 158;
pub const RAW: u32 = 161;

/// The shader model as FXC writes it: 0x51 for 5.1.
pub type Model = u32;

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// An instruction with these words after its opcode.
pub fn instruction(opcode: u32, operands: &[u32]) -> Vec<u32> {
    [&[opcode | (operands.len() as u32 + 1) << 24], operands].concat()
}

/// A declaration before 5.1. `more` is a buffer's rows or stride, or a texture's element type.
pub fn single(opcode: u32, register: u32, more: &[u32]) -> Vec<u32> {
    instruction(opcode, &[&[1 << 20, register], more].concat())
}

/// A declaration in 5.1.
pub fn range(opcode: u32, id: u32, [first, last, space]: [u32; 3], more: &[u32]) -> Vec<u32> {
    instruction(opcode, &[&[3 << 20, id, first, last], more, &[space]].concat())
}

pub fn program(stage: u32, model: Model, instructions: &[Vec<u32>]) -> Vec<u8> {
    let code = instructions.concat();
    words(&[&[stage << 16 | model, code.len() as u32 + 2], &code[..]].concat())
}

pub fn shader(program: &[u8], rdef: Option<&[u8]>) -> Vec<u8> {
    let parts = rdef.map(|rdef| (*b"RDEF", rdef)).into_iter().chain([(*b"SHEX", program)]);
    container(&parts.collect::<Vec<_>>())
}

/// An RDEF part. Each method appends a record, and gives its offset.
pub struct Rdef {
    model: Model,
    bytes: Vec<u8>,
    buffers: Vec<u32>,
    bindings: Vec<u32>,
    binding_count: u32,
}

impl Rdef {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            bytes: vec![0; 60],
            buffers: Vec::new(),
            bindings: Vec::new(),
            binding_count: 0,
        }
    }

    pub fn next_offset(&self) -> u32 {
        self.bytes.len() as u32
    }

    fn append(&mut self, bytes: &[u8]) -> u32 {
        let offset = self.next_offset();
        self.bytes.extend(bytes);
        offset
    }

    fn name(&mut self, name: &str) -> u32 {
        self.append(format!("{name}\0").as_bytes())
    }

    /// A type of floats, by its class, rows, columns and array length.
    pub fn floats(&mut self, [class, rows, columns, length]: [u32; 4]) -> u32 {
        self.append(&words(&[class | 3 << 16, rows | columns << 16, length, 0, 0, 0, 0, 0, 0]))
    }

    /// Each member is a name, a type and an offset.
    pub fn structure(&mut self, name: &str, length: u32, members: &[(&str, u32, u32)]) -> u32 {
        let own = self.append(&[0; 36]);
        let list =
            members.iter().flat_map(|&(name, of_type, offset)| [self.name(name), of_type, offset]);
        let list = words(&list.collect::<Vec<_>>());
        let counts = length | (members.len() as u32) << 16;
        let record = words(&[5, 1, counts, self.append(&list), 0, 0, 0, 0, self.name(name)]);
        self.bytes[own as usize..][..36].copy_from_slice(&record);
        own
    }

    /// Each variable is a name, a type, an offset and a size.
    pub fn buffer(&mut self, name: &str, variables: &[(&str, u32, u32, u32)]) -> &mut Self {
        let mut list = Vec::new();
        for &(name, of_type, offset, size) in variables {
            list.extend([self.name(name), offset, size, 2, of_type, 0]);
            list.extend(if self.model >= 0x50 { &[u32::MAX, 0, u32::MAX, 0][..] } else { &[] });
        }
        let record = [self.name(name), variables.len() as u32, self.append(&words(&list)), 0, 0, 0];
        self.buffers.extend(record);
        self
    }

    /// `input_type` is 0 for a `cbuffer`, 2 for a texture, 3 for a sampler and 4 for a typed UAV.
    pub fn binding(
        &mut self,
        name: &str,
        input_type: u32,
        [first, count, space]: [u32; 3],
    ) -> &mut Self {
        let name = self.name(name);
        self.bindings.extend([name, input_type, 0, 0, 0, first, count, 0]);
        self.bindings.extend(if self.model >= 0x51 { vec![space, 0] } else { vec![] });
        self.binding_count += 1;
        self
    }

    pub fn finish(mut self) -> Vec<u8> {
        let buffers = self.append(&words(&self.buffers));
        let bindings = self.append(&words(&self.bindings));
        let model = (self.model >> 4) << 8 | self.model & 0xF;
        let header = [self.buffers.len() as u32 / 6, buffers, self.binding_count, bindings, model];
        self.bytes[..20].copy_from_slice(&words(&header));
        self.bytes
    }
}
