//! `rootsig decompile`

use clap::Args;
use rootsig::diagnostic::{Code, Diagnostic, Location};
use rootsig::{Compat, Description, Version};

use super::Run;
use crate::Outcome;
use crate::arguments::{OneInput, Reading, identifier};
use crate::console::Console;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig decompile capture.bin --compat dxc
  rootsig decompile shader.dxil --define MAIN_RS >> signatures.hlsli")]
pub struct Decompile {
    #[command(flatten)]
    input: OneInput,

    /// Print an HLSL macro of this name
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    define: Option<String>,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Decompile {
    fn run(self, console: &mut Console) -> Outcome {
        let viewed = Session::new(&self.reading).view(console, self.input.origin())?;
        let (description, compat) = (&viewed.description, viewed.settings.options.compat);
        let place = viewed.entry.location().source().whole();
        let text = source_text(console, description, self.define.as_deref(), compat, &place)?;

        let mut note = |message: String| {
            console.report(&Diagnostic::new(Code::DecompileOptions, place.clone(), message))
        };
        let version = description.version();
        if version != Version::default() {
            note(format!(
                "the signature is version {version}; compile this text with `-T {version}` to get the same bytes"
            ));
        }
        let (other, name) =
            if compat == Compat::Llvm { (Compat::Dxc, "dxc") } else { (Compat::Llvm, "llvm") };
        let length = |compat| description.decompile(compat).map_or(0, |text| text.len());
        if length(other) < length(compat) {
            note(format!("`--compat {name}` would print less, since these flags are its defaults"));
        }
        console.print(text)
    }
}

/// The signature as text, or as a macro called `define`.
pub fn source_text(
    console: &mut Console,
    description: &Description,
    define: Option<&str>,
    compat: Compat,
    place: &Location,
) -> Outcome<String> {
    let text = match define {
        Some(name) => description.decompile_as_macro(name, compat),
        None => description.decompile(compat),
    };
    text.map_err(|error| console.fail_all(&error.locate(place.source())))
}
