//! RDEF, FXC's reflection: the names of resources, and constant buffers' members.

use std::collections::{HashMap, VecDeque};

use rootsig::container::{Part, PartReader};
use rootsig::limits::MAX_TYPE_DEPTH;
use rootsig::{Error, ResourceKind};
use rootsig_shader::{Buffer, MatrixOrder, Member, Scalar, Struct, Type};

use crate::budget::Budget;
use crate::strings;

const BUFFER_BYTES: usize = 24;
const MEMBER_BYTES: usize = 12;

/// Values of `D3D_SHADER_INPUT_TYPE`, which `D3D_CBUFFER_TYPE` begins like.
const CBUFFER: u32 = 0;
const TBUFFER: u32 = 1;

/// `D3D_CT_RESOURCE_BIND_INFO`: a buffer whose one variable is a structured buffer's element.
const ELEMENT: u32 = 3;

/// A resource that RDEF lists.
pub(super) struct Binding {
    pub name: String,
    pub kind: ResourceKind,
    pub is_texture_buffer: bool,
    pub space: u32,
    pub first: u32,
    /// Before shader model 5.1, the length of an array.
    pub count: u32,
    /// A constant buffer's contents, or those whose one member is a structured buffer's element.
    pub buffer: Buffer,
}

struct Rdef<'a> {
    part: Part<'a>,
    /// The shader model's major and minor version. Records grew at 5.0 and at 5.1.
    model: (u8, u8),
    budget: Budget,
}

pub(super) fn read(part: Part, budget: Budget) -> Result<Vec<Binding>, Error> {
    let mut header = part.reader();
    let buffer_count = header.count(BUFFER_BYTES, "the buffer count")?;
    let mut buffers = header.follow("the buffers' offset")?;
    let binding_count = header.count(1, "the resource count")?;
    let mut bindings = header.follow("the resources' offset")?;
    let [minor, major, ..] = header.u32("the shader model")?.to_le_bytes();
    let mut rdef = Rdef { part, model: (major, minor), budget };

    // Two `cbuffer`s may have one name, and are then listed in the same order in both places.
    let mut contents: HashMap<String, VecDeque<Buffer>> = HashMap::new();
    for _ in 0..buffer_count {
        if let Some((name, buffer)) = rdef.constant_buffer(&mut buffers)? {
            contents.entry(name).or_default().push_back(buffer);
        }
    }
    let binding = |_| {
        let mut binding = rdef.binding(&mut bindings)?;
        if binding.kind != ResourceKind::Sampler {
            let buffer = contents.get_mut(&binding.name).and_then(VecDeque::pop_front);
            binding.buffer = buffer.unwrap_or_default();
        }
        Ok(binding)
    };
    (0..binding_count).map(binding).collect()
}

impl<'a> Rdef<'a> {
    fn name(&mut self, record: &mut PartReader, field: &str) -> Result<String, Error> {
        let name = strings::read(record, self.part.data, field)?;
        self.budget.pay_for(&name).map_err(|problem| record.invalid(problem))?;
        Ok(name)
    }

    fn binding(&mut self, list: &mut PartReader<'a>) -> Result<Binding, Error> {
        let has_spaces = self.model >= (5, 1);
        let mut record = next_record(list, if has_spaces { 40 } else { 32 }, "a resource")?;
        let name = self.name(&mut record, "a resource's name")?;
        let input_type = record.u32("a resource's type")?;
        let kind = match input_type {
            CBUFFER => ResourceKind::Cbv,
            TBUFFER | 2 | 5 | 7 => ResourceKind::Srv,
            3 => ResourceKind::Sampler,
            4 | 6 | 8..=11 => ResourceKind::Uav,
            _ => return Err(record.invalid(format!("a resource's type is {input_type}"))),
        };
        record.bytes(12, "a resource's element type, dimension and samples")?;
        let first = record.u32("a resource's register")?;
        let count = record.u32("a resource's count")?;
        record.u32("a resource's flags")?;
        let space = if has_spaces { record.u32("a resource's space")? } else { 0 };
        let is_texture_buffer = input_type == TBUFFER;
        Ok(Binding {
            name,
            kind,
            is_texture_buffer,
            space,
            first,
            count,
            buffer: Buffer::default(),
        })
    }

    /// `None` for the others that are listed as buffers, such as a `tbuffer`.
    fn constant_buffer(
        &mut self,
        list: &mut PartReader<'a>,
    ) -> Result<Option<(String, Buffer)>, Error> {
        let mut record = next_record(list, BUFFER_BYTES, "a buffer")?;
        let name = self.name(&mut record, "a buffer's name")?;
        let count = record.u32("a buffer's variable count")?;
        let mut variables = record.follow("a buffer's variables")?;
        record.u32("a buffer's size")?;
        if !matches!(record.u32("a buffer's type")?, CBUFFER | ELEMENT) {
            return Ok(None);
        }
        let mut members = Vec::new();
        let mut end = 0;
        for _ in 0..count {
            let Some((member, bytes)) = self.variable(&mut variables)? else { continue };
            end = member.offset.saturating_add(bytes).max(end);
            members.push(member);
        }
        let buffer = Buffer::of_compiled(&name, end, members);
        Ok(Some((name, buffer)))
    }

    /// A variable and its size, unless it takes no room.
    fn variable(&mut self, list: &mut PartReader<'a>) -> Result<Option<(Member, u32)>, Error> {
        let mut record =
            next_record(list, if self.model >= (5, 0) { 40 } else { 24 }, "a variable")?;
        let name = self.name(&mut record, "a variable's name")?;
        let offset = record.u32("a variable's offset")?;
        let bytes = record.u32("a variable's size")?;
        record.u32("a variable's flags")?;
        let data_type = self.data_type(record.follow("a variable's type")?, 0)?;
        Ok(data_type.map(|it| (Member::new(name, offset, it), bytes)))
    }

    /// `None` for an object, such as a texture in a struct.
    fn data_type(
        &mut self,
        mut record: PartReader<'a>,
        depth: usize,
    ) -> Result<Option<Type>, Error> {
        let [class, scalar_type] = halves(record.u32("a type's class")?);
        if depth >= MAX_TYPE_DEPTH {
            return Err(record.invalid(format!("types nest past the limit of {MAX_TYPE_DEPTH}")));
        }
        let [rows, columns] = halves(record.u32("a type's dimensions")?);
        let [length, member_count] = halves(record.u32("a type's counts")?);
        let matrix = |scalar, order| Type::Matrix { scalar, rows, columns, order };
        // The classes are those of `D3D_SHADER_VARIABLE_CLASS`.
        let element = match (class, scalar(scalar_type)) {
            (0, Some(scalar)) => Type::Scalar(scalar),
            (1, Some(scalar)) => Type::Vector(scalar, columns),
            (2, Some(scalar)) => matrix(scalar, MatrixOrder::RowMajor),
            (3, Some(scalar)) => matrix(scalar, MatrixOrder::ColumnMajor),
            (5, _) => match self.struct_type(record, member_count, depth)? {
                inner if inner.members.is_empty() => return Ok(None),
                inner => Type::Struct(inner.into()),
            },
            _ => return Ok(None),
        };
        Ok(Some(if length == 0 { element } else { Type::Array(Box::new(element), length) }))
    }

    /// Reads the rest of a struct's record.
    fn struct_type(
        &mut self,
        mut record: PartReader<'a>,
        count: u32,
        depth: usize,
    ) -> Result<Struct, Error> {
        let mut list = record.follow("a struct's members")?;
        let mut members = Vec::new();
        for _ in 0..count {
            let mut member = next_record(&mut list, MEMBER_BYTES, "a member")?;
            let name = self.name(&mut member, "a member's name")?;
            let data_type = self.data_type(member.follow("a member's type")?, depth + 1)?;
            let offset = member.u32("a member's offset")?;
            members.extend(data_type.map(|it| Member::new(name, offset, it)));
        }
        let mut name = None;
        if self.model >= (5, 0) {
            record.bytes(16, "a type's bases and interfaces")?;
            if record.clone().u32("a type's name")? != 0 {
                name = Some(self.name(&mut record, "a type's name")?);
            }
        }
        Ok(Struct::new(name.filter(|it| it != "<unnamed>"), members))
    }
}

/// A copy of the list's own reader, since offsets in a record count from the part's start.
fn next_record<'a>(
    list: &mut PartReader<'a>,
    bytes: usize,
    what: &str,
) -> Result<PartReader<'a>, Error> {
    let record = list.clone();
    list.bytes(bytes, what)?;
    Ok(record)
}

fn halves(word: u32) -> [u32; 2] {
    [word & 0xFFFF, word >> 16]
}

/// The numbers are those of `D3D_SHADER_VARIABLE_TYPE`.
fn scalar(number: u32) -> Option<Scalar> {
    Some(match number {
        1 => Scalar::Bool,
        2 => Scalar::Int32,
        3 => Scalar::Float32,
        19 => Scalar::Uint32,
        39 => Scalar::Float64,
        52..=54 => Scalar::MinFloat16,
        55 | 56 => Scalar::MinInt16,
        57 => Scalar::MinUint16,
        _ => return None,
    })
}
