//! The inputs of one run, each with the settings that apply to it.

mod members;
mod opened;
mod origin;
mod parallel;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use members::Member;
use members::as_folder;
pub(crate) use members::is_header;
pub use opened::Opened;
pub(crate) use opened::{Selection, distinct_variants};
pub use origin::Origin;
pub(crate) use origin::is_name;
pub use parallel::Progress;
pub(crate) use parallel::in_parallel;
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::text::quote;
use rootsig::{ParseOptionError, Purpose};
use rootsig_fs::{FileId, Files, Memo};
use rootsig_hlsl::Finder;
pub(crate) use tree::Includers;
pub use tree::Tree;

use crate::analysis::{Analysis, ShaderFile};
use crate::associate::{Associations, Overrides};
use crate::config::{Config, Request, Settings};
use crate::diagnosed::Fallible;
use crate::formats::{Form, Input};

/// The inputs of one run. Each is read once, so make a new project when files may have changed.
pub struct Project {
    pub(crate) request: Request,
    pub(crate) finder: Finder,
    purpose: Purpose,
    settings_by_folder: Memo<PathBuf, Fallible<Arc<Builds>>>,
    settings_by_file: Memo<Option<PathBuf>, Fallible<Arc<Builds>>>,
    /// The inputs that have been named. Those that are found in folders are not kept.
    analyses: Memo<PathBuf, Fallible<Vec<Arc<Analysis>>>>,
}

/// Settings, with the request laid over them.
#[derive(Default)]
pub(crate) struct Builds {
    /// Those of the variant that was asked for, or else those that all variants share.
    pub shared: Arc<Settings>,
    /// Every variant's, unless one was asked for.
    pub variants: Vec<Arc<Settings>>,
}

impl Project {
    /// A project that has read nothing yet.
    pub fn new(request: Request) -> Self {
        Self::with_files(request, Files::default())
    }

    /// The same, reading from this store.
    pub fn with_files(request: Request, files: Files) -> Self {
        Self::with(request, Finder::new(files), Purpose::Build)
    }

    pub(crate) fn with(request: Request, finder: Finder, purpose: Purpose) -> Self {
        Self {
            request,
            finder,
            purpose,
            settings_by_folder: Memo::default(),
            settings_by_file: Memo::default(),
            analyses: Memo::default(),
        }
    }

    pub(crate) fn files(&self) -> &Files {
        self.finder.files()
    }

    /// The settings that all of an input's variants share.
    pub fn settings(&self, origin: &Origin) -> Fallible<Arc<Settings>> {
        Ok(Arc::clone(&self.builds(origin.folder())?.shared))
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
        let analyze = || self.analyze(self.read(origin)?, &*self.builds(origin.folder())?);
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
    ) -> Fallible<Associations> {
        Ok(Associations::new(analysis, Arc::clone(file), overrides))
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

    /// The settings for the files in a folder.
    pub(crate) fn builds(&self, folder: &Path) -> Fallible<Arc<Builds>> {
        self.settings_by_folder.get(folder, || {
            let file = match &self.request.config {
                Config::Nearest => Settings::find(folder),
                Config::File(path) => Some(path.clone()),
                Config::Given(_) => None,
            };
            self.settings_by_file.get(&file, || self.configure(file.as_deref()).map(Arc::new))
        })
    }

    fn configure(&self, file: Option<&Path>) -> Fallible<Builds> {
        let mut shared = match (file, &self.request.config) {
            (Some(path), _) => Settings::of_input(self.read(&Origin::File(path.to_owned()))?)?,
            (None, Config::Given(settings)) => Settings::clone(settings),
            (None, _) => Settings::default(),
        };
        shared.options.purpose = self.purpose;
        let over = |settings: Settings| Arc::new(self.request.over(settings));
        let Some(name) = &self.request.variant else {
            let variants = shared.variants.iter().map(|it| over(shared.in_variant(it))).collect();
            return Ok(Builds { variants, shared: over(shared) });
        };
        let Some(variant) = shared.variants.iter().find(|variant| variant.name == *name) else {
            return Err(vec![unknown_variant(name, &shared, file)]);
        };
        let settings = Settings { variant: None, ..shared.in_variant(variant) };
        Ok(Builds { shared: over(settings), variants: Vec::new() })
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

fn unknown_variant(name: &str, settings: &Settings, file: Option<&Path>) -> Report {
    let message = match &settings.variants[..] {
        [] => format!("there is no variant {}, since no `[variants]` apply here", quote(name)),
        all => ParseOptionError::new("variant", name, all.iter().map(|it| &*it.name)).to_string(),
    };
    let file = file.unwrap_or(Path::new(Settings::FILE_NAME));
    Diagnostic::new(Code::Config, Source::opaque(file).whole(), message)
}
