//! Reports as a SARIF 2.1.0 log, which code scanning services read.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Code, Edit, Fix, Location, Report};
use crate::text::uri;

/// One SARIF log of these reports, without a line end. A relative path stays relative, which lets
/// a service match it to its own checkout.
pub fn sarif_log(reports: &[Report]) -> String {
    let codes: BTreeSet<Code> = reports.iter().map(|report| report.code).collect();
    let rule = |code: Code| Rule { id: code.name(), short_description: Text::of(code.summary()) };
    let driver = Driver {
        name: "rootsig",
        version: env!("CARGO_PKG_VERSION"),
        rules: codes.into_iter().map(rule).collect(),
    };
    let log = Log {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [Run {
            tool: Tool { driver },
            column_kind: "unicodeCodePoints",
            results: reports.iter().map(Finding::of).collect(),
        }],
    };
    serde_json::to_string_pretty(&log).expect("every key is a string")
}

#[derive(Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: Tool,
    column_kind: &'static str,
    results: Vec<Finding>,
}

#[derive(Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Serialize)]
struct Driver {
    name: &'static str,
    version: &'static str,
    rules: Vec<Rule>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: &'static str,
    short_description: Text,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    rule_id: &'static str,
    level: String,
    message: Text,
    locations: [Primary; 1],
    related_locations: Vec<Related>,
    fixes: Vec<Proposal>,
}

impl Finding {
    fn of(report: &Report) -> Self {
        let related = report.labels.iter().enumerate().map(|(id, label)| Related {
            id,
            physical_location: Physical::of(&label.place),
            message: Text::of(&label.message),
        });
        Self {
            rule_id: report.code.name(),
            level: report.severity.to_string(),
            message: Text::of(&report.message),
            locations: [Primary { physical_location: Physical::of(&report.place) }],
            related_locations: related.collect(),
            fixes: report.fixes.iter().map(Proposal::of).collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Primary {
    physical_location: Physical,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Related {
    id: usize,
    physical_location: Physical,
    message: Text,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Proposal {
    description: Text,
    artifact_changes: Vec<Change>,
    properties: Safety,
}

impl Proposal {
    fn of(fix: &Fix<Location>) -> Self {
        let by_file = fix.edits.chunk_by(|a, b| a.place.source().path() == b.place.source().path());
        Self {
            description: Text::of(&fix.message),
            artifact_changes: by_file.map(Change::of).collect(),
            properties: Safety { safe: fix.is_safe },
        }
    }
}

#[derive(Serialize)]
struct Safety {
    safe: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    artifact_location: Artifact,
    replacements: Vec<Replacement>,
}

impl Change {
    /// `edits` are of one file.
    fn of(edits: &[Edit<Location>]) -> Self {
        let replacements = edits.iter().map(|edit| Replacement {
            deleted_region: Region::of(&edit.place),
            inserted_content: Text { text: edit.text.clone() },
        });
        Self {
            artifact_location: Artifact::of(&edits[0].place),
            replacements: replacements.collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replacement {
    deleted_region: Option<Region>,
    inserted_content: Text,
}

#[derive(Serialize)]
struct Text {
    text: String,
}

impl Text {
    /// SARIF reads `{0}` as a placeholder and `[text](target)` as a link, unless they are escaped.
    fn of(message: &str) -> Self {
        let mut text = message.replace('{', "{{").replace('}', "}}");
        if text.contains("](") {
            text = text.replace('[', "\\[").replace(']', "\\]");
        }
        Self { text }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Physical {
    artifact_location: Artifact,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<Region>,
}

impl Physical {
    fn of(place: &Location) -> Self {
        Self { artifact_location: Artifact::of(place), region: Region::of(place) }
    }
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

impl Artifact {
    fn of(place: &Location) -> Self {
        Self { uri: uri::from_path(place.source().path()) }
    }
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Region {
    Text { start_line: usize, start_column: usize, end_line: usize, end_column: usize },
    Binary { byte_offset: usize, byte_length: usize },
}

impl Region {
    fn of(place: &Location) -> Option<Self> {
        let bytes = place.span()?.range();
        Some(match place.positions() {
            Some((start, end)) => Self::Text {
                start_line: start.line,
                start_column: start.column,
                end_line: end.line,
                end_column: end.column,
            },
            None => Self::Binary { byte_offset: bytes.start, byte_length: bytes.len() },
        })
    }
}
