//! What a newcomer meets first: the README's examples, the help, and advice on a wrong option.

use super::codes::arguments;
use crate::support::{Folder, checkout};

#[test]
fn the_readme_shows_what_is_printed() {
    let readme = std::fs::read_to_string(checkout("README.md")).unwrap();
    let transcript = readme.split("```console\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::new();
    let steps: Vec<&str> = transcript.split("$ ").skip(1).collect();
    assert_eq!(steps.len(), 4);
    for (command, expected) in steps.iter().map(|step| step.split_once('\n').unwrap()) {
        let arguments = arguments(command);
        let run = folder.rootsig(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
        snapbox::assert_data_eq!(format!("{}{}", run.text(), run.stderr), expected);
    }
}

#[test]
fn help_groups_the_commands_and_keeps_rare_options_for_its_long_form() {
    let help = |arguments: &[&str]| Folder::new().rootsig(arguments).succeeds().text().to_owned();
    let overview = help(&["--help"]);
    let group = |heading| overview.split("\n\n").find(|it| it.starts_with(heading)).unwrap();
    assert!(group("Build:").contains("\n  compile "));
    assert!(group("Check:").contains("\n  verify "));
    assert!(help(&["compile", "--help"]).contains("--record"));
    assert!(!help(&["compile", "-h"]).contains("--record"));
}

#[test]
fn an_option_of_another_tool_is_pointed_to_ours() {
    let folder = Folder::new();
    folder.rootsig(&["compile", "-T", "ps_6_0", "a.hlsl"]).exits(2).says("`--profile ps_6_0`");
    folder.rootsig(&["check", "--format", "json"]).exits(2).says("--message-format");
}

#[test]
fn a_long_message_is_a_title_with_notes_for_people_and_whole_on_one_line() {
    let shader = "Texture2D albedo : register(t1);\n[RootSignature(\"DescriptorTable(SRV(t0))\")]\n\
                  float4 main() : SV_Target { return albedo.Load(0); }";
    let folder = Folder::new().with("a.hlsl", shader);
    let human =
        folder.rootsig(&["check"]).says("= note: the nearest is t0").says("= help: bind t1");
    assert_eq!(human.stderr.lines().next(), Some("warning[unbound]: `albedo` is not bound"));
    let short = folder.rootsig(&["check", "--message-format", "short"]);
    short.says("uses `albedo` (Texture2D, t1 in space 0), but nothing binds it; the nearest is t0");
}

#[test]
fn list_takes_the_working_folder_by_default() {
    let folder = Folder::new().with("a.rootsig", "CBV(b0)");
    assert!(folder.rootsig(&["list"]).succeeds().text().contains("a.rootsig"));
}
