//! Direct3D's structs to a blob, by the shared library and by vkd3d's. `serialize.c` times them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::library::{COUNTED_PASSES, count_instructions, read_corpus};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const VKD3D_HEADERS: &str = "/usr/include/vkd3d";

pub fn beside_vkd3d(folder: &Path, corpus: &Path) {
    if !Path::new(VKD3D_HEADERS).is_dir() {
        return println!("  not measured, which needs libvkd3d-dev and cc");
    }
    let program = build(folder);
    let blobs = write_blobs(folder, corpus);
    succeed(Command::new(&program).args(["time", "2000"]).args(&blobs));

    for serializer in ["rootsig", "vkd3d"] {
        let count = |passes: usize| {
            let mut command = Command::new(&program);
            count_instructions(folder, command.args([serializer, &passes.to_string()]).args(&blobs))
        };
        let Some((with, without)) = count(COUNTED_PASSES).zip(count(0)) else {
            return println!("  instructions were not counted, which needs valgrind");
        };
        let each = (with - without) / (COUNTED_PASSES * blobs.len());
        println!("  {serializer}: {each} instructions each");
    }
}

fn build(folder: &Path) -> PathBuf {
    // As in the archive. Beside an rlib, it would get no link-time optimization.
    let release =
        "rustc --quiet --locked --profile release-lto --package rootsig-capi --crate-type cdylib";
    succeed(Command::new(env!("CARGO")).args(release.split(' ')).current_dir(CHECKOUT));
    let library = Path::new(env!("CARGO_BIN_EXE_rootsig")).with_file_name("librootsig_capi.so");
    let program = folder.join("serialize");
    succeed(
        Command::new("cc")
            .args(["-O2", "-Icrates/rootsig-capi/include", "-Itests/peers", "-I", VKD3D_HEADERS])
            .args(["tests/benches/speed/serialize.c", "tests/peers/vkd3d_blob.c"])
            .arg(library)
            .args(["-lvkd3d", "-o"])
            .arg(&program)
            .current_dir(CHECKOUT),
    );
    program
}

/// A file for each of the corpus's signatures whose version vkd3d has.
fn write_blobs(folder: &Path, corpus: &Path) -> Vec<PathBuf> {
    let signatures = read_corpus(corpus).into_iter().map(|case| case.signature());
    let write = |(index, signature): (usize, rootsig::RootSignature)| {
        let path = folder.join(format!("{index}.bin"));
        fs::write(&path, signature.container()).expect("the folder is writable");
        path
    };
    signatures.filter(|it| it.version() <= rootsig::Version::V1_1).enumerate().map(write).collect()
}

fn succeed(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{:?}: {status}", command.get_program());
}
