//! The commands, a module for each.

mod bindings;
mod check;
mod compile;
mod decompile;
mod diff;
mod dump;
mod dxc;
mod edit;
mod explain;
mod fmt;
mod infer;
mod inspect;
mod list;
mod lsp;
mod manual;
mod pack;
mod verify;

use std::ffi::OsString;
use std::mem::ManuallyDrop;

use clap::{ArgMatches, Args, ColorChoice, Command, FromArgMatches};

use crate::console::{Console, MessageFormat};
use crate::{Outcome, shell};

const EXAMPLES: &str = "\
Examples:
  rootsig compile shader.hlsl -o shader.rs.bin
  rootsig compile -s \"CBV(b0), SRV(t0)\" --emit c
  rootsig check shaders/
  rootsig decompile capture.bin
  rootsig verify vs.dxil ps.dxil --signature shader.hlsl

Exit status: 0 done, 1 a fault in the input or in a file, 2 wrong usage.";

const COMMANDS: &[Subcommand] = &[
    subcommand::<compile::Compile>(
        "compile",
        "Compile a signature to a blob, to LLVM IR, or to C or Rust",
    ),
    subcommand::<check::Check>("check", "Check every signature in files and folders"),
    subcommand::<list::List>("list", "List the signatures in files and folders"),
    subcommand::<dump::Dump>("dump", "Print LLVM's dump of a signature, or its JSON"),
    subcommand::<decompile::Decompile>("decompile", "Print a signature as source text"),
    subcommand::<explain::Explain>(
        "explain",
        "Show a signature's parameter indices, costs, offsets and registers",
    ),
    subcommand::<diff::Diff>("diff", "Compare two signatures by meaning"),
    subcommand::<fmt::Fmt>("fmt", "Lay out the signatures in files and folders"),
    subcommand::<bindings::Bindings>("bindings", "Show the resources that shaders use"),
    subcommand::<verify::Verify>("verify", "Check that a signature binds all that shaders use"),
    subcommand::<infer::Infer>("infer", "Print a signature that fits shaders"),
    subcommand::<edit::Extract>(
        "extract",
        "Copy a compiled shader's signature into a blob of its own",
    ),
    subcommand::<edit::Strip>("strip", "Remove a compiled shader's signature"),
    subcommand::<edit::Attach>(
        "attach",
        "Verify a signature against a compiled shader, and embed it",
    ),
    subcommand::<inspect::Inspect>("inspect", "Show a container's parts"),
    subcommand::<inspect::Assemble>(
        "assemble",
        "Build a container from the JSON that `inspect` prints",
    ),
    subcommand::<pack::Pack>("pack", "Lay out a shader's inputs and outputs in registers"),
    subcommand::<lsp::Lsp>("lsp", "Run the language server, on standard input and output"),
    subcommand::<dxc::Dxc>("dxc", "Take DXC's own root signature arguments"),
    subcommand::<dxc::Fxc>("fxc", "Take FXC's own root signature arguments"),
    subcommand::<manual::Completions>("completions", "Print completions for a shell"),
    subcommand::<manual::Manual>("man", "Print the man page"),
];

/// A command's arguments, which know how to carry it out.
trait Run: Args {
    fn run(self, console: &mut Console) -> Outcome;
}

struct Subcommand {
    name: &'static str,
    about: &'static str,
    add_arguments: fn(Command) -> Command,
    run: fn(&ArgMatches, &mut Console) -> Outcome,
}

const fn subcommand<T: Run>(name: &'static str, about: &'static str) -> Subcommand {
    Subcommand {
        name,
        about,
        add_arguments: T::augment_args,
        run: |matches, console| parsed::<T>(matches).run(console),
    }
}

fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).unwrap_or_else(|error| error.exit())
}

#[derive(Args)]
#[command(next_help_heading = "Messages")]
struct Messages {
    /// How to print diagnostics [default: human]
    #[arg(long, global = true, value_name = "FORMAT")]
    message_format: Option<MessageFormat>,

    /// Whether to colour diagnostics
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

fn command_line(subcommands: &[Subcommand]) -> Command {
    let describe = |subcommand: &Subcommand| {
        (subcommand.add_arguments)(Command::new(subcommand.name)).about(subcommand.about)
    };
    Messages::augment_args(Command::new("rootsig"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles, checks and explains Direct3D 12 root signatures")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(subcommands.iter().map(describe))
}

pub fn run(mut arguments: Vec<OsString>) -> Outcome {
    // Describing every command to clap takes longer than a compile, and so does freeing them.
    let named = COMMANDS
        .iter()
        .find(|subcommand| arguments.get(1).is_some_and(|first| first == subcommand.name));
    let mut command_line =
        ManuallyDrop::new(command_line(named.map_or(COMMANDS, std::slice::from_ref)));
    if cfg!(windows) {
        arguments = shell::expand_wildcards(&command_line, arguments);
    }
    let matches =
        command_line.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let (name, own_matches) = matches.subcommand().expect("clap requires a command");
    let subcommand =
        COMMANDS.iter().find(|subcommand| subcommand.name == name).expect("clap knows only these");

    let Messages { message_format, color } = parsed(&matches);
    let mut console = Console::new(message_format, color);
    let outcome = (subcommand.run)(own_matches, &mut console);
    console.finish(outcome)
}
