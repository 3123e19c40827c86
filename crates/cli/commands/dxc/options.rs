//! DXC's and FXC's arguments: `-` or `/` before a name, and a value joined to it or after it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rootsig::container::Part;
use rootsig::{Compat, Level, Lint, Version};
use rootsig_input::Form;
use rootsig_text::quote;

use crate::arguments::{Reading, identifier};
use crate::console::MessageFormat;

/// Options that take a value. No name is the beginning of one that follows it.
const VALUED: &[&str] = &[
    "rootsig-define",
    "force-rootsig-ver",
    "force_rootsig_ver",
    "setrootsignature",
    "verifyrootsignature",
    "validator-version",
    "auto-binding-space",
    "default-linkage",
    "encoding",
    "exports",
    "denorm",
    "opt-disable",
    "opt-enable",
    "Fre",
    "Frs",
    "Fsh",
    "Fo",
    "Fh",
    "Fe",
    "Fc",
    "Fd",
    "Vn",
    "MF",
    "HV",
    "T",
    "E",
    "D",
    "I",
];

/// Options without a value that have no bearing on a signature.
const IGNORED: &[&str] = &[
    "nologo",
    "O0",
    "O1",
    "O2",
    "O3",
    "Od",
    "Op",
    "Zi",
    "Zs",
    "Zpr",
    "Zpc",
    "Zss",
    "Zsb",
    "Gpp",
    "Gfa",
    "Gfp",
    "Gec",
    "Ges",
    "Gis",
    "Gch",
    "Gdp",
    "Cc",
    "Ni",
    "No",
    "Lx",
    "Vi",
    "H",
    "Qstrip_reflect",
    "Qpdb_in_private",
    "not_use_legacy_cbuf_load",
    "ignore-line-directives",
    "export-shaders-only",
    "ignore-opt-semdefs",
    "all-warnings",
    "compress",
    "Qembed_debug",
    "Qsource_in_debug_module",
    "Qunused-arguments",
    "enable_unbounded_descriptor_tables",
    "res-may-alias",
    "res_may_alias",
    "all-resources-bound",
    "all_resources_bound",
    "pack-prefix-stable",
    "pack_prefix_stable",
    "pack-optimized",
    "pack_optimized",
];

/// How the names of whole families of such options begin.
const IGNORED_FAMILIES: [&str; 5] = ["W", "f", "enable-", "disable-", "no-legacy-"];

#[derive(Default)]
pub struct Options {
    pub input: Option<PathBuf>,
    pub reading: Reading,
    /// The version from `-T`, which asks for a compile.
    pub profile: Option<Version>,
    pub object: Option<PathBuf>,
    pub header: Option<PathBuf>,
    pub errors: Option<PathBuf>,
    pub variable: Option<String>,
    pub depfile: Option<PathBuf>,
    pub wants_depfile: bool,
    pub is_unsigned: bool,
    pub extracts: bool,
    /// The parts to remove from a compiled shader.
    pub stripped: Vec<[u8; 4]>,
    pub signature_to_set: Option<PathBuf>,
    pub signature_to_verify: Option<PathBuf>,
    /// Where to write the signature alone.
    pub signature_output: Option<PathBuf>,
    pub message_format: Option<MessageFormat>,
    pub wants_help: bool,
    pub wants_version: bool,
    hlsl_version: Option<u32>,
}

impl Options {
    pub fn parse(arguments: Vec<OsString>) -> Result<Self, String> {
        let mut options = Self::default();
        (options.reading.compat, options.reading.no_config) = (Some(Compat::Dxc), true);
        // DXC's own build has no profile either, so that is no surprise here.
        options.level("needs-profile", Level::Allow);

        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let text = argument.to_str().unwrap_or_default();
            let is_path = text.starts_with('/') && Path::new(text).is_file();
            let name = text
                .strip_prefix("--")
                .or_else(|| text.strip_prefix(['-', '/']))
                .filter(|_| !is_path);
            let valued = name.and_then(|name| {
                VALUED.iter().find_map(|&known| Some((known, name.strip_prefix(known)?)))
            });
            match (name, valued) {
                (_, Some((name, ""))) => options.set(
                    name,
                    arguments.next().ok_or_else(|| format!("{} needs a value", quote(text)))?,
                )?,
                (_, Some((name, joined))) => options.set(name, joined.into())?,
                (Some(name), None) if options.switch(name) => {}
                (Some(_), None) if text.starts_with('-') => {
                    return Err(format!("unknown option {}", quote(text)));
                }
                _ if text.starts_with('@') && !Path::new(text).exists() => {
                    return Err(format!(
                        "{} is a response file, which is not supported; give the arguments themselves",
                        quote(text)
                    ));
                }
                _ => options.set_input(argument.into())?,
            }
        }
        let version = options.hlsl_version.map(|year| format!("__HLSL_VERSION={year}"));
        options.reading.defines.splice(0..0, version);
        Ok(options)
    }

    fn set_input(&mut self, path: PathBuf) -> Result<(), String> {
        match self.input.replace(path.clone()) {
            Some(earlier) => Err(format!(
                "there can be one input, and both `{}` and `{}` are taken for one",
                earlier.display(),
                path.display()
            )),
            None => Ok(()),
        }
    }

    fn set(&mut self, name: &str, value: OsString) -> Result<(), String> {
        let text = value.to_string_lossy().into_owned();
        match name {
            "T" if !text.starts_with("rootsig_") => {
                return Err(format!(
                    "{} is not a root signature profile, and rootsig is no shader compiler; use `-T rootsig_1_1`",
                    quote(&text)
                ));
            }
            "T" => {
                self.profile = Some(text.parse().map_err(|error| format!("{error}"))?);
                (self.reading.target, self.reading.from) = (self.profile, Some(Form::Hlsl));
            }
            // `-T` wins over it, so it need only be valid.
            "force-rootsig-ver" | "force_rootsig_ver" => {
                _ = text.parse::<Version>().map_err(|error| error.to_string())?
            }
            "E" => self.reading.entry = Some(text),
            "D" => self.reading.defines.push(text),
            "I" => self.reading.include_dirs.push(value.into()),
            "HV" => self.hlsl_version = Some(hlsl_version(&text)?),
            "Frs" => self.signature_output = Some(value.into()),
            "Fo" => self.object = Some(value.into()),
            "Fh" => self.header = Some(value.into()),
            "Fe" => self.errors = Some(value.into()),
            "Vn" => {
                self.variable = Some(
                    identifier(&text)
                        .map_err(|rule| format!("`-Vn` is {}, but {rule}", quote(&text)))?,
                )
            }
            "MF" => (self.depfile, self.wants_depfile) = (Some(value.into()), true),
            "setrootsignature" => self.signature_to_set = Some(value.into()),
            "verifyrootsignature" => self.signature_to_verify = Some(value.into()),
            _ => {}
        }
        Ok(())
    }

    /// Takes an option without a value, if `name` is one.
    fn switch(&mut self, name: &str) -> bool {
        match name {
            "WX" | "Werror" => self.level("warnings", Level::Deny),
            "no-warnings" | "w" => self.level("warnings", Level::Allow),
            "MD" => self.wants_depfile = true,
            "Vd" => self.is_unsigned = true,
            "extractrootsignature" => self.extracts = true,
            "Qstrip_rootsignature" => self.stripped.push(Part::RTS0),
            "Qstrip_debug" => self.stripped.push(*b"ILDB"),
            "Qstrip_priv" => self.stripped.push(*b"PRIV"),
            "fdiagnostics-format=msvc" => self.message_format = Some(MessageFormat::Msvc),
            "fdiagnostics-format=clang" => self.message_format = Some(MessageFormat::Short),
            "version" => self.wants_version = true,
            "enable-16bit-types" => {
                self.reading.defines.insert(0, "__HLSL_ENABLE_16_BIT".to_owned())
            }
            "help" | "?" => self.wants_help = true,
            "dumpbin" => {}
            _ if name.starts_with("Wno-") => self.level(&name["Wno-".len()..], Level::Allow),
            _ => {
                return IGNORED.contains(&name)
                    || !name.contains(['/', '.'])
                        && IGNORED_FAMILIES.iter().any(|it| name.starts_with(it));
            }
        }
        true
    }

    /// Sets a lint's level. The names of DXC's own warnings are passed over.
    fn level(&mut self, name: &str, level: Level) {
        self.reading.levels.0.extend(name.parse::<Lint>().ok().map(|lint| (lint, level)));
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
