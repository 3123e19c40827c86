//! `// rootsig: target = …`, by which text carries its version.

use rootsig::Version::{self, V1_0, V1_1, V1_2};

use super::rts0;
use crate::support::Folder;

const TABLE: &str = "DescriptorTable(SRV(t0))";

#[track_caller]
fn assert_version(folder: &Folder, line: &str, version: Version) {
    let arguments: Vec<&str> =
        ["compile", "--emit", "rts0"].into_iter().chain(line.split(' ')).collect();
    assert_eq!(folder.rootsig(&arguments).succeeds().stdout, rts0(TABLE, version), "{line}");
}

#[test]
fn decompiled_text_compiles_to_the_same_version() {
    for version in [V1_0, V1_1, V1_2] {
        let folder = Folder::new().with("a.bin", rts0(TABLE, version));
        folder.rootsig(&["decompile", "a.bin", "-o", "a.rootsig"]).succeeds();
        folder.rootsig(&["decompile", "a.bin", "--define", "RS", "-o", "a.hlsli"]).succeeds();
        folder.rootsig(&["fmt", "--check", "a.rootsig", "a.hlsli"]).succeeds();
        assert_version(&folder, "a.rootsig", version);
        assert_version(&folder, "a.hlsli", version);
    }
}

#[test]
fn the_comment_wins_over_the_settings_and_the_flag_over_it() {
    let folder = Folder::new()
        .with("rootsig.toml", "target = '1.2'")
        .with("plain.rootsig", TABLE)
        .with("a.rootsig", format!("{TABLE} // rootsig: target = 1.0"))
        .with(
            "a.hlsl",
            format!("//rootsig:target=1.0\nint x;\n[RootSignature(\"{TABLE}\")] void f() {{}}"),
        );
    assert_version(&folder, "plain.rootsig", V1_2);
    for name in ["a.rootsig", "a.hlsl"] {
        assert_version(&folder, name, V1_0);
        assert_version(&folder, &format!("{name} -T 1.1"), V1_1);
    }
}

#[test]
fn each_macro_of_a_header_keeps_its_version_wherever_it_is_used() {
    let header = format!(
        r#"
#define FIRST "{TABLE}"
// rootsig: target = 1.0
// A remark.
#define OLD "{TABLE}"
#define PLAIN "{TABLE}"
#define NEW "{TABLE}" // rootsig: target = 1.2
static const string S = "// rootsig: target = 1.0";
#define LAST "{TABLE}"
// rootsig: target = 1.2
#define JOINED "" OLD
"#
    );
    let shader =
        "#include \"a.h\"\n[RootSignature(OLD)] void f() {}\n[RootSignature(PLAIN)] void g() {}";
    let folder = Folder::new().with("a.h", header).with("a.hlsl", shader);
    let macros = [("FIRST", V1_1), ("OLD", V1_0), ("PLAIN", V1_1), ("NEW", V1_2), ("LAST", V1_1)];
    for (name, version) in macros.into_iter().chain([("JOINED", V1_0), ("f", V1_0), ("g", V1_1)]) {
        assert_version(&folder, &format!("a.hlsl#{name}"), version);
    }
}

#[test]
fn a_mistaken_directive_is_reported() {
    for (words, status, message) in [
        ("target = 1.O", 1, "error[config]: unknown version `1.O`"),
        ("target 1.0", 1, "error[config]: `target` has no `=`"),
        ("taget = 1.0", 1, "error[config]: unknown directive `taget`"),
        ("version = 1.0", 1, "error[config]: unknown directive `version`"),
        ("b0 = the camera", 0, "warning[unknown-directive]"),
    ] {
        let folder = Folder::new()
            .with("a.rootsig", format!("// rootsig: {words}\nCBV(b0)"))
            .with("a.h", format!("// rootsig: {words}\n#define RS \"CBV(b0)\""))
            .with("a.hlsl", "#include \"a.h\"");
        for name in ["a.rootsig", "a.hlsl"] {
            folder.rootsig(&["compile", name, "-o", "out"]).exits(status).says(message);
            let strict = ["compile", name, "-o", "out", "--deny", "unknown-directive"];
            folder.rootsig(&strict).exits(1);
        }
    }
    let twice = "// rootsig: target = 1.0\n// rootsig: target = 1.2\nCBV(b0)";
    Folder::new().rootsig(&["check", "-s", twice]).exits(1).says("as 1.0 and as 1.2");
}
