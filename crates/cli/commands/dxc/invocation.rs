//! What a command line of DXC's or FXC's asks for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rootsig::diagnostic::Report;
use rootsig::text::quote;
use rootsig::{Compat, Level, Lint, Version};
use rootsig_hlsl::Compiler;
use rootsig_input::Settings;
use rootsig_input::compiler::options::{self, Found, Meaning, Switch, Valued};

use super::response;
use crate::arguments::identifier;
use crate::console::MessageFormat;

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
        if compiler == Compiler::Fxc {
            parser.set_level("not-in-fxc", Level::Warn);
            parser.set_level("not-in-dxc", Level::Allow);
        }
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
        match options::name_in(text).and_then(|name| self.find(name)) {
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
        let value: OsString = found.take_value(given, || self.arguments.pop())?;
        match found.meaning {
            Meaning::Switch(switch) => self.turn_on(switch),
            Meaning::Valued(option) => self.set(option, value)?,
            Meaning::Source(_, option) => option.apply(&value, &mut self.invocation.settings)?,
            Meaning::Idle(_) => {}
            Meaning::Unmet(_, reason) => {
                let message = format!("{} is ignored: rootsig {reason}", quote(given));
                self.invocation.unmet.push(message);
            }
            Meaning::Refused(job) => {
                return Err(format!("{} would {job}, which rootsig cannot do", quote(given)));
            }
        }
        Ok(())
    }

    fn turn_on(&mut self, switch: Switch) {
        let Invocation { edits, outputs, .. } = &mut self.invocation;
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

    /// The names of DXC's own warnings are ignored.
    fn set_level(&mut self, name: &str, level: Level) {
        if let Ok(lint) = name.parse::<Lint>() {
            self.invocation.settings.options.lints.set(lint, level);
        }
    }

    fn unknown_option(&self) -> Option<String> {
        self.first_unknown.as_deref().map(options::unknown)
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
        Ok(self.invocation)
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
