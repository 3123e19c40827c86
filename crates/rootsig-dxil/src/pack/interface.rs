//! What there is to pack, from a compiled shader or from JSON.

use rootsig::container::Container;
use rootsig::diagnostic::Code;
use rootsig::limits::MAX_IO_ELEMENTS;
use rootsig::{Error, json};
use serde::Deserialize;

use super::element::Element;
use crate::codes::{MinPrecision, SemanticKind, Stage};
use crate::error::error;
use crate::io::IoSignature;
use crate::psv::{self, Psv};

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
        Self::new(Stage::VERTEX)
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

    /// The elements that a compiled shader declares.
    pub fn of(container: &Container<'_>) -> Result<Self, Error> {
        let Some(psv) = Psv::of(container)?.filter(|psv| psv.version > 0) else {
            return Err(error(
                Code::Unpackable,
                "the container does not list its elements, \
                 which takes a PSV0 part of version 1 or later",
            ));
        };
        // Only the signature parts tell `min16float` from `float16_t`, and no shader has both.
        let mut has_min_precision = true;
        for part in IoSignature::NAMES.into_iter().filter_map(|name| container.part(name)) {
            let entries = IoSignature::read(part)?.entries;
            has_min_precision &= !entries.iter().any(|it| {
                it.component_type.bits() == 16 && it.min_precision == MinPrecision::DEFAULT
            });
        }
        let element = |it: &psv::Element| Element {
            semantic: if it.kind == SemanticKind::ARBITRARY {
                it.name.clone()
            } else {
                it.kind.hlsl_name()
            },
            index: it.indices.first().copied().unwrap_or(0),
            rows: it.indices.len() as u32,
            cols: it.cols,
            component_type: it.component_type,
            has_min_precision: has_min_precision && it.component_type.bits() == 16,
            interpolation: Some(it.interpolation),
            stream: it.stream,
        };
        let [input, output, patch_or_primitive] =
            [&psv.input, &psv.output, &psv.patch_or_primitive]
                .map(|list| list.iter().map(element).collect());
        Ok(Self { stage: psv.stage.stage(), input, output, patch_or_primitive })
    }
}
