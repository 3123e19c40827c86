use crate::support::Folder;

#[test]
fn completions_know_each_commands_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().rootsig(&["completions", shell]).succeeds();
        assert!(
            ["decompile", "out-dir", "strategy"].iter().all(|word| script.text().contains(word)),
            "{shell}"
        );
    }
}

#[test]
fn the_man_page_has_every_command() {
    let page = Folder::new().rootsig(&["man"]).succeeds();
    for text in
        [".TH rootsig 1", ".SH \"ROOTSIG COMPILE\"", r"\-\-out\-dir", r"\-Qstrip_rootsignature"]
    {
        assert!(page.text().contains(text), "no {text} in:\n{}", page.text());
    }
}

#[test]
fn help_has_examples() {
    for command in [
        "compile",
        "check",
        "list",
        "dump",
        "decompile",
        "explain",
        "diff",
        "fmt",
        "verify",
        "infer",
        "pack",
        "dxc",
    ] {
        assert!(
            Folder::new().rootsig(&[command, "--help"]).succeeds().text().contains("Examples:"),
            "{command}"
        );
    }
}

#[test]
fn a_slash_and_a_question_mark_ask_for_help() {
    let folder = Folder::new();
    for command in [&[][..], &["compile"], &["check", "a.hlsl"], &["dxc"]] {
        let help = |flag| folder.rootsig(&[command, &[flag]].concat()).succeeds().stdout;
        assert_eq!(help("/?"), help("--help"));
    }
}
