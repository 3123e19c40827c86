//! `rootsig explain`

use serde_json::json;

use super::print;
use crate::support::Folder;

const LOCAL: &str = "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 3, b0),
    DescriptorTable(SRV(t2, numDescriptors = 4, offset = 1))";

#[test]
fn pictures_a_global_signature() {
    let text = "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS | DENY_DOMAIN_SHADER_ROOT_ACCESS),
        RootConstants(num32BitConstants = 12, b0),
        SRV(t0, space = 1, visibility = SHADER_VISIBILITY_VERTEX),
        DescriptorTable(CBV(b1, numDescriptors = 2), UAV(u0, numDescriptors = unbounded),
            visibility = SHADER_VISIBILITY_PIXEL),
        DescriptorTable(Sampler(s1, numDescriptors = 4)), StaticSampler(s0)";
    assert_eq!(
        print("explain", text),
        "\
Global root signature, version 1.1
Flags: DENY_HULL_SHADER_ROOT_ACCESS
       DENY_DOMAIN_SHADER_ROOT_ACCESS

Index  DWORD  Cost  Visibility  Parameter
0      0      12    all         RootConstants b0, 12 values
1      12     2     vertex      SRV t0 in space 1
2      14     1     pixel       DescriptorTable of unbounded size
                                  offset 0: CBV b1-b2
                                  offset 2: UAV u0-unbounded
3      15     1     all         DescriptorTable of 4 descriptors
                                  offset 0: Sampler s1-s4
-      -      0     all         StaticSampler s0
                                  ANISOTROPIC, WRAP

Cost: 16 of 64 DWORDs
[0000000000001123................................................]

Registers for vertex:
  space 0: b0 s0-s4
  space 1: t0
Registers for hull, domain:
  none (denied)
Registers for geometry, amplification, mesh, compute:
  space 0: b0 s0-s4
Registers for pixel:
  space 0: b0-b2 s0-s4 u0-unbounded
"
    );
}

#[test]
fn pictures_a_shader_record() {
    assert_eq!(
        print("explain", LOCAL),
        "\
Local root signature, version 1.1
Flags: LOCAL_ROOT_SIGNATURE

Index  DWORD  Cost  Record byte  Visibility  Parameter
0      0      3     32           all         RootConstants b0, 3 values
1      3      1     48           all         DescriptorTable of 5 descriptors
                                               offset 1: SRV t2-t5

Shader record: 56 bytes with its 32-byte identifier; stride 64

Registers for ray tracing:
  b0 t2-t5
"
    );
}

#[test]
fn the_bar_stops_at_the_budget() {
    let text = print("explain", "RootConstants(num32BitConstants = 4000000000, b0)");
    assert!(text.contains(&format!("3999999936 too many\n[{}]\n", "0".repeat(64))), "{text}");
}

#[test]
fn long_lists_of_registers_wrap() {
    let samplers: Vec<String> = (0..40).map(|it| format!("StaticSampler(s{})", 2 * it)).collect();
    let text = print("explain", &samplers.join(","));
    let registers = text.split_once("Registers for every stage:\n").unwrap().1;
    assert_eq!(registers.split_whitespace().count(), 40);
    assert!(text.lines().all(|line| line.len() <= 76), "{text}");
}

#[test]
fn json_holds_the_same_facts() {
    let constants = json!({"kind": "CBV", "space": 0, "first": 0, "last": 0});
    let textures = json!({"kind": "SRV", "space": 0, "first": 2, "last": 5});
    assert_eq!(
        Folder::new().rootsig(&["explain", "-s", LOCAL, "--format", "json"]).succeeds().json(),
        json!({
            "version": "1.1", "flags": ["LOCAL_ROOT_SIGNATURE"], "cost": 4, "max_cost": null,
            "record": {"size": 56, "stride": 64, "kind": "ray-tracing"},
            "parameters": [
                {"index": 0, "element": "RootConstants", "visibility": "all", "offset": 0,
                 "cost": 3, "record_offset": 32, "registers": constants, "table_size": null,
                 "ranges": [], "flags": null, "resources": []},
                {"index": 1, "element": "DescriptorTable", "visibility": "all", "offset": 3,
                 "cost": 1, "record_offset": 48, "registers": null, "table_size": 5,
                 "ranges": [{"offset": 1, "registers": textures, "resources": [],
                             "flags": ["DATA_STATIC_WHILE_SET_AT_EXECUTE"]}],
                 "flags": null, "resources": []},
            ],
            "static_samplers": [],
            "stages": {"ray_tracing": [constants, textures]},
        })
    );
}

#[test]
fn flags_and_sampler_state_tell_elements_apart() {
    let text = print(
        "explain",
        "CBV(b0, flags = DATA_STATIC),
         DescriptorTable(SRV(t0, flags = DESCRIPTORS_VOLATILE), UAV(u0, flags = DATA_VOLATILE)),
         StaticSampler(s0, filter = FILTER_COMPARISON_MIN_MAG_MIP_POINT,
             addressU = TEXTURE_ADDRESS_CLAMP, comparisonFunc = COMPARISON_GREATER)",
    );
    for line in [
        "CBV b0, DATA_STATIC\n",
        "SRV t0, DESCRIPTORS_VOLATILE\n",
        "UAV u0\n",
        "COMPARISON_MIN_MAG_MIP_POINT, CLAMP/WRAP/WRAP, comparisonFunc = COMPARISON_GREATER\n",
    ] {
        assert!(text.contains(line), "no {line:?} in\n{text}");
    }
}

#[test]
fn a_work_graphs_record_has_no_identifier_and_is_aligned_to_its_largest_member() {
    let record = |elements: &str, shader: &str, flags: &[&str]| {
        let source =
            format!("LocalRootSignature own = {{ \"{elements}\" }};\n{shader} void f() {{}}");
        let folder = Folder::new().with("a.hlsl", source);
        let run = folder.rootsig(&[&["explain", "a.hlsl", "--format", "json"], flags].concat());
        ["size", "stride"].map(|key| run.json()["record"][key].as_u64().unwrap())
    };
    let constant = "RootConstants(num32BitConstants = 1, b0)";
    let node = "[Shader(\"node\")]";
    assert_eq!(record(constant, node, &[]), [4, 4]);
    assert_eq!(record(&format!("SRV(t0), {constant}"), node, &[]), [12, 16]);
    assert_eq!(record(constant, "[shader(\"miss\")]", &[]), [36, 64]);
    assert_eq!(record(constant, "", &["--record", "work-graph"]), [4, 4]);
    assert_eq!(record(constant, node, &["--record", "ray-tracing"]), [36, 64]);
}
