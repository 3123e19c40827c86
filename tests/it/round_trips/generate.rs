//! Valid signatures at random, from values that LLVM also knows.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rootsig::{
    AddressMode, BorderColor, ComparisonFunc, Compat, DescriptorFlags, DescriptorTable,
    DescriptorTableClause, Filter, RangeFlags, ResourceKind, RootConstants, RootDescriptor,
    RootElement, RootFlags, RootSignature, SamplerFlags, StaticSampler, Version, Visibility,
};

const VIEWS: &[ResourceKind] = &[ResourceKind::Cbv, ResourceKind::Srv, ResourceKind::Uav];

/// Checks the same cases on every run.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let rng_seed = RngSeed::Fixed(0x5254_5330);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
}

pub fn signature(version: Version) -> impl Strategy<Value = RootSignature> {
    let node = prop_oneof![constants(), descriptor(), table(), sampler(version)];
    (proptest::option::of(0..0x1000_u32), vec(node, 0..7), number()).prop_map(
        move |(flags, nodes, first_space)| {
            let flags = flags.map(|bits| RootFlags::from_bits_retain(bits).into());
            let mut elements: Vec<RootElement> = flags.into_iter().chain(nodes.concat()).collect();
            // A space for each element keeps registers from overlapping.
            for (element, space) in elements.iter_mut().zip(first_space..) {
                match element {
                    RootElement::RootConstants(it) => it.space = space,
                    RootElement::RootDescriptor(it) => it.space = space,
                    RootElement::DescriptorTableClause(it) => it.space = space,
                    RootElement::StaticSampler(it) => it.space = space,
                    _ => {}
                }
            }
            rootsig::build(elements, &super::options(version, Compat::Llvm)).unwrap()
        },
    )
}

/// Mostly small, but at times past `i32::MAX`, which LLVM IR prints as negative.
fn number() -> impl Strategy<Value = u32> {
    prop_oneof![2 => Just(0), 3 => 0..20_u32, 1 => 0..0xffff_0000_u32]
}

fn visibility() -> impl Strategy<Value = Visibility> {
    prop_oneof![Just(0), 0..8_u32].prop_map(Visibility::from_bits_retain)
}

fn constants() -> impl Strategy<Value = Vec<RootElement>> {
    (number(), 0..20_u32, visibility()).prop_map(|(register, count, visibility)| {
        let mut constants = RootConstants::new(register, count);
        constants.visibility = visibility;
        vec![constants.into()]
    })
}

fn descriptor() -> impl Strategy<Value = Vec<RootElement>> {
    let fields = (select(VIEWS), number(), visibility(), select(&[0, 2, 4, 8]));
    fields.prop_map(|(kind, register, visibility, flags)| {
        let mut descriptor = RootDescriptor::new(kind, register);
        descriptor.visibility = visibility;
        descriptor.flags = DescriptorFlags::from_bits_retain(flags);
        vec![descriptor.into()]
    })
}

fn table() -> impl Strategy<Value = Vec<RootElement>> {
    let views = range(VIEWS, &[0, 1, 2, 3, 4, 5, 8, 0x10000, 0x10002, 0x10004, 0x10008]);
    let samplers = range(&[ResourceKind::Sampler], &[0, 1]);
    let ranges = prop_oneof![3 => vec(views, 0..4), 1 => vec(samplers, 1..3)];
    (ranges, visibility(), any::<bool>()).prop_map(|(mut ranges, visibility, is_unbounded)| {
        if let (Some(last), true) = (ranges.last_mut(), is_unbounded) {
            last.num_descriptors = DescriptorTableClause::UNBOUNDED;
        }
        let mut table = DescriptorTable::new(ranges.len() as u32);
        table.visibility = visibility;
        ranges.into_iter().map(RootElement::from).chain([table.into()]).collect()
    })
}

fn range(
    kinds: &'static [ResourceKind],
    flags: &'static [u32],
) -> impl Strategy<Value = DescriptorTableClause> {
    let offset = prop_oneof![Just(DescriptorTableClause::APPEND), number()];
    let fields = (select(kinds), number(), 1..9_u32, offset, select(flags));
    fields.prop_map(|(kind, register, count, offset, flags)| {
        let mut range = DescriptorTableClause::new(kind, register, count);
        (range.offset, range.flags) = (offset, RangeFlags::from_bits_retain(flags));
        range
    })
}

fn level_of_detail() -> impl Strategy<Value = f32> {
    // The last is one whose shortest spelling changes when it is read through an `f64`.
    const EDGES: &[f32] = &[0.0, -0.0, 0.1, 8.5, f32::MAX, f32::MIN, 1e-45, 7.038531e-26];
    let any_finite = any::<u32>().prop_map(f32::from_bits).prop_filter("", |it| it.is_finite());
    prop_oneof![3 => select(EDGES), 1 => any_finite]
}

fn sampler(version: Version) -> impl Strategy<Value = Vec<RootElement>> {
    let filter = (select(&[0, 1, 4, 5, 0x10, 0x11, 0x14, 0x15, 0x55]), 0..4_u32);
    let address = || (1..6_u32).prop_map(AddressMode::from_bits_retain);
    let floats = (prop_oneof![Just(0.0), -16.0..15.99_f32], level_of_detail(), level_of_detail());
    let flags = 0..if version == Version::V1_2 { 4_u32 } else { 1 };
    let words = (number(), 0..17_u32, 1..9_u32, 0..5_u32, flags);
    (filter, [address(), address(), address()], floats, words, visibility()).prop_map(
        |((filter, reduction), addresses, floats, words, visibility)| {
            let (register, max_anisotropy, comparison, border, flags) = words;
            let mut it = StaticSampler::new(register);
            it.filter = Filter::from_bits_retain(filter | reduction << 7);
            [it.address_u, it.address_v, it.address_w] = addresses;
            (it.mip_lod_bias, it.min_lod, it.max_lod) = floats;
            (it.max_anisotropy, it.visibility) = (max_anisotropy, visibility);
            it.comparison_func = ComparisonFunc::from_bits_retain(comparison);
            it.border_color = BorderColor::from_bits_retain(border);
            it.flags = SamplerFlags::from_bits_retain(flags);
            vec![it.into()]
        },
    )
}
