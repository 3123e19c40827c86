//! Verifies files of shaders, each against the signatures that it gets.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rootsig::diagnostic::{Code, Diagnostic, Report, Setting};
use rootsig::text::quote;

use super::shaders::verify_into;
use crate::analysis::{Entry, ShaderFile, advice};
use crate::associate::{Associations, Overrides, Pipeline, Reason, ShaderRef};
use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::diagnostics::{CheckSummary, Collector, Findings};
use crate::formats::{Form, is_name};
use crate::project::{
    Member, Opened, Origin, Progress, Project, Selection, distinct_variants, in_parallel, is_header,
};
use crate::verify::ShaderReport;

/// What to verify.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verification {
    /// Shaders and libraries, compiled or in HLSL; with the feature `trees`, also folders of them.
    pub shaders: Vec<Origin>,
    /// The global signature for them all, in place of those that they would get.
    pub global: Option<Origin>,
    /// Local signatures for libraries' exports, in place of those that they declare.
    pub locals: Vec<LocalSignature>,
}

/// A local signature that a program associates with some of a library's exports.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LocalSignature {
    /// Where the signature is.
    pub origin: Origin,
    /// Functions and hit groups. With none, it is the default for all.
    pub exports: Vec<String>,
}

impl LocalSignature {
    /// The signature in `origin`, for these exports.
    pub fn new(origin: Origin, exports: Vec<String>) -> Self {
        Self { origin, exports }
    }

    /// What `[EXPORT,…=]INPUT` means on a command line, unless a file has that very name.
    pub fn of_argument(argument: &Path) -> Self {
        match argument.to_str().and_then(|text| text.split_once('=')) {
            Some((names, path)) if names.split([',', ';']).all(is_name) && !argument.exists() => {
                let exports = names.split([',', ';']).map(|name| name.trim().to_owned());
                Self::new(Origin::of_path(path.as_ref()), exports.collect())
            }
            _ => Self::new(Origin::of_path(argument), Vec::new()),
        }
    }
}

impl Project {
    /// Verifies each shader against the signatures that it gets, in every variant.
    ///
    /// Shaders that could be one pipeline must fit each other, and with no global signature given
    /// must embed the same one or none. Each library stands alone.
    pub fn verify(&self, verification: &Verification) -> CheckSummary {
        self.verify_showing(verification, &|_, _| {})
    }

    /// The same, and tells `progress` how many files are done.
    pub fn verify_showing(&self, verification: &Verification, progress: Progress) -> CheckSummary {
        let Diagnosed { value: run, reports, .. } =
            Diagnosed::of(|log| Run::new(self, verification, log));
        let Some(mut run) = run else { return Collector::new(self.files(), reports).finish() };
        let (members, errors) = self.shader_members(&verification.shaders);
        let is_listed_whole = errors.is_empty();
        let mut collector = Collector::new(
            self.files(),
            [reports, errors, self.check_sections_of(&members)].concat(),
        );
        collector.lacks_shader = !is_listed_whole;
        run.is_alone = members.len() == 1;

        let mut exports: Option<BTreeSet<String>> = None;
        run.verify_all(&members, progress, |index, outcome| {
            collector.lacks_shader |= outcome.is_unread;
            if let Some(names) = outcome.exports {
                exports.get_or_insert_default().extend(names);
            }
            collector.add(index, &self.id_of(&members[index].origin), outcome.findings);
        });
        let is_whole = !collector.lacks_shader;
        let strays = if is_whole { run.stray_locals(exports.as_ref()) } else { Vec::new() };
        collector.lacks_shader |= !strays.is_empty();
        let mut summary = collector.finish();
        summary.reports.extend(strays);
        if is_whole
            && summary.verified == 0
            && summary.shaders == summary.unchecked
            && summary.passes()
        {
            summary.reports.extend(self.nothing_verified(verification, &summary));
        }
        summary
    }

    fn nothing_verified(
        &self,
        verification: &Verification,
        summary: &CheckSummary,
    ) -> Option<Report> {
        let reason =
            if summary.shaders == 0 { "no shader was found" } else { "no shader has a signature" };
        self.nothing_done(
            verification.shaders.first()?,
            format!("nothing was verified, since {reason}"),
        )
    }
}

struct Run<'a> {
    project: &'a Project,
    verification: &'a Verification,
    /// The signatures that were given, for each variant that they have.
    given: HashMap<Option<String>, Given>,
    /// Whether the request's entry has chosen a signature, and so is not to choose a shader.
    is_entry_taken: bool,
    /// Whether there is one input.
    is_alone: bool,
}

#[derive(Clone)]
struct Given {
    global: Option<Arc<Entry>>,
    /// One for each of the verification's.
    locals: Vec<Arc<Entry>>,
}

/// What became of one input.
#[derive(Default)]
struct Outcome {
    findings: Findings,
    is_unread: bool,
    /// The functions and hit groups of its libraries, if it has any.
    exports: Option<Vec<String>>,
}

/// How far an input gets by itself.
enum Step {
    Verified(Outcome),
    Waiting(Stage),
}

/// An input that may be part of a pipeline, which depends on the other inputs.
struct Stage {
    /// Its place among the inputs.
    index: usize,
    opened: Opened,
}

impl<'a> Run<'a> {
    fn new(project: &'a Project, verification: &'a Verification, log: &mut Log) -> Fallible<Self> {
        let global = verification.global.as_ref().map(|it| project.open(it)).transpose()?;
        let global = global.map(Opened::with_optional_entry);
        let open = |local: &LocalSignature| {
            project
                .open(&local.origin)
                .map(|it| if global.is_some() { it.without_entry() } else { it })
        };
        let locals = log.all(verification.locals.iter().map(open))?;
        let is_entry_taken = match &global {
            Some(global) => global.name.is_none() && global.entry.is_some(),
            None => !locals.is_empty(),
        };
        let mut given = HashMap::new();
        for variant in distinct_variants(global.iter().chain(&locals).flat_map(Opened::variants)) {
            let loaded: Vec<_> =
                global.iter().chain(&locals).map(|it| it.select(variant).load(log)).collect();
            let mut entries = log.all(loaded)?.into_iter();
            let global = global.as_ref().and_then(|_| entries.next());
            let in_variant = Given { global, locals: entries.collect() };
            given.entry(None).or_insert_with(|| in_variant.clone());
            given.insert(variant.map(str::to_owned), in_variant);
        }
        Ok(Self { project, verification, given, is_entry_taken, is_alone: false })
    }

    fn open(&self, member: &Member) -> Fallible<Opened> {
        let opened = self.project.open_shader_member(member)?;
        Ok(if self.is_entry_taken { opened.without_entry() } else { opened })
    }

    /// Hands `take` each input's index and outcome. Stages wait for as long as they could all be
    /// one pipeline.
    fn verify_all(
        &self,
        members: &[Member],
        progress: Progress,
        mut take: impl FnMut(usize, Outcome) + Send,
    ) {
        let may_be_pipeline = AtomicBool::new(true);
        let examine = |&(index, member): &(usize, &Member)| match self.open(member) {
            Ok(opened) if may_be_pipeline.load(Ordering::Relaxed) && is_stage(member, &opened) => {
                Step::Waiting(Stage { index, opened })
            }
            Ok(opened) => Step::Verified(self.verify(member, &opened, &[])),
            Err(errors) => {
                let findings = Findings::new(self.project.files(), errors);
                Step::Verified(Outcome { findings, is_unread: true, exports: None })
            }
        };
        let mut stages = Vec::new();
        let mut collect = |&(index, _): &(usize, &Member), step| match step {
            Step::Verified(outcome) => take(index, outcome),
            Step::Waiting(stage) => {
                stages.push(stage);
                if !pipeline_of(&stages, None).has_fitting_stages() {
                    may_be_pipeline.store(false, Ordering::Relaxed);
                }
                if !may_be_pipeline.load(Ordering::Relaxed) {
                    for Stage { index, opened } in stages.drain(..) {
                        take(index, self.verify(&members[index], &opened, &[]));
                    }
                }
            }
        };
        let numbered: Vec<(usize, &Member)> = members.iter().enumerate().collect();
        // Those in memory are a pipeline's few, for which threads would cost more than they save.
        if self.verification.shaders.iter().all(|it| matches!(it, Origin::Loaded(_))) {
            numbered.iter().for_each(|it| collect(it, examine(it)));
        } else {
            in_parallel(&numbered, progress, examine, collect);
        }
        for Stage { index, opened } in &stages {
            take(*index, self.verify(&members[*index], opened, &stages));
        }
    }

    fn overrides(&self, variant: Option<&str>, stages: &[Stage]) -> Overrides {
        let given = self.given.get(&variant.map(str::to_owned)).unwrap_or(&self.given[&None]);
        let exports = self.verification.locals.iter().map(|local| local.exports.clone());
        let pipeline = pipeline_of(stages, variant);
        let is_one_source =
            pipeline.shaders.iter().all(|it| it.file.is_source()) && stages.len() == 1;
        Overrides {
            global: given.global.clone(),
            locals: given.locals.iter().cloned().zip(exports).collect(),
            pipeline: (!is_one_source && pipeline.shaders.len() > 1).then_some(pipeline),
        }
    }

    /// `stages` are the inputs of its pipeline, if it is in one.
    fn verify(&self, member: &Member, opened: &Opened, stages: &[Stage]) -> Outcome {
        let files = self.project.files();
        let mut outcome = Outcome { findings: Findings::new(files, []), ..Outcome::default() };
        // A compiled shader has one build, which each variant's signature must fit.
        let own = distinct_variants(opened.variants());
        let of_given = self.given.keys().flatten().map(|name| Some(&**name));
        let mut variants =
            if own == [None] && self.given.len() > 1 { of_given.collect() } else { own };
        variants.sort_unstable();
        for variant in variants {
            let selection = opened.select(variant);
            let mut findings = Findings::new(files, []);
            let overrides = self.overrides(variant, stages);
            if let Err(errors) = self.verify_variant(
                member,
                selection,
                &overrides,
                &mut findings,
                &mut outcome.exports,
            ) {
                errors.into_iter().for_each(|error| findings.add_report(error));
                outcome.is_unread = true;
            }
            outcome.findings.merge(findings.in_variant_of(selection.analysis));
        }
        outcome
    }

    fn verify_variant(
        &self,
        member: &Member,
        selection: Selection,
        overrides: &Overrides,
        findings: &mut Findings,
        exports: &mut Option<Vec<String>>,
    ) -> Fallible<()> {
        let analysis = selection.analysis;
        let is_found_source = !member.is_named() && analysis.form.is_source();
        let is_meant_as_shader = member.is_named()
            || Form::of_path(analysis.source.path()) == Some(Form::Container)
                && analysis.containers()?.is_empty();
        let files = match analysis.shaders() {
            _ if is_meant_as_shader => selection.shaders()?,
            _ if is_found_source && is_header(analysis.source.path()) => Vec::new(),
            Ok([]) => Vec::new(),
            _ => analysis.choose_shaders(selection.name)?,
        };
        if selection.name.is_none() {
            analysis.hidden_shader().into_iter().for_each(|report| findings.add_report(report));
        }
        let associate = |file| self.project.associate(analysis, file, overrides);
        let all: Vec<Associations> = files.iter().map(associate).collect();
        let has_signature =
            all.iter().any(|it| !it.signatures().is_empty() || !it.errors.is_empty());
        let has_entry_point = all.iter().any(|it| !it.all.is_empty());
        if analysis.unit().is_some() && (has_signature || has_entry_point) {
            // A header that is missing may be the one with the signature.
            findings
                .add_reports_of(analysis, |it| has_signature || it.code == Code::MissingInclude);
        }
        // Another file may use what a library leaves unused of a signature that was given.
        let has_all_users = self.is_alone && all.len() == 1;
        let holds = |it: &ShaderReport| {
            has_all_users
                || !matches!(it.report.code, Code::UnusedParameter | Code::WideVisibility)
                || it.signature.as_ref().is_none_or(|it| it.reason != Reason::Given)
        };
        for associations in &all {
            let module = &associations.file.module;
            if module.library.is_some() {
                exports.get_or_insert_default().extend(module.export_names().map(str::to_owned));
            }
            verify_into(findings, analysis, associations, holds);
            let needs_signature =
                !is_found_source && (!has_signature || !associations.file.is_source());
            if let Some(error) = no_signature(associations).filter(|_| needs_signature) {
                findings.add_report(error);
            }
        }
        Ok(())
    }

    /// An error for each local signature that is given to what no library has.
    fn stray_locals(&self, exports: Option<&BTreeSet<String>>) -> Vec<Report> {
        let stray = |(entry, local): (&Arc<Entry>, &LocalSignature)| {
            let message = match exports {
                None => "a local signature is for a library's exports, and none of the shaders is a library".to_owned(),
                Some(known) => {
                    let name = local.exports.iter().find(|&name| !known.contains(name))?;
                    format!(
                        "this local signature is given to {}, which no library has as a function \
                         or a hit group; {}",
                        quote(name),
                        advice(name, known.iter().map(String::as_str))
                    )
                }
            };
            Some(Diagnostic::new(Code::WrongAssociation, entry.location().clone(), message))
        };
        self.given[&None].locals.iter().zip(&self.verification.locals).filter_map(stray).collect()
    }
}

/// Source that is found in a folder stands alone, since its compiled shaders may be there too.
fn is_stage(member: &Member, opened: &Opened) -> bool {
    opened.selections().any(|selection| {
        (member.is_named() || !selection.analysis.form.is_source())
            && !stage_files(selection).is_empty()
    })
}

fn pipeline_of(stages: &[Stage], variant: Option<&str>) -> Pipeline {
    let files: Vec<_> =
        stages.iter().flat_map(|it| stage_files(it.opened.select(variant))).collect();
    Pipeline { shaders: files.iter().flat_map(ShaderRef::all_in).collect(), signature: None }
}

/// Those of an input that can be in a pipeline, which a library cannot.
fn stage_files(selection: Selection) -> Vec<Arc<ShaderFile>> {
    let mut files = selection.shaders().unwrap_or_default();
    files.retain(|file| file.module.library.is_none());
    files
}

/// The error for a file of shaders that was named, and gets no signature at all. A library that
/// binds nothing needs none.
fn no_signature(associations: &Associations) -> Option<Report> {
    let file = &associations.file;
    let first = associations.all.first().filter(|_| associations.signatures().is_empty())?.shader;
    let binds = |it: &rootsig_shader::Shader| !it.resources.is_empty() || !it.heap_flags.is_empty();
    if file.module.library.is_some() && !file.module.shaders.iter().any(binds) {
        return None;
    }
    let message = match file.module.shaders[first].name.as_deref().filter(|_| file.is_source()) {
        Some(name) => format!("{} has no `RootSignature` attribute; give a signature", quote(name)),
        None => "no root signature is embedded; give one".to_owned(),
    };
    let report = Diagnostic::new(Code::NoSignature, file.location_of(first), message);
    Some(report.with_remedy(Setting::Signature, None))
}
