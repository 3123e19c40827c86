//! Paths as other programs take them: in depfiles, in SARIF and in editors.
//!
//! Not by the `url` crate, which brings in ICU, refuses the relative paths that SARIF needs, and has
//! no paths in WebAssembly.

use std::path::{Component, Path, Prefix};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A `file:` URI for a path with a root, and a relative reference for any other.
pub fn from_path(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    let slashed = portable(path);
    let encode = |text: &str| percent_encode(text.as_bytes(), ESCAPED).to_string();
    match slashed.as_bytes() {
        _ if !path.has_root() => encode(&slashed),
        // A share on a server begins with its own two slashes.
        [b'/', b'/', ..] => format!("file:{}", encode(&slashed)),
        [b'/', b'a'..=b'z' | b'A'..=b'Z', b':', ..] => {
            format!("file://{}{}", &slashed[..3], encode(&slashed[3..]))
        }
        [b'/', ..] => format!("file://{}", encode(&slashed)),
        _ => format!("file:///{}{}", &slashed[..2], encode(&slashed[2..])),
    }
}

/// A path as other programs take it: with `/`, and on Windows without `\\?\`. What is not Unicode
/// becomes U+FFFD.
pub fn portable(path: &Path) -> String {
    let text = path.to_string_lossy();
    if !cfg!(windows) {
        return text.into_owned();
    }
    let slashed = text.replace('\\', "/");
    match path.components().next() {
        Some(Component::Prefix(prefix)) => match prefix.kind() {
            Prefix::VerbatimDisk(_) => slashed["//?/".len()..].to_owned(),
            Prefix::VerbatimUNC(..) => format!("/{}", &slashed["//?/UNC".len()..]),
            _ => slashed,
        },
        _ => slashed,
    }
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn verbatim_paths_become_plain() {
        for (path, plain) in [
            (r"\\?\C:\game\a.hlsl", "C:/game/a.hlsl"),
            (r"\\?\UNC\build\shaders\a.hlsl", "//build/shaders/a.hlsl"),
            (r"\\build\shaders\a.hlsl", "//build/shaders/a.hlsl"),
            (r"sub\a.hlsl", "sub/a.hlsl"),
        ] {
            assert_eq!(portable(Path::new(path)), plain);
        }
    }
}
