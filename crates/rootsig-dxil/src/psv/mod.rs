//! PSV0, the pipeline state validation part: a shader's stage, bindings, inputs and outputs.
//!
//! Each version adds fields to the one before. A field that a version lacks is not written, and
//! reads as its default.

mod read;
mod stage;
mod write;

use rootsig::Registers;
use rootsig_shader::Shape;
use serde::{Deserialize, Serialize};

pub(crate) use read::program_stage;
pub use stage::StageInfo;

use crate::codes::{
    ComponentType, Interpolation, ResourceShape, ResourceType, SemanticKind, Stage,
};
use crate::io::Layout;

/// The size of the run-time record in each version, which is how versions are told apart.
const RECORD_BYTES: [usize; 5] = [24, 36, 48, 52, 56];
/// The size of a resource before version 2, and from it on.
const RESOURCE_BYTES: [usize; 2] = [16, 24];
const ELEMENT_BYTES: usize = 16;

/// The decoded part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Psv {
    /// How the string table is laid out.
    pub layout: Layout,
    /// From 0 to 4.
    pub version: u8,
    /// The stage, with what is particular to it.
    pub stage: StageInfo,
    /// The fewest lanes in a wave that the shader can work with.
    pub min_wave_lanes: u32,
    /// The most lanes.
    pub max_wave_lanes: u32,
    /// Whether the shader reads `SV_ViewID`. From version 1.
    pub uses_view_id: bool,
    /// The size of a thread group. From version 2.
    pub num_threads: [u32; 3],
    /// The entry function's name. From version 3.
    pub entry_name: String,
    /// Bytes of group shared memory. From version 4.
    pub group_shared_bytes: u32,
    /// The rest of the run-time record of a later version.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown_tail: Vec<u8>,
    /// The resources that the shader binds.
    pub resources: Vec<Resource>,
    /// The inputs, in declared order. This and all that follows are from version 1.
    pub input: Vec<Element>,
    /// The outputs.
    pub output: Vec<Element>,
    /// The patch constants, or a mesh shader's primitive outputs.
    pub patch_or_primitive: Vec<Element>,
    /// The rows that the inputs take.
    pub input_vectors: u8,
    /// The rows that the outputs take, in each stream.
    pub output_vectors: [u8; 4],
    /// The rows that the patch constants or primitive outputs take.
    pub patch_or_primitive_vectors: u8,
    /// Which outputs depend on what.
    pub dependencies: Dependencies,
}

/// Masks with a bit for each output component, four to a row, in whole 32-bit words.
///
/// A table has such a mask for each input component. Each list must have the length that the
/// stage and the vector counts give it, which is none where either count is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Dependencies {
    /// In each stream, the outputs that depend on the view ID.
    pub view_id_to_output: [Vec<u32>; 4],
    /// The patch constants or primitive outputs that depend on the view ID.
    pub view_id_to_patch_or_primitive: Vec<u32>,
    /// In each stream, a table of the outputs that depend on each input.
    pub input_to_output: [Vec<u32>; 4],
    /// A hull shader's table of the patch constants that depend on each input.
    pub input_to_patch: Vec<u32>,
    /// A domain shader's table of the outputs that depend on each patch constant.
    pub patch_to_output: Vec<u32>,
}

/// A resource, or an array of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Resource {
    /// How it is bound.
    #[serde(rename = "type")]
    pub resource_type: ResourceType,
    /// The register space.
    pub space: u32,
    /// The first register.
    pub first: u32,
    /// The last register; `u32::MAX` for an unbounded array.
    pub last: u32,
    /// What it is in HLSL. From version 2.
    pub shape: ResourceShape,
    /// Bit 0 is set if it is used for 64-bit atomics. From version 2.
    pub flags: u32,
}

/// An input or an output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Element {
    /// An arbitrary semantic's name; empty for a system value.
    pub name: String,
    /// Which system value it is.
    pub kind: SemanticKind,
    /// The semantic index of each of its rows.
    pub indices: Vec<u32>,
    /// Its components in each row, from 1 to 4.
    pub cols: u8,
    /// Whether it has a register, so that the next two fields count.
    pub allocated: bool,
    /// Its first row.
    pub start_row: u8,
    /// Its first component, from 0 to 3.
    pub start_col: u8,
    /// The components' type.
    #[serde(rename = "type")]
    pub component_type: ComponentType,
    /// How it is interpolated.
    pub interpolation: Interpolation,
    /// The components that are indexed dynamically.
    pub dynamic_mask: u8,
    /// A geometry shader's output stream, from 0 to 3.
    pub stream: u8,
}

impl Psv {
    /// The part's name.
    pub const NAME: [u8; 4] = *b"PSV0";

    /// A part of version 4 for a shader with no resources, inputs or outputs.
    pub fn new(stage: StageInfo) -> Self {
        Self { version: 4, stage, max_wave_lanes: u32::MAX, ..Self::default() }
    }

    fn elements(&self) -> impl Iterator<Item = &Element> {
        self.input.iter().chain(&self.output).chain(&self.patch_or_primitive)
    }

    /// The words in each of the dependency lists, in the order in which the part has them.
    fn dependency_lengths(&self) -> [usize; 11] {
        let stage = self.stage.stage();
        let only = |condition: bool, vectors: u8| if condition { usize::from(vectors) } else { 0 };
        let mask = |vectors: usize| vectors.div_ceil(8);
        let table = |inputs: usize, outputs: usize| 4 * inputs * mask(outputs);
        let output = |stream: usize| {
            only(stream == 0 || stage == Stage::GEOMETRY, self.output_vectors[stream])
        };
        let patch =
            |stages: &[Stage]| only(stages.contains(&stage), self.patch_or_primitive_vectors);
        let inputs = only(stage != Stage::MESH, self.input_vectors);
        let view_id = usize::from(self.uses_view_id);
        std::array::from_fn(|list| match list {
            0..4 => view_id * mask(output(list)),
            4 => view_id * mask(patch(&[Stage::HULL, Stage::MESH])),
            5..9 => table(inputs, output(list - 5)),
            9 => table(inputs, patch(&[Stage::HULL])),
            _ => table(patch(&[Stage::DOMAIN]), output(0)),
        })
    }
}

impl Dependencies {
    /// The lists with their names, in the order in which the part has them.
    fn lists(&mut self) -> impl Iterator<Item = (&'static str, &mut Vec<u32>)> {
        let view_id = self.view_id_to_output.iter_mut().map(|list| ("view_id_to_output", list));
        view_id
            .chain([("view_id_to_patch_or_primitive", &mut self.view_id_to_patch_or_primitive)])
            .chain(self.input_to_output.iter_mut().map(|list| ("input_to_output", list)))
            .chain([
                ("input_to_patch", &mut self.input_to_patch),
                ("patch_to_output", &mut self.patch_to_output),
            ])
    }
}

impl Resource {
    /// A resource in the registers from `first` to `last` of a space.
    pub fn new(resource_type: ResourceType, space: u32, first: u32, last: u32) -> Self {
        Self { resource_type, space, first, last, ..Self::default() }
    }

    /// Its type in HLSL, such as `RWTexture2D`, or before version 2 as near to that as is recorded.
    pub fn hlsl_type(&self) -> String {
        match (Self { last: self.first, ..*self }).model() {
            Some(resource) => resource.type_name(),
            None => format!("resource type {}", self.resource_type),
        }
    }

    /// The same in the shader model, if it has [registers](Self::registers).
    pub(crate) fn model(&self) -> Option<rootsig_shader::Resource> {
        use ResourceType as T;
        let shape = match (self.resource_type, self.shape.model()) {
            (T::CBV, _) => Shape::ConstantBuffer,
            (T::SAMPLER, _) => Shape::Sampler,
            (T::SRV_RAW, Some(Shape::AccelerationStructure)) => Shape::AccelerationStructure,
            (T::SRV_RAW | T::UAV_RAW, _) => Shape::RawBuffer,
            (T::SRV_TYPED | T::UAV_TYPED, Some(shape)) if shape.is_typed() => shape,
            (T::SRV_TYPED | T::UAV_TYPED, _) => Shape::Typed,
            _ => Shape::StructuredBuffer,
        };
        let mut resource = rootsig_shader::Resource::in_registers(self.registers()?, shape);
        resource.has_counter = self.resource_type == T::UAV_STRUCTURED_WITH_COUNTER;
        Some(resource)
    }

    /// Its registers, or `None` if its type is unknown or they run backwards.
    pub fn registers(&self) -> Option<Registers> {
        let kind = self.resource_type.kind().filter(|_| self.first <= self.last)?;
        Some(Registers::new(kind, self.space, self.first, self.last))
    }
}
