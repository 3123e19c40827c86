//! Finds a shader's signatures: its attributes and subobjects, then macros, then untaken branches.

mod builder;
mod declarations;
mod listed;
mod literal;
mod lost_line;
mod macros;
mod mistakes;
mod quotes;
mod unquoted;
mod untaken;

use std::sync::Arc;

use rootsig::diagnostic::{Code, Location, Report, Source};
use rustc_hash::FxHashSet;

use crate::headers::finder::Finder;
use crate::headers::missing::MissingHeader;
use crate::options::Options;
use crate::preprocess::trace::Trace;
use crate::preprocess::{Macro, Preprocessor, Storage};
use crate::signatures::declaration::{Coverage, Declaration, Status};
use crate::signatures::shader_kinds::ShaderKinds;
use crate::signatures::signature::Signature;
use crate::source::file::MacroNames;
use crate::source::keyword::Kind;
use crate::source::map::FileSpan;
use macros::Confidence;

/// Which macros count as signatures. Attributes and subobjects always do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted<'a> {
    /// The macro of this name, whatever its text. If nothing has the name, as [`Self::All`].
    Named(&'a str),
    /// As [`Self::All`], but only in a file that has no attribute or subobject.
    Main,
    /// As [`Self::Main`], and the file's own macros too; but none that is part of a signature.
    /// Also the signatures of plain literals in branches that are not taken.
    Checkable,
    /// Every macro whose text begins with an element's keyword and `(`, or nearly so.
    All,
    /// The same macros, but only as [`Scan::macro_names`]. That is far quicker for a header that
    /// many shaders share.
    #[doc(hidden)]
    Listed,
}

/// What a file and its includes hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scan {
    /// Attributes and subobjects in the order of the text, then macros, then any in untaken branches.
    pub signatures: Vec<Signature>,
    /// The preprocessor's errors, a missing include among them.
    pub reports: Vec<Report>,
    /// The headers that were read.
    pub headers: Vec<Arc<Source>>,
    /// The includes that found nothing. Each has one of the reports.
    pub missing_headers: Vec<MissingHeader>,
    /// Under [`Wanted::Checkable`], the macros in untaken branches that these files use as pieces of
    /// other text. A header that is scanned alone may give one of them as a signature.
    #[doc(hidden)]
    pub fragments: Vec<Location>,
    /// Under [`Wanted::Listed`], the macros that hold signatures, in order. No list is empty.
    #[doc(hidden)]
    pub macro_names: Vec<MacroNames>,
    /// The way through the files, from which [`Finder::bindings`] reads declarations.
    pub trace: Trace,
}

impl Finder {
    /// Preprocesses a file, and finds its signatures.
    pub fn scan(&self, source: &Arc<Source>, options: &Options, wanted: Wanted<'_>) -> Scan {
        let storage = Storage::default();
        let mut preprocessor = Preprocessor::new(self, options, &storage, source);
        let found = declarations::declarations(&mut preprocessor);
        let mut scanner = Scanner { preprocessor, found, fragments: Vec::new() };
        let mut macro_names = Vec::new();
        match wanted {
            Wanted::Listed => macro_names = listed::signature_macros(&mut scanner.preprocessor),
            Wanted::Named(name) => scanner.add_named(name),
            Wanted::Main => scanner.add_main(),
            Wanted::Checkable => scanner.add_checkable(),
            Wanted::All => scanner.add_macros(Confidence::Likely, |_| true),
        }

        let Scanner { mut preprocessor, mut found, fragments } = scanner;
        let mut shader_kinds = ShaderKinds::default();
        if preprocessor.has_stopped {
            // Past a limit, nothing more is worked on.
            found.iter_mut().for_each(|it| it.coverage = Coverage::Unknown);
        } else if found.iter().any(may_be_local) {
            shader_kinds = ShaderKinds::read(Preprocessor::new(self, options, &storage, source));
        }
        let is_disturbed = preprocessor.reports.iter().any(|it| it.code == Code::Preprocessor);
        let headers = preprocessor.take_headers();
        let missing_headers = preprocessor.take_missing_headers();
        let source_map = Arc::new(preprocessor.source_map);
        let signature = |declaration| Signature {
            declaration,
            source_map: Arc::clone(&source_map),
            shader_kinds,
        };
        Scan {
            signatures: found.into_iter().map(signature).collect(),
            reports: preprocessor.reports,
            headers,
            missing_headers,
            fragments: fragments.into_iter().map(|name| source_map.locate(name)).collect(),
            macro_names,
            trace: Trace {
                source_map,
                steps: Arc::new(preprocessor.steps),
                branches: Arc::new(preprocessor.branches),
                is_whole: !preprocessor.has_stopped,
                is_disturbed,
            },
        }
    }

    /// All of a file's tokens after preprocessing, and the preprocessor's errors.
    ///
    /// ```
    /// use rootsig::diagnostic::Source;
    /// use rootsig_hlsl::{Disk, Finder};
    ///
    /// let source = Source::new("a.hlsl", "#define TWICE(x) x + x\nTWICE(1)");
    /// let (tokens, errors) = Finder::new(Disk).preprocess(&source, &Default::default());
    /// assert_eq!(tokens, ["1", "+", "1"]);
    /// assert!(errors.is_empty());
    /// ```
    pub fn preprocess(
        &self,
        source: &Arc<Source>,
        options: &Options,
    ) -> (Vec<String>, Vec<Report>) {
        let storage = Storage::default();
        let mut preprocessor = Preprocessor::new(self, options, &storage, source);
        preprocessor.wants_all_text = true;
        preprocessor.is_strict = true;
        let tokens =
            std::iter::from_fn(|| preprocessor.next().map(|token| token.text.to_owned())).collect();
        (tokens, preprocessor.reports)
    }
}

fn may_be_local(declaration: &Declaration) -> bool {
    const FLAG: &[u8] = b"LOCAL_ROOT_SIGNATURE";
    let text = declaration.mapped.text.as_bytes();
    let is_flag =
        |at: usize| text[at..].get(..FLAG.len()).is_some_and(|it| it.eq_ignore_ascii_case(FLAG));
    declaration.kind == Kind::Local || memchr::memchr2_iter(b'L', b'l', text).any(is_flag)
}

/// Adds the macros that are wanted to a shader's attributes and subobjects.
struct Scanner<'a> {
    preprocessor: Preprocessor<'a>,
    found: Vec<Declaration>,
    fragments: Vec<FileSpan>,
}

impl<'a> Scanner<'a> {
    fn add_named(&mut self, name: &str) {
        let is_declared = self.declared().any(|it| it.name.as_deref() == Some(name));
        let chosen = self
            .preprocessor
            .macro_named(name)
            .filter(|it| !self.preprocessor.source_map.is_function_like(it.name_token().place));
        match chosen {
            Some(chosen) => self.found.push(macros::declaration(&mut self.preprocessor, chosen)),
            None if is_declared => {}
            None => {
                self.add_macros(Confidence::Likely, |_| true);
                return self.refuse_misspelt();
            }
        }
        self.drop_misspelt();
    }

    /// What is merely meant as a signature never competes with one that a compiler would take.
    fn add_main(&mut self) {
        if self.declared().next().is_none() {
            self.add_macros(Confidence::Sure, |_| true);
        }
        if self.found.is_empty() {
            self.add_macros(Confidence::Likely, |_| true);
        } else if self.declared().next().is_some() {
            self.drop_misspelt();
        } else {
            self.refuse_misspelt();
        }
    }

    fn add_checkable(&mut self) {
        let searches_headers = self.found.is_empty();
        let parts = self.parts();
        self.add_macros(Confidence::Likely, |candidate| {
            (searches_headers || candidate.home.id == Preprocessor::MAIN_FILE)
                && !parts.contains(&candidate.name_token().place)
        });
        let parts = self.parts();
        self.found.retain(|it| it.kind != Kind::Macro || !parts.contains(&it.place));

        let untaken = untaken::search(&mut self.preprocessor, &self.found, searches_headers);
        self.found.extend(untaken.declarations);
        self.fragments = untaken.fragments;
    }

    fn add_macros(&mut self, least: Confidence, is_wanted: impl Fn(Macro<'a>) -> bool) {
        for candidate in self.preprocessor.current_macros() {
            if !self.preprocessor.has_stopped
                && is_wanted(candidate)
                && macros::confidence(&mut self.preprocessor, candidate) >= Some(least)
            {
                self.found.push(macros::declaration(&mut self.preprocessor, candidate));
            }
        }
    }

    fn declared(&self) -> impl Iterator<Item = &Declaration> {
        self.found.iter().filter(|it| it.status == Status::Declared)
    }

    fn parts(&self) -> FxHashSet<FileSpan> {
        self.found.iter().flat_map(|it| &it.parts).copied().collect()
    }

    fn drop_misspelt(&mut self) {
        self.found.retain(|it| it.status != Status::Misspelt);
    }

    /// A compiler would find no signature, so the misspelling is an error.
    fn refuse_misspelt(&mut self) {
        for report in self.found.iter_mut().flat_map(|it| &mut it.reports) {
            if report.code == Code::MisspeltKeyword {
                report.code = Code::NoSignature;
            }
        }
    }
}
