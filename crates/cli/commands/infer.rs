//! `rootsig infer`

use std::path::PathBuf;

use clap::Args;
use rootsig::diagnostic::Source;
use rootsig::{Compat, Options};
use rootsig_dxil::Shader;

use super::Run;
use crate::Outcome;
use crate::arguments::identifier;
use crate::binary::Binary;
use crate::console::Console;

#[derive(Args)]
#[command(after_help = "\
The text leaves flags at their defaults, so it suits any version and either --compat.

Examples:
  rootsig infer vs.dxil ps.dxil
  rootsig infer blur.dxil --define BLUR_RS")]
pub struct Infer {
    /// Compiled shaders
    #[arg(value_name = "SHADER", required = true)]
    shaders: Vec<PathBuf>,

    /// Print an HLSL macro of this name
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    define: Option<String>,
}

impl Run for Infer {
    fn run(self, console: &mut Console) -> Outcome {
        let mut read =
            |path: &PathBuf| Binary::read_container(console, path)?.parse(console, Shader::parse);
        let shaders: Vec<Outcome<Shader>> = self.shaders.iter().map(&mut read).collect();
        let shaders: Vec<Shader> = shaders.into_iter().collect::<Outcome<_>>()?;
        let place = Source::opaque("<inferred>").whole();
        let signature = rootsig_dxil::infer(&shaders, &Options::default())
            .map_err(|error| console.fail_all(&error.locate(place.source())))?;
        let text = match &self.define {
            Some(name) => signature.decompile_as_macro(name, Compat::default()),
            None => signature.decompile(Compat::default()),
        };
        let text = text.map_err(|error| console.fail_all(&error.locate(place.source())))?;
        console.print(text)
    }
}
