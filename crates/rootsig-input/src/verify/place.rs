//! Moves what is wrong between a signature and a shader to the shader's source.

use rootsig::diagnostic::{Code, Location, Report};
use rootsig::text::quote;
use rootsig_hlsl::{EntryPoint, Use};
use rootsig_shader::Finding;

/// The use that a finding is about, if it is about one.
pub(super) fn culprit<'a>(finding: &Finding, entry_point: &'a EntryPoint) -> Option<&'a Use> {
    match finding.diagnostic.code {
        Code::NeedsHeapFlag => {
            let mut heaps = entry_point.heaps.iter();
            heaps.find(|&&(flag, _)| finding.missing_flags.contains(flag)).map(|(_, used)| used)
        }
        _ => entry_point.resources.get(finding.resource?),
    }
}

/// Moves a report from the signature to a resource's declaration, and shows how that is reached.
pub(super) fn point_at_use(report: Report, used: &Use, is_sure: bool) -> Report {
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
    match is_sure {
        true => report,
        false => report.with_note(
            "that depends on which overload or method a call means, on the profile or on the \
             compiler's arguments; the compiled shader can be verified exactly",
        ),
    }
}

/// Moves a report to another place, and leaves a label where it was.
pub(super) fn point_at(mut report: Report, place: &Location, caption: &str) -> Report {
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
