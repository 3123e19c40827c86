//! Reports on one line each, for programs to read.

use super::{Report, Severity};
use crate::text::printable;

impl Report {
    /// `file:line:column: error[code]: message`
    pub fn to_short(&self) -> String {
        format!("{}: {self}", self.place)
    }

    /// `file:line:column: error: message [code]`, and a `note:` line for each label, as Clang and
    /// DXC print them. Visual Studio's error list reads this too.
    pub fn to_clang(&self) -> String {
        let message = printable(&self.message);
        let mut text = format!("{}: {}: {message} [{}]", self.place, self.severity, self.code);
        for label in &self.labels {
            text += &format!("\n{}: note: {}", label.place, printable(&label.message));
        }
        text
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
}
