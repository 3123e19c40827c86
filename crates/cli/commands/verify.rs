//! `rootsig verify`

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use clap::Args;
use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_dxil::{Shader, Stage, Verifier};
use rootsig_input::{Origin, Project, Valid};
use rootsig_text::count;

use super::Run;
use crate::arguments::{Reading, SignatureInput};
use crate::binary::Binary;
use crate::console::Console;
use crate::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = "\
Without --signature, shaders that could be one pipeline must embed the same signature, or none.
Any other set is verified each against its own.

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
    /// Which of the embedded signatures is in it, where that is the one to use.
    embedded: Option<usize>,
}

/// The distinct signatures that shaders embed. Each is read, and its faults reported, once.
#[derive(Default)]
struct Embedded<'a> {
    signatures: Vec<Valid>,
    /// By RTS0 bytes, and by the folder whose `rootsig.toml` applies. `None` if it is not valid.
    indices: HashMap<(Vec<u8>, Option<&'a Path>), Option<usize>>,
}

impl Run for Verify {
    fn run(self, console: &mut Console) -> Outcome {
        let project = self.reading.project();
        let given = self
            .signature
            .origin()
            .map(|origin| console.valid(project.load(&origin)))
            .transpose()?;
        let (mut embedded, mut shaders) = (Embedded::default(), Vec::new());
        for path in &self.shaders {
            let embedded = given.is_none().then_some(&mut embedded);
            shaders.extend(read(console, &project, path, embedded).ok());
        }
        // Notes on what is unused would be wrong if a shader is missing.
        let is_whole = shaders.len() == self.shaders.len();
        let mut fits = is_whole;

        let is_one_group = given.is_some() || is_pipeline(&shaders);
        if !is_one_group {
            shaders.sort_by_key(|it| it.embedded);
        }
        let shares = |a: &Compiled, b: &Compiled| a.embedded.is_some() && a.embedded == b.embedded;
        for group in shaders.chunk_by(|a, b| is_one_group || shares(a, b)) {
            let mut own =
                group.iter().filter_map(|it| Some((it.path, &embedded.signatures[it.embedded?])));
            let Some((first, valid)) =
                given.as_ref().map(|it| (group[0].path, it)).or_else(|| own.next())
            else {
                let message = "no root signature is embedded; give one with `--signature`";
                let place = Source::opaque(group[0].path).whole();
                console.report(&Diagnostic::new(Code::NoSignature, place, message));
                fits = false;
                continue;
            };
            let mismatches = own.filter_map(|other| mismatch((first, valid), other)).collect();
            fits &= verify_group(console, group, valid, mismatches, is_whole).is_ok();
        }
        if !fits {
            return Err(Failure::Reported);
        }
        console.remark(&format!("verified {}", count(shaders.len(), "shader")));
        Ok(())
    }
}

fn read<'a>(
    console: &mut Console,
    project: &Project,
    path: &'a Path,
    embedded: Option<&mut Embedded<'a>>,
) -> Outcome<Compiled<'a>> {
    let binary = Binary::read_container(console, path)?;
    let shader = binary.parse(console, Shader::parse)?;
    let rts0 = binary.parse(console, Container::parse)?.part(Part::RTS0);
    let (Some(Embedded { signatures, indices }), Some(rts0)) = (embedded, rts0) else {
        return Ok(Compiled { path, shader, embedded: None });
    };
    let index = indices.entry((rts0.data.to_vec(), path.parent())).or_insert_with(|| {
        signatures.push(console.valid(project.load(&Origin::Loaded(binary.input))).ok()?);
        Some(signatures.len() - 1)
    });
    Ok(Compiled { path, shader, embedded: Some(index.ok_or(Failure::Reported)?) })
}

/// Whether one pipeline could hold them all: no stage twice, and either vertex or mesh shading.
fn is_pipeline(shaders: &[Compiled]) -> bool {
    const PIPELINES: [&[Stage]; 2] = [
        &[Stage::VERTEX, Stage::HULL, Stage::DOMAIN, Stage::GEOMETRY, Stage::PIXEL],
        &[Stage::AMPLIFICATION, Stage::MESH, Stage::PIXEL],
    ];
    let stages: HashSet<Stage> = shaders.iter().map(|it| it.shader.stage()).collect();
    stages.len() == shaders.len()
        && PIPELINES.iter().any(|pipeline| stages.iter().all(|stage| pipeline.contains(stage)))
}

/// Verifies shaders that share a signature, and prints what it finds after `reports`.
fn verify_group(
    console: &mut Console,
    group: &[Compiled],
    valid: &Valid,
    reports: Vec<Report>,
    with_notes: bool,
) -> Outcome {
    let mut verifier = Verifier::new(&valid.signature);
    let mut passes = |reports: Vec<Report>| {
        console.report_all(&reports);
        !reports.iter().any(Report::is_error)
    };
    let mut fits = passes(reports);
    for Compiled { path, shader, .. } in group {
        fits &= passes(valid.reports(verifier.check(&path.to_string_lossy(), shader)));
    }
    fits = fits && (!with_notes || passes(valid.reports(verifier.notes())));
    if fits { Ok(()) } else { Err(Failure::Reported) }
}

fn mismatch(
    (first_path, first): (&Path, &Valid),
    (path, other): (&Path, &Valid),
) -> Option<Report> {
    let changes = first.signature.diff(&other.signature).changes;
    let message = format!(
        "the embedded signature differs from that of `{}`, and a pipeline has only one: {}",
        first_path.display(),
        changes.first()?
    );
    let report = Diagnostic::new(Code::SignatureMismatch, Source::opaque(path).whole(), message);
    Some(changes.into_iter().skip(1).take(8).fold(report, Report::with_note))
}

/// Reports every way in which a signature does not fit one shader.
pub fn require_fit(console: &mut Console, binary: &Binary, valid: &Valid) -> Outcome {
    let shader = binary.parse(console, Shader::parse)?;
    verify_group(
        console,
        &[Compiled { path: &binary.input.path, shader, embedded: None }],
        valid,
        Vec::new(),
        false,
    )
}
