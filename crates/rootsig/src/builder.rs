//! Signatures made in code, as a back end makes them from its own layouts.

use crate::error::Error;
use crate::model::{
    AddressMode, BorderColor, ComparisonFunc, DescriptorFlags, DescriptorTable,
    DescriptorTableClause, Filter, RangeFlags, RootConstants, RootDescriptor, RootElement,
    RootFlags, SamplerFlags, StaticSampler, Visibility,
};
use crate::options::Options;
use crate::signature::{RootSignature, build};

/// Makes a signature a parameter at a time.
///
/// ```
/// use rootsig::ResourceKind::{Cbv, Srv};
/// use rootsig::{Builder, DescriptorTableClause, RootDescriptor, Table, Visibility};
///
/// let maps = DescriptorTableClause::new(Srv, 0, 4).with_space(1);
/// let signature = Builder::new()
///     .descriptor(RootDescriptor::new(Cbv, 0))
///     .table(Table::new([maps]).with_visibility(Visibility::PIXEL))
///     .build(&Default::default())?;
/// assert_eq!(signature.layout().parameters[1].table_size(), Some(4));
/// # Ok::<(), rootsig::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    flags: Option<RootFlags>,
    elements: Vec<RootElement>,
    parameter_count: u32,
}

impl Builder {
    /// The signature that binds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds flags to those that it has.
    pub fn flags(&mut self, flags: RootFlags) -> &mut Self {
        *self.flags.get_or_insert(flags) |= flags;
        self
    }

    /// Adds root constants as the next parameter.
    pub fn constants(&mut self, constants: RootConstants) -> &mut Self {
        self.parameter(constants.into())
    }

    /// Adds a root descriptor as the next parameter.
    pub fn descriptor(&mut self, descriptor: RootDescriptor) -> &mut Self {
        self.parameter(descriptor.into())
    }

    /// Adds a table as the next parameter.
    pub fn table(&mut self, Table { ranges, visibility }: Table) -> &mut Self {
        let table = DescriptorTable::new(ranges.len().try_into().unwrap_or(u32::MAX));
        self.elements.extend(ranges.into_iter().map(RootElement::from));
        self.parameter(DescriptorTable { visibility, ..table }.into())
    }

    /// Adds a static sampler, which is no parameter.
    pub fn sampler(&mut self, sampler: StaticSampler) -> &mut Self {
        self.elements.push(sampler.into());
        self
    }

    /// How many parameters it has, which is the index that the next one gets.
    pub fn parameter_count(&self) -> u32 {
        self.parameter_count
    }

    /// Validates it and converts it to the target version, as [`build`] does.
    pub fn build(&self, options: &Options) -> Result<RootSignature, Error> {
        let flags = self.flags.map(RootElement::from);
        build(flags.into_iter().chain(self.elements.iter().copied()), options)
    }

    fn parameter(&mut self, element: RootElement) -> &mut Self {
        self.elements.push(element);
        self.parameter_count += 1;
        self
    }
}

/// A descriptor table with its ranges.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// Its ranges, in order.
    pub ranges: Vec<DescriptorTableClause>,
    /// The stages that see them.
    pub visibility: Visibility,
}

impl Table {
    /// A table that every stage sees.
    pub fn new(ranges: impl IntoIterator<Item = DescriptorTableClause>) -> Self {
        Self { ranges: ranges.into_iter().collect(), visibility: Visibility::ALL }
    }

    /// The same, seen by these stages.
    #[must_use]
    pub fn with_visibility(self, visibility: Visibility) -> Self {
        Self { visibility, ..self }
    }
}

macro_rules! setters {
    ($($owner:ident { $($setter:ident($field:ident: $type:ty),)* })*) => {$(
        impl $owner {$(
            #[doc = concat!("The same, with this [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub const fn $setter(self, $field: $type) -> Self {
                Self { $field, ..self }
            }
        )*}
    )*};
}

setters! {
    RootConstants {
        with_space(space: u32),
        with_visibility(visibility: Visibility),
    }
    RootDescriptor {
        with_space(space: u32),
        with_visibility(visibility: Visibility),
        with_flags(flags: DescriptorFlags),
    }
    DescriptorTableClause {
        with_space(space: u32),
        with_offset(offset: u32),
        with_flags(flags: RangeFlags),
    }
    StaticSampler {
        with_space(space: u32),
        with_visibility(visibility: Visibility),
        with_filter(filter: Filter),
        with_address_u(address_u: AddressMode),
        with_address_v(address_v: AddressMode),
        with_address_w(address_w: AddressMode),
        with_mip_lod_bias(mip_lod_bias: f32),
        with_max_anisotropy(max_anisotropy: u32),
        with_comparison_func(comparison_func: ComparisonFunc),
        with_border_color(border_color: BorderColor),
        with_min_lod(min_lod: f32),
        with_max_lod(max_lod: f32),
        with_flags(flags: SamplerFlags),
    }
}

impl StaticSampler {
    /// The same, with this address mode in all three directions.
    #[must_use]
    pub const fn with_address(self, mode: AddressMode) -> Self {
        self.with_address_u(mode).with_address_v(mode).with_address_w(mode)
    }
}
