//! `rootsig fmt`

use clap::Args;
use rootsig::format::Indent;
use rootsig::text::{count, printable};
use rootsig_input::{Form, Formatted, Origin, Request};
use similar::TextDiff;

use super::Run;
use crate::arguments::ManyInputs;
use crate::console::Console;
use crate::output::Output;
use crate::{Outcome, output, progress};

#[derive(Args)]
#[command(after_help = "\
Files are changed in place. Standard input and --source go to standard output.

Examples:
  rootsig fmt shaders/
  rootsig fmt --check shaders/")]
pub struct Fmt {
    #[command(flatten)]
    inputs: ManyInputs,

    /// Change nothing; print what would change, and fail if anything would
    #[arg(long)]
    check: bool,

    /// Indent with `tab`, or with so many blanks [default: 4]
    #[arg(long, value_name = "WIDTH")]
    indent: Option<Indent>,

    /// The input's form: text or hlsl
    #[arg(long, value_name = "FORM")]
    from: Option<Form>,
}

impl Run for Fmt {
    fn run(self, console: &mut Console) -> Outcome {
        let mut request = Request::default();
        request.form = self.from;
        request.indent = self.indent.unwrap_or_default();
        let project = crate::files::project(request);
        let batch =
            progress::shown(|progress| project.format_all(&self.inputs.origins(), progress));
        let mut outcome = console.pass(&batch.reports);
        let mut changed = 0;
        for (member, formatted) in batch.results {
            let step = match (formatted, &member.origin) {
                (Err(reports), _) => Err(console.fail_all(&reports)),
                (Ok(None), _) => Ok(()),
                (Ok(Some(formatted)), _) if self.check => complain(console, &formatted),
                (Ok(Some(formatted)), Origin::Stdin | Origin::Text(_)) => {
                    console.print(formatted.bytes)
                }
                (Ok(Some(formatted)), origin) => {
                    let file =
                        Output::in_place(output::path_or_stdout(origin.path()), &formatted.bytes);
                    output::write_all(console, &[file]).map(|()| changed += 1)
                }
            };
            outcome = outcome.and(step);
        }
        if changed > 0 {
            console.remark(&format!("formatted {}", count(changed, "file")));
        }
        outcome
    }
}

fn complain(console: &mut Console, formatted: &Formatted) -> Outcome {
    let Some(complaint) = formatted.complaint() else { return Ok(()) };
    let failure = console.fail(&complaint);
    if !console.is_for_programs() {
        // A closed pipe does not make the file right.
        let _ = console.print(diff(formatted));
    }
    Err(failure)
}

/// The lines that changed, as a unified diff without context.
fn diff(formatted: &Formatted) -> String {
    let (path, old, new) = formatted.texts();
    let path = path.to_string_lossy();
    let diff = TextDiff::from_lines(old, &new);
    let diff = diff
        .unified_diff()
        .context_radius(0)
        .missing_newline_hint(false)
        .header(&path, &path)
        .to_string();
    diff.lines().map(|line| format!("{}\n", printable(line))).collect()
}
