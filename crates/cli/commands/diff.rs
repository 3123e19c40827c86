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
        let diff =
            console.take(self.reading.project().diff(old, new)).map_err(|_| Failure::Trouble)?;
        let printed = console.print(diff.to_string());
        // A closed pipe does not make the two the same.
        if diff.changes.is_empty() { printed } else { Err(Failure::Reported) }
    }
}
