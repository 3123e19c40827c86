//! A report as one line of JSON, which `docs/json.md` describes.

use std::borrow::Cow;

use serde::Serialize;

use super::{Fix, Label, Location, Report};

impl Report {
    /// One JSON object, without a line end.
    pub fn to_json(&self) -> String {
        let object = ReportObject {
            severity: self.severity.to_string(),
            code: self.code.name(),
            message: &self.message,
            place: Place::of(&self.place),
            labels: self.labels.iter().map(LabelObject::of).collect(),
            notes: &self.notes,
            fixes: self.fixes.iter().map(FixObject::of).collect(),
        };
        serde_json::to_string(&object).expect("every key is a string")
    }
}

#[derive(Serialize)]
struct ReportObject<'a> {
    severity: String,
    code: &'static str,
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    labels: Vec<LabelObject<'a>>,
    notes: &'a [String],
    fixes: Vec<FixObject<'a>>,
}

#[derive(Serialize)]
struct LabelObject<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

impl<'a> LabelObject<'a> {
    fn of(label: &'a Label<Location>) -> Self {
        Self { message: &label.message, place: Place::of(&label.place) }
    }
}

#[derive(Serialize)]
struct FixObject<'a> {
    message: &'a str,
    safe: bool,
    edits: Vec<EditObject<'a>>,
}

impl<'a> FixObject<'a> {
    fn of(fix: &'a Fix<Location>) -> Self {
        let edits =
            fix.edits.iter().map(|it| EditObject { text: &it.text, place: Place::of(&it.place) });
        Self { message: &fix.message, safe: fix.is_safe, edits: edits.collect() }
    }
}

#[derive(Serialize)]
struct EditObject<'a> {
    text: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct Place<'a> {
    file: Cow<'a, str>,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    /// Only in a binary.
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<usize>,
}

impl<'a> Place<'a> {
    fn of(location: &'a Location) -> Self {
        let (start, end) = location.positions().unzip();
        Self {
            file: location.source().path().to_string_lossy(),
            line: start.map(|it| it.line),
            column: start.map(|it| it.column),
            end_line: end.map(|it| it.line),
            end_column: end.map(|it| it.column),
            offset: location.span().filter(|_| start.is_none()).map(|span| span.start()),
        }
    }
}
