//! Finding signatures in HLSL, and placing mistakes in the files.

use super::scan;
use crate::support::{Folder, compile, fixture};

#[track_caller]
fn gives(folder: &Folder, arguments: &[&str], text: &str) {
    let run = folder.rootsig(&[&["compile"], arguments].concat()).succeeds();
    assert_eq!((run.stdout, &*run.stderr), (compile(text).container(), ""));
}

#[track_caller]
fn only_text(hlsl: &str) -> String {
    let scan = scan(hlsl);
    let found = if scan.signatures.is_empty() { scan.macros().unwrap() } else { scan.signatures };
    assert!(scan.reports.is_empty() && found.len() == 1, "{hlsl}: {:?}", scan.reports);
    found[0].text().to_owned()
}

#[test]
fn an_engines_shader_compiles() {
    let path = fixture("sources/forward.hlsl");
    let text = |count| {
        format!(
            "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), DescriptorTable(SRV(t0, numDescriptors = {count})), StaticSampler(s0)"
        )
    };
    gives(&Folder::new(), &[path.to_str().unwrap()], &text(4));
    gives(&Folder::new(), &[path.to_str().unwrap(), "-DMATERIAL_TEXTURES=9"], &text(9));
}

#[test]
fn an_entry_is_a_function_a_subobject_or_a_macro() {
    let (folder, path) = (Folder::new(), fixture("sources/raytracing.hlsl"));
    let path = path.to_str().unwrap();
    gives(&folder, &[path, "-E", "clear"], "UAV(u1)");
    gives(&folder, &[path, "-E", "scene"], "SRV(t0), DescriptorTable(UAV(u0))");
    gives(
        &folder,
        &[path, "-E", "material"],
        "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 4, b1)",
    );
    gives(&folder, &[path, "-E", "UnusedRS"], "CBV(b7)");
    gives(&folder, &[path, "-E", "RS", "-D", "RS=CBV(b3)"], "CBV(b3)");
    folder.rootsig(&["compile", path]).exits(1).says("`scene`, `material`, `clear`");
    folder.rootsig(&["compile", path, "-E", "scnee"]).exits(1).says("did you mean `scene`?");
}

#[test]
fn every_way_to_declare_one() {
    for hlsl in [
        r#"RootSignature("CBV(b0)")"#,
        r#"[numthreads(1, 1, 1), rootsignature("CBV" "(b0)")] void main() {}"#,
        r#"[RootSignature("\x43\102V(b0)")] void main() {}"#,
        "#define RS \"CB\\\nV(\"\\ \t\r\n\"b0)\"\\",
        "#define ENTRY(rs) [RootSignature(rs)]\nENTRY(\"CBV(b0)\") void main() {}",
        "#define CAT(a, b) a##b\n[CAT(Root, Signature)(\"CBV(b0)\")] void main() {}",
        "// [RootSignature(\"SRV(t0)\")]\n#if 0\n[RootSignature(\"it's\")]\n#endif\n#define RS \"CBV(b0)\"",
        "float @ = 'unclosed; RootSignature(x); \"\n#define NAME \"blur\"\n#define RS \"CBV(b0)\"",
    ] {
        assert_eq!(only_text(hlsl), "CBV(b0)", "{hlsl}");
    }
}

#[test]
fn an_attribute_sees_a_macro_where_it_stands_and_a_name_at_the_end() {
    let hlsl = "#define RS \"CBV(b0)\"\n[RootSignature(RS)] void main() {}\n#undef RS\n#define RS \"CBV(b1)\"";
    let folder = Folder::new().with("a.hlsl", hlsl);
    gives(&folder, &["a.hlsl"], "CBV(b0)");
    gives(&folder, &["a.hlsl", "-E", "RS"], "CBV(b1)");
}

#[test]
fn a_global_subobject_cannot_be_local() {
    let folder = Folder::new()
        .with("a.hlsl", r#"GlobalRootSignature g = { "RootFlags(LOCAL_ROOT_SIGNATURE)" };"#);
    folder.rootsig(&["check", "a.hlsl"]).exits(1).says("error[local-in-global]");
}

#[test]
fn includes_are_sought_innermost_first_and_as_windows_would() {
    let folder = Folder::new()
        .with("src/a.hlsl", "#include \"LIB\\Outer.H\"\n#define RS A B C")
        .with("src/lib/outer.h", "#include \"a.h\"\n#include \"b.h\"\n#include <c.h>")
        .with("src/lib/a.h", "#define A \"CBV(b0),\"")
        .with("src/a.h", "#error too far out")
        .with("src/b.h", "#define B \"CBV(b1),\"")
        .with("sdk/b.h", "#error too far out")
        .with("sdk/c.h", "#define C \"CBV(b2)\"");
    gives(&folder, &["src/a.hlsl", "-I", "sdk", "-E", "RS"], "CBV(b0), CBV(b1), CBV(b2)");
}

#[test]
fn pragma_once_holds_across_paths_and_has_include_looks() {
    let folder = Folder::new()
        .with("lib/once.h", "#pragma once\n#ifdef SEEN\n#error twice\n#endif\n#define SEEN")
        .with("a.hlsl", "#include \"lib/once.h\"\n#include \"lib/../lib/ONCE.h\"\n\
            #if __has_include(\"lib/once.h\") && !__has_include(<gone.h>)\n#define RS \"CBV(b0)\"\n#endif");
    gives(&folder, &["a.hlsl"], "CBV(b0)");
}

#[test]
fn a_mistake_is_placed_where_it_is_spelt() {
    for (hlsl, place) in [
        ("#define RS \"CBV(b0), \\\n  SRV(u0)\"", "a.hlsl:2:7"),
        ("#define RS \"CBV(b0),\\x20SRV(u0)\"", "a.hlsl:1:29"),
        ("#define S(x) #x\n#define RS \"SRV(\" S(u0) \")\"", "a.hlsl:2:21"),
        ("#line 100 \"other\"\n/* é */ [RootSignature(\"SRV(u0)\")]", "a.hlsl:2:29"),
    ] {
        let unit = scan(hlsl);
        let found = [unit.macros().unwrap(), unit.signatures].concat();
        let (_, reports) = found.last().unwrap().compile(&Default::default());
        assert_eq!(reports[0].place.to_string(), place, "{hlsl}");
    }
}

#[test]
fn check_reports_a_shared_mistake_once_and_a_fragment_only_in_use() {
    let shader = "#include \"rs.hlsli\"\n[RootSignature(RS)] void main() {}";
    let folder = Folder::new()
        .with("a.hlsl", shader)
        .with("b.hlsl", shader)
        .with("rs.hlsli", "#define OPEN \"DescriptorTable(\"\n#define RS OPEN \"SRV(u0))\"");
    folder.rootsig(&["check", "."]).exits(1).says("error[wrong-register]").says(": 1 error,");
}

#[test]
fn a_missing_comma_is_not_added_to_a_macro_that_others_use() {
    let shared = "#define CAMERA \"CBV(b0)\"\n#define A CAMERA \", UAV(u0)\"\n";
    let folder = Folder::new().with("a.hlsl", format!("{shared}#define B CAMERA \"SRV(t0)\""));
    folder.rootsig(&["check", "--fix", "a.hlsl"]).succeeds();
    assert_eq!(folder.text("a.hlsl"), format!("{shared}#define B CAMERA \", SRV(t0)\""));
}
