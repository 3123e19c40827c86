//! The commands, a module for each.

mod check;
mod compile;
mod decompile;
mod diff;
mod dump;
mod explain;
mod fix;
mod fmt;
mod list;
mod lsp;

use clap::{ColorChoice, Parser, Subcommand};

use crate::Outcome;
use crate::console::{Console, MessageFormat};

const EXAMPLES: &str = "\
Examples:
  rootsig compile shader.hlsl -o shader.rs.bin
  rootsig compile -s 'CBV(b0), SRV(t0)' --emit c
  rootsig check shaders/
  rootsig decompile capture.bin
  rootsig verify vs.dxil ps.dxil --signature shader.hlsl

Exit status: 0 done, 1 a fault in the input or in a file, 2 wrong usage.";

/// Compiles, checks and explains Direct3D 12 root signatures
#[derive(Parser)]
#[command(name = "rootsig", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How to print diagnostics
    #[arg(
        long,
        global = true,
        value_name = "FORMAT",
        default_value = "human",
        help_heading = "Messages"
    )]
    message_format: MessageFormat,

    /// Whether to colour diagnostics
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Messages"
    )]
    color: ColorChoice,
}

// Only the chosen command's arguments are built, which keeps start-up short.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Compile a signature to a blob, to LLVM IR, or to C or Rust
    Compile(compile::Compile),
    /// Check every signature in files and folders
    Check(check::Check),
    /// List the signatures in files and folders
    List(list::List),
    /// Print LLVM's dump of a signature, or its JSON
    Dump(dump::Dump),
    /// Print a signature as source text
    Decompile(decompile::Decompile),
    /// Show a signature's parameter indices, costs, offsets and registers
    Explain(explain::Explain),
    /// Compare two signatures by meaning
    Diff(diff::Diff),
    /// Lay out the signatures in files and folders
    Fmt(fmt::Fmt),
    /// Run the language server, on standard input and output
    Lsp(lsp::Lsp),
}

impl Cli {
    pub fn run(self) -> Outcome {
        let mut console = Console::new(self.message_format, self.color);
        let outcome = match self.command {
            Command::Compile(command) => command.run(&mut console),
            Command::Check(command) => command.run(&mut console),
            Command::List(command) => command.run(&mut console),
            Command::Dump(command) => command.run(&mut console),
            Command::Decompile(command) => command.run(&mut console),
            Command::Explain(command) => command.run(&mut console),
            Command::Diff(command) => command.run(&mut console),
            Command::Fmt(command) => command.run(&mut console),
            Command::Lsp(command) => command.run(&console),
        };
        console.finish(outcome)
    }
}
