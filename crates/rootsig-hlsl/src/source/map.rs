//! A shader's files, and the uses of macros through which its text came.

use std::sync::{Arc, OnceLock};

use rootsig::diagnostic::{Location, Report, Span};
use rustc_hash::FxHashMap;

use super::file::File;
use crate::ast::symbol::Symbol;

/// Expansions that a report shows, of a longer chain.
const SHOWN_EXPANSIONS: usize = 4;

/// A span in one of a shader's files, as the file reads without its splices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileSpan {
    pub file: u32,
    pub span: Span,
}

/// An index in [`SourceMap::expansions`]. An expansion's is above that of the one around it.
pub(crate) type ExpansionId = u32;

/// One use of a macro.
pub(crate) struct Expansion {
    /// The macro's name in its `#define`.
    pub definition: FileSpan,
    /// The macro's name where it was used.
    pub site: FileSpan,
    /// The expansion that this use came out of.
    pub parent: Option<ExpansionId>,
    /// The last use in the chain of parents, which may be this one.
    pub outermost: ExpansionId,
    /// Where the use ends in a file's text, which is the place that `__LINE__` speaks of.
    pub end: FileSpan,
    /// The branch that the macro was defined in.
    pub branch: Branch,
}

/// What the conditionals around some text say of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Branch {
    /// Whether one is no include guard, or the text is from outside the files.
    pub is_conditional: bool,
    pub doubt: Option<Doubt>,
}

/// Why a real build might take another branch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Doubt {
    /// This condition tests the shader profile, and none was given.
    Profile(FileSpan),
    MissingHeader,
}

impl Branch {
    /// The condition that chose it by the shader profile, when none was given.
    pub fn guess(self) -> Option<FileSpan> {
        match self.doubt? {
            Doubt::Profile(condition) => Some(condition),
            Doubt::MissingHeader => None,
        }
    }
}

impl Expansion {
    /// A macro that was chosen by name is used nowhere.
    pub fn is_use(&self) -> bool {
        self.site != self.definition
    }
}

/// A shader's files and macro expansions, which spans and tokens refer to by index.
#[derive(Default)]
pub(crate) struct SourceMap {
    pub files: Vec<Arc<File>>,
    pub expansions: Vec<Expansion>,
    /// How many `#define`s each name has, in all branches.
    definition_counts: OnceLock<FxHashMap<Symbol, usize>>,
}

impl SourceMap {
    /// The file that was given, rather than included.
    pub const MAIN_FILE: u32 = 0;

    pub fn file(&self, place: FileSpan) -> &File {
        &self.files[place.file as usize]
    }

    pub fn locate(&self, place: FileSpan) -> Location {
        self.file(place).locate(place.span)
    }

    pub fn slice(&self, place: FileSpan) -> &str {
        self.file(place).slice(place.span)
    }

    pub fn expansion(&self, id: ExpansionId) -> &Expansion {
        &self.expansions[id as usize]
    }

    /// The expansions behind a token, innermost first.
    pub fn chain(&self, innermost: Option<ExpansionId>) -> impl Iterator<Item = &Expansion> {
        self.chain_ids(innermost).map(|id| self.expansion(id))
    }

    pub fn chain_ids(&self, innermost: Option<ExpansionId>) -> impl Iterator<Item = ExpansionId> {
        std::iter::successors(innermost, |&id| self.expansion(id).parent)
    }

    /// Where a token is met in a file's text, once any macro call around it has been read.
    pub fn end_of(&self, place: FileSpan, expansion: Option<ExpansionId>) -> FileSpan {
        self.chain(expansion).next().map_or(place, |expansion| expansion.end)
    }

    /// Adds a file, and gives its index.
    pub fn add(&mut self, file: Arc<File>) -> u32 {
        if let Some(counts) = self.definition_counts.get_mut() {
            count_definitions(&file, counts);
        }
        self.files.push(file);
        self.files.len() as u32 - 1
    }

    /// Whether any of the files has a `#define` of this name.
    pub fn has_macro(&self, name: &str) -> bool {
        self.definition_count(name) > 0
    }

    /// Whether a macro's use could give other text in another variant of the shader.
    pub fn may_vary(&self, id: ExpansionId) -> bool {
        let expansion = self.expansion(id);
        expansion.branch.is_conditional
            || self.definition_count(self.slice(expansion.definition)) > 1
    }

    fn definition_count(&self, name: &str) -> usize {
        let counts = self.definition_counts.get_or_init(|| {
            let most = self.files.iter().map(|file| file.definitions).sum();
            let mut counts = FxHashMap::with_capacity_and_hasher(most, Default::default());
            self.files.iter().for_each(|file| count_definitions(file, &mut counts));
            counts
        });
        counts.get(&Symbol::of(name)).copied().unwrap_or(0)
    }

    /// Labels the uses of the macros that the offending text came through.
    ///
    /// `around_all` gave the whole signature. Its use and those around it are left out, unless they
    /// have arguments: the text would be as wrong wherever they were used.
    pub fn with_uses(
        &self,
        mut report: Report,
        innermost: Option<ExpansionId>,
        around_all: Option<ExpansionId>,
    ) -> Report {
        let mut uses = self.chain_ids(innermost).filter(|&id| self.expansion(id).is_use());
        let mut shown: Vec<ExpansionId> = uses.by_ref().take(SHOWN_EXPANSIONS - 1).collect();
        shown.extend(uses.next().map(|id| self.expansion(id).outermost));
        for id in shown {
            let Expansion { definition, site, .. } = *self.expansion(id);
            if Some(id) > around_all || self.is_function_like(definition) {
                let name = rootsig::text::quote(self.slice(definition));
                report =
                    report.with_label(self.locate(site), format!("through this use of {name}"));
            }
        }
        report
    }

    /// Whether the macro that is defined with this name takes arguments.
    pub fn is_function_like(&self, name: FileSpan) -> bool {
        self.file(name).text()[name.span.end()..].starts_with('(')
    }
}

fn count_definitions(file: &File, counts: &mut FxHashMap<Symbol, usize>) {
    for segment in file.segments.iter().filter(|it| it.macro_name.is_some()) {
        *counts.entry(segment.symbol).or_default() += 1;
    }
}
