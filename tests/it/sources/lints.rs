//! What `check` says of entry points and their own signatures.

use serde_json::Value;

use crate::support::{Folder, fixture};

const PIXEL: &str = "float4 main() : SV_Target";

fn shader(declarations: &str, signature: &str, header: &str) -> String {
    format!("{declarations}\n[RootSignature(\"{signature}\")]\n{header} {{ return r; }}\n")
}

fn check(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    let run = folder.rootsig(&[&["check", "--message-format", "json"], arguments].concat());
    run.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn codes(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    check(folder, arguments).iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

fn unbound() -> String {
    shader("Texture2D r : register(t5);", "DescriptorTable(SRV(t0))", PIXEL)
}

#[test]
fn a_warning_points_at_the_declaration_the_call_and_the_nearest_range() {
    let text = "Texture2D albedo : register(t5);
float4 inner() { return albedo[0]; }
float4 outer() { return inner(); }
[RootSignature(\"CBV(b0), DescriptorTable(SRV(t0))\")]
float4 main() : SV_Target { return outer(); }";
    let [warning] = &check(&Folder::new().with("a.hlsl", text), &["a.hlsl"])[..] else { panic!() };
    assert_eq!((&warning["code"], &warning["severity"]), (&"unbound".into(), &"warning".into()));
    let places = [warning].into_iter().chain(warning["labels"].as_array().unwrap());
    let places: Vec<String> = places.map(|it| format!("{}:{}", it["line"], it["column"])).collect();
    assert_eq!(places, ["1:11", "5:36", "2:25", "4:42"]);
}

#[test]
fn each_lint_suggests_the_edit_that_mends_it() {
    let texture = "Texture2D r : register(t1);";
    let heap = "static Texture2D r = ResourceDescriptorHeap[0];";
    let cases = [
        (
            texture,
            "DescriptorTable(SRV(t0))",
            "unbound",
            "DescriptorTable(SRV(t0, numDescriptors = 2))",
        ),
        (
            texture,
            "DescriptorTable(SRV(t0), UAV(u0))",
            "unbound",
            "DescriptorTable(SRV(t0), UAV(u0)), DescriptorTable(SRV(t1))",
        ),
        (
            texture,
            "DescriptorTable(SRV(t1), visibility=SHADER_VISIBILITY_VERTEX)",
            "unbound",
            "DescriptorTable(SRV(t1), visibility=SHADER_VISIBILITY_ALL)",
        ),
        (
            "cbuffer C : register(b1, space2) { float r; }",
            "CBV(b1)",
            "unbound",
            "CBV(b1), CBV(b1, space = 2)",
        ),
        (texture, "SRV(t1), CBV(b0)", "needs-table", "DescriptorTable(SRV(t1)), CBV(b0)"),
        (
            "cbuffer C : register(b0) { float3 q, r; }",
            "RootConstants(num32BitConstants = 6, b0)",
            "too-few-constants",
            "RootConstants(num32BitConstants = 7, b0)",
        ),
        (
            "SamplerComparisonState r : register(s0);",
            "StaticSampler(s0)",
            "sampler-kind",
            "StaticSampler(s0, filter = FILTER_COMPARISON_ANISOTROPIC)",
        ),
        (heap, "RootFlags(0)", "needs-heap-flag", "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)"),
        (
            texture,
            "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), DescriptorTable(SRV(t1))",
            "denied-stage",
            "RootFlags(0), DescriptorTable(SRV(t1))",
        ),
    ];
    for (declaration, signature, code, fixed) in cases {
        let text = shader(declaration, signature, PIXEL);
        let origins = [rootsig_input::Origin::Loaded(rootsig_input::Input::new("a.hlsl", &*text))];
        let checker = rootsig_input::Checker::new(Default::default(), Default::default());
        let reports = checker.check(&origins, &|_, _| {}).reports;
        let report =
            reports.iter().find(|it| it.code.name() == code).unwrap_or_else(|| panic!("{text}"));
        let [fix] = &report.fixes[..] else { panic!("{text}") };
        let mut edited = text.clone();
        edited.replace_range(fix.edits[0].place.span().unwrap().range(), &fix.edits[0].text);
        assert_eq!((edited, fix.is_safe), (shader(declaration, fixed, PIXEL), false));
    }
}

#[test]
fn check_and_verify_differ_in_their_default_levels_and_neither_fails_a_build() {
    let folder = Folder::new().with("a.hlsl", unbound());
    folder.rootsig(&["check", "a.hlsl"]).succeeds().says("warning[unbound]");
    folder.rootsig(&["check", "a.hlsl", "--deny", "unbound"]).exits(1);
    folder.rootsig(&["check", "a.hlsl", "--deny", "warnings"]).exits(1);
    assert!(codes(&folder, &["a.hlsl", "--allow", "unbound"]).is_empty());
    folder.rootsig(&["verify", "a.hlsl"]).exits(1).says("error[unbound]");
    folder.rootsig(&["verify", "a.hlsl", "--warn", "unbound"]).succeeds().says("warning[unbound]");
    let built = folder.rootsig(&["compile", "a.hlsl", "-o", "a.bin", "--deny", "warnings"]);
    assert!(!built.succeeds().stderr.contains("unbound"));
}

#[test]
fn an_assigned_register_is_checked_and_inferred_like_any_other() {
    for (declaration, register) in
        [("Texture2D r : register(space7);", "t0 in space 7"), ("float r;", "b0")]
    {
        let folder = Folder::new().with("a.hlsl", shader(declaration, "UAV(u0)", PIXEL));
        assert_eq!(codes(&folder, &["a.hlsl"]), ["unbound"]);
        folder.rootsig(&["check", "a.hlsl"]).says(register).says("it has no `register`");
        folder.write("a.rootsig", folder.rootsig(&["infer", "a.hlsl"]).succeeds().text());
        folder.rootsig(&["verify", "a.hlsl", "--signature", "a.rootsig"]).succeeds();
    }
}

#[test]
fn nothing_is_said_that_may_be_false() {
    let vertex_only = "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_VERTEX)";
    let texts = [
        shader("Texture2D unused, r;", "DescriptorTable(SRV(t0))", PIXEL),
        shader("float r;", "CBV(b0)", PIXEL),
        shader("Texture2D r : register(t0);", vertex_only, "float4 main() : COLOR"),
        shader("cbuffer C : register(b0) { half4 r; }", "RootConstants(num32BitConstants = 2, b0)", PIXEL),
        "Texture2D t : register(t5);\n[RootSignature(\"\")] void main() { if (x) {\n}\nvoid other() { t; }".to_owned(),
        "Texture2D t : register(t5);\nnamespace n {\n[RootSignature(\"\")] void main() {\nvoid other() { t; }\n}".to_owned(),
    ];
    for text in texts {
        let folder = Folder::new().with("a.hlsl", &text);
        assert_eq!(codes(&folder, &["a.hlsl", "--allow", "not-verified"]), [""; 0], "{text}");
    }
    // One profile for a whole tree is not every function's stage.
    let vertex = shader("Texture2D r : register(t0);", vertex_only, "float4 main() : SV_Position");
    assert!(
        codes(&Folder::new().with("a.hlsl", vertex), &["a.hlsl", "--profile", "ps_6_6"]).is_empty()
    );
}

#[test]
fn nothing_is_said_that_a_missing_header_or_the_profile_could_change() {
    let unless_defined = |name: &str, value: &str| {
        format!("#include \"absent.hlsli\"\n#ifndef {name}\n#define {name} {value}\n#endif\n")
    };
    let by_profile = "#if __SHADER_TARGET_MINOR < 6\nfloat4 old;\n#endif\n";
    let constants = "RootConstants(num32BitConstants = 1, b0)";
    let texts = [
        unless_defined("SLOT", "t5") + &unbound().replace("t5", "SLOT"),
        unless_defined("MORE", "\"\"") + &unbound().replace("\")]", "\" MORE)]"),
        shader(&format!("cbuffer C : register(b0) {{ float r;\n{by_profile}}};"), constants, PIXEL),
        format!("#error not alone\n{}", unbound()),
    ];
    for text in texts {
        let folder = Folder::new().with("a.hlsl", &text);
        assert!(folder.rootsig(&["check", "a.hlsl"]).stderr.contains("verified 0 of 1"), "{text}");
        let found = codes(&folder, &["a.hlsl", "--allow", "not-verified"]);
        assert!(found.iter().all(|it| it == "missing-include" || it == "preprocessor"), "{text}");
    }
    let sure = Folder::new().with("a.hlsl", unless_defined("OTHER", "1") + &unbound());
    assert_eq!(codes(&sure, &["a.hlsl"]), ["missing-include", "unbound"]);
}

#[test]
fn unfinished_code_costs_only_itself() {
    for unfinished in [
        "float4 f() { if (x) {\n  y;\n}",
        "Texture2D other",
        "struct S { float a;",
        "float4 g(int x,",
        "MACRO(1)",
        "}",
        "static float z =",
    ] {
        let folder = Folder::new().with("a.hlsl", format!("{unfinished}\n{}", unbound()));
        // These two could hide any declaration.
        let count = if matches!(unfinished, "MACRO(1)" | "}") { 2 } else { 1 };
        assert_eq!(
            codes(&folder, &["a.hlsl"]),
            ["unbound", "not-verified"][..count],
            "{unfinished}"
        );
    }
}

#[test]
fn a_shared_headers_resource_is_reported_once() {
    let folder = Folder::new().with("common.hlsli", "Texture2D r : register(t5);");
    for name in ["a.hlsl", "b.hlsl", "c.hlsl"] {
        folder.write(name, shader("#include \"common.hlsli\"", "CBV(b0)", PIXEL));
    }
    let [warning] = &check(&folder, &["."])[..] else { panic!() };
    assert!(warning["file"].as_str().unwrap().ends_with("common.hlsli"));
    assert!(warning["notes"][0].as_str().unwrap().contains("2 other entry points"), "{warning}");
}

#[test]
fn a_warning_names_its_variant() {
    let declaration =
        "#ifdef FAR\nBuffer r : register(t5);\n#else\nBuffer r : register(t0);\n#endif";
    let folder = Folder::new()
        .with("a.hlsl", shader(declaration, "DescriptorTable(SRV(t0))", PIXEL))
        .with("rootsig.toml", "[variants.near]\n[variants.far]\ndefine = [\"FAR\"]\n");
    let [warning] = &check(&folder, &["a.hlsl"])[..] else { panic!() };
    assert!(warning["message"].as_str().unwrap().starts_with("in variant `far`: "), "{warning}");
}

#[test]
fn an_entry_point_in_a_header_is_judged_as_its_includers_have_it() {
    let declaration = "#if NEAR\nBuffer r : register(t0);\n#else\nBuffer r : register(t5);\n#endif";
    let folder =
        Folder::new().with("body.hlsli", shader(declaration, "DescriptorTable(SRV(t0))", PIXEL));
    assert_eq!(codes(&folder, &["."]), ["unbound"]);
    folder.write("near.hlsl", "#define NEAR 1\n#include \"body.hlsli\"");
    assert!(codes(&folder, &["."]).is_empty());
    folder.write("far.hlsl", "#include \"body.hlsli\"");
    assert_eq!(codes(&folder, &["body.hlsli"]), ["unbound"]);
}

#[test]
fn a_library_is_warned_of_only_what_no_further_signature_could_mend() {
    let cases: [(&str, &[&str]); 9] = [
        ("hit-group", &[]),
        ("given-by-the-program", &[]),
        ("miss-unbound", &[]),
        ("two-default-globals", &[]),
        ("no-register-yet", &[]),
        ("through-a-helper", &["unbound"]),
        ("texture-at-the-root", &["needs-table"]),
        ("local-overlaps-global", &["wrong-association"]),
        ("samplers-differ", &["wrong-association"]),
    ];
    for (name, expected) in cases {
        let path = fixture(&format!("shaders/libraries/{name}.hlsl"));
        let mut found = codes(&Folder::new(), &[path.to_str().unwrap()]);
        found.retain(|code| code != "no-signature" && code != "unchecked-shader");
        assert_eq!(found, expected, "{name}");
    }
}
