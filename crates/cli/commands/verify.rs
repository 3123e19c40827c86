//! `rootsig verify`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::text::count;
use rootsig_dxil::{Shader, Stage, Verifier};

use crate::arguments::{Origin, Reading, SignatureInput};
use crate::binary::Binary;
use crate::console::Console;
use crate::session::{Session, Valid};
use crate::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = "\
Shaders of different graphics stages are taken as one pipeline, and share one signature.

Examples:
  rootsig verify blur.dxil
  rootsig verify vs.dxil ps.dxil --signature mesh.hlsl -E MESH_RS")]
pub struct Verify {
    /// Compiled shaders
    #[arg(value_name = "SHADER", required = true)]
    shaders: Vec<PathBuf>,

    #[command(flatten)]
    signature: SignatureInput,

    #[command(flatten)]
    reading: Reading,
}

struct Compiled<'a> {
    path: &'a Path,
    shader: Shader,
    /// The signature in it, where that is the one to use.
    embedded: Option<Valid>,
}

impl Verify {
    pub fn run(self, console: &mut Console) -> Outcome {
        let session = Session::new(&self.reading);
        let given =
            self.signature.origin().map(|origin| session.valid(console, origin)).transpose()?;
        let shaders: Vec<Compiled> = self
            .shaders
            .iter()
            .filter_map(|path| read(console, &session, path, given.is_none()).ok())
            .collect();
        let is_whole = shaders.len() == self.shaders.len();

        // Notes on what is unused would be wrong if a shader is missing.
        let groups = shaders.chunks(if given.is_some() || is_pipeline(&shaders) {
            shaders.len().max(1)
        } else {
            1
        });
        let failures = groups
            .filter(|group| verify_group(console, group, given.as_ref(), is_whole).is_err())
            .count();
        if !is_whole || failures > 0 {
            return Err(Failure::Reported);
        }
        console.remark(&format!("verified {}", count(shaders.len(), "shader")));
        Ok(())
    }
}

fn read<'a>(
    console: &mut Console,
    session: &Session,
    path: &'a Path,
    wants_embedded: bool,
) -> Outcome<Compiled<'a>> {
    let binary = Binary::read(console, path)?;
    let shader = binary.parse(console, Shader::parse)?;
    let has_signature =
        wants_embedded && binary.parse(console, Container::parse)?.part(Part::RTS0).is_some();
    let embedded =
        has_signature.then(|| session.valid(console, Origin::Loaded(binary.input))).transpose()?;
    Ok(Compiled { path, shader, embedded })
}

fn is_pipeline(shaders: &[Compiled]) -> bool {
    let mut stages = HashSet::from([Stage::COMPUTE]);
    shaders.iter().all(|it| stages.insert(it.shader.stage()))
}

/// Verifies shaders that share a signature: the given one, or else the first that is embedded.
fn verify_group(
    console: &mut Console,
    group: &[Compiled],
    given: Option<&Valid>,
    with_notes: bool,
) -> Outcome {
    let mut embedded = group.iter().filter_map(|it| it.embedded.as_ref());
    let Some(valid) = given.or_else(|| embedded.next()) else {
        let message = "no root signature is embedded; give one with `--signature`";
        return Err(console.fail(&Diagnostic::new(
            Code::NoSignature,
            Source::opaque(group[0].path).whole(),
            message,
        )));
    };
    let mut reports: Vec<Report> = embedded.filter_map(|other| mismatch(valid, other)).collect();
    let mut verifier = Verifier::new(&valid.signature);
    for Compiled { path, shader, .. } in group {
        reports.extend(
            verifier
                .check(&path.to_string_lossy(), shader)
                .into_iter()
                .map(|it| valid.entry.locate(it)),
        );
    }
    let fits = !reports.iter().any(Report::is_error);
    if fits && with_notes {
        reports.extend(verifier.notes().into_iter().map(|it| valid.entry.locate(it)));
    }
    console.report_all(&reports);
    if fits { Ok(()) } else { Err(Failure::Reported) }
}

fn mismatch(first: &Valid, other: &Valid) -> Option<Report> {
    let changes = first.signature.diff(&other.signature).changes;
    let message = format!(
        "the embedded signature differs from that of `{}`, and a pipeline has only one: {}",
        first.entry.location(),
        changes.first()?
    );
    let report = Diagnostic::new(Code::SignatureMismatch, other.entry.location().clone(), message);
    Some(changes.into_iter().skip(1).take(8).fold(report, Report::with_note))
}

/// Reports every way in which a signature does not fit one shader.
pub fn require_fit(console: &mut Console, binary: &Binary, valid: &Valid) -> Outcome {
    let shader = binary.parse(console, Shader::parse)?;
    verify_group(
        console,
        &[Compiled { path: &binary.input.path, shader, embedded: None }],
        Some(valid),
        false,
    )
}
