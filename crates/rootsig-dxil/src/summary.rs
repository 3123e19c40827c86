//! A container as a person reads it.

use std::fmt;

use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic};
use rootsig::row;
use rootsig::sort::StableSort;
use rootsig::text::printable;
use rootsig::text::table::align;
use rootsig::{Description, Error, Options};
use rootsig_shader::Shader;

use crate::bindings::Bindings;
use crate::codes::MinPrecision;
use crate::fxc;
use crate::io::{Entry, IoSignature};
use crate::psv::Psv;
use crate::rdat::subobjects;

/// All that can be decoded of a container. It prints as `rootsig inspect` does.
#[derive(Clone, Debug)]
pub struct Summary<'a> {
    digest: Digest,
    parts: Vec<Part<'a>>,
    psv: Option<Psv>,
    /// The major and minor version of the shader model, if the program is FXC's.
    fxc_model: Option<(u32, u32)>,
    /// What it binds, if it is a shader or a library.
    bindings: Option<Bindings>,
    /// Its inputs, outputs and patch constants, each with its part's name.
    io_signatures: Vec<([u8; 4], IoSignature)>,
    /// Its RTS0 part, and then a library's subobjects.
    root_signatures: Vec<EmbeddedSignature>,
}

#[derive(Clone, Debug)]
struct EmbeddedSignature {
    /// A subobject's name.
    name: Option<String>,
    description: Description,
    is_valid: bool,
}

impl<'a> Summary<'a> {
    /// Decodes a container. It fails on a part that is cut or inconsistent, but for reflection,
    /// whose errors are [kept](Self::errors).
    pub fn of(container: &Container<'a>) -> Result<Self, Error> {
        let psv = Psv::of(container)?;
        let is_no_shader = |error: &Error| error.diagnostics()[0].code == Code::CannotVerify;
        let bindings = match Bindings::of(container) {
            Err(error) if is_no_shader(&error) => None,
            bindings => Some(bindings?),
        };
        let mut io_signatures = Vec::new();
        for part in IO_PARTS.into_iter().filter_map(|name| container.part(*name)) {
            io_signatures.push((part.name, IoSignature::read(part)?));
        }
        let own = container.part(Part::RTS0).map(|part| EmbeddedSignature::read(None, part));
        let others = subobjects(container)?.into_iter();
        let others = others.map(|it| EmbeddedSignature::read(Some(it.name), it.rts0));
        Ok(Self {
            digest: container.digest(),
            parts: container.parts.clone(),
            psv,
            fxc_model: fxc::program_part(container).and_then(|part| fxc::model(part).ok()),
            bindings,
            io_signatures,
            root_signatures: own.into_iter().chain(others).collect::<Result<_, _>>()?,
        })
    }

    /// What is wrong with the reflection, without which the rest could still be shown.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let flaws = self.bindings.iter().flat_map(|bindings| &bindings.flaws);
        flaws.flat_map(Error::diagnostics).cloned().collect()
    }

    /// The shader, unless this is a library or no shader at all.
    fn single_shader(&self) -> Option<&Shader> {
        let module = &self.bindings.as_ref()?.module;
        module.shaders.first().filter(|_| module.library.is_none())
    }

    fn write_heading(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.digest {
            Digest::Unsigned => {
                writeln!(
                    out,
                    "Digest: unsigned (all zeros), so the container has not been validated"
                )
            }
            Digest::Wrong => {
                writeln!(out, "Digest: wrong: the contents have changed since they were signed")
            }
            digest => writeln!(out, "Digest: {digest}"),
        }?;
        let shader = self.single_shader();
        match (shader.and_then(|it| it.stage), &self.psv, &self.bindings) {
            (Some(stage), ..) => writeln!(out, "Stage: {stage}")?,
            (None, _, Some(_)) => writeln!(out, "Stage: library")?,
            (None, Some(psv), None) => writeln!(out, "Stage: {}", psv.stage.stage())?,
            (None, None, None) => {}
        }
        if let Some((major, minor)) = self.fxc_model {
            writeln!(out, "Shader model: {major}.{minor}")?;
        }
        if let Some(name) = shader.and_then(|it| it.name.as_deref()) {
            writeln!(out, "Entry: {}", printable(name))?;
        }
        if let Some([x @ (1..), y, z]) = self.psv.as_ref().map(|psv| psv.num_threads) {
            writeln!(out, "Threads: {x}, {y}, {z}")?;
        }
        Ok(())
    }

    fn write_bindings(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = match &self.psv {
            Some(psv) => format!("Bindings (PSV0 version {})", psv.version),
            None => "Bindings".to_owned(),
        };
        match (self.single_shader(), &self.bindings, &self.psv) {
            (Some(shader), ..) => write!(out, "\n{title}\n{}", shader.resource_table("  ")),
            (None, Some(library), _) => {
                write!(out, "\nExports and subobjects\n{}", indented(&library.module.to_text()))
            }
            (None, None, Some(psv)) => section(out, &title, &unmodelled_resources(psv)),
            (None, None, None) => Ok(()),
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_heading(out)?;
        let part_row = |part: &Part| {
            let purpose = purpose(&part.name, self.fxc_model.is_some());
            row![part.name.escape_ascii(), format!("{} bytes", part.data.len()), purpose]
        };
        section(out, "Parts", &self.parts.iter().map(part_row).collect::<Vec<_>>())?;
        self.write_bindings(out)?;
        for (name, signature) in &self.io_signatures {
            let mut title = purpose(name, false).to_owned();
            title[..1].make_ascii_uppercase();
            section(out, &title, &entry_rows(signature))?;
        }
        self.root_signatures.iter().try_for_each(|signature| signature.write(out))
    }
}

impl EmbeddedSignature {
    fn read(name: Option<String>, part: Part) -> Result<Self, Error> {
        let (description, is_valid) = match rootsig::read::part(part, &Options::default()) {
            Ok(signature) => (Description::clone(&signature), true),
            Err(error) => (error.description().cloned().ok_or(error)?, false),
        };
        Ok(Self { name, description, is_valid })
    }

    fn write(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\nRoot signature")?;
        if let Some(name) = &self.name {
            write!(out, " subobject {}", printable(name))?;
        }
        let flaw = if self.is_valid { "" } else { ", which is not valid" };
        let text =
            self.description.decompile(self.description.tersest_compat().unwrap_or_default());
        let text = text.unwrap_or_else(|_| self.description.dump());
        write!(out, " (version {}{flaw})\n{}", self.description.version(), indented(&text))
    }
}

const IO_PARTS: [&[u8; 4]; 7] = [b"ISG1", b"ISGN", b"OSG1", b"OSG5", b"OSGN", b"PSG1", b"PCSG"];

fn purpose(name: &[u8; 4], is_from_fxc: bool) -> &'static str {
    match name {
        b"DXIL" => "program",
        b"SHEX" | b"SHDR" => "program, from FXC",
        b"Aon9" => "program, for feature level 9",
        b"SFI0" => "feature flags",
        b"ISG1" | b"ISGN" => "inputs",
        b"OSG1" | b"OSGN" | b"OSG5" => "outputs",
        b"PSG1" | b"PCSG" => "patch constants or primitive outputs",
        b"PSV0" => "pipeline state validation",
        b"RTS0" => "root signature",
        b"RDAT" => "library run-time data",
        b"STAT" if is_from_fxc => "statistics",
        b"STAT" | b"RDEF" => "reflection",
        b"HASH" => "program hash",
        b"ILDB" | b"ILDN" | b"PDBI" | b"SRCI" | b"SDBG" | b"SPDB" => "debug information",
        b"VERS" => "compiler version",
        b"PRIV" => "private data",
        _ => "",
    }
}

fn section(out: &mut fmt::Formatter<'_>, title: &str, rows: &[Vec<String>]) -> fmt::Result {
    match rows {
        [] => write!(out, "\n{title}\n  none\n"),
        _ => write!(out, "\n{title}\n{}", align("  ", rows)),
    }
}

fn indented(text: &str) -> String {
    let line = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") };
    text.lines().map(line).collect()
}

/// PSV0's own list, for a stage or a type of resource that the model does not have.
fn unmodelled_resources(psv: &Psv) -> Vec<Vec<String>> {
    let rows = psv.resources.iter().map(|it| match it.registers() {
        Some(registers) => row![registers, it.hlsl_type()],
        None => row![format!("{} to {} in space {}", it.first, it.last, it.space), it.hlsl_type()],
    });
    rows.collect()
}

fn entry_rows(signature: &IoSignature) -> Vec<Vec<String>> {
    let mut entries: Vec<&Entry> = signature.entries.iter().collect();
    entries.stable_sort_by_key(|it| (it.stream, it.register.is_none(), it.register, it.mask));
    let has_streams = entries.iter().any(|entry| entry.stream > 0);
    let row = |it: &&Entry| {
        let stream = if has_streams { format!("stream {}", it.stream) } else { String::new() };
        let is_numbered =
            entries.iter().any(|other| other.index > 0 && other.semantic == it.semantic);
        let index = if is_numbered { it.index.to_string() } else { String::new() };
        let minimum = if it.min_precision == MinPrecision::DEFAULT { "" } else { "at least " };
        row![
            stream,
            place(it),
            it.semantic.clone() + &index,
            format!("{minimum}{}", it.component_type)
        ]
    };
    entries.iter().map(row).collect()
}

fn place(entry: &Entry) -> String {
    let Some(register) = entry.register else { return "no register".to_owned() };
    let taken = "xyzw".chars().enumerate().filter(|(bit, _)| entry.mask >> bit & 1 != 0);
    format!("row {register}.{}", taken.map(|(_, letter)| letter).collect::<String>())
}
