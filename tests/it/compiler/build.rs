//! `rootsig::build`: signatures from elements.

use rootsig::ResourceKind::{Cbv, Sampler, Srv};
use rootsig::{
    AddressMode, Builder, DescriptorFlags, DescriptorTable, DescriptorTableClause, RangeFlags,
    RootConstants, RootDescriptor, RootElement, RootFlags, StaticSampler, Table, Visibility, build,
};

use super::options;

/// Each error's code, and the index of its element.
fn errors(elements: &[RootElement]) -> Vec<(&'static str, usize)> {
    let error = build(elements.iter().copied(), &Default::default()).unwrap_err();
    error.diagnostics().iter().map(|it| (it.code.name(), it.place.start())).collect()
}

#[test]
fn elements_give_the_bytes_of_their_text_at_each_version() {
    let text = "RootFlags(ALLOW_STREAM_OUTPUT), RootConstants(b0, num32BitConstants = 4), CBV(b1), \
        DescriptorTable(SRV(t2, numDescriptors = 3), visibility = SHADER_VISIBILITY_PIXEL), StaticSampler(s0)";
    let mut table = DescriptorTable::new(1);
    table.visibility = Visibility::PIXEL;
    let elements = [
        RootFlags::ALLOW_STREAM_OUTPUT.into(),
        RootConstants::new(0, 4).into(),
        RootDescriptor::new(Cbv, 1).into(),
        DescriptorTableClause::new(Srv, 2, 3).into(),
        table.into(),
        StaticSampler::new(0).into(),
    ];
    for version in ["1.0", "1.1", "1.2"] {
        let options = options(version, &[]);
        let (built, compiled) = (build(elements, &options), rootsig::compile(text, &options));
        assert_eq!(built.unwrap().rts0(), compiled.unwrap().rts0(), "{version}");
    }
}

#[test]
fn errors_point_at_elements() {
    let (buffer, constants) = (RootDescriptor::new(Cbv, 0).into(), RootConstants::new(0, 1).into());
    assert_eq!(errors(&[buffer, StaticSampler::new(0).into(), constants]), [("overlap", 2)]);
}

#[test]
fn what_text_cannot_say_is_refused() {
    let range = DescriptorTableClause::new(Srv, 0, 1).into();
    assert_eq!(errors(&[range]), [("misplaced-element", 0)]);
    assert_eq!(errors(&[range, DescriptorTable::new(2).into()]), [("misplaced-element", 1)]);
    assert_eq!(errors(&[RootDescriptor::new(Sampler, 0).into()]), [("misplaced-element", 0)]);
    assert_eq!(errors(&[RootFlags::from_bits_retain(1 << 30).into()]), [("unknown-value", 0)]);
    let mut sampler = StaticSampler::new(0);
    sampler.max_lod = f32::NAN;
    assert_eq!(errors(&[sampler.into()]), [("out-of-range", 0)]);
}

#[test]
fn an_endless_iterator_meets_the_limit() {
    let endless = (0..).map(|register| RootDescriptor::new(Cbv, register).into());
    let error = build(endless, &Default::default()).unwrap_err();
    assert_eq!(error.diagnostics()[0].code.name(), "limit");
}

#[test]
fn two_ranges_overlap_exactly_when_they_share_a_register() {
    let firsts = [0, 1, 19, 62, 63, 64, 65, 128, 0xFFFF_FF00];
    let counts = [1, 2, 63, 64, 65, 129, u32::MAX];
    let ranges: Vec<(u32, u32)> =
        firsts.iter().flat_map(|&first| counts.map(|count| (first, count))).collect();
    let last = |(first, count): (u32, u32)| first.saturating_add(count - 1);
    for (&a, &b) in ranges.iter().flat_map(|a| ranges.iter().map(move |b| (a, b))) {
        for space in [0, 1, 64] {
            let table = |(first, count), space| {
                let mut range = DescriptorTableClause::new(Srv, first, count);
                range.space = space;
                [range.into(), DescriptorTable::new(1).into()]
            };
            let built = build([table(a, 0), table(b, space)].concat(), &Default::default());
            let overlap = space == 0 && a.0 <= last(b) && b.0 <= last(a);
            assert_eq!(built.is_err(), overlap, "{a:?} and {b:?} in space {space}");
        }
    }
}

#[test]
fn a_builder_gives_the_bytes_of_its_text() {
    let text = "RootFlags(ALLOW_STREAM_OUTPUT | DENY_HULL_SHADER_ROOT_ACCESS), \
        RootConstants(b0, num32BitConstants = 4, space = 1, visibility = SHADER_VISIBILITY_VERTEX), \
        StaticSampler(s0, addressU = TEXTURE_ADDRESS_CLAMP, addressV = TEXTURE_ADDRESS_CLAMP, \
            addressW = TEXTURE_ADDRESS_CLAMP, maxLOD = 3), \
        DescriptorTable(SRV(t2, numDescriptors = 3), CBV(b2, offset = 8, flags = DATA_STATIC), \
            visibility = SHADER_VISIBILITY_PIXEL), \
        CBV(b1, flags = DATA_VOLATILE)";
    let ranges = [
        DescriptorTableClause::new(Srv, 2, 3),
        DescriptorTableClause::new(Cbv, 2, 1).with_offset(8).with_flags(RangeFlags::DATA_STATIC),
    ];
    let mut builder = Builder::new();
    builder
        .flags(RootFlags::ALLOW_STREAM_OUTPUT)
        .constants(RootConstants::new(0, 4).with_space(1).with_visibility(Visibility::VERTEX))
        .sampler(StaticSampler::new(0).with_address(AddressMode::CLAMP).with_max_lod(3.0))
        .table(Table::new(ranges).with_visibility(Visibility::PIXEL))
        .flags(RootFlags::DENY_HULL_SHADER_ROOT_ACCESS)
        .descriptor(RootDescriptor::new(Cbv, 1).with_flags(DescriptorFlags::DATA_VOLATILE));
    assert_eq!(builder.parameter_count(), 3);
    let built = builder.build(&Default::default()).unwrap();
    assert_eq!(built.container(), crate::support::compile(text).container());

    let error = builder.descriptor(RootDescriptor::new(Srv, 3)).build(&Default::default());
    let report = error.unwrap_err().to_human("layout", "", false);
    assert!(report.starts_with("error[overlap]") && report.contains("t3"), "{report}");
}

#[test]
fn an_error_and_its_text_give_the_whole_report() {
    let text = "CBV(t0),\nSRV(t0, spcae = 1)";
    let error = rootsig::compile(text, &Default::default()).unwrap_err();
    let report = error.to_human("a.rootsig", text, false);
    for part in ["a.rootsig:1:5", "a.rootsig:2:9", "SRV(t0, spcae = 1)", "`space`"] {
        assert!(report.contains(part), "no {part} in:\n{report}");
    }
}
