//! Types as they are written, and those that HLSL has built in.

use rootsig::ResourceKind;
use rootsig_shader::{MatrixOrder, Scalar, Shape};

use super::{Constant, Lengths, Name};

#[derive(Clone)]
pub(crate) struct TypeName {
    pub name: Name,
    /// What the name means, unless the shader declares it.
    pub built_in: Option<BuiltIn>,
    pub arguments: Vec<Argument>,
    /// What `row_major` or `column_major` says.
    pub order: Option<MatrixOrder>,
    /// What `#pragma pack_matrix` said there.
    pub pack_matrix: Option<MatrixOrder>,
}

impl TypeName {
    /// A type that the shader declares, without its arguments.
    pub fn of_name(name: Name) -> Self {
        Self { name, built_in: None, arguments: Vec::new(), order: None, pack_matrix: None }
    }

    /// Whether only a shader that is compiled with 16-bit types can name it.
    pub fn is_16_bit(&self) -> bool {
        let mut arguments = self.arguments.iter().filter_map(|it| it.as_type.as_ref());
        self.built_in.is_some_and(BuiltIn::is_16_bit) || arguments.any(Self::is_16_bit)
    }
}

/// A template's argument. Whether a name is a type or a value is not known where it is read.
#[derive(Clone)]
pub(crate) struct Argument {
    pub as_type: Option<TypeName>,
    /// Those of an array of that type.
    pub lengths: Lengths,
    pub as_value: Constant,
}

#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    Scalar(Element),
    Vector(Element, u32),
    Matrix(Element, u32, u32),
    /// `vector<T, N>`
    AnyVector,
    /// `matrix<T, R, C>`
    AnyMatrix,
    Object(Object),
    /// What takes neither a register nor bytes, such as a `string`.
    Immaterial,
}

/// A number's type.
#[derive(Clone, Copy)]
pub(crate) enum Element {
    Fixed(Scalar),
    /// A `float`, or with 16-bit types enabled a `float16_t`.
    Half,
    /// One of at least so many bits: the first, or with 16-bit types enabled the second.
    Minimum(u8, Scalar, Scalar),
}

/// A resource's type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Object {
    pub kind: ResourceKind,
    pub shape: Shape,
    pub compares: bool,
    pub has_counter: bool,
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "vector" => Some(Self::AnyVector),
            "matrix" => Some(Self::AnyMatrix),
            "void" | "string" | "BlendState" | "DepthStencilState" | "RasterizerState" => {
                Some(Self::Immaterial)
            }
            _ => Self::numeric(name).or_else(|| Object::named(name).map(Self::Object)),
        }
    }

    fn numeric(name: &str) -> Option<Self> {
        let size = |digit: &u8| u32::from(digit - b'0');
        let before = |suffix: usize| Element::named(&name[..name.len() - suffix]);
        match name.as_bytes() {
            [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                Some(Self::Matrix(before(3)?, size(rows), size(columns)))
            }
            [.., length @ b'1'..=b'4'] => Some(Self::Vector(before(1)?, size(length))),
            _ => Element::named(name).map(Self::Scalar),
        }
    }

    /// Whether only a shader that is compiled with 16-bit types can name it.
    pub fn is_16_bit(self) -> bool {
        match self {
            Self::Scalar(element) | Self::Vector(element, _) | Self::Matrix(element, ..) => {
                matches!(element, Element::Fixed(scalar) if scalar.bytes() == 2)
            }
            _ => false,
        }
    }
}

impl Element {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "bool" => Self::Fixed(Scalar::Bool),
            "int" | "int32_t" => Self::Fixed(Scalar::Int32),
            "uint" | "dword" | "uint32_t" | "int8_t4_packed" | "uint8_t4_packed" => {
                Self::Fixed(Scalar::Uint32)
            }
            "float" | "float32_t" => Self::Fixed(Scalar::Float32),
            "double" | "float64_t" => Self::Fixed(Scalar::Float64),
            "int64_t" => Self::Fixed(Scalar::Int64),
            "uint64_t" => Self::Fixed(Scalar::Uint64),
            "int16_t" => Self::Fixed(Scalar::Int16),
            "uint16_t" => Self::Fixed(Scalar::Uint16),
            "float16_t" => Self::Fixed(Scalar::Float16),
            "half" => Self::Half,
            "min10float" => Self::Minimum(10, Scalar::MinFloat16, Scalar::Float16),
            "min16float" => Self::Minimum(16, Scalar::MinFloat16, Scalar::Float16),
            "min12int" => Self::Minimum(12, Scalar::MinInt16, Scalar::Int16),
            "min16int" => Self::Minimum(16, Scalar::MinInt16, Scalar::Int16),
            "min16uint" => Self::Minimum(16, Scalar::MinUint16, Scalar::Uint16),
            _ => return None,
        })
    }
}

impl Object {
    pub const fn new(kind: ResourceKind, shape: Shape) -> Self {
        Self { kind, shape, compares: false, has_counter: false }
    }

    /// Whether it has the members of its template's argument, as a `ConstantBuffer<T>` does.
    pub fn is_struct(self) -> bool {
        matches!(self.shape, Shape::ConstantBuffer | Shape::TextureBuffer)
    }

    /// Whether a program must lay its contents out as the shader does.
    pub fn has_layout(self) -> bool {
        matches!(self.shape, Shape::ConstantBuffer | Shape::StructuredBuffer)
    }

    fn named(name: &str) -> Option<Self> {
        let sampler = Self::new(ResourceKind::Sampler, Shape::Sampler);
        let writable = |shape| Self::new(ResourceKind::Uav, shape);
        Some(match name {
            "SamplerState" | "sampler" => sampler,
            "SamplerComparisonState" => Self { compares: true, ..sampler },
            "ConstantBuffer" => Self::new(ResourceKind::Cbv, Shape::ConstantBuffer),
            "AppendStructuredBuffer" | "ConsumeStructuredBuffer" => {
                Self { has_counter: true, ..writable(Shape::StructuredBuffer) }
            }
            "FeedbackTexture2D" => writable(Shape::FeedbackTexture2D),
            "FeedbackTexture2DArray" => writable(Shape::FeedbackTexture2DArray),
            _ => match name.strip_prefix("RW").or(name.strip_prefix("RasterizerOrdered")) {
                Some(rest) => writable(view_shape(rest)?),
                None => Self::new(ResourceKind::Srv, view_shape(name)?),
            },
        })
    }
}

fn view_shape(name: &str) -> Option<Shape> {
    Some(match name {
        "Buffer" => Shape::TypedBuffer,
        "ByteAddressBuffer" => Shape::RawBuffer,
        "StructuredBuffer" => Shape::StructuredBuffer,
        "TextureBuffer" => Shape::TextureBuffer,
        "Texture1D" => Shape::Texture1D,
        "Texture1DArray" => Shape::Texture1DArray,
        "Texture2D" => Shape::Texture2D,
        "Texture2DArray" => Shape::Texture2DArray,
        "Texture2DMS" => Shape::Texture2DMS,
        "Texture2DMSArray" => Shape::Texture2DMSArray,
        "Texture3D" => Shape::Texture3D,
        "TextureCube" => Shape::TextureCube,
        "TextureCubeArray" => Shape::TextureCubeArray,
        "RaytracingAccelerationStructure" => Shape::AccelerationStructure,
        _ => return None,
    })
}
