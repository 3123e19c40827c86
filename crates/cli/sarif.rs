//! Reports as a SARIF 2.1.0 log, which code scanning services read.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rootsig::diagnostic::{Code, Fix, Location, Report};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn log(reports: &[Report]) -> String {
    let mut codes: Vec<Code> = reports.iter().map(|report| report.code).collect();
    codes.sort();
    codes.dedup();
    let rules = codes
        .iter()
        .map(|code| json!({"id": code.name(), "shortDescription": message(code.summary())}));
    let driver = json!({
        "name": "rootsig",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": rules.collect::<Value>(),
    });
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "columnKind": "unicodeCodePoints",
            "results": reports.iter().map(result).collect::<Value>(),
        }],
    });
    format!("{log:#}")
}

fn result(report: &Report) -> Value {
    let related = report.labels.iter().enumerate().map(|(id, label)| {
        let place = physical(&label.place);
        json!({"id": id, "physicalLocation": place, "message": message(&label.message)})
    });
    json!({
        "ruleId": report.code.name(),
        "level": report.severity.to_string(),
        "message": message(&report.message),
        "locations": [{"physicalLocation": physical(&report.place)}],
        "relatedLocations": related.collect::<Value>(),
        "fixes": report.fixes.iter().map(fix).collect::<Value>(),
    })
}

fn fix(fix: &Fix<Location>) -> Value {
    let by_file = fix.edits.chunk_by(|a, b| a.place.source().path() == b.place.source().path());
    let changes = by_file.map(|edits| {
        let replacements = edits.iter().map(|edit| {
            json!({"deletedRegion": region(&edit.place), "insertedContent": {"text": edit.text}})
        });
        json!({
            "artifactLocation": {"uri": uri(edits[0].place.source().path())},
            "replacements": replacements.collect::<Value>(),
        })
    });
    json!({"description": message(&fix.message), "artifactChanges": changes.collect::<Value>()})
}

/// SARIF reads `{0}` as a placeholder and `[text](target)` as a link, unless they are escaped.
fn message(text: &str) -> Value {
    let has_link = text.contains("](");
    let text = if has_link { &text.replace('[', "\\[").replace(']', "\\]") } else { text };
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn physical(place: &Location) -> Value {
    let mut physical = json!({"artifactLocation": {"uri": uri(place.source().path())}});
    if let Some(region) = region(place) {
        physical["region"] = region;
    }
    physical
}

fn region(place: &Location) -> Option<Value> {
    Some(match place.positions() {
        Some((start, end)) => json!({
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        }),
        None => {
            json!({"byteOffset": place.span()?.start(), "byteLength": place.span()?.range().len()})
        }
    })
}

/// A relative path stays relative, which lets a service match it to its own checkout.
fn uri(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    let slashed = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = percent_encode(slashed.as_bytes(), ESCAPED).to_string();
    match path.is_absolute() {
        true if encoded.starts_with('/') => format!("file://{encoded}"),
        true => format!("file:///{}", encoded.replacen("%3A", ":", 1)),
        false => encoded,
    }
}
