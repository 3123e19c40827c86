//! Settings by name, for callers that have only strings: C, and the macros.

use rootsig::ParseOptionError;

use super::{CompilerArgs, Settings};

const NAMES: [&str; 11] = [
    "target",
    "compat",
    "profile",
    "tier",
    "record",
    "include",
    "define",
    "compiler-args",
    "allow",
    "warn",
    "deny",
];

impl Settings {
    /// Does what the command line's option of this name does; `include` is `-I`, and `define`
    /// is `-D`.
    ///
    /// ```
    /// let mut settings = rootsig_input::Settings::default();
    /// settings.set("target", "1.0")?;
    /// assert_eq!(settings.options.target, Some(rootsig::Version::V1_0));
    /// # Ok::<(), rootsig::ParseOptionError>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ParseOptionError> {
        match name {
            "target" => {
                self.options.target = Some(value.parse()?);
                self.options.target_is_fallback = false;
            }
            "compat" => self.options.compat = value.parse()?,
            "tier" => self.options.tier = Some(value.parse()?),
            "record" => self.options.record = Some(value.parse()?),
            "profile" => self.preprocessor.profile = Some(value.parse()?),
            "include" => self.preprocessor.include_dirs.push(value.into()),
            "define" => self.preprocessor.defines.push(value.to_owned()),
            "compiler-args" | "compiler_args" => value.parse::<CompilerArgs>()?.apply(self),
            "allow" | "warn" | "deny" => self.options.lints.set(value.parse()?, name.parse()?),
            _ => return Err(ParseOptionError::new("option", name, NAMES)),
        }
        Ok(())
    }
}
