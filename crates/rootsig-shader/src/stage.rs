//! The kinds of shader.

use std::fmt;

use rootsig::{RecordKind, Visibility};

/// A kind of shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is Direct3D's stage of that name")]
pub enum Stage {
    Vertex,
    Hull,
    Domain,
    Geometry,
    Amplification,
    Mesh,
    Pixel,
    Compute,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Node,
    /// A library's function that shaders call, and that is no shader itself.
    Library,
}

impl Stage {
    /// The name that messages and JSON use, such as `closest-hit`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Hull => "hull",
            Self::Domain => "domain",
            Self::Geometry => "geometry",
            Self::Amplification => "amplification",
            Self::Mesh => "mesh",
            Self::Pixel => "pixel",
            Self::Compute => "compute",
            Self::RayGeneration => "ray-generation",
            Self::Intersection => "intersection",
            Self::AnyHit => "any-hit",
            Self::ClosestHit => "closest-hit",
            Self::Miss => "miss",
            Self::Callable => "callable",
            Self::Node => "node",
            Self::Library => "library",
        }
    }

    /// The narrowest visibility that it sees. Outside the graphics pipeline that is `ALL`.
    pub const fn visibility(self) -> Visibility {
        match self {
            Self::Vertex => Visibility::VERTEX,
            Self::Hull => Visibility::HULL,
            Self::Domain => Visibility::DOMAIN,
            Self::Geometry => Visibility::GEOMETRY,
            Self::Amplification => Visibility::AMPLIFICATION,
            Self::Mesh => Visibility::MESH,
            Self::Pixel => Visibility::PIXEL,
            _ => Visibility::ALL,
        }
    }

    /// The kind of record that holds its local signature's arguments, if it can have one.
    pub const fn record_kind(self) -> Option<RecordKind> {
        match self {
            Self::RayGeneration
            | Self::Intersection
            | Self::AnyHit
            | Self::ClosestHit
            | Self::Miss
            | Self::Callable => Some(RecordKind::RayTracing),
            Self::Node => Some(RecordKind::WorkGraph),
            _ => None,
        }
    }

    /// Whether it has inputs or outputs with semantics, which other stages write or read.
    pub const fn has_io(self) -> bool {
        matches!(
            self,
            Self::Vertex | Self::Hull | Self::Domain | Self::Geometry | Self::Mesh | Self::Pixel
        )
    }

    /// Whether its first parameter is a ray's payload.
    pub const fn has_ray_payload(self) -> bool {
        matches!(self, Self::AnyHit | Self::ClosestHit | Self::Miss)
    }

    /// Whether its second parameter is a hit's attributes.
    pub const fn has_hit_attributes(self) -> bool {
        matches!(self, Self::AnyHit | Self::ClosestHit)
    }

    /// Whether one graphics pipeline could hold a shader for each of these: no stage comes twice,
    /// and vertex shading is not mixed with mesh shading.
    pub fn is_pipeline(stages: &[Self]) -> bool {
        const PIPELINES: [&[Stage]; 2] = [
            &[Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Pixel],
            &[Stage::Amplification, Stage::Mesh, Stage::Pixel],
        ];
        PIPELINES.iter().any(|pipeline| {
            pipeline.iter().filter(|stage| stages.contains(stage)).count() == stages.len()
        })
    }

    /// Which of a pipeline's stages writes what this one reads. A hull shader and a domain shader
    /// come together, so where only one of them is given, none stands in for the other.
    pub fn fed_by(self, pipeline: &[Self]) -> Option<Self> {
        let nearest_first: &[Self] = match self {
            Self::Hull => &[Self::Vertex],
            Self::Domain => &[Self::Hull],
            Self::Geometry => &[Self::Domain, Self::Hull, Self::Vertex],
            Self::Pixel => &[Self::Mesh, Self::Geometry, Self::Domain, Self::Hull, Self::Vertex],
            _ => &[],
        };
        let nearest = *nearest_first.iter().find(|stage| pipeline.contains(stage))?;
        (nearest != Self::Hull || self == Self::Domain).then_some(nearest)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
