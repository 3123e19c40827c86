//! Each mistake is reported once, at its own text, and none that merely follows from another.

use rootsig::diagnostic::Diagnostic;

use super::diagnostics;
use crate::support::compile;

fn mistakes(text: &str) -> Vec<Diagnostic> {
    diagnostics(text, &Default::default()).into_iter().filter(Diagnostic::is_error).collect()
}

/// Asserts each error's code and the text that it points at.
#[track_caller]
fn reports(text: &str, wanted: &[(&str, &str)]) {
    let found: Vec<_> =
        mistakes(text).iter().map(|it| (it.code.name(), &text[it.place.range()])).collect();
    assert_eq!(found, wanted, "{text}");
}

#[test]
fn one_slip_in_punctuation_is_one_error() {
    for (text, culprit) in [
        ("CBV(b0) SRV(t0)", "SRV(t0)"),
        ("CBV(b0, SRV(t0), UAV(u0)", "CBV"),
        ("CBV b0), SRV(t0)", "CBV"),
        ("CBV b0, SRV(t0)", "CBV"),
        ("CBV(b0)), SRV(t0)", ")"),
        ("CBV((b0), SRV(t0)", "("),
        ("CBV(b0) | SRV(t0)", "|"),
        ("CBV[b0], SRV(t0)", "["),
        ("\"CBV(b0), SRV(t0)\"", "\""),
        ("CBV(b0),, SRV(t0)", ","),
        ("CBV(b0, space == 1)", "="),
        ("RootFlags(ALLOW_STREAM_OUTPUT |)", "|"),
        ("DescriptorTable(SRV(t0), DescriptorTable(Sampler(s0))", "DescriptorTable"),
        ("DescriptorTable(SRV(t0, numDescriptors = (4), space = 1))", "("),
        ("DescriptorTable(SRV(t0, numDescriptors = 2 * 4))", "*"),
    ] {
        reports(text, &[("syntax", culprit)]);
    }
    reports("DescriptorTable(SRV(t0-t3))", &[("wrong-register", "t0-")]);
}

#[test]
fn a_field_in_doubt_causes_no_overlap() {
    reports("CBV(b0, space = FRAME), CBV(b0)", &[("invalid-number", "FRAME")]);
    reports("DescriptorTable(SRV(t0), space = 1), SRV(t0)", &[("unknown-argument", "space")]);
    reports(
        "DescriptorTable(SRV(t0)), visibility = SHADER_VISIBILITY_PIXEL), SRV(t0, visibility = SHADER_VISIBILITY_HULL)",
        &[("syntax", "visibility = SHADER_VISIBILITY_PIXEL")],
    );
}

#[test]
fn one_mistake_hides_no_other() {
    reports("CBV(b0), SAMPLERS, SRV(t0), MORE", &[("syntax", "SAMPLERS"), ("syntax", "MORE")]);
    reports(
        "SRV(t1, spcae = 1), CBV(t0), UAV(u0) UAV(u0)",
        &[
            ("unknown-argument", "spcae"),
            ("wrong-register", "t0"),
            ("syntax", "UAV(u0)"),
            ("overlap", "UAV(u0)"),
        ],
    );
}

#[test]
fn each_rule_has_its_code() {
    for (text, code, culprit) in [
        ("Constants(b0)", "unknown-element", "Constants"),
        ("RootFlags(0), RootFlags(0)", "repeated-root-flags", "RootFlags(0)"),
        ("RootFlags(XBOX_RAYTRACING)", "xbox-extension", "XBOX_RAYTRACING"),
        ("RootConstants(b0)", "missing-argument", "RootConstants(b0)"),
        ("CBV(b0, space = 1, space = 2)", "duplicate-argument", "space = 2"),
        ("CBV(b0, space = 4294967280)", "reserved-space", "4294967280"),
        ("CBV(b4294967295)", "register-overflow", "b4294967295"),
        ("CBV(b0, flags = DATA_STATIC | DATA_VOLATILE)", "conflict", "DATA_VOLATILE"),
        ("DescriptorTable(StaticSampler(s0))", "misplaced-element", "StaticSampler"),
        ("DescriptorTable(SRV(t0, numDescriptors = 0))", "empty-range", "0"),
        ("DescriptorTable(SRV(t0), Sampler(s0))", "mixed-table", "Sampler(s0)"),
        (
            "DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0))",
            "append-after-unbounded",
            "UAV(u0)",
        ),
        (
            "DescriptorTable(SRV(t0, offset = 4294967294, numDescriptors = 2), UAV(u0))",
            "offset-overflow",
            "UAV(u0)",
        ),
        ("StaticSampler(s0, mipLODBias = 16)", "out-of-range", "16"),
        ("StaticSampler(s0, flags = UINT_BORDER_COLOR)", "needs-version", "UINT_BORDER_COLOR"),
    ] {
        reports(text, &[(code, culprit)]);
    }
}

#[test]
fn the_compilers_misreadings_are_errors() {
    reports("CBV(b1e1), CBV(b1_0)", &[("wrong-register", "b1e1"), ("wrong-register", "b1_0")]);
    reports("StaticSampler(s0, minLOD = .)", &[("invalid-number", ".")]);
    reports("StaticSampler(s0, maxLOD = 3.4028235e38)", &[("invalid-number", "3.4028235e38")]);
}

#[test]
fn fixes_give_what_was_meant() {
    for (wrong, meant) in [
        ("CBV(b0) SRV(t0)", "CBV(b0), SRV(t0)"),
        ("CBV(t0), SRV(T1), UAV(2)", "CBV(b0), SRV(t1), UAV(u2)"),
        ("CBV(b0, space1), SRV(t0, space == 2)", "CBV(b0, space = 1), SRV(t0, space = 2)"),
        ("Sampler(s0)", "DescriptorTable(Sampler(s0))"),
        ("Sampler(s0, maxLOD = FLT_MAX)", "StaticSampler(s0)"),
        (
            "DescriptorTabel(SRV(t0, count = 0x10, offset = APPEND))",
            "DescriptorTable(SRV(t0, numDescriptors = 16))",
        ),
        (
            "RootConstants(b0, Num32BitValues = 4, RegisterSpace = 1)",
            "RootConstants(b0, num32BitConstants = 4, space = 1)",
        ),
        (
            "RootFlags(D3D12_ROOT_SIGNATURE_FLAG_ALLOW_STREAM_OUTPUT)",
            "RootFlags(ALLOW_STREAM_OUTPUT)",
        ),
        (
            "RootFlags(ALLOW_STREAM_OUTPUT + LOCAL_ROOT_SIGNATURE)",
            "RootFlags(ALLOW_STREAM_OUTPUT | LOCAL_ROOT_SIGNATURE)",
        ),
        ("CBV(b0, visibility = FRAGMENT)", "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)"),
        // One letter from `COMPARISON_EQUAL`, which it does not mean.
        (
            "StaticSampler(s0, comparisonFunc = COMPARISON_GEQUAL)",
            "StaticSampler(s0, comparisonFunc = COMPARISON_GREATER_EQUAL)",
        ),
    ] {
        let mut edits: Vec<_> =
            mistakes(wrong).iter().flat_map(|it| it.fixes[0].edits.clone()).collect();
        edits.sort_by_key(|edit| edit.place);
        let mut fixed = wrong.to_owned();
        for edit in edits.iter().rev() {
            fixed.replace_range(edit.place.range(), &edit.text);
        }
        assert_eq!(compile(&fixed), compile(meant), "{fixed}");
    }
}
