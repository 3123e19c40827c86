//! Runs the examples in `docs/diagnostics.md`.
//!
//! An entry is a heading with the code, a paragraph that begins with its level in bold, and fenced
//! blocks. An `sh` block holds commands, one a line; any other is the file that the line before it
//! names. An argument that begins with `fixtures/` is a file in the checkout.

use std::fs;

use rootsig::diagnostic::{Code, Severity};

use crate::support::{Folder, checkout};

/// Each entry's code and text.
fn entries() -> Vec<(String, String)> {
    let page = fs::read_to_string(checkout("docs/diagnostics.md")).unwrap();
    let entries = page.split("\n### `").skip(1).map(|entry| entry.split_once("`\n\n").unwrap());
    entries.map(|(code, text)| (code.to_owned(), text.to_owned())).collect()
}

/// The arguments of a command line whose only quoting is `"…"`.
pub(super) fn arguments(line: &str) -> Vec<String> {
    let pieces = line.strip_prefix("rootsig ").unwrap().split('"').enumerate();
    let words = pieces.flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    let resolve = |word: &str| match word.starts_with("fixtures/") {
        true => checkout(word).to_str().unwrap().to_owned(),
        false => word.to_owned(),
    };
    words.map(resolve).collect()
}

/// The exit status and the messages of an entry's last command. Those before it must succeed.
fn run_example(entry: &str) -> (Option<i32>, String) {
    let (folder, mut last) = (Folder::new(), None);
    for [prose, block] in entry.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (language, contents) = block.split_once('\n').unwrap();
        if language != "sh" {
            folder.write(prose.rsplit('`').nth(1).unwrap(), contents);
            continue;
        }
        for arguments in contents.lines().map(arguments) {
            let arguments = arguments.iter().map(String::as_str).chain(["--message-format=short"]);
            if let Some(earlier) = last.replace(folder.rootsig(&arguments.collect::<Vec<_>>())) {
                earlier.succeeds();
            }
        }
    }
    last.map(|run| (run.status, run.stderr)).expect("an entry has a command")
}

#[test]
fn every_code_has_one_entry_with_its_default_level() {
    let entries = entries();
    for &code in Code::ALL {
        let is_lint = code.name().parse::<rootsig::Lint>().is_ok();
        let level = match rootsig::Options::default().severity(code) {
            None => "Lint: allow",
            Some(Severity::Warning) if is_lint => "Lint: warn",
            Some(Severity::Warning) => "Warning",
            Some(Severity::Error) => "Error",
            Some(Severity::Note) => "Note",
        };
        let entry = entries.iter().find(|(name, _)| name == code.name());
        let (_, text) = entry.unwrap_or_else(|| panic!("docs/diagnostics.md lacks `{code}`"));
        assert!(text.starts_with(&format!("**{level}.** ")), "`{code}` has the level {level}");
    }
    assert_eq!(entries.len(), Code::ALL.len());
}

#[test]
fn each_example_gives_its_code() {
    let failures = entries().into_iter().filter_map(|(code, text)| {
        let (severity, expected_status) = match text.split("**").nth(1).unwrap() {
            "Error." => ("error", 1),
            "Note." => ("note", 0),
            _ => ("warning", 0),
        };
        let (status, messages) = run_example(&text);
        let has_code = messages.contains(&format!("{severity}[{code}]"));
        (!has_code || status != Some(expected_status))
            .then(|| format!("`{code}` exits with {status:?}:\n{messages}"))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_program_prints_each_codes_page() {
    let folder = Folder::new();
    for (code, text) in entries() {
        let text = text.split("\n## ").next().unwrap().trim_end();
        let page = folder.rootsig(&["explain", "--code", &code]).succeeds();
        assert_eq!(page.text(), format!("# {code}\n\n{text}\n"));
    }
    folder.rootsig(&["explain", "--code", "overlpa"]).exits(2).says("did you mean `overlap`?");
}
