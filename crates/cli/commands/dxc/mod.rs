//! `rootsig dxc`: DXC's and FXC's command line, as far as it concerns root signatures.

mod options;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic};
use rootsig::text::byte_list;

use super::Run;
use super::verify::require_fit;
use crate::arguments::Origin;
use crate::binary::Binary;
use crate::console::Console;
use crate::session::Session;
use crate::{Failure, Outcome, depfile, output, overwrite};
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
  -Qstrip_rootsignature

Output:
  -Fo FILE        The binary
  -Fh FILE        The same as a C array
  -Vn NAME        The array's name [default: g_ and the name after -E]
  -Fe FILE        Warnings and errors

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
        let input = options
            .input
            .take()
            .ok_or_else(|| Failure::Usage("no input file is given".to_owned()))?;
        let Some(errors) = options.errors.take() else { return run(console, options, &input) };
        overwrite::refuse(&errors, &[&input])?;
        console.captured = Some(String::new());
        let outcome = run(console, options, &input);
        let text = console.captured.take().unwrap_or_default();
        if let Err(Failure::Reported) = outcome {
            console.remark(&format!("failed; the errors are in {}", errors.display()));
        }
        outcome.and(output::deliver(console, Some(&errors), text.as_bytes()))
    }
}

fn run(console: &mut Console, mut options: Options, input: &Path) -> Outcome {
    let (blob, headers) = match options.profile {
        Some(_) => {
            options.reading.entry.get_or_insert_with(|| DEFAULT_ENTRY.to_owned());
            compile(console, &options, input)?
        }
        None => (edit(console, &options, input)?, Vec::new()),
    };

    let entry = options.reading.entry.as_deref().unwrap_or(DEFAULT_ENTRY);
    let default_name = || format!("g_{}", entry.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
    let name = options.variable.clone().unwrap_or_else(default_name);
    let array = options
        .header
        .as_ref()
        .map(|_| format!("const unsigned char {name}[] = {{\n{}}};\n", byte_list(&blob, "  ")));
    let outputs = [
        options.object.as_deref().zip(Some(&*blob)),
        options.header.as_deref().zip(array.as_deref().map(str::as_bytes)),
    ];
    let mut files: Vec<(&Path, &[u8])> = outputs.into_iter().flatten().collect();

    let sources: Vec<&Path> =
        [input].into_iter().chain(headers.iter().map(PathBuf::as_path)).collect();
    let targets: Vec<&Path> = files.iter().map(|&(path, _)| path).collect();
    let rule = options
        .wants_depfile
        .then(|| {
            depfile::rule(
                console,
                if targets.is_empty() { &sources[..1] } else { &targets },
                &sources,
            )
        })
        .transpose()?;
    let depfile = options.depfile.clone().unwrap_or_else(|| input.with_extension("d"));
    files.extend(rule.as_deref().map(|rule| (&*depfile, rule.as_bytes())));
    if options.profile.is_some() {
        files.iter().try_for_each(|(path, _)| overwrite::refuse(path, &sources))?;
    }
    output::write_all(console, &files)
}

/// The blob, and the headers that were read.
fn compile(
    console: &mut Console,
    options: &Options,
    input: &Path,
) -> Outcome<(Vec<u8>, Vec<PathBuf>)> {
    let valid = Session::new(&options.reading).valid(console, Origin::File(input.to_owned()))?;
    let rts0 = valid.signature.rts0();
    let digest =
        if options.is_unsigned || options.extracts { Digest::Unsigned } else { Digest::Valid };
    let headers = valid.headers.iter().map(|header| header.path().to_owned()).collect();
    Ok((Container::new(vec![Part::new(Part::RTS0, &rts0)]).to_bytes(digest), headers))
}

/// The shader, after the actions that were asked for.
fn edit(console: &mut Console, options: &Options, input: &Path) -> Outcome<Vec<u8>> {
    let Options { signature_to_set, signature_to_verify, .. } = options;
    if !(options.extracts
        || options.strips
        || signature_to_set.is_some()
        || signature_to_verify.is_some())
    {
        return Err(Failure::Usage(
            "give `-T rootsig_1_1`, or an action on a compiled shader's root signature".to_owned(),
        ));
    }
    let binary = Binary::read(console, input)?;
    let container = binary.parse(console, Container::parse)?;
    let session = Session::new(&options.reading);
    let mut fitting = |path: &PathBuf| {
        let valid = session.valid(console, Origin::File(path.clone()))?;
        require_fit(console, &binary, &valid).map(|()| valid.signature)
    };
    signature_to_verify.as_ref().map(&mut fitting).transpose()?;
    if let Some(signature) = signature_to_set.as_ref().map(&mut fitting).transpose()? {
        return Ok(rootsig_dxil::attach(&container, &signature));
    }
    if options.extracts {
        let missing = Diagnostic::new(
            Code::NoSignature,
            binary.source.whole(),
            "the shader has no root signature to extract",
        );
        return rootsig_dxil::extract(&container, Digest::Unsigned)
            .ok_or_else(|| console.fail(&missing));
    }
    Ok(if options.strips { rootsig_dxil::strip(&container) } else { binary.input.bytes.clone() })
}
