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

use clap::error::{ContextKind, ContextValue, ErrorKind};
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

/// The commands, under the headings of `--help`.
#[rustfmt::skip]
const JOBS: &[(&str, &[Subcommand])] = &[
    ("Build", &[
        subcommand::<compile::Compile>("compile", "Compile a signature to a blob, to C++, C or Rust, or to LLVM IR"),
        subcommand::<dxc::Dxc>("dxc", "Take DXC's own root signature arguments"),
        subcommand::<dxc::Fxc>("fxc", "Take FXC's own root signature arguments"),
    ]),
    ("Check", &[
        subcommand::<check::Check>("check", "Check every signature and shader in files and folders"),
        subcommand::<verify::Verify>("verify", "Verify that shaders, source or compiled, fit their signatures"),
        subcommand::<list::List>("list", "List the signatures or the shaders in files and folders"),
        subcommand::<fmt::Fmt>("fmt", "Lay out the signatures in files and folders"),
    ]),
    ("Read a signature", &[
        subcommand::<explain::Explain>("explain", "Show a signature's parameter indices, costs, offsets and registers"),
        subcommand::<decompile::Decompile>("decompile", "Print a signature as source text"),
        subcommand::<dump::Dump>("dump", "Print LLVM's dump of a signature, or its JSON"),
        subcommand::<diff::Diff>("diff", "Compare two signatures by meaning"),
    ]),
    ("Read a shader", &[
        subcommand::<bindings::Bindings>("bindings", "Show the resources, inputs and outputs of shaders"),
        subcommand::<infer::Infer>("infer", "Print a signature that fits shaders"),
        subcommand::<pack::Pack>("pack", "Lay out a shader's inputs and outputs in registers"),
        subcommand::<inspect::Inspect>("inspect", "Show a container's parts"),
    ]),
    ("Change a compiled shader", &[
        subcommand::<edit::Attach>("attach", "Verify a signature against a compiled shader, and embed it"),
        subcommand::<edit::Extract>("extract", "Copy a compiled shader's signature into a blob of its own"),
        subcommand::<edit::Strip>("strip", "Remove a compiled shader's signature"),
        subcommand::<inspect::Assemble>("assemble", "Build a container from the JSON that `inspect` prints"),
    ]),
    ("Set up tools", &[
        subcommand::<lsp::Lsp>("lsp", "Run the language server, on standard input and output"),
        subcommand::<manual::Completions>("completions", "Print completions for a shell"),
        subcommand::<manual::Manual>("man", "Print the man page"),
    ]),
];

fn subcommands() -> impl Iterator<Item = &'static Subcommand> {
    JOBS.iter().flat_map(|(_, subcommands)| *subcommands)
}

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
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        hide_short_help = true
    )]
    color: ColorChoice,
}

/// With every command, or with only this one.
fn command_line(only: Option<&Subcommand>) -> Command {
    let wanted = subcommands().filter(|it| only.is_none_or(|only| it.name == only.name));
    let command = Messages::augment_args(Command::new("rootsig"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles, checks and explains Direct3D 12 root signatures")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(wanted.map(|it| (it.add_arguments)(Command::new(it.name)).about(it.about)));
    if only.is_some() { command } else { group_by_job(command) }
}

/// clap has no headings for commands, so its template lists them.
fn group_by_job(command: Command) -> Command {
    let (heading, literal) =
        (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (job, subcommands) in JOBS {
        template += &format!("\n{heading}{job}:{heading:#}\n");
        for Subcommand { name, about, .. } in *subcommands {
            template += &format!("  {literal}{name:12}{literal:#} {about}\n");
        }
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}

/// Other commands have `--format`, so it is a likely guess for those that print only messages.
fn with_advice(mut error: clap::Error) -> clap::Error {
    let given = error.get(ContextKind::InvalidArg);
    if error.kind() == ErrorKind::UnknownArgument
        && given.is_some_and(|it| it.to_string() == "--format")
    {
        error.insert(ContextKind::SuggestedArg, ContextValue::String("--message-format".into()));
        error.remove(ContextKind::Suggested);
        error.remove(ContextKind::Usage);
    }
    error
}

pub fn run(mut arguments: Vec<OsString>) -> Outcome {
    // Describing every command to clap takes longer than a compile, and so does freeing them.
    let named = subcommands().find(|it| arguments.get(1).is_some_and(|first| first == it.name));
    let mut command_line = ManuallyDrop::new(command_line(named));
    if cfg!(windows) {
        arguments = shell::expand_wildcards(&command_line, arguments);
    }
    let matches = command_line.try_get_matches_from_mut(arguments);
    let matches = matches.unwrap_or_else(|error| with_advice(error).exit());
    let (name, own_matches) = matches.subcommand().expect("clap requires a command");
    let subcommand = subcommands().find(|it| it.name == name).expect("clap knows only these");

    let Messages { message_format, color } = parsed(&matches);
    let mut console = Console::new(message_format, color);
    let outcome = (subcommand.run)(own_matches, &mut console);
    console.finish(outcome)
}
