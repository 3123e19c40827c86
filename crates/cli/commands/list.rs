//! `rootsig list`

use std::collections::HashSet;

use clap::Args;
use rootsig::diagnostic::{Location, Report, Severity};
use rootsig_hlsl::Wanted;
use rootsig_text::row;
use rootsig_text::table::align;
use serde_json::{Value, json};

use super::Run;
use crate::arguments::{Format, ManyInputs, Reading};
use crate::console::Console;
use crate::session::{Job, Session};
use crate::{Failure, Outcome, walk};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  rootsig list shaders/\n  rootsig list common.hlsli --format json"
)]
pub struct List {
    #[command(flatten)]
    inputs: ManyInputs,

    /// How to print the list
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

impl Run for List {
    fn run(self, console: &mut Console) -> Outcome {
        let named = self.inputs.origins();
        let (origins, mut outcome) = walk::expand(console, &named);
        let named: HashSet<_> = named.iter().map(|origin| origin.path()).collect();
        let session = Session::new(&self.reading);
        let jobs = session.jobs(console, origins)?;
        let name = self.reading.entry.as_deref();
        let open = |job: &Job| {
            Ok(job.read()?.open(
                name.map_or(Wanted::All, Wanted::Named),
                &job.settings,
                &session.finder,
            ))
        };

        let (mut rows, mut objects, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        // A header is met through many shaders, and by more than one path.
        let mut is_new = |place: &Location, words: &str| {
            seen.insert((
                session.finder.identity(place.source().path()),
                place.span(),
                words.to_owned(),
            ))
        };
        let (mut reports, mut without): (Vec<Report>, Vec<Report>) = Default::default();
        walk::in_parallel(&jobs, open, |job, document: Result<_, Box<Report>>| {
            let is_named = named.contains(&job.origin.path());
            let mut document = match document {
                Ok(document) if is_named || !document.is_unrelated() => document,
                Ok(_) => return,
                Err(report) => return reports.push(*report),
            };
            if is_named && document.entries.is_empty() && document.reports.is_empty() {
                without.push(document.no_signature());
            }
            document.tolerate_missing_includes(&job.settings.options);
            reports
                .extend(document.reports.into_iter().filter(|it| is_new(&it.place, &it.message)));
            for entry in
                document.entries.iter().filter(|entry| name.is_none() || entry.name() == name)
            {
                let (place, shown_name) = (entry.location(), entry.name().unwrap_or("-"));
                if is_new(place, shown_name) {
                    let start = place.positions().map(|(start, _)| start);
                    rows.push(row![shown_name, entry.kind(), place]);
                    objects.push(json!({
                        "name": entry.name(),
                        "kind": entry.kind(),
                        "file": place.source().path().to_string_lossy(),
                        "line": start.map(|start| start.line),
                        "column": start.map(|start| start.column),
                    }));
                }
            }
        });

        let severity = if rows.is_empty() { Severity::Error } else { Severity::Note };
        reports.extend(without.into_iter().map(|report| report.with_severity(severity)));
        console.report_all(&reports);
        if reports.iter().any(Report::is_error) {
            outcome = Err(Failure::Reported);
        } else if rows.is_empty() {
            console.remark("no root signature found");
        }
        outcome.and(console.print(match self.format {
            Format::Text => align("", &rows),
            Format::Json => format!("{:#}\n", Value::from(objects)),
        }))
    }
}
