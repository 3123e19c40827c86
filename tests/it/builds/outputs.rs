use super::edit;
use crate::support::{Folder, ROOTSIG, compile};

#[test]
fn many_inputs_go_to_a_folder() {
    let folder =
        Folder::new().with("a.rootsig", "CBV(b0)").with("sub/b.v2.hlsl", "#define RS \"SRV(t0)\"");
    folder
        .rootsig(&[
            "compile",
            "a.rootsig",
            "sub/b.v2.hlsl",
            "--out-dir",
            "out/new",
            "--depfile",
            "all.d",
        ])
        .succeeds();
    assert_eq!(folder.read("out/new/a.bin"), compile("CBV(b0)").container());
    assert_eq!(folder.read("out/new/b.v2.bin"), compile("SRV(t0)").container());
    assert_eq!(folder.text("all.d"), "out/new/a.bin: a.rootsig\nout/new/b.v2.bin: sub/b.v2.hlsl\n");
    folder
        .rootsig(&["compile", "a.rootsig", "sub/b.v2.hlsl", "-o", "one.bin"])
        .exits(2)
        .says("--out-dir");
}

#[test]
fn two_inputs_for_one_output_are_refused() {
    let folder = Folder::new().with("a/blur.rootsig", "CBV(b0)").with("b/Blur.rootsig", "CBV(b1)");
    folder
        .rootsig(&["compile", "a/blur.rootsig", "b/Blur.rootsig", "--out-dir", "out"])
        .exits(2)
        .says("would both be written");
    assert!(!folder.path("out").exists());
}

#[test]
fn one_bad_input_leaves_every_output_alone() {
    let folder = Folder::new()
        .with("a.rootsig", "CBV(b0)")
        .with("b.rootsig", "CBV(t0)")
        .with("c.rootsig", "SVR(t0)")
        .with("out/a.bin", "kept");
    folder
        .rootsig(&["compile", "a.rootsig", "b.rootsig", "c.rootsig", "--out-dir", "out"])
        .exits(1)
        .says("b.rootsig")
        .says("c.rootsig");
    assert_eq!(folder.text("out/a.bin"), "kept");
}

#[test]
fn source_is_never_overwritten_but_a_blob_converts_in_place() {
    let folder = Folder::new()
        .with("a.hlsl", "#include \"a.h\"")
        .with("a.h", "#define RS \"CBV(b0)\"")
        .with("a.bin", compile("CBV(b0)").container());
    folder.rootsig(&["compile", "a.hlsl", "-o", "./a.hlsl"]).exits(2).says("is an input");
    folder
        .rootsig(&["compile", "a.hlsl", "--emit", "c", "--out-dir", "."])
        .exits(2)
        .says("is an input");
    folder.rootsig(&["compile", "a.bin", "-T", "1.2", "-o", "a.bin"]).succeeds();
    assert_eq!(
        rootsig::read::container(&folder.read("a.bin"), &Default::default()).unwrap().version(),
        rootsig::Version::V1_2
    );
}

#[test]
fn check_fails_on_a_stale_file_and_writes_nothing() {
    let folder = Folder::new().with("a.rootsig", "CBV(b0)");
    let write = ["compile", "a.rootsig", "--emit", "c", "-o", "a.h"];
    let check = [&write[..], &["--check"]].concat();
    folder.rootsig(&check).exits(1).says("error[stale]");
    folder.rootsig(&write).succeeds();
    let with_crlf = folder.text("a.h").replace('\n', "\r\n");
    folder.write("a.h", &with_crlf);
    folder.rootsig(&check).succeeds();
    folder.write("a.rootsig", "CBV(b1)");
    folder.rootsig(&check).exits(1).says("out of date");
    assert_eq!(folder.text("a.h"), with_crlf);
}

const ODD_HEADER: &str = "my sdk/$1 #2 é.hlsli";

fn odd_project() -> Folder {
    Folder::new()
        .with("a.hlsl", format!("#include \"{ODD_HEADER}\""))
        .with(ODD_HEADER, "#define RS \"CBV(b0)\"")
}

#[test]
fn a_depfile_escapes_paths_and_lists_the_settings() {
    let folder = odd_project().with("rootsig.toml", "");
    folder.rootsig(&["compile", "a.hlsl", "-o", "a b.bin", "--depfile", "a.d"]).succeeds();
    assert_eq!(
        folder.text("a.d"),
        "a\\ b.bin: a.hlsl \\\n  my\\ sdk/$$1\\ \\#2\\ é.hlsli \\\n  rootsig.toml\n"
    );
}

#[test]
fn a_path_that_make_would_obey_is_refused() {
    let folder = Folder::new().with("a; echo.rootsig", "CBV(b0)");
    folder
        .rootsig(&["compile", "a; echo.rootsig", "-o", "a.bin", "--depfile", "a.d"])
        .exits(1)
        .says("a depfile cannot hold");
    assert!(!folder.path("a.bin").exists());
}

#[test]
fn a_list_has_each_path_as_it_is() {
    let folder = odd_project().with("a=b; c.hlsl", "#include \"a.hlsl\"");
    let list = ["-o", "a.bin", "--depfile", "a.txt", "--depfile-format", "list"];
    folder.rootsig(&[&["compile", "a=b; c.hlsl", "-E", "RS"], &list[..]].concat()).succeeds();
    assert_eq!(folder.text("a.txt"), format!("a=b; c.hlsl\na.hlsl\n{ODD_HEADER}\n"));

    if cfg!(unix) {
        folder.write("a\nb.rootsig", "CBV(b0)");
        let run = folder.rootsig(&[&["compile", "a\nb.rootsig"], &list[..]].concat());
        run.exits(1).says("a depfile cannot hold");
    }
}

#[test]
#[ignore = "needs make and ninja"]
fn make_and_ninja_read_the_depfile() {
    let command = format!("'{ROOTSIG}' compile a.hlsl -o a.bin --depfile a.d");
    let tools = [
        ("make", "Makefile", format!("a.bin:\n\t{command}\n-include a.d\n"), "up to date"),
        (
            "ninja",
            "build.ninja",
            format!("rule rs\n  command = {command}\n  depfile = a.d\nbuild a.bin: rs a.hlsl\n"),
            "no work to do",
        ),
    ];
    for (tool, name, script, idle) in tools {
        let folder = odd_project().with(name, script);
        folder.run(tool, &[]).succeeds();
        assert!(folder.run(tool, &[]).succeeds().text().contains(idle), "{tool}");
        edit(&folder, ODD_HEADER, "#define RS \"CBV(b1)\"");
        folder.run(tool, &[]).succeeds();
        assert_eq!(folder.read("a.bin"), compile("CBV(b1)").container(), "{tool}");
    }
}

#[test]
fn a_compiled_shader_is_not_replaced_by_its_signature() {
    let library = std::fs::read(crate::support::fixture("shaders/library.dxil")).unwrap();
    let folder = Folder::new().with("rays.bin", &library);
    folder
        .rootsig(&["compile", "rays.bin", "-E", "scene", "--out-dir", "."])
        .exits(2)
        .says("is an input");
    assert_eq!(folder.read("rays.bin"), library);
}

#[test]
fn an_unchanged_output_still_gets_a_new_time() {
    let folder = Folder::new().with("a.bin", compile("CBV(b0)").container());
    let file = std::fs::File::options().write(true).open(folder.path("a.bin")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    folder.rootsig(&["compile", "-s", "CBV(b0)", "-o", "a.bin"]).succeeds();
    assert!(file.metadata().unwrap().modified().unwrap() > std::time::UNIX_EPOCH);
    assert_eq!(folder.read("a.bin"), compile("CBV(b0)").container());
}

#[test]
fn in_a_folder_the_prefix_comes_before_each_name() {
    let folder = Folder::new().with("sky.rootsig", "CBV(b0)");
    folder
        .rootsig(&[
            "compile",
            "sky.rootsig",
            "--emit",
            "rust",
            "--prefix",
            "game",
            "--out-dir",
            "out",
        ])
        .succeeds();
    assert!(folder.text("out/sky.rs").contains("GAME_SKY_B0_INDEX"));
}

#[test]
fn commands_that_print_text_can_write_it_but_not_over_their_input() {
    let shader = "Texture2D t : register(t0);\n[RootSignature(\"DescriptorTable(SRV(t0))\")]\n\
        float4 main() : SV_Target { return t.Load(0); }";
    let folder = Folder::new().with("a.hlsl", shader);
    for command in ["decompile", "explain", "infer"] {
        assert_eq!(folder.rootsig(&[command, "a.hlsl", "-o", "out"]).succeeds().text(), "");
        assert_eq!(folder.read("out"), folder.rootsig(&[command, "a.hlsl"]).stdout);
        folder.rootsig(&[command, "a.hlsl", "-o", "a.hlsl"]).exits(2);
    }
}

#[test]
fn a_check_fails_on_a_generated_file_whose_source_is_gone() {
    for (kind, extension) in [
        ("container", "bin"),
        ("rts0", "rts0"),
        ("llvm-ir", "ll"),
        ("c", "h"),
        ("d3d12", "d3d12.h"),
        ("cpp", "hpp"),
        ("rust", "rs"),
    ] {
        let folder = Folder::new().with(&format!("out/own.{extension}"), "the user's");
        for name in ["a", "a_old", "sub/b"] {
            folder.write(&format!("in/{name}.rootsig"), "CBV(b0)");
        }
        let run = |input, more: &[&str]| {
            let arguments = ["compile", input, "--emit", kind, "--out-dir", "out"];
            folder.rootsig(&[&arguments[..], &["--message-format", "short"], more].concat())
        };
        run("in", &[]).succeeds();
        run("in", &["--check"]).succeeds();
        run("in/a.rootsig", &["--check"]).succeeds();

        std::fs::remove_dir_all(folder.path("in/sub")).unwrap();
        run("in", &["--check"]).exits(1).says(&format!("b.{extension}")).says("source is gone");
        run("in/a.rootsig", &["--check"]).succeeds();
        std::fs::rename(folder.path("in/a_old.rootsig"), folder.path("in/a_old.txt")).unwrap();
        run("in/a.rootsig", &["--check"]).exits(1).says(&format!("a_old.{extension}"));
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_leaves_all_of_its_files_or_none() {
    use std::os::unix::process::ExitStatusExt;

    const COUNT: usize = 3000;
    let folder = Folder::new();
    (0..COUNT).for_each(|n| folder.write(&format!("in/{n}.rootsig"), "CBV(b0)"));
    let names = || std::fs::read_dir(folder.path("out")).into_iter().flatten().flatten();
    // A run may end before the signal comes.
    let is_interrupted = || {
        _ = std::fs::remove_dir_all(folder.path("out"));
        let mut command = std::process::Command::new(ROOTSIG);
        command.args(["compile", "in", "--out-dir", "out"]).current_dir(folder.path(""));
        let mut child = crate::support::spawn(&mut command);
        while names().next().is_none() {
            if child.try_wait().unwrap().is_some() {
                return false;
            }
        }
        folder.run("sh", &["-c", &format!("kill -INT {}", child.id())]);
        child.wait().unwrap().signal() == Some(2)
    };
    assert!((0..10).any(|_| is_interrupted()));
    assert!(names().all(|it| it.path().extension().is_some_and(|it| it == "bin")));
    assert!([0, COUNT].contains(&names().count()));
}
