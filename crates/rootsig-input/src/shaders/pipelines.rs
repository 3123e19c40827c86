//! Holds shaders against the signatures that they embed, as one pipeline if they can be one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_shader::{Shader, Stage};

use super::file::{ShaderFile, no_signature};
use super::held::Held;
use crate::project::Project;

/// Further differences that a report of two signatures lists.
const LISTED_CHANGES: usize = 8;

/// A shader, without its bytes.
struct Compiled {
    path: PathBuf,
    shader: Shader,
    /// Which of the signatures it embeds.
    signature: Option<usize>,
}

enum Grouping {
    /// These shaders could be one pipeline, so what to hold them against is not known yet.
    Pipeline(Vec<Compiled>),
    /// Each shader is held against its own signature as it comes, and none is kept.
    Separate,
}

pub(super) struct Pipelines {
    grouping: Grouping,
    /// The distinct signatures. Each is read, and its faults reported, once.
    signatures: Vec<Held>,
    /// By RTS0 bytes, and by the folder whose `rootsig.toml` applies. `None` if it is not valid.
    indices: HashMap<(Vec<u8>, PathBuf), Option<usize>>,
    /// Whether a shader's own signature could not be read.
    has_gap: bool,
}

impl Pipelines {
    pub fn new() -> Self {
        Self {
            grouping: Grouping::Pipeline(Vec::new()),
            signatures: Vec::new(),
            indices: HashMap::new(),
            has_gap: false,
        }
    }

    pub fn add(&mut self, project: &Project, file: ShaderFile, reports: &mut Vec<Report>) {
        let signature = match self.embedded(project, &file, reports) {
            Some(None) => return self.has_gap = true,
            embedded => embedded.flatten(),
        };
        for shader in file.module.shaders {
            let newcomer = Compiled { path: file.input.path.clone(), shader, signature };
            for ready in self.grouping.admit(newcomer) {
                self.verify_together(&[ready], reports);
            }
        }
    }

    /// Verifies the shaders that are still waiting. `is_whole` says whether all could be read.
    pub fn finish(mut self, is_whole: bool, reports: &mut Vec<Report>) {
        if let Grouping::Pipeline(shaders) =
            std::mem::replace(&mut self.grouping, Grouping::Separate)
            && !shaders.is_empty()
        {
            self.verify_together(&shaders, reports);
        }
        if is_whole && !self.has_gap {
            reports.extend(self.signatures.iter().flat_map(Held::notes));
        }
    }

    /// `None` if the file embeds no signature, and `Some(None)` if that is not valid.
    fn embedded(
        &mut self,
        project: &Project,
        file: &ShaderFile,
        reports: &mut Vec<Report>,
    ) -> Option<Option<usize>> {
        let rts0 = Container::parse(&file.input.bytes).ok()?.part(Part::RTS0)?;
        let folder = file.input.path.parent().unwrap_or(Path::new(""));
        let load = || {
            let configured = project.configured(folder).map_err(|it| reports.extend(it)).ok()?;
            let mut loaded = file.input.load(None, &configured.settings, &project.finder);
            reports.append(&mut loaded.reports);
            self.signatures.push(Held::new(loaded.into_valid()?));
            Some(self.signatures.len() - 1)
        };
        Some(*self.indices.entry((rts0.data.to_vec(), folder.to_owned())).or_insert_with(load))
    }

    /// Holds shaders against the first signature among them, with which any other must agree.
    fn verify_together(&mut self, shaders: &[Compiled], reports: &mut Vec<Report>) {
        let mut owners = shaders.iter().filter_map(|it| Some((&*it.path, it.signature?)));
        let Some((first_path, first)) = owners.next() else {
            return reports.push(no_signature(&Source::opaque(&shaders[0].path)));
        };
        for (path, other) in owners.filter(|&(_, other)| other != first) {
            self.signatures[other].withhold_notes();
            let signature = |index: usize| &self.signatures[index].valid.signature;
            if let [change, more @ ..] = &signature(first).diff(signature(other)).changes[..] {
                reports.push(mismatch(path, first_path, change, more));
                self.signatures[first].withhold_notes();
            }
        }
        for Compiled { path, shader, .. } in shaders {
            reports.extend(self.signatures[first].check(&path.to_string_lossy(), shader));
        }
    }
}

impl Grouping {
    /// Takes in a shader, and gives back those that turn out to stand alone.
    fn admit(&mut self, newcomer: Compiled) -> Vec<Compiled> {
        let Self::Pipeline(waiting) = self else { return vec![newcomer] };
        waiting.push(newcomer);
        let stages: Option<Vec<Stage>> = waiting.iter().map(|it| it.shader.stage).collect();
        if stages.is_some_and(|stages| Stage::is_pipeline(&stages)) {
            return Vec::new();
        }
        let alone = std::mem::take(waiting);
        *self = Self::Separate;
        alone
    }
}

fn mismatch(path: &Path, first_path: &Path, change: &str, more: &[String]) -> Report {
    let message = format!(
        "the embedded signature differs from that of `{}`, and a pipeline has only one: {change}",
        first_path.display()
    );
    let report = Diagnostic::new(Code::SignatureMismatch, Source::opaque(path).whole(), message);
    more.iter().take(LISTED_CHANGES).fold(report, Report::with_note)
}
