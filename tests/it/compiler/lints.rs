//! Each lint, just short of its condition and just past it.

use rootsig::diagnostic::Severity;
use rootsig::{Context, Level, Options, Purpose, Tier};

use super::{codes, diagnostics, options};
use crate::support::{Folder, compile};

#[track_caller]
fn fires(lint: &str, version: &str, quiet: &str, loud: &str) {
    let options = options(version, &[]);
    assert_eq!(codes(quiet, &options), [""; 0], "{quiet}");
    assert_eq!(codes(loud, &options), [lint], "{loud}");
    assert!(rootsig::compile(loud, &options).is_ok(), "{loud}");
}

const LOCAL: &str = "RootFlags(LOCAL_ROOT_SIGNATURE)";

#[test]
fn root_cost() {
    let with = |count| {
        format!(
            "RootConstants(b0, num32BitConstants = {count}), CBV(b1), DescriptorTable(SRV(t0)), StaticSampler(s0)"
        )
    };
    fires("root-cost", "1.1", &with(61), &with(62));
}

#[test]
fn local_size_counts_alignment() {
    let with = |count| {
        format!(
            "{LOCAL}, RootConstants(b0, num32BitConstants = 1), CBV(b1), RootConstants(b2, num32BitConstants = {count})"
        )
    };
    fires("local-size", "1.1", &with(1012), &with(1013));
}

#[test]
fn local_scope() {
    let seen_by = |stage| format!("{LOCAL}, CBV(b0, visibility = SHADER_VISIBILITY_{stage})");
    fires("local-scope", "1.1", &seen_by("ALL"), &seen_by("PIXEL"));
    fires("local-scope", "1.1", LOCAL, "RootFlags(LOCAL_ROOT_SIGNATURE | ALLOW_STREAM_OUTPUT)");
}

#[test]
fn denied_parameter() {
    let seen_by = |stage| {
        format!(
            "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), CBV(b0, visibility = SHADER_VISIBILITY_{stage})"
        )
    };
    fires("denied-parameter", "1.1", &seen_by("ALL"), &seen_by("HULL"));
}

#[test]
fn empty_parameter() {
    let constants = |count| format!("RootConstants(b0, num32BitConstants = {count})");
    fires("empty-parameter", "1.1", &constants(1), &constants(0));
    fires("empty-parameter", "1.1", "DescriptorTable(SRV(t0))", "DescriptorTable()");
}

#[test]
fn unused_comparison() {
    let sampler = |filter, function| {
        format!(
            "StaticSampler(s0, filter = FILTER_{filter}, comparisonFunc = COMPARISON_{function})"
        )
    };
    let loud = sampler("ANISOTROPIC", "LESS");
    fires("unused-comparison", "1.1", &sampler("COMPARISON_ANISOTROPIC", "LESS"), &loud);
    fires("unused-comparison", "1.1", &sampler("ANISOTROPIC", "NEVER"), &loud);
}

#[test]
fn sampler_state() {
    let lods = |least| format!("StaticSampler(s0, minLOD = {least}, maxLOD = 2)");
    fires("sampler-state", "1.1", &lods(2), &lods(3));

    let border = |color| {
        format!(
            "StaticSampler(s0, flags = UINT_BORDER_COLOR, borderColor = STATIC_BORDER_COLOR_{color})"
        )
    };
    fires("sampler-state", "1.2", &border("OPAQUE_WHITE_UINT"), &border("OPAQUE_WHITE"));

    let unnormalized = |mode| {
        format!(
            "StaticSampler(s0, flags = NON_NORMALIZED_COORDINATES, filter = FILTER_MIN_MAG_MIP_POINT, maxLOD = 0, addressU = TEXTURE_ADDRESS_CLAMP, addressV = TEXTURE_ADDRESS_{mode})"
        )
    };
    fires("sampler-state", "1.2", &unnormalized("BORDER"), &unnormalized("WRAP"));

    let distinct = |states: u32| -> String {
        (0..2033).map(|n| format!("StaticSampler(s{n}, maxLOD = {}),", n % states)).collect()
    };
    fires("sampler-state", "1.1", &distinct(2032), &distinct(2033));
}

#[test]
fn leading_zero() {
    fires("leading-zero", "1.1", "CBV(b07)", "CBV(b010)");
    assert_eq!(compile("CBV(b010)"), compile("CBV(b10)"));
}

#[test]
fn dubious_in_dxc_is_an_error_under_llvm() {
    let folder = Folder::new();
    for text in [
        "CBV(b4294967295)",
        "DescriptorTable(SRV(t0, flags = DESCRIPTORS_VOLATILE | DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS))",
    ] {
        folder.rootsig(&["check", "-s", text]).exits(1);
        folder
            .rootsig(&["check", "-s", text, "--compat", "dxc"])
            .succeeds()
            .says("warning[dubious-in-dxc]");
    }
}

#[test]
fn portability() {
    let (dxc, clang) = ("not-in-dxc", "not-in-clang");
    for (version, text, wanted) in [
        ("1.1", "CBV(b0), ", &[][..]),
        ("1.1", "CBV(b0),\tSRV(t0)", &[dxc]),
        ("1.1", "CBV(b0,)", &[dxc]),
        ("1.1", "RootFlags()", &[dxc]),
        ("1.1", "StaticSampler(s0, minLOD = - 1)", &[dxc]),
        ("1.1", "StaticSampler(s0, addressU = TEXTURE_ADDRESS_MIRRORONCE)", &[dxc]),
        ("1.0", "CBV(b0, flags = DATA_VOLATILE)", &[dxc]),
        ("1.2", "CBV(b0)", &[dxc]),
        ("1.1", "StaticSampler(s0, addressU = TEXTURE_ADDRESS_MIRROR_ONCE)", &[clang]),
        ("1.1", "StaticSampler(s0, comparisonFunc = COMPARISON_NONE)", &[clang]),
        ("1.1", "StaticSampler(s0, maxLOD = 1f)", &[clang]),
        ("1.1", "CBV(b08)", &[clang]),
        ("1.1", "CBV(b0, flags = +0)", &[clang]),
        ("1.1", "CBV(b0) /* camera */", &[dxc, clang]),
        ("1.1", "RootFlags(0,)", &[dxc, clang]),
        ("1.1", "StaticSampler(s0, filter = FILTER_MIN_MAG_ANISOTROPIC_MIP_POINT)", &[dxc, clang]),
    ] {
        assert_eq!(codes(text, &options(version, &[dxc, clang])), wanted, "{text}");
        assert_eq!(codes(text, &options(version, &[])), [""; 0], "{text}");
    }
}

#[test]
fn not_in_dxc_is_on_inside_hlsl_below_1_2() {
    let folder = Folder::new().with("a.hlsl", r#"[RootSignature("CBV(b0,)")] void main() {}"#);
    folder.rootsig(&["check", "a.hlsl"]).succeeds().says("warning[not-in-dxc]");
    folder.rootsig(&["check", "a.hlsl", "-T", "1.2"]).succeeds().says("0 warnings");
}

#[test]
fn unbounded_static_is_off_until_asked_for() {
    let (lint, text) =
        (["unbounded-static"], "DescriptorTable(SRV(t0, numDescriptors = unbounded))");
    assert_eq!(codes(text, &options("1.1", &lint)), lint);
    assert!(codes(text, &options("1.1", &[])).is_empty());
    assert!(codes(text, &options("1.0", &lint)).is_empty());
    let volatile = text.replace("t0", "t0, flags = DESCRIPTORS_VOLATILE");
    assert!(codes(&volatile, &options("1.1", &lint)).is_empty());
}

#[test]
fn binding_tier() {
    for (tier, range, most) in [
        ("1", "CBV(b0", 14),
        ("1", "SRV(t0", 128),
        ("1", "Sampler(s0", 16),
        ("2", "CBV(b0", 14),
        ("2", "UAV(u0", 64),
    ] {
        let table = |count| format!("DescriptorTable({range}, numDescriptors = {count}))");
        let mut options = options("1.1", &[]);
        assert!(codes(&table(most + 1), &options).is_empty());
        options.tier = Some(tier.parse().unwrap());
        assert!(codes(&table(most), &options).is_empty());
        assert_eq!(codes(&table(most + 1), &options), ["binding-tier"]);
    }
}

fn on_tier(tier: Tier) -> Options {
    let mut options = Options::default();
    options.tier = Some(tier);
    options
}

#[test]
fn heap_flags_need_tier_3() {
    for flag in ["CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", "SAMPLER_HEAP_DIRECTLY_INDEXED"] {
        let text = format!("RootFlags({flag})");
        assert_eq!(codes(&text, &on_tier(Tier::One)), ["binding-tier"]);
        assert_eq!(codes(&text, &on_tier(Tier::Two)), ["binding-tier"]);
        assert!(codes(&text, &on_tier(Tier::Three)).is_empty());
    }
}

#[test]
fn samplers_must_fit_in_a_heap() {
    let first = "DescriptorTable(Sampler(s0, numDescriptors = 2048)";
    let other = "DescriptorTable(Sampler(s0, space = 1)";
    for (text, fits) in [
        (format!("{first})"), true),
        (format!("{first}, Sampler(s0, space = 1))"), false),
        (format!("{first}, Sampler(s0, space = 1, offset = 0))"), true),
        (format!("{first}), {other})"), false),
        (
            format!(
                "{first}, visibility = SHADER_VISIBILITY_PIXEL), \
                 {other}, visibility = SHADER_VISIBILITY_HULL)"
            ),
            true,
        ),
        ("DescriptorTable(Sampler(s0, offset = 2048))".to_owned(), false),
        ("DescriptorTable(Sampler(s0, numDescriptors = unbounded))".to_owned(), true),
    ] {
        for tier in [Tier::Two, Tier::Three] {
            let wanted: &[&str] = if fits { &[] } else { &["binding-tier"] };
            assert_eq!(codes(&text, &on_tier(tier)), wanted, "{text}");
        }
    }
}

#[test]
fn the_local_flag_warns_in_an_attribute_but_not_in_a_macro() {
    let folder = Folder::new()
        .with("attribute.hlsl", format!("[RootSignature(\"{LOCAL}\")] void main() {{}}"))
        .with("macro.hlsl", format!("#define RS \"{LOCAL}\""));
    folder.rootsig(&["check", "attribute.hlsl"]).succeeds().says("warning[not-in-dxc]");
    folder.rootsig(&["check", "macro.hlsl"]).succeeds().says("0 warnings");
}

/// The severities of what `text` gives, with one lint at a level.
fn severities(
    text: &str,
    base: &Options,
    purpose: Purpose,
    lint: &str,
    level: Level,
) -> Vec<Severity> {
    let mut options = base.clone();
    options.purpose = purpose;
    options.lints.set(lint.parse().unwrap(), level);
    diagnostics(text, &options).iter().map(|it| it.severity).collect()
}

#[test]
fn denying_warnings_denies_every_warning_in_a_build() {
    let mut options = on_tier(Tier::Two);
    options.context = Context::Attribute;
    for text in ["CBV(b0,)", LOCAL, "RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED)"] {
        let denied = severities(text, &options, Purpose::Build, "warnings", Level::Deny);
        assert_eq!(denied, [Severity::Error], "{text}");
    }
}

#[test]
fn a_refused_digest_is_a_warning_that_can_be_denied() {
    let mut strict = Options::default();
    strict.lints.set("warnings".parse().unwrap(), Level::Deny);
    for (byte, code) in [(0, "zero-digest"), (7, "wrong-digest")] {
        let mut blob = compile("CBV(b0)").container();
        blob[4..20].fill(byte);
        let read = rootsig::read::container(&blob, &Options::default()).unwrap();
        assert_eq!(read.diagnostics()[0].code.name(), code);
        assert!(rootsig::read::container(&blob, &strict).is_err());
    }
}

#[test]
fn an_xbox_flag_can_be_allowed_only_in_a_check() {
    let text = "RootFlags(XBOX_RAYTRACING | ALLOW_STREAM_OUTPUT), CBV(b0)";
    let at = |purpose, lint, level| severities(text, &Options::default(), purpose, lint, level);
    assert_eq!(at(Purpose::Check, "xbox-extension", Level::Allow), []);
    assert_eq!(at(Purpose::Check, "xbox-extension", Level::Warn), [Severity::Warning]);
    assert_eq!(at(Purpose::Check, "warnings", Level::Allow), [Severity::Error]);
    assert_eq!(at(Purpose::Build, "xbox-extension", Level::Allow), [Severity::Error]);
}

#[test]
fn the_flag_that_only_the_api_sets_is_read_and_written() {
    let mut part = compile("DescriptorTable(CBV(b0, numDescriptors = 15))").rts0();
    part[23] = 0x80;
    let read = rootsig::read::rts0(&part, &on_tier(Tier::One)).unwrap();
    assert_eq!(read.diagnostics(), []);
    let text = read.decompile(rootsig::Compat::Llvm).unwrap().replace('\n', "");
    assert_eq!(compile(&text).rts0(), part);
    let lints = ["not-in-dxc", "not-in-clang"];
    assert_eq!(codes(&text, &options("1.1", &lints)), lints);
}

#[test]
fn unknown_escape_is_its_character() {
    let folder = Folder::new().with("a.hlsl", r#"#define RS "CBV(b0), \SRV(t0)""#);
    let run = folder.rootsig(&["compile", "a.hlsl"]).succeeds().says("warning[unknown-escape]");
    assert_eq!(run.stdout, compile("CBV(b0), SRV(t0)").container());
}

#[test]
fn missing_include_stops_only_a_build() {
    let folder = Folder::new().with("a.hlsl", "#include \"gone.h\"\n#define RS \"CBV(b0)\"");
    folder.rootsig(&["compile", "a.hlsl"]).exits(1).says("error[missing-include]");
    for command in ["check", "list"] {
        folder.rootsig(&[command, "a.hlsl"]).succeeds().says("warning[missing-include]");
    }
}

#[test]
fn needs_profile_only_if_the_signature_depends_on_it() {
    let choice = "#if __SHADER_TARGET_MAJOR >= 6\n#define X \"CBV(b6)\"\n#else\n#define X \"CBV(b5)\"\n#endif\n";
    let folder = Folder::new()
        .with("a.hlsl", format!("{choice}[RootSignature(X)] void main() {{}}"))
        .with("b.hlsl", format!("{choice}[RootSignature(\"CBV(b0)\")] void main() {{}}"));
    let guessed = folder.rootsig(&["compile", "a.hlsl"]).succeeds().says("warning[needs-profile]");
    assert_eq!(guessed.stdout, compile("CBV(b5)").container());
    let told = folder.rootsig(&["compile", "a.hlsl", "--profile", "cs_6_6"]).succeeds();
    assert_eq!((told.stdout, &*told.stderr), (compile("CBV(b6)").container(), ""));
    assert_eq!(folder.rootsig(&["compile", "b.hlsl"]).succeeds().stderr, "");
}

#[test]
fn levels_can_be_set() {
    let check =
        |flags: &[&str]| Folder::new().rootsig(&[&["check", "-s", "CBV(b010)"], flags].concat());
    check(&["--allow", "leading-zero"]).succeeds().says("0 warnings");
    check(&["--deny", "leading-zero"]).exits(1).says("error[leading-zero]");
    check(&["--deny", "warnings"]).exits(1).says("error[leading-zero]");
    check(&["--allow", "overlap"]).exits(2);
}

#[test]
fn bounds_checks_on_samplers_warn() {
    let text =
        "DescriptorTable(Sampler(s0, flags = DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS))";
    assert_eq!(codes(text, &options("1.1", &[])), ["sampler-state"]);
    assert!(codes(&text.replace("Sampler(s", "SRV(t"), &options("1.1", &[])).is_empty());
}

#[test]
fn a_table_must_fit_in_a_heap_of_its_tier() {
    for (range, tiers) in [
        ("CBV(b0, offset = 999999)", ""),
        ("CBV(b0, offset = 1000000)", "12"),
        ("SRV(t0, numDescriptors = 1000001)", "12"),
        ("Sampler(s0, offset = 2048)", "123"),
    ] {
        for tier in ["1", "2", "3"] {
            let mut options = options("1.1", &[]);
            options.tier = tier.parse().ok();
            let expected = Vec::from_iter(tiers.contains(tier).then_some("binding-tier"));
            assert_eq!(codes(&format!("DescriptorTable({range})"), &options), expected, "{range}");
        }
    }
}
