//! The signatures and pipelines that settings give.

use std::path::PathBuf;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Report, Setting};

use super::{Associated, Pipeline, Reason, ShaderRef};
use crate::analysis::{Analysis, Entry};
use crate::config::{Assignment, PipelineSection, Reference};
use crate::diagnosed::Fallible;

/// The other inputs of a project.
pub(crate) trait Inputs {
    /// The file that a reference names, in the variant of `user`; `None` if it is `user` itself.
    fn referred_to(
        &self,
        reference: &Reference,
        user: &Analysis,
    ) -> Fallible<Option<Arc<Analysis>>>;
}

/// What an entry point is told to have, by its own source or by the settings.
pub(super) enum Stated {
    Signature(Associated),
    /// It is for another API.
    Exempt,
    /// It is meant to have one that is not there. This says so, after "since".
    Missing(String),
}

/// Follows references from one input's settings.
pub(crate) struct Resolver<'a> {
    inputs: &'a dyn Inputs,
    analysis: &'a Analysis,
    /// The mistakes in the references, at their places in the settings.
    pub errors: Vec<Report>,
    /// The other files that were read.
    pub sources: Vec<PathBuf>,
}

impl<'a> Resolver<'a> {
    pub fn new(inputs: &'a dyn Inputs, analysis: &'a Analysis) -> Self {
        Self { inputs, analysis, errors: Vec::new(), sources: Vec::new() }
    }

    /// `owner` has the shader. `pipeline` is what a pipeline that it is in names.
    pub(super) fn stated(
        &mut self,
        owner: &Analysis,
        shader: &ShaderRef,
        pipeline: Option<&Associated>,
    ) -> Option<Stated> {
        let define = owner.settings.rootsig_define.as_deref().filter(|_| shader.file.is_source());
        // As in DXC, it overrides an attribute, and does nothing where there is no such macro.
        let defined =
            owner.defined_signature().map(|entry| Associated { entry, reason: Reason::Settings });
        let given = defined.or_else(|| shader.own_signature()).or_else(|| pipeline.cloned());
        let missing = |name| format!("`-rootsig-define` names `{name}`, which is not defined here");
        given
            .map(Stated::Signature)
            .or_else(|| self.assigned(owner, shader.shader().name.as_deref()))
            .or_else(|| define.map(missing).map(Stated::Missing))
    }

    /// What `[[shaders]]` gives a function, or without a name a whole file.
    pub(super) fn assigned(&mut self, owner: &Analysis, function: Option<&str>) -> Option<Stated> {
        Some(match owner.settings.entry_rules.assignment(function)? {
            Assignment::Exempt => Stated::Exempt,
            Assignment::Signature(reference) => match self.signature(reference) {
                Some(entry) => Stated::Signature(Associated { entry, reason: Reason::Settings }),
                None => Stated::Missing("the signature in its settings cannot be read".to_owned()),
            },
        })
    }

    pub fn pipeline(&mut self, section: &PipelineSection) -> Pipeline {
        let named = section.signature.as_ref().and_then(|reference| self.signature(reference));
        let mut pipeline = Pipeline {
            shaders: Vec::new(),
            signature: named.map(|entry| Associated { entry, reason: Reason::Settings }),
        };
        for reference in &section.shaders {
            let (owner, shaders) = self.shaders(reference).unwrap_or_default();
            let owner = owner.as_deref().unwrap_or(self.analysis);
            for shader in shaders {
                if pipeline.signature.is_none()
                    && let Some(Stated::Signature(own)) = self.stated(owner, &shader, None)
                {
                    pipeline.signature = Some(Associated { reason: Reason::Pipeline, ..own });
                }
                pipeline.shaders.push(shader);
            }
        }
        if !pipeline.has_fitting_stages()
            && pipeline.shaders.len() > 1
            && pipeline.shaders.iter().all(|it| it.shader().stage.is_some())
        {
            let stages: Vec<String> = pipeline
                .shaders
                .iter()
                .filter_map(|it| Some(it.shader().stage?.to_string()))
                .collect();
            let message = format!(
                "no one pipeline has these stages: {}; put `#` and a function's name after a path",
                stages.join(", ")
            );
            self.errors.push(Report::new(
                Code::Config,
                section.shaders[0].location.clone(),
                message,
            ));
        }
        pipeline
    }

    pub fn signature(&mut self, reference: &Reference) -> Option<Arc<Entry>> {
        let choose = |analysis: &Analysis| {
            let (analysis, name) = analysis.narrowed(reference.name.as_deref());
            let entry = analysis.choose(name);
            // Only a gap in its text makes the other mistakes of its file matter.
            match entry.as_ref().is_ok_and(|it| it.is_whole()) || analysis.reports.is_empty() {
                true => entry,
                false => Err(analysis.reports.clone()),
            }
        };
        Some(self.follow(reference, choose)?.1)
    }

    /// With the input that has them, unless it is this one.
    fn shaders(
        &mut self,
        reference: &Reference,
    ) -> Option<(Option<Arc<Analysis>>, Vec<ShaderRef>)> {
        self.follow(reference, |analysis| {
            let (analysis, name) = analysis.narrowed(reference.name.as_deref());
            Ok(analysis.choose_shaders(name)?.iter().flat_map(ShaderRef::all_in).collect())
        })
    }

    fn follow<T>(
        &mut self,
        reference: &Reference,
        choose: impl FnOnce(&Analysis) -> Fallible<T>,
    ) -> Option<(Option<Arc<Analysis>>, T)> {
        self.sources.push(reference.path.clone());
        let chosen = self.inputs.referred_to(reference, self.analysis).and_then(|other| {
            self.sources.extend(other.iter().flat_map(|it| it.dependencies()));
            let chosen = choose(other.as_deref().unwrap_or(self.analysis))?;
            Ok((other, chosen))
        });
        chosen
            .map_err(|errors| {
                self.errors.extend(errors.into_iter().take(1).map(|it| at_reference(it, reference)))
            })
            .ok()
    }
}

/// Moves the reason why a reference leads nowhere to its place in the settings.
fn at_reference(cause: Report, reference: &Reference) -> Report {
    let advice = match &cause.remedy {
        Some(remedy) if remedy.setting == Setting::Entry => " with `#NAME` after the path",
        _ => "",
    };
    let message = format!("`{}`: {}{advice}", reference.path.display(), cause.message);
    let report = Report::new(Code::Config, reference.location.clone(), message);
    match cause.place.span() {
        Some(_) => report.with_label(cause.place, "the cause"),
        None => report,
    }
}
