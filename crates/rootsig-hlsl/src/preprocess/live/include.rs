//! `#include`, `#pragma once` and `__has_include`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rootsig::diagnostic::{Code, Report, Setting, Severity, Source};
use rootsig::limits::MAX_INCLUDE_DEPTH;
use rootsig::text::quote;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Preprocessor;
use crate::headers::finder::Lookup;
use crate::headers::missing::{MissingHeader, nearest_folder};
use crate::preprocess::token::{Opened, Token};
use crate::source::cost;
use crate::source::file::File;
use crate::source::lexer::TokenKind;
use crate::source::map::FileSpan;
use crate::source::outline::Segment;

/// The headers that DXC has within itself.
const BUILT_IN_HEADERS: [&str; 8] = [
    "dx/linalg.h",
    "enable_if",
    "type_traits",
    "vector_utils",
    "vk/khr/cooperative_matrix.h",
    "vk/khr/cooperative_matrix.impl",
    "vk/opcode_selector.h",
    "vk/spirv.h",
];

/// The files that a report lists of those that a missing header could be.
const LISTED_CANDIDATES: usize = 4;

#[derive(Default)]
pub(super) struct Includes<'a> {
    opened: FxHashMap<*const File, Opened<'a>>,
    sources: Vec<Arc<Source>>,
    /// Files with `#pragma once`, by their length, which two paths to one file have in common.
    once: FxHashMap<usize, Vec<&'a File>>,
    once_ids: FxHashSet<u32>,
    /// The directives that found nothing.
    failed: FxHashSet<FileSpan>,
    missing: Vec<MissingHeader>,
}

impl<'a> Preprocessor<'a> {
    /// The headers that were read, in the order in which they were first met.
    pub fn take_headers(&mut self) -> Vec<Arc<Source>> {
        std::mem::take(&mut self.includes.sources)
    }

    /// The includes that found nothing.
    pub fn take_missing_headers(&mut self) -> Vec<MissingHeader> {
        std::mem::take(&mut self.includes.missing)
    }

    pub(super) fn include(&mut self, opened: Opened<'a>, segment: &'a Segment) {
        let Some((name, place)) = self.included_name(opened, segment) else { return };
        let report = match self.find_header(&name, place) {
            Ok(Some(file)) => return self.enter_header(file, place),
            // No signature can depend on what these hold.
            Ok(None) if name.is_built_in() => return,
            _ if self.includes.failed.contains(&place) => return,
            Ok(None) => self.missing_header(name, place),
            Err(reason) => {
                let message = format!("cannot include {}: {reason}", quote(&name.path));
                self.expander.report(Code::Io, place, None, message)
            }
        };
        self.includes.failed.insert(place);
        self.expander.lacks_include = true;
        self.expander.push_report(report.with_severity(Severity::Error));
    }

    fn included_name(
        &mut self,
        opened: Opened<'a>,
        segment: &'a Segment,
    ) -> Option<(HeaderName, FileSpan)> {
        if let Some(plain) = HeaderName::plain(opened, segment) {
            return Some(plain);
        }
        let operands = self.expanded_operands(opened, segment);
        if let Some(name) = HeaderName::spelt_by(&operands) {
            return Some((name, opened.place(segment.head.to(segment.body))));
        }
        let head = opened.place(segment.head);
        let needs = "`#include` needs a file's name, in `\"\"` or `<>`";
        match operands.first() {
            Some(first) if first.kind == TokenKind::Name => {
                let message = format!("{needs}; if {} is a macro, define it", quote(first.text));
                self.expander.undefined_error(head, None, message);
            }
            _ if self.expander.lacks_include => {}
            _ => self.expander.error(head, None, needs),
        }
        // What follows may want the header's macros.
        self.expander.lacks_include = true;
        None
    }

    fn missing_header(&mut self, name: HeaderName, place: FileSpan) -> Report {
        let location = self.expander.source_map.locate(place);
        let candidates = self.finder.in_tree(&name.path);
        let quoted = quote(&name.path);
        let message = match candidates.len() {
            0 => format!("cannot find the include {quoted}; add its folder"),
            many => format!(
                "the include {quoted} could be any of {many} files; add the right one's folder"
            ),
        };
        let folder = nearest_folder(&candidates, &name.path, location.source().path());
        let mut report = self
            .expander
            .report(Code::MissingInclude, place, None, message)
            .with_remedy(Setting::Include, folder.map(|it| it.to_string_lossy().into_owned()));
        for candidate in candidates.iter().take(LISTED_CANDIDATES) {
            report = report.with_note(format!("there is `{}`", candidate.display()));
        }
        self.includes.missing.push(MissingHeader { name: name.path, location });
        report
    }

    fn enter_header(&mut self, file: Arc<File>, place: FileSpan) {
        let identity = |file: &File| self.finder.files().id(file.source.path());
        let mut alike = self.includes.once.get(&file.text().len()).into_iter().flatten();
        if alike.any(|&once| {
            std::ptr::eq(once, &*file)
                || once.text() == file.text() && identity(once) == identity(&file)
        }) {
            return;
        }
        if self.frames.len() >= MAX_INCLUDE_DEPTH {
            let path = quote(&file.source.path().to_string_lossy());
            let is_cycle = self.frames.iter().any(|frame| std::ptr::eq(frame.opened.file, &*file));
            let cause = if is_cycle {
                "; it includes itself, so give it `#pragma once` or a guard"
            } else {
                ""
            };
            return self.expander.stop(
                place,
                None,
                format!("{path} exceeds the include depth limit of {MAX_INCLUDE_DEPTH}{cause}"),
            );
        }
        let key = Arc::as_ptr(&file);
        let opened = self.includes.opened.get(&key).copied().unwrap_or_else(|| {
            self.includes.sources.push(Arc::clone(&file.source));
            self.expander.charge(file.text().len() / 4, place);
            self.open(file)
        });
        self.includes.opened.insert(key, opened);
        self.enter(opened);
    }

    pub(super) fn include_once(&mut self, opened: Opened<'a>) {
        if self.includes.once_ids.insert(opened.id) {
            self.includes.once.entry(opened.file.text().len()).or_default().push(opened.file);
        }
    }

    /// What `__has_include` says. It guesses nothing.
    pub(super) fn has_header(&mut self, name: &HeaderName, place: FileSpan) -> bool {
        matches!(self.search(name, place), Ok(Some(_)))
            || name.is_angled && name.is_built_in() && !self.expander.options.is_fxc()
    }

    /// Looks where DXC does, and then where the header was likely meant to be found.
    fn find_header(&mut self, name: &HeaderName, place: FileSpan) -> Lookup {
        if let Some(found) = self.search(name, place)? {
            return Ok(Some(found));
        }
        if name.is_built_in() {
            return Ok(None);
        }
        if name.is_angled
            && let Some(found) = self.search_in(self.includers_folders(), name, place)?
        {
            return Ok(Some(found));
        }
        match &self.finder.in_tree(&name.path)[..] {
            [only] => self.finder.load_once(only),
            _ => Ok(None),
        }
    }

    /// Looks in the include folders, but for a name in quotes first beside the open files.
    fn search(&mut self, name: &HeaderName, place: FileSpan) -> Lookup {
        let is_absolute = Path::new(&name.path).is_absolute();
        let mut folders =
            if name.is_angled && !is_absolute { Vec::new() } else { self.includers_folders() };
        folders.extend(self.expander.options.include_dirs.iter().map(PathBuf::as_path));
        self.search_in(folders, name, place)
    }

    /// The folder of each file on the include stack, innermost first.
    fn includers_folders(&self) -> Vec<&'a Path> {
        self.frames.iter().rev().map(|frame| frame.opened.file.folder.as_path()).collect()
    }

    fn search_in(&mut self, mut folders: Vec<&Path>, name: &HeaderName, place: FileSpan) -> Lookup {
        self.expander.charge(folders.len() * cost::VISITED_SEGMENT, place);
        folders.dedup_by_key(|folder| folder.as_os_str());
        let mut outcome = Ok(None);
        for folder in folders {
            self.expander.charge(cost::LOOKUP, place);
            match self.finder.header(folder, &name.path) {
                Ok(None) => {}
                Ok(found) => return Ok(found),
                Err(reason) => outcome = outcome.and(Err(reason)),
            }
        }
        outcome
    }
}

/// What an `#include` names.
pub(super) struct HeaderName {
    path: String,
    /// Whether it is between `<` and `>`.
    is_angled: bool,
}

impl HeaderName {
    /// The name in `#include "name"` or `#include <name>`, in which nothing is an escape or a comment.
    fn plain(opened: Opened, segment: &Segment) -> Option<(Self, FileSpan)> {
        let start = opened.file.lexemes(segment).first()?.span.start();
        let text = &opened.file.text()[start..segment.body.end()];
        let (path, _) = match text.split_at_checked(1)? {
            ("\"", rest) => rest.split_once('"')?,
            ("<", rest) => rest.split_once('>')?,
            _ => return None,
        };
        let name = Self { path: path.to_owned(), is_angled: text.starts_with('<') };
        Some((name, opened.place((start..start + path.len() + 2).into())))
    }

    /// The name that tokens spell, as a string or between `<` and `>`.
    pub fn spelt_by(tokens: &[Token]) -> Option<Self> {
        match tokens {
            [string] if string.kind == TokenKind::String => Some(Self {
                path: string.text[1..string.text.len() - 1].to_owned(),
                is_angled: false,
            }),
            [open, inner @ .., close] if (open.text, close.text) == ("<", ">") => {
                let words =
                    inner.iter().flat_map(|it| [if it.is_spaced { " " } else { "" }, it.text]);
                Some(Self { path: words.collect(), is_angled: true })
            }
            _ => None,
        }
    }

    fn is_built_in(&self) -> bool {
        BUILT_IN_HEADERS.contains(&&*self.path.replace('\\', "/"))
    }
}
