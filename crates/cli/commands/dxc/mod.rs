//! `rootsig dxc`: DXC's and FXC's command line, as far as it concerns root signatures.

mod options;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_input::{Origin, Valid};
use rootsig_text::byte_list;

use super::Run;
use super::verify::require_fit;
use crate::binary::Binary;
use crate::console::Console;
use crate::output::Output;
use crate::{Failure, Outcome, depfile, output};
use options::Options;

const HELP: &str = "\
Takes the root signature arguments of DXC and FXC, after `-` or `/`, joined to their values or not.

Usage: rootsig dxc -T rootsig_1_1 -E MACRO [OPTIONS] FILE
       rootsig dxc -dumpbin SHADER ACTION [OPTIONS]

Compiling:
  -T PROFILE      rootsig_1_0, rootsig_1_1 or rootsig_1_2
  -E NAME         The macro that holds the signature
  -D, -I, -HV     A macro, an include folder, the HLSL version
  -WX             Make warnings errors
  -Wno-LINT       Turn a lint off
  -Vd             Leave the digest zero
  -MD, -MF FILE   Also write a depfile

Actions on a compiled shader:
  -extractrootsignature
  -setrootsignature FILE
  -verifyrootsignature FILE
  -Qstrip_rootsignature, -Qstrip_debug, -Qstrip_priv

Output:
  -Fo FILE        The binary
  -Fh FILE        The same as a C array
  -Vn NAME        The array's name [default: g_ and the name after -E]
  -Frs FILE       The signature alone
  -Fe FILE        Warnings and errors
  -fdiagnostics-format=msvc|clang

Options that do not bear on a signature, such as -O3, -Zi and -nologo, are ignored.

Examples:
  rootsig dxc -T rootsig_1_1 -E MainRS -Fo main.rs.bin signatures.hlsli
  rootsig dxc /dumpbin blur.dxil /Qstrip_rootsignature /Fo blur.dxil
";

/// DXC's name for the entry where `-E` gives none.
const DEFAULT_ENTRY: &str = "main";

#[derive(Args)]
#[command(disable_help_flag = true, override_help = HELP)]
pub struct Dxc {
    /// DXC's or FXC's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Run for Dxc {
    fn run(self, console: &mut Console) -> Outcome {
        let mut options = Options::parse(self.arguments).map_err(Failure::Usage)?;
        if options.wants_help {
            return console.print(HELP);
        }
        if options.wants_version {
            return console.print(concat!("rootsig ", env!("CARGO_PKG_VERSION"), "\n"));
        }
        let input = options.input.take().ok_or_else(|| usage("no input file is given"))?;
        if options.profile.is_some() {
            options.reading.entry.get_or_insert_with(|| DEFAULT_ENTRY.to_owned());
        }
        console.format = options.message_format.unwrap_or(console.format);
        console.captured = options.errors.is_some().then(String::new);

        let mut source_paths = vec![input.clone()];
        let blob = match options.profile {
            Some(_) => compile(console, &options, &input, &mut source_paths),
            None => edit(console, &options, &input, &mut source_paths),
        };
        let sources: Vec<&Path> = source_paths.iter().map(PathBuf::as_path).collect();
        let errors = options.errors.as_deref().zip(console.captured.take());
        let (mut files, outcome) = match blob {
            Ok(blob) => (outputs(console, &options, blob, &sources)?, Ok(())),
            Err(failure) => (Vec::new(), Err(failure)),
        };
        if let Some((path, text)) = errors {
            files.push((path.to_owned(), text.into()));
        }
        let mut outputs = Vec::new();
        for (path, bytes) in &files {
            let output = Output::new(path, bytes).made_from(&source_paths);
            let is_edit = options.profile.is_none() && options.object.as_ref() == Some(path);
            outputs.push(if is_edit { output.may_replace(&input) } else { output });
        }
        output::write_all(console, &outputs)?;
        if let (Err(Failure::Reported), Some(path)) = (&outcome, &options.errors) {
            console.remark(&format!("failed; the errors are in {}", path.display()));
        }
        outcome
    }
}

fn usage(message: &str) -> Failure {
    Failure::Usage(message.to_owned())
}

/// The files that the options ask for, with their contents.
fn outputs(
    console: &mut Console,
    options: &Options,
    blob: Vec<u8>,
    sources: &[&Path],
) -> Outcome<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    files.extend(options.object.clone().map(|path| (path, blob.clone())));
    if let Some(path) = &options.header {
        let entry = options.reading.entry.as_deref().unwrap_or(DEFAULT_ENTRY);
        let default_name =
            format!("g_{}", entry.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        let name = options.variable.as_ref().unwrap_or(&default_name);
        files.push((
            path.clone(),
            format!("const unsigned char {name}[] = {{\n{}}};\n", byte_list(&blob, "  ")).into(),
        ));
    }
    if let Some(path) = &options.signature_output {
        let container = Container::parse(&blob).ok();
        let signature = container.and_then(|it| rootsig_dxil::extract(&it, Digest::Valid));
        files.push((
            path.clone(),
            signature.ok_or_else(|| console.fail(&nothing_to_extract(sources[0])))?,
        ));
    }
    if options.wants_depfile {
        let targets: Vec<&Path> = files.iter().map(|(path, _)| &**path).collect();
        let rule = depfile::rule(
            console,
            if targets.is_empty() { &sources[..1] } else { &targets },
            sources,
        )?;
        files.push((
            options.depfile.clone().unwrap_or_else(|| sources[0].with_extension("d")),
            rule.into(),
        ));
    }
    Ok(files)
}

fn nothing_to_extract(shader: &Path) -> Report {
    Diagnostic::new(
        Code::NoSignature,
        Source::opaque(shader).whole(),
        "the shader has no root signature to extract",
    )
}

/// Reads a signature, and adds the headers that it includes to `sources`, even if it fails.
fn read(
    console: &mut Console,
    options: &Options,
    path: &Path,
    sources: &mut Vec<PathBuf>,
) -> Outcome<Valid> {
    let loaded = options.reading.project().load(&Origin::File(path.to_owned()));
    sources.extend(loaded.headers.iter().map(|header| header.path().to_owned()));
    console.valid(loaded)
}

fn compile(
    console: &mut Console,
    options: &Options,
    input: &Path,
    sources: &mut Vec<PathBuf>,
) -> Outcome<Vec<u8>> {
    if options.signature_to_set.is_some() || options.signature_to_verify.is_some() {
        return Err(usage(
            "`-setrootsignature` and `-verifyrootsignature` act on a compiled shader, so they take no `-T`",
        ));
    }
    let rts0 = read(console, options, input, sources)?.signature.rts0();
    let digest =
        if options.is_unsigned || options.extracts { Digest::Unsigned } else { Digest::Valid };
    Ok(Container::new(vec![Part::new(Part::RTS0, &rts0)]).to_bytes(digest))
}

/// The shader, after the actions that were asked for.
fn edit(
    console: &mut Console,
    options: &Options,
    input: &Path,
    sources: &mut Vec<PathBuf>,
) -> Outcome<Vec<u8>> {
    let Options { signature_to_set, signature_to_verify, stripped, .. } = options;
    let paths = [signature_to_set, signature_to_verify, &options.signature_output];
    if !options.extracts && stripped.is_empty() && paths.iter().all(|path| path.is_none()) {
        return Err(usage(
            "give `-T rootsig_1_1`, or an action on a compiled shader's root signature",
        ));
    }
    if options.extracts && signature_to_set.is_some() {
        return Err(usage("`-extractrootsignature` and `-setrootsignature` cannot go together"));
    }
    let binary = Binary::read_container(console, input)?;
    let mut container = binary.parse(console, Container::parse)?;
    let mut fitting = |path: &PathBuf| {
        sources.push(path.clone());
        let valid = read(console, options, path, sources)?;
        require_fit(console, &binary, &valid).map(|()| valid.signature)
    };
    signature_to_verify.as_ref().map(&mut fitting).transpose()?;
    let signature = signature_to_set.as_ref().map(&mut fitting).transpose()?;
    if options.extracts {
        return rootsig_dxil::extract(&container, Digest::Unsigned)
            .ok_or_else(|| console.fail(&nothing_to_extract(input)));
    }
    container.parts.retain(|part| !stripped.contains(&part.name));
    Ok(match signature {
        Some(signature) => rootsig_dxil::attach(&container, &signature),
        None => container.to_bytes(container.digest()),
    })
}
