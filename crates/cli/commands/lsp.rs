//! `rootsig lsp`

use std::io;

use clap::Args;

use super::Run;
use crate::console::Console;
use crate::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = "An editor starts this. Its settings come from the nearest rootsig.toml.")]
pub struct Lsp {
    /// Has no effect; some editors pass it
    #[arg(long)]
    stdio: bool,

    /// Has no effect either; the server ends when its input does
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process_id: Option<String>,
}

impl Run for Lsp {
    fn run(self, console: &mut Console) -> Outcome {
        let input = io::BufReader::new(io::stdin());
        match rootsig_lsp::serve(input, io::BufWriter::new(io::stdout().lock())) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Failure::ClosedPipe),
            Err(error) => {
                console.remark(&format!("the language server stopped: {error}"));
                Err(Failure::Reported)
            }
        }
    }
}
