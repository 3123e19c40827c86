//! What `matches` compares in C and Rust, where a check cannot call that of an inner struct.

use crate::code::types::{Struct, Type};

/// Each struct's check repeats those of the structs inside it, down to this many levels.
const DEEPEST: usize = 4;

/// A member that a program's own struct must have.
pub(super) struct Member<'a> {
    /// Such as `layers[0].tint`.
    pub path: String,
    pub offset: u32,
    /// It may have either.
    pub sizes: [u32; 2],
    pub comment: &'a str,
}

/// `has_subscripts` says that the language can take the offset of an array's element.
pub(super) fn of<'a>(
    owner: &'a Struct,
    structs: &'a [Struct],
    has_subscripts: bool,
) -> Vec<Member<'a>> {
    let mut members = Vec::new();
    let mut level = vec![(owner, String::new(), 0)];
    for _ in 0..=DEEPEST {
        for (owner, path, start) in std::mem::take(&mut level) {
            for field in owner.fields() {
                let (path, offset) = (format!("{path}{}", field.name), start + field.offset);
                if let Some((inner, subscripts)) = field.data_type.inner_struct()
                    && (has_subscripts || subscripts.is_empty())
                {
                    level.push((&structs[inner], format!("{path}{subscripts}."), offset));
                }
                // A plain array with the size of one that has gaps would have the wrong stride.
                let padded = field.data_type.padded_bytes(structs);
                let is_strided = matches!(field.data_type, Type::Strided(_));
                let sizes =
                    [if is_strided { padded } else { field.data_type.bytes(structs) }, padded];
                members.push(Member { path, offset, sizes, comment: &field.comment });
            }
        }
    }
    members
}
