//! `rootsig fmt`

use clap::Args;
use rootsig::diagnostic::{Code, Diagnostic, Report};
use rootsig_input::{Form, Input};
use rootsig_text::count;

use super::Run;
use crate::arguments::{ManyInputs, Origin};
use crate::console::Console;
use crate::{Failure, Outcome, output, walk};

#[derive(Args)]
#[command(after_help = "\
Files are changed in place. Standard input and --source go to standard output.

Examples:
  rootsig fmt shaders/
  rootsig fmt --check shaders/")]
pub struct Fmt {
    #[command(flatten)]
    inputs: ManyInputs,

    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,

    /// The input's form: text or hlsl
    #[arg(long, value_name = "FORM")]
    from: Option<Form>,
}

struct Formatted {
    bytes: Vec<u8>,
    /// The error for `--check`, if the bytes have changed.
    change: Option<Report>,
}

impl Run for Fmt {
    fn run(self, console: &mut Console) -> Outcome {
        let (origins, mut outcome) = walk::expand(console, &self.inputs.origins());
        let mut changed = 0;
        walk::in_parallel(
            &origins,
            |origin| self.format(origin),
            |origin, formatted| {
                let step = match (formatted, origin.path()) {
                    (Err(reports), _) => {
                        console.report_all(&reports);
                        Err(Failure::Reported)
                    }
                    (Ok(Formatted { change: Some(report), .. }), _) if self.check => {
                        Err(console.fail(&report))
                    }
                    (Ok(_), _) if self.check => Ok(()),
                    (Ok(Formatted { change: None, .. }), Some(_)) => Ok(()),
                    (Ok(Formatted { bytes, .. }), None) => console.print(bytes),
                    (Ok(Formatted { bytes, .. }), path) => {
                        output::deliver(console, path, &bytes).map(|()| changed += 1)
                    }
                };
                if outcome.is_ok() {
                    outcome = step;
                }
            },
        );
        if changed > 0 {
            console.remark(&format!("formatted {}", count(changed, "file")));
        }
        outcome
    }
}

impl Fmt {
    fn format(&self, origin: &Origin) -> Result<Formatted, Vec<Report>> {
        let mut input: Input = origin.read().map_err(|report| vec![*report])?;
        input.form = self.from;
        let (form, source) = input.decode().map_err(|report| vec![*report])?;
        let edits = match form {
            Form::Hlsl => rootsig_hlsl::format(&source),
            Form::Text => rootsig::format::edits(source.text()).map_err(|error| {
                error.diagnostics().iter().map(|it| it.clone().locate(&source)).collect::<Vec<_>>()
            })?,
            _ => {
                let message = format!(
                    "`fmt` takes signature text and HLSL, and this is {}; `decompile` prints it as text",
                    form.name()
                );
                return Err(vec![Diagnostic::new(Code::NoSignature, source.whole(), message)]);
            }
        };
        let change = edits.first().map(|first| {
            let message =
                "the signature is not laid out as `rootsig fmt` would; run it on this file";
            Diagnostic::new(Code::Stale, source.at(first.place), message)
                .with_caption("the first change is here")
        });
        Ok(Formatted { bytes: input.edited(&edits), change })
    }
}
