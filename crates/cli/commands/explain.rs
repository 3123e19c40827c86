//! `rootsig explain`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rootsig::diagnostic::Code;
use rootsig_input::{Explained, Origin};

use super::Run;
use crate::arguments::{OneInput, Reading};
use crate::console::Console;
use crate::{Outcome, output, pages};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig explain shader.hlsl -E main
  rootsig explain mesh.rootsig --shader vs.dxil --shader ps.dxil
  rootsig explain rays.dxil
  rootsig explain capture.bin --format json
  rootsig explain blur.hlsl --format svg -o blur.svg
  rootsig explain --code overlap")]
#[command(mut_arg("input", |input| input.required_unless_present("code")))]
pub struct Explain {
    #[command(flatten)]
    input: OneInput,

    /// Show this shader's names at their slots: compiled, or HLSL
    #[arg(long, value_name = "SHADER")]
    shader: Vec<PathBuf>,

    /// Print the manual's page on a diagnostic code instead
    #[arg(long, value_parser = pages::code, conflicts_with_all = ["input", "source", "format", "shader"])]
    code: Option<Code>,

    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// A picture
    Svg,
}

impl Run for Explain {
    fn run(self, console: &mut Console) -> Outcome {
        if let Some(code) = self.code {
            return output::deliver(console, self.output.as_deref(), pages::page(code).as_bytes());
        }
        let shaders: Vec<Origin> = self.shader.iter().map(|path| Origin::of_path(path)).collect();
        let print = |explained: Explained| match self.format {
            Format::Text => explained.to_string(),
            Format::Json => explained.to_json() + "\n",
            Format::Svg => explained.to_svg(),
        };
        let text =
            console.take(self.reading.project().explain(&self.input.origin(), &shaders, print))?;
        output::deliver(console, self.output.as_deref(), text.as_bytes())
    }
}
