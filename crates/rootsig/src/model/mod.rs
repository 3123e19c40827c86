//! The model in the middle: every reader ends here, and every writer starts here.

mod description;
mod element;
mod record;
mod registers;
mod values;

pub use description::{Binding, Description, Node};
pub use element::{
    DescriptorTable, DescriptorTableClause, ResourceKind, RootConstants, RootDescriptor,
    RootElement, StaticSampler, Version,
};
pub use record::RecordKind;
pub use registers::Registers;
pub use values::{
    AddressMode, BorderColor, ComparisonFunc, DescriptorFlags, Filter, RangeFlags, RootFlags,
    SamplerFlags, Visibility,
};
pub(crate) use values::{Name, Names, bits};
