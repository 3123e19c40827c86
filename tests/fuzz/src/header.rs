//! A store of files with one header.

use rootsig_fs::{Files, Overlay};

/// No file but `a.hlsli`, with these bytes.
pub fn one_header(bytes: &[u8]) -> Files {
    let files = Files::in_memory();
    let mut overlay = Overlay::default();
    overlay.insert(files.id("a.hlsli".as_ref()), bytes.into());
    files.with_overlay(overlay)
}
