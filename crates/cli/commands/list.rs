//! `rootsig list`

use clap::Args;

use super::Run;
use crate::arguments::{Format, ManyInputs, Reading};
use crate::console::Console;
use crate::{Outcome, progress};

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
        let origins = self.inputs.origins();
        let checker = self.reading.checker(&origins);
        let listing = progress::shown(|progress| checker.list(&origins, progress));
        let outcome = console.pass(&listing.reports);
        if outcome.is_ok() && listing.signatures.is_empty() {
            console.remark("no root signature found");
        }
        outcome.and(console.print(match self.format {
            Format::Text => listing.to_string(),
            Format::Json => listing.to_json() + "\n",
        }))
    }
}
