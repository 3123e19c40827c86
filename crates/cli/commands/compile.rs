//! `rootsig compile`

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rootsig::RootSignature;
use rootsig::container::{Container, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};

use super::Run;
use crate::arguments::{ManyInputs, Reading, identifier};
use crate::console::Console;
use crate::session::{Job, Session};
use crate::{Failure, Outcome, depfile, output, overwrite, walk};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rootsig compile blur.hlsl -o blur.rs.bin
  rootsig compile common.hlsli -E MESH_RS -I sdk -D SKINNED --compat dxc -o mesh.rs.bin
  rootsig compile -s 'CBV(b0), SRV(t0)' --emit c --prefix blur
  rootsig compile shaders/*.hlsl --emit c --out-dir generated --check")]
pub struct Compile {
    #[command(flatten)]
    inputs: ManyInputs,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,

    /// Write a file for each input into DIR, named as the input is, with the extension for KIND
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
        ["bin", "rts0", "ll", "h", "rs"][self as usize]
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
        let session = Session::new(&self.reading);
        let jobs = session.jobs(console, self.inputs.origins())?;
        let paths = self.output_paths(&jobs)?;
        let mut products = Vec::with_capacity(jobs.len());
        walk::in_parallel(
            &jobs,
            |job| self.compile(&session, job),
            |_, (product, reports)| {
                console.report_all(&reports);
                products.push(product);
            },
        );
        let products: Vec<Product> =
            products.into_iter().collect::<Option<_>>().ok_or(Failure::Reported)?;
        let mut files: Vec<(&Path, &[u8])> =
            paths.iter().zip(&products).map(|(path, it)| (&**path, &*it.bytes)).collect();
        if self.check {
            let stale: Vec<Report> =
                files.iter().filter_map(|&(path, bytes)| self.staleness(path, bytes)).collect();
            console.report_all(&stale);
            return if stale.is_empty() { Ok(()) } else { Err(Failure::Reported) };
        }

        let mut rules = String::new();
        for (path, product) in paths.iter().zip(&products) {
            let sources: Vec<&Path> = product.sources.iter().map(PathBuf::as_path).collect();
            let is_conversion = || !self.emit.is_text() && holds_only_a_signature(path);
            overwrite::refuse(path, &sources)
                .or_else(|refusal| is_conversion().then_some(()).ok_or(refusal))?;
            if let Some(depfile) = &self.depfile {
                overwrite::refuse(depfile, &sources)?;
                rules += &depfile::rule(console, &[path], &sources)?;
            }
        }
        files.extend(self.depfile.as_deref().map(|path| (path, rules.as_bytes())));
        if let Some(folder) = &self.out_dir {
            fs::create_dir_all(folder)
                .map_err(|error| output::cannot_write(console, folder, &error))?;
        }
        output::write_all(console, &files)
    }
}

impl Compile {
    /// Where each input's result goes, with `-` for standard output.
    fn output_paths(&self, jobs: &[Job]) -> Outcome<Vec<PathBuf>> {
        let usage = |message: &str| Failure::Usage(message.to_owned());
        let Some(folder) = &self.out_dir else {
            let path = self.output.clone().unwrap_or_else(|| "-".into());
            return match jobs.len() {
                2.. => Err(usage("several inputs need `--out-dir`")),
                _ if output::is_stdout(&path) && (self.check || self.depfile.is_some()) => {
                    Err(usage("`--check` and `--depfile` need an output file; name one with `-o`"))
                }
                _ => Ok(vec![path]),
            };
        };
        // Names that differ only in case are one file on Windows, so they are refused everywhere.
        let mut taken: HashMap<String, &Path> = HashMap::new();
        let mut paths = Vec::with_capacity(jobs.len());
        for job in jobs {
            let named =
                job.origin.path().and_then(|input| Some((input, Path::new(input.file_name()?))));
            let (input, name) = named.ok_or_else(|| {
                usage("`--out-dir` names outputs after files, so it takes only files")
            })?;
            let path = folder.join(name.with_extension(self.emit.extension()));
            if let Some(earlier) = taken.insert(path.to_string_lossy().to_lowercase(), input) {
                let [earlier, input, path] = [earlier, input, &path].map(Path::display);
                return Err(usage(&format!(
                    "`{earlier}` and `{input}` would both be written to `{path}`"
                )));
            }
            paths.push(path);
        }
        Ok(paths)
    }

    fn compile(&self, session: &Session, job: &Job) -> (Option<Product>, Vec<Report>) {
        let loaded = match session.load(job) {
            Ok(loaded) => loaded,
            Err(report) => return (None, vec![*report]),
        };
        let headers = loaded.headers.iter().map(|header| header.path());
        let sources = job
            .origin
            .path()
            .into_iter()
            .chain(headers)
            .chain(job.config.as_deref())
            .map(Path::to_owned)
            .collect();
        (
            loaded
                .signature
                .map(|signature| Product { bytes: self.render(&signature, job), sources }),
            loaded.reports,
        )
    }

    fn render(&self, signature: &RootSignature, job: &Job) -> Vec<u8> {
        let stem =
            job.origin.path().and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let prefix = match (&self.prefix, &self.reading.entry, &self.out_dir) {
            (Some(prefix), _, Some(_)) => format!("{prefix}_{stem}"),
            (Some(name), _, None) | (None, Some(name), None) => name.clone(),
            (None, ..) => stem.into_owned(),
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
        let problem = match fs::read(path) {
            Ok(saved) if saved.iter().filter(counts).eq(bytes) => return None,
            Ok(_) => "the file is out of date".to_owned(),
            Err(error) => format!("the file cannot be read: {error}"),
        };
        Some(Diagnostic::new(
            Code::Stale,
            Source::opaque(path).whole(),
            format!("{problem}; run this again without `--check`"),
        ))
    }
}

/// Whether a file is a blob, which loses nothing by being converted in place.
fn holds_only_a_signature(path: &Path) -> bool {
    let is_blob = |bytes: Vec<u8>| match Container::parse(&bytes) {
        Ok(container) => container.parts.iter().all(|part| part.name == Part::RTS0),
        Err(_) => rootsig::read::rts0(&bytes, &Default::default()).is_ok(),
    };
    fs::read(path).is_ok_and(is_blob)
}
