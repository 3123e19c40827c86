//! Puts together what was found in many inputs and variants.
//!
//! A mistake is reported once, however many shaders and variants have it. A macro is not judged on
//! its own if any input uses it as part of a signature. A fix stays safe only if every use of the
//! text that it changes asks for it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Report, Severity, Span};
use rootsig_text::{count, quote};

use crate::checked::{Checked, Finding, Judged, Mistake, Place, Standing};

/// Variants that a message names.
const NAMED_VARIANTS: usize = 8;

/// Other inputs that a note names.
const NAMED_INPUTS: usize = 3;

/// A signature, wherever it is met.
type SignatureKey = (Place, Standing);

/// What was found in many inputs.
#[derive(Debug, Default)]
pub struct Survey {
    /// With whether each could always be read whole.
    signatures: HashMap<SignatureKey, bool>,
    parts: HashSet<Place>,
    tallies: Vec<Tally>,
    /// The index in `tallies` of each mistake of each signature.
    indices: HashMap<(Option<SignatureKey>, Mistake), usize>,
    /// For each file, how often each of its literals is used.
    uses: HashMap<PathBuf, BTreeMap<Span, usize>>,
    /// How often each edit is asked for.
    votes: HashMap<(Place, String), usize>,
}

/// A mistake, and who has it.
#[derive(Debug)]
struct Tally {
    first: Finding,
    /// The signature that it is in, if that may turn out not to count.
    owner: Option<SignatureKey>,
    variants: Vec<Arc<str>>,
    /// For a misfit, the entry points that have it, each with its input.
    users: BTreeSet<(Arc<Path>, Place)>,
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
        self.parts.extend(checked.parts);
        for finding in checked.findings {
            self.add_finding(finding, None);
        }
        for signature in checked.signatures {
            self.add_signature(signature);
        }
    }

    /// The number of signatures, and the reports in the order in which they were added.
    pub fn finish(self) -> (usize, Vec<Report>) {
        let verdict = self.verdict(0);
        (verdict.signatures + verdict.unchecked, verdict.reports)
    }

    /// The outcome, for so many files.
    pub fn verdict(mut self, files: usize) -> Verdict {
        let mut merged: Vec<Tally> = Vec::new();
        let mut indices: HashMap<Mistake, usize> = HashMap::new();
        for tally in std::mem::take(&mut self.tallies) {
            if tally.owner.as_ref().is_some_and(|owner| !self.counts(owner)) {
                continue;
            }
            let index = *indices.entry(tally.first.mistake.clone()).or_insert(merged.len());
            match merged.get_mut(index) {
                Some(known) => tally.variants.iter().for_each(|name| known.add_variant(name)),
                None => merged.push(tally),
            }
        }
        let reports = merged.into_iter().map(|tally| self.report(tally)).collect();
        let counted = self.signatures.iter().filter(|(signature, _)| self.counts(signature));
        let (whole, broken): (Vec<bool>, Vec<bool>) =
            counted.map(|(_, &it)| it).partition(|&it| it);
        Verdict { files, signatures: whole.len(), unchecked: broken.len(), reports }
    }

    fn add_signature(&mut self, signature: Judged) {
        let Judged { declared, standing, is_whole, literals, findings } = signature;
        for (file, span) in literals {
            *self.uses.entry(file).or_default().entry(span.unwrap_or_default()).or_default() += 1;
        }
        let key = (declared, standing);
        for finding in findings {
            self.add_finding(finding, (standing != Standing::Declared).then(|| key.clone()));
        }
        *self.signatures.entry(key).or_insert(true) &= is_whole;
    }

    fn add_finding(&mut self, finding: Finding, owner: Option<SignatureKey>) {
        for (fix, places) in finding.report.fixes.iter().zip(&finding.edits) {
            for (edit, place) in fix.edits.iter().zip(places).filter(|_| fix.is_safe) {
                *self.votes.entry((place.clone(), edit.text.clone())).or_default() += 1;
            }
        }
        let key = (owner.clone(), finding.mistake.clone());
        let index = *self.indices.entry(key).or_insert(self.tallies.len());
        let variant = finding.variant.clone();
        let user = finding.user.clone();
        if index == self.tallies.len() {
            self.tallies.push(Tally {
                first: finding,
                owner,
                variants: Vec::new(),
                users: BTreeSet::new(),
            });
        }
        self.tallies[index].users.extend(user.map(|(entry_point, input)| (input, entry_point)));
        if let Some(variant) = variant {
            self.tallies[index].add_variant(&variant.name);
        }
    }

    /// Whether a signature stands on its own, now that all inputs are in.
    fn counts(&self, (place, standing): &SignatureKey) -> bool {
        let is_met_as = |standing| self.signatures.contains_key(&(place.clone(), standing));
        match standing {
            Standing::Declared => true,
            _ if self.parts.contains(place) => false,
            Standing::LoneMacro => true,
            Standing::Untaken => !is_met_as(Standing::Declared) && !is_met_as(Standing::LoneMacro),
        }
    }

    fn report(&self, Tally { first, variants, mut users, .. }: Tally) -> Report {
        let mut report = first.report;
        if let Some((entry_point, input)) = first.user {
            users.remove(&(input, entry_point));
            report.notes.extend(name_other_users(&users));
        }
        for (fix, places) in report.fixes.iter_mut().zip(&first.edits) {
            let mut edits = fix.edits.iter().zip(places);
            fix.is_safe &= edits.all(|(edit, place)| self.is_unanimous(place, &edit.text));
        }
        match first.variant {
            None => report,
            Some(variant) if variants.len() >= variant.of => {
                report.with_note("every variant has this")
            }
            Some(_) => {
                report.message = format!("in {}: {}", name_variants(&variants), report.message);
                report
            }
        }
    }

    /// Whether an edit is asked for as often as the literal that it is in is used.
    fn is_unanimous(&self, place: &Place, text: &str) -> bool {
        let (file, Some(span)) = place else { return false };
        let last = Span::from(span.start()..u32::MAX as usize);
        let before = self.uses.get(file).and_then(|uses| uses.range(..=last).next_back());
        let uses = before.filter(|(literal, _)| literal.touches(span.end())).map(|(_, uses)| uses);
        self.votes.get(&(place.clone(), text.to_owned())) >= uses
    }
}

impl Tally {
    fn add_variant(&mut self, name: &Arc<str>) {
        if !self.variants.contains(name) {
            self.variants.push(Arc::clone(name));
        }
    }
}

fn name_other_users(users: &BTreeSet<(Arc<Path>, Place)>) -> Option<String> {
    let mut inputs: Vec<&Path> = users.iter().map(|(input, _)| &**input).collect();
    inputs.dedup();
    let named = inputs.iter().take(NAMED_INPUTS).map(|input| format!("`{}`", input.display()));
    let mut named = named.collect::<Vec<_>>().join(", ");
    if inputs.len() > NAMED_INPUTS {
        named += &format!(" and {} more", inputs.len() - NAMED_INPUTS);
    }
    let others = count(users.len(), "other entry point");
    (!users.is_empty()).then(|| format!("this holds for {others} too, in {named}"))
}

fn name_variants(names: &[Arc<str>]) -> String {
    let quoted: Vec<String> = names.iter().take(NAMED_VARIANTS).map(|name| quote(name)).collect();
    match names.len() - quoted.len() {
        0 if names.len() == 1 => format!("variant {}", quoted[0]),
        0 => format!("variants {}", quoted.join(", ")),
        more => format!("variants {} and {more} more", quoted.join(", ")),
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
