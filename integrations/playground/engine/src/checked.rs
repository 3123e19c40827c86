//! What the editor shows in the text itself.

use rootsig::diagnostic::{Code, Fix, Location, Remedy, Report, Setting, Span};
use rootsig::editor::Role;
use rootsig_ide::Snapshot;
use serde::Serialize;

use crate::offsets::{Offsets, Range};
use crate::sheet::Sheet;

#[derive(Serialize)]
pub struct Problem {
    #[serde(flatten)]
    range: Range,
    severity: String,
    code: &'static str,
    message: String,
    notes: Vec<String>,
    fixes: Vec<QuickFix>,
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

    pub fn problems(&self) -> Vec<Problem> {
        self.reports.iter().map(|report| self.problem(report.clone())).collect()
    }

    pub fn words(&self) -> Vec<Word> {
        let word = |(span, role)| Word { range: self.offsets.range(span), role: role_name(role) };
        self.snapshot.file().roles().into_iter().map(word).collect()
    }

    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        let completions = self.snapshot.file().complete(offset).into_iter().flatten();
        let completions = completions.map(|it| Completion {
            range: self.offsets.range(it.span),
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
        Some(Hover { range: self.offsets.range(span), text: prose.to_plain() })
    }

    fn problem(&self, report: Report) -> Problem {
        let report = spell_remedy(report);
        // A predefined macro is in no text that the user can see.
        let labelled = report.labels.iter().rev().map(|label| &label.place);
        let range = [&report.place].into_iter().chain(labelled).find_map(|it| self.range(it));
        Problem {
            range: range.unwrap_or_else(|| self.offsets.range(Span::at(0))),
            severity: report.severity.to_string(),
            code: report.code.name(),
            fixes: report.fixes.into_iter().filter_map(|fix| self.quick_fix(fix)).collect(),
            message: report.message,
            notes: report.notes,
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

/// Advice names the page's own controls. It has none for the other settings.
fn spell_remedy(report: Report) -> Report {
    let control = match report.remedy {
        Some(Remedy { setting: Setting::Target, .. }) => "the Version menu",
        Some(Remedy { setting: Setting::Compat, .. }) => "the “Bytes of” menu",
        _ if report.code == Code::MissingInclude => {
            return report.with_note("the playground has no other files; paste the header in");
        }
        _ => return report,
    };
    report.spell_remedy(|_| control.to_owned())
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
