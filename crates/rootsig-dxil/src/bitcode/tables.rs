//! Reads a module's types, integers and metadata into flat tables, and skips its code.

use std::ops::Range;

use rootsig::Error;
use rootsig::container::Part;

use super::stream::{Block, Item, Stream};

/// The numbers of blocks and of their records, as in LLVM 3.7.
mod block {
    pub const MODULE: u64 = 8;
    pub const CONSTANTS: u64 = 11;
    pub const METADATA: u64 = 15;
    pub const TYPES: u64 = 17;
}

mod module {
    pub const DATA_LAYOUT: u64 = 3;
    pub const VARIABLE: u64 = 7;
    pub const FUNCTION: u64 = 8;
    pub const OLD_ALIAS: u64 = 9;
    pub const ALIAS: u64 = 14;
}

mod types {
    pub const COUNT: u64 = 1;
    pub const POINTER: u64 = 8;
    pub const ARRAY: u64 = 11;
    pub const VECTOR: u64 = 12;
    pub const ANONYMOUS_STRUCT: u64 = 18;
    pub const STRUCT_NAME: u64 = 19;
    pub const NAMED_STRUCT: u64 = 20;
}

mod constants {
    pub const SET_TYPE: u64 = 1;
    pub const NULL: u64 = 2;
    pub const INTEGER: u64 = 4;
}

mod metadata {
    pub const STRING: u64 = 1;
    pub const VALUE: u64 = 2;
    pub const NODE: u64 = 3;
    pub const NAME: u64 = 4;
    pub const DISTINCT_NODE: u64 = 5;
    pub const KIND: u64 = 6;
    pub const NAMED_NODE: u64 = 10;
}

/// Places in [`Tables::text`] or [`Tables::indices`].
pub(super) type Run = Range<u32>;

pub(super) enum TypeRecord {
    Pointer { target: u32 },
    Array { length: u32, element: u32 },
    Vector { length: u32 },
    Struct { name: Run, fields: Run },
    Other,
}

pub(super) enum MetadataRecord {
    String(Run),
    Value {
        type_index: u32,
        value_index: u32,
    },
    /// Each operand is one more than a record's index, or 0 for none.
    Node {
        operands: Run,
        byte_offset: u32,
    },
    Other,
}

pub(super) struct NamedNode {
    pub name: Run,
    /// Records' indices.
    pub operands: Run,
}

#[derive(Default)]
pub(super) struct Tables {
    pub data_layout: Run,
    pub types: Vec<TypeRecord>,
    /// Every global value, with its low 32 bits if it is an integer.
    pub values: Vec<Option<u32>>,
    pub metadata: Vec<MetadataRecord>,
    pub named_nodes: Vec<NamedNode>,
    pub text: Vec<u8>,
    pub indices: Vec<u32>,
}

impl Tables {
    pub fn read(bitcode: Part) -> Result<Self, Error> {
        let (mut stream, mut top) = Stream::new(bitcode)?;
        loop {
            match stream.next(&mut top)? {
                Some(Item::Block(inner)) if inner.id == block::MODULE => {
                    return Self::read_module(&mut stream, inner);
                }
                Some(Item::Block(inner)) => stream.skip(&inner)?,
                _ => return Err(stream.bits.invalid("the bitcode has no module")),
            }
        }
    }

    fn read_module(stream: &mut Stream, mut module: Block) -> Result<Self, Error> {
        let mut tables = Self::default();
        // Named nodes end the metadata, and nothing after that is wanted.
        while tables.named_nodes.is_empty() {
            match stream.next(&mut module)? {
                None => return Err(stream.bits.invalid("the module has no named metadata")),
                Some(Item::Block(inner)) => match inner.id {
                    block::TYPES => tables.read_types(stream, inner)?,
                    block::CONSTANTS => tables.read_constants(stream, inner)?,
                    block::METADATA => tables.read_metadata(stream, inner)?,
                    _ => stream.skip(&inner)?,
                },
                Some(Item::Record(code)) => match code {
                    module::DATA_LAYOUT => tables.data_layout = tables.push_text(&stream.operands),
                    module::VARIABLE | module::FUNCTION | module::OLD_ALIAS | module::ALIAS => {
                        tables.values.push(None);
                    }
                    _ => {}
                },
            }
        }
        Ok(tables)
    }

    fn read_types(&mut self, stream: &mut Stream, mut block: Block) -> Result<(), Error> {
        let mut next_name = Run::default();
        while let Some(code) = stream.next_record(&mut block)? {
            let name = std::mem::take(&mut next_name);
            let record = match (code, &stream.operands[..]) {
                (types::COUNT, _) => continue,
                (types::STRUCT_NAME, characters) => {
                    next_name = self.push_text(characters);
                    continue;
                }
                (types::POINTER, &[target, ..]) => TypeRecord::Pointer { target: narrow(target) },
                (types::ARRAY, &[length, element]) => {
                    TypeRecord::Array { length: narrow(length), element: narrow(element) }
                }
                (types::VECTOR, &[length, _]) => TypeRecord::Vector { length: narrow(length) },
                (types::NAMED_STRUCT | types::ANONYMOUS_STRUCT, [_is_packed, fields @ ..]) => {
                    TypeRecord::Struct { name, fields: self.push_indices(fields) }
                }
                _ => TypeRecord::Other,
            };
            self.types.push(record);
        }
        Ok(())
    }

    fn read_constants(&mut self, stream: &mut Stream, mut block: Block) -> Result<(), Error> {
        while let Some(code) = stream.next_record(&mut block)? {
            self.values.push(match (code, &stream.operands[..]) {
                (constants::SET_TYPE, _) => continue,
                (constants::NULL, _) => Some(0),
                // The lowest bit is the sign.
                (constants::INTEGER, &[number]) if number & 1 == 0 => Some((number >> 1) as u32),
                (constants::INTEGER, &[number]) => Some(((number >> 1) as u32).wrapping_neg()),
                _ => None,
            });
        }
        Ok(())
    }

    fn read_metadata(&mut self, stream: &mut Stream, mut block: Block) -> Result<(), Error> {
        let mut name = Run::default();
        let mut byte_offset = stream.bits.byte_offset() as u32;
        while let Some(code) = stream.next_record(&mut block)? {
            match (code, &stream.operands[..]) {
                (metadata::KIND, _) => {}
                (metadata::NAME, characters) => name = self.push_text(characters),
                (metadata::NAMED_NODE, nodes) => {
                    let operands = self.push_indices(nodes);
                    self.named_nodes.push(NamedNode { name: name.clone(), operands });
                }
                (_, operands) => {
                    let record = self.metadata_record(code, operands, byte_offset);
                    self.metadata.push(record);
                }
            }
            byte_offset = stream.bits.byte_offset() as u32;
        }
        Ok(())
    }

    fn metadata_record(&mut self, code: u64, operands: &[u64], byte_offset: u32) -> MetadataRecord {
        match (code, operands) {
            (metadata::STRING, _) => MetadataRecord::String(self.push_text(operands)),
            (metadata::VALUE, &[type_index, value_index]) => MetadataRecord::Value {
                type_index: narrow(type_index),
                value_index: narrow(value_index),
            },
            (metadata::NODE | metadata::DISTINCT_NODE, _) => {
                MetadataRecord::Node { operands: self.push_indices(operands), byte_offset }
            }
            _ => MetadataRecord::Other,
        }
    }

    fn push_text(&mut self, characters: &[u64]) -> Run {
        let start = self.text.len() as u32;
        self.text.extend(characters.iter().map(|&character| character as u8));
        start..self.text.len() as u32
    }

    fn push_indices(&mut self, operands: &[u64]) -> Run {
        let start = self.indices.len() as u32;
        self.indices.extend(operands.iter().copied().map(narrow));
        start..self.indices.len() as u32
    }
}

/// What does not fit stays out of every table's range.
fn narrow(operand: u64) -> u32 {
    operand.try_into().unwrap_or(u32::MAX)
}
