//! `rootsig list`

use serde_json::json;

use crate::support::{Folder, fixture};

#[test]
fn shows_name_kind_and_place() {
    let folder =
        Folder::new().with("rt.hlsl", std::fs::read(fixture("sources/raytracing.hlsl")).unwrap());
    let run = folder.rootsig(&["list", "rt.hlsl"]).succeeds();
    let rows: Vec<Vec<&str>> =
        run.text().lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(
        rows,
        [
            ["scene", "global", "rt.hlsl:1:1"],
            ["material", "local", "rt.hlsl:2:1"],
            ["clear", "attribute", "rt.hlsl:8:2"],
            ["UnusedRS", "macro", "rt.hlsl:6:9"],
        ]
    );
}

#[test]
fn a_shared_headers_macro_is_listed_once() {
    let folder = Folder::new()
        .with("a.hlsl", "#include \"rs.hlsli\"")
        .with("b.hlsl", "#include \"rs.hlsli\"")
        .with("rs.hlsli", "#define RS \"CBV(b0)\"");
    let listed =
        folder.rootsig(&["list", "a.hlsl", "b.hlsl", "--format", "json"]).succeeds().json();
    assert_eq!(
        listed,
        json!([{"name": "RS", "kind": "macro", "file": "rs.hlsli", "line": 1, "column": 9}])
    );
    assert_eq!(folder.rootsig(&["list", "."]).succeeds().text().lines().count(), 1);
}

#[test]
fn a_signature_with_mistakes_is_still_listed() {
    let folder = Folder::new().with("a.hlsl", "#define RS \"CBV(t0\"");
    assert!(folder.rootsig(&["list", "a.hlsl"]).succeeds().text().starts_with("RS "));
}

#[test]
fn a_file_without_one_fails_only_if_nothing_is_found() {
    let folder = Folder::new().with("a.hlsl", "void main() {}").with("b.rootsig", "CBV(b0)");
    folder.rootsig(&["list", "a.hlsl"]).exits(1).says("error[no-signature]");
    folder.rootsig(&["list", "a.hlsl", "b.rootsig"]).succeeds().says("note[no-signature]");
}
