//! The facts that generated code gives about a resource.

use rootsig::{ResourceKind, RootElement};

use super::places::Place;

/// One fact about resources, which is a namespace with a constant for each that it is true of.
#[derive(Clone, Copy)]
pub(super) enum Group {
    Parameter,
    RootConstants,
    RootDescriptor(ResourceKind),
    RootTable,
    Offset,
    Count,
    TableSize,
    ViewSize,
    Stride,
}

impl Group {
    pub const ALL: [Self; 11] = [
        Self::Parameter,
        Self::RootConstants,
        Self::RootDescriptor(ResourceKind::Cbv),
        Self::RootDescriptor(ResourceKind::Srv),
        Self::RootDescriptor(ResourceKind::Uav),
        Self::RootTable,
        Self::Offset,
        Self::Count,
        Self::TableSize,
        Self::ViewSize,
        Self::Stride,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Parameter => "parameter",
            Self::RootConstants => "root_constants",
            Self::RootDescriptor(ResourceKind::Cbv) => "root_cbv",
            Self::RootDescriptor(ResourceKind::Srv) => "root_srv",
            Self::RootDescriptor(_) => "root_uav",
            Self::RootTable => "root_table",
            Self::Offset => "offset",
            Self::Count => "count",
            Self::TableSize => "table_size",
            Self::ViewSize => "view_size",
            Self::Stride => "stride",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Parameter => "The index of the root parameter that binds each resource.",
            Self::RootConstants => "That index, for Set*Root32BitConstants.",
            Self::RootDescriptor(ResourceKind::Cbv) => {
                "That index, for Set*RootConstantBufferView."
            }
            Self::RootDescriptor(ResourceKind::Srv) => {
                "That index, for Set*RootShaderResourceView."
            }
            Self::RootDescriptor(_) => "That index, for Set*RootUnorderedAccessView.",
            Self::RootTable => "That index, for Set*RootDescriptorTable.",
            Self::Offset => "The descriptors before each resource in its table.",
            Self::Count => "The 32-bit values of root constants, or a resource's descriptors.",
            Self::TableSize => "The descriptors that each resource's table spans.",
            Self::ViewSize => "The SizeInBytes of each constant buffer's view.",
            Self::Stride => "The StructureByteStride of each structured buffer.",
        }
    }

    /// `element` is the parameter that the place is in.
    pub fn value(
        self,
        place: &Place,
        element: &RootElement,
        table_size: Option<u64>,
    ) -> Option<u64> {
        let index = Some(place.parameter as u64);
        match (self, element) {
            (Self::Parameter, _)
            | (Self::RootConstants, RootElement::RootConstants(_))
            | (Self::RootTable, RootElement::DescriptorTable(_)) => index,
            (Self::RootDescriptor(kind), RootElement::RootDescriptor(it)) if it.kind == kind => {
                index
            }
            (Self::Offset, _) => place.offset,
            (Self::Count, RootElement::RootConstants(it)) => Some(it.num_constants.into()),
            (Self::Count, RootElement::DescriptorTable(_)) => place.resource.count.map(u64::from),
            (Self::TableSize, RootElement::DescriptorTable(_)) => table_size,
            _ => None,
        }
    }
}
