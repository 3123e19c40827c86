//! An input that has been read, and what is chosen in it.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::analysis::{Analysis, Entry, ShaderFile};
use crate::diagnosed::{Fallible, Log};

/// An input that has been read in each of its variants. Clones are cheap.
#[derive(Clone)]
pub struct Opened {
    /// Its file, if it has one.
    pub(crate) path: Option<PathBuf>,
    /// The name after `#`, and the one that was asked for in every input.
    pub(crate) name: Option<String>,
    pub(crate) entry: Option<String>,
    /// There is at least one.
    pub(crate) analyses: Vec<Arc<Analysis>>,
}

/// An input in one variant, or one of its arrays, and the name that is still to be chosen there.
#[derive(Clone, Copy)]
pub(crate) struct Selection<'a> {
    pub opened: &'a Opened,
    pub analysis: &'a Arc<Analysis>,
    pub name: Option<&'a str>,
}

impl Opened {
    /// The same input, in which this name is chosen.
    #[must_use]
    pub fn named(&self, name: Option<&str>) -> Self {
        Self { name: name.map(str::to_owned), ..self.clone() }
    }

    /// The input in the variant of this name, or else in its first.
    pub fn in_variant(&self, variant: Option<&str>) -> &Arc<Analysis> {
        self.analyses.iter().find(|it| it.variant() == variant).unwrap_or(&self.analyses[0])
    }

    /// The same, in which only a name after `#` is chosen.
    #[must_use]
    pub(crate) fn without_entry(self) -> Self {
        Self { entry: None, ..self }
    }

    /// The same, without the entry if that is meant for another input: this has one signature, and
    /// that has no name.
    #[must_use]
    pub(crate) fn with_optional_entry(self) -> Self {
        let analysis = &self.analyses[0];
        let is_nameless = analysis.unit().is_none()
            && analysis.choose(None).is_ok_and(|only| only.name().is_none());
        if is_nameless { self.without_entry() } else { self }
    }

    pub(crate) fn select(&self, variant: Option<&str>) -> Selection<'_> {
        let analysis = self.in_variant(variant);
        let name = self.name.as_deref().or(self.entry.as_deref());
        match name.and_then(|name| analysis.array(name)) {
            // The entry may then name something in the array.
            Some(analysis) => {
                let name = self.entry.as_deref().filter(|&entry| Some(entry) != name);
                Selection { opened: self, analysis, name }
            }
            None => Selection { opened: self, analysis, name },
        }
    }

    pub(crate) fn variants(&self) -> impl Iterator<Item = Option<&str>> {
        self.analyses.iter().map(|analysis| analysis.variant())
    }

    /// One for each of its variants.
    pub(crate) fn selections(&self) -> impl Iterator<Item = Selection<'_>> {
        self.variants().map(|variant| self.select(variant))
    }
}

/// Each of these names once, or else one `None`.
pub(crate) fn distinct_variants<'a>(
    names: impl Iterator<Item = Option<&'a str>>,
) -> Vec<Option<&'a str>> {
    let mut seen = HashSet::new();
    let names: Vec<_> = names.filter(|name| name.is_some() && seen.insert(*name)).collect();
    if names.is_empty() { vec![None] } else { names }
}

impl Selection<'_> {
    /// The signature that is chosen. It may have errors of its own.
    pub fn entry(self) -> Fallible<Arc<Entry>> {
        // An error that was found already may be why none can be chosen.
        self.analysis.choose(self.name).map_err(|errors| match self.analysis.require_sound() {
            Ok(()) => errors,
            Err(_) => Vec::new(),
        })
    }

    /// The same, with all that is to be reported of the input and of the signature.
    pub fn load(self, log: &mut Log) -> Fallible<Arc<Entry>> {
        self.load_as(log, || self.entry())
    }

    /// The same for a signature that is chosen in another way.
    pub fn load_as(
        self,
        log: &mut Log,
        choose: impl FnOnce() -> Fallible<Arc<Entry>>,
    ) -> Fallible<Arc<Entry>> {
        self.note_sources(log);
        log.reports.extend_from_slice(&self.analysis.reports);
        let entry = choose()?;
        log.reports.extend_from_slice(entry.reports());
        Ok(entry)
    }

    /// The shaders that are chosen. It fails if there are none, or source has errors.
    pub fn shaders(self) -> Fallible<Vec<Arc<ShaderFile>>> {
        if self.analysis.unit().is_some() {
            self.analysis.require_sound()?;
        }
        self.analysis.choose_shaders(self.name)
    }

    /// The same, and reports all that may be missing from what they use.
    pub fn shaders_with_gaps(self, log: &mut Log) -> Fallible<Vec<Arc<ShaderFile>>> {
        self.note_sources(log);
        let files = self.shaders()?;
        if self.analysis.unit().is_some() {
            log.reports.extend_from_slice(&self.analysis.reports);
        }
        for file in &files {
            let gaps =
                file.entry_points.iter().flat_map(|it| it.gaps.iter().chain(&it.clashes)).cloned();
            log.reports.extend(
                gaps.filter_map(|gap| self.analysis.settings.options.leveled_in_place(gap)),
            );
            log.reports.extend_from_slice(&file.warnings);
        }
        Ok(files)
    }

    pub fn note_sources(self, log: &mut Log) {
        log.sources.extend(self.opened.path.iter().cloned().chain(self.analysis.dependencies()));
    }
}

impl fmt::Debug for Opened {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Opened").field("path", &self.path).finish_non_exhaustive()
    }
}
