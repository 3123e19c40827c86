//! Turns arguments into signatures: finds each input's settings, reads it, and reports.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Diagnostic, Report, Source};
use rootsig::{Description, RootSignature};
use rootsig_hlsl::{Disk, Finder};
use rootsig_input::{Entry, Form, Input, Loaded, Settings};

use crate::arguments::{Origin, Reading};
use crate::console::Console;
use crate::{Failure, Outcome};

/// An input with the settings that apply to it.
pub struct Job {
    pub origin: Origin,
    pub settings: Arc<Settings>,
    /// The `rootsig.toml` that they came from.
    pub config: Option<PathBuf>,
    form: Option<Form>,
}

impl Job {
    pub fn read(&self) -> Result<Input, Box<Report>> {
        let mut input = self.origin.read()?;
        input.form = self.form;
        Ok(input)
    }
}

/// A signature that keeps every rule, and the way back to its source.
pub struct Valid {
    pub signature: RootSignature,
    entry: Entry,
    settings: Arc<Settings>,
}

impl Valid {
    /// Reports what was found in an input, and fails if that leaves no signature.
    pub fn new(console: &mut Console, loaded: Loaded, settings: Arc<Settings>) -> Outcome<Self> {
        console.report_all(&loaded.reports);
        let (signature, entry) = loaded.signature.zip(loaded.entry).ok_or(Failure::Reported)?;
        Ok(Self { signature, entry, settings })
    }

    /// Places diagnostics about the signature in its source, at their lints' levels.
    pub fn reports(&self, diagnostics: Vec<Diagnostic>) -> Vec<Report> {
        let report = |it: Diagnostic| Some((self.settings.options.severity(it.code)?, it));
        diagnostics
            .into_iter()
            .filter_map(report)
            .map(|(severity, it)| self.entry.locate(it.with_severity(severity)))
            .collect()
    }
}

/// A signature to look at, which a blob may give though it breaks a rule.
pub struct Viewed {
    pub description: Description,
    pub signature: Option<RootSignature>,
    pub entry: Entry,
    pub settings: Arc<Settings>,
}

pub struct Session<'a> {
    pub reading: &'a Reading,
    pub finder: Finder,
    /// Whether `-E` may be meant for another input, so that a signature without a name will do.
    pub takes_nameless: bool,
}

impl<'a> Session<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        Self { reading, finder: Finder::new(Disk), takes_nameless: false }
    }

    /// Gives each input its settings. Each `rootsig.toml` is read, and its mistakes reported, once.
    pub fn jobs(&self, console: &mut Console, origins: Vec<Origin>) -> Outcome<Vec<Job>> {
        let mut nearest: HashMap<PathBuf, Option<PathBuf>> = HashMap::new();
        let mut read: HashMap<Option<PathBuf>, Arc<Settings>> = HashMap::new();
        let mut jobs = Vec::with_capacity(origins.len());
        for origin in origins {
            let folder = origin.path().and_then(Path::parent).unwrap_or(Path::new(""));
            let config = match &self.reading.config {
                None if self.reading.no_config => None,
                None => nearest
                    .entry(folder.to_owned())
                    .or_insert_with(|| Settings::find(folder))
                    .clone(),
                chosen => chosen.clone(),
            };
            if !read.contains_key(&config) {
                let settings =
                    config.as_deref().map(|path| read_settings(console, path)).transpose()?;
                read.insert(
                    config.clone(),
                    Arc::new(self.reading.over(settings.unwrap_or_default())),
                );
            }
            jobs.push(Job {
                origin,
                settings: Arc::clone(&read[&config]),
                config,
                form: self.reading.from,
            });
        }
        Ok(jobs)
    }

    pub fn load(&self, job: &Job) -> Result<Loaded, Box<Report>> {
        let input = job.read()?;
        let load = |name| input.load(name, &job.settings, &self.finder);
        let named = load(self.reading.entry.as_deref());
        let may_be_nameless = self.takes_nameless && named.entry.is_none();
        let nameless = may_be_nameless
            .then(|| load(None))
            .filter(|it| it.entry.as_ref().is_some_and(|entry| entry.name().is_none()));
        Ok(nameless.unwrap_or(named))
    }

    /// Reads one input, and leaves its reports to the caller.
    pub fn load_one(
        &self,
        console: &mut Console,
        origin: Origin,
    ) -> Outcome<(Loaded, Arc<Settings>)> {
        let job = self.jobs(console, vec![origin])?.remove(0);
        Ok((self.load(&job).map_err(|report| console.fail(&report))?, job.settings))
    }

    /// Reads one signature to use it.
    pub fn valid(&self, console: &mut Console, origin: Origin) -> Outcome<Valid> {
        let (loaded, settings) = self.load_one(console, origin)?;
        Valid::new(console, loaded, settings)
    }

    /// Reads one signature to show it. What is wrong with a blob that can be read only warns.
    pub fn view(&self, console: &mut Console, origin: Origin) -> Outcome<Viewed> {
        let (mut loaded, settings) = self.load_one(console, origin)?;
        let description = loaded.description();
        console.report_all(&loaded.reports);
        let (description, entry) = description.zip(loaded.entry).ok_or(Failure::Reported)?;
        Ok(Viewed { description, signature: loaded.signature, entry, settings })
    }
}

fn read_settings(console: &mut Console, path: &Path) -> Outcome<Settings> {
    let source = Input::read(path).and_then(|input| Source::decode(path, input.bytes));
    Settings::parse(&source.map_err(|report| console.fail(&report))?).map_err(|reports| {
        console.report_all(&reports);
        Failure::Reported
    })
}
