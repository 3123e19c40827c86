//! Each mistake is reported once, at its own text, and none that merely follows from another.

use proptest::collection::vec;
use proptest::sample::select;
use rootsig::diagnostic::Diagnostic;

use super::diagnostics;
use crate::round_trips::generate::check;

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
fn a_range_from_the_last_register_on_which_clang_crashes_is_refused() {
    let text = "DescriptorTable(SRV(t4294967295, numDescriptors = 7), \
                SRV(t45, numDescriptors = unbounded))";
    assert_eq!(mistakes(text)[0].code.name(), "register-overflow");
}

#[test]
fn one_slip_in_punctuation_is_one_error() {
    for (text, culprit) in [
        ("CBV(b0) SRV(t0)", "SRV(t0)"),
        ("CBV b0), SRV(t0)", "CBV"),
        ("CBV b0, SRV(t0)", "CBV"),
        ("CBV(b0)), SRV(t0)", ")"),
        ("CBV((b0), SRV(t0)", "(b0)"),
        ("CBV(b0) | SRV(t0)", "|"),
        ("CBV[b0], SRV(t0)", "["),
        ("\"CBV(b0), SRV(t0)\"", "\""),
        ("CBV(b0),, SRV(t0)", ","),
        ("CBV(b0, space == 1)", "="),
        ("RootFlags(ALLOW_STREAM_OUTPUT |)", "|"),
        ("DescriptorTable(SRV(t0, numDescriptors = (4, space = 1))", "("),
        ("DescriptorTable((SRV(t0)))", "("),
        ("DescriptorTable(SRV(t0)), Sampler(s0, offset = 1))", ")"),
        ("CBV(, space = 1)", ","),
    ] {
        reports(text, &[("syntax", culprit)]);
    }
}

#[test]
fn leaving_out_any_one_token_is_one_error() {
    let tokens: Vec<&str> = "RootFlags ( ALLOW_STREAM_OUTPUT | DENY_HULL_SHADER_ROOT_ACCESS ) , \
        RootConstants ( num32BitConstants = 4 , b0 ) , CBV ( b0 , space = 1 ) , \
        DescriptorTable ( SRV ( t0 , numDescriptors = 2 ) , \
        UAV ( u0 , flags = DESCRIPTORS_VOLATILE ) , visibility = SHADER_VISIBILITY_PIXEL ) , \
        SRV ( t0 , visibility = SHADER_VISIBILITY_VERTEX ) , \
        DescriptorTable ( Sampler ( s0 ) ) , StaticSampler ( s1 , maxLOD = 1.5 )"
        .split(' ')
        .collect();
    reports(&tokens.join(" "), &[]);
    for index in 0..tokens.len() {
        let text = [&tokens[..index], &tokens[index + 1..]].concat().join(" ");
        assert_eq!(mistakes(&text).len(), 1, "{text}");
    }
}

#[test]
fn an_expression_is_one_error() {
    for (value, culprit) in [
        ("(8)", "(8)"),
        ("4 + 4", "4 + 4"),
        ("2 * 4", "*"),
        ("1 << 3", "<"),
        ("((1 + 1) * 4)", "((1 + 1) * 4)"),
        ("sizeof(Push) / 4", "sizeof(Push) / 4"),
        ("max(4, 8)", "max(4, 8)"),
    ] {
        let text = format!("RootConstants(num32BitConstants = {value}, b0), CBV(b1)");
        reports(&text, &[("syntax", culprit)]);
        assert!(mistakes(&text)[0].message.contains(&format!("`{value}`")), "{text}");
    }
}

#[test]
fn a_form_from_elsewhere_is_one_error_that_gives_the_form_here() {
    for (text, culprit, advice) in [
        ("CBV(register(b1))", "register(b1)", "`b1`"),
        ("CBV(register(b1, space2)), CBV(b1)", "register(b1, space2)", "`b1, space = 2`"),
        ("DescriptorTable(SRV(t0-t3))", "t0-t3", "`t0, numDescriptors = 4`"),
        ("Static Sampler(s0)", "Static Sampler", "`StaticSampler`"),
        ("Descriptor Table(Sampler(s0))", "Descriptor Table", "`DescriptorTable`"),
        ("RootConstants(b0, num 32 Bit Constants = 1)", "num 32 Bit Constants", "`num32Bit"),
        ("RootFlags(SAMPLER HEAP DIRECTLY INDEXED)", "SAMPLER HEAP DIRECTLY INDEXED", "_HEAP_"),
        ("Structured Buffer(t0)", "Structured Buffer", "`SRV`?"),
        ("Buffer(t0)", "Buffer", "`SRV`?"),
        ("Root Descriptor(b0)", "Root Descriptor", "`CBV`?"),
        ("Sampler State(s0)", "Sampler State", "`StaticSampler`?"),
        ("CBV(b0, update rate = 1)", "update rate", "expected `space`"),
        ("ConstantBuffer(b1)", "ConstantBuffer", "`CBV`?"),
        ("PushConstants(b0)", "PushConstants", "`RootConstants`?"),
        ("RWStructuredBuffer(u0)", "RWStructuredBuffer", "`UAV`?"),
        ("Texture2D(t0, numDescriptors = 4)", "Texture2D", "`SRV`?"),
        ("SamplerState(s0, filter = FILTER_ANISOTROPIC)", "SamplerState", "`StaticSampler`?"),
        ("Table(SRV(t0, offset = 1), Sampler(s0))", "Table", "`DescriptorTable`?"),
        ("RootSignature(CBV(b0), StaticSampler(s0))", "RootSignature", "expected `CBV`"),
    ] {
        let [mistake] = &mistakes(text)[..] else { panic!("{text}: {:#?}", mistakes(text)) };
        assert_eq!(&text[mistake.place.range()], culprit);
        assert!(mistake.message.contains(advice), "{}", mistake.message);
    }
}

#[test]
fn a_missing_parenthesis_is_shown_where_it_most_likely_belongs() {
    for marked in [
        "CBV(b0^, SRV(t0), UAV(u0)",
        "DescriptorTable(SRV(t0, numDescriptors = 2^, UAV(u0)), CBV(b0)",
        "DescriptorTable(SRV(t0)^, DescriptorTable(Sampler(s0))",
        "DescriptorTable(SRV(t0), UAV(u0)^, StaticSampler(s0)",
        "DescriptorTable(Sampler(s0)^, CBV(b0), SRV(t0)",
        "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_ALL^, CBV(b0), UAV(u0)",
        "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_ALL, UAV(u0, offset = 1)^",
        "DescriptorTable(SRV(t0^, visibility = SHADER_VISIBILITY_ALL), CBV(b0)",
        "DescriptorTable(SRV(t0), UAV(u0^, visibility = SHADER_VISIBILITY_ALL), CBV(b0)",
        "DescriptorTable(SRV(t0)^, CBV(b0, visibility = SHADER_VISIBILITY_ALL), UAV(u0)",
    ] {
        let text = marked.replace('^', "");
        let places: Vec<usize> = mistakes(&text).iter().map(|it| it.place.start()).collect();
        assert_eq!(places, [marked.find('^').unwrap()], "{marked}");
    }
}

#[test]
fn passing_over_an_echo_never_lets_a_mistake_through() {
    const PIECES: &[&str] = &[
        "DescriptorTable(",
        "SRV(t0",
        "Sampler(s0",
        "StaticSampler(s1",
        ")",
        ")",
        ", ",
        ", ",
        "(1)",
        "(",
        "#",
        ", visibility = ",
        ", offset = ",
        ", space = 1",
    ];
    let is_well_formed = |text: &str| {
        text.matches('(').count() == text.matches(')').count()
            && !["#", "(1)", "= ,", "= )"].iter().any(|oddity| text.contains(oddity))
    };
    assert!(!mistakes("DescriptorTable(SRV(t0, visibility = (1))").is_empty());
    check(4000, vec(select(PIECES), 1..7), |pieces| {
        let text = format!("DescriptorTable(UAV(u0{}", pieces.concat());
        assert!(is_well_formed(&text) || !mistakes(&text).is_empty(), "{text}");
    });
}

#[test]
fn the_example_in_the_recovery_module_holds() {
    reports(
        "DescriptorTable(SRV(t0), StaticSampler(s0)), CBV(b0), space = 1)",
        &[("misplaced-element", "StaticSampler"), ("syntax", "space = 1")],
    );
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
fn a_slip_around_a_register_is_one_error() {
    for text in ["DescriptorTable(SRV t0), CBV(b0)", "CBV(b=0)"] {
        assert_eq!(mistakes(text).len(), 1, "{text}");
    }
}

#[test]
fn the_start_of_only_one_name_suggests_it() {
    let message = |text| diagnostics(text, &Default::default()).remove(0).message;
    assert!(message("RootFlags(DENY_VERTEX)").ends_with("mean `DENY_VERTEX_SHADER_ROOT_ACCESS`?"));
    assert!(message("RootFlags(DENY)").contains("expected"));
}

#[test]
fn a_range_from_the_last_register_is_one_mistake() {
    let text = "DescriptorTable(SRV(t4294967295, numDescriptors = 3))";
    assert_eq!(diagnostics(text, &Default::default()).len(), 1);
}
