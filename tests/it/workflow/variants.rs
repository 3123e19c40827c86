//! `[variants]` in `rootsig.toml`

use super::{check_as_json, findings};
use crate::support::{Folder, compile};

const SHADER: &str = r#"#define S_(x) #x
#define S(x) S_(x)
#ifndef BONES
#define BONES 1
#endif
[RootSignature("SRV(t0), SRV(t" S(BONES) ")")] void main() {}
"#;

fn project(variants: &str) -> Folder {
    Folder::new().with("rootsig.toml", format!("[variants]\n{variants}")).with("a.hlsl", SHADER)
}

#[test]
fn a_mistake_is_reported_once_with_the_variants_that_have_it() {
    let folder = project(
        "static = {}\nskinned = { define = ['BONES=0'] }\nmorphed = { define = ['BONES=0'] }",
    );
    let report = check_as_json(&folder, &["."]).exits(1).says("checked 1 signature").json();
    let message = report["message"].as_str().unwrap();
    assert!(message.starts_with("in variants `skinned`, `morphed`: "), "{message}");
}

#[test]
fn a_mistake_of_every_variant_names_none() {
    let folder = project("a = {}\nb = { target = '1.0' }").with("b.rootsig", "CBV(b0), CBV(b0)");
    let report = check_as_json(&folder, &["."]).exits(1).json();
    assert_eq!(report["notes"], serde_json::json!(["every variant has this"]));
}

#[test]
fn a_variant_has_its_own_profile_and_target() {
    let source = "#if __SHADER_TARGET_MINOR >= 6\n#define RS \"CBV(b0, flags = DATA_STATIC)\"\n\
                  #else\n#define RS \"CBV(b0)\"\n#endif\n";
    let folder = project("old = { profile = 'cs_6_0', target = '1.0' }\nnew.profile = 'cs_6_6'")
        .with("a.hlsl", source);
    assert_eq!(findings(&folder, &["."]), [""; 0]);
    folder.rootsig(&["check", ".", "--profile", "cs_6_6"]).says("in variant `old`");
}

#[test]
fn one_variant_can_be_chosen() {
    let folder = project("near = { define = ['BONES=0'] }\nfar = { define = ['BONES=7'] }");
    folder.rootsig(&["check", ".", "--variant", "far"]).succeeds();
    let blob = folder.rootsig(&["compile", "a.hlsl", "--variant", "far"]).succeeds().stdout;
    assert_eq!(blob, compile("SRV(t0), SRV(t7)").container());
    folder.rootsig(&["compile", "a.hlsl", "--variant", "naer"]).exits(1).says("`near`");
}

#[test]
fn a_malformed_variant_is_an_error() {
    for variant in ["a = 1", "a = { defines = ['X'] }", "a = { target = '2.0' }"] {
        assert_eq!(findings(&project(variant), &["."]), ["rootsig.toml:2 error config"]);
    }
}
