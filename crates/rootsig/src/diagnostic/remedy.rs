//! Advice to change a setting, which each front end spells in its own way.

use super::Diagnostic;

/// Something that a caller can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The name of the signature to take.
    Entry,
    /// A folder to look for includes in.
    Include,
    /// A macro.
    Define,
    /// The shader profile.
    Profile,
    /// The version to produce.
    Target,
    /// The compiler whose bytes to match.
    Compat,
    /// The global signature to verify shaders against.
    Signature,
    /// That an inferred signature keeps buffers in tables.
    BoundsChecked,
    /// How to pack a shader's inputs and outputs.
    Strategy,
    /// A shader to take names from.
    Shader,
    /// One of the variants in `rootsig.toml`.
    Variant,
}

impl Setting {
    /// The name that `rootsig.toml`, C and the macros know it by.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Entry => "entry",
            Self::Include => "include",
            Self::Define => "define",
            Self::Profile => "profile",
            Self::Target => "target",
            Self::Compat => "compat",
            Self::Signature => "signature",
            Self::BoundsChecked => "bounds-checked",
            Self::Strategy => "strategy",
            Self::Shader => "shader",
            Self::Variant => "variant",
        }
    }
}

/// The setting with which to do what the end of a message advises.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// What to set.
    pub setting: Setting,
    /// What to set it to, if that is known.
    pub value: Option<String>,
}

impl<P> Diagnostic<P> {
    /// Names the setting with which to follow the advice that ends the message.
    pub fn with_remedy(self, setting: Setting, value: Option<String>) -> Self {
        Self { remedy: Some(Remedy { setting, value }), ..self }
    }

    /// Ends the message with its remedy, if it has one, as `spell` writes that.
    ///
    /// ```
    /// use rootsig::diagnostic::{Code, Diagnostic, Setting, Span};
    ///
    /// let diagnostic = Diagnostic::new(Code::AmbiguousSignature, Span::WHOLE, "choose one")
    ///     .with_remedy(Setting::Entry, None)
    ///     .spell_remedy(|remedy| format!("`--{}`", remedy.setting.name()));
    /// assert_eq!(diagnostic.message, "choose one with `--entry`");
    /// ```
    pub fn spell_remedy(mut self, spell: impl FnOnce(&Remedy) -> String) -> Self {
        if let Some(remedy) = self.remedy.take() {
            self.message.extend([" with ", &spell(&remedy)]);
        }
        self
    }
}
