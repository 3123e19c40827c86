//! `rootsig fmt`

use super::{print, utf16};
use crate::support::{Folder, compile};

/// The file after `fmt`, which must leave nothing for a second run to do.
#[track_caller]
fn format(name: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::new().with(name, contents);
    folder.rootsig(&["fmt", name]).succeeds();
    folder.rootsig(&["fmt", "--check", name]).succeeds();
    folder.read(name)
}

#[track_caller]
fn format_hlsl(text: &str) -> String {
    String::from_utf8(format("a.hlsl", text)).unwrap()
}

#[test]
fn lays_out_text_and_keeps_its_order_spelling_and_comments() {
    let text = "// Forward pass\n\n\n  srv( space=1,t0 ),CBV(b0), // camera
DescriptorTable( /* maps */ SRV(t1),\n// output\nUAV(u0) ),";
    assert_eq!(
        print("fmt", text),
        "\
// Forward pass

srv(space = 1, t0),
CBV(b0), // camera
DescriptorTable(
    /* maps */ SRV(t1),
    // output
    UAV(u0)
),
"
    );
}

#[test]
fn a_long_range_stays_on_one_line() {
    let range = "SRV(t0, space = 2, offset = 0, numDescriptors = unbounded, \
                 flags = DESCRIPTORS_VOLATILE | DATA_VOLATILE)";
    let formatted = print("fmt", &format!("DescriptorTable({range})"));
    assert_eq!(formatted, format!("DescriptorTable(\n    {range}\n)\n"));
}

#[test]
fn lays_out_each_kind_of_declaration_and_nothing_else() {
    let shader = r#"#if 0
  #define A "CBV( b0 )," "SRV(t0)" // kept
#endif
#define B   "UAV( u0 )"
float  x ( ) ;
[RootSignature( "CBV(b0),SRV(t0)")]
void main() {}
LocalRootSignature local =
{
  "CBV( b1 )" // constants
};
"#;
    let formatted = r#"#if 0
  #define A \
      "CBV(b0), " \
      "SRV(t0)" // kept
#endif
#define B "UAV(u0)"
float  x ( ) ;
[RootSignature(
    "CBV(b0), "
    "SRV(t0)")]
void main() {}
LocalRootSignature local =
{
    "CBV(b1)" // constants
};
"#;
    assert_eq!(format_hlsl(shader), formatted);
}

#[test]
fn leaves_alone_what_it_cannot_rewrite_safely() {
    let shader = r#"#define MACRO "CBV( b0 )," MORE
#define COMMENT "CBV( b0 )," /* why */ "SRV(t0)"
#define INNER_COMMENT "CBV( b0 ) /* why */"
#define FRAGMENT "DescriptorTable( SRV(t0),"
#define ESCAPE "CBV( \x62" "0 )"
#define FUNCTION(x) "CBV( b0 )"
#define OTHER "some  (text)"
// [RootSignature("CBV( b0 )")]
"#;
    assert_eq!(format_hlsl(shader), shader);
}

#[test]
fn a_second_signature_on_a_line_is_left_alone() {
    let second = r#" void a() {} [RootSignature("CBV(b0),SRV(t0)")] void b() {}"#;
    assert_eq!(
        format_hlsl(&format!("[RootSignature(\"UAV(u0),SRV(t0)\")]{second}")),
        format!("[RootSignature(\n    \"UAV(u0), \"\n    \"SRV(t0)\")]{second}")
    );
}

#[test]
fn keeps_the_encoding_and_line_ends() {
    let files = [
        ("a.rootsig", "// é 😀\nCBV( b0 ),SRV(t0) // é\n", "// é 😀\nCBV(b0),\nSRV(t0) // é\n"),
        (
            "a.hlsl",
            "// é 😀\n#define RS \"CBV( b0 ),SRV(t0)\" // é\n",
            "// é 😀\n#define RS \\\n    \"CBV(b0), \" \\\n    \"SRV(t0)\" // é\n",
        ),
    ];
    let ways_to_save: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        // Latin-1.
        |text| text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect(),
    ];
    for (name, before, after) in files {
        for (index, save) in ways_to_save.iter().enumerate() {
            assert_eq!(format(name, save(before)), save(after), "{name} {index}");
        }
    }
}

#[test]
fn check_points_at_the_first_change_and_writes_nothing() {
    let folder = Folder::new().with("s/a.rootsig", "CBV( b0)\n").with("s/b.rootsig", "CBV(b0)\n");
    let run = folder.rootsig(&["fmt", "--check", "s", "--message-format", "short"]).exits(1);
    assert_eq!(run.says("a.rootsig:1:5: error[stale]").stderr.lines().count(), 1);
    assert_eq!(folder.text("s/a.rootsig"), "CBV( b0)\n");
}

#[test]
fn a_file_that_cannot_be_read_stays_as_it_is_and_stops_no_other() {
    let blob = compile("CBV(b0)").container();
    let folder = Folder::new()
        .with("a.rootsig", "CBV( b0")
        .with("b.bin", &blob)
        .with("c.rootsig", "CBV( b0)");
    folder.rootsig(&["fmt", "a.rootsig", "b.bin", "c.rootsig"]).exits(1).says("`decompile`");
    assert_eq!((folder.text("a.rootsig"), folder.read("b.bin")), ("CBV( b0".to_owned(), blob));
    assert_eq!(folder.text("c.rootsig"), "CBV(b0)\n");
}

#[test]
fn checking_shows_what_would_change() {
    let folder =
        Folder::new().with("a.rootsig", "CBV(b0),SRV(t0),\nUAV(u0),\nUAV(u1),\nUAV( u2 )\n");
    assert_eq!(
        folder.rootsig(&["fmt", "--check", "a.rootsig"]).exits(1).text(),
        "--- a.rootsig\n+++ a.rootsig\n\
         @@ -1 +1,2 @@\n-CBV(b0),SRV(t0),\n+CBV(b0),\n+SRV(t0),\n\
         @@ -4 +5 @@\n-UAV( u2 )\n+UAV(u2)\n"
    );
}
