//! `rootsig decompile`

use std::path::PathBuf;

use clap::Args;

use super::Run;
use crate::arguments::{OneInput, Reading, identifier};
use crate::console::Console;
use crate::{Outcome, output};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig decompile capture.bin --compat dxc
  rootsig decompile shader.dxil --define MAIN_RS >> signatures.hlsli")]
pub struct Decompile {
    #[command(flatten)]
    input: OneInput,

    /// Print an HLSL macro of this name
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    define: Option<String>,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Decompile {
    fn run(self, console: &mut Console) -> Outcome {
        let mut loaded = self.reading.project().load(&self.input.origin());
        let text = loaded.decompile(self.define.as_deref());
        let text = console.conclude(&loaded.reports, text)?;
        output::deliver(console, self.output.as_deref(), text.as_bytes())
    }
}
