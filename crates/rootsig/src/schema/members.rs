//! Which member of an element's struct holds each field.

use super::{Field, Shape};
use crate::model::{
    AddressMode, BorderColor, ComparisonFunc, DescriptorFlags, DescriptorTable,
    DescriptorTableClause, Filter, RangeFlags, ResourceKind, RootConstants, RootDescriptor,
    RootElement, RootFlags, SamplerFlags, StaticSampler, Visibility,
};

/// A field's type, as one 32-bit word.
trait Word {
    fn bits(&self) -> u32;
    fn from_bits_retain(bits: u32) -> Self;

    /// A number needs no name.
    fn is_known(&self) -> bool {
        true
    }
}

impl Word for u32 {
    fn bits(&self) -> u32 {
        *self
    }
    fn from_bits_retain(bits: u32) -> Self {
        bits
    }
}

impl Word for f32 {
    fn bits(&self) -> u32 {
        self.to_bits()
    }
    fn from_bits_retain(bits: u32) -> Self {
        Self::from_bits(bits)
    }
}

/// Defines the ways to a field. It does not compile unless each member of a struct has a row, or is
/// listed after `but` as no field, and each of its shape's fields has a row too.
macro_rules! members {
    ($($struct:ident as $shape:expr, but [$($other:ident),*] {
        $($field:ident => $member:ident: $type:ty,)*
    })*) => {
        $(const _: () = {
            let _has_every_member =
                |it: $struct| $struct { $($other: it.$other,)* $($member: it.$member,)* };
            assert!(
                $shape.has_just(&[&[$(Field::$field),*]]),
                concat!("the rows of `", stringify!($struct), "` differ from `Shape::fields`"),
            );
        };)*

        impl RootElement {
            /// A field's value; 0 if the element has no such field.
            #[inline(always)]
            pub(crate) fn get(&self, field: Field) -> u32 {
                match self {
                    Self::RootFlags(flags) if field == Field::RootFlags => flags.bits(),
                    Self::RootFlags(_) => 0,
                    $(Self::$struct(it) => match field {
                        $(Field::$field => it.$member.bits(),)*
                        _ => 0,
                    },)*
                }
            }

            /// Sets a field, if the element has it.
            #[inline(always)]
            pub(crate) fn set(&mut self, field: Field, word: u32) {
                match self {
                    Self::RootFlags(flags) if field == Field::RootFlags => {
                        *flags = RootFlags::from_bits_retain(word);
                    }
                    Self::RootFlags(_) => {}
                    $(Self::$struct(it) => match field {
                        $(Field::$field => it.$member = <$type>::from_bits_retain(word),)*
                        _ => {}
                    },)*
                }
            }

            /// Whether each field that takes names holds values that have one.
            #[inline]
            pub(crate) fn has_known_values(&self) -> bool {
                match self {
                    Self::RootFlags(flags) => flags.is_known(),
                    $(Self::$struct(it) => $(it.$member.is_known())&&*,)*
                }
            }
        }
    };
}

members! {
    RootConstants as Shape::Constants, but [] {
        Register => register: u32,
        Space => space: u32,
        NumConstants => num_constants: u32,
        Visibility => visibility: Visibility,
    }
    RootDescriptor as Shape::Descriptor(ResourceKind::Srv), but [kind] {
        Register => register: u32,
        Space => space: u32,
        Visibility => visibility: Visibility,
        DescriptorFlags => flags: DescriptorFlags,
    }
    DescriptorTable as Shape::Table, but [num_clauses] {
        Visibility => visibility: Visibility,
    }
    DescriptorTableClause as Shape::Range(ResourceKind::Srv), but [kind] {
        Register => register: u32,
        Space => space: u32,
        NumDescriptors => num_descriptors: u32,
        Offset => offset: u32,
        RangeFlags => flags: RangeFlags,
    }
    StaticSampler as Shape::Sampler, but [] {
        Register => register: u32,
        Space => space: u32,
        Visibility => visibility: Visibility,
        Filter => filter: Filter,
        AddressU => address_u: AddressMode,
        AddressV => address_v: AddressMode,
        AddressW => address_w: AddressMode,
        MipLodBias => mip_lod_bias: f32,
        MaxAnisotropy => max_anisotropy: u32,
        ComparisonFunc => comparison_func: ComparisonFunc,
        BorderColor => border_color: BorderColor,
        MinLod => min_lod: f32,
        MaxLod => max_lod: f32,
        SamplerFlags => flags: SamplerFlags,
    }
}
