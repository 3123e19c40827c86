//! One input or output, and how JSON spells it.

use rootsig::text::nearest;
use serde::{Deserialize, Deserializer, de};

use super::codes::{ComponentType, Interpolation, SemanticKind};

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
        SemanticKind::of_name(&self.semantic).ok_or_else(|| {
            let known: Vec<_> = SemanticKind::system_values().map(|it| it.hlsl_name()).collect();
            let near = nearest(&self.semantic, known.iter().map(|name| (name.as_str(), name)));
            let advice = near.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            format!("is no system value{advice}")
        })
    }
}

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
