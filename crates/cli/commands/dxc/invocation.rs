//! What a command line of DXC's or FXC's asks for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rootsig::diagnostic::Report;
use rootsig::text::{count, quote};
use rootsig::{Compat, Level, Lint, Version};
use rootsig_hlsl::Compiler;
use rootsig_input::Settings;

use super::options::{self, Found, Meaning, Switch, Valued};
use super::response;
use crate::arguments::identifier;
use crate::console::MessageFormat;

/// The version of HLSL that `-Gec` implies.
const OLD_HLSL: u32 = 2016;

#[derive(Default)]
pub struct Invocation {
    pub input: Option<PathBuf>,
    pub response_files: Vec<PathBuf>,
    pub entry: Option<String>,
    /// Their target is the version from `-T`, which asks for a compile.
    pub settings: Settings,
    pub edits: Edits,
    pub outputs: Outputs,
    pub skips_validation: bool,
    pub message_format: Option<MessageFormat>,
    /// What was asked for and will not be done, each as a message.
    pub unmet: Vec<String>,
    pub wants_help: bool,
    pub wants_version: bool,
}

/// What to do to a compiled shader.
#[derive(Default)]
pub struct Edits {
    pub extracts: bool,
    pub stripped_parts: Vec<[u8; 4]>,
    pub signature_to_set: Option<PathBuf>,
    pub signature_to_verify: Option<PathBuf>,
    pub private_data: Option<PathBuf>,
}

#[derive(Default)]
pub struct Outputs {
    pub object: Option<PathBuf>,
    pub header: Option<PathBuf>,
    /// The name of the header's array.
    pub variable: Option<String>,
    pub signature: Option<PathBuf>,
    pub private_data: Option<PathBuf>,
    pub errors: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub wants_depfile: bool,
    pub prints_dependencies: bool,
    pub prints_headers: bool,
}

pub enum Mistake {
    Usage(String),
    ResponseFile(Box<Report>),
}

impl From<String> for Mistake {
    fn from(message: String) -> Self {
        Self::Usage(message)
    }
}

impl Invocation {
    pub fn parse(compiler: Compiler, mut arguments: Vec<OsString>) -> Result<Self, Mistake> {
        arguments.reverse();
        let mut parser = Parser { arguments, ..Parser::default() };
        let settings = &mut parser.invocation.settings;
        settings.preprocessor.compiler = compiler;
        settings.options.compat = Compat::Dxc;
        // DXC's own build has no profile either, so that is no surprise here.
        parser.set_level("needs-profile", Level::Allow);
        while let Some(argument) = parser.arguments.pop() {
            parser.take(argument)?;
        }
        Ok(parser.finish()?)
    }

    pub fn compiler(&self) -> Compiler {
        self.settings.preprocessor.compiler
    }

    pub fn compiles(&self) -> bool {
        self.settings.options.target.is_some()
    }
}

#[derive(Default)]
struct Parser {
    invocation: Invocation,
    /// Those that are still to be read, the next one last.
    arguments: Vec<OsString>,
    /// How many of them come after the response file that was read last.
    after_response_file: Option<usize>,
    first_unknown: Option<String>,
    allows_unknown: bool,
    hides_warnings: bool,
    language: Language,
}

/// The options that DXC's predefined macros describe.
#[derive(Default)]
struct Language {
    version: Option<u32>,
    is_old: bool,
    has_16_bit_types: bool,
    is_spirv: bool,
    spirv_minor: u32,
}

impl Parser {
    fn take(&mut self, argument: OsString) -> Result<(), Mistake> {
        let text = argument.to_str().unwrap_or_default();
        if text.starts_with(['/', '@']) && Path::new(text).is_file() {
            return Ok(self.set_input(argument.into())?);
        }
        if let Some(path) = text.strip_prefix('@') {
            return self.read_response_file(path);
        }
        let name = text.strip_prefix("--").or_else(|| text.strip_prefix(['-', '/']));
        match name.and_then(|name| self.find(name)) {
            Some(found) => self.take_option(text, found)?,
            None if is_meant_as_option(text) => {
                _ = self.first_unknown.get_or_insert(text.to_owned())
            }
            None => self.set_input(argument.into())?,
        }
        Ok(())
    }

    fn find<'a>(&self, name: &'a str) -> Option<Found<'a>> {
        let is_fxc = self.invocation.compiler() == Compiler::Fxc;
        let in_any_case = is_fxc.then(|| options::find_in_any_case(name)).flatten();
        in_any_case.or_else(|| options::find(name))
    }

    fn read_response_file(&mut self, path: &str) -> Result<(), Mistake> {
        if self.after_response_file.is_some_and(|after| self.arguments.len() >= after) {
            return Err(format!(
                "a response file names another, {}; give both as arguments",
                quote(path)
            )
            .into());
        }
        let arguments = response::arguments_in(Path::new(path)).map_err(Mistake::ResponseFile)?;
        self.after_response_file = Some(self.arguments.len());
        self.arguments.extend(arguments.into_iter().rev().map(OsString::from));
        self.invocation.response_files.push(path.into());
        Ok(())
    }

    fn set_input(&mut self, path: PathBuf) -> Result<(), String> {
        match self.invocation.input.replace(path.clone()) {
            Some(earlier) => Err(self.unknown_option().unwrap_or_else(|| {
                format!(
                    "there can be one input, and both `{}` and `{}` are taken for one",
                    earlier.display(),
                    path.display()
                )
            })),
            None => Ok(()),
        }
    }

    fn take_option(&mut self, given: &str, found: Found) -> Result<(), String> {
        let mut values = |wanted: usize| {
            let mut values: Vec<OsString> = found.joined.map(OsString::from).into_iter().collect();
            while values.len() < wanted {
                let needs = if wanted == 1 { "a value".to_owned() } else { count(wanted, "value") };
                values.push(
                    self.arguments
                        .pop()
                        .ok_or_else(|| format!("{} needs {needs}", quote(given)))?,
                );
            }
            Ok::<_, String>(values)
        };
        match found.meaning {
            Meaning::Switch(switch) => self.turn_on(switch),
            Meaning::Valued(option) => {
                let value = values(1)?.remove(0);
                self.set(option, value)?;
            }
            Meaning::Idle(wanted) => _ = values(wanted)?,
            Meaning::Unmet(wanted, reason) => {
                values(wanted)?;
                self.invocation
                    .unmet
                    .push(format!("{} is ignored: rootsig {reason}", quote(given)));
            }
            Meaning::Refused(job) => {
                return Err(format!("{} would {job}, which rootsig cannot do", quote(given)));
            }
        }
        Ok(())
    }

    fn turn_on(&mut self, switch: Switch) {
        let Invocation { settings, edits, outputs, .. } = &mut self.invocation;
        match switch {
            Switch::Help => self.invocation.wants_help = true,
            Switch::Version => self.invocation.wants_version = true,
            Switch::DenyWarnings => self.set_level("warnings", Level::Deny),
            Switch::AllowWarnings => {
                self.hides_warnings = true;
                self.set_level("warnings", Level::Allow);
            }
            Switch::AllowUnknownOptions => self.allows_unknown = true,
            Switch::WriteDepfile => outputs.wants_depfile = true,
            Switch::PrintDependencies => outputs.prints_dependencies = true,
            Switch::PrintHeaders => outputs.prints_headers = true,
            Switch::SkipValidation => self.invocation.skips_validation = true,
            Switch::Extract => edits.extracts = true,
            Switch::Strip(parts) => edits.stripped_parts.extend(parts),
            Switch::OldLanguage => self.language.is_old = true,
            Switch::SixteenBitTypes => self.language.has_16_bit_types = true,
            Switch::Spirv => self.language.is_spirv = true,
            Switch::LegacyMacroExpansion => settings.preprocessor.expands_pasted_arguments = true,
            Switch::IgnoreLineDirectives => settings.preprocessor.ignores_line_directives = true,
        }
    }

    fn set(&mut self, option: Valued, value: OsString) -> Result<(), String> {
        let Invocation { settings, edits, outputs, .. } = &mut self.invocation;
        let text = value.to_string_lossy().into_owned();
        let path = PathBuf::from(value);
        match option {
            Valued::Profile => settings.options.target = Some(profile(&text)?),
            // `-T` wins over it, so it need only be valid.
            Valued::ForcedVersion => _ = text.parse::<Version>().map_err(|it| it.to_string())?,
            Valued::Entry => self.invocation.entry = Some(text),
            Valued::Define => settings.preprocessor.defines.push(text),
            Valued::Include => settings.preprocessor.include_dirs.push(path),
            Valued::HlslVersion => self.language.version = Some(hlsl_version(&text)?),
            Valued::SpirvTarget => self.language.spirv_minor = spirv_minor(&text),
            Valued::Warning => self.set_level(&text, Level::Allow),
            Valued::DiagnosticsFormat => {
                let is_msvc = text.starts_with("msvc");
                self.invocation.message_format =
                    Some(if is_msvc { MessageFormat::Msvc } else { MessageFormat::Clang });
            }
            Valued::Encoding if text.eq_ignore_ascii_case("utf8") => {}
            Valued::Encoding => {
                self.invocation
                    .unmet
                    .push("`-encoding` is ignored: rootsig writes UTF-8".to_owned());
            }
            Valued::Object => outputs.object = Some(path),
            Valued::Header => outputs.header = Some(path),
            Valued::Variable => {
                let refusal = |rule| format!("`-Vn` is {}, but {rule}", quote(&text));
                outputs.variable = Some(identifier(&text).map_err(refusal)?);
            }
            Valued::Errors => outputs.errors = Some(path),
            Valued::Depfile => {
                outputs.depfile = Some(path);
                outputs.wants_depfile = true;
            }
            Valued::SignatureOutput => outputs.signature = Some(path),
            Valued::SetSignature => edits.signature_to_set = Some(path),
            Valued::VerifySignature => edits.signature_to_verify = Some(path),
            Valued::SetPrivate => edits.private_data = Some(path),
            Valued::GetPrivate => outputs.private_data = Some(path),
        }
        Ok(())
    }

    /// The names of DXC's own warnings are passed over.
    fn set_level(&mut self, name: &str, level: Level) {
        if let Ok(lint) = name.parse::<Lint>() {
            self.invocation.settings.options.lints.set(lint, level);
        }
    }

    fn unknown_option(&self) -> Option<String> {
        let given = self.first_unknown.as_ref()?;
        let meant = options::nearest(given.trim_start_matches(['-', '/']));
        let advice = meant.map_or(String::new(), |name| format!("; did you mean `-{name}`?"));
        Some(format!("unknown option {}{advice}", quote(given)))
    }

    fn finish(mut self) -> Result<Invocation, String> {
        let is_lenient = self.allows_unknown || self.invocation.wants_help;
        if let Some(message) = self.unknown_option().filter(|_| !is_lenient) {
            return Err(message);
        }
        let has_no_shader = self.invocation.compiles() || self.invocation.edits.extracts;
        if has_no_shader && self.invocation.edits.private_data.is_some() {
            let message =
                "`-setprivate` is ignored: rootsig adds private data only to a compiled shader";
            self.invocation.unmet.push(message.to_owned());
        }
        if self.hides_warnings {
            self.invocation.unmet.clear();
        }
        if self.invocation.compiler() == Compiler::Dxc {
            // They come first, so that `-D` can override them.
            self.invocation.settings.preprocessor.defines.splice(0..0, self.language.defines());
        }
        Ok(self.invocation)
    }
}

impl Language {
    fn defines(&self) -> Vec<String> {
        let version = self.version.or(self.is_old.then_some(OLD_HLSL));
        let mut defines = Vec::from_iter(version.map(|year| format!("__HLSL_VERSION={year}")));
        if self.has_16_bit_types {
            defines.push("__HLSL_ENABLE_16_BIT".to_owned());
        }
        if self.is_spirv {
            defines.push("__spirv__".to_owned());
            defines.push("__SPIRV_MAJOR_VERSION__=1".to_owned());
            defines.push(format!("__SPIRV_MINOR_VERSION__={}", self.spirv_minor));
        }
        defines
    }
}

/// Whether an argument that is no known option is still no path. `/a.hlsl` and `/src/a` are paths.
fn is_meant_as_option(argument: &str) -> bool {
    argument.starts_with('-')
        || argument.strip_prefix('/').is_some_and(|name| !name.contains(['/', '\\', '.']))
}

fn profile(text: &str) -> Result<Version, String> {
    if !text.starts_with("rootsig_") {
        return Err(format!(
            "{} is not a root signature profile, and rootsig is no shader compiler; \
             use `-T rootsig_1_1`",
            quote(text)
        ));
    }
    text.parse::<Version>().map_err(|error| error.to_string())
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
