//! What a shader has in its registers.

use rootsig::text::quote;
use rootsig::{Registers, ResourceKind};

use crate::buffer::{Buffer, Type};
use crate::dense::Dense;

/// A resource, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resource {
    /// Its name, unless that was stripped.
    pub name: Option<String>,
    /// The kind of register that holds it.
    pub kind: ResourceKind,
    /// What it is in HLSL.
    pub shape: Shape,
    /// Its first register's number, unless it has been given none.
    pub register: Option<u32>,
    /// Where the compiler will put a resource that has no `register` in source, if that is known.
    pub assigned: Option<Assigned>,
    /// The register space.
    pub space: u32,
    /// How many registers it takes; `None` for an unbounded array.
    pub count: Option<u32>,
    /// Before shader model 5.1 each element of an array is bound on its own, and only if it is
    /// used. These are then the numbers of the registers that are.
    pub used_registers: Option<Vec<u32>>,
    /// Whether it is a structured buffer whose counter is used.
    pub has_counter: bool,
    /// An array in a constant buffer that source gives an index which is no constant.
    pub indexed_array: Option<String>,
    /// The bytes in each element of a structured buffer.
    pub stride: Option<u32>,
    /// The type of that element, with the offsets that it has there, if it is known.
    pub element: Option<Type>,
    /// Whether a sampler compares, if that is known.
    pub compares: Option<bool>,
    /// What is known of a constant buffer's contents.
    pub buffer: Buffer,
}

/// A register that a compiler will choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assigned {
    /// The first register's number.
    pub register: u32,
    /// Whether it stays there whichever other resources the compiler finds to be used.
    pub is_fixed: bool,
}

impl Assigned {
    /// The register of this number.
    pub const fn new(register: u32, is_fixed: bool) -> Self {
        Self { register, is_fixed }
    }
}

/// What a resource is in HLSL, whether or not it can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "most are HLSL's type of that name")]
pub enum Shape {
    /// A `cbuffer` or a `ConstantBuffer<T>`.
    ConstantBuffer,
    /// A `tbuffer` or a `TextureBuffer<T>`.
    TextureBuffer,
    Sampler,
    /// A `ByteAddressBuffer`.
    RawBuffer,
    StructuredBuffer,
    /// A `Buffer<T>`.
    TypedBuffer,
    Texture1D,
    Texture1DArray,
    Texture2D,
    Texture2DArray,
    Texture2DMS,
    Texture2DMSArray,
    Texture3D,
    TextureCube,
    TextureCubeArray,
    FeedbackTexture2D,
    FeedbackTexture2DArray,
    AccelerationStructure,
    /// A texture or a typed buffer, where no more than that is recorded.
    Typed,
}

impl Shape {
    /// Whether a view of it has a format, as those of textures and typed buffers do.
    pub const fn is_typed(self) -> bool {
        !matches!(
            self,
            Self::ConstantBuffer
                | Self::Sampler
                | Self::RawBuffer
                | Self::StructuredBuffer
                | Self::AccelerationStructure
        )
    }
}

impl Resource {
    /// The name that compilers give the buffer of loose globals.
    pub const GLOBALS: &str = "$Globals";

    /// One resource, in a register of space 0, of which nothing else is known.
    pub fn new(kind: ResourceKind, shape: Shape, register: u32) -> Self {
        Self {
            name: None,
            kind,
            shape,
            register: Some(register),
            assigned: None,
            space: 0,
            count: Some(1),
            used_registers: None,
            has_counter: false,
            indexed_array: None,
            stride: None,
            element: None,
            compares: None,
            buffer: Buffer::default(),
        }
    }

    /// The same for the resource or array that takes these registers.
    pub fn in_registers(registers: Registers, shape: Shape) -> Self {
        let more = registers.last.saturating_sub(registers.first);
        Self {
            space: registers.space,
            count: (!registers.is_unbounded()).then(|| more + 1),
            ..Self::new(registers.kind, shape, registers.first)
        }
    }

    /// Takes the element's type as a compiler records it, if that explains the recorded stride.
    pub fn set_element(&mut self, recorded: &Type) {
        let dense = Dense::of(recorded).filter(|it| Some(it.bytes) == self.stride);
        self.element = dense.map(|it| it.data_type);
    }

    /// Whether two buffers' contents are laid out alike.
    pub fn has_layout_of(&self, other: &Self) -> bool {
        (&self.buffer, self.stride, &self.element) == (&other.buffer, other.stride, &other.element)
    }

    /// Its name, or else its registers.
    pub(crate) fn title(&self) -> String {
        let registers = || self.registers().map_or("a resource".to_owned(), |it| it.to_string());
        self.name.as_deref().map_or_else(registers, quote)
    }

    /// The registers that it takes, if it has been or will be given any.
    pub fn registers(&self) -> Option<Registers> {
        let first = self.register.or(self.assigned.map(|it| it.register))?;
        let more = self.count.map_or(u32::MAX, |count| count.saturating_sub(1));
        Some(Registers::new(self.kind, self.space, first, first.saturating_add(more)))
    }

    /// The runs of registers that must each be within one range of a signature.
    pub(crate) fn required(&self) -> impl Iterator<Item = Registers> {
        let one = |number: u32| Registers::new(self.kind, self.space, number, number);
        let whole = self.registers().filter(|_| self.used_registers.is_none());
        // Of an unbounded array, only the first register need be bound.
        let whole = whole.map(|it| if it.is_unbounded() { one(it.first) } else { it });
        whole.into_iter().chain(self.used_registers.iter().flatten().copied().map(one))
    }

    /// Whether a root descriptor, which is a bare address, can hold it.
    pub(crate) fn fits_root_descriptor(&self) -> bool {
        !self.shape.is_typed() && self.shape != Shape::Sampler && !self.has_counter
    }

    /// Its type in HLSL, such as `RWTexture2D`, or as near to that as is known.
    pub fn type_name(&self) -> String {
        let is_writable = self.kind == ResourceKind::Uav;
        let name = match self.shape {
            Shape::ConstantBuffer => "cbuffer",
            Shape::TextureBuffer => "tbuffer",
            Shape::Sampler if self.compares == Some(true) => "SamplerComparisonState",
            Shape::Sampler => "SamplerState",
            Shape::RawBuffer => "ByteAddressBuffer",
            Shape::StructuredBuffer if self.has_counter => "StructuredBuffer with a counter",
            Shape::StructuredBuffer => "StructuredBuffer",
            Shape::TypedBuffer => "Buffer",
            Shape::Texture1D => "Texture1D",
            Shape::Texture1DArray => "Texture1DArray",
            Shape::Texture2D => "Texture2D",
            Shape::Texture2DArray => "Texture2DArray",
            Shape::Texture2DMS => "Texture2DMS",
            Shape::Texture2DMSArray => "Texture2DMSArray",
            Shape::Texture3D => "Texture3D",
            Shape::TextureCube => "TextureCube",
            Shape::TextureCubeArray => "TextureCubeArray",
            Shape::FeedbackTexture2D => return "FeedbackTexture2D".to_owned(),
            Shape::FeedbackTexture2DArray => return "FeedbackTexture2DArray".to_owned(),
            Shape::AccelerationStructure => "RaytracingAccelerationStructure",
            Shape::Typed if is_writable => "Texture or RWBuffer",
            Shape::Typed => "Texture or Buffer",
        };
        format!("{}{name}", if is_writable { "RW" } else { "" })
    }

    /// What a message calls it, or the part of it that is in `registers`.
    pub(crate) fn mention(&self, registers: Option<Registers>) -> String {
        let type_name = self.type_name();
        match (self.name.as_deref().map(quote), registers.map(with_space)) {
            (Some(name), Some(place)) => format!("{name} ({type_name}, {place})"),
            (Some(known), None) | (None, Some(known)) => format!("{known} ({type_name})"),
            (None, None) => format!("a resource ({type_name})"),
        }
    }
}

/// Registers with their space, even if that is 0.
pub(crate) fn with_space(registers: Registers) -> String {
    format!("{registers}{}", if registers.space == 0 { " in space 0" } else { "" })
}
