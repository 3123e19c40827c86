//! An input as it was last checked.

use std::sync::{Arc, OnceLock};

use rootsig::diagnostic::{Location, Report, Source, Span};
use rootsig_fs::{FileId, Files};
use rootsig_input::{Analysis, Checker, DiagnosticStore, Examined, Input, Origin, Request, Tree};

use crate::binding_map::BindingMap;

/// An input as it was last checked, with what is worked out from that on first use.
#[derive(Default)]
pub struct Snapshot {
    /// What the check left.
    pub examined: Examined,
    binding_map: OnceLock<BindingMap>,
}

/// An input that is the file, or includes it.
#[derive(Clone, Copy)]
pub struct Includer<'a> {
    pub(crate) snapshot: &'a Snapshot,
    pub(crate) analysis: &'a Analysis,
    /// The file, as that input has it.
    pub(crate) source: &'a Arc<Source>,
}

impl From<Examined> for Snapshot {
    fn from(examined: Examined) -> Self {
        Self { examined, binding_map: OnceLock::new() }
    }
}

impl Snapshot {
    /// Checks a text that has no other files, and no other server to show its mistakes.
    pub fn standalone(input: Input, request: Request) -> (Self, Vec<Report>) {
        let files = Files::in_memory();
        let id = files.id(&input.path);
        let checker = Checker::with_files(request, Tree::default(), files);
        let (examined, findings) = checker.examine(&Origin::Loaded(input), None);
        let mut store = DiagnosticStore::default();
        store.replace(&id, findings);
        let checked = store.reports_with_suggestions_in(&id);
        let own = examined.analysis.iter().flat_map(|analysis| &analysis.reports);
        let is_new = |own: &&Report| !checked.iter().any(|it| it.message == own.message);
        let reports = own.filter(is_new).chain(&checked).cloned().collect();
        (examined.into(), reports)
    }

    /// The input, if it is this file or includes it.
    pub fn includer_of(&self, file: &FileId) -> Option<Includer<'_>> {
        self.includer(self.examined.source(file)?)
    }

    /// A place in one of its files, the same however that was reached.
    pub(crate) fn place(&self, location: &Location) -> Option<(&FileId, Option<Span>)> {
        Some((self.examined.id_of(location.source())?, location.span()))
    }

    pub(crate) fn includer<'a>(&'a self, source: &'a Arc<Source>) -> Option<Includer<'a>> {
        let analysis = self.examined.analysis.as_deref().filter(|it| it.form.is_source())?;
        Some(Includer { snapshot: self, analysis, source })
    }
}

impl<'a> Includer<'a> {
    pub(crate) fn binding_map(self) -> &'a BindingMap {
        let Snapshot { examined, binding_map } = self.snapshot;
        binding_map.get_or_init(|| BindingMap::new(self.analysis, &examined.associations))
    }

    /// A place, if it is in the file.
    pub(crate) fn here(self, place: &Location) -> Option<Span> {
        place.span().filter(|_| place.source().path() == self.source.path())
    }
}
