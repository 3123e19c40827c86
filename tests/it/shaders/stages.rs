//! Whether the stages of a pipeline fit each other, compiled and in source.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, Run, fixture};

const PIPELINE: &str =
    "[[pipelines]]\nshaders = [\"vs.hlsl\", \"ps.hlsl\"]\nsignature = \"a.rootsig\"\n";
const POSITION: &str = "float4 p : SV_Position;";

fn verify(folder: &Folder, arguments: &[&str]) -> Run {
    let signature = "--source=RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)";
    folder.rootsig(&[&["verify", signature], arguments].concat()).succeeds()
}

#[track_caller]
fn reports(count: usize, run: Run) -> Run {
    assert_eq!(run.stderr.matches("[stage-mismatch]").count(), count, "{}", run.stderr);
    run
}

/// `vs.hlsl`, `ms.hlsl` and `ps.hlsl`, with these fields between them.
fn stages(written: &str, read: &str) -> Folder {
    let mesh = "[numthreads(1, 1, 1)] [outputtopology(\"triangle\")]
        void main(out vertices Out v[3], out indices uint3 i[1], uint t : SV_GroupIndex) {}";
    Folder::new()
        .with("vs.hlsl", format!("struct Out {{ {written} }};\nOut main() {{ return (Out)1; }}\n"))
        .with("ms.hlsl", format!("struct Out {{ {written} }};\n{mesh}\n"))
        .with(
            "ps.hlsl",
            format!("struct In {{ {read} }};\nfloat4 main(In i) : SV_Target {{ return 1; }}\n"),
        )
}

/// The same after a position, verified as a vertex and a pixel shader.
fn pair(written: &str, read: &str, arguments: &[&str]) -> Run {
    let folder = stages(&format!("{POSITION} {written}"), &format!("{POSITION} {read}"));
    verify(&folder, &[&["vs.hlsl", "ps.hlsl"], arguments].concat())
}

fn with_fxc_stages() -> Folder {
    let files = fs::read_dir(fixture("shaders/stages")).unwrap().map(Result::unwrap);
    files.fold(Folder::new(), |folder, file| {
        folder.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
    })
}

#[test]
fn a_stage_may_read_less_than_is_written() {
    for (written, read) in [
        ("float2 a : UV; float4 b : COLOR;", "float2 a : uv0;"),
        ("float4 a : COLOR;", "float3 a : COLOR;"),
        ("half a : FOG; bool b : ON;", "float a : FOG; uint b : ON;"),
        ("float4 a[2] : A;", "float4 a : A0; float4 b : A1;"),
        ("row_major float2x3 a : A;", "float3 a : A0; float3 b : A1;"),
        ("float2 a : UV;", "float2 a : UV; bool f : SV_IsFrontFace; uint i : SV_PrimitiveID;"),
        ("float2 a : UV;", "uint c : SV_Coverage; uint s : SV_SampleIndex; float2 a : UV;"),
    ] {
        reports(0, pair(written, read, &[]));
    }
}

#[test]
fn a_report_names_both_rows_and_what_would_fix_it() {
    for (written, read, problem, fix) in [
        (
            "float3 n : NORMAL; float2 t : UV;",
            "float2 t : UV;",
            "reads `UV` in row 1.xy, but the vertex shader `main` in `vs.hlsl` writes it in row 2.xy",
            "declare `NORMAL` among the pixel shader's inputs too",
        ),
        (
            "float2 a : A; float2 b : B;",
            "float2 b : B; float2 a : A;",
            "reads `B` in row 1.xy, but",
            "in the vertex shader's order: `SV_Position`, `A`, `B`",
        ),
        (
            "float3 a : A; float2 b : B;",
            "float2 a : A; float2 b : B;",
            "reads `B` in row 1.zw, but",
            "declare `A` as `float3` in both",
        ),
        (
            "float4 a : A;",
            "bool f : SV_IsFrontFace; float4 a : A;",
            "reads `A` in row 2.xyzw, but",
            "declare `SV_IsFrontFace` after the other inputs",
        ),
        (
            "float a : A; float b : B;",
            "float a : A; noperspective centroid float b : B;",
            "writes it in row 1.y",
            "the same interpolation modifiers",
        ),
        (
            "float3 n : NORMAL;",
            "float3 n : NORMALS;",
            "does not write",
            "did you mean `NORMAL` in row 1.xyz?",
        ),
        (
            "",
            "float4x4 m : WORLD;",
            "reads `WORLD` in row 1.xyzw, which",
            "add it to the vertex shader's outputs",
        ),
        ("float a : A;", "float2 a : A;", "as `float2` in row 1.xy, but", "the same type"),
        ("int a : A;", "uint a : A;", "writes `int` in row 1.x", "the same type"),
        ("float a : A;", "min16float a : A;", "as `min16float`", "the same type"),
    ] {
        reports(1, pair(written, read, &[])).says(problem).says(fix);
    }
}

#[test]
fn a_report_points_at_both_declarations_and_is_a_lint() {
    let run = pair("int a : A;", "float a : A;", &[]);
    run.says("ps.hlsl:1:43").says("vs.hlsl:1:42").says("read here").says("written here");
    reports(0, pair("int a : A;", "float a : A;", &["--allow", "stage-mismatch"]));
}

#[test]
fn check_links_a_file_that_is_one_pipeline() {
    let text = "#define RS \"RootFlags(0)\"
        float4 vs(out float2 uv : UV) : SV_Position { uv = 0; return 0; }
        float4 ps(float2 uv : UV) : SV_Target { return uv.x; }\n";
    let check = |text: &str| Folder::new().with("a.hlsl", text).rootsig(&["check"]).succeeds();
    reports(1, check(text)).says("declare `SV_Position` among the pixel shader's inputs");
    reports(0, check(&format!("{text}float4 other_ps() : SV_Target {{ return 0; }}")));
}

#[test]
fn source_in_a_folder_is_linked_beside_a_compiled_pipeline() {
    let compiled = |name| fs::read(fixture("shaders/stages").join(name)).unwrap();
    let text = "float4 vs() : SV_Position { return 0; }
        float4 ps(float4 p : SV_Position, float f : FOG) : SV_Target { return f; }\n";
    let folder = Folder::new().with("all/a.hlsl", text);
    reports(1, verify(&folder, &["all"]));
    let folder = folder.with("all/vs.cso", compiled("vs.dxbc"));
    reports(1, verify(&folder.with("all/ps.cso", compiled("ps.dxbc")), &["all"]));
}

#[test]
fn a_stage_is_linked_though_its_first_variant_is_a_library() {
    let folder = stages(POSITION, "float f : FOG;")
        .with("rootsig.toml", "[variants]\na = { define = [\"RAYS\"] }\nb = {}\n");
    let rays = "[shader(\"raygeneration\")] void cast() {}";
    folder.write(
        "ps.hlsl",
        format!("#ifdef RAYS\n{rays}\n#else\n{}#endif\n", folder.text("ps.hlsl")),
    );
    reports(1, verify(&folder, &["vs.hlsl", "ps.hlsl"])).says("in variant `b`");
}

#[test]
fn notes_on_a_stage_keep_their_place_among_the_inputs() {
    let folder = Folder::new()
        .with("vs.hlsl", "[RootSignature(\"CBV(b0)\")] float4 vs() : SV_Position { return 0; }")
        .with("more/cs.hlsl", "[RootSignature(\"UAV(u5)\")] [numthreads(1, 1, 1)] void cs() {}");
    let said = folder.rootsig(&["verify", "vs.hlsl", "more"]).succeeds().stderr;
    assert!(said.find("CBV(b0)").unwrap() < said.find("UAV(u5)").unwrap(), "{said}");
}

#[test]
fn check_links_the_pipelines_in_the_settings() {
    let folder = stages(POSITION, "float f : FOG;").with("a.rootsig", "RootFlags(0)");
    reports(0, folder.rootsig(&["check"]).succeeds());
    reports(1, folder.with("rootsig.toml", PIPELINE).rootsig(&["check"]).succeeds());
}

#[test]
fn where_rows_are_not_sure_only_names_and_types_count() {
    for arguments in [["--profile=5_1"], ["--compiler-args=-pack-optimized"]] {
        reports(0, pair("float3 n : NORMAL; float2 t : UV;", "float2 t : UV;", &arguments));
        reports(1, pair("float3 n : NORMAL;", "float2 t : UV;", &arguments))
            .says("reads `UV`, which");
        reports(1, pair("float2 t : UV;", "int2 t : UV;", &arguments));
    }
    reports(0, pair("vec3 n : NORMAL; float2 t : UV;", "float2 t : UV; float3 n : NORMAL1;", &[]));
    reports(1, pair("vec3 n : NORMAL;", "float2 t : UV;", &[]));
    reports(0, pair("Unknown more;", "float2 t : UV;", &[]));
    // Only `-enable-16bit-types` compiles the first, and then the second is as narrow.
    reports(0, pair("float16_t a : A; float b : B;", "half a : A; float b : B;", &[]));
}

#[test]
fn a_missing_header_may_choose_a_structs_fields() {
    let folder = stages(
        &format!("{POSITION}\n#ifdef FOGGY\nfloat f : FOG;\n#endif\n"),
        &format!("{POSITION} float f : FOG;"),
    );
    let folder = folder.with("a.rootsig", "RootFlags(0)").with("rootsig.toml", PIPELINE);
    reports(1, folder.rootsig(&["check"]).succeeds());
    folder.write("vs.hlsl", format!("#include \"gone.h\"\n{}", folder.text("vs.hlsl")));
    reports(0, folder.rootsig(&["check"]).succeeds());
}

#[test]
fn a_mesh_shader_links_by_semantic_and_exact_type() {
    for (count, read) in [
        (0, "float2 b : B; float4 p : SV_Position;"),
        (1, "float b : B;"),
        (1, "uint i : SV_PrimitiveID;"),
    ] {
        let folder = stages(&format!("{POSITION} float3 a : A; float2 b : B;"), read);
        reports(count, verify(&folder, &["ms.hlsl", "ps.hlsl"]));
    }
}

#[test]
fn fxcs_shaders_and_their_source_get_the_same_verdicts() {
    let folder = with_fxc_stages();
    for (entries, problem) in [
        ("vs hs ds gs ps", None),
        ("ps vs", None),
        // The stage between them is not given.
        ("vs hs ps_skips", None),
        ("vs ps_skips", Some("reads `TEXCOORD` in row 1.xy, but the vertex")),
        ("vs hs ds ps_skips", Some("in row 1.xy, but the domain")),
        ("vs gs ps_skips", Some("in row 1.xy, but the geometry")),
        ("vs hs ds_bare ps", Some("does not declare `CENTER`, which the hull")),
    ] {
        for pattern in ["*.dxbc", "stages.hlsl#*"] {
            let paths: Vec<String> =
                entries.split(' ').map(|it| pattern.replace('*', it)).collect();
            let run = verify(&folder, &paths.iter().map(String::as_str).collect::<Vec<_>>());
            reports(problem.iter().count(), run).says(problem.unwrap_or_default());
        }
    }
    // FXC has tessellation factors in other components than DXC.
    reports(0, verify(&folder, &["hs.dxbc", "stages.hlsl#ds"]));
}

#[test]
fn dxcs_shader_links_to_source() {
    let vertex = fs::read(fixture("shaders/pipeline-vs.dxil")).unwrap();
    for (count, read) in
        [(0, "float4 p : SV_Position; float2 uv : TEXCOORD;"), (1, "float2 uv : TEXCOORD;")]
    {
        let folder = stages("", read).with("vs.dxil", &vertex);
        let signature = "--source=RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), SRV(t0)";
        reports(count, folder.rootsig(&["verify", "vs.dxil", "ps.hlsl", signature]).succeeds());
    }
}

#[test]
fn bindings_flattens_structs_and_says_what_is_unknown() {
    let text = "struct Base { float2 uv : UV; };
        struct Pair { uint2 a : IGNORED; float b[2]; };
        struct In : Base { Pair pair : DATA3; vec3 n : NORMAL; float w : WEIGHT; };
        float4 main(In i, uint view : SV_ViewID) : SV_Position { return 0; }";
    let folder = Folder::new().with("a.hlsl", text);
    let module = folder.rootsig(&["bindings", "a.hlsl", "--format", "json"]).succeeds().json();
    let input = |semantic: &str, index: u32, data_type: &str, row: Option<u32>| json!({"semantic": semantic, "index": index, "type": data_type, "row": row, "col": row.map(|_| 0)});
    let expected = json!([
        input("UV", 0, "float2", Some(0)),
        input("DATA", 3, "uint2", Some(1)),
        input("DATA", 4, "float", Some(2)),
        input("DATA", 5, "float", Some(3)),
        input("WEIGHT", 0, "float", None),
        {"semantic": "NORMAL", "index": null, "type": null, "row": null, "col": null},
    ]);
    assert_eq!(module["shaders"][0]["inputs"], expected);
    folder.rootsig(&["pack", "a.hlsl"]).exits(1).says("`NORMAL` is not understood");
}

#[test]
fn source_is_packed_as_dxc_packed_it() {
    let cases = fs::read_to_string(fixture("shaders/packing/cases.jsonl")).unwrap();
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let path = fixture(&format!("shaders/packing/{}.hlsl", case["id"].as_str().unwrap()));
        for (strategy, sides) in case["layouts"].as_object().unwrap() {
            let mut arguments =
                vec!["pack", path.to_str().unwrap(), "--format=json", "--strategy", strategy];
            arguments
                .extend(line.contains("16bit").then_some("--compiler-args=-enable-16bit-types"));
            let packed = Folder::new().rootsig(&arguments).succeeds().json();
            for (side, starts) in sides.as_object().unwrap() {
                let elements = packed[side]["elements"].as_array().unwrap().iter();
                let got: Value =
                    elements.map(|it| json!([it["start_row"], it["start_col"]])).collect();
                assert_eq!(&got, starts, "{} {strategy} {side}", case["id"]);
            }
        }
    }
}

#[test]
fn pack_needs_one_entry_point() {
    let folder = with_fxc_stages();
    folder.rootsig(&["pack", "stages.hlsl"]).exits(1).says("put `#` and the name of one");
    let run = folder.rootsig(&["pack", "stages.hlsl", "-E", "vs"]).succeeds();
    assert!(run.text().contains("vertex output: 3 rows"), "{}", run.text());
}

#[test]
fn a_huge_array_is_unknown_rather_than_listed() {
    reports(0, pair("float a[4000000000] : A;", "float a : A7;", &[]));
}

#[test]
fn a_system_value_is_not_suggested_for_another_semantic_in_its_row() {
    let run = verify(&stages(POSITION, "float4 a : INDEX;"), &["vs.hlsl", "ps.hlsl"]);
    reports(1, run).says("add it to the vertex shader's outputs");
}
