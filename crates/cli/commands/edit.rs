//! `rootsig extract`, `strip` and `attach`

use std::path::PathBuf;

use clap::Args;
use rootsig::container::{Container, Digest, Part};
use rootsig_input::Origin;

use super::Run;
use crate::arguments::{Reading, SignatureInput};
use crate::binary::Binary;
use crate::console::Console;
use crate::output::Output;
use crate::{Failure, Outcome, output};

#[derive(Args)]
struct Files {
    /// A compiled shader or library; PATH#NAME for an array in a C header
    shader: PathBuf,

    /// Write to FILE, which may be the shader itself, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Files {
    fn deliver(&self, console: &mut Console, bytes: &[u8]) -> Outcome {
        let path = output::path_or_stdout(self.output.as_deref());
        output::write_all(console, &[Output::new(path, bytes).may_replace(&self.shader)])
    }
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  rootsig extract blur.dxil -o blur.rs.bin\n  rootsig extract rays.dxil -E material -o material.rs.bin"
)]
pub struct Extract {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
#[command(after_help = "Example:\n  rootsig strip blur.dxil -o blur.dxil")]
pub struct Strip {
    #[command(flatten)]
    files: Files,
}

#[derive(Args)]
#[command(
    after_help = "Example:\n  rootsig attach blur.dxil --signature common.hlsli -E BLUR_RS -o blur.dxil"
)]
pub struct Attach {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    signature: SignatureInput,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Extract {
    fn run(self, console: &mut Console) -> Outcome {
        let project = self.reading.project();
        let origin = Origin::of_path(&self.files.shader);
        let binary = Binary::container_in(console, &project, &origin)?;
        let is_as_embedded = self.reading.entry.is_none() && self.reading.target.is_none();
        let embedded =
            rootsig_dxil::extract(&binary.parse(console, Container::parse)?, Digest::Valid)
                .filter(|_| is_as_embedded);
        let loaded = project.load(&origin);
        let blob = match embedded {
            // It is copied though it may break a rule, but not if it cannot be read.
            Some(blob) => console.view(loaded).map(|_| blob)?,
            None => console.valid(loaded)?.container(),
        };
        self.files.deliver(console, &blob)
    }
}

impl Run for Strip {
    fn run(self, console: &mut Console) -> Outcome {
        let binary = Binary::read_container(console, &self.files.shader)?;
        let container = binary.parse(console, Container::parse)?;
        let stripped = match container.part(Part::RTS0) {
            Some(_) => {
                remark_on_digest(console, &container);
                rootsig_dxil::strip(&container)
            }
            None => {
                console.remark(match container.part(*b"RDAT") {
                    Some(_) => {
                        "a library's subobjects are part of its program, so it stays as it is"
                    }
                    None => "the shader has no root signature, and stays as it is",
                });
                binary.input.bytes.clone()
            }
        };
        self.files.deliver(console, &stripped)
    }
}

impl Run for Attach {
    fn run(self, console: &mut Console) -> Outcome {
        let origin = self.signature.origin().ok_or_else(|| {
            Failure::Usage("`attach` needs `--signature` or `--source`".to_owned())
        })?;
        let binary = Binary::read_container(console, &self.files.shader)?;
        let signature = console.fitting(self.reading.project().load(&origin), &binary.input)?;
        let container = binary.parse(console, Container::parse)?;
        remark_on_digest(console, &container);
        let attached = rootsig_dxil::attach(&container, &signature);
        self.files.deliver(console, &attached)
    }
}

fn remark_on_digest(console: &Console, container: &Container) {
    if container.digest() == Digest::Wrong {
        console.remark("the shader's digest did not match its contents, so the result is unsigned");
    }
}
