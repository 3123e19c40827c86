//! HLSL source as a file of shaders.

use std::collections::HashSet;
use std::sync::Arc;

use rootsig::Options;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Source};
use rootsig::text::quote;
use rootsig_hlsl::{Bindings, Entries, EntryPoint, Kind, Wanted};
use rootsig_shader::{Finding, Module};

use super::file::{ShaderFile, advice};
use super::held::judging;
use crate::entry::Entry;
use crate::form::Form;
use crate::misfits::{culprit, drop_unassigned, point_at_use};
use crate::origin::Origin;
use crate::project::{Job, Project};

/// What a file has beside its module, if it is source.
#[derive(Debug)]
pub(super) struct InSource {
    /// One for each of the module's shaders.
    pub entry_points: Vec<EntryPoint>,
    /// The signatures that are attributes.
    pub attributes: Vec<Entry>,
    pub options: Options,
}

impl Project {
    /// The entry points in an input, if it is HLSL. `name` chooses a function or a hit group.
    pub(super) fn source_shaders(
        &self,
        origin: &Origin,
        name: Option<&str>,
    ) -> Option<Result<ShaderFile, Vec<Report>>> {
        let job = match self.job(origin) {
            Ok(job) => job,
            Err(reports) => return Some(Err(reports)),
        };
        let (Form::Hlsl, source) = job.input.decode().ok()? else { return None };
        Some(self.read_source(job, &source, name))
    }

    fn read_source(
        &self,
        job: Job,
        source: &Arc<Source>,
        name: Option<&str>,
    ) -> Result<ShaderFile, Vec<Report>> {
        let settings = &job.configured.settings;
        let decoded = Ok((Form::Hlsl, Arc::clone(source)));
        let mut document = job.input.open_decoded(decoded, Wanted::Main, settings, &self.finder);
        let trace = document.trace.filter(|_| !document.reports.iter().any(Report::is_error));
        let Some(trace) = trace else { return Err(document.reports) };
        let read = |entries| self.finder.bindings(&trace, &settings.preprocessor, entries);
        let mut bindings = read(name.map_or(Entries::All, Entries::Named));
        if let Some(limit) = bindings.limit {
            return Err(vec![limit]);
        }
        match name {
            Some(name) if bindings.module.export_names().any(|it| it == name) => {
                select(&mut bindings, name)
            }
            // It was found under its namespace's name.
            Some(_) if bindings.module.library.is_none() && !bindings.module.shaders.is_empty() => {
            }
            None if bindings.module != Module::default() => {}
            _ => return Err(vec![no_shader(source, name, &read(Entries::All).module)]),
        }

        let options = judging(&settings.options);
        bindings.module.is_partial |= !bindings.gaps.is_empty();
        document.reports.extend(bindings.gaps.into_iter().filter_map(|note| options.leveled(note)));
        document.entries.retain(|it| {
            it.in_hlsl().is_some_and(|it| it.kind() == Kind::Attribute && it.is_declared())
        });
        Ok(ShaderFile {
            input: job.input,
            module: bindings.module,
            warnings: document.reports,
            in_source: Some(InSource {
                entry_points: bindings.entry_points,
                attributes: document.entries,
                options,
            }),
        })
    }
}

/// Keeps only the function of this name, or the shaders of that hit group.
fn select(bindings: &mut Bindings, name: &str) {
    let all: Vec<Option<String>> =
        bindings.module.shaders.iter().map(|it| it.name.clone()).collect();
    bindings.module.select(name);
    let kept: HashSet<&Option<String>> =
        bindings.module.shaders.iter().map(|it| &it.name).collect();
    let mut names = all.iter();
    bindings.entry_points.retain(|_| names.next().is_some_and(|name| kept.contains(name)));
}

fn no_shader(source: &Arc<Source>, name: Option<&str>, all: &Module) -> Report {
    let message = match name {
        Some(name) if all.export_names().next().is_some() => {
            format!("no function is named {}; {}", quote(name), advice(name, all.export_names()))
        }
        Some(name) => format!("no function is named {}", quote(name)),
        None => "no function has an entry point's attributes or semantics, or is called `main`; \
                 put `#` and the name of one after the path"
            .to_owned(),
    };
    Diagnostic::new(Code::NoShader, source.whole(), message)
}

impl InSource {
    /// A note, at its level, on something that is passed over.
    pub fn not_verified(&self, place: Location, message: String) -> Option<Report> {
        self.options.leveled(Diagnostic::new(Code::NotVerified, place, message))
    }
}

impl ShaderFile {
    /// Takes out, with a note for each, the resources whose registers a compiler would choose. In
    /// a library it would choose none, so there they stay.
    pub(super) fn pass_over_unassigned(&mut self) {
        let Some(source) = self.in_source.as_mut().filter(|_| self.module.library.is_none()) else {
            return;
        };
        let shaders = self.module.shaders.iter_mut().zip(&mut source.entry_points);
        let mut dropped: Vec<_> =
            shaders.flat_map(|(shader, it)| drop_unassigned(shader, it)).collect();
        let mut seen = HashSet::new();
        dropped.retain(|(name, _)| seen.insert(name.clone()));
        self.module.is_partial |= !dropped.is_empty();
        for (name, place) in dropped {
            let message = format!(
                "{} is passed over, since it has no `register` and a compiler will choose one",
                quote(&name)
            );
            self.warnings.extend(source.not_verified(place, message));
        }
    }

    /// Where the shader of this index is in the source, if the file is source.
    pub(super) fn entry_point(&self, shader: usize) -> Option<&EntryPoint> {
        self.in_source.as_ref()?.entry_points.get(shader)
    }
}

/// The report that `locate` makes of a finding, moved to the source that it is about.
pub(super) fn report(
    finding: Finding,
    entry_point: Option<&EntryPoint>,
    locate: impl FnOnce(Diagnostic) -> Option<Report>,
) -> Option<Report> {
    let used = entry_point.and_then(|it| culprit(&finding, it));
    let report = locate(finding.diagnostic)?;
    Some(match used {
        Some(used) => point_at_use(report, used),
        None => report,
    })
}
