//! The commands, a module for each.

mod check;
mod compile;
mod decompile;
mod diff;
mod dump;
mod dxc;
mod edit;
mod explain;
mod fix;
mod fmt;
mod infer;
mod inspect;
mod list;
mod lsp;
mod manual;
mod pack;
mod verify;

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
    /// Check that a signature binds all that compiled shaders use
    Verify(verify::Verify),
    /// Print a signature that fits compiled shaders
    Infer(infer::Infer),
    /// Copy a compiled shader's signature into a blob of its own
    Extract(edit::Extract),
    /// Remove a compiled shader's signature
    Strip(edit::Strip),
    /// Verify a signature against a compiled shader, and embed it
    Attach(edit::Attach),
    /// Show a container's parts
    Inspect(inspect::Inspect),
    /// Build a container from the JSON that `inspect` prints
    Assemble(inspect::Assemble),
    /// Lay out a shader's inputs and outputs in registers
    Pack(pack::Pack),
    /// Run the language server, on standard input and output
    Lsp(lsp::Lsp),
    /// Take DXC's and FXC's own root signature arguments
    Dxc(dxc::Dxc),
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Manual),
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
            Command::Verify(command) => command.run(&mut console),
            Command::Infer(command) => command.run(&mut console),
            Command::Extract(command) => command.run(&mut console),
            Command::Strip(command) => command.run(&mut console),
            Command::Attach(command) => command.run(&mut console),
            Command::Inspect(command) => command.run(&mut console),
            Command::Assemble(command) => command.run(&mut console),
            Command::Pack(command) => command.run(&mut console),
            Command::Dxc(command) => command.run(&mut console),
            Command::Completions(command) => command.run(&mut console),
            Command::Man(command) => command.run(&mut console),
            Command::Lsp(command) => command.run(&console),
        };
        console.finish(outcome)
    }
}
