//! Reading every form, and writing it back.

mod arrays;
mod bad_binaries;
mod bad_texts;
mod convert;
mod decompile;
mod diff;
mod explain;
mod fmt;
mod forms;
pub mod generate;
mod labels;
mod named;
mod peers;
mod picture;
mod properties;
mod stored;
mod versions;

use rootsig::{Compat, Options, Version};

use crate::support::Folder;

const VERSIONS: [Version; 3] = [Version::V1_0, Version::V1_1, Version::V1_2];

fn options(target: Version, compat: Compat) -> Options {
    let mut options = Options::default();
    (options.target, options.compat) = (Some(target), compat);
    options
}

/// The RTS0 of text, under LLVM's defaults.
fn rts0(text: &str, version: Version) -> Vec<u8> {
    rootsig::compile(text, &options(version, Compat::Llvm)).unwrap().rts0()
}

/// A binary, from its words.
fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// What a command that succeeds prints for signature text.
#[track_caller]
fn print(command: &str, text: &str) -> String {
    Folder::new().rootsig(&[command, "-s", text]).succeeds().text().to_owned()
}

/// The errors, a line each, that keep a file from being read.
#[track_caller]
fn errors(name: &str, contents: impl AsRef<[u8]>) -> String {
    let folder = Folder::new().with(name, contents);
    let run = folder.rootsig(&["dump", name, "--message-format", "short"]).exits(1);
    assert_eq!(run.text(), "");
    run.stderr
}

/// Text as UTF-16, after a byte order mark.
fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}
