//! The inputs of one run, each with the settings that apply to it.

mod members;
mod opened;
mod origin;
mod parallel;
mod settings;
mod tree;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use members::Member;
use members::as_folder;
pub(crate) use members::is_header;
pub use opened::Opened;
pub(crate) use opened::{Selection, distinct_variants};
pub use origin::Origin;
pub use parallel::Progress;
pub(crate) use parallel::in_parallel;
use rootsig::Purpose;
use rootsig::diagnostic::{Code, Diagnostic, Report};
use rootsig_fs::{FileId, Files, Memo};
use rootsig_hlsl::Finder;
pub(crate) use settings::Builds;
use settings::Configured;
pub(crate) use tree::Includers;
pub use tree::Tree;

use crate::analysis::{Analysis, ShaderFile};
use crate::associate::{Associations, Inputs, Overrides};
use crate::config::{Reference, Request, Settings};
use crate::diagnosed::Fallible;
use crate::formats::{Form, Input};

/// The inputs of one run. Each is read once, so make a new project when files may have changed.
pub struct Project {
    pub(crate) request: Request,
    pub(crate) finder: Finder,
    purpose: Purpose,
    settings_by_folder: Memo<PathBuf, Fallible<Arc<Configured>>>,
    settings_by_file: Memo<Option<PathBuf>, Fallible<Arc<Configured>>>,
    /// The files in the folders that patterns are for.
    listings: Memo<PathBuf, Arc<[PathBuf]>>,
    /// Of those, the source files that are not ignored.
    found_sources: Memo<PathBuf, Arc<HashSet<FileId>>>,
    /// The inputs that have been named. Those that are found in folders are not kept.
    analyses: Memo<PathBuf, Fallible<Vec<Arc<Analysis>>>>,
}

impl Project {
    /// A project that has read nothing yet.
    pub fn new(request: Request) -> Self {
        Self::with_files(request, Files::default())
    }

    /// The same, reading from this store.
    pub fn with_files(request: Request, files: Files) -> Self {
        Self::with_finder(request, Finder::new(files))
    }

    /// The same project, reading its inputs for this purpose. It must have read none yet.
    #[doc(hidden)]
    #[must_use]
    pub fn for_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub(crate) fn with_finder(request: Request, finder: Finder) -> Self {
        Self {
            request,
            finder,
            purpose: Purpose::Build,
            settings_by_folder: Memo::default(),
            settings_by_file: Memo::default(),
            listings: Memo::default(),
            found_sources: Memo::default(),
            analyses: Memo::default(),
        }
    }

    pub(crate) fn files(&self) -> &Files {
        self.finder.files()
    }

    /// An input's bytes as they are, whatever name the origin has.
    pub fn read(&self, origin: &Origin) -> Fallible<Input> {
        let input = match origin {
            Origin::Loaded(input) => Ok(input.clone()),
            Origin::Text(text) => {
                Ok(Input { may_be_empty: true, ..Input::new("<source>", &**text) })
            }
            _ => match origin.path() {
                Some(path) => Input::of_read(path, self.files().read(path)),
                None => Input::of_read(Path::new("<stdin>"), self.files().read_stdin()),
            },
        };
        let input = input.map_err(|report| vec![*report])?;
        Ok(Input { form: self.request.form.or(input.form), ..input })
    }

    /// Reads an input in each of its variants. Any command takes the result as an [`Origin`].
    pub fn open(&self, origin: &Origin) -> Fallible<Opened> {
        self.open_keeping(origin, true)
    }

    /// The same, but the project keeps the input for others to use only if `keeps`.
    pub(crate) fn open_keeping(&self, origin: &Origin, keeps: bool) -> Fallible<Opened> {
        let analyze = || self.analyze(self.read(origin)?, &*self.builds_of(origin)?);
        let analyses = match origin {
            Origin::Opened(opened) => return Ok(opened.clone()),
            Origin::File(path) if !keeps => self.analyses.peek(path).unwrap_or_else(analyze),
            Origin::File(path) | Origin::Named(path, _) => self.analyses.get(path, analyze),
            Origin::Stdin | Origin::Text(_) | Origin::Loaded(_) => analyze(),
        };
        Ok(self.opened(origin, analyses?))
    }

    pub(crate) fn opened(&self, origin: &Origin, analyses: Vec<Arc<Analysis>>) -> Opened {
        Opened {
            path: origin.path().map(Path::to_owned),
            name: origin.name().map(str::to_owned),
            entry: self.request.entry.clone(),
            analyses,
        }
    }

    pub(crate) fn analyze(&self, input: Input, builds: &Builds) -> Fallible<Vec<Arc<Analysis>>> {
        let input = input.with_extensions_of(&builds.shared);
        Analysis::of_variants(input, &builds.shared, &builds.variants, &self.finder)
    }

    /// The signatures that some or all of an input's shaders get.
    pub(crate) fn associate(
        &self,
        analysis: &Analysis,
        file: &Arc<ShaderFile>,
        overrides: &Overrides,
    ) -> Associations {
        Associations::new(self, analysis, Arc::clone(file), overrides)
    }

    /// What tells an input from the others of a run.
    pub(crate) fn id_of(&self, origin: &Origin) -> FileId {
        self.files().id(origin.whole().source().path())
    }

    /// The lint for a run that had nothing to work on.
    pub(crate) fn nothing_done(&self, first: &Origin, message: String) -> Option<Report> {
        let report = Diagnostic::new(Code::NothingChecked, first.whole(), message);
        self.builds(as_folder(first).unwrap_or(first.folder())).ok()?.shared.options.leveled(report)
    }
}

impl Inputs for Project {
    fn referred_to(
        &self,
        reference: &Reference,
        user: &Analysis,
    ) -> Fallible<Option<Arc<Analysis>>> {
        let Reference { path, .. } = reference;
        if self.files().id(path) == self.files().id(user.source.path()) {
            return Ok(None);
        }
        // Settings come with a repository, so they may name no pipe or device.
        let analyze = || {
            let input = Input::of_read(path, self.files().read_regular(path));
            let input = input.map_err(|error| vec![self.with_likely_file(*error, path)])?;
            self.analyze(input, &*self.builds_of(&Origin::File(path.clone()))?)
        };
        let opened = self.opened(&Origin::Stdin, self.analyses.get(path, analyze)?);
        Ok(Some(Arc::clone(opened.in_variant(user.variant()))))
    }
}

impl Input {
    /// As HLSL, if it is no binary and the settings add its extension.
    pub(crate) fn with_extensions_of(mut self, settings: &Settings) -> Self {
        if settings.has_extension_of(&self.path) {
            self.form = self.form.or(Form::of_magic(&self.bytes)).or(Some(Form::Hlsl));
        }
        self
    }
}
