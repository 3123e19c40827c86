//! A library's shader configs, and the kinds of shader in its hit groups.

use std::fs;

use crate::support::{Folder, Run, fixture};

const SHADERS: &str = r#"
static const uint WORD = 4;
struct Small { float3 color; };
struct Large { float4 color; uint depth; };
[shader("closesthit")] void shade(inout Small p, BuiltInTriangleIntersectionAttributes a) {}
[shader("miss")] void sky(inout Large p) {}
[shader("callable")] void call(inout Large p[4]) {}
TriangleHitGroup surface = { "", "shade" };
"#;

fn verify(subobjects: &str, arguments: &[&str]) -> Run {
    let folder = Folder::new().with("a.hlsl", format!("{SHADERS}{subobjects}"));
    folder.rootsig(
        &[&["verify", "a.hlsl", "--source=RootFlags(0)", "--deny=warnings"], arguments].concat(),
    )
}

#[test]
fn payloads_and_attributes_must_fit_their_config() {
    verify("RaytracingShaderConfig sizes = { 5 * WORD, 8 };", &[]).succeeds();
    verify("RaytracingShaderConfig sizes = { 4 * WORD, 8 };", &[])
        .exits(1)
        .says("the miss shader `sky` has a payload of 20 bytes, and `sizes` allows 16");
    verify("RaytracingShaderConfig sizes = { 20, 4 };", &[])
        .exits(1)
        .says("`shade` has attributes of 8 bytes, and `sizes` allows 4");
}

#[test]
fn an_associated_config_wins_over_the_default() {
    let configs = |for_group: u32| {
        format!(
            "RaytracingShaderConfig rest = {{ 20, 0 }};
            RaytracingShaderConfig own = {{ {for_group}, 8 }};
            SubobjectToExportsAssociation given = {{ \"own\", \"surface\" }};"
        )
    };
    verify(&configs(12), &[]).succeeds();
    verify(&configs(8), &[]).exits(1).says("`shade` has a payload of 12 bytes, and `own` allows 8");
}

#[test]
fn access_qualifiers_lift_the_limit_from_model_6_7() {
    let text = "struct [raypayload] Big { float4x4 m : read(caller) : write(miss); };
        [shader(\"miss\")] void far(inout Big p) {}
        RaytracingShaderConfig sizes = { 20, 8 };";
    verify(text, &["--profile=lib_6_7"]).succeeds();
    verify(text, &["--profile=lib_6_6"]).exits(1).says("`far` has a payload of 64 bytes");
}

#[test]
fn each_slot_of_a_hit_group_takes_one_kind() {
    verify("ProceduralPrimitiveHitGroup ball = { \"\", \"shade\", \"sky\" };", &[])
        .exits(1)
        .says("the hit group `ball` has the miss shader `sky` as its intersection shader");
}

/// `library.dxil`, after a change to the six words of its subobject of this kind.
fn verify_compiled(kind: u32, change: impl Fn(&mut [u32])) -> Run {
    let bytes = fs::read(fixture("shaders/library.dxil")).unwrap();
    let mut words: Vec<u32> =
        bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect();
    let is_table = |records: &[u32]| records.iter().step_by(6).eq(&[1, 2, 11, 8]);
    let table = words.windows(24).position(is_table).unwrap();
    change(words[table..].chunks_mut(6).find(|record| record[0] == kind).unwrap());
    let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    Folder::new().with("a.dxil", bytes).rootsig(&["verify", "a.dxil"]).succeeds()
}

#[test]
fn a_compiled_library_has_the_same_rules() {
    let (association, config, hit_group) = (8, 9, 11);
    verify_compiled(association, |record| (record[0], record[2], record[3]) = (config, 8, 4))
        .says("`hit` has a payload of 12 bytes")
        .says("`hit` has attributes of 8 bytes");
    verify_compiled(hit_group, |record| record.swap(3, 4))
        .says("has the closest-hit shader `hit` as its any-hit shader");
}
