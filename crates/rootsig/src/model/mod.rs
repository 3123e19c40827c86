//! The model in the middle: every reader ends here, and every writer starts here.

mod description;
mod element;
mod values;

pub(crate) use description::Node;
pub use description::{Description, Registers};
pub use element::{
    DescriptorTable, DescriptorTableClause, ResourceKind, RootConstants, RootDescriptor,
    RootElement, StaticSampler, Version,
};
pub use values::{
    AddressMode, BorderColor, ComparisonFunc, DescriptorFlags, Filter, RangeFlags, RootFlags,
    SamplerFlags, Visibility,
};
pub(crate) use values::{Name, Names, bits, find_word};
