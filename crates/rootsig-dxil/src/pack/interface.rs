//! What there is to pack, from a compiled shader or from JSON.

use std::sync::LazyLock;

use rootsig::Error;
use rootsig::container::Container;
use rootsig::diagnostic::Code;
use rootsig::limits::MAX_IO_ELEMENTS;
use rootsig_text::nearest;
use serde::{Deserialize, Deserializer, de};

use crate::codes::{ComponentType, Interpolation, MinPrecision, SemanticKind, Stage};
use crate::error::error;
use crate::io::IoSignature;
use crate::json_text;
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

/// An input or an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Element {
    /// The semantic's name, without its index. One that begins with `SV_` is a system value.
    pub semantic: String,
    /// The index of its first row.
    pub index: u32,
    /// The length of an array, or the rows of a matrix.
    pub rows: u32,
    /// Its components in each row, from 1 to 4.
    pub cols: u8,
    /// The components' type.
    pub component_type: ComponentType,
    /// Whether a 16-bit type is only a minimum, like `min16float`, and so takes 32 bits.
    pub has_min_precision: bool,
    /// How it is interpolated; by default as DXC would for its type and place.
    pub interpolation: Option<Interpolation>,
    /// A geometry shader's output stream, from 0 to 3.
    pub stream: u8,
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
            Some('[') => Self { output: json_text::parse(text)?, ..Self::default() },
            Some('{') => json_text::parse(text)?,
            _ => {
                let message =
                    "this is neither a compiled shader nor JSON, which begins with `{` or `[`";
                return Err(error(Code::Malformed, message));
            }
        };
        match Side::ALL.into_iter().find(|&side| interface.side(side).len() > MAX_IO_ELEMENTS) {
            Some(side) => Err(error(
                Code::Limit,
                format!("`{}` passes the limit of {MAX_IO_ELEMENTS} elements", side.name()),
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

impl Element {
    /// One row of 32-bit floats, with index 0.
    pub fn new(semantic: impl Into<String>, cols: u8) -> Self {
        Self {
            semantic: semantic.into(),
            index: 0,
            rows: 1,
            cols,
            component_type: ComponentType::FLOAT32,
            has_min_precision: false,
            interpolation: None,
            stream: 0,
        }
    }

    /// The semantic with its index, such as `TEXCOORD1`. An index of 0 is left out.
    pub fn label(&self) -> String {
        if self.index == 0 {
            self.semantic.clone()
        } else {
            format!("{}{}", self.semantic, self.index)
        }
    }

    /// The type as JSON spells it, such as `float32` or `min16float`.
    pub fn type_name(&self) -> String {
        let minimum = MIN_PRECISION_TYPES
            .iter()
            .find(|&&(_, it)| self.has_min_precision && it == self.component_type);
        minimum.map_or_else(|| self.component_type.to_string(), |&(name, _)| name.to_owned())
    }

    /// The system value that the semantic names, or what is wrong with it.
    pub(super) fn kind(&self) -> Result<SemanticKind, String> {
        if !self.semantic.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
            return Ok(SemanticKind::ARBITRARY);
        }
        let known = &*SYSTEM_VALUES;
        let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.semantic));
        found.map(|&(_, kind)| kind).ok_or_else(|| {
            let near = nearest(&self.semantic, known.iter().map(|(name, _)| (name.as_str(), name)));
            let advice = near.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            format!("is no system value{advice}")
        })
    }
}

static SYSTEM_VALUES: LazyLock<Vec<(String, SemanticKind)>> = LazyLock::new(|| {
    let numbers = SemanticKind::VERTEX_ID.0..=SemanticKind::START_INSTANCE_LOCATION.0;
    numbers.map(SemanticKind).map(|kind| (kind.hlsl_name(), kind)).collect()
});

/// HLSL's names, where they mean one width whatever the compiler's options.
const HLSL_TYPES: [(&str, ComponentType); 7] = [
    ("float", ComponentType::FLOAT32),
    ("int", ComponentType::SINT32),
    ("uint", ComponentType::UINT32),
    ("bool", ComponentType::UINT32),
    ("float16_t", ComponentType::FLOAT16),
    ("int16_t", ComponentType::SINT16),
    ("uint16_t", ComponentType::UINT16),
];

const MIN_PRECISION_TYPES: [(&str, ComponentType); 3] = [
    ("min16float", ComponentType::FLOAT16),
    ("min16int", ComponentType::SINT16),
    ("min16uint", ComponentType::UINT16),
];

impl<'de> Deserialize<'de> for Element {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "an element")]
        struct Written {
            semantic: String,
            index: Option<u32>,
            rows: Option<u32>,
            cols: u8,
            r#type: Option<String>,
            interpolation: Option<Interpolation>,
            #[serde(default)]
            stream: u8,
        }

        let written = Written::deserialize(deserializer)?;
        // As in HLSL, the digits that end a semantic are its index.
        let name = written.semantic.trim_end_matches(|c: char| c.is_ascii_digit());
        let (semantic, index) = match (written.index, written.semantic[name.len()..].parse()) {
            (None, Ok(index)) => (name, index),
            (index, _) => (written.semantic.as_str(), index.unwrap_or(0)),
        };
        let type_name = written.r#type.as_deref().unwrap_or("float32");
        let minimum = MIN_PRECISION_TYPES.iter().find(|&&(name, _)| name == type_name);
        let known = minimum.or_else(|| HLSL_TYPES.iter().find(|&&(name, _)| name == type_name));
        if type_name == "half" {
            return Err(de::Error::custom(
                "the width of `half` depends on `-enable-16bit-types`; \
                 write `float16` or `float32`",
            ));
        }
        if semantic.is_empty() {
            return Err(de::Error::custom("`semantic` has no name"));
        }
        Ok(Self {
            index,
            rows: written.rows.unwrap_or(1),
            component_type: known
                .map_or_else(|| type_name.parse().map_err(de::Error::custom), |&(_, it)| Ok(it))?,
            has_min_precision: minimum.is_some(),
            interpolation: written.interpolation,
            stream: written.stream,
            ..Self::new(semantic, written.cols)
        })
    }
}
