//! `rootsig compile`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::arguments::{OneInput, Reading};
use crate::console::Console;
use crate::session::Session;
use crate::{Failure, Outcome, output};

#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    input: OneInput,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// What to write
    #[arg(long, value_name = "KIND", default_value = "container")]
    emit: Emit,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emit {
    /// The hashed blob that CreateRootSignature takes
    Container,
    /// The RTS0 part alone
    Rts0,
    /// LLVM IR metadata
    LlvmIr,
}

impl Compile {
    pub fn run(self, console: &mut Console) -> Outcome {
        let session = Session::new(&self.reading);
        let job = session.jobs(console, vec![self.input.origin()])?.remove(0);
        let loaded = session.load(&job).map_err(|report| console.fail(&report))?;
        console.report_all(&loaded.reports);
        let signature = loaded.signature.ok_or(Failure::Reported)?;
        let bytes = match self.emit {
            Emit::Container => signature.container(),
            Emit::Rts0 => signature.rts0(),
            Emit::LlvmIr => signature.llvm_ir().into_bytes(),
        };
        output::deliver(console, self.output.as_deref(), &bytes)
    }
}
