//! The examples in help and docs mean the same to cmd.exe as to a Unix shell.

use std::fs;

use crate::support::{Folder, checkout};

/// What makes a `rootsig` command line mean something else in cmd.exe.
fn fault_in(command: &str) -> Option<&'static str> {
    let pieces: Vec<&str> = command.split('"').collect();
    let unquoted: String = pieces.iter().step_by(2).copied().collect();
    if unquoted.contains('\'') {
        Some("single quotes are not quotes")
    } else if pieces.len().is_multiple_of(2) || command.ends_with('\\') {
        Some("a command cannot go on to the next line")
    } else if command.contains(['$', '%', '`']) {
        Some("variables and substitutions are spelt otherwise")
    } else if unquoted.contains([';', '^']) || unquoted.contains(" #") {
        Some("`;`, `^` and comments mean something else")
    } else if command.contains("/dev/") {
        Some("there is no /dev")
    } else {
        None
    }
}

/// The commands that begin a line or a span of code.
fn commands_in(text: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    for line in text.lines() {
        commands.push(line.trim().trim_start_matches("$ "));
        commands.extend(line.split('`').skip(1).step_by(2));
    }
    let is_prose = |line: &str| line.contains('`') && !line.contains(" # ");
    commands
        .retain(|it| it.starts_with("rootsig ") && !it.starts_with("rootsig = ") && !is_prose(it));
    // Such an example is for the shell that it names.
    commands.retain(|it| !it.starts_with("rootsig completions "));
    commands
}

#[track_caller]
fn assert_portable(texts: &[String], at_least: usize) {
    let commands: Vec<&str> = texts.iter().flat_map(|text| commands_in(text)).collect();
    assert!(commands.len() >= at_least, "only {} examples were found", commands.len());
    let faults: Vec<String> =
        commands.iter().filter_map(|it| Some(format!("{it}\n  {}", fault_in(it)?))).collect();
    assert!(faults.is_empty(), "in cmd.exe:\n{}", faults.join("\n"));
}

#[test]
fn those_in_help_work_in_cmd() {
    let help = |arguments: &[&str]| Folder::new().rootsig(arguments).succeeds().text().to_owned();
    let overview = help(&["--help"]);
    let listed = overview.split("Options:").next().unwrap().lines();
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split_whitespace().next());
    let mut texts: Vec<String> = names.map(|name| help(&[name, "--help"])).collect();
    texts.push(overview);
    assert_portable(&texts, 30);
}

#[test]
fn those_in_docs_work_in_cmd() {
    let pages = fs::read_dir(checkout("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let pages = pages.chain([checkout("README.md")]);
    let texts: Vec<String> = pages.map(|path| fs::read_to_string(path).unwrap()).collect();
    assert_portable(&texts, 100);
}

#[test]
fn each_kind_of_fault_is_seen() {
    for command in [
        "rootsig check -s 'CBV(b0)'",
        "rootsig check -s \"CBV(b0),",
        "rootsig check a.hlsl \\",
        "rootsig check $FILE",
        "rootsig check . # all of it",
        "rootsig compile a.hlsl -o /dev/null",
    ] {
        assert!(fault_in(command).is_some(), "{command}");
    }
    assert_eq!(fault_in("rootsig diff a.hlsl#RS -s \"CBV(b0); 'x'\""), None);
}
