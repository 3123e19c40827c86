//! The `rootsig` command: arguments, files and terminals. The work is done by the libraries.

mod arguments;
mod binary;
mod commands;
mod console;
mod depfile;
mod files;
mod orphans;
mod output;
mod pages;
mod progress;
mod shell;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

/// Why a command did not succeed.
enum Failure {
    /// The input is at fault, or a file cannot be read or written. It has been reported.
    Reported,
    /// `diff` could not read an input. It has been reported.
    Trouble,
    /// The arguments do not make sense together.
    Usage(String),
    /// Whoever was reading the results has stopped, so there is nothing more to do.
    ClosedPipe,
}

type Outcome<T = ()> = Result<T, Failure>;

/// The program's arguments. Under the name `rootsig-dxc` or `rootsig-fxc` they are that command's.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let name = arguments.first().and_then(|program| Path::new(program).file_stem());
    let is_named_for =
        |mode: &&str| name.is_some_and(|name| name.eq_ignore_ascii_case(format!("rootsig-{mode}")));
    if let Some(mode) = ["dxc", "fxc"].into_iter().find(is_named_for) {
        arguments.insert(1, mode.into());
    }
    shell::spell_help(&mut arguments);
    arguments
}

fn main() -> ExitCode {
    match commands::run(arguments()) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::from(1),
        Err(Failure::Trouble) => ExitCode::from(2),
        Err(Failure::Usage(message)) => {
            console::say(&format!(
                "error: {}\n\nFor more information, try '--help'.",
                rootsig::text::printable(&message)
            ));
            ExitCode::from(2)
        }
    }
}
