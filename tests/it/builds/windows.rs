//! What is particular to Windows. `.ci/windows` runs these under Wine.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use crate::support::{Folder, ROOTSIG, compile, fixture};

const INCLUDER: &str = "#include \"sdk/../sdk/rs.h\"\n[RootSignature(RS)] void main() {}";

fn project() -> Folder {
    Folder::new().with("a.hlsl", INCLUDER).with("sdk/rs.h", "#define RS \"CBV(b0)\"")
}

fn blob() -> Vec<u8> {
    compile("CBV(b0)").container()
}

#[test]
fn wildcards_choose_inputs() {
    let folder = Folder::new();
    for name in ["a1", "A2", "-a3", "my game [1]/b", "my game [1]/deep/c", "my game 1/d"] {
        folder.write(&format!("{name}.rootsig"), "CBV(b0)");
    }
    let verbatim = format!(r"\\?\{}", folder.path("a?.rootsig").display());
    for (pattern, count) in [
        ("*.ROOTSIG", "3 files"),
        ("a?.rootsig", "2 files"),
        (r"my game [1]\*.rootsig", "1 file"),
        ("my game [1]/**/*.rootsig", "2 files"),
        (&verbatim, "2 files"),
    ] {
        folder.rootsig(&["check", pattern]).succeeds().says(&format!("in {count}"));
    }
    folder.rootsig(&["compile", "a?.rootsig", "--out-dir", "out"]).succeeds();
    assert_eq!([folder.read("out/a1.bin"), folder.read("out/A2.bin")], [blob(), blob()]);
    folder.rootsig(&["diff", "a?.rootsig"]).succeeds();
}

#[test]
fn wildcards_choose_shaders() {
    let folder = Folder::new();
    for name in ["pipeline-vs.dxil", "pipeline-ps.dxil"] {
        folder.write(name, fs::read(fixture("shaders").join(name)).unwrap());
    }
    let named = folder.rootsig(&["infer", "pipeline-ps.dxil", "pipeline-vs.dxil"]).succeeds();
    assert_eq!(folder.rootsig(&["infer", "*.dxil"]).succeeds().text(), named.text());
}

#[test]
fn a_wildcard_that_matches_nothing_fails() {
    project().rootsig(&["check", "*.fx"]).exits(1).says("no such file").says("*.fx");
}

#[test]
fn an_options_value_is_not_expanded() {
    let folder = project().with("old.bin", "old");
    folder.rootsig(&["compile", "a.hlsl", "-o", "*.bin"]).exits(1).says("*.bin");
    assert_eq!(folder.text("old.bin"), "old");
}

#[test]
fn nul_takes_any_number_of_outputs() {
    let folder = project();
    folder.rootsig(&["compile", "a.hlsl", "-o", "NUL", "--depfile", "nul"]).succeeds();
    folder.rootsig(&["dxc", "/T", "rootsig_1_1", "/E", "RS", "a.hlsl", "/Fo", "NUL"]).succeeds();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn the_console_is_given_no_binary() {
    project().rootsig(&["compile", "a.hlsl", "-o", "CON"]).exits(2).says("the result is binary");
}

#[test]
fn a_device_is_never_waited_for_as_a_header() {
    for device in ["CON", "nul"] {
        let folder =
            Folder::new().with("a.hlsl", format!("#include \"{device}\"\n#define RS \"CBV(b0)\""));
        folder.rootsig(&["compile", "a.hlsl"]).exits(1).says("it is a device");
    }
}

#[test]
fn paths_that_differ_in_case_or_a_last_dot_are_one_file() {
    let folder = project();
    for output in ["A.HLSL", r"SDK\RS.H", "a.hlsl."] {
        folder.rootsig(&["compile", "a.hlsl", "-o", output]).exits(2).says("is an input");
    }
    for depfile in ["NEW.BIN", "new.bin."] {
        let both = ["compile", "a.hlsl", "-o", "new.bin", "--depfile", depfile];
        folder.rootsig(&both).exits(2).says("two outputs");
    }
    assert_eq!(folder.text("a.hlsl"), INCLUDER);
}

#[test]
fn a_header_in_two_cases_is_fixed_once() {
    let folder = project()
        .with("b.hlsl", INCLUDER.replace("sdk/rs.h", "SDK/RS.H"))
        .with("sdk/rs.h", "#define RS \"CBV(b0, spcae = 1)\"");
    folder.rootsig(&["check", "a.hlsl", "b.hlsl"]).exits(1).says("1 error");
    folder.rootsig(&["check", "--fix", "a.hlsl", "b.hlsl"]).succeeds();
    assert_eq!(folder.text("sdk/rs.h"), "#define RS \"CBV(b0, space = 1)\"");
}

#[test]
fn a_path_may_have_over_260_characters() {
    let deep = "a-folder-with-a-long-name/".repeat(12);
    let [input, header, output] = ["a.hlsl", "sdk/rs.h", "out/a.bin"].map(|it| deep.clone() + it);
    let folder = Folder::new().with(&input, INCLUDER);
    for text in ["CBV(b1)", "CBV( b0 )"] {
        folder.write(&header, format!("#define RS \"{text}\""));
        folder.rootsig(&["compile", &input, "--out-dir", &format!("{deep}out")]).succeeds();
        assert_eq!(folder.read(&output), compile(text).container());
    }
    folder.rootsig(&["check", "."]).succeeds().says("1 signature");
    folder.rootsig(&["compile", &input, "-o", &header]).exits(2).says("is an input");
}

#[test]
fn a_depfile_has_verbatim_paths_plainly() {
    let folder = project();
    let verbatim = |name| format!(r"\\?\{}", folder.path(name).display());
    let arguments = ["compile", &verbatim("a.hlsl"), "-o", &verbatim("a.bin"), "--depfile", "a.d"];
    folder.rootsig(&arguments).succeeds();
    assert_eq!(folder.read("a.bin"), blob());
    let root = folder.path("").display().to_string().replace('\\', "/").replace(' ', "\\ ");
    assert_eq!(folder.text("a.d"), format!("{root}a.bin: {root}a.hlsl \\\n  {root}sdk/rs.h\n"));
}

/// The scratch folder, as a share of this machine.
fn share_of(folder: &Folder) -> String {
    let path = folder.path("").display().to_string();
    format!(r"\\localhost\{}", path.replacen(':', "$", 1))
}

#[test]
fn a_depfile_has_a_share_with_its_two_slashes() {
    let folder = project();
    let share = share_of(&folder);
    let root = share.replace('\\', "/").replace('$', "$$").replace(' ', "\\ ");
    for input in [format!("{share}a.hlsl"), format!(r"\\?\UNC{}a.hlsl", &share[1..])] {
        folder.rootsig(&["compile", &input, "-o", "a.bin", "--depfile", "a.d"]).succeeds();
        assert_eq!(folder.text("a.d"), format!("a.bin: {root}a.hlsl \\\n  {root}sdk/rs.h\n"));
        folder.rootsig(&["compile", &input, "-o", "a.hlsl"]).exits(2).says("is an input");
    }
}

#[test]
fn sarif_has_a_uri_for_each_kind_of_path() {
    for (path, uri) in [
        (r"sub dir\a.hlsl", "sub%20dir/a.hlsl"),
        (r"C:\no game\a.hlsl", "file:///C:/no%20game/a.hlsl"),
        (r"\\?\C:\no game\a.hlsl", "file:///C:/no%20game/a.hlsl"),
        (r"\\localhost\none\a.hlsl", "file://localhost/none/a.hlsl"),
        (r"\\?\UNC\localhost\none\a.hlsl", "file://localhost/none/a.hlsl"),
    ] {
        let log = Folder::new().rootsig(&["check", path, "--message-format", "sarif"]).exits(1);
        let place = &log.json()["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], uri);
    }
}

/// Opens a file as a program does that shares it with no other.
fn hold(folder: &Folder, name: &str) -> File {
    File::options().read(true).share_mode(0).open(folder.path(name)).unwrap()
}

#[test]
fn a_file_that_stays_held_is_named_with_the_cause() {
    for name in ["a.hlsl", "sdk/rs.h", "old.bin"] {
        let folder = project().with("old.bin", "old");
        let held = hold(&folder, name);
        let run = folder.rootsig(&["compile", "a.hlsl", "-o", "old.bin", "--depfile", "a.d"]);
        run.exits(1).says("another program has it open").says(name.trim_start_matches("sdk/"));
        drop(held);
        assert_eq!(folder.text("old.bin"), "old");
        assert!(!folder.path("a.d").exists());
    }
}

#[test]
fn a_file_that_is_held_briefly_is_waited_for() {
    let folder = project().with("old.bin", "old");
    let held = hold(&folder, "old.bin");
    let mut release = Some(held);
    // The first try fails for certain, however slowly this runs.
    let opened = rootsig_fs::retry_if_locked(|| {
        let attempt = File::open(folder.path("old.bin"));
        release.take();
        attempt
    });
    drop(opened.unwrap());

    let held = hold(&folder, "old.bin");
    std::thread::scope(|scope| {
        scope.spawn(move || {
            std::thread::sleep(Duration::from_millis(300));
            drop(held);
        });
        folder.rootsig(&["compile", "a.hlsl", "-o", "old.bin"]).succeeds();
    });
    assert_eq!(folder.read("old.bin"), blob());
}

#[test]
fn a_line_typed_into_cmd_works() {
    let folder = project();
    let line = format!(
        r#"/c ""{}" compile -s "CBV(b0), SRV(t0)" > piped.bin""#,
        ROOTSIG.replace('/', "\\")
    );
    let status = Command::new("cmd").raw_arg(line).current_dir(folder.path("")).status().unwrap();
    assert!(status.success());
    assert_eq!(folder.read("piped.bin"), compile("CBV(b0), SRV(t0)").container());
}
