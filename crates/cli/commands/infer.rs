//! `rootsig infer`

use std::path::PathBuf;

use clap::Args;
use rootsig_input::Origin;
use rootsig_shader::Placement;

use super::Run;
use crate::arguments::{Reading, identifier};
use crate::console::Console;
use crate::{Outcome, output};

#[derive(Args)]
#[command(mut_arg("entry", |it| it.help("Which shader: the name of a function, hit group or array")))]
#[command(after_help = "\
Examples:
  rootsig infer vs.dxil ps.dxil
  rootsig infer blur.dxil --root-constants --bounds-checked --define BLUR_RS")]
pub struct Infer {
    /// HLSL, shaders and libraries from DXC or FXC, or C headers of those; PATH#NAME for one in a file
    #[arg(value_name = "SHADER", required = true)]
    shaders: Vec<PathBuf>,

    /// Make root constants of constant buffers of up to 64 bytes
    #[arg(long)]
    root_constants: bool,

    /// Keep buffers in tables, since a root descriptor has no size to check accesses against
    #[arg(long)]
    bounds_checked: bool,

    /// Print an HLSL macro of this name
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    define: Option<String>,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Infer {
    fn run(self, console: &mut Console) -> Outcome {
        let origins: Vec<Origin> = self.shaders.iter().map(|path| Origin::of_path(path)).collect();
        let mut placement = Placement::default();
        placement.root_constants = self.root_constants;
        placement.bounds_checked = self.bounds_checked;
        let inferred = self.reading.project().infer(&origins, placement);
        let text = console.take(inferred.decompile(self.define.as_deref()))?;
        output::deliver(console, self.output.as_deref(), text.as_bytes())
    }
}
