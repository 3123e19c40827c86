//! `check` over folders.

use super::{check_as_json, findings, shader};
use crate::support::Folder;

const WRONG: &str = "CBV(B0)";

fn includer(header: &str, signature: &str) -> String {
    format!("#include \"{header}\"\n[RootSignature({signature})] void main() {{}}\n")
}

#[test]
fn source_files_are_checked_and_summed_up() {
    let folder = Folder::new()
        .with("src/a.hlsl", shader(WRONG))
        .with("src/deep/B.FX", shader("RootConstants(num32BitConstants = 0, b0)"))
        .with("src/fine.rootsig", "CBV(b0)")
        .with("src/plain.hlsli", "#include \"absent.h\"\nfloat x;")
        .with("src/main.cpp", shader(WRONG))
        .with("src/package.json", "{}");
    assert_eq!(
        findings(&folder, &["src"]),
        ["src/a.hlsl:1 error wrong-register", "src/deep/B.FX:1 warning empty-parameter"]
    );
    let run = folder.rootsig(&["check", "src"]).exits(1);
    let summary = "checked 3 signatures in 4 files: 1 error, 1 warning; `--fix` can fix 1; verified 1 of 2 entry points";
    assert_eq!(run.stderr.lines().last(), Some(summary));
    assert!(run.stdout.is_empty() && !run.stderr.contains(['\r', '\x1B']));
}

#[test]
fn ignore_files_are_honoured_unless_a_file_is_named() {
    let folder = Folder::new()
        .with(".gitignore", "build/\n")
        .with("src/.ignore", "old*\n!older.rootsig\n")
        .with("src/.rootsigignore", "vendor\n");
    for name in ["build/a", "vendor/a", ".cache/a", "old", "older"] {
        folder.write(&format!("src/{name}.rootsig"), WRONG);
    }
    assert_eq!(findings(&folder, &["src"]), ["src/older.rootsig:1 error wrong-register"]);
    assert_eq!(findings(&folder, &["src/old.rootsig"]), ["src/old.rootsig:1 error wrong-register"]);
}

#[test]
fn reports_come_in_the_order_of_the_paths() {
    // More than one batch, written in a scrambled order, and slow files among quick ones.
    let name = |number: usize| format!("{}/{number:03}.hlsl", number / 100);
    let folder = Folder::new();
    for number in (0..300).map(|it| it * 7 % 300) {
        let padding = "#define A\n".repeat(if number % 16 == 0 { 2000 } else { 0 });
        folder.write(&name(number), shader(WRONG) + &padding);
    }
    let expected = (0..300).map(|number| format!("{}:1 error wrong-register", name(number)));
    assert_eq!(findings(&folder, &["."]), expected.collect::<Vec<_>>());
}

#[test]
fn a_shared_headers_mistake_is_reported_once() {
    let folder = Folder::new()
        .with("a.hlsl", includer("lib/rs.hlsli", "RS"))
        .with("effects/b.hlsl", includer("..\\LIB\\rs.hlsli", "RS"))
        .with("lib/rs.hlsli", "\n#define RS \"CBV(t0)\"\n");
    assert_eq!(findings(&folder, &["."]), ["lib/rs.hlsli:2 error wrong-register"]);
}

#[test]
fn a_macro_that_is_a_part_is_judged_only_in_the_whole() {
    let folder = Folder::new()
        .with("a.hlsli", "#define OPENING \"DescriptorTable(SRV(t0), \"\n")
        .with("b.hlsl", includer("a.hlsli", "OPENING \"UAV(u0))\""));
    folder.rootsig(&["check", "."]).succeeds().says("checked 1 signature in 2 files: 0 errors");
    assert_eq!(findings(&folder, &["a.hlsli"]), ["a.hlsli:1 error syntax"]);
}

#[test]
fn a_missing_include_only_warns() {
    let folder = Folder::new().with("a.hlsl", includer("absent.h", "RS"));
    assert_eq!(findings(&folder, &["."]), ["a.hlsl:1 warning missing-include"]);
    folder.rootsig(&["check", ".", "--deny", "missing-include"]).exits(1);
}

#[test]
fn a_file_that_cannot_be_read_does_not_hide_the_others() {
    let folder = Folder::new().with("a.hlsl", "f\0l\0o\0a\0t").with("b.rootsig", WRONG);
    assert_eq!(
        findings(&folder, &["absent", "."]),
        ["absent:null error io", "a.hlsl:null error encoding", "b.rootsig:1 error wrong-register"]
    );
}

#[test]
fn a_named_file_without_a_signature_fails_only_if_none_has_one() {
    let folder = Folder::new().with("plain.hlsl", "float x;").with("a.rootsig", "CBV(b0)");
    check_as_json(&folder, &["plain.hlsl"]).exits(1);
    check_as_json(&folder, &["plain.hlsl", "a.rootsig"]).succeeds();
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_not_followed() {
    let folder = Folder::new().with("src/a.rootsig", WRONG);
    std::os::unix::fs::symlink("..", folder.path("src/up")).unwrap();
    assert_eq!(findings(&folder, &["src"]), ["src/a.rootsig:1 error wrong-register"]);
}
