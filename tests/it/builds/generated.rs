use std::collections::HashSet;

use crate::support::{Folder, compile, fixture};

/// What the constants of `material.rootsig` must be, worked out from Direct3D's rules.
const MATERIAL: [(&str, u32); 16] = [
    ("PARAMETER_COUNT", 4),
    ("B1_INDEX", 0),
    ("B1_COUNT", 3),
    ("B1_RECORD_OFFSET", 32),
    ("T0_SPACE2_INDEX", 1),
    ("T0_SPACE2_RECORD_OFFSET", 48),
    ("TABLE_T0_INDEX", 2),
    ("TABLE_T0_RECORD_OFFSET", 56),
    ("TABLE_T0_SIZE", 10),
    ("T0_COUNT", 4),
    ("U0_OFFSET", 4),
    ("B2_OFFSET", 8),
    ("TABLE_T0_SPACE1_INDEX", 3),
    ("TABLE_T0_SPACE1_RECORD_OFFSET", 64),
    ("RECORD_SIZE", 72),
    ("RECORD_STRIDE", 96),
];

fn generate(kind: &str, output: &str) -> (Folder, Vec<u8>) {
    let (folder, input) = (Folder::new(), fixture("builds/material.rootsig"));
    folder.rootsig(&["compile", input.to_str().unwrap(), "--emit", kind, "-o", output]).succeeds();
    (folder, compile(&std::fs::read_to_string(input).unwrap()).container())
}

#[test]
#[ignore = "needs cc and c++"]
fn the_header_compiles_as_c_and_as_cpp() {
    let (folder, blob) = generate("c", "material.h");
    let checks: String = MATERIAL
        .map(|(name, value)| format!("if (MATERIAL_{name} != {value}) return 1;\n"))
        .concat();
    let write =
        "return fwrite(MATERIAL_BLOB, 1, MATERIAL_BLOB_SIZE, stdout) != sizeof MATERIAL_BLOB;";
    let includes = "#include <stdio.h>\n#include \"material.h\"\n#include \"material.h\"\n";
    folder.write("main.c", format!("{includes}int main(void) {{\n{checks}{write}\n}}\n"));
    for (compiler, language, standard) in [("cc", "c", "-std=c89"), ("c++", "c++", "-std=c++17")] {
        let strict = ["-x", language, standard, "-Wall", "-Wextra", "-pedantic", "-Werror"];
        folder.run(compiler, &[&strict[..], &["main.c", "-o", "main"]].concat()).succeeds();
        assert_eq!(folder.run(folder.path("main"), &[]).succeeds().stdout, blob);
        folder
            .run(compiler, &[&strict[..], &["-c", "material.h", "-o", "alone.o"]].concat())
            .succeeds();
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine has not")]
fn the_rust_compiles_without_warnings() {
    let (folder, blob) = generate("rust", "material.rs");
    let checks: String =
        MATERIAL.map(|(name, value)| format!("assert_eq!(MATERIAL_{name}, {value});\n")).concat();
    let write =
        "std::io::Write::write_all(&mut std::io::stdout(), material::MATERIAL_BLOB).unwrap();";
    folder.write(
        "main.rs",
        format!("mod material;\ninclude!(\"material.rs\");\nfn main() {{\n{checks}{write}\n}}\n"),
    );
    folder.run("rustc", &["--edition", "2024", "-D", "warnings", "main.rs"]).succeeds();
    assert_eq!(folder.run(folder.path("main"), &[]).succeeds().stdout, blob);
}

#[test]
fn the_output_is_the_same_everywhere() {
    for (kind, name) in [("c", "material.h"), ("rust", "material.rs")] {
        let expected = snapbox::Data::read_from(&fixture("builds").join(name), None).raw();
        snapbox::assert_data_eq!(generate(kind, name).0.text(name), expected);
    }
}

#[test]
fn names_are_unique() {
    let signature = compile(
        "CBV(b0, visibility = SHADER_VISIBILITY_VERTEX), DescriptorTable(), DescriptorTable(),
         RootConstants(b0, num32BitConstants = 1, visibility = SHADER_VISIBILITY_PIXEL),
         DescriptorTable(CBV(b0), visibility = SHADER_VISIBILITY_HULL), CBV(b0, space = 1)",
    );
    let header = signature.c_header("p");
    let names: Vec<&str> = header
        .lines()
        .filter_map(|line| line.strip_prefix("#define ")?.split(' ').next())
        .collect();
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
    for name in [
        "P_B0_VERTEX_INDEX",
        "P_B0_PIXEL_COUNT",
        "P_TABLE_B0_HULL_INDEX",
        "P_B0_SPACE1_INDEX",
        "P_TABLE_2_INDEX",
    ] {
        assert!(names.contains(&name), "{name} is not in {names:?}");
    }
}

#[test]
fn no_prefix_breaks_out_into_code() {
    let signature = compile("CBV(b0)");
    for (prefix, name) in [
        ("a */ exit(1); /*\n", "A_EXIT_1"),
        ("3d-größe", "RS_3D_GR_E"),
        ("__", "ROOT_SIGNATURE"),
        ("blurPass", "BLUR_PASS"),
    ] {
        assert_eq!(
            signature.c_header(prefix),
            signature.c_header("X").replace("X_", &format!("{name}_"))
        );
        assert_eq!(
            signature.rust_module(prefix),
            signature.rust_module("X").replace("X_", &format!("{name}_"))
        );
    }
}

#[test]
fn the_prefix_is_given_or_the_entry_or_the_file() {
    let folder = Folder::new().with("sky box.hlsl", "#define MainRS \"CBV(b0)\"");
    for (arguments, name) in [
        (&[][..], "SKY_BOX"),
        (&["-E", "MainRS"], "MAIN_RS"),
        (&["-E", "MainRS", "--prefix", "own"], "OWN"),
    ] {
        let run = folder
            .rootsig(&[&["compile", "sky box.hlsl", "--emit", "c"], arguments].concat())
            .succeeds();
        assert!(run.text().contains(&format!("#define {name}_B0_INDEX 0u")), "{}", run.text());
    }
    folder.rootsig(&["compile", "sky box.hlsl", "--emit", "c", "--prefix", "a b"]).exits(2);
}
