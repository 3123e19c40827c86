//! What a caller can choose.

use std::str::FromStr;

use crate::choice::{ParseOptionError, choose};
use crate::diagnostic::{Code, Diagnostic, Level, Severity};
use crate::model::{RecordKind, Version};

/// How to read and check a signature.
///
/// ```
/// let mut options = rootsig::Options::default();
/// options.target = Some(rootsig::Version::V1_0);
/// options.lints.set("root-cost".parse()?, rootsig::Level::Deny);
/// assert!(rootsig::compile("RootConstants(b0, num32BitConstants = 65)", &options).is_err());
/// # Ok::<(), rootsig::ParseOptionError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The version to produce. By default the input's own, or 1.1 if it records none.
    pub target: Option<Version>,
    /// Whether a `// rootsig: target` comment wins over `target`, as it does over a project's default.
    pub target_is_fallback: bool,
    /// Whose bytes to match.
    pub compat: Compat,
    /// The resource binding tier to hold tables to.
    pub tier: Option<Tier>,
    /// How the text was declared.
    pub context: Context,
    /// What holds a local signature's arguments. By default the input's own shaders tell, and
    /// where they cannot it is a ray tracing shader record.
    pub record: Option<RecordKind>,
    /// Lint levels.
    pub lints: Lints,
    /// Whether the result is to be used, or only checked.
    pub purpose: Purpose,
}

impl Options {
    /// The version of a text whose comment has `stated` one, or has not.
    pub fn target_for(&self, stated: Option<Version>) -> Option<Version> {
        if self.target_is_fallback { stated.or(self.target) } else { self.target.or(stated) }
    }

    /// How a diagnostic with this code is reported, or `None` if it is an allowed lint.
    pub fn severity(&self, code: Code) -> Option<Severity> {
        if self.purpose == Purpose::Build && code.stops_builds() {
            return Some(Severity::Error);
        }
        let Some(level) = self.lints.levels[code as usize].or(self.default_level(code)) else {
            return Some(code.severity());
        };
        match (level, self.lints.warnings) {
            (Level::Allow, _) | (Level::Warn, Level::Allow) => None,
            (Level::Warn, Level::Warn) => Some(Severity::Warning),
            (Level::Deny, _) | (Level::Warn, Level::Deny) => Some(Severity::Error),
        }
    }

    /// The diagnostic with the severity that its lint has here, or `None` if that is allowed.
    pub fn leveled<P>(&self, diagnostic: Diagnostic<P>) -> Option<Diagnostic<P>> {
        let severity = self.severity(diagnostic.code)?;
        Some(diagnostic.with_severity(severity))
    }

    fn default_level(&self, code: Code) -> Option<Level> {
        let is_built_by_dxc = self.context != Context::Bare && self.target != Some(Version::V1_2);
        match (code, self.purpose) {
            (Code::NotInDxc, _) if is_built_by_dxc => Some(Level::Warn),
            (Code::UnusedParameter | Code::WideVisibility, Purpose::Check) => Some(Level::Allow),
            (_, Purpose::Build) if code.is_binding_error() => Some(Level::Deny),
            _ => code.default_level(),
        }
    }
}

/// The compiler whose bytes to match, where LLVM and DXC differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compat {
    /// Omitted flags are written as the default that they stand for.
    #[default]
    Llvm,
    /// Omitted flags are written as 0, and two things that LLVM refuses only warn.
    Dxc,
}

/// A Direct3D 12 resource binding tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tier {
    /// Limits every kind of descriptor.
    One = 1,
    /// Limits CBVs and UAVs.
    Two = 2,
    /// Limited by the heaps alone, which shaders may index directly.
    Three = 3,
}

/// How a signature's text was declared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Context {
    /// On its own, outside HLSL.
    #[default]
    Bare,
    /// In an HLSL macro.
    Hlsl,
    /// In a `GlobalRootSignature`, which forbids `LOCAL_ROOT_SIGNATURE`.
    Global,
    /// In a `LocalRootSignature`, which implies it.
    Local,
    /// In a `RootSignature` attribute, where DXC refuses `LOCAL_ROOT_SIGNATURE`.
    Attribute,
}

/// Why a signature is being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// For its bytes, so nothing is guessed or skipped.
    #[default]
    Build,
    /// For its mistakes, as in a check of a tree or in an editor.
    Check,
}

/// One lint, or `warnings` for every lint that would warn. Get one by parsing its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lint(Option<Code>);

/// The levels that were chosen for lints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lints {
    levels: [Option<Level>; Code::ALL.len()],
    warnings: Level,
}

impl Default for Lints {
    fn default() -> Self {
        Self { levels: [None; Code::ALL.len()], warnings: Level::Warn }
    }
}

impl Lints {
    /// Whether a level has been chosen for a code.
    pub fn has_level(&self, code: Code) -> bool {
        self.levels[code as usize].is_some()
    }

    /// Turns a code off, if it is a lint.
    pub fn allow(&mut self, code: Code) {
        self.levels[code as usize] = code.is_lint().then_some(Level::Allow);
    }

    /// Sets a lint's level.
    pub fn set(&mut self, lint: Lint, level: Level) {
        match lint.0 {
            Some(code) => self.levels[code as usize] = Some(level),
            None => self.warnings = level,
        }
    }
}

impl FromStr for Compat {
    type Err = ParseOptionError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        choose("compiler", word, &[("llvm", Self::Llvm), ("dxc", Self::Dxc)])
    }
}

impl FromStr for Tier {
    type Err = ParseOptionError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        choose("tier", word, &[("1", Self::One), ("2", Self::Two), ("3", Self::Three)])
    }
}

impl FromStr for Lint {
    type Err = ParseOptionError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let lints = Code::ALL.iter().filter(|code| code.is_lint());
        let mut choices: Vec<_> = lints.map(|&code| (code.name(), Self(Some(code)))).collect();
        choices.push(("warnings", Self(None)));
        choose("lint", &word.replace('_', "-"), &choices)
    }
}
