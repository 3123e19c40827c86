//! Says each mistake once, however many shaders and variants have it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use rootsig::diagnostic::Report;
use rootsig::text::{count, quote};

use crate::checked::{Finding, Mistake, Place, SignatureKey};
use crate::usage::Usage;

/// Variants that a message names.
const NAMED_VARIANTS: usize = 8;

/// Other inputs that a note names.
const NAMED_INPUTS: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Tallies {
    all: Vec<Tally>,
    /// The index in `all` of each mistake of each signature.
    indices: HashMap<(Option<SignatureKey>, Mistake), usize>,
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

impl Tallies {
    pub fn add(&mut self, finding: &Finding, owner: Option<&SignatureKey>) {
        let key = (owner.cloned(), finding.mistake.clone());
        let index = *self.indices.entry(key).or_insert(self.all.len());
        if index == self.all.len() {
            self.all.push(Tally {
                first: finding.clone(),
                owner: owner.cloned(),
                variants: Vec::new(),
                users: BTreeSet::new(),
            });
        }
        let tally = &mut self.all[index];
        tally.users.extend(finding.user.clone().map(|(entry_point, input)| (input, entry_point)));
        if let Some(variant) = &finding.variant {
            tally.add_variant(&variant.name);
        }
    }

    /// The mistakes that count, in the order in which they were added.
    pub fn reports(self, usage: &Usage) -> Vec<Report> {
        let mut merged: Vec<Tally> = Vec::new();
        let mut indices: HashMap<Mistake, usize> = HashMap::new();
        for tally in self.all {
            if tally.owner.as_ref().is_some_and(|owner| !usage.counts(owner)) {
                continue;
            }
            let index = *indices.entry(tally.first.mistake.clone()).or_insert(merged.len());
            match merged.get_mut(index) {
                Some(known) => tally.variants.iter().for_each(|name| known.add_variant(name)),
                None => merged.push(tally),
            }
        }
        merged.into_iter().map(|tally| tally.report(usage)).collect()
    }
}

impl Tally {
    fn add_variant(&mut self, name: &Arc<str>) {
        if !self.variants.contains(name) {
            self.variants.push(Arc::clone(name));
        }
    }

    fn report(self, usage: &Usage) -> Report {
        let Self { first, variants, mut users, .. } = self;
        let mut report = first.report;
        if let Some((entry_point, input)) = first.user {
            users.remove(&(input, entry_point));
            report.notes.extend(name_other_users(&users));
        }
        for (fix, places) in report.fixes.iter_mut().zip(&first.edits) {
            let mut edits = fix.edits.iter().zip(places);
            fix.is_safe &= edits.all(|(edit, place)| usage.is_unanimous(place, &edit.text));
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
