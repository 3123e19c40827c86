//! SHEX and SHDR, FXC's program, as far as it declares resources.

use std::collections::HashSet;

use rootsig::container::{Part, PartReader};
use rootsig::{Error, Registers, ResourceKind};
use rootsig_shader::{Resource, Shape, Stage};

use crate::codes;
use crate::error::{cannot_verify, check_order};

const CUSTOM_DATA: u32 = 53;
const DCL_RESOURCE: u32 = 88;
const DCL_CONSTANT_BUFFER: u32 = 89;
const DCL_SAMPLER: u32 = 90;
const DCL_UAV_TYPED: u32 = 156;
const DCL_UAV_RAW: u32 = 157;
const DCL_UAV_STRUCTURED: u32 = 158;
const DCL_RESOURCE_RAW: u32 = 161;
const DCL_RESOURCE_STRUCTURED: u32 = 162;
const IMM_ATOMIC_ALLOC: u32 = 178;
const IMM_ATOMIC_CONSUME: u32 = 179;

/// In an opcode's or an operand's token: another token follows.
const EXTENDED: u32 = 1 << 31;
/// In the token of `dcl_uav_structured`. Appending and consuming use a counter without it.
const ORDERED_COUNTER: u32 = 1 << 23;
const COMPARISON_MODE: u32 = 1;

pub(crate) struct Program {
    pub stage: Stage,
    /// The shader model's major and minor version.
    pub model: (u32, u32),
    pub resources: Vec<Resource>,
}

/// An instruction's first token, and a reader of its operands.
struct Instruction<'a> {
    token: u32,
    operands: PartReader<'a>,
}

impl Program {
    pub fn read(part: Part) -> Result<Self, Error> {
        let mut header = part.reader();
        let version = header.u32("the program's version")?;
        let model = (bits(version, 4, 4), bits(version, 0, 4));
        let stage = stage(version >> 16)?;
        if !matches!(model, (4 | 5, 0 | 1)) {
            let (major, minor) = model;
            return Err(
                header.invalid(format!("the shader model is {major}.{minor}, not 4.0 to 5.1"))
            );
        }
        let words = header.u32("the program's length")?;
        let Some(mut left) = words.checked_sub(2) else {
            return Err(header.invalid(format!("the program's length is {words}")));
        };
        let mut code = header.part(part.name, 4 * left as usize, "the program")?.reader();

        let mut program = Self { stage, model, resources: Vec::new() };
        let mut ids = Vec::new();
        let mut counted = HashSet::new();
        while left > 0 {
            let (mut instruction, length) = Instruction::read(&mut code, part.name)?;
            left -= length;
            if let Some((kind, shape)) = instruction.declared() {
                let (id, resource) = instruction.declaration(kind, shape, program.has_ranges())?;
                ids.push(id);
                program.resources.push(resource);
            } else if matches!(instruction.opcode(), IMM_ATOMIC_ALLOC | IMM_ATOMIC_CONSUME) {
                counted.insert(instruction.counted_uav()?);
            }
        }
        for (id, resource) in ids.iter().zip(&mut program.resources) {
            resource.has_counter |= resource.kind == ResourceKind::Uav && counted.contains(id);
        }
        Ok(program)
    }

    /// Whether it declares ranges in spaces, as from 5.1, rather than single registers.
    pub fn has_ranges(&self) -> bool {
        self.model >= (5, 1)
    }
}

fn bits(token: u32, first: u32, count: u32) -> u32 {
    token >> first & ((1 << count) - 1)
}

/// DXIL kept FXC's numbers, which end with the compute stage.
fn stage(number: u32) -> Result<Stage, Error> {
    let known =
        u8::try_from(number).map(codes::Stage).ok().filter(|&it| it <= codes::Stage::COMPUTE);
    known
        .and_then(codes::Stage::model)
        .ok_or_else(|| cannot_verify(&format!("the program's type is {number}, which is no stage")))
}

fn typed_shape(dimension: u32) -> Shape {
    match dimension {
        1 => Shape::TypedBuffer,
        2 => Shape::Texture1D,
        3 => Shape::Texture2D,
        4 => Shape::Texture2DMS,
        5 => Shape::Texture3D,
        6 => Shape::TextureCube,
        7 => Shape::Texture1DArray,
        8 => Shape::Texture2DArray,
        9 => Shape::Texture2DMSArray,
        10 => Shape::TextureCubeArray,
        _ => Shape::Typed,
    }
}

impl<'a> Instruction<'a> {
    /// The next instruction, and its length in words.
    fn read(code: &mut PartReader<'a>, name: [u8; 4]) -> Result<(Self, u32), Error> {
        let token = code.u32("an instruction")?;
        let (length, header_words) = match bits(token, 24, 7) {
            length @ 1.. if bits(token, 0, 11) != CUSTOM_DATA => (length, 1),
            _ => (code.u32("an instruction's length")?, 2),
        };
        let Some(words) = length.checked_sub(header_words) else {
            return Err(code.invalid(format!("an instruction's length is {length}")));
        };
        let operands = code.part(name, (words as usize).saturating_mul(4), "an instruction")?;
        Ok((Self { token, operands: operands.reader() }, length))
    }

    fn opcode(&self) -> u32 {
        bits(self.token, 0, 11)
    }

    /// What it declares, if that is a resource.
    fn declared(&self) -> Option<(ResourceKind, Shape)> {
        Some(match self.opcode() {
            DCL_CONSTANT_BUFFER => (ResourceKind::Cbv, Shape::ConstantBuffer),
            DCL_SAMPLER => (ResourceKind::Sampler, Shape::Sampler),
            DCL_RESOURCE => (ResourceKind::Srv, typed_shape(bits(self.token, 11, 5))),
            DCL_RESOURCE_RAW => (ResourceKind::Srv, Shape::RawBuffer),
            DCL_RESOURCE_STRUCTURED => (ResourceKind::Srv, Shape::StructuredBuffer),
            DCL_UAV_TYPED => (ResourceKind::Uav, typed_shape(bits(self.token, 11, 5))),
            DCL_UAV_RAW => (ResourceKind::Uav, Shape::RawBuffer),
            DCL_UAV_STRUCTURED => (ResourceKind::Uav, Shape::StructuredBuffer),
            _ => return None,
        })
    }

    /// The number that other instructions know the resource by, and the resource.
    fn declaration(
        &mut self,
        kind: ResourceKind,
        shape: Shape,
        has_ranges: bool,
    ) -> Result<(u32, Resource), Error> {
        self.skip_extensions(self.token)?;
        let id = self.first_index()?;
        let mut registers = Registers::new(kind, 0, id, id);
        if has_ranges {
            registers.first = self.operands.u32("a range's first register")?;
            registers.last = self.operands.u32("a range's last register")?;
        }
        check_order(&self.operands, registers.first, registers.last)?;
        let mut resource = Resource::in_registers(registers, shape);
        match shape {
            Shape::Sampler => resource.compares = Some(bits(self.token, 11, 4) == COMPARISON_MODE),
            Shape::ConstantBuffer => {
                let rows = self.operands.u32("a constant buffer's size")?;
                resource.buffer.rows_read = Some(rows).filter(|&rows| rows > 0);
            }
            Shape::StructuredBuffer => {
                resource.stride = Some(self.operands.u32("a buffer's stride")?);
                resource.has_counter =
                    kind == ResourceKind::Uav && self.token & ORDERED_COUNTER != 0;
            }
            Shape::RawBuffer => {}
            _ => drop(self.operands.u32("a resource's element type")?),
        }
        if has_ranges {
            resource.space = self.operands.u32("a range's space")?;
        }
        Ok((id, resource))
    }

    /// The UAV that follows the result, in an instruction that uses a counter.
    fn counted_uav(&mut self) -> Result<u32, Error> {
        self.skip_extensions(self.token)?;
        self.skip_register(0)?;
        self.first_index()
    }

    /// Reads an operand that is a resource, as far as its first index.
    fn first_index(&mut self) -> Result<u32, Error> {
        let token = self.operands.u32("an operand")?;
        self.skip_extensions(token)?;
        self.operands.u32("an operand's index")
    }

    /// Skips an operand that is a register. Each of its indices may add another register.
    fn skip_register(&mut self, depth: usize) -> Result<(), Error> {
        /// FXC indexes a register by another, and that one by a constant.
        const MAX_DEPTH: usize = 4;
        let token = self.operands.u32("an operand")?;
        self.skip_extensions(token)?;
        for index in 0..bits(token, 20, 2) {
            let (constant_bytes, adds_register) = match bits(token, 22 + 3 * index, 3) {
                0 => (4, false),
                1 => (8, false),
                2 if depth < MAX_DEPTH => (0, true),
                3 if depth < MAX_DEPTH => (4, true),
                4 if depth < MAX_DEPTH => (8, true),
                _ => return Err(self.operands.invalid("an operand has an index of no known form")),
            };
            self.operands.bytes(constant_bytes, "an operand's index")?;
            if adds_register {
                self.skip_register(depth + 1)?;
            }
        }
        Ok(())
    }

    fn skip_extensions(&mut self, mut token: u32) -> Result<(), Error> {
        while token & EXTENDED != 0 {
            token = self.operands.u32("an extended token")?;
        }
        Ok(())
    }
}
