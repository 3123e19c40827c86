//! The signatures in an input.

use std::sync::{Arc, OnceLock};

use rootsig::Options;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Source};
use rootsig_hlsl::{Finder, MacroNames, MissingHeader, Trace, Wanted};

use crate::entry::Entry;
use crate::form::Form;
use crate::input::Input;
use crate::settings::Settings;
use crate::stored::{self, Stored};
use crate::wiring::Wiring;

/// An input, with its signatures found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Document {
    /// The input itself.
    pub source: Arc<Source>,
    /// Its signatures.
    pub entries: Vec<Entry>,
    /// Errors that belong to no one signature.
    pub reports: Vec<Report>,
    /// The files that it includes.
    pub headers: Vec<Arc<Source>>,
    pub(crate) missing_headers: Vec<MissingHeader>,
    /// The macros in branches not taken that it uses as pieces of signatures.
    pub(crate) fragments: Vec<Location>,
    /// The macros that were only to be listed, which are not among the entries.
    pub(crate) macro_names: Vec<MacroNames>,
    /// The way through its files, if it is HLSL.
    pub(crate) trace: Option<Trace>,
    /// Filled when an editor first needs it.
    pub(crate) wiring: OnceLock<Wiring>,
    pub(crate) form: Option<Form>,
    is_empty: bool,
}

impl Input {
    /// Finds the input's signatures. `wanted` says which of HLSL's macros count.
    pub fn open(&self, wanted: Wanted<'_>, settings: &Settings, finder: &Finder) -> Document {
        self.open_decoded(self.decode(), wanted, settings, finder)
    }

    pub(crate) fn open_decoded(
        &self,
        decoded: Result<(Form, Arc<Source>), Box<Report>>,
        wanted: Wanted<'_>,
        settings: &Settings,
        finder: &Finder,
    ) -> Document {
        let mut document = Document {
            source: Source::opaque(&self.path),
            entries: Vec::new(),
            reports: Vec::new(),
            headers: Vec::new(),
            missing_headers: Vec::new(),
            fragments: Vec::new(),
            macro_names: Vec::new(),
            trace: None,
            wiring: OnceLock::new(),
            form: None,
            is_empty: false,
        };
        let (form, source) = match decoded {
            Ok(decoded) => decoded,
            Err(report) => return Document { reports: vec![*report], ..document },
        };
        document.is_empty = stored::is_empty(self, form, &source);
        document.form = Some(form);
        document.source = Arc::clone(&source);
        if form == Form::Hlsl {
            document.scan(wanted, settings, finder);
            return document;
        }
        match Entry::all_of(Stored::new(self.clone(), form, source), &settings.options) {
            Ok(entries) => Document { entries, ..document },
            Err(reports) => Document { reports, ..document },
        }
    }
}

impl Document {
    fn scan(&mut self, wanted: Wanted<'_>, settings: &Settings, finder: &Finder) {
        let scan = finder.scan(&self.source, &settings.preprocessor, wanted);
        self.entries = scan.signatures.into_iter().map(Entry::of_hlsl).collect();
        self.reports = scan.reports;
        self.headers = scan.headers;
        self.missing_headers = scan.missing_headers;
        self.fragments = scan.fragments;
        self.macro_names = scan.macro_names;
        self.trace = Some(scan.trace);
    }

    /// Makes a missing include the lint that it is wherever nothing is built.
    pub fn tolerate_missing_includes(&mut self, options: &Options) {
        let leveled = |report: Report| match report.code {
            Code::MissingInclude => options.leveled(report),
            _ => Some(report),
        };
        self.reports = self.reports.drain(..).filter_map(leveled).collect();
    }

    /// Whether it is HLSL that neither has a signature nor speaks of one, so that its other
    /// mistakes are none of our business.
    pub fn is_unrelated(&self) -> bool {
        self.form == Some(Form::Hlsl)
            && self.entries.is_empty()
            && self.macro_names.is_empty()
            && !self.source.text().contains("RootSignature")
    }

    /// Whether a header is missing, and a line begins with a macro that could be an attribute.
    #[cfg(feature = "trees")]
    pub(crate) fn may_hide_an_attribute(&self) -> bool {
        let is_capital = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
        let is_lone_macro = |line: &str| {
            let rest = line.trim_start_matches(is_capital);
            let is_name = line.len() - rest.len() > 1;
            let arguments = rest.strip_prefix('(').and_then(|it| it.split_once(')'));
            let rest = arguments.map_or(rest, |(_, rest)| rest).trim();
            is_name && (rest.is_empty() || rest.starts_with('['))
        };
        !self.missing_headers.is_empty() && self.source.text().lines().any(is_lone_macro)
    }

    /// The error for a document that has no signature.
    pub fn no_signature(&self) -> Report {
        let message = match self.form {
            _ if self.is_empty => "the file is empty, so it has no root signature",
            Some(Form::Hlsl) => {
                "no root signature found; expected `[RootSignature(\"…\")]`, a \
                 `GlobalRootSignature` or `LocalRootSignature`, or a macro such as \
                 `#define RS \"CBV(b0)\"`"
            }
            Some(Form::LlvmIr) => {
                "no root signature found; the module lists none in `!dx.rootsignatures`"
            }
            Some(Form::Dump) => "no root signature found; the text has no `RootElements{…}`",
            Some(Form::Container) => {
                "no root signature found; \
                 the container has neither an RTS0 part nor a signature subobject"
            }
            Some(Form::CArrays) => "no root signature found; none of the file's arrays holds one",
            _ => "no root signature found; the file has only comments",
        };
        Diagnostic::new(Code::NoSignature, self.source.whole(), message)
    }
}
