//! `rootsig inspect` and `assemble`

use std::path::PathBuf;

use clap::Args;
use rootsig::container::{Container, Digest};
use rootsig_dxil::Summary;

use super::Run;
use crate::arguments::Format;
use crate::binary::Binary;
use crate::console::Console;
use crate::{Outcome, output};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  rootsig inspect blur.dxil\n  rootsig inspect blur.dxil --format json > blur.json"
)]
pub struct Inspect {
    /// A compiled shader, a library or a signature blob; PATH#NAME for an array in a C header
    container: PathBuf,

    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Args)]
#[command(after_help = "Example:\n  rootsig assemble blur.json -o blur.dxil")]
pub struct Assemble {
    /// What `inspect --format json` printed, edited or not
    json: PathBuf,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a valid digest, which vouches for a shader that has not been validated
    #[arg(long)]
    sign: bool,
}

impl Run for Inspect {
    fn run(self, console: &mut Console) -> Outcome {
        let binary = Binary::read_container(console, &self.container)?;
        if self.format == Format::Json {
            let (json, warning) = binary.parse(console, rootsig_dxil::inspect)?;
            console.report_all(&binary.locate(warning));
            return console.print(json + "\n");
        }
        let summary = binary.parse(console, |bytes| Summary::of(&Container::parse(bytes)?))?;
        console.print(summary.to_string())?;
        console.pass(&binary.locate(summary.errors()))
    }
}

impl Run for Assemble {
    fn run(self, console: &mut Console) -> Outcome {
        let digest = if self.sign { Digest::Valid } else { Digest::Unsigned };
        let binary = Binary::read(console, &self.json)?;
        if binary.input.is_container() {
            let message =
                "this is a container; `assemble` takes what `inspect --format json` prints of one";
            return Err(binary.refuse(console, message));
        }
        let bytes = binary.parse_text(console, |text| rootsig_dxil::assemble(text, digest))?;
        output::deliver(console, self.output.as_deref(), &bytes)
    }
}
