//! What a scan gathers about one signature.

use rootsig::diagnostic::{Diagnostic, Report, Span};

use crate::source::cost;
use crate::source::keyword::Kind;
use crate::source::map::{ExpansionId, FileSpan};
use crate::source::mapped_text::MappedText;

pub(crate) struct Declaration {
    pub kind: Kind,
    pub name: Option<String>,
    /// The keyword, or a macro's name.
    pub place: FileSpan,
    pub status: Status,
    /// Whether it is a macro that would surely be a signature, but for a typo or a missing header.
    pub is_doubtful_macro: bool,
    pub mapped: MappedText,
    pub coverage: Coverage,
    /// The innermost expansion that all of the text came out of.
    pub around_all: Option<ExpansionId>,
    /// The names, in their `#define`s, of the other macros that the text came through.
    pub parts: Vec<FileSpan>,
    pub boundaries: Vec<ExpansionBoundary>,
    pub reports: Vec<Report>,
}

impl Declaration {
    /// What keeping and judging it costs of the preprocessor's limit.
    pub fn cost(&self) -> usize {
        let gaps = match &self.coverage {
            Coverage::Partial(gaps) => gaps.len(),
            Coverage::Whole | Coverage::Unknown => 0,
        };
        cost::SIGNATURE * (1 + self.reports.len() + gaps)
    }
}

/// What a compiler would make of a declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Declared,
    /// It would not know the keyword.
    Misspelt,
    /// It would skip the branch.
    Untaken,
}

/// How much of a signature's text is known.
pub(crate) enum Coverage {
    Whole,
    /// All but these gaps, which are in order.
    Partial(Vec<Gap>),
    /// Text may be missing anywhere.
    Unknown,
}

/// A stretch of the text that stands for something unknown.
pub(crate) struct Gap {
    pub span: Span,
    /// The name that no macro has. Without one, the gap is all that follows a mistake.
    pub name: Option<String>,
    /// What is wrong with the name if it is no macro's, where the text may be unquoted.
    pub error: Option<Diagnostic>,
}

/// An offset in the text at which a macro was expanded, or an `#if` crossed.
#[derive(Clone, Copy)]
pub(crate) struct ExpansionBoundary {
    pub offset: usize,
    /// `None` for an `#if`.
    pub expansion: Option<ExpansionId>,
}
