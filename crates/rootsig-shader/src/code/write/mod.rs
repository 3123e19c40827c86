//! Prints the model in each language.

pub(super) mod c;
mod c_family;
pub(super) mod cpp;
pub(super) mod rust;

use rootsig::{Constant, code};

use super::names::Names;
use super::prefixes::Prefix;
use super::types::{Strided, Struct, Type};

/// One signature's part of a file.
pub(super) struct Section {
    pub prefix: Prefix,
    pub blob: Blob,
    /// Named after registers.
    pub constants: Vec<Constant>,
    pub names: Option<Names>,
}

pub(super) enum Blob {
    Own(Vec<u8>),
    SameAs(Prefix),
}

impl Blob {
    fn item(&self) -> code::Blob<'_> {
        match self {
            Self::Own(bytes) => code::Blob::Bytes(bytes),
            Self::SameAs(owner) => code::Blob::Alias(format!("{}_BLOB", owner.capitals)),
        }
    }
}

impl Section {
    fn structs(&self) -> &[Struct] {
        self.names.as_ref().map_or(&[], |names| &names.structs)
    }
}

/// The strided arrays among a struct's fields, each after those that it holds.
fn strided_arrays(owner: &Struct) -> Vec<&Strided> {
    fn collect<'a>(data_type: &'a Type, found: &mut Vec<&'a Strided>) {
        match data_type {
            Type::Array(element, _) => collect(element, found),
            Type::Strided(array) => {
                collect(&array.element, found);
                found.push(array);
            }
            Type::Number(_) | Type::Struct(_) => {}
        }
    }
    let mut found = Vec::new();
    owner.fields().for_each(|field| collect(&field.data_type, &mut found));
    found
}

fn has_strided_array(structs: &[Struct]) -> bool {
    structs.iter().any(|it| !strided_arrays(it).is_empty())
}
