//! `bindings`, `verify`, `infer` and `explain` of source.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, fixture};

const TWO_STAGES: &str = "\
#define RS \"CBV(b0), DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_PIXEL)\"
cbuffer Frame : register(b0) { float4x4 view; };
Texture2D albedo : register(t0);
[RootSignature(RS)] float4 vs(uint i : SV_VertexID) : SV_Position { return view[i]; }
[RootSignature(RS)] float4 ps() : SV_Target { return albedo.Load(0); }
";

fn two_stages() -> Folder {
    Folder::new().with("a.hlsl", TWO_STAGES)
}

#[test]
fn source_binds_what_its_compiled_shader_does() {
    for name in ["fits/pixel", "fits/vertex", "fits/bindless"] {
        let [read, recorded] = ["hlsl", "dxil"].map(|extension| {
            let path = fixture(&format!("shaders/{name}.{extension}"));
            let arguments = ["bindings", path.to_str().unwrap(), "--format", "json"];
            let mut module = Folder::new().rootsig(&arguments).succeeds().json();
            let resources = module["shaders"][0]["resources"].as_array_mut().unwrap();
            resources.sort_by_key(|it| it["name"].to_string());
            module
        });
        assert_eq!(read, recorded, "{name}");
    }
}

#[test]
fn a_librarys_source_gets_the_verdict_of_its_container() {
    let libraries = fixture("shaders/libraries");
    let folder =
        Folder::new().with("local.rootsig", fs::read(libraries.join("local.rootsig")).unwrap());
    for line in fs::read_to_string(libraries.join("cases.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let strings =
            |key: &str| case[key].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let path = libraries.join(format!("{}.hlsl", case["id"].as_str().unwrap()));
        let mut arguments = vec!["verify", path.to_str().unwrap(), "--message-format", "short"];
        arguments.extend(strings("args"));
        let run = folder.rootsig(&arguments).exits(if case["fits"] == true { 0 } else { 1 });
        strings("mentions").fold(run, |run, word| run.says(word));
    }
}

#[test]
fn each_entry_point_is_held_against_its_own_signature_or_the_given_one() {
    let folder = two_stages().with("short.rootsig", "CBV(b0)");
    folder.rootsig(&["verify", "a.hlsl"]).succeeds().says("verified 2 of 2 entry points");
    folder
        .rootsig(&["verify", "a.hlsl", "--signature", "short.rootsig"])
        .exits(1)
        .says("a.hlsl:3:11");
    folder.rootsig(&["verify", "a.hlsl#vs", "--signature", "short.rootsig"]).succeeds();
    folder.rootsig(&["verify", "a.hlsl", "-E", "vs", "--signature", "short.rootsig"]).succeeds();
    folder.rootsig(&["verify", "a.hlsl#ps", "--profile", "vs_6_0"]).succeeds();
    folder.rootsig(&["verify", "a.hlsl#pss"]).exits(1).says("did you mean `ps`?");
}

#[test]
fn what_is_not_verified_is_said() {
    let text = "Texture2D loose, many[N] : register(t0);
        [RootSignature(\"DescriptorTable(SRV(t0))\"), numthreads(1, 1, 1)] void a() { loose; many; }
        [numthreads(1, 1, 1)] void b() {}";
    let folder = Folder::new().with("a.hlsl", text);
    let run = folder.rootsig(&["verify", "a.hlsl"]).succeeds().says("verified 1 of 2 entry points");
    run.says("length that is not understood");
    folder.write("b.hlsl", "[numthreads(1, 1, 1)] void b() {}");
    folder.rootsig(&["verify", "b.hlsl"]).exits(1).says("`b` has no `RootSignature` attribute");
    folder.write("a.hlsl", format!("#include \"absent.hlsli\"\n{TWO_STAGES}"));
    folder.rootsig(&["verify", "a.hlsl"]).exits(1).says("missing-include");
    folder.write("a.hlsl", TWO_STAGES.trim_end_matches(['}', '\n']));
    let run = folder.rootsig(&["verify", "a.hlsl"]).succeeds().says("`ps` is never closed");
    assert!(!run.stderr.contains("unused-parameter"));
    folder.write("a.hlsl", "float helper(float x) { return x; }");
    folder.rootsig(&["bindings", "a.hlsl"]).exits(1).says("no-shader");
}

#[test]
fn an_inferred_signature_fits() {
    let folder = two_stages();
    folder.write("inferred.rootsig", folder.rootsig(&["infer", "a.hlsl"]).succeeds().stdout);
    assert!(folder.text("inferred.rootsig").contains("SRV(t0)"));
    folder.rootsig(&["verify", "a.hlsl", "--signature", "inferred.rootsig"]).succeeds();
}

#[test]
fn explain_names_each_slot() {
    let folder = two_stages().with("a.rootsig", "CBV(b0), DescriptorTable(SRV(t0))");
    let names = |arguments: &[&str]| {
        let run = folder.rootsig(&[&["explain"], arguments].concat()).succeeds();
        ["Frame", "albedo"].map(|name| run.text().contains(name))
    };
    assert_eq!(names(&["a.hlsl"]), [true, true]);
    assert_eq!(names(&["a.hlsl#RS"]), [true, true]);
    assert_eq!(names(&["a.hlsl#ps"]), [false, true]);
    assert_eq!(names(&["a.rootsig", "--shader", "a.hlsl#vs"]), [true, false]);

    folder.write("rays.hlsl", fs::read(fixture("shaders/libraries/hit-group.hlsl")).unwrap());
    assert!(folder.rootsig(&["explain", "rays.hlsl"]).succeeds().text().contains("surface"));
    assert_eq!(names(&["rays.hlsl#own"]), [false, true]);
}
