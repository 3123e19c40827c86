//! `rootsig pack`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rootsig::container::Container;
use rootsig_dxil::pack::{Interface, Strategy};

use super::Run;
use crate::Outcome;
use crate::arguments::Format;
use crate::binary::Binary;
use crate::console::Console;

#[derive(Args)]
#[command(after_help = r#"Examples:
  rootsig pack vs.dxil --strategy optimized
  echo '{"stage": "vertex", "output": [{"semantic": "UV", "cols": 2}]}' | rootsig pack -"#)]
pub struct Pack {
    /// A compiled shader, or a JSON list of elements
    input: PathBuf,

    /// How to choose places
    #[arg(long, default_value = "prefix-stable")]
    strategy: StrategyName,

    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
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
        let binary = Binary::read(console, &self.input)?;
        let interface = match binary.input.is_container() {
            true => binary.parse(console, |bytes| Interface::of(&Container::parse(bytes)?))?,
            false => binary.parse_text(console, Interface::from_json)?,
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
