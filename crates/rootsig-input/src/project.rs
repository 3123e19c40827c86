//! Reads inputs, each with the settings that apply to it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::diff::Diff;
use rootsig::text::quote;
use rootsig::{ParseOptionError, Purpose};
use rootsig_hlsl::{Finder, Wanted};

use crate::arrays::{self, Array};
use crate::checked::InVariant;
use crate::document::Document;
use crate::files::{Files, Unsaved};
use crate::form::Form;
use crate::input::Input;
use crate::loaded::Loaded;
use crate::origin::Origin;
use crate::request::{Config, Request};
use crate::settings::Settings;

/// The files of one run. Each header and each `rootsig.toml` is read once, so make a new project
/// when files may have changed.
pub struct Project {
    pub(crate) request: Request,
    pub(crate) files: Files,
    pub(crate) finder: Finder,
    purpose: Purpose,
    configs: Mutex<Configs>,
}

#[derive(Default)]
struct Configs {
    by_folder: HashMap<PathBuf, Result<Arc<Configured>, Vec<Report>>>,
    by_file: HashMap<Option<PathBuf>, Result<Arc<Configured>, Vec<Report>>>,
}

/// Settings, with the request laid over them.
pub(crate) struct Configured {
    pub file: Option<PathBuf>,
    /// Those of the variant that was asked for, or else those that all variants share.
    pub settings: Arc<Settings>,
    /// Every variant's, unless one was asked for.
    pub variants: Vec<(Arc<str>, Arc<Settings>)>,
}

impl Configured {
    /// The settings of each variant, or the only ones.
    #[cfg_attr(not(feature = "trees"), expect(dead_code))]
    pub fn each_variant(&self) -> impl Iterator<Item = (Option<InVariant>, &Arc<Settings>)> {
        let of = self.variants.len();
        let named = self.variants.iter();
        let named =
            named.map(move |(name, it)| (Some(InVariant { name: Arc::clone(name), of }), it));
        named.chain((of == 0).then_some((None, &self.settings)))
    }
}

/// An input that has been read.
pub(crate) struct Job<'a> {
    pub input: Input,
    /// What is still to be chosen in it.
    pub name: Option<&'a str>,
    pub configured: Arc<Configured>,
}

impl Job<'_> {
    /// The files that a result is made from, if the input includes these headers.
    pub fn sources(&self, origin: &Origin, headers: &[Arc<Source>]) -> Vec<PathBuf> {
        let headers = headers.iter().map(|header| header.path());
        let sources =
            origin.path().into_iter().chain(headers).chain(self.configured.file.as_deref());
        sources.map(Path::to_owned).collect()
    }
}

impl Project {
    /// A project that has read nothing yet.
    pub fn new(request: Request) -> Self {
        Self::editing(request, Unsaved::default())
    }

    /// The same, with an editor's contents in place of what is saved.
    #[doc(hidden)]
    pub fn editing(request: Request, unsaved: Unsaved) -> Self {
        let files = Files::new(unsaved);
        Self::with(request, Finder::new(files.clone()), files, Purpose::Build)
    }

    pub(crate) fn with(request: Request, finder: Finder, files: Files, purpose: Purpose) -> Self {
        Self { request, files, finder, purpose, configs: Mutex::default() }
    }

    /// The settings that apply to an input.
    pub fn settings(&self, origin: &Origin) -> Result<Arc<Settings>, Vec<Report>> {
        Ok(Arc::clone(&self.configured(origin.folder())?.settings))
    }

    /// Reads one signature: the one that the origin or the request names, or else the only one.
    pub fn load(&self, origin: &Origin) -> Loaded {
        self.load_entry(origin, self.request.entry.as_deref())
    }

    /// The same, with `entry` in place of the request's.
    pub(crate) fn load_entry(&self, origin: &Origin, entry: Option<&str>) -> Loaded {
        match self.job_for_entry(origin, entry) {
            Ok(mut job) => {
                let document = self.open_once(&mut job, Wanted::Main);
                self.loaded(origin, &job, document)
            }
            Err(reports) => Loaded::failure(reports),
        }
    }

    /// Compares two inputs' signatures, if both can be shown. The request's entry may be meant for
    /// only one of them.
    pub fn diff(&self, old: &Origin, new: &Origin) -> (Option<Diff>, Vec<Report>) {
        let mut reports = Vec::new();
        let [old, new] = [old, new].map(|origin| {
            let mut loaded = self.load_named_or_nameless(origin);
            let description = loaded.description();
            reports.append(&mut loaded.reports);
            description
        });
        (old.zip(new).map(|(old, new)| old.diff(&new)), reports)
    }

    pub(crate) fn load_named_or_nameless(&self, origin: &Origin) -> Loaded {
        let job = match self.job(origin) {
            Ok(job) => job,
            Err(reports) => return Loaded::failure(reports),
        };
        let load = |name| job.input.load(name, &job.configured.settings, &self.finder);
        let named = load(job.name);
        if named.entry.is_some() || origin.name().is_some() {
            return named;
        }
        let only = load(None);
        if only.entry.as_ref().is_some_and(|it| it.name().is_none()) { only } else { named }
    }

    /// An input's bytes as they are, whatever name the origin has.
    pub fn read(&self, origin: &Origin) -> Result<Input, Box<Report>> {
        let mut input = match origin {
            Origin::File(path) | Origin::Named(path, _) => self.files.input(path)?,
            Origin::Loaded(input) => input.clone(),
            Origin::Stdin => self.files.stdin()?,
            Origin::Text(text) => Input { may_be_empty: true, ..Input::new("<source>", &**text) },
        };
        input.form = self.request.form.or(input.form);
        Ok(input)
    }

    /// The binaries in an input. Those of a C header are the array that the origin or the request
    /// names, or else all of them, each with `PATH#NAME` for its path. Any other input is its own.
    pub fn binaries(&self, origin: &Origin) -> Result<Vec<Input>, Vec<Report>> {
        let input = self.read(origin).map_err(|report| vec![*report])?;
        let Ok((Form::CArrays, source)) = input.decode() else { return Ok(vec![input]) };
        let mut arrays: Vec<_> = arrays::find(source.text()).collect();
        let name = origin.name().or(self.request.entry.as_deref());
        let is_chosen = |array: &Array| name.is_some() && array.name.as_deref() == name;
        // Any other name may be that of something in an array.
        if arrays.iter().any(is_chosen) {
            arrays.retain(is_chosen);
        }
        arrays.into_iter().map(|array| input.array(&source, array)).collect()
    }

    pub(crate) fn job<'a>(&'a self, origin: &'a Origin) -> Result<Job<'a>, Vec<Report>> {
        self.job_for_entry(origin, self.request.entry.as_deref())
    }

    fn job_for_entry<'a>(
        &self,
        origin: &'a Origin,
        entry: Option<&'a str>,
    ) -> Result<Job<'a>, Vec<Report>> {
        let configured = self.configured(origin.folder())?;
        let mut input = self.read(origin).map_err(|report| vec![*report])?;
        if configured.settings.has_extension_of(&input.path) {
            input.form = input.form.or(Form::of_magic(&input.bytes)).or(Some(Form::Hlsl));
        }
        let name = origin.name().or(entry);
        Ok(match name.map(|name| only_array(&input, name)).transpose()?.flatten() {
            // The entry may then name a subobject in the array.
            Some(array) => Job { input: array, name: entry.filter(|_| entry != name), configured },
            None => Job { input, name, configured },
        })
    }

    /// Opens a job whose input is not read again.
    pub(crate) fn open_once(&self, job: &mut Job, unless_named: Wanted) -> Document {
        let wanted = job.name.map_or(unless_named, Wanted::Named);
        let decoded = job.input.decode_taking_hlsl();
        job.input.open_decoded(decoded, wanted, &job.configured.settings, &self.finder)
    }

    pub(crate) fn loaded(&self, origin: &Origin, job: &Job, document: Document) -> Loaded {
        let mut loaded = Loaded::of(document, job.name, &job.configured.settings.options);
        loaded.sources = job.sources(origin, &loaded.headers);
        loaded
    }

    /// The settings for the files in a folder.
    pub(crate) fn configured(&self, folder: &Path) -> Result<Arc<Configured>, Vec<Report>> {
        let mut configs = self.configs.lock().unwrap_or_else(PoisonError::into_inner);
        let Configs { by_folder, by_file } = &mut *configs;
        let find = || {
            let file = match &self.request.config {
                Config::Nearest => Settings::find(folder),
                Config::File(path) => Some(path.clone()),
                Config::Given(_) => None,
            };
            by_file
                .entry(file.clone())
                .or_insert_with(|| self.configure(file).map(Arc::new))
                .clone()
        };
        by_folder.entry(folder.to_owned()).or_insert_with(find).clone()
    }

    fn configure(&self, file: Option<PathBuf>) -> Result<Configured, Vec<Report>> {
        let mut shared = match (&file, &self.request.config) {
            (Some(path), _) => {
                let source = self.files.input(path).and_then(|it| Source::decode(path, it.bytes));
                Settings::parse(&source.map_err(|report| vec![*report])?)?
            }
            (None, Config::Given(settings)) => Settings::clone(settings),
            (None, _) => Settings::default(),
        };
        shared.options.purpose = self.purpose;
        let over = |settings: Settings| Arc::new(self.request.over(settings));
        let Some(name) = &self.request.variant else {
            let variants = shared.variants.iter();
            let variants = variants.map(|it| (Arc::from(&*it.name), over(shared.in_variant(it))));
            return Ok(Configured { file, variants: variants.collect(), settings: over(shared) });
        };
        let Some(variant) = shared.variants.iter().find(|variant| variant.name == *name) else {
            return Err(vec![unknown_variant(name, &shared, file.as_deref())]);
        };
        Ok(Configured { file, settings: over(shared.in_variant(variant)), variants: Vec::new() })
    }
}

/// The array of this name, if the input is a C header that has just one.
fn only_array(input: &Input, name: &str) -> Result<Option<Input>, Vec<Report>> {
    let known = input.form.or_else(|| Form::of_path(&input.path));
    if known.is_some_and(|form| form != Form::CArrays) {
        return Ok(None);
    }
    let Ok((Form::CArrays, source)) = input.decode() else { return Ok(None) };
    let mut named = arrays::find(source.text()).filter(|it| it.name.as_deref() == Some(name));
    let only = named.next().filter(|_| named.next().is_none());
    only.map(|array| input.array(&source, array)).transpose()
}

fn unknown_variant(name: &str, settings: &Settings, file: Option<&Path>) -> Report {
    let message = match &settings.variants[..] {
        [] => format!("there is no variant {}, since no `[variants]` apply here", quote(name)),
        all => ParseOptionError::new("variant", name, all.iter().map(|it| &*it.name)).to_string(),
    };
    let file = file.unwrap_or(Path::new(Settings::FILE_NAME));
    Diagnostic::new(Code::Config, Source::opaque(file).whole(), message)
}
