//! A text file's bytes to a source.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Code, Diagnostic, Report, Source};
use crate::limits::MAX_FILE_BYTES;

/// What some programs leave after a text: NULs, or the Ctrl-Z that ends a file under DOS.
const PADDING: [char; 2] = ['\0', '\u{1a}'];

impl Source {
    /// A source from a text file's bytes: UTF-8, or UTF-16 with a byte order mark.
    /// Bytes in a legacy encoding become U+FFFD, which is harmless in comments.
    pub fn decode(
        path: impl Into<PathBuf>,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<Arc<Self>, Box<Report>> {
        let path = path.into();
        let bytes = bytes.into();
        let (text, _, has_legacy_bytes) = encoding_rs::UTF_8.decode(&bytes);
        let mut text = match text {
            // The usual file is its own text, and need not be copied.
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).expect("it was just decoded")
            }
            text => text.into_owned(),
        };
        text.truncate(text.trim_end_matches(PADDING).len());
        Self::check_size(&path, text.len())?;
        if memchr::memchr(0, text.as_bytes()).is_some() {
            let message = "the file holds NUL bytes; \
                           if it is UTF-16 or UTF-32 text, save it as UTF-8, or as UTF-16 with a BOM";
            let place = Self::opaque(path).whole();
            return Err(Box::new(Diagnostic::new(Code::Encoding, place, message)));
        }
        Ok(Self::build(path, Some(text), has_legacy_bytes))
    }

    /// Refuses a file of more than [`MAX_FILE_BYTES`].
    #[doc(hidden)]
    pub fn check_size(path: &Path, bytes: usize) -> Result<(), Box<Report>> {
        if bytes <= MAX_FILE_BYTES {
            return Ok(());
        }
        let message = format!("the file exceeds the limit of {} MiB", MAX_FILE_BYTES >> 20);
        Err(Box::new(Diagnostic::new(Code::Limit, Self::opaque(path).whole(), message)))
    }
}
