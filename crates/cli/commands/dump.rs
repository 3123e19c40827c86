//! `rootsig dump`

use clap::{Args, ValueEnum};

use super::Run;
use crate::Outcome;
use crate::arguments::{OneInput, Reading};
use crate::console::Console;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  rootsig dump -s \"CBV(b0), SRV(t0)\"\n  rootsig dump capture.bin --format json"
)]
pub struct Dump {
    #[command(flatten)]
    input: OneInput,

    /// What to print
    #[arg(long, default_value = "llvm")]
    format: DumpFormat,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum DumpFormat {
    /// As `clang -ast-dump` prints a signature
    Llvm,
    /// Every field, exactly
    Json,
}

impl Run for Dump {
    fn run(self, console: &mut Console) -> Outcome {
        let mut loaded = self.reading.project().load(&self.input.origin());
        let text = match self.format {
            DumpFormat::Json => loaded.description().map(|description| description.json()),
            DumpFormat::Llvm => loaded.dump(),
        };
        let text = console.conclude(&loaded.reports, text)?;
        console.print(text + "\n")
    }
}
