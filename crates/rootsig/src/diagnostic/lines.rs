//! Reports on one line each, for programs to read.

use rootsig_text::printable;
use serde_json::{Value, json};

use super::{Location, Report, Severity};

impl Report {
    /// `file:line:column: error[code]: message`
    pub fn to_short(&self) -> String {
        format!("{}: {self}", self.place)
    }

    /// `file(line,column): error code: message`, which Visual Studio's error list reads.
    pub fn to_msvc(&self) -> String {
        let path = self.place.source().path().to_string_lossy();
        let start = self.place.positions().map(|(start, _)| start);
        let position = start.map_or(String::new(), |at| format!("({},{})", at.line, at.column));
        // MSBuild knows two categories, and passes other lines through as messages.
        let category =
            if self.severity == Severity::Note { "info" } else { &self.severity.to_string() };
        printable(&format!("{path}{position}: {category} {}: {}", self.code, self.message)).into()
    }

    /// One JSON object, as `docs/json.md` describes it.
    pub fn to_json(&self) -> String {
        let labels = self.labels.iter().map(|it| placed(json!({"message": it.message}), &it.place));
        let fixes = self.fixes.iter().map(|fix| {
            let edits = fix.edits.iter().map(|it| placed(json!({"text": it.text}), &it.place));
            json!({"message": fix.message, "edits": edits.collect::<Value>()})
        });
        let severity = self.severity.to_string();
        let head = json!({"severity": severity, "code": self.code.name(), "message": self.message});
        let mut object = placed(head, &self.place);
        object["labels"] = labels.collect();
        object["notes"] = json!(self.notes);
        object["fixes"] = fixes.collect();
        object.to_string()
    }
}

fn placed(mut object: Value, place: &Location) -> Value {
    let (start, end) = place.positions().unzip();
    object["file"] = json!(place.source().path().to_string_lossy());
    object["line"] = json!(start.map(|it| it.line));
    object["column"] = json!(start.map(|it| it.column));
    object["end_line"] = json!(end.map(|it| it.line));
    object["end_column"] = json!(end.map(|it| it.column));
    if let (None, Some(span)) = (start, place.span()) {
        object["offset"] = json!(span.start());
    }
    object
}
