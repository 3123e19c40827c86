//! The keywords that declare a signature, and their misspellings.

use std::fmt;
use std::ops::RangeInclusive;

use rootsig::text::nearest;

const KEYWORDS: [(&str, Kind); 3] = [
    ("RootSignature", Kind::Attribute),
    ("GlobalRootSignature", Kind::Global),
    ("LocalRootSignature", Kind::Local),
];

/// Every keyword has two of these, so one typo leaves one. Searching for them is quick.
pub(crate) const TRACES: [&str; 3] = ["oot", "gnat", "GNAT"];

/// How long a word can be and still be taken for a keyword.
pub(crate) const LENGTHS: RangeInclusive<usize> = "RootSig".len()..=22;

/// How a signature is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `[RootSignature("…")]` on a function.
    Attribute,
    /// `GlobalRootSignature name = { "…" };`
    Global,
    /// `LocalRootSignature name = { "…" };`
    Local,
    /// `#define NAME "…"`
    Macro,
}

impl Kind {
    /// What a word declares. Only an attribute's name may be in any case.
    pub(crate) fn declared_by(word: &str) -> Option<Self> {
        match word {
            "GlobalRootSignature" => Some(Self::Global),
            "LocalRootSignature" => Some(Self::Local),
            _ => word.eq_ignore_ascii_case("RootSignature").then_some(Self::Attribute),
        }
    }

    /// What a word declares, or would if it were spelt right and in full.
    pub(crate) fn suggested_by(word: &str) -> Option<Self> {
        let has =
            |trace: &str| word.as_bytes().windows(trace.len()).any(|it| it == trace.as_bytes());
        if !LENGTHS.contains(&word.len()) || !TRACES.into_iter().any(has) {
            return None;
        }
        let shortened = KEYWORDS.iter().find(|(keyword, _)| {
            keyword.starts_with(word) && keyword.len() - word.len() <= "nature".len()
        });
        shortened.map(|&(_, kind)| kind).or_else(|| nearest(word, KEYWORDS))
    }

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Attribute => "RootSignature",
            Self::Global => "GlobalRootSignature",
            Self::Local => "LocalRootSignature",
            Self::Macro => "#define",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Attribute => "attribute",
            Self::Global => "global",
            Self::Local => "local",
            Self::Macro => "macro",
        })
    }
}
