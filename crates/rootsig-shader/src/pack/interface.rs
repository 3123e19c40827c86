//! What there is to pack.

use rootsig::diagnostic::Code;
use rootsig::limits::MAX_IO_ELEMENTS;
use rootsig::{Error, ParseOptionError, json};
use serde::{Deserialize, Deserializer, de};

use super::element::Element;
use super::error;
use crate::stage::Stage;

/// One of a shader's three signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// What it reads.
    Input,
    /// What it writes.
    Output,
    /// Patch constants, or a mesh shader's primitive outputs.
    PatchOrPrimitive,
}

impl Side {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::PatchOrPrimitive];

    /// Its key in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
            Self::PatchOrPrimitive => "patch_or_primitive",
        }
    }

    /// What one of its elements is called in a shader of this stage.
    pub fn noun(self, stage: Option<Stage>) -> &'static str {
        match self {
            Self::PatchOrPrimitive if stage == Some(Stage::Mesh) => "primitive output",
            Self::PatchOrPrimitive => "patch constant",
            other => other.name(),
        }
    }
}

/// A shader's inputs and outputs, in declared order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "an object with `stage` and `output`, or a list of elements"
)]
#[non_exhaustive]
pub struct Interface {
    /// The shader's stage, which decides how each signature is packed.
    #[serde(deserialize_with = "stage")]
    pub stage: Stage,
    /// What it reads.
    pub input: Vec<Element>,
    /// What it writes.
    pub output: Vec<Element>,
    /// Patch constants, or a mesh shader's primitive outputs.
    pub patch_or_primitive: Vec<Element>,
}

impl Default for Interface {
    fn default() -> Self {
        Self::new(Stage::Vertex)
    }
}

impl Interface {
    /// A shader with no inputs or outputs.
    pub fn new(stage: Stage) -> Self {
        Self { stage, input: Vec::new(), output: Vec::new(), patch_or_primitive: Vec::new() }
    }

    /// The elements of one signature.
    pub fn side(&self, side: Side) -> &[Element] {
        match side {
            Side::Input => &self.input,
            Side::Output => &self.output,
            Side::PatchOrPrimitive => &self.patch_or_primitive,
        }
    }

    /// The same, to change.
    pub fn side_mut(&mut self, side: Side) -> &mut Vec<Element> {
        match side {
            Side::Input => &mut self.input,
            Side::Output => &mut self.output,
            Side::PatchOrPrimitive => &mut self.patch_or_primitive,
        }
    }

    /// Reads the JSON that `docs/packing.md` describes. A bare list is a vertex shader's output.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let interface: Self = match text.trim_start().chars().next() {
            Some('[') => Self { output: json::parse(text)?, ..Self::default() },
            Some('{') => json::parse(text)?,
            _ => {
                let message =
                    "this is neither a compiled shader nor JSON, which begins with `{` or `[`";
                return Err(error(Code::Malformed, message));
            }
        };
        match Side::ALL.into_iter().find(|&side| interface.side(side).len() > MAX_IO_ELEMENTS) {
            Some(side) => Err(error(
                Code::Limit,
                format!("`{}` exceeds the limit of {MAX_IO_ELEMENTS} elements", side.name()),
            )),
            None => Ok(interface),
        }
    }
}

fn stage<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Stage, D::Error> {
    use Stage::*;
    let word = String::deserialize(deserializer)?;
    let stages = [Vertex, Hull, Domain, Geometry, Amplification, Mesh, Pixel, Compute];
    let found = stages.into_iter().find(|stage| stage.name().eq_ignore_ascii_case(&word));
    found.ok_or_else(|| {
        de::Error::custom(ParseOptionError::new("stage", &word, stages.map(Stage::name)))
    })
}
