//! What DXIL records of an input or an output, by its numbers.

crate::codes! {
    /// A semantic as PSV0 numbers it: arbitrary, or one of the `SV_` names.
    SemanticKind(u8) "system value" {
        ARBITRARY = 0, VERTEX_ID = 1, INSTANCE_ID = 2, POSITION = 3, RENDER_TARGET_ARRAY_INDEX = 4,
        VIEWPORT_ARRAY_INDEX = 5, CLIP_DISTANCE = 6, CULL_DISTANCE = 7, OUTPUT_CONTROL_POINT_ID = 8,
        DOMAIN_LOCATION = 9, PRIMITIVE_ID = 10, GS_INSTANCE_ID = 11, SAMPLE_INDEX = 12,
        IS_FRONT_FACE = 13, COVERAGE = 14, INNER_COVERAGE = 15, TARGET = 16, DEPTH = 17,
        DEPTH_LESS_EQUAL = 18, DEPTH_GREATER_EQUAL = 19, STENCIL_REF = 20, DISPATCH_THREAD_ID = 21,
        GROUP_ID = 22, GROUP_INDEX = 23, GROUP_THREAD_ID = 24, TESS_FACTOR = 25,
        INSIDE_TESS_FACTOR = 26, VIEW_ID = 27, BARYCENTRICS = 28, SHADING_RATE = 29,
        CULL_PRIMITIVE = 30, START_VERTEX_LOCATION = 31, START_INSTANCE_LOCATION = 32,
    }

    /// The type of an input's or output's components.
    ComponentType(u8) "component type" {
        UNKNOWN = 0, UINT32 = 1, SINT32 = 2, FLOAT32 = 3, UINT16 = 4, SINT16 = 5, FLOAT16 = 6,
        UINT64 = 7, SINT64 = 8, FLOAT64 = 9, INT32 = 2, INT16 = 5, INT64 = 8,
    }

    /// How a value is interpolated across a primitive.
    Interpolation(u8) "interpolation mode" {
        UNDEFINED = 0, CONSTANT = 1, LINEAR = 2, LINEAR_CENTROID = 3, LINEAR_NOPERSPECTIVE = 4,
        LINEAR_NOPERSPECTIVE_CENTROID = 5, LINEAR_SAMPLE = 6, LINEAR_NOPERSPECTIVE_SAMPLE = 7,
        NOINTERPOLATION = 1, CENTROID = 3, NOPERSPECTIVE = 4, SAMPLE = 6,
    }
}

impl SemanticKind {
    /// What a semantic without its index means, in any case. `None` for an unknown `SV_` name.
    pub fn of_name(semantic: &str) -> Option<Self> {
        if !semantic.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
            return Some(Self::ARBITRARY);
        }
        let letters = || semantic.bytes().skip(3).map(|it| it.to_ascii_uppercase());
        let is_it = |name: &str| name.bytes().filter(|&it| it != b'_').eq(letters());
        Self::NAMES[1..].iter().find(|(name, _)| is_it(name)).map(|it| Self(it.1 as u8))
    }

    pub(super) fn system_values() -> impl Iterator<Item = Self> {
        (Self::VERTEX_ID.0..=Self::START_INSTANCE_LOCATION.0).map(Self)
    }

    /// The name in HLSL, such as `SV_VertexID`.
    pub fn hlsl_name(self) -> String {
        let capitalize = |word: &str| match word {
            "id" | "gs" => word.to_ascii_uppercase(),
            _ => word[..1].to_ascii_uppercase() + &word[1..],
        };
        format!("SV_{}", self.to_string().split('-').map(capitalize).collect::<String>())
    }
}

impl ComponentType {
    /// The width of one component.
    pub fn bits(self) -> u32 {
        match self {
            Self::UINT16 | Self::SINT16 | Self::FLOAT16 => 16,
            Self::UINT64 | Self::SINT64 | Self::FLOAT64 => 64,
            _ => 32,
        }
    }
}
