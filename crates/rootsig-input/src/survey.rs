//! Puts together what was found in many inputs and variants.
//!
//! A mistake is reported once, however many shaders and variants have it. A macro is not judged on
//! its own if any input uses it as part of a signature. A fix stays safe only if every use of the
//! text that it changes asks for it.

use std::collections::HashMap;
use std::fmt;

use rootsig::diagnostic::{Report, Severity};
use rootsig::text::count;

use crate::checked::{Checked, SignatureKey};
use crate::tally::Tallies;
use crate::usage::Usage;

/// What was found in many inputs.
#[derive(Debug, Default)]
pub struct Survey {
    /// With whether each could always be read whole.
    signatures: HashMap<SignatureKey, bool>,
    usage: Usage,
    tallies: Tallies,
}

/// The outcome of a check. It displays as a summary.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// The inputs that were looked at.
    pub files: usize,
    /// The signatures that were checked.
    pub signatures: usize,
    /// Those that could not be read whole, and so were not.
    pub unchecked: usize,
    /// Each mistake, once, in the order in which they were added.
    pub reports: Vec<Report>,
}

impl Survey {
    /// Adds one input's results.
    pub fn add(&mut self, checked: Checked) {
        for (file, fact) in checked.facts() {
            self.usage.add(file, fact);
        }
        for finding in &checked.findings {
            self.tallies.add(finding, None);
        }
        for signature in checked.signatures {
            for finding in &signature.findings {
                self.tallies.add(finding, signature.as_owner().as_ref());
            }
            let key = (signature.declared, signature.standing);
            *self.signatures.entry(key).or_insert(true) &= signature.is_whole;
        }
    }

    /// The number of signatures, and the reports in the order in which they were added.
    pub fn finish(self) -> (usize, Vec<Report>) {
        let verdict = self.verdict(0);
        (verdict.signatures + verdict.unchecked, verdict.reports)
    }

    /// The outcome, for so many files.
    pub fn verdict(self, files: usize) -> Verdict {
        let Self { signatures, usage, tallies } = self;
        let counted = signatures.iter().filter(|(signature, _)| usage.counts(signature));
        let (whole, broken): (Vec<bool>, Vec<bool>) =
            counted.map(|(_, &it)| it).partition(|&it| it);
        let reports = tallies.reports(&usage);
        Verdict { files, signatures: whole.len(), unchecked: broken.len(), reports }
    }
}

impl Verdict {
    /// Whether there is no error.
    pub fn passes(&self) -> bool {
        !self.reports.iter().any(Report::is_error)
    }

    /// How many of the reports have a safe fix.
    pub fn fixable(&self) -> usize {
        self.reports.iter().filter(|it| it.fixes.iter().any(|fix| fix.is_safe)).count()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tally = |severity| self.reports.iter().filter(|it| it.severity == severity).count();
        write!(
            formatter,
            "checked {} in {}: {}, {}",
            count(self.signatures, "signature"),
            count(self.files, "file"),
            count(tally(Severity::Error), "error"),
            count(tally(Severity::Warning), "warning"),
        )?;
        if self.unchecked > 0 {
            write!(formatter, "; {} not checked", count(self.unchecked, "signature"))?;
        }
        Ok(())
    }
}
