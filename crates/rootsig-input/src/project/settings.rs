//! The settings that apply to each input.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rootsig::ParseOptionError;
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::text::quote;
use rootsig_fs::{FileId, Memo};

use super::{Origin, Project};
use crate::config::{Config, Pattern, Settings};
use crate::diagnosed::Fallible;

/// Settings, with the request laid over them.
#[derive(Default)]
pub(crate) struct Builds {
    /// Those of the variant that was asked for, or else those that all variants share.
    pub shared: Arc<Settings>,
    /// Every variant's, unless one was asked for.
    pub variants: Vec<Arc<Settings>>,
}

/// One `rootsig.toml`, or the lack of one.
pub(super) struct Configured {
    settings: Settings,
    /// For each file, the pipelines that name it, each with the function that it names.
    in_pipelines: OnceLock<HashMap<FileId, Vec<PipelineUse>>>,
    /// By the sections that take in a file.
    builds: Memo<(Vec<usize>, Vec<PipelineUse>), Arc<Builds>>,
}

type PipelineUse = (usize, Option<String>);

impl Project {
    /// The settings that all of an input's variants share.
    pub fn settings(&self, origin: &Origin) -> Fallible<Arc<Settings>> {
        Ok(Arc::clone(&self.builds_of(origin)?.shared))
    }

    /// The settings for the files in a folder, but for what sections say of some.
    pub(crate) fn builds(&self, folder: &Path) -> Fallible<Arc<Builds>> {
        Ok(self.with_sections(&*self.configured(folder)?, Vec::new(), Vec::new()))
    }

    /// The settings for one input.
    pub(crate) fn builds_of(&self, origin: &Origin) -> Fallible<Arc<Builds>> {
        let configured = self.configured(origin.folder())?;
        let sections = &configured.settings.sections;
        let Some(path) = origin
            .path()
            .filter(|_| !sections.shaders.is_empty() || !sections.pipelines.is_empty())
        else {
            return self.builds(origin.folder());
        };
        let takes_it =
            |&index: &usize| sections.shaders[index].files.iter().any(|it| self.is_match(it, path));
        let in_pipelines = configured.in_pipelines.get_or_init(|| {
            let mut uses: HashMap<FileId, Vec<PipelineUse>> = HashMap::new();
            for (index, pipeline) in sections.pipelines.iter().enumerate() {
                for shader in &pipeline.shaders {
                    uses.entry(self.files().id(&shader.path))
                        .or_default()
                        .push((index, shader.name.clone()));
                }
            }
            uses
        });
        let pipelines = in_pipelines.get(&self.files().id(path)).cloned().unwrap_or_default();
        Ok(self.with_sections(
            &configured,
            (0..sections.shaders.len()).filter(takes_it).collect(),
            pipelines,
        ))
    }

    /// A file goes by its own name, even if it is a link to another.
    pub(crate) fn is_match(&self, pattern: &Pattern, path: &Path) -> bool {
        let id = |folder: &Path| self.files().id(&Path::new(".").join(folder));
        let (folder, base) = (id(path.parent().unwrap_or(path)), id(&pattern.folder));
        let within = folder.path().strip_prefix(base.path());
        within
            .ok()
            .zip(path.file_name())
            .is_some_and(|(within, name)| pattern.matches(&within.join(name)))
    }

    fn with_sections(
        &self,
        configured: &Configured,
        shaders: Vec<usize>,
        pipelines: Vec<PipelineUse>,
    ) -> Arc<Builds> {
        let key = (shaders, pipelines);
        configured.builds.get(&key, || {
            let mut shared = configured.settings.clone();
            key.0
                .iter()
                .for_each(|&index| shared.apply(&configured.settings.sections.shaders[index]));
            shared.entry_rules.names.extend(key.1.iter().filter_map(|(_, name)| name.clone()));
            shared.entry_rules.pipelines.extend(key.1.iter().map(|&(index, _)| index));
            shared.entry_rules.pipelines.dedup();
            let over = |settings: Settings| Arc::new(self.request.over(settings));
            let chosen =
                shared.variants.iter().find(|it| Some(&it.name) == self.request.variant.as_ref());
            Arc::new(match chosen {
                Some(only) => Builds {
                    shared: over(Settings { variant: None, ..shared.in_variant(only) }),
                    variants: Vec::new(),
                },
                None => Builds {
                    variants: shared
                        .variants
                        .iter()
                        .map(|it| over(shared.in_variant(it)))
                        .collect(),
                    shared: over(shared),
                },
            })
        })
    }

    fn configured(&self, folder: &Path) -> Fallible<Arc<Configured>> {
        self.settings_by_folder.get(folder, || {
            let file = match &self.request.config {
                Config::Nearest => Settings::find(folder),
                Config::File(path) => Some(path.clone()),
                Config::Given(_) => None,
            };
            self.settings_by_file.get(&file, || self.configure(file.clone()).map(Arc::new))
        })
    }

    fn configure(&self, file: Option<PathBuf>) -> Fallible<Configured> {
        let mut settings = match (file, &self.request.config) {
            (Some(path), _) => Settings::of_input(self.read(&Origin::File(path))?)?,
            (None, Config::Given(settings)) => Settings::clone(settings),
            (None, _) => Settings::default(),
        };
        settings.options.purpose = self.purpose;
        match &self.request.variant {
            Some(name) if settings.variants.iter().all(|it| it.name != *name) => {
                Err(vec![unknown_variant(name, &settings)])
            }
            _ => {
                Ok(Configured { settings, in_pipelines: OnceLock::new(), builds: Memo::default() })
            }
        }
    }
}

fn unknown_variant(name: &str, settings: &Settings) -> Report {
    let message = match &settings.variants[..] {
        [] => format!("there is no variant {}, since no `[variants]` apply here", quote(name)),
        all => ParseOptionError::new("variant", name, all.iter().map(|it| &*it.name)).to_string(),
    };
    let file = settings.path.as_deref().unwrap_or(Path::new(Settings::FILE_NAME));
    Diagnostic::new(Code::Config, Source::opaque(file).whole(), message)
}
