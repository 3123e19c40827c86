//! Folders to files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::container::Container;
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::limits::MAX_TREE_FILES;
use rootsig::text::{nearest, quote};
use rootsig_fs::Files;

use super::origin::Origin;
use super::{Opened, Project};
use crate::config::{Pattern, Settings};
use crate::diagnosed::Fallible;
use crate::formats::Form;

/// Files that may have a shader's bytes as an array.
const C_EXTENSIONS: [&str; 13] =
    ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "c", "cc", "cpp", "cxx", "cppm", "ixx"];

/// One of a run's inputs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// The input.
    pub origin: Origin,
    /// For a file that was found in a folder rather than named, its path from that folder.
    pub within_folder: Option<PathBuf>,
}

impl Member {
    /// Whether it was asked for by name.
    pub(crate) fn is_named(&self) -> bool {
        self.within_folder.is_none()
    }
}

/// Whose lists of files to ignore count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ignored {
    /// `.gitignore`, `.ignore` and `.rootsigignore`.
    ByAny,
    /// The last of those alone.
    ByRootsig,
}

impl Project {
    /// The inputs, with each folder replaced by those of its files that are `wanted`, in sorted
    /// order; and errors for what could not be listed. Hidden files are left out, and so are those
    /// that are `ignored`.
    fn members(
        &self,
        origins: &[Origin],
        ignored: Ignored,
        wanted: impl Fn(&Path) -> bool,
    ) -> (Vec<Member>, Vec<Report>) {
        let mut members = Vec::new();
        let mut reports = Vec::new();
        for origin in origins {
            let Some(folder) = as_folder(origin) else {
                members.push(Member { origin: origin.clone(), within_folder: None });
                continue;
            };
            for file in files_under(self.files(), folder, ignored) {
                match file {
                    Ok(path) if wanted(&path) => {
                        let within = path.strip_prefix(plain(folder)).unwrap_or(&path).to_owned();
                        members.push(Member {
                            origin: Origin::File(path),
                            within_folder: Some(within),
                        });
                    }
                    Ok(_) => {}
                    Err(error) => {
                        let message = format!("cannot read all of the folder: {error}");
                        let place = Source::opaque(folder).whole();
                        reports.push(Diagnostic::new(Code::Io, place, message));
                    }
                }
            }
        }
        (members, reports)
    }

    /// The same for source files. If the settings of one cannot be read there are no members,
    /// since they would be checked wrongly.
    pub(crate) fn sources(&self, origins: &[Origin]) -> (Vec<Member>, Vec<Report>) {
        // Broken settings may add extensions, so they must not pass for none.
        let is_wanted = |path: &Path| self.is_source(path) || path.ends_with(Settings::FILE_NAME);
        let (mut members, mut reports) = self.members(origins, Ignored::ByAny, is_wanted);
        let mut broken = HashSet::new();
        for member in &members {
            if let Err(errors) = self.builds(member.origin.folder())
                && broken.insert(self.files().id(errors[0].place.source().path()))
            {
                reports.extend(errors);
            }
        }
        let is_source = |it: &Member| it.origin.path().is_some_and(|path| self.is_source(path));
        members.retain(|member| broken.is_empty() && (member.is_named() || is_source(member)));
        (members, reports)
    }

    /// The same for the files that may hold shaders. Git's rules for what to ignore count only for
    /// source, since compiled files are what they usually name.
    pub(crate) fn shader_members(&self, origins: &[Origin]) -> (Vec<Member>, Vec<Report>) {
        let (mut members, reports) =
            self.members(origins, Ignored::ByRootsig, |it| self.may_be_compiled(it));
        let (sources, _) = self.members(origins, Ignored::ByAny, |path| self.is_source(path));
        members.extend(sources.into_iter().filter(|member| !member.is_named()));
        (members, reports)
    }

    fn may_be_compiled(&self, path: &Path) -> bool {
        // A file that cannot be opened may be a container, and reading it will say what is wrong.
        !self.is_source(path)
            && (Form::of_path(path) == Some(Form::Container)
                || is_c(path)
                || self.files().starts_with(path, &Container::MAGIC).unwrap_or(true))
    }

    /// Whether a run over a folder would find a file, as source or compiled.
    pub(crate) fn is_found_in(&self, folder: &Path, path: &Path) -> bool {
        let folder = rootsig_fs::or_working_folder(folder);
        let list = || {
            let files = files_under(self.files(), folder, Ignored::ByAny).flatten();
            let sources = files.take(MAX_TREE_FILES).filter(|it| self.is_source(it));
            Arc::new(sources.map(|it| self.files().id(&it)).collect())
        };
        self.may_be_compiled(path)
            || self.found_sources.get(folder, list).contains(&self.files().id(path))
    }

    /// A C file in a folder counts for its arrays, even if it has a signature's text too.
    pub(crate) fn open_shader_member(&self, member: &Member) -> Fallible<Opened> {
        let origin = &member.origin;
        match origin {
            Origin::File(path) if !member.is_named() && is_c(path) && !self.is_source(path) => {
                let mut input = self.read(origin)?;
                input.form = input.form.or((!input.is_container()).then_some(Form::CArrays));
                Ok(self.opened(origin, self.analyze(input, &*self.builds_of(origin)?)?))
            }
            _ => self.open_keeping(origin, false),
        }
    }

    /// The files that a pattern of the settings matches.
    pub(crate) fn matching(&self, pattern: &Pattern) -> impl Iterator<Item = PathBuf> {
        let files = self.files_in(&pattern.folder);
        (0..files.len())
            .map(move |index| files[index].clone())
            .filter(|it| self.is_match(pattern, it))
    }

    /// Those under a folder, as far as the limit, whatever Git ignores.
    pub(crate) fn files_in(&self, folder: &Path) -> Arc<[PathBuf]> {
        let folder = rootsig_fs::or_working_folder(folder);
        let list = || {
            files_under(self.files(), folder, Ignored::ByRootsig)
                .flatten()
                .take(MAX_TREE_FILES)
                .collect()
        };
        self.listings.get(folder, list)
    }

    /// Adds to the error for a file that is not there the one beside it that may be meant.
    pub(super) fn with_likely_file(&self, mut error: Report, path: &Path) -> Report {
        let names = self.files().names_in(path.parent().unwrap_or(path));
        let names = names.iter().filter_map(|name| name.to_str()).map(|name| (name, name));
        let meant = path.file_name().and_then(|name| nearest(name.to_str()?, names));
        if let Some(meant) = meant.filter(|_| !self.files().exists(path)) {
            error.message += &format!("; did you mean {}?", quote(meant));
        }
        error
    }

    pub(crate) fn is_source(&self, path: &Path) -> bool {
        let folder = path.parent().unwrap_or(Path::new(""));
        Form::of_path(path).is_some_and(Form::is_source)
            || self.builds(folder).is_ok_and(|it| it.shared.has_extension_of(path))
    }
}

fn is_c(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| C_EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub(super) fn as_folder(origin: &Origin) -> Option<&Path> {
    match origin {
        Origin::File(path) if path.is_dir() => Some(path),
        _ => None,
    }
}

#[cfg(feature = "trees")]
pub(super) fn files_under(
    files: &Files,
    folder: &Path,
    ignored: Ignored,
) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> + use<> {
    let id = files.id(folder);
    let files = files.clone();
    let note_ignore_files = move |folder: &Path| {
        for name in [".gitignore", ".ignore", ".rootsigignore"] {
            files.note_opened(&folder.join(name));
        }
    };
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(ignored == Ignored::ByAny)
        .hidden(true)
        .parents(true)
        .require_git(false)
        .git_global(false)
        .add_custom_ignore_filename(".rootsigignore")
        .sort_by_file_name(Ord::cmp);
    id.path().ancestors().for_each(&note_ignore_files);
    let file = move |entry: ignore::DirEntry| {
        if entry.file_type().is_some_and(|it| it.is_dir()) {
            note_ignore_files(entry.path());
        }
        // A link that leads nowhere is kept, so that reading it says so.
        let is_file = entry.file_type().is_some_and(|it| it.is_file())
            || entry.path().metadata().map_or(true, |target| target.is_file());
        is_file.then(|| plain(entry.path()).to_owned())
    };
    walk.build().filter_map(move |entry| entry.map(&file).transpose())
}

#[cfg(not(feature = "trees"))]
pub(super) fn files_under(
    _: &Files,
    _: &Path,
    _: Ignored,
) -> impl Iterator<Item = Result<PathBuf, &'static str>> + use<> {
    std::iter::once(Err("this build of rootsig takes only files"))
}

/// Headers are named without `./`, so their includers are too.
fn plain(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

/// Whether a file's extension says that it is included rather than compiled.
pub(crate) fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match &*extension {
        "inc" | "inl" | "hpp" => true,
        // These end in "shader", and `.ush` in "shader header".
        "vsh" | "psh" | "fsh" | "gsh" | "hsh" | "dsh" | "csh" => false,
        other => other.ends_with(['h', 'i']),
    }
}
