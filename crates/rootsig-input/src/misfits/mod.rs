//! What is wrong between a signature and a shader's source, shown in that source.

mod lints;
mod suggest;

pub(crate) use lints::{Compiled, Misfit, lints};
use rootsig::diagnostic::{Code, Location, Report};
use rootsig::text::quote;
use rootsig_hlsl::{EntryPoint, Use};
use rootsig_shader::{Finding, Shader};

/// The use that a finding is about, if it is about one.
pub(crate) fn culprit<'a>(finding: &Finding, entry_point: &'a EntryPoint) -> Option<&'a Use> {
    match finding.diagnostic.code {
        Code::NeedsHeapFlag => {
            let mut heaps = entry_point.heaps.iter();
            heaps.find(|&&(flag, _)| finding.missing_flags.contains(flag)).map(|(_, used)| used)
        }
        _ => entry_point.resources.get(finding.resource?),
    }
}

/// Moves a report from the signature to a resource's declaration, and shows how that is reached.
pub(crate) fn point_at_use(report: Report, used: &Use) -> Report {
    let mut report = match &used.declaration {
        Some(declaration) => point_at(report, declaration, "declared here"),
        None => point_at(report, &used.mention, "used here"),
    };
    let in_signature = std::mem::take(&mut report.labels);
    if let Some(call) = &used.call {
        report = report.with_label(call.clone(), "the entry point reaches it through this");
    }
    if used.declaration.is_some() {
        report =
            report.with_label(used.mention.clone(), format!("{} uses it here", quote(&used.user)));
    }
    report.labels.extend(in_signature);
    match used.is_sure {
        true => report,
        false => report.with_note(
            "it is taken to be used, but that depends on which overload or method a call means, \
             or on the profile; the compiled shader can be verified exactly",
        ),
    }
}

/// Moves a report to another place, and leaves a label where it was.
pub(crate) fn point_at(mut report: Report, place: &Location, caption: &str) -> Report {
    let former = std::mem::replace(&mut report.place, place.clone());
    let remark = std::mem::replace(&mut report.caption, caption.to_owned());
    if former.span().is_none() {
        return report;
    }
    let later = std::mem::take(&mut report.labels);
    report = report.with_label(
        former,
        if remark.is_empty() { "in this signature".to_owned() } else { remark },
    );
    report.labels.extend(later);
    report
}

/// Takes out the resources that have no `register`, and gives each one's name and declaration.
pub(crate) fn drop_unassigned(
    shader: &mut Shader,
    entry_point: &mut EntryPoint,
) -> Vec<(String, Location)> {
    let resources = std::mem::take(&mut shader.resources);
    let mut dropped = Vec::new();
    for (resource, used) in resources.into_iter().zip(std::mem::take(&mut entry_point.resources)) {
        if resource.register.is_some() {
            shader.resources.push(resource);
            entry_point.resources.push(used);
        } else {
            dropped.push((
                resource.name.clone().unwrap_or_default(),
                used.declaration.unwrap_or(used.mention),
            ));
        }
    }
    dropped
}
