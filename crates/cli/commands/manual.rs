//! `rootsig completions` and `man`

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Run, command_line};
use crate::Outcome;
use crate::console::Console;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig completions bash > ~/.local/share/bash-completion/completions/rootsig
  rootsig completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

#[derive(Args)]
#[command(after_help = "Example:\n  rootsig man > ~/.local/share/man/man1/rootsig.1")]
pub struct Manual {}

/// The command line, with the global options copied into each command.
fn whole_command() -> Command {
    let mut command = command_line(None).disable_help_subcommand(true);
    command.build();
    command
}

impl Run for Completions {
    fn run(self, console: &mut Console) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut whole_command(), "rootsig", &mut script);
        console.print(script)
    }
}

impl Run for Manual {
    fn run(self, console: &mut Console) -> Outcome {
        console.print(page(whole_command()).expect("a Vec takes any write"))
    }
}

/// One page, with a section for each command.
fn page(root: Command) -> std::io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let man = Man::new(root.clone());
    for render in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        render(&man, &mut page)?;
    }
    let mut section = |title: &str, text: String| {
        let mut roff = clap_mangen::roff::Roff::new();
        roff.control("SH", [title])
            .control("nf", [])
            .text([clap_mangen::roff::roman(text)])
            .control("fi", []);
        page.extend(roff.to_roff().bytes());
    };
    section("USAGE", root.get_after_help().map(ToString::to_string).unwrap_or_default());
    for command in root.get_subcommands() {
        section(
            &format!("rootsig {}", command.get_name()).to_ascii_uppercase(),
            command.clone().render_long_help().to_string(),
        );
    }
    Ok(page)
}
