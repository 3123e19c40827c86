//! Verifies entry points, compiled or in source, against the signatures that they get.
//!
//! A build must not pass on a doubt, and a check must not fail on one. So what is only perhaps
//! wrong is an error for [`Purpose::Build`], and `not-verified` for [`Purpose::Check`].

mod library;
mod linkage;
mod place;
mod status;
mod suggest;

use std::collections::HashMap;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Setting};
use rootsig::limits::MAX_DIAGNOSTICS_IN_FILE;
use rootsig::text::quote;
use rootsig::{Options, Purpose};
use rootsig_shader::{Finding, Verifier};
pub(crate) use status::{ShaderStatus, Status, Usage};
pub(crate) use suggest::Suggestion;

use crate::analysis::{Entry, ShaderFile};
use crate::associate::{Associated, Association, Associations, Reason, ShaderRef};

/// Further differences that a report of two signatures lists.
const LISTED_CHANGES: usize = 8;

const DOUBTFUL: &str = "its attributes depend on the shader profile; give one";

/// What verifying one file of shaders found.
#[derive(Default)]
pub(crate) struct Verified {
    pub reports: Vec<ShaderReport>,
    /// One for each association.
    pub statuses: Vec<ShaderStatus>,
    pub usage: Vec<Usage>,
}

/// A report at its lint's level, and what it is about.
pub(crate) struct ShaderReport {
    pub report: Report,
    /// An index into the statuses.
    pub status: Option<usize>,
    /// The name of the resource at whose declaration it is.
    pub resource: Option<String>,
    /// The signature that it points into, or did before it was moved to the shader.
    pub signature: Option<Associated>,
    pub suggestion: Option<Arc<Suggestion>>,
}

/// Verifies a file's entry points. `options` are the file's.
pub(crate) fn verify(associations: &Associations, options: &Options) -> Verified {
    let file = &associations.file;
    let statuses = associations.all.iter().map(|it| ShaderStatus::new(file, it)).collect();
    let verified = Verified { statuses, ..Verified::default() };
    let mut run = Run { associations, file, options, verified };
    for report in associations.errors.iter().chain(&file.warnings) {
        run.report(report.clone(), None);
    }
    if associations.is_state_object() {
        run.library()
    } else {
        run.shaders()
    }
    (0..associations.all.len()).for_each(|status| run.explain_status(status));
    run.verified
}

struct Run<'a> {
    associations: &'a Associations,
    file: &'a Arc<ShaderFile>,
    options: &'a Options,
    verified: Verified,
}

impl Run<'_> {
    fn shaders(&mut self) {
        let mut usage: Vec<Usage> = Vec::new();
        let mut indices: HashMap<*const Entry, usize> = HashMap::new();
        let name = self.file.name();
        for (status, association) in self.associations.all.iter().enumerate() {
            self.linkage(association);
            let Some(associated) = &association.global else { continue };
            let Some(signature) = associated.entry.signature() else { continue };
            if self.verified.reports.len() > MAX_DIAGNOSTICS_IN_FILE {
                self.verified.statuses[status]
                    .limit(Status::Partial, "its file has too many mistakes");
                continue;
            }
            let index = *indices.entry(Arc::as_ptr(&associated.entry)).or_insert_with(|| {
                usage.push(Usage::new(&associated.entry, Verifier::new(signature), self.options));
                usage.len() - 1
            });
            let shader = &self.file.module.shaders[association.shader];
            let mut findings = usage[index].verifier.check(&name, shader);
            // Which registers the others get is unknown, as the entry point's gaps say.
            findings.retain(|it| {
                it.resource.is_none_or(|it| shader.resources[it].registers().is_some())
            });
            for clash in
                self.file.entry_points.get(association.shader).iter().flat_map(|it| &it.clashes)
            {
                self.report(clash.clone(), Some(status));
            }
            let agrees = self.agrees_with_pipeline(association);
            usage[index].is_whole &= agrees
                && !findings.iter().any(|it| it.diagnostic.is_error())
                && self.file.is_read_whole(association.shader);
            for finding in findings {
                self.add(finding, Some(status), Some(associated));
            }
        }
        self.verified.usage = usage;
    }

    /// Reports it if a shader's own signature is not that of an earlier stage.
    fn agrees_with_pipeline(&mut self, association: &Association) -> bool {
        let shader = ShaderRef { file: Arc::clone(self.file), index: association.shader };
        let own = association.global.as_ref().filter(|it| it.reason == Reason::Attribute);
        let pipeline = association.pipeline.map(|it| &self.associations.pipelines[it]);
        let Some((own, pipeline)) = own.zip(pipeline) else { return true };
        let signed = pipeline.shaders.iter().filter_map(|it| Some((it, it.own_signature()?.entry)));
        let signed: Vec<_> = signed.collect();
        let changes =
            |theirs: &Entry| Some(theirs.signature()?.diff(own.entry.signature()?).changes);
        if let Some((first, theirs)) = signed.first().filter(|(first, _)| !first.is(&shader))
            && let Some([change, more @ ..]) = changes(theirs).as_deref()
        {
            let function = first.shader().name.as_deref().filter(|_| first.file.is_source());
            let message = format!(
                "the embedded signature differs from that of `{}{}`, and a pipeline has only one: {change}; \
                 give all stages the same",
                first.file.name(),
                function.map(|name| format!("#{name}")).unwrap_or_default()
            );
            let place = self.file.location_of(shader.index);
            let report = Diagnostic::new(Code::SignatureMismatch, place, message)
                .with_title("the stages of a pipeline have different signatures");
            self.report(more.iter().take(LISTED_CHANGES).fold(report, Report::with_note), None);
        }
        signed.iter().all(|(_, theirs)| changes(theirs).is_none_or(|it| it.is_empty()))
    }

    /// Places a finding in the source, at its lint's level.
    fn add(&mut self, finding: Finding, status: Option<usize>, signature: Option<&Associated>) {
        let shader = status.map(|status| self.associations.all[status].shader);
        let entry_point = shader.and_then(|shader| self.file.entry_points.get(shader));
        let used = entry_point.and_then(|entry_point| place::culprit(&finding, entry_point));
        let mut diagnostic = finding.diagnostic.clone();
        let is_sure = entry_point.is_none_or(|it| {
            it.is_sure && (it.are_ray_sizes_sure || diagnostic.code != Code::ShaderConfig)
        }) && used.is_none_or(|it| {
            it.is_sure && (it.is_size_sure || diagnostic.code != Code::TooFewConstants)
        });
        if !is_sure && self.options.purpose == Purpose::Check {
            // Its status has the cause.
            let Some(status) = status.filter(|_| entry_point.is_some_and(|it| it.is_sure)) else {
                return;
            };
            diagnostic.code = Code::NotVerified;
            diagnostic.title = diagnostic.title.map(|title| format!("perhaps {title}"));
            diagnostic.message = format!("perhaps {}", diagnostic.message);
            self.verified.statuses[status].limit(Status::Partial, &diagnostic.message);
        }
        let is_certain_error = diagnostic.is_error() && !self.file.is_source();
        let leveled =
            if is_certain_error { Some(diagnostic) } else { self.options.leveled(diagnostic) };
        let Some(diagnostic) = leveled else { return };

        let mut report = match signature {
            Some(signature) => signature.entry.locate(diagnostic),
            None => diagnostic.locate(&self.file.source),
        };
        if let Some(entry_point) = entry_point {
            report = match used {
                Some(used) => place::point_at_use(report, used, is_sure),
                None => place::point_at(report, &entry_point.location, "the entry point"),
            };
        }
        if !is_certain_error && self.options.is_allowed_in_place(&report) {
            return;
        }
        if let Some(Associated { entry, reason: Reason::Assumed }) = signature {
            let name = quote(entry.title().unwrap_or_default());
            report.message = format!("under {name}, which is assumed, {}", report.message);
            report.notes.push(format!(
                "{name} is the only root signature in the file and its headers; \
                 `[[shaders]]` in `rootsig.toml` can name another, or none"
            ));
        }
        let name_of = |(shader, resource): (usize, usize)| {
            self.file.module.shaders[shader].resources[resource].name.clone().unwrap_or_default()
        };
        let resource =
            entry_point.map(|_| shader.zip(finding.resource).map(name_of).unwrap_or_default());
        let suggestion =
            shader.zip(signature).filter(|_| is_sure).and_then(|(index, signature)| {
                Suggestion::new(
                    finding,
                    ShaderRef { file: Arc::clone(self.file), index },
                    &signature.entry,
                )
            });
        let signature = signature.cloned();
        self.verified.reports.push(ShaderReport {
            report,
            status,
            resource,
            signature,
            suggestion,
        });
    }

    /// Lowers an entry point's status for all that kept it from being verified, and reports that.
    fn explain_status(&mut self, status: usize) {
        let association = &self.associations.all[status];
        let entry_point = self.file.entry_points.get(association.shader);
        let own = &mut self.verified.statuses[status];
        if association.signatures().any(|it| it.entry.signature().is_none()) {
            own.limit(Status::Partial, "its signature has errors");
        }
        let gaps = entry_point.map_or(&[][..], |it| &it.gaps);
        gaps.iter().for_each(|gap| own.limit(Status::Partial, &gap.message));
        self.file.flaw.iter().for_each(|flaw| own.limit(Status::Partial, flaw));
        if own.status == Status::Verified && entry_point.is_some_and(|it| !it.is_sure) {
            own.limit(Status::Partial, DOUBTFUL);
            let doubt = Diagnostic::new(
                Code::NotVerified,
                own.location(),
                format!("this entry point is not verified, since {DOUBTFUL}"),
            );
            return self.report(doubt.with_remedy(Setting::Profile, None), Some(status));
        }
        if own.status == Status::Unchecked {
            let report = own.to_report();
            own.wants_advice = !self.options.lints.has_level(report.code)
                && !self.options.is_allowed_in_place(&report);
            self.report(report, None);
        } else {
            gaps.iter().for_each(|gap| self.report(gap.clone(), Some(status)));
        }
    }

    fn report(&mut self, report: Report, status: Option<usize>) {
        let Some(report) = self.options.leveled_in_place(report) else { return };
        let report =
            ShaderReport { report, status, resource: None, signature: None, suggestion: None };
        self.verified.reports.push(report);
    }
}
