//! Inputs as people save them, and files that cannot be read or written.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{Folder, ROOTSIG, compile};

const SHADER: &str =
    "// Flou gaussien, écrit à Montréal\n#define RS \"CBV(b0), \" \\\n\t\"SRV(t0)\"\n";

fn blob() -> Vec<u8> {
    compile("CBV(b0), SRV(t0)").container()
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn encodings_and_line_ends_give_the_same_bytes() {
    for (name, text) in [("a.hlsl", SHADER), ("a.rootsig", "CBV(b0), // caméra\nSRV(t0)\n")] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for saved in [
            text.replace('\n', "\r").into_bytes(),
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            text.chars().map(|latin_1| latin_1 as u8).collect(),
        ] {
            let folder = Folder::new().with(name, saved);
            assert_eq!(folder.rootsig(&["compile", name]).succeeds().stdout, blob());
        }
    }
}

#[test]
fn a_shift_jis_comment_that_ends_in_a_backslash_byte_hides_no_line() {
    let saved = b"// \x95\x5c\r\n#define RS \"CBV(b0), SRV(t0)\" // \x89\xc2\x94\x5c\r\nfloat x;";
    let folder = Folder::new().with("a.hlsl", saved);
    assert_eq!(folder.rootsig(&["compile", "a.hlsl"]).succeeds().stdout, blob());
}

#[test]
fn utf16_without_a_bom_is_named() {
    let folder = Folder::new().with("a.hlsl", utf16(SHADER, u16::to_le_bytes));
    folder.rootsig(&["compile", "a.hlsl"]).exits(1).says("error[encoding]").says("BOM");
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let folder = Folder::new()
        .with("mes shaders/flou é.hlsl", "#include \"en-têtes/le signé.hlsli\"")
        .with("mes shaders/en-têtes/le signé.hlsli", SHADER);
    folder.rootsig(&["compile", "mes shaders/flou é.hlsl", "-o", "résultat 1.bin"]).succeeds();
    assert_eq!(folder.read("résultat 1.bin"), blob());
}

#[test]
fn a_failed_run_says_why_and_leaves_the_output_alone() {
    let folder = Folder::new()
        .with("out/a.bin", "old")
        .with("empty.hlsl", "")
        .with("plain.hlsl", "void main() {}")
        .with("wrong.rootsig", "CBV(t0)")
        .with("folder.hlsl/file", "")
        .with("includes.hlsl", "#include \"folder.hlsl\"\n#define RS \"CBV(b0)\"");
    for (input, cause) in [
        ("gone.hlsl", "error[io]"),
        ("empty.hlsl", "the file is empty"),
        ("plain.hlsl", "no root signature found"),
        ("wrong.rootsig", "error[wrong-register]"),
        ("folder.hlsl", "a folder"),
        ("includes.hlsl", "it is a folder, not a file"),
    ] {
        folder.rootsig(&["compile", input, "-o", "out/a.bin"]).exits(1).says(input).says(cause);
        assert_eq!(folder.text("out/a.bin"), "old");
        assert_eq!(folder.path("out").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let folder = Folder::new().with("locked.bin", "old").with("folder/file", "");
    let mut permissions = fs::metadata(folder.path("locked.bin")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.bin"), permissions).unwrap();
    for (output, cause) in
        [("locked.bin", "read-only"), ("folder", "is a folder"), ("gone/a.bin", "does not exist")]
    {
        folder
            .rootsig(&["compile", "-s", "CBV(b0)", "-o", output])
            .exits(1)
            .says(output)
            .says(cause);
    }
    assert_eq!(folder.text("locked.bin"), "old");
}

/// The exit status and standard error of a `dump` whose result goes to `stdout`.
fn dump_into(stdout: impl Into<Stdio>) -> (Option<i32>, String) {
    let output =
        Command::new(ROOTSIG).args(["dump", "-s", "CBV(b0)"]).stdout(stdout).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(dump_into(writer), (Some(0), String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let (status, message) = dump_into(fs::File::options().write(true).open("/dev/full").unwrap());
    assert!(status == Some(1) && message.contains("error[io]"), "{message}");
    Folder::new()
        .rootsig(&["compile", "-s", "CBV(b0)", "-o", "/dev/full"])
        .exits(1)
        .says("error[io]");
}

#[cfg(unix)]
#[test]
fn a_device_cannot_be_included() {
    let folder = Folder::new().with("a.hlsl", "#include \"/dev/zero\"\n#define RS \"CBV(b0)\"");
    folder.rootsig(&["compile", "a.hlsl"]).exits(1).says("it is a device");
}

/// A loop of links is unreadable even to the superuser, whom permissions do not stop.
#[cfg(unix)]
#[test]
fn an_unreadable_file_is_named() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("loop.hlsl", folder.path("loop.hlsl")).unwrap();
    folder.rootsig(&["compile", "loop.hlsl"]).exits(1).says("error[io]").says("loop.hlsl");
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_stays_one() {
    let folder = Folder::new().with("real.bin", "old");
    std::os::unix::fs::symlink("real.bin", folder.path("link.bin")).unwrap();
    folder.rootsig(&["compile", "-s", "CBV(b0), SRV(t0)", "-o", "link.bin"]).succeeds();
    assert_eq!(folder.read("real.bin"), blob());
}
