//! Checks a document's signatures, and then its entry points against them.

use std::path::Path;
use std::sync::Arc;

use rootsig_hlsl::Finder;

use crate::checked::{Checked, Finding, Mistake, place};
use crate::document::Document;
use crate::misfits::{Compiled, Misfit, lints};
use crate::settings::Settings;

impl Document {
    /// As [`Self::check`], and warns where an entry point does not fit its signature. `settings`
    /// and `finder` are those that the document was opened with.
    pub fn check_with_fit(&self, settings: &Settings, finder: &Finder) -> Checked {
        let mut signatures = Vec::new();
        let mut checked = self.check_keeping(&settings.options, finder, |entry, signature| {
            signatures.extend(entry.in_hlsl().map(|source| Compiled { source, signature }));
        });
        let Some(trace) = &self.trace else { return checked };
        let path: Arc<Path> = self.source.path().into();
        for Misfit { report, entry_point } in
            lints(&path.to_string_lossy(), trace, signatures, settings, finder)
        {
            let mistake = Mistake::Misfit(place(finder, &report.place), report.code);
            let user = entry_point.map(|it| (place(finder, &it), Arc::clone(&path)));
            checked.findings.push(Finding { mistake, user, ..Finding::new(report, finder) });
        }
        checked
    }
}
