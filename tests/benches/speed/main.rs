//! Measures rootsig beside its baselines. `docs/performance.md` has the figures.
//!
//! `cargo bench --bench speed -- [NAME…] [--corpus FILE] [--peer PROGRAM] [--header FILE]`
//!
//! The names are `library`, `serialize`, `process`, `tree`, `list`, `scaling` and `verify`; without
//! any, all are run.

#![allow(clippy::disallowed_methods, reason = "these files are no run's inputs or outputs")]

mod library;
mod processes;
mod serialize;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// The measurements to make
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
    let measurements: [(&str, &dyn Fn()); 7] = [
        ("library", &|| {
            library::text_to_rts0(folder, &arguments.corpus, arguments.peer.as_deref())
        }),
        ("serialize", &|| serialize::beside_vkd3d(folder, &arguments.corpus)),
        ("process", &|| processes::one_compile(folder, &header)),
        ("tree", &|| processes::check_tree(folder, &header)),
        ("list", &|| processes::list_tree(folder)),
        ("scaling", &|| processes::scaling(folder)),
        ("verify", &|| processes::verify(folder)),
    ];
    for (name, measure) in measurements {
        if arguments.names.is_empty() || arguments.names.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            measure();
        }
    }
}
