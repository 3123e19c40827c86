//! A pass means that the work was checked, and a valid project draws no complaint.

use super::{findings, shader};
use crate::support::Folder;

const OVERLAP: &str = "CBV(b0), CBV(b0)";

fn user(header: &str) -> String {
    format!("#include \"{header}\"\n[RootSignature(RS)] void main() {{}}\n")
}

fn macro_of(text: &str) -> String {
    format!("#define RS \"{text}\"\n")
}

#[test]
fn finding_nothing_to_check_warns() {
    let folder = Folder::new().with("docs/notes.txt", "").with("src/plain.hlsl", "float x;");
    folder
        .rootsig(&["check", "docs"])
        .succeeds()
        .says("warning[nothing-checked]")
        .says("extension");
    folder.rootsig(&["check", "src"]).succeeds().says("no root signature was found in 1 file");
    folder.rootsig(&["check", "src", "--deny", "warnings"]).exits(1);
    assert!(findings(&folder, &["src", "--allow", "nothing-checked"]).is_empty());
}

#[test]
fn a_signature_that_was_not_read_whole_is_not_counted_as_checked() {
    let folder = Folder::new()
        .with("a.hlsl", "#include \"gone.h\"\n[RootSignature(\"CBV(b0), \" MORE)] void main() {}")
        .with("b.hlsl", shader("CBV(b0)"));
    let summary = "checked 1 signature in 2 files: 0 errors, 1 warning; 1 signature not checked";
    folder.rootsig(&["check", "."]).succeeds().says(summary);
    let quiet = ["a.hlsl", "--allow", "missing-include"];
    assert_eq!(findings(&folder, &quiet), ["a.hlsl:null warning nothing-checked"]);
}

#[test]
fn slang_and_a_projects_own_extensions_are_read() {
    let folder = Folder::new().with("rootsig.toml", "extensions = ['sl', '*.Vert.txt']");
    for name in ["a.slang", "b.SL", "c.vert.txt", "d.txt", "e.glsl"] {
        folder.write(name, shader(OVERLAP));
    }
    let found = findings(&folder, &["."]);
    assert_eq!(found, ["a.slang", "b.SL", "c.vert.txt"].map(|it| format!("{it}:1 error overlap")));
}

#[test]
fn broken_settings_do_not_pass_for_having_no_extensions() {
    let folder = Folder::new()
        .with("src/rootsig.toml", "extensions = 'sl'")
        .with("src/a.sl", shader(OVERLAP));
    assert_eq!(findings(&folder, &["."]), ["src/rootsig.toml:1 error config"]);
}

#[test]
fn two_functions_of_one_name_are_ambiguous_unless_they_agree() {
    let folder = Folder::new()
        .with("differ.hlsl", shader("CBV(b0)") + &shader("CBV(b1)"))
        .with("agree.hlsl", shader("CBV(b0)").repeat(2));
    folder.rootsig(&["decompile", "differ.hlsl", "-E", "main"]).exits(1).says("is ambiguous");
    folder.rootsig(&["decompile", "agree.hlsl", "-E", "main"]).succeeds();
}

#[test]
fn a_header_that_needs_its_includers_macros_is_judged_through_them() {
    let body = "#ifndef RS\n#error define RS first\n#endif\n[RootSignature(RS)] void main() {}\n";
    let folder = Folder::new()
        .with("src/body.hlsli", body)
        .with("src/a.hlsl", macro_of("CBV(b0)") + "#include \"body.hlsli\"");
    for input in ["src", "src/body.hlsli"] {
        let run = folder.rootsig(&["check", input, "--deny", "warnings"]).succeeds();
        assert!(run.stderr.starts_with("checked 1 signature"), "{}", run.stderr);
    }
    folder.rootsig(&["list", "src"]).succeeds();

    folder.write("src/b.hlsl", macro_of(OVERLAP) + "#include \"body.hlsli\"");
    for input in ["src", "src/body.hlsli"] {
        assert_eq!(findings(&folder, &[input]), ["src/b.hlsl:1 error overlap"]);
    }
}

#[test]
fn so_is_one_whose_own_include_only_its_includers_find() {
    let folder = Folder::new()
        .with("common/body.hlsli", user("config.h"))
        .with("a/config.h", macro_of("CBV(b0)"))
        .with("b/config.h", macro_of("CBV(b1)"));
    for name in ["a/main.hlsl", "b/main.hlsl"] {
        folder.write(name, "#include \"../common/body.hlsli\"");
    }
    let run = folder.rootsig(&["check", "."]).succeeds();
    assert_eq!(
        run.stderr,
        "checked 1 signature in 3 files: 0 errors, 0 warnings; verified 2 of 2 entry points\n"
    );
}

#[test]
fn so_is_a_macro_that_no_attribute_uses() {
    let folder = Folder::new().with("rs.hlsli", "#define RS \"CBV(b0), \" EXTRA\n").with(
        "a.hlsl",
        "#define EXTRA \"SRV(t0)\"\n#include \"rs.hlsli\"\n".to_owned() + &shader("UAV(u0)"),
    );
    assert_eq!(findings(&folder, &["."]), [""; 0]);
    folder.write(
        "b.hlsl",
        "#define EXTRA \"CBV(b0)\"\n#include \"rs.hlsli\"\n".to_owned() + &shader("UAV(u0)"),
    );
    assert_eq!(findings(&folder, &["."]), ["b.hlsl:1 error overlap"]);
}

#[test]
fn without_an_includer_the_header_is_at_fault() {
    let folder = Folder::new().with("body.hlsli", "[RootSignature(RS)] void main() {}");
    assert_eq!(findings(&folder, &["."]), ["body.hlsli:1 error not-a-string"]);
}

#[test]
fn a_missing_header_with_one_match_is_used_unless_something_is_written() {
    let folder =
        Folder::new().with("inc/rs.h", macro_of(OVERLAP)).with("post/a.hlsl", user("rs.h"));
    for input in [".", "post/a.hlsl"] {
        assert_eq!(findings(&folder, &[input]), ["inc/rs.h:1 error overlap"]);
    }
    assert_eq!(folder.rootsig(&["list", "."]).succeeds().stderr, "");
    folder.rootsig(&["compile", "post/a.hlsl"]).exits(1).says("missing-include");
}

#[test]
fn a_header_with_two_matches_is_reported_once_with_a_folder_to_add() {
    let folder = Folder::new()
        .with("one/rs.h", macro_of("CBV(b0)"))
        .with("two/rs.h", macro_of("CBV(b1)"))
        .with("a.hlsl", user("rs.h"))
        .with("b.hlsl", user("RS.h"));
    assert_eq!(findings(&folder, &["."]), ["a.hlsl:1 warning missing-include"]);
    folder.rootsig(&["check", "."]).says("`-I one`").says("2 signatures not checked");
}

#[test]
fn a_branch_that_some_shader_takes_is_reported_once_and_as_an_error() {
    let header = format!("#ifdef CONSOLE\n{}#endif\n", macro_of(OVERLAP));
    let folder = Folder::new().with("rs.hlsli", header);
    assert_eq!(findings(&folder, &["."]), ["rs.hlsli:2 warning untaken-branch"]);
    folder.write("a.hlsl", "#define CONSOLE\n".to_owned() + &user("rs.hlsli"));
    assert_eq!(findings(&folder, &["."]), ["rs.hlsli:2 error overlap"]);
}

#[test]
fn a_missing_header_that_may_hold_the_attribute_warns() {
    for attribute in ["MESH_SIGNATURE [numthreads(1, 1, 1)]", "SIGNATURE(2)\n"] {
        let source = format!("#include \"gone.h\"\n{attribute} void main() {{}}");
        let folder = Folder::new().with("a.hlsl", source).with("b.hlsl", shader("CBV(b0)"));
        assert_eq!(
            findings(&folder, &[".", "--allow", "unchecked-shader"]),
            ["a.hlsl:1 warning missing-include"]
        );
    }
}

#[test]
fn a_slip_in_the_marks_after_a_keyword_hides_no_signature() {
    for slip in [
        r#"[RootSignature"CBV(b0)")] void main() {}"#,
        r#"[RootSignature = "CBV(b0)"] void main() {}"#,
        r#"LocalRootSignature own { "CBV(b0)" };"#,
        r#"GlobalRootSignature = { "CBV(b0)" };"#,
        r#"GlobalRootSignature all("CBV(b0)");"#,
        r#"#define RS = "CBV(b0)""#,
    ] {
        let folder = Folder::new().with("a.hlsl", slip).with("b.hlsl", shader("CBV(b0)"));
        let found = findings(&folder, &[".", "--allow", "unchecked-shader"]);
        assert!(found.len() == 1 && found[0].starts_with("a.hlsl:1"), "{slip}: {found:?}");
    }
}

#[test]
fn a_header_that_was_only_guessed_is_not_fixed() {
    let header = macro_of("CBV(b0, spcae = 1)");
    let folder = Folder::new().with("a/a.hlsl", user("rs.h")).with("b/rs.h", &header);
    folder.rootsig(&["check", ".", "--fix"]).exits(1).says("suggestion");
    assert_eq!(folder.text("b/rs.h"), header);
    folder.rootsig(&["check", ".", "--fix", "-Ib"]).succeeds().says("fixed 1");
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_is_an_error() {
    let folder = Folder::new().with("a.hlsl", shader("CBV(b0)"));
    std::os::unix::fs::symlink("gone.hlsl", folder.path("b.hlsl")).unwrap();
    assert_eq!(findings(&folder, &["."]), ["b.hlsl:null error io"]);
}
