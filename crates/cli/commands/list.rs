//! `rootsig list`

use clap::Args;
use rootsig_input::{Listed, Listing};

use super::Run;
use crate::arguments::{Format, ManyInputs, Reading};
use crate::console::Console;
use crate::{Outcome, progress};

#[derive(Args)]
#[command(mut_arg("paths", ManyInputs::optional))]
#[command(after_help = "\
With no path it lists the working folder.

Examples:
  rootsig list shaders/
  rootsig list common.hlsli --format json
  rootsig list --shaders")]
pub struct List {
    #[command(flatten)]
    inputs: ManyInputs,

    /// How to print the list
    #[arg(long, default_value = "text")]
    format: Format,

    /// List the entry points instead, each with the signature that it gets and why
    #[arg(long)]
    shaders: bool,

    #[command(flatten)]
    reading: Reading,
}

impl Run for List {
    fn run(self, console: &mut Console) -> Outcome {
        let origins = self.inputs.or_working_folder();
        let checker = self.reading.checker(&origins);
        match self.shaders {
            true => self.show(
                console,
                progress::shown(|it| checker.list_shaders(&origins, it)),
                "entry point",
            ),
            false => self.show(
                console,
                progress::shown(|it| checker.list(&origins, it)),
                "root signature",
            ),
        }
    }
}

impl List {
    fn show<T: Listed>(&self, console: &mut Console, listing: Listing<T>, what: &str) -> Outcome {
        let outcome = console.pass(&listing.reports);
        if outcome.is_ok() && listing.items.is_empty() {
            console.remark(&format!("no {what} found"));
        }
        outcome.and(console.print(match self.format {
            Format::Text => listing.to_string(),
            Format::Json => listing.to_json() + "\n",
        }))
    }
}
