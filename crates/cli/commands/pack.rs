//! `rootsig pack`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rootsig::container::Container;
use rootsig_dxil::pack::{Interface, Strategy, interface_of};
use rootsig_input::{Form, Origin};

use super::Run;
use crate::Outcome;
use crate::arguments::{Format, Reading};
use crate::binary::Binary;
use crate::console::Console;

#[derive(Args)]
#[command(mut_arg("entry", |it| it.help("Which shader: the name of a function or array")))]
#[command(after_help = r#"Examples:
  rootsig pack vs.dxil --strategy optimized
  rootsig pack mesh.hlsl -E vs
  echo '{"stage": "vertex", "output": [{"semantic": "UV", "cols": 2}]}' | rootsig pack -"#)]
pub struct Pack {
    /// HLSL, a compiled shader, or a JSON list of elements; PATH#NAME for one shader in a file
    input: PathBuf,

    /// How to choose places
    #[arg(long, default_value = "prefix-stable")]
    strategy: StrategyName,

    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum StrategyName {
    /// In declared order, so that appending an element moves no other
    PrefixStable,
    /// Largest first, for fewer rows
    Optimized,
}

impl Run for Pack {
    fn run(self, console: &mut Console) -> Outcome {
        let project = self.reading.project();
        let origin = Origin::of_path(&self.input);
        let binary = Binary::read_in(console, &project, &origin)?;
        let interface = match binary.input.decode() {
            _ if binary.input.is_container() => {
                binary.parse(console, |bytes| interface_of(&Container::parse(bytes)?))?
            }
            Ok((Form::Hlsl, source)) if !is_json_list(source.text()) => {
                console.take(project.interface(&origin))?
            }
            _ => binary.parse_text(console, Interface::from_json)?,
        };
        let strategy = match self.strategy {
            StrategyName::PrefixStable => Strategy::PrefixStable,
            StrategyName::Optimized => Strategy::Optimized,
        };
        let packing = binary.parse(console, |_| interface.pack_all(strategy))?;
        console.print(match self.format {
            Format::Text => packing.to_string(),
            Format::Json => packing.to_json() + "\n",
        })?;
        console.pass(&binary.locate(packing.errors()))
    }
}

/// HLSL may begin with `[` too, but then an attribute follows.
fn is_json_list(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|it| !it.starts_with(|c: char| c == '[' || c.is_ascii_alphabetic()))
}
