//! DXIL's enumerations. They are open: a number that has no name here is kept.

use rootsig::{ResourceKind, RootFlags, Visibility};
pub use rootsig_shader::pack::{ComponentType, Interpolation, SemanticKind};
use rootsig_shader::{Shape, codes};

codes! {
    /// A kind of shader.
    Stage(u8) "stage" {
        PIXEL = 0, VERTEX = 1, GEOMETRY = 2, HULL = 3, DOMAIN = 4, COMPUTE = 5, LIBRARY = 6,
        RAY_GENERATION = 7, INTERSECTION = 8, ANY_HIT = 9, CLOSEST_HIT = 10, MISS = 11,
        CALLABLE = 12, MESH = 13, AMPLIFICATION = 14, NODE = 15,
    }

    /// How a resource is bound.
    ResourceType(u32) "resource type" {
        INVALID = 0, SAMPLER = 1, CBV = 2, SRV_TYPED = 3, SRV_RAW = 4, SRV_STRUCTURED = 5,
        UAV_TYPED = 6, UAV_RAW = 7, UAV_STRUCTURED = 8, UAV_STRUCTURED_WITH_COUNTER = 9,
    }

    /// What a resource is in HLSL. DXIL calls this its kind.
    ResourceShape(u32) "resource shape" {
        INVALID = 0, TEXTURE_1D = 1, TEXTURE_2D = 2, TEXTURE_2D_MS = 3, TEXTURE_3D = 4,
        TEXTURE_CUBE = 5, TEXTURE_1D_ARRAY = 6, TEXTURE_2D_ARRAY = 7, TEXTURE_2D_MS_ARRAY = 8,
        TEXTURE_CUBE_ARRAY = 9, TYPED_BUFFER = 10, RAW_BUFFER = 11, STRUCTURED_BUFFER = 12,
        CBUFFER = 13, SAMPLER = 14, TBUFFER = 15, ACCELERATION_STRUCTURE = 16,
        FEEDBACK_TEXTURE_2D = 17, FEEDBACK_TEXTURE_2D_ARRAY = 18,
    }

    /// A semantic as ISG1, OSG1 and PSG1 number it, which is `D3D_NAME`.
    SystemValue(u32) "system value" {
        UNDEFINED = 0, POSITION = 1, CLIP_DISTANCE = 2, CULL_DISTANCE = 3,
        RENDER_TARGET_ARRAY_INDEX = 4, VIEWPORT_ARRAY_INDEX = 5, VERTEX_ID = 6, PRIMITIVE_ID = 7,
        INSTANCE_ID = 8, IS_FRONT_FACE = 9, SAMPLE_INDEX = 10, FINAL_QUAD_EDGE_TESSFACTOR = 11,
        FINAL_QUAD_INSIDE_TESSFACTOR = 12, FINAL_TRI_EDGE_TESSFACTOR = 13,
        FINAL_TRI_INSIDE_TESSFACTOR = 14, FINAL_LINE_DETAIL_TESSFACTOR = 15,
        FINAL_LINE_DENSITY_TESSFACTOR = 16, BARYCENTRICS = 23, SHADING_RATE = 24,
        CULL_PRIMITIVE = 25, TARGET = 64, DEPTH = 65, COVERAGE = 66, DEPTH_GE = 67, DEPTH_LE = 68,
        STENCIL_REF = 69, INNER_COVERAGE = 70,
    }

    /// The least precision that a `min16float` or its like may be given.
    MinPrecision(u32) "minimum precision" {
        DEFAULT = 0, FLOAT16 = 1, FLOAT2_8 = 2, SINT16 = 4, UINT16 = 5, ANY16 = 240, ANY10 = 241,
    }
}

impl Stage {
    /// The narrowest visibility that a shader of this stage sees. `None` if a global signature
    /// alone does not bind it.
    pub fn visibility(self) -> Option<Visibility> {
        let stage =
            self.model().filter(|it| it.record_kind().is_none() && self != Self::LIBRARY)?;
        Some(stage.visibility())
    }

    /// The same in the shader model, if it has a name.
    pub(crate) fn model(self) -> Option<rootsig_shader::Stage> {
        use rootsig_shader::Stage as Model;
        Some(match self {
            Self::PIXEL => Model::Pixel,
            Self::VERTEX => Model::Vertex,
            Self::GEOMETRY => Model::Geometry,
            Self::HULL => Model::Hull,
            Self::DOMAIN => Model::Domain,
            Self::COMPUTE => Model::Compute,
            Self::LIBRARY => Model::Library,
            Self::RAY_GENERATION => Model::RayGeneration,
            Self::INTERSECTION => Model::Intersection,
            Self::ANY_HIT => Model::AnyHit,
            Self::CLOSEST_HIT => Model::ClosestHit,
            Self::MISS => Model::Miss,
            Self::CALLABLE => Model::Callable,
            Self::MESH => Model::Mesh,
            Self::AMPLIFICATION => Model::Amplification,
            Self::NODE => Model::Node,
            _ => return None,
        })
    }
}

impl ResourceShape {
    /// The same in the shader model, if an SRV or a UAV can have it.
    pub(crate) fn model(self) -> Option<Shape> {
        Some(match self {
            Self::TEXTURE_1D => Shape::Texture1D,
            Self::TEXTURE_2D => Shape::Texture2D,
            Self::TEXTURE_2D_MS => Shape::Texture2DMS,
            Self::TEXTURE_3D => Shape::Texture3D,
            Self::TEXTURE_CUBE => Shape::TextureCube,
            Self::TEXTURE_1D_ARRAY => Shape::Texture1DArray,
            Self::TEXTURE_2D_ARRAY => Shape::Texture2DArray,
            Self::TEXTURE_2D_MS_ARRAY => Shape::Texture2DMSArray,
            Self::TEXTURE_CUBE_ARRAY => Shape::TextureCubeArray,
            Self::TYPED_BUFFER => Shape::TypedBuffer,
            Self::RAW_BUFFER => Shape::RawBuffer,
            Self::STRUCTURED_BUFFER => Shape::StructuredBuffer,
            Self::TBUFFER => Shape::TextureBuffer,
            Self::ACCELERATION_STRUCTURE => Shape::AccelerationStructure,
            Self::FEEDBACK_TEXTURE_2D => Shape::FeedbackTexture2D,
            Self::FEEDBACK_TEXTURE_2D_ARRAY => Shape::FeedbackTexture2DArray,
            _ => return None,
        })
    }
}

/// The kinds of register, as RDAT numbers them and as `!dx.resources` lists them.
pub(crate) const RESOURCE_CLASSES: [ResourceKind; 4] =
    [ResourceKind::Srv, ResourceKind::Uav, ResourceKind::Cbv, ResourceKind::Sampler];

/// The root flags that the low word of a shader's feature flags calls for.
pub(crate) fn heap_flags(features: u32) -> RootFlags {
    let mut flags = RootFlags::empty();
    flags.set(RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED, features & 0x200_0000 != 0);
    flags.set(RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED, features & 0x400_0000 != 0);
    flags
}

impl ResourceType {
    pub(crate) fn kind(self) -> Option<ResourceKind> {
        Some(match self {
            Self::SAMPLER => ResourceKind::Sampler,
            Self::CBV => ResourceKind::Cbv,
            Self::SRV_TYPED | Self::SRV_RAW | Self::SRV_STRUCTURED => ResourceKind::Srv,
            Self::UAV_TYPED
            | Self::UAV_RAW
            | Self::UAV_STRUCTURED
            | Self::UAV_STRUCTURED_WITH_COUNTER => ResourceKind::Uav,
            _ => return None,
        })
    }
}
