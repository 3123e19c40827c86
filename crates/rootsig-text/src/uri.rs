//! Paths as URIs, for SARIF and for editors.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A `file:` URI for a path with a root, and a relative reference for any other.
pub fn from_path(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    let slashed = rootsig_fs::portable(path);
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
