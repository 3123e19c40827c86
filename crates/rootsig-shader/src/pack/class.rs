//! What a semantic means at each point of the pipeline.

use super::codes::{ComponentType, Interpolation, SemanticKind};
use super::interface::Side;
use crate::stage::Stage;

/// A signature's position in the pipeline. DXIL's points that pack alike are one here.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PipelinePoint {
    VertexInput,
    /// Vertices and control points, between the vertex and the geometry shader.
    Vertex,
    Patch,
    GeometryOutput,
    MeshVertex,
    MeshPrimitive,
    PixelInput,
    Target,
    /// A signature that the stage does not have.
    Absent,
}

/// How an element is packed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SemanticClass {
    Arbitrary,
    SystemValue,
    TessFactor,
    ClipOrCull,
    /// A value that the system may generate.
    Generated,
    NoRegister,
}

impl SemanticClass {
    /// Ranks never fall from left to right in a row.
    pub fn rank(self) -> u8 {
        match self {
            Self::Arbitrary | Self::NoRegister => 0,
            Self::SystemValue | Self::TessFactor | Self::ClipOrCull => 1,
            Self::Generated => 2,
        }
    }
}

impl PipelinePoint {
    pub fn of(stage: Stage, side: Side) -> Self {
        match (stage, side) {
            (Stage::Vertex, Side::Input) => Self::VertexInput,
            (Stage::Vertex, Side::Output) | (Stage::Geometry, Side::Input) => Self::Vertex,
            (Stage::Hull | Stage::Domain, Side::PatchOrPrimitive) => Self::Patch,
            (Stage::Hull | Stage::Domain, _) => Self::Vertex,
            (Stage::Geometry, Side::Output) => Self::GeometryOutput,
            (Stage::Mesh, Side::Output) => Self::MeshVertex,
            (Stage::Mesh, Side::PatchOrPrimitive) => Self::MeshPrimitive,
            (Stage::Pixel, Side::Input) => Self::PixelInput,
            (Stage::Pixel, Side::Output) => Self::Target,
            _ => Self::Absent,
        }
    }

    /// `None` if the semantic cannot be here.
    pub fn class(self, kind: SemanticKind) -> Option<SemanticClass> {
        use SemanticKind as K;
        let is_rasterized = matches!(self, Self::Vertex | Self::GeometryOutput | Self::PixelInput);
        let is_plain_data = matches!(self, Self::VertexInput | Self::Patch);
        Some(match (kind, self) {
            (K::ARBITRARY, Self::Target | Self::Absent) => return None,
            (K::ARBITRARY, _) | (K::TARGET, Self::Target) => SemanticClass::Arbitrary,
            (K::VERTEX_ID | K::INSTANCE_ID, Self::VertexInput) => SemanticClass::SystemValue,
            (K::INSTANCE_ID, _) if is_rasterized => SemanticClass::Arbitrary,
            (
                K::POSITION
                | K::RENDER_TARGET_ARRAY_INDEX
                | K::VIEWPORT_ARRAY_INDEX
                | K::CLIP_DISTANCE
                | K::CULL_DISTANCE,
                _,
            ) if is_plain_data => SemanticClass::Arbitrary,
            (K::CLIP_DISTANCE | K::CULL_DISTANCE, _)
                if is_rasterized || self == Self::MeshVertex =>
            {
                SemanticClass::ClipOrCull
            }
            (K::POSITION, _) if is_rasterized || self == Self::MeshVertex => {
                SemanticClass::SystemValue
            }
            (K::RENDER_TARGET_ARRAY_INDEX | K::VIEWPORT_ARRAY_INDEX | K::SHADING_RATE, _)
                if is_rasterized || self == Self::MeshPrimitive =>
            {
                SemanticClass::SystemValue
            }
            (K::PRIMITIVE_ID, Self::MeshPrimitive) => SemanticClass::SystemValue,
            (K::PRIMITIVE_ID | K::IS_FRONT_FACE, Self::GeometryOutput | Self::PixelInput) => {
                SemanticClass::Generated
            }
            (K::TESS_FACTOR | K::INSIDE_TESS_FACTOR, Self::Patch) => SemanticClass::TessFactor,

            (K::VIEW_ID, _)
            | (K::START_VERTEX_LOCATION | K::START_INSTANCE_LOCATION, Self::VertexInput)
            | (
                K::PRIMITIVE_ID
                | K::OUTPUT_CONTROL_POINT_ID
                | K::GS_INSTANCE_ID
                | K::DOMAIN_LOCATION,
                Self::Vertex | Self::Patch,
            )
            | (
                K::SAMPLE_INDEX
                | K::COVERAGE
                | K::INNER_COVERAGE
                | K::BARYCENTRICS
                | K::CULL_PRIMITIVE,
                Self::PixelInput,
            )
            | (
                K::COVERAGE
                | K::DEPTH
                | K::DEPTH_LESS_EQUAL
                | K::DEPTH_GREATER_EQUAL
                | K::STENCIL_REF,
                Self::Target,
            )
            | (K::CULL_PRIMITIVE, Self::MeshPrimitive)
            | (
                K::DISPATCH_THREAD_ID | K::GROUP_ID | K::GROUP_INDEX | K::GROUP_THREAD_ID,
                Self::Absent,
            ) => SemanticClass::NoRegister,
            _ => return None,
        })
    }

    /// The mode that DXC gives an element declared without one.
    pub fn default_interpolation(
        self,
        kind: SemanticKind,
        component_type: ComponentType,
    ) -> Interpolation {
        match self {
            Self::VertexInput | Self::Patch | Self::Target | Self::Absent => {
                Interpolation::UNDEFINED
            }
            Self::MeshPrimitive => Interpolation::CONSTANT,
            _ if !matches!(component_type, ComponentType::FLOAT32 | ComponentType::FLOAT16) => {
                Interpolation::CONSTANT
            }
            _ if kind == SemanticKind::POSITION => Interpolation::LINEAR_NOPERSPECTIVE,
            _ => Interpolation::LINEAR,
        }
    }
}
