//! `rootsig compile`

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::text::count;
use rootsig_input::{Entry, Generation, Input, Language, Member, Origin, Project};
use rootsig_shader::code::Prefixes;

use super::Run;
use crate::arguments::{ManyInputs, Reading, identifier};
use crate::console::Console;
use crate::orphans::Sources;
use crate::output::Output;
use crate::{Failure, Outcome, depfile, output, progress};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig compile blur.hlsl -o blur.rs.bin
  rootsig compile common.hlsli -E MESH_RS -I sdk -D SKINNED --compat dxc -o mesh.rs.bin
  rootsig compile -s \"CBV(b0), SRV(t0)\" --emit c --prefix blur
  rootsig compile blur.hlsl --emit cpp -o blur.hpp
  rootsig compile mesh.rootsig --emit rust --shader vs.dxil --shader ps.dxil
  rootsig compile shaders --all --emit cpp -o signatures.hpp
  rootsig compile shaders --emit c --out-dir generated --check")]
pub struct Compile {
    #[command(flatten)]
    inputs: ManyInputs,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,

    /// Write a file for each input into DIR, named as the input is, with the extension for KIND; a folder's subfolders are kept
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,

    /// What to write
    #[arg(long, value_name = "KIND", default_value = "container")]
    emit: Emit,

    /// How generated names begin [default: the name after -E, or else the input's]; with --out-dir or --all the input's name follows it
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    prefix: Option<String>,

    /// Add the resources' own names, and structs for buffers, to C or Rust; C++ always has them
    #[arg(long)]
    names: bool,

    /// Take those names from this shader, compiled or HLSL, and not from the input
    #[arg(long, value_name = "SHADER", conflicts_with_all = ["out_dir", "all"])]
    shader: Vec<PathBuf>,

    /// Put every signature of the inputs in one file of C, C++ or Rust, with equal blobs stored once
    #[arg(long, conflicts_with = "out_dir")]
    all: bool,

    /// Also write the files that were read, for Make or Ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,

    /// How to write those
    #[arg(long, value_name = "FORMAT", default_value = "make", requires = "depfile")]
    depfile_format: depfile::Format,

    /// Write nothing, and fail if the output on disk is not what would be written, or DIR has one whose source is gone
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emit {
    /// The hashed blob that CreateRootSignature takes (.bin)
    Container,
    /// The RTS0 part alone (.rts0)
    Rts0,
    /// LLVM IR metadata (.ll)
    LlvmIr,
    /// A header for C and C++, with the blob and named indices (.h)
    C,
    /// The same for Rust (.rs)
    Rust,
    /// A C++14 header, with the blob, indices under the resources' own names, and structs (.hpp)
    Cpp,
    /// A header for C and C++ that fills in Direct3D's structs, to adjust in code (.d3d12.h)
    D3d12,
}

impl Emit {
    fn extension(self) -> &'static str {
        match self {
            Self::Container => "bin",
            Self::Rts0 => "rts0",
            Self::LlvmIr => "ll",
            Self::C => Language::C.extension(),
            Self::Rust => Language::Rust.extension(),
            Self::Cpp => Language::Cpp.extension(),
            Self::D3d12 => "d3d12.h",
        }
    }

    /// A file's name without this extension, unless a longer one fits it too.
    fn stem_of(self, name: &str) -> Option<&str> {
        let stem = |kind: Self| name.strip_suffix(kind.extension())?.strip_suffix('.');
        stem(self).filter(|_| self != Self::C || stem(Self::D3d12).is_none())
    }

    /// The language, for what can have the resources' names.
    fn language(self) -> Option<Language> {
        match self {
            Self::C => Some(Language::C),
            Self::Cpp => Some(Language::Cpp),
            Self::Rust => Some(Language::Rust),
            _ => None,
        }
    }

    /// The language in which a file's names must differ from those of other files.
    fn naming(self) -> Option<Language> {
        self.language().or((self == Self::D3d12).then_some(Language::C))
    }

    fn is_text(self) -> bool {
        !matches!(self, Self::Container | Self::Rts0)
    }
}

/// One file to write.
struct Product {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The files that it was made from.
    sources: Vec<PathBuf>,
    /// The one of those that it is named after.
    input: Option<PathBuf>,
}

/// What one input gave.
struct Rendered {
    /// `None` after an error.
    bytes: Option<Vec<u8>>,
    /// Its signature, if that has names in the output.
    entry: Option<Arc<Entry>>,
    sources: Vec<PathBuf>,
    reports: Vec<Report>,
}

impl Run for Compile {
    fn run(self, console: &mut Console) -> Outcome {
        let origins = self.inputs.origins();
        self.check_usage(&origins)?;
        let project = self.reading.project();
        let (products, skipped) = match self.emit.language().filter(|_| self.all) {
            Some(language) => self.build_together(console, &project, &origins, language)?,
            None => self.build_each(console, &project, &origins)?,
        };
        if skipped > 0 {
            let skipped = count(skipped, "file");
            console.remark(&format!("skipped {skipped}: headers, or without such a signature"));
        }
        if self.check {
            let stale = products.iter().filter_map(|it| self.staleness(it));
            let stale: Vec<Report> = stale.chain(self.orphans(&origins, &products)).collect();
            console.report_all(&stale);
            return if stale.is_empty() { Ok(()) } else { Err(Failure::Reported) };
        }
        self.write(console, &products)
    }
}

impl Compile {
    fn check_usage(&self, origins: &[Origin]) -> Outcome {
        let goes_to_stdout = self.output.as_deref().is_none_or(output::is_stdout);
        let wants_names = self.names || self.all || !self.shader.is_empty();
        let problem = match self.out_dir {
            _ if wants_names && self.emit.language().is_none() => {
                "`--names`, `--shader` and `--all` need `--emit c`, `--emit cpp` or `--emit rust`"
            }
            Some(_) if origins.iter().any(|origin| origin.path().is_none()) => {
                "`--out-dir` names outputs after files, so it takes only files and folders"
            }
            None if origins.len() > 1 && !self.all => "several inputs need `--out-dir`, or `--all`",
            None if goes_to_stdout && (self.check || self.depfile.is_some()) => {
                "`--check` and `--depfile` need an output file; name one with `-o`"
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(problem.to_owned()))
    }

    /// One file for all inputs, and the number of files that were skipped.
    fn build_together(
        &self,
        console: &mut Console,
        project: &Project,
        origins: &[Origin],
        language: Language,
    ) -> Outcome<(Vec<Product>, usize)> {
        let generation = self.generation(language, self.prefix.clone());
        let (generated, skipped) =
            progress::shown(|progress| project.generate_all(origins, &generation, progress));
        let bytes = console.conclude(&generated.reports, generated.value)?.into();
        let path = self.only_output();
        Ok((vec![Product { path, bytes, sources: generated.sources, input: None }], skipped))
    }

    /// The same, with a file for each input.
    fn build_each(
        &self,
        console: &mut Console,
        project: &Project,
        origins: &[Origin],
    ) -> Outcome<(Vec<Product>, usize)> {
        let first = origins[0].path().unwrap_or(Path::new(""));
        let fail = |console: &mut Console, code, message| {
            console.fail(&Diagnostic::new(code, Source::opaque(first).whole(), message))
        };
        if self.out_dir.is_none() && first.is_dir() {
            let message = "this is a folder, whose results need `--out-dir`, or `--all`";
            return Err(fail(console, Code::Io, message));
        }
        let render = |origin: &Origin| self.render(project, origin);
        let batch = progress::shown(|progress| project.build_each(origins, progress, render));
        console.pass(&batch.reports)?;
        let (members, results): (Vec<Member>, Vec<Rendered>) = batch.results.into_iter().unzip();
        let paths = self.output_paths(&members)?;
        console.report_all(results.iter().flat_map(|it| &it.reports));
        console.pass(&self.same_names(project, &members, &results))?;
        if results.is_empty() {
            let message = "no file in the folder has a root signature to compile";
            return Err(fail(console, Code::NoSignature, message));
        }

        let mut products = Vec::new();
        for ((path, rendered), member) in paths.into_iter().zip(results).zip(&members) {
            let input = member.origin.path().unwrap_or(Path::new("-"));
            products.push(Product {
                path,
                bytes: rendered.bytes.ok_or(Failure::Reported)?,
                sources: rendered.sources,
                input: Some(input.to_owned()),
            });
        }
        Ok((products, batch.skipped.len()))
    }

    fn only_output(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| "-".into())
    }

    /// Where each input's result goes, with `-` for standard output.
    fn output_paths(&self, members: &[Member]) -> Outcome<Vec<PathBuf>> {
        let Some(folder) = &self.out_dir else {
            return Ok(vec![self.only_output()]);
        };
        // Names that differ only in case are one file on Windows, so they are refused everywhere.
        let mut taken: HashMap<String, &Path> = HashMap::new();
        let mut paths = Vec::with_capacity(members.len());
        for Member { origin, within_folder, .. } in members {
            let subfolder =
                within_folder.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
            let mut name = origin.stem();
            name.push(format!(".{}", self.emit.extension()));
            let path = folder.join(subfolder).join(name);
            let input = origin.path().unwrap_or(Path::new(""));
            if let Some(earlier) = taken.insert(path.to_string_lossy().to_lowercase(), input) {
                let [earlier, input, path] = [earlier, input, &path].map(Path::display);
                let message =
                    format!("`{earlier}` and `{input}` would both be written to `{path}`");
                return Err(Failure::Usage(message));
            }
            paths.push(path);
        }
        Ok(paths)
    }

    fn prefix(&self, project: &Project, origin: &Origin) -> String {
        let stem = origin.stem().to_string_lossy().into_owned();
        match (&self.prefix, &self.out_dir) {
            (Some(prefix), Some(_)) => format!("{prefix}_{stem}"),
            (Some(prefix), None) => prefix.clone(),
            (None, Some(_)) => stem,
            (None, None) => project.prefix(origin),
        }
    }

    fn generation(&self, language: Language, prefix: Option<String>) -> Generation {
        let mut generation = Generation::plain(language);
        generation.prefix = prefix;
        generation.has_names |= self.names || !self.shader.is_empty();
        generation.shaders = self.shader.iter().map(|path| Origin::of_path(path)).collect();
        generation
    }

    fn render(&self, project: &Project, origin: &Origin) -> Rendered {
        let prefix = self.prefix(project, origin);
        if let Some(language) = self.emit.language() {
            let generated = project.generate(origin, &self.generation(language, Some(prefix)));
            let entry = generated.value.as_ref().and_then(|_| project.load(origin).entry);
            let bytes = generated.value.map(String::into_bytes);
            return Rendered {
                bytes,
                entry,
                sources: generated.sources,
                reports: generated.reports,
            };
        }
        let loaded = project.load(origin);
        let bytes = loaded.signature.map(|signature| match self.emit {
            Emit::Rts0 => signature.rts0(),
            Emit::LlvmIr => signature.llvm_ir().into(),
            Emit::D3d12 => signature.d3d12_header(&prefix).into(),
            _ => signature.container(),
        });
        let entry = loaded.entry.filter(|_| self.emit.naming().is_some());
        Rendered { bytes, entry, sources: loaded.sources, reports: loaded.reports }
    }

    /// Warns of files that could not be included together.
    fn same_names(
        &self,
        project: &Project,
        members: &[Member],
        results: &[Rendered],
    ) -> Vec<Report> {
        let Some(language) = self.emit.naming() else { return Vec::new() };
        let mut prefixes = Prefixes::new(language);
        let clash = |(member, rendered): (&Member, &Rendered)| {
            let entry = rendered.entry.as_ref()?;
            let prefix = self.prefix(project, &member.origin);
            entry.options().leveled(prefixes.add(&prefix, entry.signature()?, entry.location())?)
        };
        members.iter().zip(results).filter_map(clash).collect()
    }

    fn write(&self, console: &mut Console, products: &[Product]) -> Outcome {
        let mut files = Vec::new();
        let mut rules = String::new();
        for Product { path, bytes, sources, input } in products {
            let mut file = Output::new(path, bytes);
            // A blob may replace its input, being the same signature in another form.
            if let Some(input) = input.as_ref().filter(|_| !self.emit.is_text()) {
                file = file.may_convert(input);
            }
            files.push(file);
            if self.depfile.is_some() {
                let sources: Vec<&Path> = sources.iter().map(PathBuf::as_path).collect();
                rules += &self.depfile_format.entry(console, path, &sources)?;
            }
        }
        if let Some(path) = &self.depfile {
            files.push(Output::new(path, rules.as_bytes()));
        }
        let folders = products.iter().filter_map(|it| it.path.parent());
        for folder in folders.filter(|_| self.out_dir.is_some()) {
            fs::create_dir_all(folder)
                .map_err(|error| output::cannot_write(console, folder, &error))?;
        }
        output::write_all(console, &files)
    }

    fn orphans(&self, origins: &[Origin], products: &[Product]) -> Vec<Report> {
        let Some(out_dir) = &self.out_dir else { return Vec::new() };
        let sources = Sources::new(origins, products.iter().filter_map(|it| it.input.as_deref()));
        let report = |path: PathBuf| {
            let message = "the file was generated, but its source is gone; delete it";
            Diagnostic::new(Code::Stale, Source::opaque(path).whole(), message)
        };
        sources.orphans(out_dir, |name| self.emit.stem_of(name)).into_iter().map(report).collect()
    }

    fn staleness(&self, Product { path, bytes, .. }: &Product) -> Option<Report> {
        // Version control may have given a text file other line ends.
        let counts = |byte: &&u8| **byte != b'\r' || !self.emit.is_text();
        let problem = match Input::read(path) {
            Ok(saved) if saved.bytes.iter().filter(counts).eq(bytes) => return None,
            Ok(_) => "the file is out of date".to_owned(),
            Err(report) => report.message,
        };
        Some(Diagnostic::new(
            Code::Stale,
            Source::opaque(path).whole(),
            format!("{problem}; run this again without `--check`"),
        ))
    }
}
