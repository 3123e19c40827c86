//! `rootsig bindings`

use std::path::PathBuf;

use clap::Args;
use rootsig_input::Origin;

use super::Run;
use crate::Outcome;
use crate::arguments::{Format, Reading};
use crate::console::Console;

#[derive(Args)]
#[command(mut_arg("entry", |it| it.help("Which shader: the name of a function, hit group or array")))]
#[command(after_help = "\
Examples:
  rootsig bindings blur.dxil
  rootsig bindings mesh.hlsl -E ps
  rootsig bindings rays.dxil -E shade
  rootsig bindings blit.h#g_PS --format json")]
pub struct Bindings {
    /// HLSL, a shader or library from DXC or FXC, or a C header of those; PATH#NAME for one in a file
    input: PathBuf,

    /// How to print them
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Bindings {
    fn run(self, console: &mut Console) -> Outcome {
        let module =
            console.take(self.reading.project().bindings(&Origin::of_path(&self.input)))?;
        console.print(match self.format {
            Format::Text => module.to_text(),
            Format::Json => module.to_json() + "\n",
        })
    }
}
