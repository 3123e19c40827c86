//! Measures rootsig beside its baselines. `docs/performance.md` has the figures.
//!
//! `cargo bench --profile release-lto --bench speed -- --help` lists its arguments.

#![allow(clippy::disallowed_methods, reason = "these files are no run's inputs or outputs")]

mod library;
mod processes;
mod serialize;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// The measurements to make [default: library serialize process tree engine list mistakes scaling verify]
    names: Vec<String>,

    /// Signatures: a JSON object with `source` and `version` on each line
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/recorded.jsonl"))]
    corpus: PathBuf,

    /// A program to run beside the library, as `PROGRAM bench`, with the corpus as its input
    #[arg(long)]
    peer: Option<PathBuf>,

    /// A large header whose one signature is a macro, in place of a generated one
    #[arg(long)]
    header: Option<PathBuf>,

    /// A folder of an engine's shaders, to check whole
    #[arg(long)]
    engine: Option<PathBuf>,

    /// The rootsig to run, such as a release archive's
    #[arg(long, default_value = env!("CARGO_BIN_EXE_rootsig"))]
    program: PathBuf,

    /// Only compile the corpus this many times, for callgrind to watch
    #[arg(long, hide = true)]
    passes: Option<usize>,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    if let Some(passes) = arguments.passes {
        return library::compile_repeatedly(&library::read_corpus(&arguments.corpus), passes);
    }
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    let folder: &Path = scratch.path();
    let header = processes::large_header(folder, arguments.header.as_deref());
    let rootsig = &std::path::absolute(&arguments.program).expect("the program's path is valid");
    let measurements: [(&str, &dyn Fn()); 9] = [
        ("library", &|| {
            library::text_to_rts0(folder, &arguments.corpus, arguments.peer.as_deref())
        }),
        ("serialize", &|| serialize::beside_vkd3d(folder, &arguments.corpus)),
        ("process", &|| processes::one_compile(rootsig, folder, &header)),
        ("tree", &|| processes::check_tree(rootsig, folder, &header)),
        ("engine", &|| match &arguments.engine {
            Some(shaders) => processes::check_engine(rootsig, shaders),
            None => println!("  not measured, which needs --engine"),
        }),
        ("mistakes", &|| processes::shared_mistakes(rootsig, folder)),
        ("list", &|| processes::list_tree(rootsig, folder)),
        ("scaling", &|| processes::scaling(rootsig, folder)),
        ("verify", &|| processes::verify(rootsig, folder)),
    ];
    for (name, measure) in measurements {
        if arguments.names.is_empty() || arguments.names.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            measure();
        }
    }
}
