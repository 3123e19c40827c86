//! What is in a constant buffer, and where.

use std::fmt;
use std::sync::Arc;

/// Arrays' elements and matrices' vectors each begin a row of this many bytes.
pub const ROW_BYTES: u32 = 16;

/// What is known of a constant buffer's contents. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buffer {
    /// The end of its last member, not rounded up.
    pub bytes: Option<u32>,
    /// The rows of 16 bytes up to the last that the code reads, where only that is recorded.
    pub rows_read: Option<u32>,
    /// The `T` of a `ConstantBuffer<T>`.
    pub struct_name: Option<String>,
    /// Its members, or `T`'s, in declared order; none if they were stripped.
    pub members: Vec<Member>,
    /// Whether it was read from source, and `-Zpr` would change an offset or its size.
    pub assumes_column_major: bool,
}

impl Buffer {
    /// The contents of a buffer that a compiler has recorded with these members and size.
    ///
    /// Compilers record a `ConstantBuffer<T>` as one `T` with the buffer's own name, and that
    /// gives way here to its members.
    pub fn of_compiled(name: &str, bytes: u32, members: Vec<Member>) -> Self {
        let mut buffer = Self { bytes: Some(bytes), members, ..Self::default() };
        if let [only] = &buffer.members[..]
            && only.name == name
            && only.offset == 0
            && let Type::Struct(inner) = &only.data_type
        {
            buffer.struct_name.clone_from(&inner.name);
            buffer.members = inner.members.clone();
        }
        buffer
    }

    /// The fewest bytes that are known to be needed.
    pub fn least_bytes(&self) -> Option<u32> {
        let rows_before_last = self.rows_read.and_then(|rows| rows.checked_sub(1));
        let read = rows_before_last.map(|rows| rows.saturating_mul(ROW_BYTES) | 4);
        self.bytes.or(read).or_else(|| self.members.iter().map(Member::end).max())
    }

    /// The first member that does not lie wholly within `bytes`.
    pub(crate) fn first_member_past(&self, bytes: u64) -> Option<&Member> {
        let past = self.members.iter().filter(|member| u64::from(member.end()) > bytes);
        past.min_by_key(|member| member.offset)
    }
}

/// A member of a constant buffer or of a struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its name.
    pub name: String,
    /// The bytes before it in the buffer or struct.
    pub offset: u32,
    /// Its type.
    pub data_type: Type,
    /// A bit field's width. Those that share a scalar have one offset, and fill it from bit 0.
    pub bits: Option<u32>,
}

impl Member {
    /// A member that is no bit field.
    pub fn new(name: impl Into<String>, offset: u32, data_type: Type) -> Self {
        Self { name: name.into(), offset, data_type, bits: None }
    }

    /// The offset of the first byte after it.
    pub fn end(&self) -> u32 {
        self.offset.saturating_add(self.data_type.bytes())
    }
}

/// A member's type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// One number.
    Scalar(Scalar),
    /// This many numbers.
    Vector(Scalar, u32),
    /// A matrix, such as `float3x4`.
    Matrix {
        /// Its numbers' type.
        scalar: Scalar,
        /// The first of its dimensions in HLSL.
        rows: u32,
        /// The second.
        columns: u32,
        /// Which of them is stored as vectors.
        order: MatrixOrder,
    },
    /// This many elements. `T a[2][3]` is two arrays of three.
    Array(Box<Type>, u32),
    /// A struct.
    Struct(Arc<Struct>),
}

impl Type {
    /// The bytes from its start to the end of its last number, as a constant buffer packs it.
    pub fn bytes(&self) -> u32 {
        match self {
            Self::Scalar(scalar) => scalar.bytes(),
            Self::Vector(scalar, length) => scalar.bytes().saturating_mul(*length),
            Self::Matrix { scalar, rows, columns, order } => {
                let (vectors, length) = match order {
                    MatrixOrder::RowMajor => (*rows, *columns),
                    MatrixOrder::ColumnMajor => (*columns, *rows),
                };
                each_in_new_row(vectors, scalar.bytes().saturating_mul(length))
            }
            Self::Array(element, length) => each_in_new_row(*length, element.bytes()),
            Self::Struct(inner) => inner.bytes,
        }
    }

    /// The bytes that DXC leaves free after a 16-bit matrix, whose last vector it sizes as if each
    /// number had 32 bits. It is 0 for any other type.
    pub fn padding(&self) -> u32 {
        let Self::Matrix { scalar, rows, columns, order } = *self else { return 0 };
        let length = if order == MatrixOrder::RowMajor { columns } else { rows };
        if scalar.bytes() == 2 { length.saturating_mul(2) } else { 0 }
    }

    /// The type of the numbers in a scalar, a vector or a matrix.
    pub fn scalar(&self) -> Option<Scalar> {
        match *self {
            Self::Scalar(scalar) | Self::Vector(scalar, _) | Self::Matrix { scalar, .. } => {
                Some(scalar)
            }
            Self::Array(..) | Self::Struct(_) => None,
        }
    }

    /// The type itself, or that of an array's innermost elements.
    pub fn element(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.element(),
            _ => self,
        }
    }

    /// The members of a struct, or of the structs in an array.
    pub fn members(&self) -> &[Member] {
        match self.element() {
            Self::Struct(inner) => &inner.members,
            _ => &[],
        }
    }

    pub(crate) fn has_array(&self) -> bool {
        matches!(self, Self::Array(..)) || self.members().iter().any(|it| it.data_type.has_array())
    }
}

/// The bytes that `count` items span, where each begins a row and the last is not padded.
fn each_in_new_row(count: u32, item_bytes: u32) -> u32 {
    let Some(padded) = count.checked_sub(1) else { return 0 };
    let stride = item_bytes.div_ceil(ROW_BYTES).saturating_mul(ROW_BYTES);
    padded.saturating_mul(stride).saturating_add(item_bytes)
}

/// Prints the type as HLSL has it, such as `row_major float3x4[2]`.
impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => formatter.write_str(scalar.name()),
            Self::Vector(scalar, length) => write!(formatter, "{}{length}", scalar.name()),
            Self::Matrix { scalar, rows, columns, order } => {
                let keyword = if *order == MatrixOrder::RowMajor { "row_major " } else { "" };
                write!(formatter, "{keyword}{}{rows}x{columns}", scalar.name())
            }
            Self::Struct(inner) => formatter.write_str(inner.name.as_deref().unwrap_or("struct")),
            Self::Array(..) => {
                write!(formatter, "{}", self.element())?;
                let mut rest = self;
                while let Self::Array(element, length) = rest {
                    write!(formatter, "[{length}]")?;
                    rest = element;
                }
                Ok(())
            }
        }
    }
}

/// A struct, as a constant buffer lays it out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Struct {
    /// Its name, if it has one and that is recorded.
    pub name: Option<String>,
    /// Its members. As DXC records it, a base is a member that has its type's name.
    pub members: Vec<Member>,
    /// The end of its last member, not rounded up, with any padding that the compiler counts.
    pub bytes: u32,
}

impl Struct {
    /// A struct that ends with its last member.
    pub fn new(name: Option<String>, members: Vec<Member>) -> Self {
        let bytes = members.iter().map(Member::end).max().unwrap_or(0);
        Self { name, members, bytes }
    }
}

/// How a matrix is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// A vector for each column, which is HLSL's default.
    ColumnMajor,
    /// A vector for each row.
    RowMajor,
}

/// A number's type. The `Min` types are stored in 32 bits, and so is `Bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is HLSL's type of that kind and width")]
pub enum Scalar {
    Bool,
    Int16,
    Int32,
    Int64,
    Uint16,
    Uint32,
    Uint64,
    Float16,
    Float32,
    Float64,
    MinInt16,
    MinUint16,
    MinFloat16,
}

impl Scalar {
    /// The bytes that it takes in a constant buffer.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::Int16 | Self::Uint16 | Self::Float16 => 2,
            Self::Int64 | Self::Uint64 | Self::Float64 => 8,
            _ => 4,
        }
    }

    /// Its name in HLSL.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int16 => "int16_t",
            Self::Int32 => "int",
            Self::Int64 => "int64_t",
            Self::Uint16 => "uint16_t",
            Self::Uint32 => "uint",
            Self::Uint64 => "uint64_t",
            Self::Float16 => "float16_t",
            Self::Float32 => "float",
            Self::Float64 => "double",
            Self::MinInt16 => "min16int",
            Self::MinUint16 => "min16uint",
            Self::MinFloat16 => "min16float",
        }
    }
}
