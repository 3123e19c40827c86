//! Keeps what is known of headers from one finder to the next.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rootsig::diagnostic::Source;
use rustc_hash::FxHashMap;

use crate::source::file::File;

/// What [finders](crate::Finder::with_cache) have worked out from each header. A header is still
/// read each time, and what is kept counts only while its text is the same. Clones share it.
#[derive(Clone, Default)]
pub struct HeaderCache(Arc<Mutex<FxHashMap<PathBuf, Arc<File>>>>);

impl HeaderCache {
    pub(crate) fn file(&self, source: Arc<Source>) -> Arc<File> {
        let files = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = files().get(source.path()).cloned();
        let is_current = |file: &Arc<File>| {
            file.source.text() == source.text()
                && file.source.has_legacy_bytes() == source.has_legacy_bytes()
        };
        kept.filter(is_current).unwrap_or_else(|| {
            let file = Arc::new(File::new(source));
            files().insert(file.source.path().to_owned(), Arc::clone(&file));
            file
        })
    }
}

impl fmt::Debug for HeaderCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("HeaderCache").finish_non_exhaustive()
    }
}
