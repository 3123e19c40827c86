//! No output replaces what the run read, and a file that is rewritten stays the same file.

use std::fs;

use crate::support::{Folder, compile, fixture};

const SHADER: &str = "#include \"common.h\"\n[RootSignature(RS)] void main() {}\n";
const HEADER: &str = "#define RS \"CBV(b0), SRV(t0), UAV(u0)\"\n";
const UNTIDY: &str = "CBV( b0 )";

/// A project in which any command finds its inputs.
fn project() -> Folder {
    let folder = Folder::new()
        .with("mesh.hlsl", SHADER)
        .with("common.h", HEADER)
        .with("common.hlsl", "#define RS \"CBV(b1)\"")
        .with("rootsig.toml", "# settings")
        .with(".rootsigignore", "old/")
        .with("sub/.gitignore", "new/")
        .with("sub/a.rootsig", "CBV(b0)")
        .with("a.dxil", fs::read(fixture("shaders/pipeline-ps.dxil")).unwrap());
    let fitting = folder.rootsig(&["infer", "a.dxil", "--define", "FITS"]).succeeds();
    let json = folder.rootsig(&["inspect", "a.dxil", "--format", "json"]).succeeds();
    folder
        .with("fits.h", fitting.stdout)
        .with("fits.hlsl", "#include \"fits.h\"")
        .with("a.json", json.stdout)
}

/// Runs a command line that must be refused, and leave a file as it was.
#[track_caller]
fn assert_keeps(folder: &Folder, file: &str, command: &str) {
    let before = folder.read(file);
    let run = folder.rootsig(&command.split(' ').collect::<Vec<_>>());
    assert_eq!(run.says("cannot be an output too").status, Some(2), "{command}");
    assert_eq!(folder.read(file), before, "{command}");
}

#[test]
fn no_command_replaces_what_it_read() {
    let folder = project();
    for (files, command) in [
        ("mesh.hlsl common.h rootsig.toml", "compile mesh.hlsl -o FILE"),
        ("mesh.hlsl common.h rootsig.toml", "compile mesh.hlsl -o new.bin --depfile FILE"),
        ("fits.hlsl fits.h rootsig.toml", "attach a.dxil --signature fits.hlsl -o FILE"),
        (".rootsigignore sub/.gitignore", "compile sub --out-dir out --depfile FILE"),
        ("a.json", "assemble a.json -o FILE"),
        ("mesh.hlsl common.h", "dxc -T rootsig_1_1 -E RS mesh.hlsl -Fh FILE"),
        ("mesh.hlsl common.h", "dxc -T rootsig_1_1 -E RS mesh.hlsl -Fo new.bin -Fe FILE"),
        ("fits.hlsl fits.h", "dxc -dumpbin a.dxil -setrootsignature fits.hlsl -Fo FILE"),
        ("a.dxil", "dxc -dumpbin a.dxil -Qstrip_rootsignature -Fh FILE"),
    ] {
        for file in files.split(' ') {
            assert_keeps(&folder, file, &command.replace("FILE", &format!("sub/../{file}")));
        }
    }
    assert!(!folder.path("new.bin").exists());
}

#[test]
fn one_inputs_output_does_not_replace_anothers_header() {
    let folder = project();
    assert_keeps(&folder, "common.h", "compile common.hlsl mesh.hlsl --emit c --out-dir .");
    assert!(!folder.path("mesh.h").exists());
}

#[test]
fn a_header_that_holds_a_shader_is_not_edited_as_one() {
    let folder = project();
    let strip = ["dxc", "-dumpbin", "a.dxil", "-Qstrip_rootsignature", "-Fh", "shader.h"];
    folder.rootsig(&strip).succeeds();
    let before = folder.read("shader.h");
    assert_ne!(folder.rootsig(&["strip", "shader.h", "-o", "shader.h"]).status, Some(0));
    assert_eq!(folder.read("shader.h"), before);
}

#[test]
fn a_hard_link_is_the_same_file() {
    let folder = project();
    fs::hard_link(folder.path("common.h"), folder.path("other.h")).unwrap();
    assert_keeps(&folder, "common.h", "compile mesh.hlsl --emit c -o other.h");
}

#[test]
fn a_file_on_standard_input_is_an_input() {
    let folder = Folder::new().with("a.rootsig", "CBV(b0)");
    let run = std::process::Command::new(crate::support::ROOTSIG)
        .args(["compile", "-", "-o"])
        .arg(folder.path("a.rootsig"))
        .stdin(fs::File::open(folder.path("a.rootsig")).unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&run.stderr).contains("standard input"), "{run:?}");
    assert_eq!(folder.text("a.rootsig"), "CBV(b0)");
}

#[test]
fn two_outputs_cannot_be_one_file_whether_it_is_there_or_not() {
    for name in ["common.hlsl", "new.bin"] {
        let folder = project();
        let before = fs::read(folder.path(name)).ok();
        let roundabout = format!("sub/../{name}");
        let run = folder.rootsig(&["compile", "mesh.hlsl", "-o", name, "--depfile", &roundabout]);
        run.exits(2).says("two outputs");
        assert_eq!(fs::read(folder.path(name)).ok(), before);
    }
}

#[test]
fn an_output_that_cannot_be_written_keeps_the_others_from_changing() {
    let folder = project().with("old.bin", "old");
    folder.rootsig(&["compile", "mesh.hlsl", "-o", "old.bin", "--depfile", "none/a.d"]).exits(1);
    assert_eq!(folder.text("old.bin"), "old");
}

#[test]
fn hard_links_survive_growing_and_shrinking() {
    let folder = Folder::new().with("a.rootsig", "").with("a.bin", "");
    fs::hard_link(folder.path("a.rootsig"), folder.path("b.rootsig")).unwrap();
    fs::hard_link(folder.path("a.bin"), folder.path("b.bin")).unwrap();
    for (text, command) in [(UNTIDY, &["fmt"][..]), ("CBV(b0, spcae = 1)", &["check", "--fix"])] {
        folder.write("a.rootsig", text);
        folder.rootsig(&[command, &["a.rootsig"]].concat()).succeeds();
        assert_ne!(folder.text("a.rootsig"), text);
        assert_eq!(folder.text("b.rootsig"), folder.text("a.rootsig"));
    }
    for text in ["CBV(b0)", "CBV(b1), SRV(t0)", "UAV(u0)", "UAV(u1)"] {
        folder.rootsig(&["compile", "-s", text, "-o", "a.bin"]).succeeds();
        assert_eq!(folder.read("b.bin"), compile(text).container());
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;
    use crate::support::ROOTSIG;

    #[test]
    fn a_rewritten_file_keeps_its_owner_and_mode() {
        let folder = Folder::new().with("a.rootsig", UNTIDY);
        let path = folder.path("a.rootsig");
        // Only the superuser can give a file away; for others, the mode is still tested.
        let _ = chown(&path, Some(1234), Some(5678));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        let facts = || fs::metadata(&path).map(|it| [it.uid(), it.gid(), it.mode()]).unwrap();
        let before = facts();
        folder.rootsig(&["fmt", "a.rootsig"]).succeeds();
        assert_ne!(folder.text("a.rootsig"), UNTIDY);
        assert_eq!(facts(), before);
    }

    #[test]
    fn a_chain_of_links_is_followed_even_to_no_file() {
        let folder = Folder::new().with("sub/keep", "");
        symlink("sub/second", folder.path("first")).unwrap();
        symlink("../real.bin", folder.path("sub/second")).unwrap();
        for text in ["CBV(b0)", "CBV(b1)"] {
            folder.rootsig(&["compile", "-s", text, "-o", "first"]).succeeds();
            assert_eq!(folder.read("real.bin"), compile(text).container());
            assert!(folder.path("first").is_symlink() && folder.path("sub/second").is_symlink());
        }
    }

    #[test]
    fn links_hide_nothing_from_the_guard() {
        let folder = project();
        symlink("common.h", folder.path("link.h")).unwrap();
        assert_keeps(&folder, "common.h", "compile mesh.hlsl -o link.h");
        symlink("new.bin", folder.path("new.d")).unwrap();
        let both = ["compile", "mesh.hlsl", "-o", "new.bin", "--depfile", "new.d"];
        folder.rootsig(&both).exits(2).says("two outputs");
        symlink("loop", folder.path("loop")).unwrap();
        folder.rootsig(&["compile", "mesh.hlsl", "-o", "loop"]).exits(1).says("loop of");
    }

    #[test]
    fn a_log_that_a_stream_goes_to_is_added_to() {
        for (path, stream) in
            [("/dev/stderr", 2), ("/dev/stdout", 1), ("/dev/fd/2", 2), ("/dev/fd/3", 3)]
        {
            let folder = Folder::new().with("log", "earlier\n");
            let script =
                format!("\"$0\" compile -s 'CBV(b0)' --emit llvm-ir -o {path} {stream}>>log");
            folder.run("sh", &["-c", &script, ROOTSIG]).succeeds();
            assert_eq!(folder.text("log"), format!("earlier\n{}", compile("CBV(b0)").llvm_ir()));
        }
    }
}
