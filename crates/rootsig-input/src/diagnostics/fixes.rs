//! Makes safe fixes until there are none, for `check --fix` and the editor.

use std::collections::BTreeMap;
use std::sync::Arc;

use rootsig::diagnostic::{Edit, Fix, Location, Report, Source, Span};

/// How often safe fixes are looked for. One fix can uncover another, but not for long.
const ROUNDS: usize = 8;

/// Edits to one file that can all be made at once.
#[non_exhaustive]
pub struct FileEdits {
    /// The text that they are for.
    pub source: Arc<Source>,
    /// How many fixes begin in this file.
    pub fixes: usize,
    /// By where they start.
    edits: BTreeMap<usize, Edit>,
}

impl FileEdits {
    /// The edits, in order.
    pub fn to_vec(&self) -> Vec<Edit> {
        self.edits.values().cloned().collect()
    }

    /// Whether an edit of this span would overlap one of them, or be next to it.
    fn touch(&self, span: Span) -> bool {
        let before = self.edits.range(..=span.end()).next_back();
        before.is_some_and(|(_, edit)| edit.place.end() >= span.start())
    }
}

/// Hands `apply` the safe fixes of `reports` by file, and then those of the reports that it gives,
/// until it gives none. `file_of` tells files apart, and gives `None` for one that may not change.
pub fn fix_repeatedly<F: Ord>(
    mut reports: Vec<Report>,
    file_of: impl Fn(&Source) -> Option<F>,
    mut apply: impl FnMut(BTreeMap<F, FileEdits>) -> Vec<Report>,
) {
    for _ in 0..ROUNDS {
        let mut plan = BTreeMap::new();
        for fix in reports.iter().filter_map(|report| report.fixes.iter().find(|it| it.is_safe)) {
            add(&mut plan, fix, &file_of);
        }
        if plan.is_empty() {
            return;
        }
        reports = apply(plan);
    }
}

/// Adds a fix, unless it touches an earlier one.
fn add<F: Ord>(
    plan: &mut BTreeMap<F, FileEdits>,
    fix: &Fix<Location>,
    file_of: impl Fn(&Source) -> Option<F>,
) {
    let place = |edit: &Edit<Location>| {
        let (file, span) = (file_of(edit.place.source())?, edit.place.span()?);
        plan.get(&file).is_none_or(|it| !it.touch(span)).then_some((file, span))
    };
    let places: Option<Vec<(F, Span)>> = fix.edits.iter().map(place).collect();
    for (index, ((file, span), edit)) in places.into_iter().flatten().zip(&fix.edits).enumerate() {
        let source = Arc::clone(edit.place.source());
        let changes =
            plan.entry(file).or_insert(FileEdits { source, fixes: 0, edits: BTreeMap::new() });
        changes.edits.insert(span.start(), Edit::new(span, &edit.text));
        changes.fixes += usize::from(index == 0);
    }
}
