//! Blobs as C arrays.

use crate::support::{Folder, compile, fixture};

const TEXT: &str = "CBV(b0),\nSRV(t1)\n";

fn list(bytes: &[u8], spell: impl Fn(u8) -> String) -> String {
    bytes.iter().map(|&byte| spell(byte)).collect::<Vec<_>>().join(", ")
}

fn hex(bytes: &[u8]) -> String {
    list(bytes, |byte| format!("{byte:#04x}"))
}

#[test]
fn every_usual_way_to_write_an_array_is_read() {
    let signature = compile(TEXT);
    let blob = signature.container();
    let bytes = hex(&blob);
    let words = blob.as_chunks().0.iter().map(|&word| format!("{:#x}u,", u32::from_le_bytes(word)));
    let headers = [
        signature.c_header("blur"),
        format!(
            "#if 0\n; it's a \"listing {{ 68, 88 }}\n#endif\nconst BYTE g[] =\r\n{{\r\n{bytes}\r\n}};"
        ),
        format!("unsigned char g[] = {{ {bytes} }};\nunsigned int g_len = {};", blob.len()),
        format!("static const DWORD g[{}] = {{ {} }};", blob.len() / 4, words.collect::<String>()),
        format!("const char g[] = {{ {} }};", list(&blob, |byte| (byte as i8).to_string())),
        format!("constexpr std::array<uint8_t, SIZE> g = {{{{ /* blob */ {bytes} }}}};"),
        format!("alignas(4) const uint8_t g[SIZE] __attribute__((used)) {{ {bytes} }};"),
        format!("const uint32_t spirv[] = {{ 0x07230203, 1 }};\nconst BYTE g[] = {{ {bytes} }};"),
        format!("const BYTE g[] = {{ {} }};", hex(&signature.rts0())),
        format!("  {bytes}\n"),
    ];
    for header in headers {
        let run = Folder::new().with("blob.h", &header).rootsig(&["decompile", "blob.h"]);
        assert_eq!(run.text(), TEXT, "{header}\n{}", run.stderr);
    }
}

#[test]
fn an_array_is_chosen_by_name() {
    let array =
        |name, text| format!("const BYTE {name}[] = {{ {} }};\n", hex(&compile(text).container()));
    let folder = Folder::new().with("rs.h", array("g_a", "CBV(b0)") + &array("g_b", "CBV(b1)"));
    folder.rootsig(&["decompile", "rs.h"]).exits(1).says("`g_a`, `g_b`");
    assert_eq!(folder.rootsig(&["decompile", "rs.h#g_b"]).text(), "CBV(b1)\n");
    assert_eq!(folder.rootsig(&["decompile", "rs.h", "-E", "g_a"]).text(), "CBV(b0)\n");
    assert_eq!(
        folder.rootsig(&["list", "rs.h"]).text(),
        "g_a  c-arrays  rs.h:1:12\ng_b  c-arrays  rs.h:2:12\n"
    );
}

#[test]
fn a_subobject_is_chosen_inside_a_librarys_array() {
    let library = std::fs::read(fixture("shaders/library.dxil")).unwrap();
    let folder = Folder::new()
        .with("lib.h", format!("const BYTE g_lib[] = {{ {} }};", hex(&library)))
        .with("lib.dxil", library);
    let listed = folder.rootsig(&["list", "lib.dxil", "--format", "json"]).json();
    let name = listed[1]["name"].as_str().unwrap();
    assert_eq!(
        folder.rootsig(&["dump", "lib.h#g_lib", "-E", name]).succeeds().text(),
        folder.rootsig(&["dump", "lib.dxil", "-E", name]).text()
    );
    let shaders = folder.rootsig(&["bindings", "lib.dxil", "--format", "json"]).json();
    let function = shaders["shaders"][0]["name"].as_str().unwrap();
    folder.rootsig(&["bindings", &format!("lib.h#{function}")]).succeeds();
}

#[test]
fn a_header_that_shaders_include_stays_hlsl() {
    let array = format!("const BYTE g[] = {{ {} }};\n", hex(&compile("CBV(b9)").container()));
    for other in ["static const uint table[] = { 1, 2, 3 };\n", &array] {
        let folder = Folder::new().with("shared.h", format!("{other}#define RS \"CBV(b0)\""));
        assert_eq!(folder.rootsig(&["decompile", "shared.h"]).text(), "CBV(b0)\n");
    }
}

#[test]
fn a_damaged_array_is_an_error_at_its_place() {
    let blob = compile(TEXT).container();
    let cases = [
        (format!("{}, 0x100 }};", hex(&blob[..8])), "rs.h:2:49: error[malformed]: expected a byte"),
        (hex(&blob[..20]), "the file ends before the array does"),
        (format!("{} }};", hex(&blob[..40])), "rs.h#g: error[malformed]: DXBC, at byte offset 24"),
    ];
    for (list, message) in cases {
        let folder = Folder::new().with("rs.h", format!("const BYTE g[] = {{\n{list}"));
        folder.rootsig(&["dump", "rs.h", "--message-format", "short"]).exits(1).says(message);
    }
}
