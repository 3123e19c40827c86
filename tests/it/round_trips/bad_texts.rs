//! Malformed dumps, LLVM IR and JSON.

use super::errors;
use crate::support::compile;

/// Asserts that each error, and no other, is at its place and has its words.
#[track_caller]
fn refuses(name: &str, text: &str, expected: &[(&str, &str)]) {
    let found = errors(name, text);
    assert_eq!(found.lines().count(), expected.len(), "{found}");
    for (line, (place, words)) in found.lines().zip(expected) {
        assert!(
            line.starts_with(&format!("{name}:{place}: error")) && line.contains(words),
            "{found}"
        );
    }
}

/// A module whose one signature has these elements, followed by more lines.
fn module(elements: &str, nodes: &str) -> String {
    format!(
        "!dx.rootsignatures = !{{!0}}\n!0 = !{{null, !1, i32 2}}\n!1 = !{{{elements}}}\n{nodes}"
    )
}

fn document(elements: &str) -> String {
    format!("{{\"format_version\": 1, \"version\": \"1.1\", \"elements\": [\n{elements}]}}")
}

#[test]
fn a_malformed_dump_is_located() {
    let cases = [
        ("RootElements{ RootCBV(t0", "1:23", "a register such as `b0`"),
        ("RootElements{\nRootCBV(b0, space = -1", "2:21", "found `-1`"),
        ("RootElements{ RootFlags(Allow)}", "1:25", "found `Allow`"),
        ("RootElements{ RootFlags(None)", "1:30", "found the end"),
    ];
    cases.into_iter().for_each(|(text, place, words)| refuses("a.txt", text, &[(place, words)]));
    let table = "RootElements{ DescriptorTable(numClauses = 2, visibility = All)}";
    assert!(errors("a.txt", table).contains("counts 2 ranges, but follows 0"));
}

#[test]
fn every_malformed_node_is_reported() {
    let nodes = r#"!2 = !{!"RootCBV", i32 0}
!3 = !{!"RootFlags", i64 1}
!4 = !{!"Root"}
!5 = !{!"DescriptorTable", i32 0, !5}
"#;
    let expected = [
        ("3:24", "`!6` is not defined"),
        ("4:6", "4 operands"),
        ("5:22", "an `i32` constant"),
        ("6:8", "found `!\"Root\"`"),
        ("7:8", "found `!\"DescriptorTable\"`"),
    ];
    refuses("a.ll", &module("!2, !3, !4, !5, !6", nodes), &expected);
}

#[test]
fn a_node_that_is_defined_twice_is_not_chosen_between() {
    let nodes = "!2 = !{!\"RootFlags\", i32 1}\n!2 = !{!\"RootFlags\", i32 2}\n";
    refuses("a.ll", &module("!2", nodes), &[("5:1", "`!2` is defined twice")]);
}

#[test]
fn a_float_that_ir_cannot_hold_is_not_rounded() {
    for float in ["1.0e50", "0x3FB999999999999A"] {
        let text = compile("StaticSampler(s0)").llvm_ir().replace("0x47EFFFFFE0000000", float);
        assert!(errors("a.ll", text).contains("expected a `float` constant"));
    }
}

#[test]
fn deep_nesting_is_an_error() {
    assert!(errors("a.ll", module(&"!{".repeat(100_000), "")).contains("must be a tuple"));
    assert!(errors("a.json", document(&"[".repeat(100_000))).contains("malformed JSON"));
}

#[test]
fn shared_nodes_cannot_multiply_the_work() {
    let range = r#"!3 = !{!"SRV", i32 1, i32 0, i32 0, i32 -1, i32 4}"#;
    let nodes = format!("!2 = !{{!\"DescriptorTable\", i32 0{}}}\n{range}", ", !3".repeat(5000));
    assert!(errors("a.ll", module(&["!2"; 5000].join(", "), &nodes)).contains("error[limit]"));

    let long = format!("!2 = !{{!\"RootFlags\", i32 {}}}", "0".repeat(100_000));
    refuses("a.ll", &module("!2", &long), &[("4:22", "an `i32` constant")]);
}

#[test]
fn malformed_json_is_located() {
    let cases = [
        (r#"{"element": "CBV", "register": 0,}"#, "2:34", "malformed JSON"),
        (r#"{"element": "CBV"}"#, "2:1", "needs the key \"register\""),
        (r#"{"element": "Sampler", "register": 0}"#, "2:13", "found `\"Sampler\"`"),
        (r#"{"element": "CBV", "register": -1}"#, "2:32", "found `-1`"),
        (r#"{"element": "CBV", "register": 0, "spcae": 1}"#, "2:35", "`space`"),
        (r#"{"element": "CBV", "register": 0, "register": 1}"#, "2:35", "appears twice"),
        (r#"{"element": "RootFlags", "flags": 1}"#, "2:35", "a list of flags"),
    ];
    for (element, place, words) in cases {
        refuses("a.json", &document(element), &[(place, words)]);
    }
}

#[test]
fn json_from_a_later_release_is_refused() {
    refuses("a.json", r#"{"format_version": 2}"#, &[("1:20", "format version 1")]);
}

#[test]
fn every_form_goes_through_the_validator() {
    let valid = compile("CBV(b0), CBV(b7)");
    let forms = [
        ("a.txt", valid.dump().replace("b7", "b0")),
        ("a.ll", valid.llvm_ir().replace("i32 7", "i32 0")),
        ("a.json", valid.json().replace(": 7", ": 0")),
    ];
    for (name, text) in forms {
        assert!(errors(name, text).contains("error[overlap]"), "{name}");
    }
}
