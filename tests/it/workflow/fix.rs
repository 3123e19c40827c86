//! `check --fix`

use std::fs;

use super::{shader, utf16};
use crate::support::Folder;

#[test]
fn certain_fixes_are_applied_and_the_rest_reported() {
    let folder = Folder::new().with(
        "a.hlsl",
        "#define RS \"CBV(B0, visibilty = D3D12_SHADER_VISIBILITY_PIXEL)\" \\\n  \"SRV(t0), SRV(t0)\"\n",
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
        let folder = Folder::new().with("a.hlsl", save(&text("B0")));
        folder.rootsig(&["check", "--fix", "a.hlsl"]).succeeds();
        assert_eq!(folder.read("a.hlsl"), save(&text("b0")));
    }
}

#[test]
fn a_read_only_file_is_named_and_nothing_changes() {
    let folder = Folder::new().with("a.rootsig", "CBV(B0)").with("b.rootsig", "CBV(B0)");
    let mut permissions = fs::metadata(folder.path("b.rootsig")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("b.rootsig"), permissions).unwrap();
    folder.rootsig(&["check", "--fix", "."]).exits(1).says("read-only").says("fixed 0");
    assert_eq!([folder.text("a.rootsig"), folder.text("b.rootsig")], ["CBV(B0)"; 2]);
}

#[test]
fn only_files_can_be_fixed() {
    let folder = Folder::new().with("a.hlsl", "[RootSignature(RS)] void main() {}");
    folder.rootsig(&["check", "--fix", "-"]).exits(2);
    folder.rootsig(&["check", "--fix", "-s", "CBV(B0)"]).exits(2);
    folder.rootsig(&["check", "--fix", "a.hlsl", "-DRS=\"CBV(B0)\""]).exits(1).says("fixed 0");
}

#[test]
fn a_suggestion_is_shown_and_never_made() {
    let text = "#define VIS \"SHADER_VISIBILITY_PIXEL\"\n\
                [RootSignature(\"CBV(b0, \" VIS \")\")] void main() {}";
    let folder = Folder::new().with("a.hlsl", text);
    let report = super::check_as_json(&folder, &["--fix", "a.hlsl"]).exits(1).json();
    assert_eq!(report["fixes"][0]["safe"], false);
    assert_eq!(folder.text("a.hlsl"), text);
}

/// Whatever is wrong with one use of some shared text, fixing leaves every signature that compiled
/// as it was, in every variant.
#[test]
fn fixing_one_signature_never_changes_another() {
    let pieces = [
        "SHADER_VISIBILITY_PIXEL",
        "visibility = SHADER_VISIBILITY_PIXEL",
        "space = 1",
        "1",
        "SRV(t3)",
        "SRV(t3), ",
        ", SRV(t3)",
        "DATA_STATIC",
        "",
    ];
    let frames = [
        ("CBV(b0, visibility = ", ")"),
        ("CBV(b0, ", ")"),
        ("CBV(b0, space = ", ")"),
        ("CBV(b0, flags = ", ")"),
        ("CBV(b0), ", ""),
        ("CBV(b0)", ""),
        ("", "CBV(b0)"),
        ("", ", CBV(b0)"),
        ("CBV(b0), ", ", UAV(u0)"),
    ];
    let name = |piece: usize, frame: usize| format!("{piece}/{frame}.hlsl");
    let folder = Folder::new().with("rootsig.toml", "[variants]\na = {}\nb.define = ['OTHER']");
    let mut compiled = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let other = pieces[(index + 4) % pieces.len()];
        let header =
            format!("#ifdef OTHER\n#define P \"{other}\"\n#else\n#define P \"{piece}\"\n#endif\n");
        folder.write(&format!("{index}/piece.h"), header);
        for (frame, (before, after)) in frames.iter().enumerate() {
            let text = format!("[RootSignature(\"{before}\" P \"{after}\")] void main() {{}}");
            folder.write(&name(index, frame), format!("#include \"piece.h\"\n{text}"));
            for (variant, piece) in [("a", piece), ("b", &other)] {
                let signature =
                    rootsig::compile(&format!("{before}{piece}{after}"), &Default::default());
                compiled.extend(signature.map(|it| (name(index, frame), variant, it)));
            }
        }
    }
    folder.rootsig(&["check", "--fix", "."]).exits(1);

    assert!(compiled.len() > 20);
    for (name, variant, signature) in compiled {
        let mut request = rootsig_input::Request::default();
        request.variant = Some(variant.to_owned());
        let origin = rootsig_input::Origin::File(folder.path(&name));
        let loaded = rootsig_input::Project::new(request).load(&origin);
        assert_eq!(loaded.signature, Some(signature), "{name} in {variant}");
    }
}
