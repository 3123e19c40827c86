//! A program's own types for HLSL's scalars, vectors and matrices.

use std::collections::HashMap;

use rootsig::ParseOptionError;
use rootsig::text::quote;

use super::identifiers::Language;
use crate::buffer::{MatrixOrder, Type};

const SCALARS: [&str; 14] = [
    "bool",
    "int",
    "uint",
    "float",
    "double",
    "half",
    "float16_t",
    "int16_t",
    "uint16_t",
    "int64_t",
    "uint64_t",
    "min16float",
    "min16int",
    "min16uint",
];
const ROW_MAJOR: &str = "row_major ";
const COLUMN_MAJOR: &str = "column_major ";

/// The types that generated members have in place of plain numbers and arrays.
#[derive(Clone, Debug, Default)]
pub struct HostTypes(HashMap<(Language, String), String>);

impl HostTypes {
    /// Has members of the type `hlsl`, such as `float2` or `row_major float3x4`, be of the type `own`.
    pub fn insert(&mut self, language: Language, hlsl: &str, own: &str) -> Result<(), String> {
        let unordered = [ROW_MAJOR, COLUMN_MAJOR].into_iter().find_map(|it| hlsl.strip_prefix(it));
        let name = unordered.unwrap_or(hlsl);
        let dimensions = match name.as_bytes() {
            [.., b'1'..=b'4', b'x', b'1'..=b'4'] => 3,
            _ if unordered.is_some() => return Err(format!("{} is no matrix", quote(name))),
            [.., b'1'..=b'4'] => 1,
            _ => 0,
        };
        let scalar = &name[..name.len() - dimensions];
        if !SCALARS.contains(&scalar) {
            return Err(ParseOptionError::new("scalar type", scalar, SCALARS).to_string());
        }
        // Settings may come with a cloned repository, so they must not put code in a header.
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_:<>, ".contains(c);
        if own.trim().is_empty() || !own.chars().all(is_in_name) {
            return Err(format!("{} is not the name of a type, such as `glm::vec2`", quote(own)));
        }
        self.0.insert((language, hlsl.replace("half", "float16_t")), own.to_owned());
        Ok(())
    }

    pub(super) fn get(&self, language: Language, numeric: &Type) -> Option<&String> {
        if self.0.is_empty() {
            return None;
        }
        let get = |name: String| self.0.get(&(language, name));
        let name = numeric.to_string();
        let plain = name.trim_start_matches(ROW_MAJOR);
        let ordered = match numeric {
            Type::Matrix { order: MatrixOrder::RowMajor, .. } => get(format!("{ROW_MAJOR}{plain}")),
            Type::Matrix { .. } => get(format!("{COLUMN_MAJOR}{plain}")),
            _ => None,
        };
        ordered.or_else(|| get(plain.to_owned()))
    }
}
