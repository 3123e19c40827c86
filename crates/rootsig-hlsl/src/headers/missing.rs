//! Headers that are not where their includes say, and the files of a tree that they could be.

use std::path::{Component, Path, PathBuf};

use rootsig::diagnostic::{Location, Report};

/// An include that found nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MissingHeader {
    /// The name between the quotes or angle brackets.
    pub name: String,
    /// Where it is included.
    pub location: Location,
}

impl MissingHeader {
    /// Whether `report` is the one that says so.
    pub fn is_reported_by(&self, report: &Report) -> bool {
        report.place.span() == self.location.span()
            && report.place.source().path() == self.location.source().path()
    }
}

/// How the path of an included file must end: its name, after any `..`.
pub(crate) fn tail_of(name: &str) -> PathBuf {
    let names: Vec<&str> = name.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")).collect();
    names.rsplit(|it| *it == "..").next().unwrap_or_default().iter().collect()
}

/// Whether a path ends in `tail`, in any letter case.
pub(crate) fn ends_in(path: &Path, tail: &Path) -> bool {
    let folded = |it: Component| it.as_os_str().to_string_lossy().to_lowercase();
    let ending = path.components().rev().take(tail.components().count());
    ending.map(folded).eq(tail.components().rev().map(folded))
}

/// The include folder with which `name` would find the candidate that is nearest to its includer.
/// `candidates` are sorted.
pub(crate) fn nearest_folder<'a>(
    candidates: &'a [PathBuf],
    name: &str,
    includer: &Path,
) -> Option<&'a Path> {
    if name.contains("..") {
        return None;
    }
    let shared = |path: &Path| {
        path.components().zip(includer.components()).take_while(|(a, b)| a == b).count()
    };
    // In sorted order, a path shares the most with one of its two neighbours.
    let next = candidates.partition_point(|path| path.as_path() < includer);
    let most = candidates[next.saturating_sub(1)..].iter().take(2).map(|it| shared(it)).max()?;
    let common: PathBuf = includer.components().take(most).collect();
    let nearest = &candidates[candidates.partition_point(|path| *path < common)];
    let folder = nearest.ancestors().nth(tail_of(name).components().count())?;
    Some(rootsig_fs::or_working_folder(folder))
}
