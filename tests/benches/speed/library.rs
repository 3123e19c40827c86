//! Text to RTS0, in process.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rootsig::{Options, RootSignature};
use serde_json::Value;

pub const COUNTED_PASSES: usize = 20;

pub struct Case {
    line: String,
    source: String,
    options: Options,
}

impl Case {
    pub fn signature(&self) -> RootSignature {
        rootsig::compile(&self.source, &self.options).expect("it compiled before")
    }
}

/// The signatures in the corpus that compile.
pub fn read_corpus(path: &Path) -> Vec<Case> {
    let case = |line: &str| {
        let row: Value = serde_json::from_str(line).expect("each line of the corpus is JSON");
        let mut options = Options::default();
        options.target = row["version"].as_str().and_then(|version| version.parse().ok());
        Case {
            line: line.to_owned(),
            source: row["source"].as_str().expect("each line has a source").to_owned(),
            options,
        }
    };
    let text = fs::read_to_string(path).expect("the corpus can be read");
    text.lines()
        .map(case)
        .filter(|case| rootsig::compile(&case.source, &case.options).is_ok())
        .collect()
}

pub fn compile_repeatedly(cases: &[Case], passes: usize) {
    for case in std::iter::repeat_n(cases, passes).flatten() {
        black_box(
            rootsig::compile(black_box(&case.source), &case.options)
                .map(|signature| signature.rts0())
                .ok(),
        );
    }
}

pub fn text_to_rts0(folder: &Path, corpus: &Path, peer: Option<&Path>) {
    let cases = read_corpus(corpus);
    let bytes: usize = cases.iter().map(|case| case.source.len()).sum();
    println!("  {} signatures, of {} bytes on average", cases.len(), bytes / cases.len());

    let start = Instant::now();
    let pass = || {
        let before = Instant::now();
        compile_repeatedly(&cases, 1);
        (start.elapsed() < Duration::from_secs(2)).then(|| before.elapsed())
    };
    let best = std::iter::from_fn(pass).min().expect("a pass takes under two seconds");
    println!("  rootsig: {:.2?} each, in the best pass", best / cases.len() as u32);

    // The difference between two runs leaves out starting up and reading the corpus.
    match instructions(folder, corpus, COUNTED_PASSES).zip(instructions(folder, corpus, 0)) {
        Some((with, without)) => println!(
            "  rootsig: {} instructions each",
            (with - without) / (COUNTED_PASSES * cases.len())
        ),
        None => println!("  instructions were not counted, which needs valgrind"),
    }

    if let Some(peer) = peer {
        let input = folder.join("corpus.jsonl");
        fs::write(&input, cases.iter().map(|case| format!("{}\n", case.line)).collect::<String>())
            .expect("the folder is writable");
        let output = Command::new(peer)
            .arg("bench")
            .stdin(fs::File::open(input).expect("it was just written"))
            .output()
            .expect("the peer runs");
        print!(
            "  peer: {}{}",
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

fn instructions(folder: &Path, corpus: &Path, passes: usize) -> Option<usize> {
    let mut this = Command::new(std::env::current_exe().ok()?);
    count_instructions(
        folder,
        this.arg("--corpus").arg(corpus).args(["--passes", &passes.to_string()]),
    )
}

/// Those of a whole run. `None` without valgrind.
pub fn count_instructions(folder: &Path, command: &Command) -> Option<usize> {
    let mut valgrind = Command::new("valgrind");
    valgrind
        .arg("--tool=callgrind")
        .arg(format!("--callgrind-out-file={}", folder.join("callgrind.out").display()));
    valgrind.arg(command.get_program()).args(command.get_args());
    let log = String::from_utf8(valgrind.output().ok()?.stderr).ok()?;
    log.split_once("Collected : ")?.1.split_whitespace().next()?.parse().ok()
}
