//! How much a diagnostic matters, and how much a lint is made to.

use std::fmt;
use std::str::FromStr;

use crate::choice::{ParseOptionError, choose};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Nothing is wrong.
    Note,
    /// There is a result, but it may not be what was meant.
    Warning,
    /// There is no result.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// What a lint does when it fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Nothing.
    Allow,
    /// It warns.
    #[default]
    Warn,
    /// It is an error.
    Deny,
}

impl FromStr for Level {
    type Err = ParseOptionError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        choose("level", word, &[("allow", Self::Allow), ("warn", Self::Warn), ("deny", Self::Deny)])
    }
}
