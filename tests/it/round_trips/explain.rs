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
            "record": {"size": 56, "stride": 64},
            "parameters": [
                {"index": 0, "element": "RootConstants", "visibility": "all", "offset": 0,
                 "cost": 3, "record_offset": 32, "registers": constants, "table_size": null,
                 "ranges": []},
                {"index": 1, "element": "DescriptorTable", "visibility": "all", "offset": 3,
                 "cost": 1, "record_offset": 48, "registers": null, "table_size": 5,
                 "ranges": [{"offset": 1, "registers": textures}]},
            ],
            "static_samplers": [],
            "stages": {"ray_tracing": [constants, textures]},
        })
    );
}
