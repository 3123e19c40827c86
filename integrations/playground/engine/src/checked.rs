//! What the editor shows in the text itself.

use rootsig::diagnostic::{Fix, Location, Report, Span};
use rootsig::editor::Role;
use rootsig_ide::Snapshot;
use serde::Serialize;

use crate::advice::{for_the_page, without_settings};
use crate::offsets::{Offsets, Range};
use crate::sheet::Sheet;

#[derive(Serialize)]
pub struct Problem {
    #[serde(flatten)]
    range: Range,
    #[serde(flatten)]
    message: Message,
    fixes: Vec<QuickFix>,
}

/// What a report says, without its places.
#[derive(Serialize)]
pub struct Message {
    severity: String,
    code: &'static str,
    message: String,
    notes: Vec<String>,
}

impl From<&Report> for Message {
    fn from(report: &Report) -> Self {
        let Report { severity, code, message, notes, .. } = for_the_page(report.clone());
        Self { severity: severity.to_string(), code: code.name(), message, notes }
    }
}

#[derive(Serialize)]
struct QuickFix {
    title: String,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    #[serde(flatten)]
    range: Range,
    insert: String,
}

#[derive(Serialize)]
pub struct Word {
    #[serde(flatten)]
    range: Range,
    role: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Completion {
    #[serde(flatten)]
    range: Range,
    label: String,
    filter_text: String,
    meaning: &'static str,
    before_cursor: String,
    after_cursor: &'static str,
    leads_to_values: bool,
}

#[derive(Serialize)]
pub struct Hover {
    #[serde(flatten)]
    range: Range,
    text: String,
}

pub struct Checked {
    pub snapshot: Snapshot,
    reports: Vec<Report>,
    path: std::path::PathBuf,
    offsets: Offsets,
}

impl Checked {
    pub fn new(sheet: &Sheet) -> Self {
        let (snapshot, reports) = Snapshot::standalone(sheet.input.clone(), sheet.request.clone());
        let offsets =
            Offsets::new(snapshot.examined.analysis.as_ref().map_or("", |it| it.source.text()));
        Self { snapshot, reports, path: sheet.input.path.clone(), offsets }
    }

    /// The check's, and those of a view's reports whose kinds the check does not have.
    pub fn problems(&self, of_view: &[Report]) -> Vec<Problem> {
        let is_new = |report: &&Report| self.reports.iter().all(|it| it.code != report.code);
        let reports = self.reports.iter().chain(of_view.iter().filter(is_new));
        reports.map(|report| self.problem(report)).collect()
    }

    pub fn words(&self) -> Vec<Word> {
        let word = |(span, role)| Word { range: self.offsets.range(span), role: role_name(role) };
        self.snapshot.file().roles().into_iter().map(word).collect()
    }

    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        let completions = self.snapshot.file().complete(offset).into_iter().flatten();
        let completions = completions.map(|it| Completion {
            range: self.offsets.range(it.span),
            filter_text: it.filter_text().to_owned(),
            label: it.label,
            meaning: it.meaning,
            before_cursor: it.before_cursor,
            after_cursor: it.after_cursor,
            leads_to_values: it.leads_to_values,
        });
        completions.collect()
    }

    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let (span, prose) = self.snapshot.file().hover(offset)?;
        let text = prose.to_plain().lines().map(without_settings).collect::<Vec<_>>().join("\n");
        Some(Hover { range: self.offsets.range(span), text })
    }

    fn problem(&self, report: &Report) -> Problem {
        // A predefined macro is in no text that the user can see.
        let labelled = report.labels.iter().rev().map(|label| &label.place);
        let range = [&report.place].into_iter().chain(labelled).find_map(|it| self.range(it));
        Problem {
            range: range.unwrap_or_else(|| self.offsets.range(Span::at(0))),
            message: report.into(),
            fixes: report.fixes.iter().cloned().filter_map(|fix| self.quick_fix(fix)).collect(),
        }
    }

    fn quick_fix(&self, fix: Fix<Location>) -> Option<QuickFix> {
        let changes = fix.edits.into_iter();
        let changes =
            changes.map(|it| Some(Change { range: self.range(&it.place)?, insert: it.text }));
        Some(QuickFix { title: fix.message, changes: changes.collect::<Option<_>>()? })
    }

    fn range(&self, place: &Location) -> Option<Range> {
        let is_here = place.source().path() == self.path;
        place.span().filter(|_| is_here).map(|span| self.offsets.range(span))
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Element => "element",
        Role::Argument => "argument",
        Role::Register => "register",
        Role::Number => "number",
        _ => "value",
    }
}
