//! `rootsig check`

use clap::Args;
use rootsig_input::{CheckSummary, Checker, Origin};

use super::Run;
use crate::arguments::{ManyInputs, Reading};
use crate::console::Console;
use crate::output::Output;
use crate::{Failure, Outcome, output, progress};

#[derive(Args)]
#[command(mut_arg("paths", ManyInputs::optional))]
#[command(after_help = "\
With no path it checks the working folder.

Examples:
  rootsig check shaders/ -I sdk/include --deny warnings
  rootsig check shaders/ --message-format sarif > rootsig.sarif
  rootsig check --fix blur.hlsl")]
pub struct Check {
    #[command(flatten)]
    inputs: ManyInputs,

    /// Apply the fixes that are safe, and report what remains
    #[arg(long, conflicts_with = "source")]
    fix: bool,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Check {
    fn run(self, console: &mut Console) -> Outcome {
        console.treat_reports_as_results();
        let origins = self.inputs.or_working_folder();
        let checker = self.reading.checker(&origins);
        if self.fix {
            return fix(console, &checker, &origins);
        }
        let summary = progress::shown(|progress| checker.check(&origins, progress));
        let hint = match summary.fixable() {
            0 => String::new(),
            fixable => format!("; `--fix` can fix {fixable}"),
        };
        conclude(console, &summary, &hint)
    }
}

fn fix(console: &mut Console, checker: &Checker, origins: &[Origin]) -> Outcome {
    if origins.iter().any(|origin| origin.path().is_none()) {
        let message = "`--fix` changes files, so it cannot take standard input";
        return Err(Failure::Usage(message.to_owned()));
    }
    let fixed = progress::shown(|progress| checker.fix(origins, progress));
    let files: Vec<Output> =
        fixed.files.iter().map(|(path, it)| Output::in_place(path, it)).collect();
    match output::write_all(console, &files) {
        Ok(()) => conclude(console, &fixed.after, &format!("; fixed {}", fixed.fixes)),
        Err(failure) => conclude(console, &fixed.before, "; fixed 0").and(Err(failure)),
    }
}

fn conclude(console: &mut Console, summary: &CheckSummary, ending: &str) -> Outcome {
    let outcome = console.pass(&summary.reports);
    console.remark(&summary.line(ending));
    outcome
}
