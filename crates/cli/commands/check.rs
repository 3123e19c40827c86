//! `rootsig check`

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use rootsig::diagnostic::{Code, Location, Report, Severity, Span};
use rootsig::text::count;
use rootsig_hlsl::{Finder, Kind, Wanted};
use rootsig_input::Entry;

use super::fix;
use crate::arguments::{ManyInputs, Reading};
use crate::console::Console;
use crate::session::{Job, Session};
use crate::{Failure, Outcome, walk};

/// One fix can uncover another, but not for long.
const FIX_ROUNDS: usize = 8;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig check shaders/ -I sdk/include --deny warnings
  rootsig check shaders/ --message-format sarif > rootsig.sarif
  rootsig check --fix blur.hlsl")]
pub struct Check {
    #[command(flatten)]
    inputs: ManyInputs,

    /// Apply the fixes that are certain, and report what remains
    #[arg(long, conflicts_with = "source")]
    fix: bool,

    #[command(flatten)]
    reading: Reading,
}

/// A place that is the same however its file was reached.
type PlaceKey = (PathBuf, Option<Span>);

/// One signature's reports, or a file's own.
struct Finding {
    signature: Option<PlaceKey>,
    /// Whether it was checked as a macro on its own, which is wrong if it is part of another.
    is_macro: bool,
    parts: Vec<PlaceKey>,
    reports: Vec<Report>,
}

/// What all of the files hold, with nothing said twice.
struct Survey {
    signatures: usize,
    reports: Vec<Report>,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Outcome {
        console.treat_reports_as_results();
        let named = self.inputs.origins();
        let (origins, mut outcome) = walk::expand(console, &named);
        let jobs = Session::new(&self.reading).jobs(console, origins)?;
        let named: HashSet<_> = named.iter().map(|origin| origin.path()).collect();
        let survey = || self.survey(&jobs, |job| named.contains(&job.origin.path()));
        if self.fix && jobs.iter().any(|job| job.origin.path().is_none()) {
            return Err(Failure::Usage(
                "`--fix` changes files, so it cannot take standard input".to_owned(),
            ));
        }

        let (mut found, mut fixed) = (survey(), 0);
        for _ in 0..if self.fix { FIX_ROUNDS } else { 0 } {
            match fix::apply(console, &found.reports) {
                Ok(0) => break,
                Ok(applied) => (found, fixed) = (survey(), fixed + applied),
                Err(failure) => {
                    outcome = Err(failure);
                    break;
                }
            }
        }

        console.report_all(&found.reports);
        let tally =
            |severity| found.reports.iter().filter(|report| report.severity == severity).count();
        let fixable = found.reports.iter().filter(|report| !report.fixes.is_empty()).count();
        console.remark(&format!(
            "checked {} in {}: {}, {}{}",
            count(found.signatures, "signature"),
            count(jobs.len(), "file"),
            count(tally(Severity::Error), "error"),
            count(tally(Severity::Warning), "warning"),
            match (self.fix, fixable) {
                (true, _) => format!("; fixed {fixed}"),
                (false, 0) => String::new(),
                (false, _) => format!("; `--fix` can mend {fixable}"),
            },
        ));
        if tally(Severity::Error) > 0 { Err(Failure::Reported) } else { outcome }
    }

    fn survey(&self, jobs: &[Job], is_named: impl Fn(&Job) -> bool + Sync) -> Survey {
        let finder = Session::new(&self.reading).finder;
        let report_key = |report: &Report| {
            (place_key(&finder, &report.place), report.code, report.message.clone())
        };
        let (mut findings, mut parts, mut seen) = (Vec::new(), HashSet::new(), HashSet::new());
        walk::in_parallel(
            jobs,
            |job| self.check(job, is_named(job), &finder),
            |_, found| {
                for mut finding in found {
                    parts.extend(finding.parts.drain(..));
                    finding.reports.retain(|report| {
                        seen.insert((
                            finding.signature.clone().filter(|_| finding.is_macro),
                            report_key(report),
                        ))
                    });
                    findings.push(finding);
                }
            },
        );

        findings.retain(|it| {
            !(it.is_macro && it.signature.as_ref().is_some_and(|place| parts.contains(place)))
        });
        let signatures =
            findings.iter().filter_map(|it| it.signature.as_ref()).collect::<HashSet<_>>().len();
        let mut seen = HashSet::new();
        let mut reports: Vec<Report> = findings
            .into_iter()
            .flat_map(|it| it.reports)
            .filter(|it| seen.insert(report_key(it)))
            .collect();
        // Among files that have signatures, one that has none is nothing to fail for.
        for report in
            reports.iter_mut().filter(|report| signatures > 0 && report.code == Code::NoSignature)
        {
            report.severity = Severity::Note;
        }
        Survey { signatures, reports }
    }

    fn check(&self, job: &Job, is_named: bool, finder: &Finder) -> Vec<Finding> {
        let of_file =
            |reports| Finding { signature: None, is_macro: false, parts: Vec::new(), reports };
        let input = match job.read() {
            Ok(input) => input,
            Err(report) => return vec![of_file(vec![*report])],
        };
        let name = self.reading.entry.as_deref();
        let mut document =
            input.open(name.map_or(Wanted::Checkable, Wanted::Named), &job.settings, finder);
        if !is_named && document.is_unrelated() {
            return Vec::new();
        }
        let is_chosen = |entry: &&Entry| name.is_none() || entry.name() == name;
        if is_named
            && document.reports.is_empty()
            && !document.entries.iter().any(|entry| is_chosen(&entry))
        {
            document.reports.extend(document.choose(name).err().map(|report| *report));
        }
        document.tolerate_missing_includes(&job.settings.options);

        let of_entry = |entry: &Entry| Finding {
            signature: Some(place_key(finder, entry.location())),
            is_macro: name.is_none() && entry.in_hlsl().is_some_and(|it| it.kind() == Kind::Macro),
            parts: entry
                .in_hlsl()
                .into_iter()
                .flat_map(|it| it.parts())
                .map(|part| place_key(finder, &part))
                .collect(),
            reports: entry.compile(&job.settings.options).1,
        };
        [of_file(document.reports)]
            .into_iter()
            .chain(document.entries.iter().filter(is_chosen).map(of_entry))
            .collect()
    }
}

fn place_key(finder: &Finder, place: &Location) -> PlaceKey {
    (finder.identity(place.source().path()), place.span())
}
