//! Holds shaders against the signatures that they embed, as one pipeline if they can be one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rootsig::Options;
use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report, Setting, Source, Span};
use rootsig::text::quote;
use rootsig_hlsl::EntryPoint;
use rootsig_shader::{Shader, Stage};

use super::file::{ShaderFile, no_signature};
use super::held::Held;
use crate::entry::Entry;
use crate::loaded::Valid;
use crate::project::Project;

/// Further differences that a report of two signatures lists.
const LISTED_CHANGES: usize = 8;

/// A shader, without its bytes.
struct Member {
    path: PathBuf,
    shader: Shader,
    /// Where it is, if it was read from source.
    entry_point: Option<EntryPoint>,
    /// Which of the signatures it embeds.
    signature: Option<usize>,
}

impl Member {
    fn name(&self) -> String {
        quote(self.shader.name.as_deref().unwrap_or_default())
    }

    fn no_signature(&self) -> Report {
        let Some(entry_point) = &self.entry_point else {
            return no_signature(&Source::opaque(&self.path));
        };
        let message = format!("{} has no `RootSignature` attribute; give a signature", self.name());
        Diagnostic::new(Code::NoSignature, entry_point.location.clone(), message)
            .with_remedy(Setting::Signature, None)
    }
}

enum Grouping {
    /// These shaders could be one pipeline, so what to hold them against is not known yet.
    Pipeline(Vec<Member>),
    /// Each shader is held against its own signature as it comes, and none is kept.
    Separate,
}

pub(super) struct Pipelines {
    grouping: Grouping,
    /// The distinct signatures. Each is read, and its faults reported, once.
    signatures: Vec<Held>,
    /// By RTS0 bytes and the folder whose `rootsig.toml` applies, or by text and where that begins.
    /// `None` if it is not valid.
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
        let rts0 = Container::parse(&file.input.bytes).ok().and_then(|it| it.part(Part::RTS0));
        let signature = rts0.and_then(|rts0| self.embedded(project, &file, rts0, reports));
        if rts0.is_some() && signature.is_none() {
            self.has_gap = true;
            return;
        }
        for shader in file.module.shaders {
            let path = file.input.path.clone();
            self.admit(Member { path, shader, entry_point: None, signature }, reports);
        }
    }

    /// Adds a source file's entry points, and says how many of them are passed over.
    pub fn add_source(&mut self, file: ShaderFile, reports: &mut Vec<Report>) -> usize {
        let Some(mut source) = file.in_source else { return 0 };
        let attributes = source.attributes.drain(..);
        let mut attributes: HashMap<_, _> =
            attributes.map(|it| (it.name().map(str::to_owned), it)).collect();
        let mut shaders = Vec::new();
        for (shader, entry_point) in
            file.module.shaders.into_iter().zip(std::mem::take(&mut source.entry_points))
        {
            let attribute = attributes.remove(&shader.name);
            match attribute.map(|entry| self.attribute(entry, &source.options, reports)) {
                Some(None) => self.has_gap = true,
                signature => shaders.push(Member {
                    path: file.input.path.clone(),
                    shader,
                    entry_point: Some(entry_point),
                    signature: signature.flatten(),
                }),
            }
        }

        // One file may hold the shaders of many pipelines.
        let mut signatures = shaders.iter().filter_map(|it| it.signature);
        let first = signatures.next();
        let is_pipeline = signatures.all(|it| Some(it) == first)
            && (shaders.len() == 1 || could_be_pipeline(&shaders));
        if is_pipeline {
            shaders.into_iter().for_each(|shader| self.admit(shader, reports));
            return 0;
        }
        let mut passed_over = 0;
        for shader in shaders {
            match &shader.entry_point {
                Some(entry_point) if shader.signature.is_none() && first.is_some() => {
                    let message = format!(
                        "{} is passed over, since it has no `RootSignature` attribute",
                        shader.name()
                    );
                    reports.extend(source.not_verified(entry_point.location.clone(), message));
                    passed_over += 1;
                }
                _ => self.verify_together(&[shader], reports),
            }
        }
        passed_over
    }

    fn admit(&mut self, newcomer: Member, reports: &mut Vec<Report>) {
        for ready in self.grouping.admit(newcomer) {
            self.verify_together(&[ready], reports);
        }
    }

    /// `None` if it is not valid. Attributes that use one macro are one signature.
    fn attribute(
        &mut self,
        entry: Entry,
        options: &Options,
        reports: &mut Vec<Report>,
    ) -> Option<usize> {
        let hlsl = entry.in_hlsl()?;
        let key = (hlsl.text().into(), hlsl.location_of(Span::at(0)).to_string().into());
        let load = || {
            let (signature, found) = entry.compile(options);
            reports.extend(found);
            self.signatures.push(Held::new(Valid {
                signature: signature?,
                entry,
                options: options.clone(),
            }));
            Some(self.signatures.len() - 1)
        };
        *self.indices.entry(key).or_insert_with(load)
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

    /// The index of the signature in a file's RTS0 part. `None` if it is not valid.
    fn embedded(
        &mut self,
        project: &Project,
        file: &ShaderFile,
        rts0: Part,
        reports: &mut Vec<Report>,
    ) -> Option<usize> {
        let folder = file.input.path.parent().unwrap_or(Path::new(""));
        let load = || {
            let configured = project.configured(folder).map_err(|it| reports.extend(it)).ok()?;
            let mut loaded = file.input.load(None, &configured.settings, &project.finder);
            reports.append(&mut loaded.reports);
            self.signatures.push(Held::new(loaded.into_valid()?));
            Some(self.signatures.len() - 1)
        };
        *self.indices.entry((rts0.data.to_vec(), folder.to_owned())).or_insert_with(load)
    }

    /// Holds shaders against the first signature among them, with which any other must agree.
    fn verify_together(&mut self, shaders: &[Member], reports: &mut Vec<Report>) {
        let mut owners = shaders.iter().filter_map(|it| Some((&*it.path, it.signature?)));
        let Some((first_path, first)) = owners.next() else {
            return reports.push(shaders[0].no_signature());
        };
        for (path, other) in owners.filter(|&(_, other)| other != first) {
            self.signatures[other].withhold_notes();
            let signature = |index: usize| &self.signatures[index].valid.signature;
            if let [change, more @ ..] = &signature(first).diff(signature(other)).changes[..] {
                reports.push(mismatch(path, first_path, change, more));
                self.signatures[first].withhold_notes();
            }
        }
        for Member { path, shader, entry_point, .. } in shaders {
            let file = path.to_string_lossy();
            reports.extend(self.signatures[first].check(&file, shader, entry_point.as_ref()));
        }
    }
}

impl Grouping {
    /// Takes in a shader, and gives back those that turn out to stand alone.
    fn admit(&mut self, newcomer: Member) -> Vec<Member> {
        let Self::Pipeline(waiting) = self else { return vec![newcomer] };
        waiting.push(newcomer);
        if could_be_pipeline(waiting) {
            return Vec::new();
        }
        let alone = std::mem::take(waiting);
        *self = Self::Separate;
        alone
    }
}

fn could_be_pipeline(shaders: &[Member]) -> bool {
    let stages: Option<Vec<Stage>> = shaders.iter().map(|it| it.shader.stage).collect();
    stages.is_some_and(|stages| Stage::is_pipeline(&stages))
}

fn mismatch(path: &Path, first_path: &Path, change: &str, more: &[String]) -> Report {
    let message = format!(
        "the embedded signature differs from that of `{}`, and a pipeline has only one: {change}",
        first_path.display()
    );
    let report = Diagnostic::new(Code::SignatureMismatch, Source::opaque(path).whole(), message);
    more.iter().take(LISTED_CHANGES).fold(report, Report::with_note)
}
