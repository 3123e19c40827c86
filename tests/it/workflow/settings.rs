//! `rootsig.toml`, and lint levels.

use super::{findings, shader, utf16};
use crate::support::Folder;

const COSTLY: &str = "RootConstants(num32BitConstants = 65, b0)";
const ALLOW: &str = "[lints]\nroot-cost = \"allow\"\n";
const DENY: &str = "[lints]\nroot-cost = \"deny\"\n";

#[test]
fn levels_decide_the_exit_status_and_the_last_flag_wins() {
    let check = |flags: &[&str]| Folder::new().rootsig(&[&["check", "-s", COSTLY], flags].concat());
    check(&[]).succeeds().says("0 errors, 1 warning");
    check(&["--deny", "root-cost"]).exits(1).says("1 error, 0 warnings");
    check(&["--deny", "warnings"]).exits(1);
    check(&["--deny", "root-cost", "--allow", "root-cost"]).succeeds().says("0 warnings");
    check(&["--allow", "root-cost", "--deny", "warnings"]).succeeds();
    check(&["--deny", "root-cots"]).exits(2).says("did you mean `root-cost`?");
}

#[test]
fn each_input_takes_the_nearest_file_and_no_other() {
    let folder = Folder::new()
        .with("rootsig.toml", DENY)
        .with("a/deep/x.rootsig", COSTLY)
        .with("b/rootsig.toml", "")
        .with("b/x.rootsig", COSTLY);
    assert_eq!(
        findings(&folder, &["."]),
        ["a/deep/x.rootsig:1 error root-cost", "b/x.rootsig:1 warning root-cost"]
    );
}

#[test]
fn the_search_goes_above_the_working_folder() {
    let folder = Folder::new().with("rootsig.toml", DENY).with("a/b/x.rootsig", COSTLY);
    let mut command = std::process::Command::new(crate::support::ROOTSIG);
    command.args(["check", "x.rootsig"]).current_dir(folder.path("a/b"));
    assert_eq!(command.output().unwrap().status.code(), Some(1));
}

#[test]
fn flags_win_over_the_file_or_replace_it() {
    let folder =
        Folder::new().with("rootsig.toml", DENY).with("lax.toml", ALLOW).with("x.rootsig", COSTLY);
    let warning = ["x.rootsig:1 warning root-cost"];
    assert_eq!(findings(&folder, &["x.rootsig", "--warn", "root-cost"]), warning);
    assert_eq!(findings(&folder, &["x.rootsig", "--no-config"]), warning);
    assert!(findings(&folder, &["x.rootsig", "--config", "lax.toml"]).is_empty());
    folder.rootsig(&["check", "x.rootsig", "--config", "absent.toml"]).exits(1).says("absent.toml");
}

#[test]
fn every_key_does_what_its_flag_does() {
    let text = "#include \"slot.h\"\n#if __SHADER_TARGET_MINOR == 6\n\
                [RootSignature(SLOT EXTRA)] void main() {}\n#endif\n";
    let folder = Folder::new()
        .with("game/src/a.hlsl", text)
        .with(
            "game/sdk/inc/slot.h",
            "#define SLOT \"DescriptorTable(CBV(b0, numDescriptors = 15))\"",
        )
        .with(
            "game/rootsig.toml",
            "include = ['sdk\\inc']\ndefine = ['EXTRA=\", SRV(t0)\"']\nprofile = 'cs_6_6'\n\
             target = 1.2\ncompat = 'dxc'\ntier = 2\n",
        );
    let by_file = folder.rootsig(&["compile", "game/src/a.hlsl"]).succeeds().says("binding-tier");
    let flags = "compile game/src/a.hlsl --no-config -Igame/sdk/inc -DEXTRA=\",SRV(t0)\" \
                 --profile cs_6_6 -T 1.2 --compat dxc";
    let by_flags = folder.rootsig(&flags.split(' ').collect::<Vec<_>>()).succeeds();
    assert_eq!(by_file.stdout, by_flags.stdout);
}

#[test]
fn mistakes_name_their_cause() {
    for (settings, message) in [
        (
            "inclde = []",
            "rootsig.toml:1:1: error[config]: unknown key `inclde`; did you mean `include`?",
        ),
        (
            "[lints]\nroot-cots = 'deny'",
            "2:1: error[config]: unknown lint `root-cots`; did you mean `root-cost`?",
        ),
        ("[lints]\nroot-cost = 'error'", "unknown level `error`"),
        ("include = 'lib'", "expected a list of strings"),
        ("lints = 1", "expected a table"),
        ("target = '2.0'", "`2.0`"),
        ("target = ", "malformed TOML"),
        ("include = [\"sdk\\include\"]", "write a path with `/`"),
        ("include = [\"sdk\\tools\"]", "write a path with `/`"),
        ("target =\u{A0}'1.1'", "U+00A0"),
        ("compat = “dxc”", "U+201C"),
    ] {
        let folder = Folder::new().with("rootsig.toml", settings).with("a.hlsl", shader("CBV(b0)"));
        folder.rootsig(&["check", "a.hlsl", "--message-format", "short"]).exits(1).says(message);
    }
}

#[test]
fn all_of_a_files_mistakes_are_reported_once() {
    let folder = Folder::new()
        .with("rootsig.toml", "tier = 9\nprofil = 'cs_6_6'\n")
        .with("a/x.rootsig", COSTLY)
        .with("b/x.rootsig", COSTLY);
    assert_eq!(
        findings(&folder, &["."]),
        ["rootsig.toml:1 error config", "rootsig.toml:2 error config"]
    );
}

#[test]
fn the_file_may_be_saved_as_windows_saves_it() {
    let crlf = DENY.replace('\n', "\r\n");
    for saved in [
        format!("\u{FEFF}{crlf}").into_bytes(),
        utf16(&crlf, u16::to_le_bytes),
        [b"# caf\xE9\r\n", crlf.as_bytes()].concat(),
    ] {
        let folder = Folder::new().with("rootsig.toml", saved).with("x.rootsig", COSTLY);
        assert_eq!(findings(&folder, &["x.rootsig"]), ["x.rootsig:1 error root-cost"]);
    }
}

#[test]
fn compiler_arguments_take_effect_and_the_rest_wins_over_them() {
    let shader = "#include <a.h>\n#if __HLSL_VERSION == 2018 && __HLSL_ENABLE_16_BIT && N == 2 \
        && __SHADER_TARGET_MINOR == 6\n#define RS TEXT\n#endif";
    let folder = Folder::new()
        .with("game/a.hlsl", shader)
        .with("game/my sdk/a.h", "#define TEXT \"CBV(b0)\"");
    let decompile =
        |more: &[&str]| folder.rootsig(&[&["decompile", "game/a.hlsl#RS"], more].concat());
    let line = "-O3 -Fo out -HV 2018 /enable-16bit-types -T ps_6_6 -DN=1";
    let flag = format!("--compiler-args={line} -I \"game/my sdk\"");
    decompile(&[&flag]).exits(1);
    assert_eq!(decompile(&[&flag, "-DN=2"]).succeeds().text(), "CBV(b0)\n");

    let settings = format!("compiler-args = '{line} -I \"my sdk\"'\n");
    folder.write("game/rootsig.toml", settings + "[variants]\ntwo.compiler-args = ['-D', 'N=2']");
    decompile(&["--variant", "two"]).succeeds();
    decompile(&["--variant", "two", "--compiler-args", "-HV 2021"]).exits(1);
    decompile(&["--variant", "two", "--profile", "6_5"]).exits(1);
}

#[test]
fn a_mistake_in_compiler_arguments_is_named() {
    for (line, message) in [
        ("-Zprr", "did you mean `-Zpr`?"),
        ("-HV", "`-HV` needs a value"),
        ("-auto-binding-space x", "takes a number"),
        ("-Zpr a.hlsl", "`a.hlsl` is no option"),
    ] {
        let folder = Folder::new();
        folder.rootsig(&["check", "-s", "CBV(b0)", "--compiler-args", line]).exits(2).says(message);
        folder.write("rootsig.toml", format!("compiler-args = '{line}'"));
        folder.rootsig(&["check", "-s", "CBV(b0)"]).exits(1).says("error[config]").says(message);
    }
}
