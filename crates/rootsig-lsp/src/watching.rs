//! Asks the editor to tell when settings or sources change on disk.

use std::collections::BTreeSet;
use std::path::Path;

use gen_lsp_types::{
    DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher, GlobPattern,
    LspNotificationMethod, Registration, RegistrationParams, WatchKind,
};
use rootsig_input::{Form, Settings};

/// Headers that are shared with C++, which may be missing and then be made by a build.
const SHARED_HEADERS: [&str; 2] = ["h", "inc"];

#[derive(Default)]
pub(crate) struct Watching {
    extensions: BTreeSet<String>,
}

impl Watching {
    /// What to ask for at the start.
    pub fn begin(&mut self) -> RegistrationParams {
        let sources = Form::source_extensions().chain(SHARED_HEADERS);
        self.extensions.extend(sources.map(str::to_owned));
        let all: Vec<&str> = self.extensions.iter().map(String::as_str).collect();
        let globs = [format!("**/{}", Settings::FILE_NAME), format!("**/*.{{{}}}", all.join(","))];
        self.extensions.insert("toml".to_owned());
        let mut watchers = globs.map(|glob| watcher(glob, None)).to_vec();
        // Of a folder that is moved or deleted, an editor may tell only the folder's own path.
        let comes_or_goes = u32::from(WatchKind::Create) | u32::from(WatchKind::Delete);
        watchers.push(watcher("**/*".to_owned(), Some(WatchKind::Custom(comes_or_goes))));
        RegistrationParams::new(vec![registration("files", watchers)])
    }

    /// Whether a path has one of the extensions that were asked for.
    pub fn has_extension_of(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        self.extensions.iter().any(|it| name.ends_with(&format!(".{}", it.to_lowercase())))
    }

    /// What to ask for besides, if any of these extensions is new.
    pub fn widen(&mut self, extensions: &BTreeSet<String>) -> Option<RegistrationParams> {
        // A glob has no way to quote its own marks.
        let is_plain = |it: &&String| it.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        let new: Vec<String> =
            extensions.difference(&self.extensions).filter(is_plain).cloned().collect();
        let registrations: Vec<_> = new
            .iter()
            .map(|it| registration(&format!("*.{it}"), vec![watcher(format!("**/*.{it}"), None)]))
            .collect();
        self.extensions.extend(new);
        (!registrations.is_empty()).then(|| RegistrationParams::new(registrations))
    }
}

fn watcher(glob: String, kind: Option<WatchKind>) -> FileSystemWatcher {
    FileSystemWatcher::new(GlobPattern::Pattern(glob), kind)
}

fn registration(id: &str, watchers: Vec<FileSystemWatcher>) -> Registration {
    let options = DidChangeWatchedFilesRegistrationOptions::new(watchers);
    Registration {
        id: id.to_owned(),
        method: LspNotificationMethod::WorkspaceDidChangeWatchedFiles.into(),
        register_options: serde_json::to_value(options).ok(),
    }
}
