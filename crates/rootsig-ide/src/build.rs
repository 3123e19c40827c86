//! Which signature an editor's command to compile means.

use rootsig::diagnostic::Code;
use rootsig_input::{Analysis, Entry};

use crate::snapshot::Snapshot;

/// Which of an input's signatures to build.
#[derive(Debug, PartialEq, Eq)]
pub enum Choice<'a> {
    /// The one that needs no name, so that its code is named after the file.
    Only,
    /// The one that the cursor is in.
    Named(&'a str),
    /// The user must pick one of these.
    Among(Vec<&'a str>),
}

impl Snapshot {
    /// The signature that is meant where no name is given.
    pub fn choice(&self, cursor: Option<usize>) -> Choice<'_> {
        let Some(analysis) = &self.examined.analysis else { return Choice::Only };
        let only = analysis.choose(None);
        let pointed = cursor.map(|offset| entries_at(analysis, offset)).unwrap_or_default();
        let is_only = |entry: &&Entry| only.as_ref().is_ok_and(|it| it.name() == entry.name());
        match (pointed.first().and_then(|it| it.name()), &only) {
            (Some(name), _) if !pointed.iter().any(is_only) => Choice::Named(name),
            (None, Err(errors)) if errors.iter().any(|it| it.code == Code::AmbiguousSignature) => {
                let mut names: Vec<&str> = compilable(analysis).filter_map(Entry::name).collect();
                names.dedup();
                Choice::Among(names)
            }
            _ => Choice::Only,
        }
    }
}

fn compilable(analysis: &Analysis) -> impl Iterator<Item = &Entry> {
    let is_untaken = |entry: &Entry| entry.in_hlsl().is_some_and(|it| it.is_in_untaken_branch());
    analysis
        .signatures()
        .iter()
        .map(|it| &**it)
        .filter(move |it| it.name().is_some() && !is_untaken(it))
}

/// The signatures whose text or declaration a cursor is in, unless they differ.
fn entries_at(analysis: &Analysis, offset: usize) -> Vec<&Entry> {
    let has_cursor = |entry: &&Entry| {
        let Some(signature) = entry.in_hlsl() else { return false };
        let extent = signature.extent().filter(|it| it.source().path() == analysis.source.path());
        signature.offset_of(&analysis.source, offset).is_some()
            || extent.and_then(|it| it.span()).is_some_and(|span| span.touches(offset))
    };
    let entries: Vec<&Entry> = compilable(analysis).filter(has_cursor).collect();
    if entries.iter().all(|it| it.is_same_as(entries[0])) { entries } else { Vec::new() }
}
