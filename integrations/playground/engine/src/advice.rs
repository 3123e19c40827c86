//! The libraries' advice, as far as it can be followed on the page.

use rootsig::diagnostic::{Report, Setting};

/// What advice names that the page has nothing like.
const PROJECT_SETTINGS: [&str; 2] = ["rootsig.toml", "compiler-args"];

/// Advice names the page's own controls. Where it has none, it says what to do in the text.
pub fn for_the_page(mut report: Report) -> Report {
    report.message = without_settings(&report.message).to_owned();
    report.notes.iter_mut().for_each(|note| *note = without_settings(note).to_owned());
    let instead = match report.remedy.as_ref().map(|remedy| remedy.setting) {
        None | Some(Setting::Define) => return report,
        Some(Setting::Target) => return report.spell_remedy(|_| "the Version menu".to_owned()),
        Some(Setting::Compat) => return report.spell_remedy(|_| "the “Bytes of” menu".to_owned()),
        Some(Setting::Profile) => {
            report.message = "this depends on the shader model or stage, and none is set here; \
                              keep only the branch that you mean"
                .to_owned();
            report.notes.clear();
            return report;
        }
        Some(Setting::Include) => "; there are no other files here, so paste the header in",
        Some(_) => "",
    };
    let problem = report.message.rsplit_once("; ").map_or(&*report.message, |it| it.0);
    report.message = format!("{problem}{instead}");
    report
}

/// A line without its last clause, if that is about a project's settings.
pub fn without_settings(line: &str) -> &str {
    match line.rsplit_once("; ") {
        Some((rest, last)) if PROJECT_SETTINGS.iter().any(|it| last.contains(it)) => rest,
        _ => line,
    }
}

/// The first error's message.
pub fn summary(reports: Vec<Report>) -> String {
    reports
        .into_iter()
        .find(Report::is_error)
        .map(|it| for_the_page(it).message)
        .unwrap_or_default()
}
