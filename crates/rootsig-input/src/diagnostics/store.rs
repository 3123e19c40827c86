//! The mistakes in files, kept up to date as inputs are checked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rootsig::diagnostic::{Report, Span};
use rootsig::limits::MAX_DIAGNOSTICS;
use rootsig::sort::StableSort;
use rootsig_fs::FileId;
use rustc_hash::FxHashMap;

use super::counter::{Change, Counter};
use super::facts::Fact;
use super::findings::{Finding, Findings, Mistake, SignatureKey};
use super::tally::{self, Rank, Tally};

/// What inputs have found. To replace one input's findings, or to ask for a file's reports, costs
/// nothing for the other inputs.
///
/// ```
/// use rootsig_fs::FileId;
/// use rootsig_input::{Checker, DiagnosticStore, Input, Origin, Request, Tree};
///
/// let file = FileId::of("blur.rootsig".as_ref());
/// let mut store = DiagnosticStore::default();
/// for (text, mistakes) in [("CBV(t0)", 1), ("CBV(b0)", 0)] {
///     let checker = Checker::new(Request::default(), Tree::default());
///     let (_, findings) = checker.examine(&Origin::Loaded(Input::new(file.path(), text)), None);
///     store.replace(&file, findings);
///     assert_eq!(store.reports_in(&file).len(), mistakes);
/// }
/// ```
#[derive(Default)]
pub struct DiagnosticStore {
    pages: FxHashMap<FileId, Page>,
    /// The files that each input has a share in.
    inputs: FxHashMap<FileId, Vec<FileId>>,
    changed: BTreeSet<FileId>,
}

/// All that is said about one file.
#[derive(Default)]
struct Page {
    facts: Counter<Fact>,
    /// Each with the signature that it is in.
    tallies: FxHashMap<(Option<SignatureKey>, Mistake), Tally>,
    /// By input, if they may be replaced.
    shares: BTreeMap<FileId, Share>,
    /// How many of those are of an earlier text.
    outdated: usize,
    /// The files that have shown mistakes of this one's signatures, which may cease to count.
    outlets: BTreeSet<FileId>,
}

/// What one input says about one file.
#[derive(Default)]
struct Share {
    facts: Vec<Fact>,
    findings: Vec<(Rank, Option<SignatureKey>, Arc<Finding>)>,
    is_outdated: bool,
}

impl DiagnosticStore {
    /// Adds an input for good. Its reports come after those of a lower `order`.
    pub(crate) fn add(&mut self, order: usize, input: &FileId, findings: Findings) {
        for (file, share) in shares(order, input, findings) {
            self.count(&file, &share, Change::Add);
            let page = self.pages.entry(file).or_default();
            for (_, owner, finding) in share.findings {
                let tally = page.tallies.entry((owner, finding.mistake.clone())).or_default();
                if tally.findings.len() > 1 {
                    tally.findings.pop_last();
                }
            }
        }
    }

    /// Replaces what an input says.
    pub fn replace(&mut self, input: &FileId, findings: Findings) {
        let shares = shares(0, input, findings);
        let former = self.inputs.insert(input.clone(), shares.keys().cloned().collect());
        for file in former.iter().flatten().filter(|file| !shares.contains_key(file)) {
            self.post(file, input, None);
        }
        for (file, share) in shares {
            self.post(&file, input, Some(share));
        }
    }

    /// Forgets what an input has said.
    pub fn remove(&mut self, input: &FileId) {
        for file in self.inputs.remove(input).unwrap_or_default() {
            self.post(&file, input, None);
        }
    }

    /// Takes back what is said about a file, since its text has changed. Gives the inputs that had
    /// read its last text, those with a mistake in it first.
    pub fn invalidate(&mut self, file: &FileId) -> Vec<FileId> {
        let mut current: Vec<_> = self.current_shares(file).collect();
        current.stable_sort_by_key(|(_, share)| share.findings.is_empty());
        let remainder = |(input, share): (&FileId, &Share)| {
            let facts = share.facts.iter().filter_map(|fact| match fact {
                Fact::NamedPart(name) => Some(Fact::FormerPart(name.clone())),
                _ => None,
            });
            (input.clone(), Share { facts: facts.collect(), is_outdated: true, ..Share::default() })
        };
        let (inputs, remainders): (Vec<FileId>, Vec<Share>) =
            current.into_iter().map(remainder).unzip();
        for (input, remainder) in inputs.iter().zip(remainders) {
            self.post(file, input, Some(remainder));
        }
        inputs
    }

    /// The files whose mistakes, or text that is left out, may have changed since the last call.
    pub fn take_changed(&mut self) -> BTreeSet<FileId> {
        std::mem::take(&mut self.changed)
    }

    /// The inputs that have read a file's present text, in order.
    pub fn readers(&self, file: &FileId) -> impl Iterator<Item = &FileId> + use<'_> {
        self.current_shares(file).map(|(input, _)| input)
    }

    /// Whether every input that reads a file has read its present text.
    pub fn is_settled(&self, file: &FileId) -> bool {
        self.pages.get(file).is_none_or(|page| page.outdated == 0)
    }

    /// The files that an input has read, itself among them.
    pub fn files_of(&self, input: &FileId) -> &[FileId] {
        self.inputs.get(input).map_or(&[], Vec::as_slice)
    }

    /// The text of a file that conditionals leave out for all of its readers, in order.
    pub fn left_out(&self, file: &FileId) -> Vec<Span> {
        self.pages.get(file).map(|page| page.facts.left_out()).unwrap_or_default()
    }

    /// Each mistake that is shown in a file, once.
    pub fn reports_in(&self, file: &FileId) -> Vec<Report> {
        self.reports_of(self.pages.get(file), 0)
    }

    /// The same, with the edits that would make signatures fit their shaders. Those take longer.
    pub fn reports_with_suggestions_in(&self, file: &FileId) -> Vec<Report> {
        self.reports_of(self.pages.get(file), MAX_DIAGNOSTICS)
    }

    /// Each mistake in any file, once.
    pub(crate) fn reports(&self) -> Vec<Report> {
        self.reports_of(self.pages.values(), MAX_DIAGNOSTICS)
    }

    /// Whether a signature stands on its own.
    pub(super) fn counts(&self, key: &SignatureKey) -> bool {
        let SignatureKey { declared: (file, span), standing, lone_macro } = key;
        let Some(Page { facts, .. }) = self.pages.get(file) else { return true };
        // An input that is yet to be read again may still have it as a part.
        let was_part = |name: &String| facts.contains_key(&Fact::FormerPart(name.clone()));
        facts.stands(*span, *standing) && !lone_macro.as_ref().is_some_and(was_part)
    }

    fn reports_of<'a>(
        &self,
        pages: impl IntoIterator<Item = &'a Page>,
        most_suggestions: usize,
    ) -> Vec<Report> {
        let tallies = pages.into_iter().flat_map(|page| &page.tallies);
        let counted =
            tallies.filter(|((owner, _), _)| owner.as_ref().is_none_or(|it| self.counts(it)));
        let mut ranked: Vec<_> =
            counted.filter_map(|(_, it)| Some((it.findings.first_key_value()?, it))).collect();
        ranked.sort_unstable_by_key(|&((rank, _), _)| rank);
        let mut by_mistake: FxHashMap<&Mistake, Vec<&Tally>> = FxHashMap::default();
        ranked
            .iter()
            .for_each(|((_, first), it)| by_mistake.entry(&first.mistake).or_default().push(it));

        let mut suggestions: FxHashMap<&FileId, usize> = FxHashMap::default();
        let mut reports = Vec::new();
        for (((_, input, _), first), _) in ranked {
            let Some(tallies) = by_mistake.remove(&first.mistake) else { continue };
            let report = reports.push_mut(tally::report(first, &tallies));
            for (fix, places) in report.fixes.iter_mut().zip(&first.edits) {
                fix.is_safe &= fix.edits.iter().zip(places).all(|(edit, (file, span))| {
                    let page = self.pages.get(file).filter(|page| page.outdated == 0);
                    page.zip(*span)
                        .is_some_and(|(page, span)| page.facts.is_unanimous(span, &edit.text))
                });
            }
            if let Some(suggestion) = &first.suggestion {
                let made = suggestions.entry(input).or_default();
                *made += 1;
                report
                    .fixes
                    .extend((*made <= most_suggestions).then(|| suggestion.fix()).flatten());
            }
        }
        reports
    }

    fn current_shares(&self, file: &FileId) -> impl Iterator<Item = (&FileId, &Share)> + use<'_> {
        let shares = self.pages.get(file).into_iter().flat_map(|page| &page.shares);
        shares.filter(|(_, share)| !share.is_outdated)
    }

    /// Replaces one input's share in one file.
    fn post(&mut self, file: &FileId, input: &FileId, new: Option<Share>) {
        let old =
            self.pages.get_mut(file).and_then(|page| page.shares.remove(input)).unwrap_or_default();
        // Facts are added first, so that one in both shares is never new or gone. Findings are
        // removed first, since both may have one rank.
        let old_findings = Share { findings: old.findings, ..Share::default() };
        self.count(file, &old_findings, Change::Remove);
        new.iter().for_each(|new| self.count(file, new, Change::Add));
        self.count(file, &Share { findings: Vec::new(), ..old }, Change::Remove);
        self.pages
            .entry(file.clone())
            .or_default()
            .shares
            .extend(new.map(|it| (input.clone(), it)));
    }

    fn count(&mut self, file: &FileId, share: &Share, change: Change) {
        for (home, _) in
            share.findings.iter().filter_map(|(_, owner, _)| Some(&owner.as_ref()?.declared))
        {
            self.pages.entry(home.clone()).or_default().outlets.insert(file.clone());
        }
        let page = self.pages.entry(file.clone()).or_default();
        match change {
            Change::Add => page.outdated += usize::from(share.is_outdated),
            Change::Remove => page.outdated -= usize::from(share.is_outdated),
        }
        for (rank, owner, finding) in &share.findings {
            let key = (owner.clone(), finding.mistake.clone());
            let tally = page.tallies.entry(key.clone()).or_default();
            tally.count(rank, finding, change);
            if tally.findings.is_empty() {
                page.tallies.remove(&key);
            }
        }
        let changed_facts =
            share.facts.iter().filter(|fact| page.facts.count(fact, change)).count();
        if changed_facts > 0 {
            self.changed.extend(page.outlets.iter().cloned());
        }
        if changed_facts > 0 || !share.findings.is_empty() {
            self.changed.insert(file.clone());
        }
    }
}

/// Files an input's findings under the files that they are about.
fn shares(order: usize, input: &FileId, findings: Findings) -> FxHashMap<FileId, Share> {
    let Findings { files, signatures, others, of_shaders, mut facts, read, .. } = findings;
    let mut owned: Vec<_> = others.into_iter().map(|finding| (None, finding)).collect();
    for signature in signatures {
        let (file, span) = signature.key.declared.clone();
        facts.push((file, Fact::Signature(span, signature.key.standing)));
        let literal =
            |(file, span): (FileId, Option<Span>)| (file, Fact::Literal(span.unwrap_or_default()));
        facts.extend(signature.literals.into_iter().map(literal));
        owned.extend(signature.findings.into_iter().map(|it| (Some(signature.key.clone()), it)));
    }
    owned.extend(of_shaders.into_iter().map(|finding| (None, finding)));

    let mut shares: FxHashMap<FileId, Share> =
        read.into_iter().map(|it| (it, Share::default())).collect();
    for (index, (owner, finding)) in owned.into_iter().enumerate() {
        let safe = finding.report.fixes.iter().zip(&finding.edits).filter(|(fix, _)| fix.is_safe);
        let edits = safe.flat_map(|(fix, places)| fix.edits.iter().zip(places));
        facts.extend(
            edits.map(|(edit, (file, span))| (file.clone(), Fact::Vote(*span, edit.text.clone()))),
        );
        // A predefined macro, or one from the settings, is in no file.
        let labels = finding.report.labels.iter().rev().map(|label| &label.place);
        let places = std::iter::once(&finding.report.place).chain(labels);
        let file = places.map(|it| files.id(it.source().path())).find(|it| it.path().has_root());
        let file = file.unwrap_or_else(|| input.clone());
        shares.entry(file).or_default().findings.push((
            (order, input.clone(), index),
            owner,
            finding.into(),
        ));
    }
    for (file, fact) in facts {
        shares.entry(file).or_default().facts.push(fact);
    }
    shares
}
