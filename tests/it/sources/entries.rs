//! Which functions are entry points, and of what stage.

use super::unit_for;

/// Each entry point's name and stage.
fn entries(text: &str, profile: Option<&str>) -> String {
    let modules = unit_for(text, profile).entry_points().unwrap();
    let shaders = modules.iter().flat_map(|it| &it.module.shaders);
    let described = shaders.map(|it| {
        format!("{} {}", it.name.as_deref().unwrap(), it.stage.map_or("?", |it| it.name()))
    });
    described.collect::<Vec<_>>().join(", ")
}

const TYPES: &str = "struct In { float3 p : POSITION; }; struct V { float4 p : SV_Position; };\n";

#[test]
fn shaders_are_found_and_helpers_are_not() {
    let cases = [
        ("void cutout(V v) { clip(v.p.x); } void other(In i) {} void none() {}", "cutout pixel"),
        ("V nudge(V v) { return v; } float4 main() : SV_Target { return 1; }", "main pixel"),
        ("float4 tint(V v) : SV_Target {} float4 main() : SV_Target {}", "main pixel"),
        (
            "float4 tint(V v) : SV_Target {} float4 blur(V v) : SV_Target {}",
            "tint pixel, blur pixel",
        ),
        (
            "float4 TintPS(V v) : SV_Target {} float4 main() : SV_Target {}",
            "TintPS pixel, main pixel",
        ),
        (
            "V place(In i) {} [RootSignature(\"\")] float4 lit(V v) : SV_Target {}",
            "place vertex, lit pixel",
        ),
        (
            "In VS(In i) { return i; } [maxvertexcount(1)] void GS(point In i[1]) {}",
            "VS vertex, GS geometry",
        ),
        (
            "float4 main(float2 uv) {} float4 main(V v) : SV_Target { return main(v.p.xy); }",
            "main pixel",
        ),
        (
            "[shader(\"miss\")] void sky() {} float4 show(V v) : SV_Target {} [numthreads(1, 1, 1)] void clear() {}",
            "sky miss, show pixel, clear compute",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(entries(&format!("{TYPES}{text}"), None), expected, "{text}");
    }
}

#[test]
fn a_profile_gives_a_stage_only_to_a_function_that_has_none() {
    let cases = [
        ("float4 main() : SV_Target {}", "vs_6_6", "main pixel"),
        ("void main(V v) {}", "vs_6_6", "main pixel"),
        ("In main(In i) {}", "ps_6_6", "main vertex"),
        ("[numthreads(1, 1, 1)] void main() {}", "ps_6_6", "main compute"),
        ("float4 main() : COLOR {}", "ps_5_0", "main pixel"),
        ("float4 main() : COLOR {}", "6_6", "main ?"),
    ];
    for (text, profile, expected) in cases {
        assert_eq!(entries(&format!("{TYPES}{text}"), Some(profile)), expected, "{text}");
    }
}
