//! Fills `corpus/TARGET` with seeds for each target, made from the fixtures.

mod arrays;

use std::fs;
use std::path::Path;

use rootsig::container::Container;
use rootsig::{RootSignature, Version};
use rootsig_fuzz::STAGE_BREAK;

const FUZZ: &str = env!("CARGO_MANIFEST_DIR");

fn main() {
    let texts = texts();
    let signatures: Vec<RootSignature> = texts.iter().flat_map(|it| in_each_version(it)).collect();
    let in_form = |write: fn(&RootSignature) -> String| signatures.iter().map(write);
    let rts0 = || signatures.iter().map(RootSignature::rts0);
    write("text", &texts);
    write("binary", rts0().chain(signatures.iter().map(RootSignature::container)));
    write("serialize", rts0());
    write("dump", in_form(|it| it.dump()));
    write("llvm_ir", in_form(|it| it.llvm_ir()));
    write("json", in_form(|it| it.json()));

    let sources = sources();
    write("hlsl", &sources);
    write("declarations", &sources);

    let dxil = fixtures("dxil");
    let fxc = fixtures("dxbc");
    write("bitcode", parts(&dxil, &[b"STAT", b"DXIL"]));
    write("rdat", parts(&dxil, &[b"RDAT"]));
    write("fxc", fxc.iter().chain(&parts(&fxc, &[b"SHEX", b"SHDR"])));
    write("shader", &dxil);

    let stages: Vec<_> = dxil.iter().chain(&fxc).filter(|it| it.len() < 4096).collect();
    let pairs = stages.windows(2).map(|it| [it[1], STAGE_BREAK, it[0]].concat());
    write("linkage", pairs.chain(fixtures("hlsl")));
    write("settings", fixtures("toml").into_iter().chain(settings_in_manual()));

    let small = || signatures.iter().filter(|it| it.elements().len() <= 4).take(12);
    let blobs = small().flat_map(|it| [it.container(), it.rts0()]).chain(fixtures("dxbc"));
    let headers = small().map(|it| it.c_header("seed"));
    write("c_arrays", headers.chain(blobs.flat_map(|blob| arrays::headers(&blob))));
}

fn write(target: &str, seeds: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let folder = Path::new(FUZZ).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    let mut count = 0;
    for seed in seeds {
        fs::write(folder.join(format!("seed-{count}")), seed).unwrap();
        count += 1;
    }
    assert!(count > 0, "there is no seed for {target}");
    println!("{count:4} for {target}");
}

/// The contents of each fixture with this extension.
fn fixtures(extension: &str) -> Vec<Vec<u8>> {
    let pattern = format!("{}/../../fixtures/**/*.{extension}", glob::Pattern::escape(FUZZ));
    glob::glob(&pattern).unwrap().map(|path| fs::read(path.unwrap()).unwrap()).collect()
}

fn settings_in_manual() -> Vec<Vec<u8>> {
    let pages =
        ["checking", "generated", "projects"].map(|it| format!("{FUZZ}/../../docs/{it}.md"));
    let text = pages.map(|it| fs::read_to_string(it).unwrap()).concat();
    text.split("```").filter_map(|it| Some(it.strip_prefix("toml")?.into())).collect()
}

/// Signatures as text, with mistakes and without.
fn texts() -> Vec<String> {
    let recorded =
        fs::read_to_string(Path::new(FUZZ).join("../../fixtures/recorded.jsonl")).unwrap();
    let recorded = recorded.lines().map(|line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        case["source"].as_str().unwrap().to_owned()
    });
    let files = fixtures("rootsig").into_iter().map(|it| String::from_utf8_lossy(&it).into_owned());
    recorded.chain(files).collect()
}

fn in_each_version(text: &str) -> impl Iterator<Item = RootSignature> {
    [Version::V1_0, Version::V1_1, Version::V1_2].into_iter().filter_map(|version| {
        let mut options = rootsig::Options::default();
        options.target = Some(version);
        rootsig::compile(text, &options).ok()
    })
}

/// Each HLSL file as it is, and with its first half as the header that the targets offer.
fn sources() -> Vec<Vec<u8>> {
    let whole = [fixtures("hlsl"), fixtures("hlsli")].concat();
    let halves = whole.iter().map(|source| {
        let line_end = source[..source.len() / 2].iter().rposition(|&byte| byte == b'\n');
        let (header, rest) = source.split_at(line_end.unwrap_or(0));
        [b"#include \"a.hlsli\"", rest, b"\x0c", header, b"\x0c", source].concat()
    });
    halves.chain(whole.iter().cloned()).collect()
}

/// The parts with these names. Alone, one can change its length and still be read.
fn parts(shaders: &[Vec<u8>], names: &[&[u8; 4]]) -> Vec<Vec<u8>> {
    let all = shaders.iter().flat_map(|bytes| Container::parse(bytes).unwrap().parts);
    all.filter(|part| names.contains(&&part.name)).map(|part| part.data.to_vec()).collect()
}
