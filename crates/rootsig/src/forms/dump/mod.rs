//! LLVM's dump, ` RootElements{ RootCBV(b0, …), …}`, which `clang -ast-dump` also prints.

mod read;
mod write;

pub use read::dump;

use crate::model::{Name, Names};
use crate::schema::{Field, Shape};

const OPENING: &str = "RootElements{";

/// An element's name in the dump, and its tag in metadata.
pub(super) fn keyword(shape: Shape) -> String {
    let prefix = if matches!(shape, Shape::Descriptor(_)) { "Root" } else { "" };
    format!("{prefix}{}", shape.keyword())
}

/// What the dump prints for a count or an offset of `u32::MAX`.
fn word_for_max(field: Field) -> &'static str {
    if field == Field::Offset { "DescriptorTableOffsetAppend" } else { "unbounded" }
}

/// LLVM's name for a value: `MinMagMipPoint` for `FILTER_MIN_MAG_MIP_POINT`.
fn llvm_name(names: &Names, name: &Name) -> String {
    let capitalize = |word: &str| match word {
        "CBV" | "SRV" | "UAV" => word.to_owned(),
        _ => word[..1].to_owned() + &word[1..].to_ascii_lowercase(),
    };
    names.stem(name).split('_').map(capitalize).collect()
}

/// Reads a float. Seven digits cannot reach `f32::MAX`, the default `maxLOD`, so they stand for it.
fn read_float(text: &str) -> Option<f32> {
    let value: f32 = text.parse().ok()?;
    Some(if text.ends_with("3.402823e+38") { f32::MAX.copysign(value) } else { value })
}
