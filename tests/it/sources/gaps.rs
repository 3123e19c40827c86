//! What is not understood makes an entry point partial, if it matters to that entry point.

use super::unit_for;
use crate::support::Folder;

/// The gaps of `main`, each with its line.
fn gaps(text: &str, profile: Option<&str>) -> Vec<String> {
    let mut bindings = unit_for(text, profile).functions(&["main"]).unwrap();
    let gaps = bindings.entry_points.pop().unwrap_or_else(|| panic!("{text}")).gaps;
    gaps.iter()
        .map(|it| format!("{}: {}", it.place.positions().unwrap().0.line, it.message))
        .collect()
}

/// An empty expectation is that there is no gap.
fn assert_gaps(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        match &gaps(text, None)[..] {
            [] if expected.is_empty() => {}
            [gap] if !expected.is_empty() && gap.starts_with(expected) => {}
            other => panic!("{text:.300}\n{other:#?}"),
        }
    }
}

#[test]
fn code_that_is_not_understood_is_reported() {
    let deep = format!("void main() {}{}", "{".repeat(200), "}".repeat(200));
    assert_gaps(&[
        ("void main() { if (x) {\n}", "1: `main` is never closed"),
        ("namespace n { void main() {\nvoid other() {}\n}", "2: `other` begins inside another"),
        ("void main() { if (x) y; }\nz; }", "2: this `}` closes nothing"),
        (&deep, "1: this exceeds the nesting limit"),
        ("DECLARE_TEXTURE(Albedo, 5);\nvoid main() {}", "1: what `DECLARE_TEXTURE` declares"),
        ("Buffer t : register(SLOT);\nvoid main() { t[0]; }", "1: `t` has"),
        ("Buffer t : REGISTER(t, 0);\nvoid main() { t[0]; }", "1: `t` has"),
        (
            "Buffer t : SLOT_OF_T;\nBuffer u : register(t0, SPACE); void main() { u[0]; }",
            "2: `u` has",
        ),
        ("TEXTURE t : register(t0);\nvoid main() { t[0]; }", "1: `t` has a type"),
        ("float f() -> int { return 0; }\nvoid main() { f(); }", "1: this declaration"),
        ("[numthreads(1, 1, 1)] void main() where T : I {}", "1: the declaration of `main`"),
        ("float f();\nvoid main() { f(); }", "1: `f` has no body"),
        ("void main() {\nabsent.Load(0); }", "2: this uses a name that is not declared"),
        (
            "RWStructuredBuffer<int> l : register(u0); RWStructuredBuffer<int> get() { return l; }\nvoid main() { get().IncrementCounter(); }",
            "2: which buffer's counter",
        ),
    ]);
}

#[test]
fn what_the_entry_point_does_not_reach_is_no_gap() {
    assert_gaps(&[
        ("void f() { if (x) {\n}\nvoid main() {}", ""),
        ("float f() -> int { return max(0, 1); }\nvoid main() { max(0, 1); }", ""),
        ("TEXTURE t : register(SLOT); float f(); void main() {}", ""),
        (
            "void main() { RWStructuredBuffer<int> l = ResourceDescriptorHeap[0]; l.IncrementCounter(); }",
            "",
        ),
        ("float x < string name = \"x\"; float most = 1 > 0; >; void main() { x; }", ""),
    ]);
}

#[test]
fn what_only_slang_has_is_reported() {
    assert_gaps(&[
        ("import scene.lights;\nvoid main() {}", "1: Slang's modules"),
        ("__include \"lights\";\nvoid main() {}", "1: Slang's modules"),
        (
            "struct M { Texture2D t; }\nParameterBlock<M> m;\nvoid main() { m.t; }",
            "2: `m` has a type",
        ),
        ("void main(uniform float gain) {}", "1: `main` has a `uniform` parameter"),
        ("void main(RWBuffer<float> result) {}", "1: `main` has a `uniform` parameter"),
        ("struct S { __init(int x) {} }\nvoid main() { S s = S(1); }", "1: `S` has a member"),
        (
            "struct S { float x; }\npublic Buffer<float> t : register(t0);\nvoid main() { t[0]; }",
            "",
        ),
    ]);
}

#[test]
fn a_librarys_shader_cannot_take_a_resource_but_its_helper_can() {
    let text = "GlobalRootSignature scene = { \"CBV(b0)\" };\n\
                export float helper(Buffer<float> values) { return values[0]; }\n\
                [shader(\"raygeneration\")] void shoot(RWBuffer<uint> output) { output[0] = 1; }";
    let run = Folder::new().with("a.slang", text).rootsig(&["check"]);
    let run = run.says("`shoot` has a `uniform` parameter").says("verified 0 of 1");
    assert!(!run.stderr.contains("`helper` has"), "{}", run.stderr);
}

#[test]
fn a_missing_profile_is_reported_where_it_matters() {
    let new = |text: &str| format!("\n#if __SHADER_TARGET_MINOR >= 6\n{text}\n#endif\n");
    let buffer = "Buffer<float> t : register(t0);";
    let matters = [
        format!("{buffer} void main() {{ {} }}", new("t[0];")),
        format!("{buffer} void main() {{ {} }}", new("ResourceDescriptorHeap[0];")),
        format!(
            "cbuffer C : register(b0) {{ {} float x; }} void main() {{ x; }}",
            new("float4 y;")
        ),
        format!(
            "struct S {{ float x; {} }}; cbuffer C : register(b0) {{ S s; float y; }} void main() {{ y; }}",
            new("float z;")
        ),
        format!("{} float x; void main() {{ x; }}", new("float y;")),
        format!(
            "{buffer} {} void main() {{ f(); }}",
            new("void f() { t[0]; }\n#else\nvoid f() {}")
        ),
        format!("{buffer} {} void main() {{ USE }}", new("#define USE t[0];\n#else\n#define USE")),
        format!("{buffer} {} void main() {{\n#ifdef NEW\nt[0];\n#endif\n}}", new("#define NEW")),
        format!(
            "{} cbuffer C : register(b0) {{ float4 x[N]; }} void main() {{ x; }}",
            new("static const int N = 1;\n#else\nstatic const int N = 2;")
        ),
        format!(
            "#define N 1 {} Buffer t[N] : register(t0); void main() {{ t; }}",
            new("#undef N\n#define N 2")
        ),
        format!("{buffer} void main() {{ if (__SHADER_TARGET_MINOR >= 6) t[0]; }}"),
    ];
    for text in matters {
        assert!(gaps(&text, None).iter().any(|it| it.contains("the shader profile")), "{text}");
        assert_eq!(gaps(&text, Some("6_6")), [""; 0], "{text}");
    }
    let does_not = [
        format!("{buffer} void f() {{ {} }} void main() {{ t[0]; }}", new("t[0];")),
        format!(
            "{buffer} {} void main() {{ t[0]; }}",
            new("Buffer u : register(t1); void f() { return u[0]; }")
        ),
        format!("void main() {{ float x = 1; {} }}", new("x = WaveActiveSum(x);")),
        format!("{buffer} struct S {{ void f() {{ {} }} }}; void main() {{ S s; }}", new("t[0];")),
    ];
    for text in does_not {
        assert_eq!(gaps(&text, None), [""; 0], "{text}");
    }
}

#[test]
fn a_test_of_the_stage_gets_that_of_the_entry_points() {
    let text = "#if __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL
        Buffer t : register(t1);
        #else
        Buffer t : register(t0);
        #endif
        float4 main() : SV_Target { return t[0]; }";
    let mixed = format!("{text} float4 vs() : SV_Position {{}}");
    for profile in ["6_6", "vs_6_6", "ps_6_6"] {
        let module = unit_for(text, Some(profile)).functions(&["main"]).unwrap().module;
        assert_eq!(module.shaders[0].resources[0].register, Some(1), "{profile}");
        assert_eq!(gaps(text, Some(profile)), [""; 0]);
        assert_eq!(gaps(&mixed, Some(profile)).is_empty(), profile == "ps_6_6", "{profile}");
    }
}

#[test]
fn code_is_not_generated_from_a_guess_at_the_profile() {
    let buffer = "cbuffer Push : register(b0) {
        #if __SHADER_TARGET_MINOR >= 6
        float4 extra;
        #endif
        float gain; };";
    let texts = [
        format!(
            "{buffer} [RootSignature(\"CBV(b0)\")] float4 main() : SV_Target {{ return gain; }}"
        ),
        format!("{buffer}\n#define RS \"CBV(b0)\""),
    ];
    for text in texts {
        let folder = Folder::new().with("a.hlsl", text);
        let compile = |more: &[&str]| folder.rootsig(&[&["compile", "a.hlsl"], more].concat());
        compile(&["--emit", "cpp"]).exits(1).says("error[needs-profile]").says("--profile");
        assert!(
            compile(&["--emit", "cpp", "--profile", "6_6"]).succeeds().text().contains("extra")
        );
        compile(&["-o", "a.bin"]).succeeds();
    }
}

#[test]
fn an_unknown_word_does_not_hide_the_block_after_it() {
    assert_gaps(&[
        ("ALIGN cbuffer P { float x; };\nvoid main() { x; }", "1: this declaration"),
        ("public tbuffer P { float x; };\nvoid main() { x; }", "1: this declaration"),
        ("INLINE namespace n { Buffer t; };\nvoid main() { n::t[0]; }", "1: this declaration"),
    ]);
    let text = "BEGIN_PASS\ncbuffer P : register(b3) { float x; };\n\
                [RootSignature(\"CBV(b0)\")] float main() : SV_Target { return x; }";
    Folder::new().with("a.hlsl", text).rootsig(&["check"]).says("`P` is not bound");
}
