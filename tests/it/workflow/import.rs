//! A file of any form opens as text to edit, and text without its headers is still shown.

use rootsig::diagnostic::{Code, Report};
use rootsig::{Compat, Options};
use rootsig_ide::{Imported, Preview, import};
use rootsig_input::{Input, Request};

use crate::support::{Folder, compile};

fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Imported, Vec<Report>> {
    import(Input::new(name, bytes), Request::default())
}

/// The blob that an imported text gives, with the options that came with it.
fn saved(imported: &Imported, name: Option<&str>) -> Vec<u8> {
    let mut request = Request::default();
    (request.target, request.compat) = (imported.version, imported.compat);
    Preview::new(&Input::new("", &*imported.text), &request, name).unwrap().signature.container()
}

#[test]
fn what_is_wrong_with_a_blob_comes_with_its_text() {
    let mut blob = compile("CBV(b0)").container();
    let sound = open("a.bin", &*blob).unwrap();
    assert!(sound.reports.is_empty() && sound.note.is_none());
    blob[4] ^= 1;
    let damaged = open("a.bin", blob).unwrap();
    assert_eq!(damaged.reports.iter().map(|it| it.code).collect::<Vec<_>>(), [Code::WrongDigest]);
    assert!(damaged.note.unwrap().contains("other bytes"));
}

#[test]
fn a_blob_that_only_dxc_accepts_gives_its_own_bytes() {
    let mut options = Options::default();
    options.compat = Compat::Dxc;
    let blob = rootsig::compile("CBV(b4294967295)", &options).unwrap().container();
    assert_eq!(saved(&open("a.bin", &*blob).unwrap(), None), blob);
}

#[test]
fn each_array_of_a_generated_header_gives_its_own_bytes() {
    let folder = Folder::new()
        .with("a.rootsig", "// rootsig: target = 1.0\nCBV(b0)")
        .with("b.rootsig", "SRV(t0)");
    let header = folder.rootsig(&["compile", "--all", ".", "--emit", "cpp", "-o", "-"]).succeeds();
    let imported = open("all.hpp", header.stdout).unwrap();
    assert_eq!(imported.version, None);
    for (file, name) in [("a.rootsig", "a_blob"), ("b.rootsig", "b_blob")] {
        let blob = folder.rootsig(&["compile", file, "-o", "-"]).succeeds().stdout;
        assert_eq!(saved(&imported, Some(name)), blob);
    }
}

#[test]
fn only_a_text_about_shaders_is_source() {
    for (name, text, opens) in [
        ("a.hlsl", " \r\n", false),
        ("a.bin", "", false),
        ("notes.txt", "Buy milk (two pints).", false),
        ("README.md", "# Title\n[a link](b)", false),
        ("main.cpp", "#include <cstdio>\nint main() { return 0; }", false),
        ("package.json", "{\"name\": \"a\"}", false),
        ("a.hlsl", "// To do", true),
        ("a.txt", "// Mine\nCBV(b0, spase = 1)", true),
        ("a.h", "#define RS \"CBV(b0)\"", true),
        ("a.txt", "cbuffer Pass : register(b0) { float x; };", true),
    ] {
        assert_eq!(open(name, text).is_ok(), opens, "{name}: {text}");
    }
}

#[test]
fn a_missing_header_matters_only_if_it_leaves_a_gap() {
    let preview = |literals: &str| {
        let text = format!("#include \"common.hlsli\"\n[RootSignature({literals})] void f() {{}}");
        let built = Preview::new(&Input::new("", text), &Request::default(), None);
        built.map(|it| it.signature.rts0()).map_err(|errors| errors[0].code)
    };
    assert_eq!(preview("\"CBV(b0)\""), Ok(compile("CBV(b0)").rts0()));
    assert_eq!(preview("\"CBV(b0), \" COMMON"), Err(Code::MissingInclude));
    assert_eq!(preview("\"CBV(t0)\""), Err(Code::WrongRegister));
}
