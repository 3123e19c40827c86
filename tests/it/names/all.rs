//! `--all`, and inputs whose names would be the same.

use super::within;
use crate::support::{Folder, Run, compile};

const SIGNATURES: &str = r#"
#define FLAGS "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), "
#define PlainRS FLAGS "CBV(b0)"
#define TexturedRS PlainRS ", DescriptorTable(SRV(t0))"
"#;

fn shader(signature: &str, function: &str) -> String {
    format!("[RootSignature({signature})] float4 {function}() : SV_Target {{ return tint; }}\n")
}

fn project() -> Folder {
    let start = |name| {
        format!("#include \"rs.hlsli\"\ncbuffer {name} : register(b0) {{ float4 tint; }};\n")
    };
    let mesh =
        [("PlainRS", "flat"), ("TexturedRS", "lit"), ("PlainRS", "wire"), ("\"CBV(b0)\"", "bare")];
    Folder::new()
        .with("shaders/rs.hlsli", SIGNATURES)
        .with("shaders/sky.hlsl", start("Sky") + &shader("PlainRS", "main"))
        .with(
            "shaders/mesh.hlsl",
            start("Mesh") + &mesh.map(|(rs, name)| shader(rs, name)).concat(),
        )
        .with("shaders/helper.hlsl", "float twice(float x) { return 2 * x; }")
}

fn all(folder: &Folder, arguments: &[&str]) -> Run {
    folder.rootsig(&[&["compile", "--all", "--message-format", "short"], arguments].concat())
}

fn namespaces(header: &str) -> Vec<&str> {
    header
        .lines()
        .filter_map(|it| it.strip_prefix("} /* namespace ")?.strip_suffix(" */"))
        .filter(|it| !["rootsig", "match"].contains(it))
        .collect()
}

#[test]
fn a_folder_gives_each_shaders_signatures_and_each_blob_once() {
    let run = all(&project(), &["shaders", "--emit", "cpp"]).succeeds().says("skipped 2 files");
    let header = run.text();
    let mut names = namespaces(header);
    names.sort_unstable();
    assert_eq!(names, ["mesh_PlainRS", "mesh_TexturedRS", "mesh_bare", "sky"]);
    assert_eq!(header.matches("blob[] =").count(), 3);
    assert_eq!(within(header, "sky::parameter"), "Sky=0");
    assert_eq!(within(header, "mesh_PlainRS::parameter"), "Mesh=0");
}

#[test]
fn a_header_gives_each_macro_that_is_a_whole_signature() {
    let run =
        all(&project(), &["shaders/rs.hlsli", "--emit", "cpp", "--prefix", "game"]).succeeds();
    assert_eq!(namespaces(run.text()), ["game_rs_PlainRS", "game_rs_TexturedRS"]);
    let run = all(&project(), &["shaders/rs.hlsli#PlainRS", "--emit", "cpp"]).succeeds();
    assert_eq!(namespaces(run.text()), ["rs_PlainRS"]);
}

#[test]
fn a_blob_in_the_header_is_chosen_by_its_namespace() {
    let folder = project();
    all(&folder, &["shaders", "--emit", "cpp", "-o", "all.hpp"]).succeeds();
    folder.rootsig(&["dump", "all.hpp"]).exits(1).says("`mesh_TexturedRS::blob`");
    folder.rootsig(&["diff", "all.hpp#mesh_bare::blob", "-s", "CBV(b0)"]).succeeds();
}

#[test]
fn one_mistake_leaves_the_output_alone() {
    let folder =
        project().with("shaders/bad.hlsl", shader("\"CBV(t0)\"", "main")).with("all.h", "kept");
    all(&folder, &["shaders", "--emit", "c", "-o", "all.h"]).exits(1).says("bad.hlsl");
    assert_eq!(folder.text("all.h"), "kept");
    let empty = Folder::new().with("shaders/a.hlsl", "");
    all(&empty, &["shaders", "--emit", "c"]).exits(1).says("no-signature");
}

#[test]
fn the_depfile_and_the_check_cover_every_input() {
    let folder = project();
    let arguments = |last| ["shaders", "--emit", "cpp", "-o", "all.hpp", last];
    all(&folder, &arguments("--depfile=all.d")).succeeds();
    for name in ["rs.hlsli", "sky.hlsl", "mesh.hlsl", "helper.hlsl"] {
        assert_eq!(folder.text("all.d").matches(name).count(), 1, "{name}");
    }
    all(&folder, &arguments("--check")).succeeds();
    folder.write("shaders/sky.hlsl", folder.text("shaders/sky.hlsl").replace("Sky", "Dome"));
    all(&folder, &arguments("--check")).exits(1).says("out of date");
}

#[test]
fn two_inputs_never_get_the_same_names_without_a_warning() {
    let folder =
        Folder::new().with("s/a/sky.rootsig", "CBV(b0)").with("s/b/sky.rootsig", "CBV(b1)");
    for kind in ["c", "cpp", "rust"] {
        let run = all(&folder, &["s", "--emit", kind]).succeeds().says("same-names");
        assert!(run.text().to_lowercase().contains("sky_2"), "{kind}");
        all(&folder, &["s", "--emit", kind, "--deny", "same-names"]).exits(1);
        let apart = ["compile", "s", "--emit", kind, "--out-dir", kind];
        folder.rootsig(&apart).succeeds().says("same-names");
    }
    assert_eq!(folder.rootsig(&["compile", "s", "--out-dir", "bin"]).succeeds().stderr, "");

    // `A` and `TABLE_T0_INDEX`, and `A_TABLE` and `T0_INDEX`.
    let folder = Folder::new()
        .with("s/a.rootsig", "DescriptorTable(SRV(t0))")
        .with("s/a_table.rootsig", "SRV(t0)");
    all(&folder, &["s", "--emit", "c"]).says("`A_TABLE_T0_INDEX`");
    assert!(!all(&folder, &["s", "--emit", "cpp"]).stderr.contains("same-names"));
}

/// What a program must write: the blob of `sky`, which is stored under another name.
fn shared_blob() -> Vec<u8> {
    compile("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0)").container()
}

#[test]
#[ignore = "needs c++"]
fn a_shared_blob_is_an_array_under_each_name() {
    let folder = project();
    for (kind, blob) in [("c", "SKY_BLOB"), ("cpp", "sky::blob")] {
        all(&folder, &["shaders", "--emit", kind, "-o", "all.h"]).succeeds();
        let write = format!("return fwrite({blob}, sizeof {blob}, 1, stdout) != 1;");
        folder.write(
            "main.cpp",
            format!("#include <stdio.h>\n#include \"all.h\"\nint main() {{ {write} }}"),
        );
        folder.run("c++", &["-std=c++17", "-Wall", "-Werror", "main.cpp", "-o", "main"]).succeeds();
        assert_eq!(folder.run(folder.path("main"), &[]).succeeds().stdout, shared_blob());
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine has not")]
fn a_shared_blob_is_a_slice_under_each_name() {
    let main = "mod plain; mod named;
        fn main() {
            let blobs = [plain::SKY_BLOB, named::SKY_BLOB, named::sky::BLOB].concat();
            std::io::Write::write_all(&mut std::io::stdout(), &blobs).unwrap();
        }";
    let folder = project().with("main.rs", main);
    all(&folder, &["shaders", "--emit", "rust", "-o", "plain.rs"]).succeeds();
    all(&folder, &["shaders", "--emit", "rust", "--names", "-o", "named.rs"]).succeeds();
    folder.run("rustc", &["--edition", "2024", "-D", "warnings", "main.rs"]).succeeds();
    assert_eq!(folder.run(folder.path("main"), &[]).succeeds().stdout, shared_blob().repeat(3));
}
