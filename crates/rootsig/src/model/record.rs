//! The kinds of record that hold a local signature's arguments.

use std::str::FromStr;

use crate::choice::{ParseOptionError, choose};

/// What a local signature's arguments are stored in, which decides their layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordKind {
    /// A shader record, which begins with a shader's identifier.
    #[default]
    RayTracing,
    /// An entry in a work graph's table of local root arguments, which has no identifier.
    WorkGraph,
}

impl FromStr for RecordKind {
    type Err = ParseOptionError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        choose(
            "record",
            word,
            &[("ray-tracing", Self::RayTracing), ("work-graph", Self::WorkGraph)],
        )
    }
}
