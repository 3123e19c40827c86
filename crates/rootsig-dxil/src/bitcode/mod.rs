//! LLVM 3.7's bitcode, which DXIL is, as far as it holds metadata and types.

mod bits;
mod stream;
mod tables;

use rootsig::Error;
use rootsig::container::Part;
use rootsig::limits::MAX_NAME_BYTES;

use crate::error::invalid_at;
use tables::{MetadataRecord, Run, Tables, TypeRecord};

/// An index into a module's types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(u32);

/// What there is to know of one of LLVM's types.
pub(crate) enum IrType<'a> {
    Pointer(TypeId),
    Array(TypeId, u32),
    Vector(u32),
    Struct(IrStruct<'a>),
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct IrStruct<'a> {
    pub name: &'a [u8],
    fields: &'a [u32],
}

impl IrStruct<'_> {
    pub fn fields(&self) -> impl Iterator<Item = TypeId> {
        self.fields.iter().copied().map(TypeId)
    }
}

pub(crate) struct Bitcode<'a> {
    part: Part<'a>,
    tables: Tables,
}

impl<'a> Bitcode<'a> {
    /// Reads the module in a DXIL or STAT part.
    pub fn read(program: Part<'a>) -> Result<Self, Error> {
        let mut header = program.reader();
        header.bytes(8, "the program's version and size")?;
        let mut body = header.clone();
        if header.bytes(4, "the magic number")? != b"DXIL" {
            return Err(header.invalid("the program does not begin with `DXIL`"));
        }
        header.u32("the DXIL version")?;
        let offset = header.u32("the bitcode's offset")? as usize;
        let size = header.u32("the bitcode's size")? as usize;
        body.bytes(offset, "the bytes before the bitcode")?;
        let part = body.part(program.name, size, "the bitcode")?;
        Ok(Self { part, tables: Tables::read(part)? })
    }

    pub fn data_layout(&self) -> &[u8] {
        self.text(&self.tables.data_layout)
    }

    /// The nodes that a name such as `dx.resources` lists.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Node<'_>> {
        let found =
            self.tables.named_nodes.iter().find(|it| self.text(&it.name) == name.as_bytes());
        let indices = found.map(|it| self.indices(&it.operands)).unwrap_or_default();
        indices.iter().filter_map(|&index| self.node(self.tables.metadata.get(index as usize)?))
    }

    pub fn type_of(&self, id: TypeId) -> IrType<'_> {
        match self.tables.types.get(id.0 as usize) {
            Some(&TypeRecord::Pointer { target }) => IrType::Pointer(TypeId(target)),
            Some(&TypeRecord::Array { length, element }) => IrType::Array(TypeId(element), length),
            Some(&TypeRecord::Vector { length }) => IrType::Vector(length),
            Some(TypeRecord::Struct { name, fields }) => {
                IrType::Struct(IrStruct { name: self.text(name), fields: self.indices(fields) })
            }
            Some(TypeRecord::Other) | None => IrType::Other,
        }
    }

    fn node(&self, record: &MetadataRecord) -> Option<Node<'_>> {
        let MetadataRecord::Node { operands, byte_offset } = record else { return None };
        Some(Node { bitcode: self, operands: self.indices(operands), byte_offset: *byte_offset })
    }

    fn text(&self, run: &Run) -> &[u8] {
        &self.tables.text[run.start as usize..run.end as usize]
    }

    fn indices(&self, run: &Run) -> &[u32] {
        &self.tables.indices[run.start as usize..run.end as usize]
    }
}

/// A tuple of metadata. Each accessor checks an operand's kind, and names it in an error.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    bitcode: &'a Bitcode<'a>,
    operands: &'a [u32],
    byte_offset: u32,
}

impl<'a> Node<'a> {
    pub fn len(self) -> usize {
        self.operands.len()
    }

    pub fn integer(self, index: usize, what: &str) -> Result<u32, Error> {
        let value = match self.operand(index) {
            Some(&MetadataRecord::Value { value_index, .. }) => {
                self.bitcode.tables.values.get(value_index as usize).copied().flatten()
            }
            _ => None,
        };
        value.ok_or_else(|| self.invalid(format!("{what} is no integer")))
    }

    pub fn string(self, index: usize, what: &str) -> Result<&'a str, Error> {
        let bytes = match self.operand(index) {
            Some(MetadataRecord::String(run)) => Some(self.bitcode.text(run)),
            _ => None,
        };
        let short = bytes.filter(|bytes| bytes.len() <= MAX_NAME_BYTES);
        short.and_then(|bytes| str::from_utf8(bytes).ok()).ok_or_else(|| {
            self.invalid(format!("{what} is no string of up to {MAX_NAME_BYTES} bytes"))
        })
    }

    /// The type of a value.
    pub fn value_type(self, index: usize, what: &str) -> Result<TypeId, Error> {
        match self.operand(index) {
            Some(&MetadataRecord::Value { type_index, .. }) => Ok(TypeId(type_index)),
            _ => Err(self.invalid(format!("{what} is no value"))),
        }
    }

    /// A node inside this one. `null`, which stands for an empty list, gives an empty node.
    pub fn node(self, index: usize, what: &str) -> Result<Self, Error> {
        if self.operands.get(index) == Some(&0) {
            return Ok(Self { operands: &[], ..self });
        }
        let node = self.operand(index).and_then(|record| self.bitcode.node(record));
        node.ok_or_else(|| self.invalid(format!("{what} is no node")))
    }

    /// In a list of tags that each have a value, the index of this tag's value.
    pub fn tagged(self, tag: u32) -> Result<Option<usize>, Error> {
        /// No such list has this many, since a tag comes once.
        const MOST_TAGS: usize = 24;
        for index in (0..self.len()).step_by(2).take(MOST_TAGS) {
            if self.integer(index, "a tag")? == tag {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }

    #[cold]
    pub fn invalid(self, problem: impl std::fmt::Display) -> Error {
        invalid_at(self.bitcode.part, self.byte_offset as usize, problem)
    }

    fn operand(self, index: usize) -> Option<&'a MetadataRecord> {
        let record_index = self.operands.get(index)?.checked_sub(1)?;
        self.bitcode.tables.metadata.get(record_index as usize)
    }
}
