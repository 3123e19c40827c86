//! DXC's and FXC's own arguments, for `compiler-args` and for the modes that stand in for those.

pub mod options;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use options::{Meaning, SourceOption, Valued};
use rootsig::text::quote;
use rootsig::{ParseOptionError, Version};
use rootsig_hlsl::Profile;
use rootsig_shader::MatrixOrder;

use super::Settings;

/// The version of HLSL that `-Gec` implies.
const OLD_HLSL: u32 = 2016;

/// The arguments that a shader compiler is given, as far as they change what source means. Get them
/// by parsing a line that is quoted as on Windows.
///
/// ```
/// assert!("-O3 -Zpr -HV 2018".parse::<rootsig_input::CompilerArgs>().is_ok());
/// assert!("-HV".parse::<rootsig_input::CompilerArgs>().is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct CompilerArgs {
    options: Vec<(SourceOption, String)>,
    profile: Option<Profile>,
    target: Option<Version>,
    /// What include folders are relative to.
    base: PathBuf,
}

impl FromStr for CompilerArgs {
    type Err = ParseOptionError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        Self::of_list(split_line(line))
    }
}

impl CompilerArgs {
    pub(crate) fn of_list(arguments: Vec<String>) -> Result<Self, ParseOptionError> {
        let mut parsed = Self::default();
        let mut arguments = arguments.into_iter();
        while let Some(given) = arguments.next() {
            let name = options::name_in(&given).ok_or_else(|| {
                format!("{} is no option; leave the input files out", quote(&given))
            })?;
            let found = options::find_in_any_case(name).filter(|_| given.starts_with('/'));
            let found =
                found.or_else(|| options::find(name)).ok_or_else(|| options::unknown(&given))?;
            let value: String = found.take_value(&given, || arguments.next())?;
            match found.meaning {
                Meaning::Source(_, option) => {
                    option.apply(value.as_ref(), &mut Settings::default())?;
                    parsed.options.push((option, value));
                }
                Meaning::Valued(Valued::Profile) if !value.starts_with("rootsig_") => {
                    parsed.profile = Some(value.parse()?);
                }
                Meaning::Valued(Valued::Profile | Valued::ForcedVersion) => {
                    parsed.target = Some(value.parse()?);
                }
                _ => {}
            }
        }
        Ok(parsed)
    }

    pub(crate) fn relative_to(self, base: &Path) -> Self {
        Self { base: base.to_owned(), ..self }
    }

    /// The version that they ask for, if any.
    pub(crate) fn target(&self) -> Option<Version> {
        self.target
    }

    /// Their macros come after those of the settings, and their folders before.
    pub(crate) fn apply(&self, settings: &mut Settings) {
        let later_folders = std::mem::take(&mut settings.preprocessor.include_dirs);
        for (option, value) in &self.options {
            // Each was tried when it was parsed.
            _ = option.apply(value.as_ref(), settings);
        }
        let Settings { options, preprocessor, .. } = settings;
        for folder in &mut preprocessor.include_dirs {
            *folder = self.base.join(folder.to_string_lossy().replace('\\', "/"));
        }
        preprocessor.include_dirs.extend(later_folders);
        preprocessor.profile = self.profile.or(preprocessor.profile);
        options.target = self.target.or(options.target);
    }
}

impl SourceOption {
    /// Does to the settings what the option does. The error is for a value that it does not take.
    pub fn apply(self, value: &OsStr, settings: &mut Settings) -> Result<(), String> {
        let text = value.to_string_lossy().into_owned();
        let source = &mut settings.preprocessor;
        match self {
            Self::Define => source.defines.push(text),
            Self::Include => source.include_dirs.push(value.into()),
            Self::RootSignatureDefine => settings.rootsig_define = Some(text),
            Self::HlslVersion => source.language_version = Some(hlsl_version(&text)?),
            Self::OldLanguage => _ = source.language_version.get_or_insert(OLD_HLSL),
            Self::SixteenBitTypes => source.enables_16_bit_types = true,
            Self::RowMajor => source.matrix_order = Some(MatrixOrder::RowMajor),
            Self::ColumnMajor => source.matrix_order = Some(MatrixOrder::ColumnMajor),
            Self::AutoBindingSpace => {
                let refusal =
                    |_| format!("`-auto-binding-space` takes a number, not {}", quote(&text));
                source.auto_binding_space = Some(text.parse().map_err(refusal)?);
            }
            Self::LegacyResourceReservation => source.reserves_unused_registers = true,
            Self::PackOptimized => source.packs_optimized = true,
            Self::LegacyMacroExpansion => source.expands_pasted_arguments = true,
            Self::IgnoreLineDirectives => source.ignores_line_directives = true,
            Self::Spirv => {
                // They come first, so that `-D` and the target environment can override them.
                let macros =
                    ["__spirv__", "__SPIRV_MAJOR_VERSION__=1", "__SPIRV_MINOR_VERSION__=0"];
                source.defines.splice(0..0, macros.map(str::to_owned));
            }
            Self::SpirvTarget => {
                source.defines.push(format!("__SPIRV_MINOR_VERSION__={}", spirv_minor(&text)));
            }
        }
        Ok(())
    }
}

fn hlsl_version(text: &str) -> Result<u32, String> {
    match text {
        // DXC's number for the version that is still being designed.
        "202x" => Ok(2029),
        _ => text
            .parse()
            .map_err(|_| format!("`-HV` takes a year such as 2021, not {}", quote(text))),
    }
}

/// The minor version of the SPIR-V that an environment takes.
fn spirv_minor(environment: &str) -> u32 {
    match environment {
        "vulkan1.1" => 3,
        "vulkan1.1spirv1.4" => 4,
        "vulkan1.2" | "universal1.5" => 5,
        "vulkan1.3" => 6,
        _ => 0,
    }
}

/// Blanks part arguments, except between quotes. A backslash is special only before a quote: there
/// each pair is one backslash, and an odd one makes the quote a character.
pub fn split_line(line: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    let mut current: Option<String> = None;
    let mut is_quoted = false;
    let mut backslashes = 0;
    for character in line.chars() {
        if character.is_whitespace() && !is_quoted {
            arguments.extend(current.take());
        } else if character == '"' {
            let argument = current.get_or_insert_default();
            argument.truncate(argument.len() - usize::div_ceil(backslashes, 2));
            if backslashes % 2 == 1 {
                argument.push('"');
            } else {
                is_quoted = !is_quoted;
            }
        } else {
            current.get_or_insert_default().push(character);
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    arguments.extend(current);
    arguments
}
