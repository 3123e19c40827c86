//! One mistake, and all who have it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rootsig::diagnostic::Report;
use rootsig::text::{count, quote};
use rootsig_fs::FileId;

use super::counter::{Change, Counter};
use super::facts::Place;
use super::findings::Finding;

/// Variants that a message names.
const NAMED_VARIANTS: usize = 8;

/// Other inputs that a note names.
const NAMED_INPUTS: usize = 3;

/// Where a finding comes in the order of reports: by its input, and then its place in that.
pub(super) type Rank = (usize, FileId, usize);

#[derive(Default)]
pub(super) struct Tally {
    /// The first is shown.
    pub findings: BTreeMap<Rank, Arc<Finding>>,
    variants: Counter<(usize, Arc<str>)>,
    /// The entry points that have it, and how many of them each input has.
    users: Counter<(Arc<Path>, Place)>,
    inputs: Counter<Arc<Path>>,
}

impl Tally {
    pub fn count(&mut self, rank: &Rank, finding: &Arc<Finding>, change: Change) {
        match change {
            Change::Add => self.findings.insert(rank.clone(), Arc::clone(finding)),
            Change::Remove => self.findings.remove(rank),
        };
        if let Some((name, _)) = &finding.variant {
            self.variants.count(name, change);
        }
        if let Some(user) = finding.user.as_ref().filter(|user| self.users.count(user, change)) {
            self.inputs.count(&user.0, change);
        }
    }
}

/// The report of `first`, which is the first finding of some tallies of one mistake.
pub(super) fn report(first: &Finding, tallies: &[&Tally]) -> Report {
    let mut report = first.report.clone();
    if let Some((input, _)) = &first.user {
        report.notes.extend(name_other_users(input, tallies));
    }
    let Some((_, all_variants)) = first.variant else { return report };
    let variants: BTreeSet<_> = tallies.iter().flat_map(|it| it.variants.keys()).collect();
    if variants.len() >= all_variants {
        return report.with_note("every variant has this");
    }
    let noun = if variants.len() == 1 { "variant" } else { "variants" };
    let names =
        first_of(variants.iter().map(|(_, name)| quote(name)), NAMED_VARIANTS, variants.len());
    report.message = format!("in {noun} {names}: {}", report.message);
    report
}

fn name_other_users(own: &Arc<Path>, tallies: &[&Tally]) -> Option<String> {
    let others = tallies.iter().map(|it| it.users.len()).sum::<usize>() - 1;
    let is_alone_there = tallies.iter().map(|it| it.inputs.times(own)).sum::<usize>() == 1;
    let inputs = tallies.iter().flat_map(|it| it.inputs.keys());
    let inputs = inputs.filter(|&input| input != own || !is_alone_there);
    let total =
        tallies.iter().map(|it| it.inputs.len()).sum::<usize>() - usize::from(is_alone_there);
    let names = first_of(inputs.map(|it| format!("`{}`", it.display())), NAMED_INPUTS, total);
    (others > 0)
        .then(|| format!("this holds for {} too, in {names}", count(others, "other entry point")))
}

/// At most `most` of `total` names, and how many more there are.
fn first_of(names: impl Iterator<Item = String>, most: usize, total: usize) -> String {
    let named = names.take(most).collect::<Vec<_>>().join(", ");
    if total > most { format!("{named} and {} more", total - most) } else { named }
}
