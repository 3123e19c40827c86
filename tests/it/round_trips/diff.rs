//! `rootsig diff`

use rootsig::{Compat, Version};

use super::options;
use crate::support::Folder;

#[track_caller]
fn diff(old: &str, new: &str, status: i32) -> String {
    Folder::new().rootsig(&["diff", "-s", old, "-s", new]).exits(status).text().to_owned()
}

#[test]
fn spelling_makes_no_difference() {
    assert_eq!(
        diff("cbv(b0, space=0)", "CBV(b0), RootFlags(0)", 0),
        "the signatures are the same\n"
    );
}

#[test]
fn blobs_of_one_source_are_equal_and_it_says_why_their_bytes_are_not() {
    let blob = |version, compat| {
        let text = "CBV(b0), DescriptorTable(UAV(u0))";
        rootsig::compile(text, &options(version, compat)).unwrap().container()
    };
    let folder = Folder::new()
        .with("dxc.bin", blob(Version::V1_1, Compat::Dxc))
        .with("llvm.bin", blob(Version::V1_2, Compat::Llvm));
    assert_eq!(
        folder.rootsig(&["diff", "dxc.bin", "llvm.bin"]).succeeds().text(),
        "\
the signatures mean the same, but their bytes differ:
  one is version 1.1 and the other 1.2
  one leaves default flags out, as DXC does, and the other states them, as LLVM does
"
    );
}

#[test]
fn other_encodings_of_one_meaning_are_named() {
    let pairs = [
        (
            "DescriptorTable(SRV(t0), UAV(u0))",
            "DescriptorTable(SRV(t0), UAV(u0, offset = 1))",
            "appends",
        ),
        (
            "StaticSampler(s0), StaticSampler(s1)",
            "StaticSampler(s1), StaticSampler(s0)",
            "another order",
        ),
        ("StaticSampler(s0)", "StaticSampler(s0, minLOD = -0.0)", "-0.0"),
        (
            "DescriptorTable(SRV(t0, numDescriptors = 4), UAV(u0))",
            "DescriptorTable(SRV(t0), SRV(t1, numDescriptors = 3), UAV(u0))",
            "splits a range",
        ),
        (
            "DescriptorTable(SRV(t0, numDescriptors = unbounded))",
            "DescriptorTable(SRV(t2, numDescriptors = unbounded, offset = 2), \
             SRV(t0, numDescriptors = 2, offset = 0))",
            "splits a range",
        ),
    ];
    for (old, new, reason) in pairs {
        let text = diff(old, new, 0);
        assert!(text.lines().count() == 2 && text.contains(reason), "{text}");
    }
}

#[test]
fn changes_name_the_parameter_the_field_and_the_indices() {
    let old = "RootFlags(ALLOW_STREAM_OUTPUT), CBV(b0), SRV(t0),
        DescriptorTable(SRV(t1, numDescriptors = 2), UAV(u0)), StaticSampler(s0)";
    let new = "RootConstants(num32BitConstants = 2, b0), UAV(u4), SRV(t0),
        DescriptorTable(SRV(t1, numDescriptors = 3), UAV(u0)), StaticSampler(s0, maxAnisotropy = 4)";
    assert_eq!(
        diff(old, new, 1),
        "\
root flags `ALLOW_STREAM_OUTPUT`: removed
parameter 0, `CBV(b0)`: became `RootConstants` of 2 values
parameter 1, `SRV(t0)`: moved to index 2
parameter 2 (now 3), `DescriptorTable(SRV(t1), …)`, range `SRV(t1)`: `numDescriptors` changed from 2 to 3
parameter 2 (now 3), `DescriptorTable(SRV(t1), …)`, range `UAV(u0)`: `offset` changed from 2 to 3
parameter 1, `UAV(u4)`: added
`StaticSampler(s0)`: `maxAnisotropy` changed from 16 to 4
"
    );
}

#[test]
fn an_input_that_cannot_be_read_is_trouble() {
    let folder = Folder::new();
    folder
        .rootsig(&["diff", "missing.bin", "-s", "CBV(t0)"])
        .exits(2)
        .says("no such file")
        .says("t0");
    folder.rootsig(&["diff", "-s", "CBV(b0)"]).exits(2).says("two inputs");
}

#[test]
fn two_ranges_are_one_only_if_the_second_continues_the_first() {
    let whole = "DescriptorTable(SRV(t0, numDescriptors = 2))";
    for second in ["t1, offset = 2", "t2", "t1, space = 1", "t1, flags = DATA_VOLATILE"] {
        diff(whole, &format!("DescriptorTable(SRV(t0), SRV({second}))"), 1);
    }
}

#[test]
fn constants_that_became_a_root_descriptor_are_one_change() {
    assert_eq!(
        diff("SRV(t0), RootConstants(num32BitConstants = 4, b1)", "SRV(t0), CBV(b1)", 1),
        "parameter 1, `RootConstants(b1)`: became a root `CBV`\n"
    );
}

#[test]
fn changes_are_typed() {
    use rootsig::diff::{Effect, Subject};

    let old = crate::support::compile("CBV(b0), DescriptorTable(SRV(t0))");
    let new = crate::support::compile("DescriptorTable(SRV(t0, numDescriptors = 2))");
    let details = old.diff(&new).details.into_iter().map(|it| (it.subject, it.effect));
    let registers = rootsig::Registers::new(rootsig::ResourceKind::Srv, 0, 0, 0);
    let grown = Effect::Changed { argument: "numDescriptors", old: "1".into(), new: "2".into() };
    assert_eq!(
        details.collect::<Vec<_>>(),
        [
            (Subject::Parameter(0), Effect::Removed),
            (Subject::Parameter(1), Effect::Moved { index: 0 }),
            (Subject::Range { parameter: 1, registers }, grown),
        ]
    );
}
