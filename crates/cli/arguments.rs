//! The arguments that commands share.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use rootsig::sort::StableSort;
use rootsig::{Compat, Level, Lint, RecordKind, Tier, Version};
use rootsig_hlsl::Profile;
use rootsig_input::{Checker, CompilerArgs, Config, Form, Origin, Project, Request, Tree};

#[derive(Args)]
pub struct OneInput {
    /// A signature in any form: text, HLSL, a blob, a shader, C arrays, a dump, LLVM IR or JSON; PATH#NAME for one in a file; `-` for standard input
    #[arg(required_unless_present = "source", conflicts_with = "source")]
    input: Option<PathBuf>,

    /// The input itself, in place of a path
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    source: Option<String>,
}

impl OneInput {
    pub fn origin(&self) -> Origin {
        self.input
            .as_deref()
            .map_or_else(|| Origin::Text(self.source.clone().unwrap_or_default()), Origin::of_path)
    }
}

#[derive(Args)]
pub struct ManyInputs {
    /// Signatures in any form: text, HLSL, blobs, shaders, C arrays, dumps, LLVM IR or JSON; PATH#NAME for one in a file; `-` for standard input
    #[arg(value_name = "PATH", required_unless_present = "source")]
    paths: Vec<PathBuf>,

    /// An input itself, in place of a path
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    source: Vec<String>,
}

impl ManyInputs {
    pub fn origins(&self) -> Vec<Origin> {
        let texts = self.source.iter().cloned().map(Origin::Text);
        self.paths.iter().map(|path| Origin::of_path(path)).chain(texts).collect()
    }

    /// For `mut_arg("paths", …)`, in a command that takes [`Self::or_working_folder`].
    pub fn optional(paths: Arg) -> Arg {
        paths.required_unless_present(clap::builder::Resettable::Reset)
    }

    pub fn or_working_folder(&self) -> Vec<Origin> {
        let origins = self.origins();
        if origins.is_empty() { vec![Origin::File(".".into())] } else { origins }
    }
}

#[derive(Args)]
pub struct SignatureInput {
    /// A signature in any form; `-` for standard input
    #[arg(long, value_name = "INPUT", conflicts_with = "source")]
    signature: Option<PathBuf>,

    /// The signature itself, in place of a path
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    source: Option<String>,
}

impl SignatureInput {
    pub fn origin(&self) -> Option<Origin> {
        self.signature.as_deref().map(Origin::of_path).or(self.source.clone().map(Origin::Text))
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// Which signature: the name of a function, subobject, macro or array
    #[arg(short = 'E', long, value_name = "NAME")]
    pub entry: Option<String>,

    /// Look for includes in DIR too
    #[arg(short = 'I', value_name = "DIR")]
    pub include_dirs: Vec<PathBuf>,

    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub defines: Vec<String>,

    /// The shader profile, such as cs_6_6, or a model alone, such as 6_6
    #[arg(long)]
    pub profile: Option<Profile>,

    /// The shader compiler's own arguments, such as "-Zpr -HV 2018"
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true)]
    pub compiler_args: Option<CompilerArgs>,

    /// 1.0, 1.1 or 1.2 [default: the input's own version, or 1.1]
    #[arg(short = 'T', long, value_name = "VERSION", value_parser = version)]
    pub target: Option<Version>,

    /// Whose bytes to match: llvm or dxc [default: llvm]
    #[arg(long, value_name = "COMPILER", hide_short_help = true)]
    pub compat: Option<Compat>,

    /// The input's form: text, hlsl, container, rts0, c-arrays, dump, llvm-ir or json
    #[arg(long, value_name = "FORM", hide_short_help = true)]
    pub from: Option<Form>,

    /// What holds a local signature's arguments: ray-tracing or work-graph [default: as the file's shaders tell, or ray-tracing]
    #[arg(long, value_name = "KIND", hide_short_help = true)]
    pub record: Option<RecordKind>,

    /// Use only this one of the variants in rootsig.toml
    #[arg(long, value_name = "NAME", conflicts_with = "no_config", hide_short_help = true)]
    pub variant: Option<String>,

    /// Take settings from FILE, in place of the nearest rootsig.toml
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub config: Option<PathBuf>,

    /// Read no rootsig.toml
    #[arg(long, conflicts_with = "config", hide_short_help = true)]
    pub no_config: bool,

    /// Hold tables to the limits of resource binding tier 1, 2 or 3
    #[arg(long, help_heading = "Lints", hide_short_help = true)]
    pub tier: Option<Tier>,

    #[command(flatten)]
    pub levels: Levels,
}

impl Reading {
    pub fn project(&self) -> Project {
        crate::files::project(self.request())
    }

    pub fn checker(&self, origins: &[Origin]) -> Checker {
        Checker::with_files(self.request(), Tree::around(origins), crate::files::FILES.clone())
    }

    pub fn request(&self) -> Request {
        let mut request = Request::default();
        request.config = match &self.config {
            Some(path) => Config::File(path.clone()),
            None if self.no_config => Config::Given(Box::default()),
            None => Config::Nearest,
        };
        request.variant = self.variant.clone();
        request.entry = self.entry.clone();
        request.form = self.from;
        request.include_dirs = self.include_dirs.clone();
        request.defines = self.defines.clone();
        request.profile = self.profile;
        request.compiler_args = self.compiler_args.clone().unwrap_or_default();
        request.target = self.target;
        request.compat = self.compat;
        request.tier = self.tier;
        request.record = self.record;
        request.levels = self.levels.0.clone();
        request
    }
}

/// `--allow`, `--warn` and `--deny` in the order given, which a derived struct would lose.
#[derive(Default)]
pub struct Levels(pub Vec<(Lint, Level)>);

const LEVELS: [(&str, Level, &str); 3] = [
    ("allow", Level::Allow, "Turn a lint off"),
    ("warn", Level::Warn, "Make a lint a warning"),
    ("deny", Level::Deny, "Make a lint an error; `warnings` stands for every lint that would warn"),
];

impl Args for Levels {
    fn augment_args(command: Command) -> Command {
        command.args(LEVELS.map(|(name, _, help)| {
            let argument =
                Arg::new(name).long(name).value_name("LINT").help(help).help_heading("Lints");
            argument.action(ArgAction::Append).value_delimiter(',').value_parser(str::parse::<Lint>)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Levels {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for (name, level, _) in LEVELS {
            let positions = matches.indices_of(name).into_iter().flatten();
            let lints = matches.get_many::<Lint>(name).into_iter().flatten();
            given.extend(positions.zip(lints.map(|&lint| (lint, level))));
        }
        given.stable_sort_by_key(|&(position, _)| position);
        Ok(Self(given.into_iter().map(|(_, setting)| setting).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

/// How a command that has two ways to print its result is to print it.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// In DXC, `-T` gives the shader profile too.
fn version(word: &str) -> Result<Version, String> {
    word.parse::<Version>().map_err(|error| match word.parse::<Profile>() {
        Ok(_) => format!("this is a shader profile; give it as `--profile {word}`"),
        Err(_) => error.to_string(),
    })
}

/// Takes a name that is legal in C, HLSL and Rust.
pub fn identifier(name: &str) -> Result<String, String> {
    let is_legal = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_legal.then(|| name.to_owned()).ok_or_else(|| {
        "a name is ASCII letters, digits and `_`, and does not begin with a digit".to_owned()
    })
}
