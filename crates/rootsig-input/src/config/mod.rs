//! Settings, from `rootsig.toml` or by name.

mod by_name;
pub mod compiler;
mod file;
mod request;
mod sections;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use compiler::CompilerArgs;
pub use request::{Config, Request};
use rootsig::Version;
use rootsig_hlsl::Profile;
use rootsig_shader::code::HostTypes;
pub(crate) use sections::{Assignment, Pattern, PipelineSection, Reference, ShaderSection};
use sections::{EntryRules, Sections};

/// All that bears on how an input is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// For the compiler.
    pub options: rootsig::Options,
    /// For the preprocessor.
    pub preprocessor: rootsig_hlsl::Options,
    /// The macro that `-rootsig-define` names as the entry points' signature.
    pub rootsig_define: Option<String>,
    /// More extensions that stand for HLSL, each without its dot.
    pub extensions: Vec<String>,
    /// The ways in which shaders are built, each of which a check tries.
    pub variants: Vec<Variant>,
    /// The program's own types, for generated code.
    pub types: HostTypes,
    /// The one of the variants that these settings are for.
    pub(crate) variant: Option<Arc<str>>,
    pub(crate) sections: Arc<Sections>,
    /// What those say of the entry points of the file that these settings are for.
    pub(crate) entry_rules: EntryRules,
    /// The file that they come from.
    pub(crate) path: Option<PathBuf>,
}

/// One way in which shaders are built.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Variant {
    /// What messages call it.
    pub name: String,
    /// Macros, after those that all variants share.
    pub defines: Vec<String>,
    /// The shader profile, if it has its own.
    pub profile: Option<Profile>,
    /// The signature version, if it has its own.
    pub target: Option<Version>,
    /// The compiler's arguments, after those that all variants share.
    pub compiler_args: CompilerArgs,
}

impl Variant {
    fn apply(&self, settings: &mut Settings) {
        self.compiler_args.apply(settings);
        settings.preprocessor.defines.extend(self.defines.iter().cloned());
        settings.preprocessor.profile = self.profile.or(settings.preprocessor.profile);
        settings.options.target = self.target.or(settings.options.target);
    }
}

impl Settings {
    /// These settings as one variant has them.
    pub(crate) fn in_variant(&self, variant: &Variant) -> Self {
        let mut settings = Self { variant: Some(variant.name.as_str().into()), ..self.clone() };
        variant.apply(&mut settings);
        settings
    }

    /// The variant that an editor shows: the one that its user has chosen, or else the first.
    pub fn variant_shown(&self, chosen: Option<&str>) -> Option<&Variant> {
        self.variants.iter().find(|it| Some(&*it.name) == chosen).or(self.variants.first())
    }

    /// Whether a file's name ends in one of the added extensions, in any case.
    pub fn has_extension_of(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let ends_name = |extension: &String| {
            name.strip_suffix(&extension.to_lowercase()).is_some_and(|stem| stem.ends_with('.'))
        };
        self.extensions.iter().any(ends_name)
    }
}
