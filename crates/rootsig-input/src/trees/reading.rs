//! What one input says about each file that it reads.

use std::path::{Path, PathBuf};

use rootsig::diagnostic::Location;
use rootsig_hlsl::Finder;
use rustc_hash::FxHashMap;

use crate::checked::{Checked, Finding, Place, SignatureKey, place};
use crate::document::Document;
use crate::usage::Fact;

/// What was found in one input, for a [`Ledger`](crate::Ledger).
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Reading {
    /// By identity.
    pub(super) accounts: FxHashMap<PathBuf, Account>,
    /// The names of the macros that were judged alone.
    lone_macros: FxHashMap<Place, String>,
}

/// What one input says about one file.
#[derive(Debug, Default)]
pub(super) struct Account {
    /// The mistakes that are shown in the file.
    pub mistakes: Vec<Shown>,
    pub facts: Vec<Fact>,
    /// The names of the file's macros that are parts of signatures. They outlast an edit, as
    /// places do not.
    pub parts: Vec<String>,
    /// Whether the file has changed since.
    pub is_withdrawn: bool,
}

#[derive(Debug)]
pub(super) struct Shown {
    pub finding: Finding,
    pub owner: Option<SignatureKey>,
    /// The owner's name, if it is a macro.
    pub lone_macro: Option<String>,
}

impl Reading {
    /// The [keys](crate::Unsaved::key) of the input, and of the headers, includers and settings
    /// that were read for it.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.accounts.keys().map(PathBuf::as_path)
    }

    /// Notes that a file was read.
    pub(super) fn account(&mut self, file: PathBuf) -> &mut Account {
        self.accounts.entry(file).or_default()
    }

    /// Notes the headers and the macros of one variant.
    pub(super) fn add_document(&mut self, document: &Document, finder: &Finder) {
        for header in &document.headers {
            self.account(finder.identity(header.path()));
        }
        let signatures = document.entries.iter().filter_map(|entry| entry.in_hlsl());
        for part in signatures.flat_map(|it| it.parts()).chain(document.fragments.iter().cloned()) {
            self.account(finder.identity(part.source().path())).parts.push(text_at(&part));
        }
        for lone in document.entries.iter().filter(|entry| entry.is_macro()) {
            self.lone_macros.insert(place(finder, lone.location()), text_at(lone.location()));
        }
    }

    /// Notes what the conditionals of one variant leave out.
    pub(super) fn add_left_out(&mut self, document: &Document, finder: &Finder) {
        for (source, spans) in document.trace.iter().flat_map(|trace| trace.left_out()) {
            if let Some(account) = self.accounts.get_mut(&finder.identity(source.path())) {
                account.facts.push(Fact::LeftOut(spans));
            }
        }
    }

    /// Files what was found under the files that it is in. `input` is the input's identity.
    pub(super) fn add_checked(&mut self, checked: Checked, input: &Path, finder: &Finder) {
        for (file, fact) in checked.facts() {
            self.account(file.to_owned()).facts.push(fact);
        }
        let owned = checked.signatures.into_iter().flat_map(|signature| {
            let owner = signature.as_owner();
            signature.findings.into_iter().map(move |finding| (finding, owner.clone()))
        });
        for (finding, owner) in checked.findings.into_iter().map(|it| (it, None)).chain(owned) {
            // A predefined macro, or one from the settings, is in no file.
            let labels = finding.report.labels.iter().rev().map(|label| &label.place);
            let places = std::iter::once(&finding.report.place).chain(labels);
            let mut files = places.map(|place| finder.identity(place.source().path()));
            let Some(file) = files.find(|file| file.has_root() || file == input) else { continue };
            let lone_macro = owner.as_ref().and_then(|(it, _)| self.lone_macros.get(it)).cloned();
            self.account(file).mistakes.push(Shown { finding, owner, lone_macro });
        }
    }
}

fn text_at(location: &Location) -> String {
    location.source().text()[location.span().unwrap_or_default().range()].to_owned()
}
