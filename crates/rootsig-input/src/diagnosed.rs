//! What every command gives.

use std::collections::HashSet;
use std::path::PathBuf;

use rootsig::diagnostic::Report;

/// A result, with all that was reported on the way to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosed<T> {
    /// The result, unless `reports` has an error.
    pub value: Option<T>,
    /// Errors, warnings and notes.
    pub reports: Vec<Report>,
    /// The files that it was made from: inputs, their headers, and their `rootsig.toml`.
    pub sources: Vec<PathBuf>,
}

/// A result, or the reports that say why there is none.
pub(crate) type Fallible<T> = Result<T, Vec<Report>>;

/// What has been reported and read so far, on the way to a result.
pub(crate) type Log = Diagnosed<()>;

impl<T> Diagnosed<T> {
    /// Does some work that keeps a log. Its result counts only if no error is reported.
    pub(crate) fn of(work: impl FnOnce(&mut Log) -> Fallible<T>) -> Self {
        let mut log = Log { value: None, reports: Vec::new(), sources: Vec::new() };
        let value = work(&mut log).map_err(|errors| log.reports.extend(errors)).ok();
        // Inputs and variants share headers, and what is said of a header is said once.
        let mut said = HashSet::new();
        log.reports.retain(|report| said.insert(report.to_short()));
        let mut listed = HashSet::new();
        log.sources.retain(|path| listed.insert(path.clone()));
        let value = value.filter(|_| !log.reports.iter().any(Report::is_error));
        Self { value, reports: log.reports, sources: log.sources }
    }

    /// The same reports and sources, with what `change` makes of the result.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Diagnosed<U> {
        Diagnosed { value: self.value.map(change), reports: self.reports, sources: self.sources }
    }
}

impl Log {
    /// All of these results, or else all of their errors.
    pub(crate) fn all<T>(
        &mut self,
        results: impl IntoIterator<Item = Fallible<T>>,
    ) -> Fallible<Vec<T>> {
        let results =
            results.into_iter().map(|it| it.map_err(|errors| self.reports.extend(errors)).ok());
        results.collect::<Vec<_>>().into_iter().collect::<Option<_>>().ok_or_else(Vec::new)
    }

    pub(crate) fn require_no_error(&self) -> Fallible<()> {
        if self.reports.iter().any(Report::is_error) { Err(Vec::new()) } else { Ok(()) }
    }

    /// Takes in another result's reports and sources.
    pub(crate) fn take<T>(&mut self, other: Diagnosed<T>) -> Fallible<T> {
        self.reports.extend(other.reports);
        self.sources.extend(other.sources);
        other.value.ok_or_else(Vec::new)
    }
}
