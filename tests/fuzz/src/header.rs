//! A file system with one header.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use rootsig_hlsl::FileSystem;

const HEADER: &str = "a.hlsli";

/// The bytes of `a.hlsli`.
pub struct OneHeader(pub Vec<u8>);

impl FileSystem for OneHeader {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.identity(path).map(|_| self.0.clone()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn names_in(&self, _: &Path) -> Vec<OsString> {
        vec![HEADER.into()]
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        path.ends_with(HEADER).then(|| HEADER.into())
    }
}
