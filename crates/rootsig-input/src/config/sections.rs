//! `[[shaders]]` and `[[pipelines]]`: what settings say of particular files.

use std::path::{Component, Path, PathBuf};

use rootsig::diagnostic::Location;
use rootsig::{Level, Lint};

use super::{Settings, Variant};

/// The sections of one file of settings.
#[derive(Debug, Default)]
pub(crate) struct Sections {
    pub shaders: Vec<ShaderSection>,
    pub pipelines: Vec<PipelineSection>,
}

#[derive(Debug, Default)]
pub(crate) struct ShaderSection {
    pub files: Vec<Pattern>,
    /// The names of entry points, each with its place in the settings.
    pub entries: Vec<(String, Location)>,
    pub signature: Option<Assignment>,
    /// Its macros, profile and compiler's arguments.
    pub build: Variant,
    pub lints: Vec<(Lint, Level)>,
}

#[derive(Debug, Default)]
pub(crate) struct PipelineSection {
    pub shaders: Vec<Reference>,
    pub signature: Option<Reference>,
}

/// The signature that a section gives.
#[derive(Clone, Debug)]
pub(crate) enum Assignment {
    Signature(Reference),
    /// The shaders are for another API.
    Exempt,
}

/// `PATH` or `PATH#NAME`, as settings have it.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub path: PathBuf,
    pub name: Option<String>,
    pub location: Location,
}

/// Files, by a pattern that takes no account of case, as Windows does not.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// The folder of the settings, or another if the pattern begins with `..` or a root.
    pub folder: PathBuf,
    /// The rest, with `/` and in lower case.
    pub glob: String,
    pub location: Location,
}

/// What the sections that take in one file say of its entry points.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntryRules {
    /// The functions that are entry points, whatever they look like.
    pub names: Vec<String>,
    /// Whether no other function is one, unless it has a `RootSignature` attribute.
    pub is_complete: bool,
    /// Each for one function, or for all. The last that applies wins.
    assignments: Vec<(Option<String>, Assignment)>,
    /// The indices of the pipelines that name the file.
    pub pipelines: Vec<usize>,
}

impl Pattern {
    pub(super) fn new(base: &Path, text: &str, location: Location) -> Self {
        let text = text.replace('\\', "/");
        let mut components = Path::new(&text).components().peekable();
        let mut folder = base.to_owned();
        folder.extend(std::iter::from_fn(|| {
            components.next_if(|it| !matches!(it, Component::Normal(_)))
        }));
        Self { folder, glob: lower_case(components), location }
    }

    /// `path` is relative to its folder.
    pub fn matches(&self, path: &Path) -> bool {
        fast_glob::glob_match(&self.glob, lower_case(path.components()))
    }
}

fn lower_case<'a>(path: impl Iterator<Item = Component<'a>>) -> String {
    path.map(|name| name.as_os_str().to_string_lossy().to_lowercase()).collect::<Vec<_>>().join("/")
}

impl EntryRules {
    /// What the function of this name is given.
    pub fn assignment(&self, function: Option<&str>) -> Option<&Assignment> {
        let applies = |name: &Option<String>| name.is_none() || name.as_deref() == function;
        self.assignments.iter().rev().find(|(name, _)| applies(name)).map(|(_, it)| it)
    }
}

impl Settings {
    /// Lays over these settings a section that takes in their file.
    pub(crate) fn apply(&mut self, section: &ShaderSection) {
        section.build.apply(self);
        section.lints.iter().for_each(|&(lint, level)| self.options.lints.set(lint, level));
        let rules = &mut self.entry_rules;
        let names = section.entries.iter().map(|(name, _)| name.clone());
        match (&section.signature, section.entries.is_empty()) {
            (None, true) => {}
            (None, false) => (rules.names, rules.is_complete) = (names.collect(), true),
            (Some(assignment), true) => rules.assignments.push((None, assignment.clone())),
            // Beside a signature for the whole file, it is an exception and hides no other function.
            (Some(assignment), false) => {
                rules.is_complete |= rules.assignment(None).is_none();
                rules.names.extend(names.clone());
                rules.assignments.extend(names.map(|name| (Some(name), assignment.clone())));
            }
        }
    }

    /// Whether they may give a shader a signature.
    pub(crate) fn gives_signatures(&self) -> bool {
        let rules = &self.entry_rules;
        self.rootsig_define.is_some()
            || !rules.assignments.is_empty()
            || !rules.pipelines.is_empty()
    }
}
