//! Checks one input.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report};
use rootsig::limits::MAX_DIAGNOSTICS_IN_FILE;

use super::Checker;
use crate::analysis::{Analysis, Entry, ShaderFile};
use crate::associate::{Association, Associations};
use crate::commands::shaders::verify_into;
use crate::diagnosed::Fallible;
use crate::diagnostics::Findings;
use crate::project::{Opened, Selection};

/// Which reports that belong to no signature are kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interest {
    /// The input was asked for, so even its having no signature.
    Named,
    /// It was found in a folder, so none unless it has to do with signatures.
    Found,
    /// It is being edited, so not those that a general HLSL server is there to show.
    Edited,
}

impl Checker {
    /// Checks an input in each variant, and hands `keep` each with what was found in it.
    pub(super) fn check_variants(
        &self,
        opened: &Opened,
        interest: Interest,
        mut keep: impl FnMut(&Arc<Analysis>, Vec<Associations>, &mut Findings),
    ) -> Findings {
        let mut all = Findings::new(self.project.files(), []);
        for selection in opened.selections() {
            let mut findings = Findings::new(self.project.files(), []);
            let associations = self.check_selection(selection, interest, &mut findings);
            keep(selection.analysis, associations, &mut findings);
            all.merge(findings.in_variant_of(selection.analysis));
        }
        all
    }

    fn check_selection(
        &self,
        selection: Selection,
        interest: Interest,
        findings: &mut Findings,
    ) -> Vec<Associations> {
        let Selection { analysis, name, .. } = selection;
        let entries = match name {
            Some(name) => analysis.named(name).unwrap_or_default(),
            None => {
                let checkable = analysis.checkable();
                findings.add_parts(checkable.pieces.iter().cloned());
                checkable.limit.iter().for_each(|limit| findings.add_report(limit.clone()));
                checkable.entries.clone()
            }
        };
        let is_chosen = |file: &ShaderFile, association: &Association| {
            let is_of_it = |it: &Arc<Entry>| {
                !it.is_attribute() && association.signatures().any(|own| own.entry.is_same_as(it))
            };
            name.is_none()
                || file.module.shaders[association.shader].name.as_deref() == name
                || entries.iter().any(is_of_it)
        };
        // Only a count is lost where no shader can have a signature, and an editor shows none.
        let is_idle = interest == Interest::Edited
            && entries.is_empty()
            && !analysis.settings.gives_signatures();
        let associations = match is_idle {
            true => Vec::new(),
            false => self.check_parts(analysis, &entries, is_chosen, findings),
        };

        let has_signature = !findings.signatures.is_empty();
        let is_whole = entries.iter().all(|entry| entry.is_whole());
        findings.add_reports_of(analysis, |report| match interest {
            Interest::Found if !has_signature && !analysis.may_mean_a_signature() => {
                report.code == Code::MissingInclude && may_hide_an_attribute(analysis)
            }
            Interest::Edited if !has_signature => {
                matches!(report.code, Code::Limit | Code::Encoding)
            }
            Interest::Edited => report.code != Code::Preprocessor || !is_whole,
            Interest::Named | Interest::Found => true,
        });
        if interest == Interest::Named && !has_signature && findings.others.is_empty() {
            analysis
                .choose(name)
                .err()
                .into_iter()
                .flatten()
                .for_each(|it| findings.add_report(it));
        }
        associations
    }

    /// Checks these of an input's signatures, and those of its shaders that are `wanted`.
    pub(super) fn check_parts(
        &self,
        analysis: &Analysis,
        entries: &[Arc<Entry>],
        wanted: impl Fn(&ShaderFile, &Association) -> bool,
        findings: &mut Findings,
    ) -> Vec<Associations> {
        let mut reported = 0;
        for entry in entries {
            if reported > MAX_DIAGNOSTICS_IN_FILE {
                let message = format!(
                    "over {MAX_DIAGNOSTICS_IN_FILE} diagnostics in one file; the rest of it is not checked"
                );
                findings.add_report(Diagnostic::new(
                    Code::Limit,
                    entry.location().clone(),
                    message,
                ));
                return Vec::new();
            }
            reported += findings.add_signature(entry).findings.len();
        }
        let mut all = self.readable_associations(analysis).unwrap_or_else(|reports| {
            reports.into_iter().for_each(|report| findings.add_report(report));
            Vec::new()
        });
        analysis.hidden_shader().into_iter().for_each(|report| findings.add_report(report));
        for associations in &mut all {
            let file = Arc::clone(&associations.file);
            associations.all.retain(|association| wanted(&file, association));
            if !associations.all.is_empty() || file.module.entry_points().next().is_none() {
                verify_into(findings, analysis, associations, |_| true);
            }
        }
        all
    }

    /// Shaders that cannot be read leave the signatures to be checked, so that only warns.
    fn readable_associations(&self, analysis: &Analysis) -> Fallible<Vec<Associations>> {
        let as_gap = |mut error: Report| {
            error.message = format!("its shaders are not verified: {}", error.message);
            error.code = Code::NotVerified;
            analysis.settings.options.leveled(error)
        };
        if let Err(errors) = analysis.shaders() {
            let is_new =
                |error: &Report| !analysis.reports.iter().any(|it| it.message == error.message);
            return Err(errors.into_iter().filter(is_new).filter_map(as_gap).collect());
        }
        self.project.associations(analysis)
    }
}

/// Whether a line begins with a macro that a missing header could make an attribute.
fn may_hide_an_attribute(analysis: &Analysis) -> bool {
    let is_capital = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let is_lone_macro = |line: &str| {
        let rest = line.trim_start_matches(is_capital);
        let is_name = line.len() - rest.len() > 1;
        let arguments = rest.strip_prefix('(').and_then(|it| it.split_once(')'));
        let rest = arguments.map_or(rest, |(_, rest)| rest).trim();
        is_name && (rest.is_empty() || rest.starts_with('['))
    };
    analysis.source.text().lines().any(is_lone_macro)
}
