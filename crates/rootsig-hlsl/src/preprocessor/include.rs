//! `#include`, `#pragma once` and `__has_include`.

use std::path::Path;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Setting, Severity, Source};
use rootsig::limits::MAX_INCLUDE_DEPTH;
use rootsig_text::quote;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Opened, Preprocessor, Token};
use crate::cost;
use crate::file::{File, Segment};
use crate::files::Lookup;
use crate::lexer::{TokenKind, lex};
use crate::source_map::FileSpan;

#[derive(Default)]
pub(super) struct Includes<'a> {
    opened: FxHashMap<*const File, Opened<'a>>,
    sources: Vec<Arc<Source>>,
    /// Files with `#pragma once`, by their length, which two paths to one file have in common.
    once: FxHashMap<usize, Vec<&'a File>>,
    once_ids: FxHashSet<u32>,
    /// The directives that found nothing.
    failed: FxHashSet<FileSpan>,
}

impl<'a> Preprocessor<'a> {
    /// Whether an include has failed, which other mistakes may merely follow from.
    pub fn lacks_include(&self) -> bool {
        !self.includes.failed.is_empty()
    }

    /// The headers that were read, in the order in which they were first met.
    pub fn take_headers(&mut self) -> Vec<Arc<Source>> {
        std::mem::take(&mut self.includes.sources)
    }

    pub(super) fn include(&mut self, opened: Opened<'a>, segment: &'a Segment) {
        let head = opened.place(segment.head);
        let (name, place) = match plain_header_name(opened, segment) {
            Some((name, place)) => (name.to_owned(), place),
            None => match header_name(&self.expanded_operands(opened, segment)) {
                Some(name) => (name, opened.place(segment.head.to(segment.body))),
                None if self.lacks_include() => return,
                None => {
                    return self.error(
                        head,
                        None,
                        "`#include` needs a file's name, in `\"\"` or `<>`",
                    );
                }
            },
        };
        let report = match self.search(&name, place) {
            Ok(Some(file)) => return self.enter_header(file, place),
            Ok(None) => {
                let message = format!("cannot find the include {}; add its folder", quote(&name));
                self.report(Code::MissingInclude, place, None, message)
                    .with_remedy(Setting::Include, None)
            }
            Err(reason) => self.report(
                Code::Io,
                place,
                None,
                format!("cannot include {}: {reason}", quote(&name)),
            ),
        };
        if self.includes.failed.insert(place) {
            self.push_report(report.with_severity(Severity::Error));
        }
    }

    fn enter_header(&mut self, file: Arc<File>, place: FileSpan) {
        let identity = |file: &File| self.finder.identity(file.source.path());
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
            return self.stop(
                place,
                None,
                format!("{path} passes the include depth limit of {MAX_INCLUDE_DEPTH}{cause}"),
            );
        }
        let key = Arc::as_ptr(&file);
        let opened = self.includes.opened.get(&key).copied().unwrap_or_else(|| {
            self.includes.sources.push(Arc::clone(&file.source));
            self.spend(file.text().len() / 4, place);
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

    /// Looks beside each file on the include stack, innermost first, and then in the include folders.
    pub(super) fn search(&mut self, name: &str, place: FileSpan) -> Lookup {
        let mut outcome = Ok(None);
        let mut previous = None;
        for index in 0..self.frames.len() + self.options.include_dirs.len() {
            let folder = match self.frames.iter().nth_back(index) {
                Some(frame) => frame.opened.file.source.path().parent().unwrap_or(Path::new("")),
                None => &self.options.include_dirs[index - self.frames.len()],
            };
            if previous.replace(folder.as_os_str()) == Some(folder.as_os_str()) {
                self.spend(cost::VISITED_SEGMENT, place);
                continue;
            }
            self.spend(cost::LOOKUP, place);
            match self.finder.header(folder, name) {
                Ok(None) => {}
                Ok(found) => return Ok(found),
                Err(reason) => outcome = outcome.and(Err(reason)),
            }
        }
        outcome
    }
}

/// The name in `#include "name"` or `#include <name>`, in which nothing is an escape or a comment.
fn plain_header_name<'a>(opened: Opened<'a>, segment: &'a Segment) -> Option<(&'a str, FileSpan)> {
    let start = lex(opened.file.text(), segment.body).next()?.span.start();
    let text = &opened.file.text()[start..segment.body.end()];
    let (name, _) = match text.split_at_checked(1)? {
        ("\"", rest) => rest.split_once('"')?,
        ("<", rest) => rest.split_once('>')?,
        _ => return None,
    };
    Some((name, opened.place((start..start + name.len() + 2).into())))
}

/// The name that tokens spell, as a string or between `<` and `>`.
pub(super) fn header_name(tokens: &[Token]) -> Option<String> {
    match tokens {
        [string] if string.kind == TokenKind::String => {
            Some(string.text[1..string.text.len() - 1].to_owned())
        }
        [open, inner @ .., close] if (open.text, close.text) == ("<", ">") => Some(
            inner
                .iter()
                .flat_map(|token| [if token.is_spaced { " " } else { "" }, token.text])
                .collect(),
        ),
        _ => None,
    }
}
