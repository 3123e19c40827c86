//! `rootsig compile`

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rootsig::RootSignature;
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_input::{Input, Loaded, Member, Origin};
use rootsig_text::count;

use super::Run;
use crate::arguments::{ManyInputs, Reading, identifier};
use crate::console::Console;
use crate::output::Output;
use crate::{Failure, Outcome, depfile, output, progress};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig compile blur.hlsl -o blur.rs.bin
  rootsig compile common.hlsli -E MESH_RS -I sdk -D SKINNED --compat dxc -o mesh.rs.bin
  rootsig compile -s \"CBV(b0), SRV(t0)\" --emit c --prefix blur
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

    /// How names in C and Rust begin [default: the name after -E, or else the input's]; with --out-dir the input's name follows it
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    prefix: Option<String>,

    /// Also write the files that were read, for Make or Ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,

    /// Write nothing, and fail if the output on disk is not what would be written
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
}

impl Emit {
    fn extension(self) -> &'static str {
        match self {
            Self::Container => "bin",
            Self::Rts0 => "rts0",
            Self::LlvmIr => "ll",
            Self::C => "h",
            Self::Rust => "rs",
        }
    }

    fn is_text(self) -> bool {
        !matches!(self, Self::Container | Self::Rts0)
    }
}

/// What one input gave.
struct Product {
    bytes: Vec<u8>,
    /// The files that it was made from.
    sources: Vec<PathBuf>,
}

impl Run for Compile {
    fn run(self, console: &mut Console) -> Outcome {
        let origins = self.inputs.origins();
        self.check_usage(&origins)?;
        if let (None, Some(folder)) = (&self.out_dir, origins[0].path().filter(|it| it.is_dir())) {
            let message = "this is a folder, whose results need `--out-dir`";
            let place = Source::opaque(folder).whole();
            return Err(console.fail(&Diagnostic::new(Code::Io, place, message)));
        }
        let project = self.reading.project();
        let finish = |member: &Member, loaded: Loaded| {
            let bytes = loaded.signature.map(|signature| self.render(&signature, &member.origin));
            (bytes.map(|bytes| Product { bytes, sources: loaded.sources }), loaded.reports)
        };
        let batch = progress::shown(|progress| project.load_all(&origins, progress, finish));
        console.pass(&batch.reports)?;
        let (members, results): (Vec<Member>, Vec<_>) = batch.results.into_iter().unzip();
        let paths = self.output_paths(&members)?;
        let (products, reports): (Vec<Option<Product>>, Vec<Vec<Report>>) =
            results.into_iter().unzip();
        let products: Vec<Product> =
            console.conclude(&reports.concat(), products.into_iter().collect())?;
        if products.is_empty() {
            let place = Source::opaque(origins[0].path().unwrap_or(Path::new(""))).whole();
            let message = "no file in the folder has a root signature to compile";
            return Err(console.fail(&Diagnostic::new(Code::NoSignature, place, message)));
        }
        if batch.skipped > 0 {
            let skipped = count(batch.skipped, "file");
            console.remark(&format!("skipped {skipped}: headers, or without such a signature"));
        }
        if self.check {
            let outputs = paths.iter().zip(&products);
            let stale: Vec<Report> =
                outputs.filter_map(|(path, it)| self.staleness(path, &it.bytes)).collect();
            console.report_all(&stale);
            return if stale.is_empty() { Ok(()) } else { Err(Failure::Reported) };
        }

        let mut files = Vec::new();
        let mut rules = String::new();
        for ((path, product), member) in paths.iter().zip(&products).zip(&members) {
            let mut file = Output::new(path, &product.bytes).made_from(&product.sources);
            if !self.emit.is_text() {
                file = file.may_convert(member.origin.path().unwrap_or(Path::new("-")));
            }
            files.push(file);
            if self.depfile.is_some() {
                let sources: Vec<&Path> = product.sources.iter().map(PathBuf::as_path).collect();
                rules += &depfile::rule(console, &[path], &sources)?;
            }
        }
        if let Some(path) = &self.depfile {
            let sources = products.first().map_or(&[][..], |it| &it.sources);
            files.push(Output::new(path, rules.as_bytes()).made_from(sources));
        }
        for folder in
            paths.iter().filter_map(|path| path.parent()).filter(|_| self.out_dir.is_some())
        {
            fs::create_dir_all(folder)
                .map_err(|error| output::cannot_write(console, folder, &error))?;
        }
        output::write_all(console, &files)
    }
}

impl Compile {
    fn check_usage(&self, origins: &[Origin]) -> Outcome {
        let goes_to_stdout = self.output.as_deref().is_none_or(output::is_stdout);
        let problem = match self.out_dir {
            Some(_) if origins.iter().any(|origin| origin.path().is_none()) => {
                "`--out-dir` names outputs after files, so it takes only files and folders"
            }
            None if origins.len() > 1 => "several inputs need `--out-dir`",
            None if goes_to_stdout && (self.check || self.depfile.is_some()) => {
                "`--check` and `--depfile` need an output file; name one with `-o`"
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(problem.to_owned()))
    }

    /// Where each input's result goes, with `-` for standard output.
    fn output_paths(&self, members: &[Member]) -> Outcome<Vec<PathBuf>> {
        let Some(folder) = &self.out_dir else {
            return Ok(vec![self.output.clone().unwrap_or_else(|| "-".into())]);
        };
        // Names that differ only in case are one file on Windows, so they are refused everywhere.
        let mut taken: HashMap<String, &Path> = HashMap::new();
        let mut paths = Vec::with_capacity(members.len());
        for Member { origin, within_folder, .. } in members {
            let subfolder =
                within_folder.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
            let mut name = stem(origin);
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

    fn render(&self, signature: &RootSignature, origin: &Origin) -> Vec<u8> {
        let stem = stem(origin).to_string_lossy().into_owned();
        let name = origin.name().or(self.reading.entry.as_deref());
        let prefix = match (&self.prefix, &self.out_dir) {
            (Some(prefix), Some(_)) => format!("{prefix}_{stem}"),
            (Some(prefix), None) => prefix.clone(),
            (None, Some(_)) => stem,
            (None, None) => name.map_or(stem, str::to_owned),
        };
        match self.emit {
            Emit::Container => signature.container(),
            Emit::Rts0 => signature.rts0(),
            Emit::LlvmIr => signature.llvm_ir().into(),
            Emit::C => signature.c_header(&prefix).into(),
            Emit::Rust => signature.rust_module(&prefix).into(),
        }
    }

    fn staleness(&self, path: &Path, bytes: &[u8]) -> Option<Report> {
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

/// What an input's output is named after: its file, and then any name after `#`.
fn stem(origin: &Origin) -> OsString {
    let mut stem = origin.path().and_then(Path::file_stem).unwrap_or_default().to_owned();
    if let Some(name) = origin.name() {
        stem.push(format!("_{}", name.replace(':', "_")));
    }
    stem
}
