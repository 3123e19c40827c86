//! `rootsig explain`

use clap::Args;
use rootsig::diagnostic::Code;

use super::Run;
use crate::arguments::{Format, OneInput, Reading};
use crate::console::Console;
use crate::{Outcome, pages};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig explain shader.hlsl -E main
  rootsig explain capture.bin --format json
  rootsig explain --code overlap")]
#[command(mut_arg("input", |input| input.required_unless_present("code")))]
pub struct Explain {
    #[command(flatten)]
    input: OneInput,

    /// Print the manual's page on a diagnostic code instead
    #[arg(long, value_parser = pages::code, conflicts_with_all = ["input", "source", "format"])]
    code: Option<Code>,

    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Explain {
    fn run(self, console: &mut Console) -> Outcome {
        if let Some(code) = self.code {
            return console.print(pages::page(code));
        }
        let description = console.view(self.reading.project().load(&self.input.origin()))?;
        console.print(match self.format {
            Format::Text => description.explain().to_string(),
            Format::Json => description.explain().to_json() + "\n",
        })
    }
}
