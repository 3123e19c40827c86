//! The outcome of a whole run of `check` or `verify`.

use std::collections::HashMap;

use rootsig::diagnostic::{Code, Report, Severity};
use rootsig::text::count;
use rootsig_fs::{FileId, Files};

use super::findings::{Findings, SignatureKey};
use super::store::DiagnosticStore;
use crate::verify::{Status, Usage};

/// The outcome of checking or verifying.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckSummary {
    /// The inputs that were looked at.
    pub files: usize,
    /// The signatures that were checked.
    pub signatures: usize,
    /// Those that could not be read whole, and so were not.
    pub unread_signatures: usize,
    /// The entry points, counting each of a library's.
    pub shaders: usize,
    /// Those that have a signature, and were read whole.
    pub verified: usize,
    /// Those that have no signature.
    pub unchecked: usize,
    /// Each mistake, once, in the order of the inputs.
    pub reports: Vec<Report>,
}

/// Takes in a run's findings, input by input, and keeps as little of each as it can.
#[derive(Default)]
pub(crate) struct Collector {
    files: Files,
    store: DiagnosticStore,
    summary: CheckSummary,
    /// With whether each could always be read whole.
    signatures: HashMap<SignatureKey, bool>,
    /// By the signature's bytes, with the first input that has it and its place in that.
    usage: HashMap<Vec<u8>, ((usize, usize), Usage)>,
    /// Of the first entry point that has no signature.
    first_unchecked: Option<(usize, Report)>,
    /// Whether a shader may be missing, so that a parameter only seems unused.
    pub lacks_shader: bool,
}

impl Collector {
    /// `reports` belong to no one input, and come first.
    pub fn new(files: &Files, reports: Vec<Report>) -> Self {
        let mut this =
            Self { files: files.clone(), lacks_shader: !reports.is_empty(), ..Self::default() };
        this.store.add(0, &files.id("".as_ref()), Findings::new(files, reports));
        this
    }

    /// Adds the input that has this index in the run.
    pub fn add(&mut self, index: usize, input: &FileId, mut findings: Findings) {
        self.summary.files += 1;
        for signature in &findings.signatures {
            *self.signatures.entry(signature.key.clone()).or_insert(true) &= signature.is_whole;
        }
        for shader in findings.take_shaders() {
            self.summary.shaders += 1;
            self.summary.verified += usize::from(shader.status == Status::Verified);
            self.summary.unchecked += usize::from(shader.status == Status::Unchecked);
            let is_first = self.first_unchecked.as_ref().is_none_or(|(first, _)| index < *first);
            if is_first && shader.wants_advice {
                self.first_unchecked = Some((index, shader.to_report()));
            }
        }
        for (position, usage) in findings.usage.drain(..).enumerate() {
            let bytes = usage.entry.identity().to_vec();
            let mut ordered = ((index, position), usage);
            let Some(first) = self.usage.get_mut(&bytes) else {
                self.usage.insert(bytes, ordered);
                continue;
            };
            if ordered.0 < first.0 {
                std::mem::swap(first, &mut ordered);
            }
            first.1.merge(&ordered.1);
        }
        self.store.add(index + 1, input, findings);
    }

    pub fn finish(mut self) -> CheckSummary {
        let mut usage: Vec<_> = self.usage.into_values().filter(|_| !self.lacks_shader).collect();
        usage.sort_unstable_by_key(|&(order, _)| order);
        let notes = usage.iter().flat_map(|(_, usage)| usage.notes());
        let last = Findings::new(&self.files, notes);
        self.store.add(usize::MAX, &self.files.id("".as_ref()), last);

        let counted = self.signatures.iter().filter(|(key, _)| self.store.counts(key));
        let (whole, broken): (Vec<bool>, Vec<bool>) =
            counted.map(|(_, &it)| it).partition(|&it| it);
        let (signatures, unread_signatures) = (whole.len(), broken.len());
        let mut reports = self.store.reports();
        if !reports.iter().any(|it| it.code == Code::NoSignature && it.remedy.is_some()) {
            reports.extend(
                self.first_unchecked.map(|(_, first)| advise(first, self.summary.unchecked)),
            );
        }
        CheckSummary { signatures, unread_signatures, reports, ..self.summary }
    }
}

/// Makes of the first unchecked entry point's report a note for them all.
fn advise(mut first: Report, unchecked: usize) -> Report {
    if unchecked > 1 {
        first.message += &format!(
            ", and nor {} {} more",
            if unchecked == 2 { "is" } else { "are" },
            unchecked - 1
        );
    }
    first.message += "; give a signature in `rootsig.toml`, as in `[[shaders]]`, \
                      `files = [\"post/*.hlsl\"]`, `signature = \"rs.hlsli#PostRS\"`";
    first
        .with_severity(Severity::Note)
        .with_note("`rootsig list --shaders` shows what each entry point gets")
}

impl CheckSummary {
    /// Whether there is no error.
    pub fn passes(&self) -> bool {
        !self.reports.iter().any(Report::is_error)
    }

    /// How many of the reports have a safe fix.
    pub fn fixable(&self) -> usize {
        self.reports.iter().filter(|it| it.fixes.iter().any(|fix| fix.is_safe)).count()
    }

    /// How many entry points were verified, as in `verified 3 of 5 entry points`.
    pub fn coverage(&self) -> String {
        format!("verified {} of {}", self.verified, count(self.shaders, "entry point"))
    }

    /// The outcome in one line, with `aside` after the count of mistakes.
    pub fn line(&self, aside: &str) -> String {
        let tally = |severity| self.reports.iter().filter(|it| it.severity == severity).count();
        let mut line = format!(
            "checked {} in {}: {}, {}",
            count(self.signatures, "signature"),
            count(self.files, "file"),
            count(tally(Severity::Error), "error"),
            count(tally(Severity::Warning), "warning"),
        );
        if self.unread_signatures > 0 {
            line += &format!("; {} not checked", count(self.unread_signatures, "signature"));
        }
        line += aside;
        if self.shaders > 0 {
            line += &format!("; {}", self.coverage());
        }
        line
    }
}
