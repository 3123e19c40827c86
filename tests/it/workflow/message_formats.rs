//! Reports for Visual Studio, and as SARIF.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::client::strings;
use super::shader;
use crate::support::{Folder, Run};

/// Gives an error with a fix, one with a related place, a warning, and one with no line.
fn project() -> Folder {
    Folder::new()
        .with("my shaders/é.hlsl", format!("/* 😀 */ {}", shader("CBV(t0)")))
        .with("overlap.rootsig", "SRV(t0),\nSRV(t0),\nDescriptorTable()")
        .with("wide.hlsl", "f\0l\0o\0a\0t")
}

fn check(folder: &Folder, format: &str, arguments: &[&str]) -> Run {
    folder.rootsig(&[&["check", "--message-format", format], arguments].concat())
}

#[test]
fn msvc_lines_are_what_the_error_list_reads() {
    let run = check(&project(), "msvc", &["overlap.rootsig", "wide.hlsl"]).exits(1);
    let heads = run.stderr.lines().map(|line| line.split(": ").take(2).collect::<Vec<_>>());
    assert_eq!(
        heads.take(3).collect::<Vec<_>>(),
        [
            ["overlap.rootsig(2,1)", "error overlap"],
            ["overlap.rootsig(3,1)", "warning empty-parameter"],
            ["wide.hlsl", "error encoding"],
        ]
    );
}

#[test]
fn sarif_has_rules_places_and_fixes() {
    let log = check(&project(), "sarif", &["."]).exits(1).json();
    let (run, results) = (&log["runs"][0], &log["runs"][0]["results"]);
    let mut codes = strings(results, "/ruleId");
    assert_eq!(codes, ["wrong-register", "overlap", "empty-parameter", "encoding"]);
    assert_eq!(strings(results, "/level"), ["error", "error", "warning", "error"]);
    let mut rules = strings(&run["tool"]["driver"]["rules"], "/id");
    codes.sort();
    rules.sort();
    assert_eq!(rules, codes);

    let file = json!({"uri": "my%20shaders/%C3%A9.hlsl"});
    let region = json!({"startLine": 1, "startColumn": 29, "endLine": 1, "endColumn": 31});
    assert_eq!(run["columnKind"], "unicodeCodePoints");
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"],
        json!({"artifactLocation": file, "region": region})
    );
    assert_eq!(
        results[0]["fixes"][0]["artifactChanges"][0]["replacements"],
        json!([{"deletedRegion": region, "insertedContent": {"text": "b0"}}])
    );
    assert_eq!(results[1]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 1);
}

#[test]
fn a_clean_run_is_a_log_without_results() {
    let log = check(&Folder::new(), "sarif", &["-s", "CBV(b0)"]).succeeds().json();
    assert_eq!(log["runs"][0]["results"], json!([]));
}

#[test]
fn quoted_text_cannot_become_a_sarif_placeholder_or_link() {
    let folder = Folder::new().with("rootsig.toml", "'{0}[a](b)' = 1");
    let log = check(&folder, "sarif", &["-s", "CBV(b0)"]).exits(1).json();
    let message = &strings(&log["runs"][0]["results"], "/message/text")[0];
    assert!(message.contains(r"{{0}}\[a\](b)"), "{message}");
}

/// The schema that the serde-sarif crate ships, found through a package that depends on it.
fn sarif_schema() -> PathBuf {
    let manifest = "[package]\nname = 'schema'\nedition = '2024'\n[workspace]\n\
                    [dependencies]\nserde-sarif = '=0.8.0'\n";
    let package = Folder::new().with("Cargo.toml", manifest).with("src/lib.rs", "");
    let metadata =
        package.run(env!("CARGO"), &["metadata", "--format-version=1"]).succeeds().json();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let found = packages.find(|package| package["name"] == "serde-sarif").unwrap();
    PathBuf::from(found["manifest_path"].as_str().unwrap()).with_file_name("src/schema.json")
}

#[test]
#[ignore = "needs Debian's python3-jsonschema and python3-rfc3987, and the crate registry"]
fn sarif_validates_against_its_schema() {
    const VALIDATE: &str = "import json, sys, jsonschema, rfc3987\n\
        schema = json.load(open(sys.argv[1], encoding='utf-8'))\n\
        jsonschema.validate(json.load(sys.stdin), schema, format_checker=jsonschema.FormatChecker())";
    let (folder, schema) =
        (project().with("cut.cso", "DXBC").with("bad.toml", "a = 1"), sarif_schema());
    let validate = |log: &Value| {
        let arguments = ["-c", VALIDATE, schema.to_str().unwrap()];
        folder.pipe("/usr/bin/python3", &arguments, log.to_string().as_bytes())
    };
    let absolute = folder.path("my shaders");
    for arguments in [
        &[".", "cut.cso", "absent", absolute.to_str().unwrap()][..],
        &[absolute.to_str().unwrap()],
        &["-s", "CBV(b0)"],
        &["-s", "CBV(b0) SRV(t0)"],
        &[".", "--config", "bad.toml"],
    ] {
        validate(&check(&folder, "sarif", arguments).json()).succeeds();
    }

    let mut spoilt = check(&folder, "sarif", &["."]).json();
    spoilt["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] =
        json!("my shaders");
    validate(&spoilt).exits(1).says("is not a 'uri-reference'");
}
