//! `rootsig dxc` and `rootsig fxc`: those compilers' command lines, as far as they concern root
//! signatures.

mod help;
mod invocation;
mod job;
mod outputs;
mod response;

use std::ffi::OsString;

use clap::Args;
use rootsig_hlsl::Compiler;

use super::Run;
use crate::console::{Console, MessageFormat};
use crate::output::{self, Output};
use crate::{Failure, Outcome};
use invocation::{Invocation, Mistake};
use job::Job;

#[derive(Args)]
#[command(disable_help_flag = true, override_help = help::text(Compiler::Dxc))]
pub struct Dxc {
    /// DXC's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Run for Dxc {
    fn run(self, console: &mut Console) -> Outcome {
        console.prefer(MessageFormat::Clang);
        run(console, Compiler::Dxc, self.arguments)
    }
}

#[derive(Args)]
#[command(disable_help_flag = true, override_help = help::text(Compiler::Fxc))]
pub struct Fxc {
    /// FXC's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Run for Fxc {
    fn run(self, console: &mut Console) -> Outcome {
        console.prefer(MessageFormat::Msvc);
        run(console, Compiler::Fxc, self.arguments)
    }
}

fn run(console: &mut Console, compiler: Compiler, arguments: Vec<OsString>) -> Outcome {
    let invocation = Invocation::parse(compiler, arguments).map_err(|mistake| match mistake {
        Mistake::Usage(message) => Failure::Usage(message),
        Mistake::ResponseFile(report) => console.fail(&report),
    })?;
    if invocation.wants_help {
        return console.print(help::text(compiler));
    }
    if invocation.wants_version {
        return console.print(concat!("rootsig ", env!("CARGO_PKG_VERSION"), "\n"));
    }
    let mut job = Job::new(&invocation)?;
    for message in &invocation.unmet {
        console.remark(&format!("rootsig: warning: {message}"));
    }
    let errors_path = invocation.outputs.errors.as_deref();
    console.format = invocation.message_format.unwrap_or(console.format);
    console.captured = errors_path.map(|_| String::new());

    let made = job.blob(console).and_then(|blob| outputs::files(console, &job, &blob));
    let errors = console.captured.take().unwrap_or_default();
    let mut to_write = Vec::new();
    for (path, bytes) in made.iter().flatten() {
        let output = Output::new(path, bytes);
        // A compiled shader may be edited in place.
        let is_edit = !invocation.compiles() && invocation.outputs.object.as_ref() == Some(path);
        to_write.push(if is_edit { output.may_replace(job.input) } else { output });
    }
    to_write.extend(errors_path.map(|path| Output::new(path, errors.as_bytes())));
    output::write_all(console, &to_write)?;
    if let (Err(Failure::Reported), Some(path)) = (&made, errors_path) {
        console.remark(&format!("rootsig: error: failed; the errors are in {}", path.display()));
    }
    made.map(drop)
}
