//! `rootsig verify`

use std::path::PathBuf;

use clap::Args;
use rootsig_input::{LocalSignature, Origin, Verification};

use super::Run;
use crate::arguments::{Reading, SignatureInput};
use crate::console::Console;
use crate::{Outcome, progress};

#[derive(Args)]
#[command(after_help = "\
Without --signature, shaders that could be one pipeline must embed the same signature, or none.
Any other set is verified each against its own. A library's exports are verified against the
signatures that its subobjects give them, which --signature and --local override.

Examples:
  rootsig verify blur.dxil
  rootsig verify mesh.hlsl#ps --profile ps_6_6
  rootsig verify vs.dxil ps.dxil --signature mesh.hlsl -E MESH_RS
  rootsig verify blit.h#g_VS blit.h#g_PS --signature blit.rootsig
  rootsig verify rays.dxil --signature scene.rootsig --local surface=material.rootsig")]
pub struct Verify {
    /// HLSL, shaders and libraries from DXC or FXC, C headers of those, or folders of them; PATH#NAME for one in a file
    #[arg(value_name = "SHADER", required = true)]
    shaders: Vec<PathBuf>,

    #[command(flatten)]
    signature: SignatureInput,

    /// A local signature for these functions and hit groups, or else for all of a library's
    #[arg(long, value_name = "[EXPORT,...=]INPUT")]
    local: Vec<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Verify {
    fn run(self, console: &mut Console) -> Outcome {
        let mut verification = Verification::default();
        verification.shaders = self.shaders.iter().map(|path| Origin::of_path(path)).collect();
        verification.global = self.signature.origin();
        verification.locals = self.local.iter().map(|it| LocalSignature::of_argument(it)).collect();
        let project = self.reading.project();
        let summary = progress::shown(|progress| project.verify_showing(&verification, progress));
        let outcome = console.pass(&summary.reports);
        if summary.shaders > 0 {
            console.remark(&summary.coverage());
        }
        outcome
    }
}
