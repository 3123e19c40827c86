//! `check --fix`

use std::fs;

use super::{shader, utf16};
use crate::support::Folder;

#[test]
fn certain_fixes_are_applied_and_the_rest_reported() {
    let folder = Folder::new().with(
        "a.hlsl",
        "#define RS \"CBV(t0, visibilty = D3D12_SHADER_VISIBILITY_PIXEL)\" \\\n  \"SRV(t0), SRV(t0)\"\n",
    );
    let before = folder.text("a.hlsl");
    folder.rootsig(&["check", "."]).exits(1);
    assert_eq!(folder.text("a.hlsl"), before);

    folder
        .rootsig(&["check", "--fix", "."])
        .exits(1)
        .says("overlap")
        .says("1 error, 0 warnings; fixed 4");
    assert_eq!(
        folder.text("a.hlsl"),
        "#define RS \"CBV(b0, visibility = SHADER_VISIBILITY_PIXEL),\" \\\n  \"SRV(t0), SRV(t0)\"\n"
    );
    folder.rootsig(&["check", "--fix", "."]).says("fixed 0");
}

#[test]
fn a_shared_header_is_mended_once() {
    let includer = "#include \"rs.h\"\n[RootSignature(RS)] void main() {}\n";
    let folder = Folder::new()
        .with("a.hlsl", includer)
        .with("b.hlsl", includer)
        .with("rs.h", "#define RS \"CBV(b0) SRV(t0)\"\n");
    folder.rootsig(&["check", "--fix", "."]).succeeds().says("fixed 1");
    assert_eq!(folder.text("rs.h"), "#define RS \"CBV(b0), SRV(t0)\"\n");
}

#[test]
fn encodings_and_line_ends_are_kept() {
    let text = |register: &str| format!("// é😀\r\n\t{}\r\n", shader(&format!("CBV({register})")));
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{FEFF}{text}").into_bytes(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| [b"// caf\xE9 \x93\xFA\x96\x7B\r\n", text.as_bytes()].concat(),
    ];
    for save in savers {
        let folder = Folder::new().with("a.hlsl", save(&text("t0")));
        folder.rootsig(&["check", "--fix", "a.hlsl"]).succeeds();
        assert_eq!(folder.read("a.hlsl"), save(&text("b0")));
    }
}

#[test]
fn a_read_only_file_is_named_and_nothing_changes() {
    let folder = Folder::new().with("a.rootsig", "CBV(t0)").with("b.rootsig", "CBV(t0)");
    let mut permissions = fs::metadata(folder.path("b.rootsig")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("b.rootsig"), permissions).unwrap();
    folder.rootsig(&["check", "--fix", "."]).exits(1).says("read-only").says("fixed 0");
    assert_eq!([folder.text("a.rootsig"), folder.text("b.rootsig")], ["CBV(t0)"; 2]);
}

#[test]
fn only_files_can_be_fixed() {
    let folder = Folder::new().with("a.hlsl", "[RootSignature(RS)] void main() {}");
    folder.rootsig(&["check", "--fix", "-"]).exits(2);
    folder.rootsig(&["check", "--fix", "-s", "CBV(t0)"]).exits(2);
    folder.rootsig(&["check", "--fix", "a.hlsl", "-DRS=\"CBV(t0)\""]).exits(1).says("fixed 0");
}
