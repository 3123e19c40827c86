//! `rootsig check`

use std::collections::HashSet;

use clap::Args;
use rootsig::diagnostic::{Code, Report, Severity};
use rootsig_hlsl::{Finder, Wanted};
use rootsig_input::{Checked, Entry, Survey};
use rootsig_text::count;

use super::Run;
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

impl Run for Check {
    fn run(self, console: &mut Console) -> Outcome {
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

        let ((mut signatures, mut reports), mut fixed) = (survey(), 0);
        for _ in 0..if self.fix { FIX_ROUNDS } else { 0 } {
            match fix::apply(console, &reports) {
                Ok(0) => break,
                Ok(applied) => ((signatures, reports), fixed) = (survey(), fixed + applied),
                Err(failure) => {
                    outcome = Err(failure);
                    break;
                }
            }
        }

        console.report_all(&reports);
        let tally = |severity| reports.iter().filter(|report| report.severity == severity).count();
        let fixable = reports.iter().filter(|report| !report.fixes.is_empty()).count();
        console.remark(&format!(
            "checked {} in {}: {}, {}{}",
            count(signatures, "signature"),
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
}

impl Check {
    /// How many signatures there are, and their reports.
    fn survey(&self, jobs: &[Job], is_named: impl Fn(&Job) -> bool + Sync) -> (usize, Vec<Report>) {
        let finder = Session::new(&self.reading).finder;
        let mut survey = Survey::default();
        walk::in_parallel(
            jobs,
            |job| self.check(job, is_named(job), &finder),
            |_, checked| survey.add(checked),
        );
        let (signatures, mut reports) = survey.finish();
        // Among files that have signatures, one that has none is nothing to fail for.
        for report in
            reports.iter_mut().filter(|report| signatures > 0 && report.code == Code::NoSignature)
        {
            report.severity = Severity::Note;
        }
        (signatures, reports)
    }

    fn check(&self, job: &Job, is_named: bool, finder: &Finder) -> Checked {
        let input = match job.read() {
            Ok(input) => input,
            Err(report) => return Checked::of_reports(vec![*report], finder),
        };
        let name = self.reading.entry.as_deref();
        let mut document =
            input.open(name.map_or(Wanted::Checkable, Wanted::Named), &job.settings, finder);
        if !is_named && document.is_unrelated() {
            return Checked::default();
        }
        let is_chosen = |entry: &Entry| name.is_none() || entry.name() == name;
        if is_named && document.reports.is_empty() && !document.entries.iter().any(is_chosen) {
            document.reports.extend(document.choose(name).err().map(|report| *report));
        }
        document.entries.retain(is_chosen);
        document.tolerate_missing_includes(&job.settings.options);
        document.check(&job.settings.options, finder)
    }
}
