//! `rootsig inspect` and `assemble`

use std::path::PathBuf;

use clap::Args;
use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic};
use rootsig::{Compat, Error, Options};
use rootsig_dxil::MinPrecision;
use rootsig_dxil::io::IoSignature;
use rootsig_dxil::psv::Psv;
use rootsig_text::row;
use rootsig_text::table::align;

use super::Run;
use crate::arguments::Format;
use crate::binary::Binary;
use crate::console::Console;
use crate::{Outcome, output};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  rootsig inspect blur.dxil\n  rootsig inspect blur.dxil --format json > blur.json"
)]
pub struct Inspect {
    /// A compiled shader, a library or a signature blob
    container: PathBuf,

    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Args)]
#[command(after_help = "Example:\n  rootsig assemble blur.json -o blur.dxil")]
pub struct Assemble {
    /// What `inspect --format json` printed, edited or not
    json: PathBuf,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a valid digest, which vouches for a shader that has not been validated
    #[arg(long)]
    sign: bool,
}

impl Run for Inspect {
    fn run(self, console: &mut Console) -> Outcome {
        let binary = Binary::read_container(console, &self.container)?;
        let container = binary.parse(console, Container::parse)?;
        if self.format == Format::Text {
            let text = binary.parse(console, |_| describe(&container))?;
            return console.print(text);
        }
        let json = binary.parse(console, |_| rootsig_dxil::inspect(&container))?;
        // What follows the magic number and the digest.
        if container.to_bytes(Digest::Unsigned)[20..] != binary.input.bytes[20..] {
            let message = "the container has bytes outside its parts, or parts out of order, which the JSON does not keep";
            console.report(&Diagnostic::new(Code::LossyDump, binary.source.whole(), message));
        }
        console.print(json + "\n")
    }
}

impl Run for Assemble {
    fn run(self, console: &mut Console) -> Outcome {
        let digest = if self.sign { Digest::Valid } else { Digest::Unsigned };
        let binary = Binary::read(console, &self.json)?;
        if binary.is_container() {
            let message =
                "this is a container; `assemble` takes what `inspect --format json` prints of one";
            return Err(binary.refuse(console, message));
        }
        let bytes = binary.parse_text(console, |text| rootsig_dxil::assemble(text, digest))?;
        output::deliver(console, self.output.as_deref(), &bytes)
    }
}

fn describe(container: &Container) -> Result<String, Error> {
    let digest = match container.digest() {
        Digest::Unsigned => {
            "unsigned (all zeros), so the container has not been validated".to_owned()
        }
        Digest::Wrong => "wrong: the contents have changed since they were signed".to_owned(),
        digest => digest.to_string(),
    };
    let mut out = format!("Digest: {digest}\n");
    let psv = Psv::of(container)?;
    if let Some(psv) = &psv {
        out += &format!("Stage: {}\n", psv.stage.stage());
        if !psv.entry_name.is_empty() {
            out += &format!("Entry: {}\n", rootsig_text::printable(&psv.entry_name));
        }
        if let [x @ (1..), y, z] = psv.num_threads {
            out += &format!("Threads: {x}, {y}, {z}\n");
        }
    } else if container.part(*b"RDAT").is_some() {
        out += "Stage: library\n";
    }

    let parts = container.parts.iter().map(|part| {
        row![part.name.escape_ascii(), format!("{} bytes", part.data.len()), purpose(&part.name)]
    });
    out += &section("Parts", parts.collect());
    if let Some(psv) = psv {
        out += &section(&format!("Bindings (PSV0 version {})", psv.version), bindings(&psv));
    }
    for (name, title) in IoSignature::NAMES.into_iter().zip([
        "Inputs",
        "Outputs",
        "Patch constants or primitive outputs",
    ]) {
        if let Some(part) = container.part(name) {
            out += &section(title, entries(IoSignature::read(part)?));
        }
    }
    if let Some(part) = container.part(Part::RTS0) {
        out += &root_signature("Root signature", part)?;
    }
    for subobject in rootsig_dxil::subobjects(container)? {
        out += &root_signature(
            &format!("Root signature subobject {}", rootsig_text::printable(&subobject.name)),
            subobject.rts0,
        )?;
    }
    Ok(out)
}

fn section(title: &str, rows: Vec<Vec<String>>) -> String {
    format!(
        "\n{title}\n{}",
        if rows.is_empty() { "  none\n".to_owned() } else { align("  ", &rows) }
    )
}

fn purpose(name: &[u8; 4]) -> &'static str {
    match name {
        b"DXIL" => "program",
        b"SHEX" | b"SHDR" => "program, from FXC",
        b"SFI0" => "feature flags",
        b"ISG1" | b"ISGN" => "inputs",
        b"OSG1" | b"OSGN" | b"OSG5" => "outputs",
        b"PSG1" | b"PCSG" => "patch constants or primitive outputs",
        b"PSV0" => "pipeline state validation",
        b"RTS0" => "root signature",
        b"RDAT" => "library run-time data",
        b"STAT" | b"RDEF" => "reflection",
        b"HASH" => "program hash",
        b"ILDB" | b"ILDN" | b"PDBI" | b"SRCI" => "debug information",
        b"VERS" => "compiler version",
        _ => "",
    }
}

fn bindings(psv: &Psv) -> Vec<Vec<String>> {
    let rows = psv.resources.iter().map(|it| {
        let registers = it.registers().map_or_else(
            || format!("{} to {} in space {}", it.first, it.last, it.space),
            |it| it.to_string(),
        );
        row![registers, it.hlsl_type()]
    });
    rows.collect()
}

fn entries(mut signature: IoSignature) -> Vec<Vec<String>> {
    signature.entries.sort_by_key(|it| (it.stream, it.register.is_none(), it.register, it.mask));
    let has_streams = signature.entries.iter().any(|entry| entry.stream > 0);
    let rows = signature.entries.iter().map(|it| {
        let components: String = "xyzw"
            .chars()
            .enumerate()
            .filter(|(bit, _)| it.mask >> bit & 1 != 0)
            .map(|(_, letter)| letter)
            .collect();
        let place = it
            .register
            .map_or("no register".to_owned(), |register| format!("row {register}.{components}"));
        let stream = if has_streams { format!("stream {}", it.stream) } else { String::new() };
        let minimum = if it.min_precision == MinPrecision::DEFAULT { "" } else { "at least " };
        let is_numbered =
            signature.entries.iter().any(|other| other.semantic == it.semantic && other.index > 0);
        row![
            stream,
            place,
            if is_numbered { format!("{}{}", it.semantic, it.index) } else { it.semantic.clone() },
            format!("{minimum}{}", it.component_type)
        ]
    });
    rows.collect()
}

fn root_signature(title: &str, part: Part) -> Result<String, Error> {
    let (description, flaw) = match rootsig::read::part(part, &Options::default()) {
        Ok(signature) => ((*signature).clone(), ""),
        Err(error) => (error.description().cloned().ok_or(error)?, ", which is not valid"),
    };
    // Whichever compiler's defaults leave less to read.
    let texts = [Compat::Llvm, Compat::Dxc]
        .into_iter()
        .filter_map(|compat| description.decompile(compat).ok());
    let text = texts.min_by_key(String::len).unwrap_or_else(|| description.dump());
    Ok(format!(
        "\n{title} (version {}{flaw})\n{}",
        description.version(),
        text.lines().map(|line| format!("  {line}\n")).collect::<String>()
    ))
}
