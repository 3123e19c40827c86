//! What is found in declarations, and what an entry point reaches.

use rootsig::RootFlags;
use rootsig_shader::Stage;

use super::{main_of, names, read};

const BUFFERS: &str = "Buffer<float> a : register(t0), b : register(t1), c : register(t2);\n";

/// What `main` may use of those buffers, and what it surely does.
fn uses(declarations: &str, body: &str) -> (String, String) {
    let text = format!("{BUFFERS}{declarations}\n[RootSignature(\"\")] void main() {{ {body} }}");
    let mut bindings = read(&text);
    let mut uses = bindings.entry_points[0].resources.iter();
    bindings.module.shaders[0].resources.retain(|_| uses.next().unwrap().is_sure);
    (names(&main_of(&text)), names(&bindings.module.shaders[0]))
}

#[test]
fn names_are_followed_as_a_compiler_would() {
    let cases = [
        ("", "a[0] + c[0];", "a c"),
        (
            "float f() { return b[0]; } float g() { return f(); } float h() { return c[0]; }",
            "g();",
            "b",
        ),
        ("float f(); float g() { return f(); } float f() { return b[0] + g(); }", "g();", "b"),
        ("static float s = a[0]; static float t = b[0];", "s;", "a"),
        ("float f(float x = c[0]) { return x; }", "f();", "c"),
        (
            "float f(int x) { return a[0]; } float f(int x, int y) { return b[0]; }",
            "f(g(1, 2));",
            "a",
        ),
        ("template<typename T, int N> T f() { return a[N]; }", "f<float, 2>();", "a"),
        ("namespace n { float f() { return a[0]; } } float f() { return b[0]; }", "n::f();", "a"),
        ("namespace n { float f() { return a[0]; } } float f() { return b[0]; }", "f();", "b"),
        ("namespace n { float f() { return a[0]; } } using namespace n;", "f();", "a"),
        ("namespace n { static float a; float f() { return a + ::b[0]; } }", "n::f();", "b"),
        ("struct S { float Load() { return b[0]; } };", "S s; s.Load();", "b"),
        ("struct S { float Load(int i) { return b[0]; } };", "S s; a.Load(0);", "a"),
        (
            "struct S { float f() { return a[0]; } }; struct T { float f() { return b[0]; } };",
            "T t; t.f();",
            "b",
        ),
        (
            "struct S { float f(); }; float S::f() { return c[0]; } static S all[2];",
            "all[1].f();",
            "c",
        ),
        (
            "struct S { float a; float f() { return b[0]; } }; struct T : S { float g() { return a + f(); } };",
            "T t; t.g();",
            "b",
        ),
        ("struct S { float operator[](int i) { return c[i]; } }; static S s;", "s[0];", "c"),
        ("#define GET(x) x[0]\n", "GET(b);", "b"),
    ];
    for (declarations, body, used) in cases {
        assert_eq!(
            uses(declarations, body),
            (used.to_owned(), used.to_owned()),
            "{declarations} {body}"
        );
    }
}

#[test]
fn a_local_hides_a_global_only_in_its_scope() {
    let cases = [
        ("", "float a = 1, b[2] = { 1, c[0] }; a + b[0];", "c"),
        ("", "{ const float a = 1; a; } a[0];", "a"),
        ("", "for (int a = 0, b = 1; a < b; ++a) { a; } b[0];", "b"),
        ("", "vector<float, 2> a; matrix<float, 2, 2> const b = 0; a; b;", ""),
        ("", "switch (1) { case 1: float a; a; default: [branch] if (x) { uint b; b; } }", ""),
        ("float f(in float a, Buffer<float> b) { return a + b[0]; }", "f(1, c);", "c"),
        ("struct S { float a; };", "S s; s.a; s.b;", ""),
        ("", "x = y < z ? a[0] : w > b[0];", "a b"),
        ("", "if (x) return a; else b;", "a b"),
    ];
    for (declarations, body, used) in cases {
        assert_eq!(uses(declarations, body).0, used, "{body}");
    }
}

#[test]
fn a_branch_that_never_runs_uses_nothing() {
    let constants =
        "static const bool OFF = false; enum Mode { Low, High }; static bool varies = false;";
    let cases = [
        ("if (0) a[0]; else b[0];", "b"),
        ("if (OFF && x.y) { if (z) a[0]; } c[0];", "c"),
        ("if (High == 1) a[0]; else if (x) b[0]; else c[0];", "a"),
        ("if (varies) a[0];", "a"),
        ("bool OFF = x; if (OFF) a[0];", "a"),
    ];
    for (body, used) in cases {
        assert_eq!(uses(constants, body).0, used, "{body}");
    }
}

#[test]
fn what_may_be_another_overload_or_method_is_not_sure() {
    let overloads = "float f(int x) { return a[0]; } float f(float2 x) { return b[0]; }";
    assert_eq!(uses(overloads, "f(1); c[0];"), ("a b c".to_owned(), "c".to_owned()));
    let methods = "struct S { float Load() { return a[0]; } }; struct T { float Load() { return b[0]; } }; S make();";
    assert_eq!(uses(methods, "S all[2]; all[0].Load();"), ("a".to_owned(), String::new()));
    let by_profile = "\n#if __SHADER_TARGET_MINOR < 6\n a[0];\n#endif\n b[0];";
    assert_eq!(uses("", by_profile), ("a b".to_owned(), "b".to_owned()));
    let by_header = "\n#include \"absent.hlsli\"\n#ifndef FAST\n a[0];\n#endif\n b[0];";
    assert_eq!(uses("", by_header), ("a b".to_owned(), "b".to_owned()));
}

#[test]
fn registers_spaces_and_counts_are_read() {
    let cases = [
        ("Texture2D r : register(t3, space2);", "Texture2D Some(3) 2 Some(1)"),
        (
            "[[vk::binding(1)]] RWTexture2D<unorm float4> r[2][3] : register(U4);",
            "RWTexture2D Some(4) 0 Some(6)",
        ),
        (
            "StructuredBuffer<vector<float, 2>> r[] : register(space7);",
            "StructuredBuffer None 7 None",
        ),
        (
            "static const uint N = 1 << 2; enum { A = N, B }; Buffer r[max(B, 2) * 2] : register(t0);",
            "Buffer Some(0) 0 Some(10)",
        ),
        (
            "typedef Texture3D<float> T[4]; using U = T; U r : register(t1[2]);",
            "Texture3D Some(1) 0 Some(4)",
        ),
        ("sampler r : register(vs, s1) : register(ps, s2);", "SamplerState Some(2) 0 Some(1)"),
        (
            "SamplerComparisonState r : register(s0) { Filter = MIN_MAG_MIP_LINEAR; };",
            "SamplerComparisonState Some(0) 0 Some(1)",
        ),
        (
            "#define SLOT(x) register(u##x)\nAppendStructuredBuffer<int> r : SLOT(9);",
            "RWStructuredBuffer with a counter Some(9) 0 Some(1)",
        ),
        ("tbuffer T : register(t8) { float r; }", "tbuffer Some(8) 0 Some(1)"),
        (
            "cbuffer C : register(b1) { float x; TextureCube r : register(t2); }",
            "TextureCube None 0 Some(1)",
        ),
        ("const float r = 1;", "cbuffer None 0 Some(1)"),
    ];
    for (declaration, expected) in cases {
        let shader = main_of(&format!("{declaration}\nfloat4 main() : SV_Target {{ return r; }}"));
        let [it] = &shader.resources[..] else { panic!("{declaration}: {}", names(&shader)) };
        assert_eq!(
            format!("{} {:?} {} {:?}", it.type_name(), it.register, it.space, it.count),
            expected
        );
    }
}

#[test]
fn counters_and_heaps_are_noticed() {
    let shader =
        main_of("RWStructuredBuffer<int> a, b; void main() { a[0] = b.IncrementCounter(); }");
    assert_eq!(shader.resources.iter().map(|it| it.has_counter).collect::<Vec<_>>(), [false, true]);

    let heaps = "template<typename T> struct Heap { T operator[](uint i) { return ResourceDescriptorHeap[i]; } };
        template<> struct Heap<SamplerState> { SamplerState operator[](uint i) { return SamplerDescriptorHeap[i]; } };
        static const Heap<Texture2D> textures; static const Heap<SamplerState> samplers;";
    let flags = |body: &str| main_of(&format!("{heaps} void main() {{ {body} }}")).heap_flags;
    assert_eq!(flags(""), RootFlags::empty());
    assert_eq!(flags("textures[0];"), RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED);
    assert_eq!(flags("samplers[0];"), RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED);
}

#[test]
fn a_stage_is_told_by_attributes_and_semantics() {
    let cases = [
        ("[numthreads(1, 1, 1)] void main() {}", Some(Stage::Compute)),
        (
            "[numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, p); }",
            Some(Stage::Amplification),
        ),
        (
            "[OutputTopology(\"triangle\")] [NumThreads(1, 1, 1)] void main(out vertices V v[3]) {}",
            Some(Stage::Mesh),
        ),
        ("[maxvertexcount(3)] void main(point V v[1]) {}", Some(Stage::Geometry)),
        (
            "[domain(\"tri\")] [outputtopology(\"line\")] [outputcontrolpoints(3)] V main() {}",
            Some(Stage::Hull),
        ),
        ("[domain(\"tri\")] float4 main() : SV_Position {}", Some(Stage::Domain)),
        ("struct O { float4 p : SV_POSITION; }; struct P : O {}; P main() {}", Some(Stage::Vertex)),
        ("void main(float4 p : SV_Position, out float4 c : SV_Target1) {}", Some(Stage::Pixel)),
        ("[shader(\"miss\")] void main() {}", Some(Stage::Miss)),
        ("float2 main(float2 uv : UV) : UV {}", Some(Stage::Vertex)),
        ("float4 main(float2 uv : UV) : COLOR {}", None),
    ];
    for (text, stage) in cases {
        assert_eq!(main_of(text).stage, stage, "{text}");
    }
    assert!(main_of("float4 main(float3 p : POSITION) : SV_Position {}").reads_vertex_buffers);
    assert!(!main_of("float4 main(uint i : SV_VertexID) : SV_Position {}").reads_vertex_buffers);
}

#[test]
fn entry_points_are_told_from_helpers() {
    let text = format!(
        "{BUFFERS} float helper(float x) {{ return x; }}
        float4 called() : SV_Target {{ return 0; }}
        float4 ps() : SV_Target {{ return called(); }}
        float patch() : SV_TessFactor {{ return b[0]; }}
        [patchconstantfunc(\"patch\")] void hs() {{}}"
    );
    let shaders = read(&text).module.shaders;
    let found: Vec<_> = shaders.iter().map(|it| (it.name.as_deref().unwrap(), names(it))).collect();
    assert_eq!(found, [("ps", String::new()), ("hs", "b".to_owned())]);
}
