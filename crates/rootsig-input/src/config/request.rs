//! What a front end's user has asked for.

use std::path::PathBuf;

use rootsig::format::Indent;
use rootsig::{Compat, Level, Lint, RecordKind, Tier, Version};
use rootsig_hlsl::Profile;

use super::{CompilerArgs, Settings};
use crate::formats::Form;

/// Choices that hold for every input of a run, and win over its settings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Where the settings come from.
    pub config: Config,
    /// The one variant of the settings to use.
    pub variant: Option<String>,
    /// The function, subobject, macro or array to take, where an input names none itself.
    pub entry: Option<String>,
    /// The inputs' form, where it is not to be told from each.
    pub form: Option<Form>,
    /// Folders to search for includes, before those of the settings.
    pub include_dirs: Vec<PathBuf>,
    /// Macros, after those of the settings.
    pub defines: Vec<String>,
    /// The shader profile that `#if` sees.
    pub profile: Option<Profile>,
    /// The shader compiler's own arguments. The other choices here win over them.
    pub compiler_args: CompilerArgs,
    /// The version to produce.
    pub target: Option<Version>,
    /// Whose bytes to match.
    pub compat: Option<Compat>,
    /// The resource binding tier to hold signatures to.
    pub tier: Option<Tier>,
    /// What holds a local signature's arguments.
    pub record: Option<RecordKind>,
    /// Lint levels. Of two for one lint, the later wins.
    pub levels: Vec<(Lint, Level)>,
    /// What formatting indents with.
    pub indent: Indent,
}

/// Where settings come from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Config {
    /// The nearest `rootsig.toml` in or above each input's folder.
    #[default]
    Nearest,
    /// This file.
    File(PathBuf),
    /// No file: these.
    Given(Box<Settings>),
}

impl Request {
    /// `settings`, with these choices winning over them.
    pub(crate) fn over(&self, mut settings: Settings) -> Settings {
        self.compiler_args.apply(&mut settings);
        let Settings { options, preprocessor, .. } = &mut settings;
        preprocessor.include_dirs.splice(0..0, self.include_dirs.iter().cloned());
        preprocessor.defines.extend(self.defines.iter().cloned());
        preprocessor.profile = self.profile.or(preprocessor.profile);
        options.target = self.target.or(options.target);
        options.target_is_fallback &= self.target.or(self.compiler_args.target()).is_none();
        options.compat = self.compat.unwrap_or(options.compat);
        options.tier = self.tier.or(options.tier);
        options.record = self.record.or(options.record);
        for &(lint, level) in &self.levels {
            options.lints.set(lint, level);
        }
        settings
    }
}
