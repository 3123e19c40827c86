//! A structured buffer's element, which every compiler lays out as C does.

use std::sync::Arc;

use crate::buffer::{Member, Struct, Type};

/// A type as a structured buffer holds it. A size that overflows gives `None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dense {
    /// The type, with its structs' offsets and sizes.
    pub data_type: Type,
    /// Its size, which is the stride of an array of it.
    pub bytes: u32,
    alignment: u32,
}

impl Dense {
    /// Any type, laid out afresh. Bit fields that share an offset still do.
    pub fn of(data_type: &Type) -> Option<Self> {
        let bytes = match *data_type {
            Type::Array(ref element, length) => return Self::of(element)?.array(length),
            Type::Struct(ref inner) => return Self::of_struct(inner),
            Type::Matrix { scalar, rows, columns, .. } => {
                scalar.bytes().checked_mul(rows)?.checked_mul(columns)?
            }
            Type::Scalar(_) | Type::Vector(..) => data_type.bytes(),
        };
        Some(Self { data_type: data_type.clone(), bytes, alignment: data_type.scalar()?.bytes() })
    }

    fn of_struct(inner: &Struct) -> Option<Self> {
        let mut whole = DenseStruct::default();
        let mut last = None;
        for member in &inner.members {
            let is_shared = last.replace(member.offset) == Some(member.offset);
            let own = Self::of(&member.data_type)?;
            whole.push(&member.name, own, member.bits, is_shared && member.bits.is_some())?;
        }
        whole.finish(inner.name.clone())
    }

    /// An array of it.
    pub fn array(self, length: u32) -> Option<Self> {
        let data_type = Type::Array(Box::new(self.data_type), length);
        Some(Self { data_type, bytes: self.bytes.checked_mul(length)?, ..self })
    }
}

/// Places a struct's members one after another.
#[derive(Debug, Default)]
pub struct DenseStruct {
    members: Vec<Member>,
    bytes: u32,
    alignment: u32,
}

impl DenseStruct {
    /// Pads up to where a member of this type could begin, as a bit field of no width does.
    pub fn align_for(&mut self, next: &Dense) -> Option<()> {
        self.bytes = self.bytes.checked_next_multiple_of(next.alignment)?;
        self.alignment = self.alignment.max(next.alignment);
        Some(())
    }

    /// Adds a member. `is_shared` says that it is a bit field in the scalar of the one before.
    pub fn push(
        &mut self,
        name: &str,
        own: Dense,
        bits: Option<u32>,
        is_shared: bool,
    ) -> Option<()> {
        let offset = if is_shared {
            self.members.last()?.offset
        } else {
            self.align_for(&own)?;
            let end = self.bytes.checked_add(own.bytes)?;
            std::mem::replace(&mut self.bytes, end)
        };
        self.members.push(Member { bits, ..Member::new(name, offset, own.data_type) });
        Some(())
    }

    /// The struct, padded to its alignment.
    pub fn finish(self, name: Option<String>) -> Option<Dense> {
        let alignment = self.alignment.max(1);
        let bytes = self.bytes.checked_next_multiple_of(alignment)?;
        let data_type = Type::Struct(Arc::new(Struct { name, members: self.members, bytes }));
        Some(Dense { data_type, bytes, alignment })
    }
}
