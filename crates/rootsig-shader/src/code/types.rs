//! Types as a host program has them, with every byte accounted for.

use std::collections::BTreeSet;

use crate::buffer::{ROW_BYTES, Scalar};

/// A number as the host stores it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Number {
    pub kind: NumberKind,
    pub bytes: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum NumberKind {
    Signed,
    Unsigned,
    Float,
}

impl Number {
    pub const fn unsigned(bytes: u32) -> Self {
        Self { kind: NumberKind::Unsigned, bytes }
    }

    /// Hosts have no portable 16-bit float, so that is its bits.
    pub fn of(scalar: Scalar) -> Self {
        use Scalar::*;
        let kind = match scalar {
            Int16 | Int32 | Int64 | MinInt16 => NumberKind::Signed,
            Bool | Uint16 | Uint32 | Uint64 | MinUint16 | Float16 => NumberKind::Unsigned,
            Float32 | Float64 | MinFloat16 => NumberKind::Float,
        };
        Self { kind, bytes: scalar.bytes() }
    }

    pub fn bits(self) -> u32 {
        8 * self.bytes
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Number(Number),
    /// Elements with nothing between them.
    Array(Box<Type>, u32),
    Strided(Box<Strided>),
    /// Its index among the structs.
    Struct(usize),
    /// The name of a program's own type, and what that stands for.
    Host(String, Box<Type>),
}

impl Type {
    pub fn alignment(&self, structs: &[Struct]) -> u32 {
        match self {
            Self::Number(number) => number.bytes,
            Self::Array(element, _) => element.alignment(structs),
            Self::Strided(it) => it.element.alignment(structs),
            Self::Struct(index) => structs[*index].alignment,
            Self::Host(_, plain) => plain.alignment(structs),
        }
    }

    pub fn bytes(&self, structs: &[Struct]) -> u32 {
        match self {
            Self::Number(number) => number.bytes,
            Self::Array(element, length) => element.bytes(structs) * length,
            Self::Strided(it) => (it.gap.offset + it.gap.bytes) * it.length - it.gap.bytes,
            Self::Struct(index) => structs[*index].bytes,
            Self::Host(_, plain) => plain.bytes(structs),
        }
    }

    /// Its size in a program that pads a struct, or an array's last element, to a whole row.
    pub fn padded_bytes(&self, structs: &[Struct]) -> u32 {
        match self {
            Self::Struct(_) | Self::Strided(_) => self.bytes(structs).next_multiple_of(ROW_BYTES),
            _ => self.bytes(structs),
        }
    }

    /// The type itself, and then each that it is an array of or stands for.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| match it {
            Self::Array(inner, _) | Self::Host(_, inner) => Some(&**inner),
            Self::Strided(array) => Some(&array.element),
            Self::Number(_) | Self::Struct(_) => None,
        })
    }

    /// The index of the struct that it is or is an array of, and the subscripts that lead to one.
    pub fn inner_struct(&self) -> Option<(usize, String)> {
        let (depth, &Self::Struct(index)) = self.layers().enumerate().last()? else { return None };
        Some((index, "[0]".repeat(depth)))
    }
}

/// Two or more elements, with a gap after each but the last.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Strided {
    pub element: Type,
    pub length: u32,
    pub gap: Gap,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gap {
    pub offset: u32,
    pub bytes: u32,
}

impl Gap {
    /// Its name, where it must be a field.
    pub fn name(self) -> String {
        format!("_gap_at_{}", self.offset)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub name: String,
    pub offset: u32,
    pub data_type: Type,
    pub comment: String,
}

/// A number that bit fields fill from its lowest bit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Bits {
    pub offset: u32,
    pub storage: Number,
    pub fields: Vec<BitField>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct BitField {
    pub name: String,
    pub number: Number,
    pub shift: u32,
    pub width: u32,
}

impl Bits {
    /// Its name in Rust, which has no bit fields.
    pub fn name(&self) -> String {
        format!("_bits_at_{}", self.offset)
    }

    pub fn used(&self) -> u32 {
        self.fields.last().map_or(0, |last| last.shift + last.width)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Field(Field),
    Bits(Bits),
    Gap(Gap),
}

/// Where a struct is defined: under the first signature that has it.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Home {
    pub prefix: String,
    pub identifier: String,
}

#[derive(Clone)]
pub(super) struct Struct {
    /// Its name in HLSL.
    pub name: String,
    /// Empty until a signature has it.
    pub home: Home,
    pub meaning: &'static str,
    /// Whether a buffer is an array of it, so that a program's own must have the very same size.
    pub is_element: bool,
    /// In order, from its first byte to its last.
    pub parts: Vec<Part>,
    pub bytes: u32,
    pub alignment: u32,
    /// Whether that is less than its fields have, as it must be where they would pad its end.
    pub is_packed: bool,
}

impl Struct {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Field(it) = part { Some(it) } else { None })
    }

    /// How the size of a program's own struct must compare with how many bytes.
    pub fn size_rule(&self, structs: &[Self]) -> (&'static str, u32) {
        let end = |part: &Part| match part {
            Part::Field(it) => Some(it.offset + it.data_type.bytes(structs)),
            Part::Bits(it) => Some(it.offset + it.storage.bytes),
            Part::Gap(_) => None,
        };
        match self.is_element {
            true => ("==", self.bytes),
            false => (">=", self.parts.iter().rev().find_map(end).unwrap_or(0)),
        }
    }

    /// The program's own types that its fields have, each with the size that it must be.
    pub fn host_types(&self, structs: &[Self]) -> BTreeSet<(&str, u32)> {
        let layers = self.fields().filter_map(|field| {
            field.data_type.layers().find_map(|it| match it {
                Type::Host(name, plain) => Some((name.as_str(), plain.bytes(structs))),
                _ => None,
            })
        });
        layers.collect()
    }
}
