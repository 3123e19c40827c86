//! `rootsig diff`

use clap::Args;

use super::Run;
use crate::arguments::{ManyInputs, Reading};
use crate::console::Console;
use crate::{Failure, Outcome};

#[derive(Args)]
#[command(
    override_usage = "rootsig diff [OPTIONS] <OLD> <NEW>",
    after_help = "\
Examples:
  rootsig diff shader.hlsl shader.dxil
  rootsig diff signatures.hlsli#MainRS signatures.hlsli#SkinnedRS
  rootsig diff capture.bin -s \"CBV(b0), SRV(t0)\"

Exit status: 0 the same meaning, 1 different, 2 an input cannot be read."
)]
pub struct Diff {
    #[command(flatten)]
    inputs: ManyInputs,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Diff {
    fn run(self, console: &mut Console) -> Outcome {
        let [old, new] = &self.inputs.origins()[..] else {
            return Err(Failure::Usage("`diff` takes two inputs".to_owned()));
        };
        let (diff, reports) = self.reading.project().diff(old, new);
        let diff = console.conclude(&reports, diff).map_err(|_| Failure::Trouble)?;
        if !diff.changes.is_empty() {
            // A closed pipe does not make the two the same.
            let _ = console.print(diff.changes.join("\n") + "\n");
            return Err(Failure::Reported);
        }
        console.print(match &diff.encodings[..] {
            [] => "the signatures are the same\n".to_owned(),
            reasons => format!(
                "the signatures mean the same, but their bytes differ:\n  {}\n",
                reasons.join("\n  ")
            ),
        })
    }
}
