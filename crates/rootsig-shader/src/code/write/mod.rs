//! Prints the model in each language.

pub(super) mod c;
mod c_family;
pub(super) mod cpp;
mod members;
pub(super) mod rust;

use rootsig::{Constant, code};

use super::buffers::StructName;
use super::names::Names;
use super::prefixes::Prefix;
use super::types::{Strided, Struct, Type};

/// The comment on `matches`.
const MATCHES_MEANING: &str =
    "Each holds a program's own struct to the shader's, member by member.";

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

/// One of a section's names for a struct.
struct Item<'a> {
    identifier: &'a str,
    index: usize,
    of: &'a Struct,
    /// Whether the struct is defined here. Any other name is an alias.
    is_home: bool,
}

impl Section {
    fn items<'a>(&'a self, structs: &'a [Struct]) -> impl Iterator<Item = Item<'a>> {
        self.names.iter().flat_map(|it| &it.structs).map(|StructName { identifier, index }| {
            let of = &structs[*index];
            let is_home = self.is_home_of(of) && of.home.identifier == *identifier;
            Item { identifier, index: *index, of, is_home }
        })
    }

    fn is_home_of(&self, it: &Struct) -> bool {
        it.home.prefix == self.prefix.identifier
    }

    fn has_structs(&self) -> bool {
        self.names.as_ref().is_some_and(|it| !it.structs.is_empty())
    }

    fn has_strided_array(&self, structs: &[Struct]) -> bool {
        self.items(structs).any(|it| !strided_arrays(it.of).is_empty())
    }
}

/// The strided arrays among a struct's fields, each after those that it holds.
fn strided_arrays(owner: &Struct) -> Vec<&Strided> {
    let mut arrays = Vec::new();
    for field in owner.fields() {
        let start = arrays.len();
        for layer in field.data_type.layers() {
            if let Type::Strided(array) = layer {
                arrays.push(&**array);
            }
        }
        arrays[start..].reverse();
    }
    arrays
}
