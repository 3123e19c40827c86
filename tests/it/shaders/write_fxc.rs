//! Writes parts that FXC never would, for the tests of bad input.

use super::container;

/// The opcode that declares one.
pub const SAMPLER: u32 = 90;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// An instruction with these words after its opcode.
pub fn instruction(opcode: u32, operands: &[u32]) -> Vec<u32> {
    [&[opcode | (operands.len() as u32 + 1) << 24], operands].concat()
}

/// A pixel shader's program. `model` is 0x51 for 5.1.
pub fn program(model: u32, code: &[u32]) -> Vec<u8> {
    words(&[&[model, code.len() as u32 + 2], code].concat())
}

pub fn shader(program: &[u8], rdef: Option<&[u8]>) -> Vec<u8> {
    let parts = rdef.map(|rdef| (*b"RDEF", rdef)).into_iter().chain([(*b"SHEX", program)]);
    container(&parts.collect::<Vec<_>>())
}

/// An RDEF part of model 5.0. Each method appends a type, and gives its offset.
pub struct Rdef(Vec<u32>);

/// Where the one name is that everything has: after the header.
const NAME: u32 = 60;

impl Rdef {
    pub fn new() -> Self {
        Self([&[0; NAME as usize / 4][..], &[u32::from(b'x')]].concat())
    }

    pub fn next_offset(&self) -> u32 {
        4 * self.0.len() as u32
    }

    fn append(&mut self, record: &[u32]) -> u32 {
        let offset = self.next_offset();
        self.0.extend(record);
        offset
    }

    pub fn float(&mut self) -> u32 {
        self.append(&[3 << 16, 1 | 1 << 16, 0, 0, 0, 0, 0, 0, 0])
    }

    /// A struct with a member of each of these types.
    pub fn structure(&mut self, members: &[u32]) -> u32 {
        let list = self.next_offset() + 36;
        let own = self.append(&[5, 1, (members.len() as u32) << 16, list, 0, 0, 0, 0, NAME]);
        self.0.extend(members.iter().flat_map(|&of_type| [NAME, of_type, 0]));
        own
    }

    /// The part, with one buffer that has one variable of this type.
    pub fn finish(mut self, of_type: u32) -> Vec<u8> {
        let variable = self.append(&[NAME, 0, 4, 2, of_type, 0, u32::MAX, 0, u32::MAX, 0]);
        let buffer = self.append(&[NAME, 1, variable, 0, 0, 0]);
        self.0[..5].copy_from_slice(&[1, buffer, 0, 0, 0x500]);
        words(&self.0)
    }
}
