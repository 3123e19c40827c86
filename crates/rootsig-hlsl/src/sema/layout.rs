//! Where the members of a constant buffer go, by DXC's rules.

use std::sync::Arc;

use rootsig_shader::{Buffer, MatrixOrder, Member, Scalar, Struct, Type};

use super::index::ItemId;
use super::types::{Bound, Length, Resolver, Ty};
use crate::ast::Storage;
use crate::ast::number::Number;

const ROW_BYTES: u32 = 16;

/// What a member costs of the limit on lookups. Nested structs multiply them, and each is kept.
const MEMBER_COST: usize = 64;

/// A `cbuffer` or `$Globals` with these variables. `is_whole` says that it has no others.
pub(super) fn of_variables(resolver: Resolver, variables: &[ItemId], is_whole: bool) -> Buffer {
    let offset = |id: ItemId| resolver.index.item(id).variable()?.annotations.offset;
    // Those that have no `packoffset` go after all that have one.
    let mut order = variables.to_vec();
    order.sort_by_key(|&id| offset(id).is_none());
    let mut packer = Packer { splits_precisions: true, ..Packer::default() };
    let mut placed = Vec::new();
    let is_known = order.iter().all(|&id| {
        let is_known = packer.variable(resolver.at(id), offset(id)).is_some();
        placed.extend(packer.members.pop().map(|member| (id, member)));
        is_known
    });
    placed.sort_by_key(|&(id, _)| id);

    let mut buffer = Buffer::default();
    buffer.bytes = (is_known && is_whole).then_some(packer.end);
    buffer.members = placed.into_iter().map(|(_, member)| member).collect();
    buffer
}

/// A `ConstantBuffer<T>` of this `T`.
pub(super) fn of_struct(resolver: Resolver, contents: &Ty) -> Buffer {
    let mut buffer = Buffer::default();
    if let Ty::Record(id, bound) = contents {
        let mut packer = Packer::default();
        buffer.bytes = packer.record(resolver, *id, bound).map(|()| packer.end);
        buffer.struct_name = struct_name(resolver, *id);
        buffer.members = packer.members;
    }
    buffer
}

/// The fields of a struct, as far as they are known.
pub(super) fn fields(resolver: Resolver, record: ItemId) -> impl Iterator<Item = ItemId> {
    let index = resolver.index;
    let depth = index.item(record).scope.len() + 1;
    let members = index.item(record).record().map_or(0..0, |it| it.members.known(record));
    members.take_while(|_| index.charge(1)).filter(move |&id| {
        let item = index.item(id);
        item.scope.len() == depth && item.variable().is_some_and(|it| it.storage == Storage::Field)
    })
}

fn struct_name(resolver: Resolver, record: ItemId) -> Option<String> {
    Some(&*resolver.index.item(record).name).filter(|&name| name != "struct").map(str::to_owned)
}

/// Places members one after another. Its methods give `None` at one that is not understood.
#[derive(Default)]
struct Packer {
    members: Vec<Member>,
    end: u32,
    /// The bits that are left in the scalar that the last member, a bit field, is in.
    spare_bits: u32,
    /// Whether a row holds either `min16` types or others, as at a buffer's top level.
    splits_precisions: bool,
    is_in_min_precision: bool,
}

impl Packer {
    fn record(&mut self, resolver: Resolver, id: ItemId, bound: &Bound) -> Option<()> {
        let resolver = resolver.within(id, bound)?;
        let record = resolver.index.item(id).record()?;
        for base in &record.bases {
            let ty = resolver.resolve(base);
            let Ty::Record(base, _) = ty else { return None };
            if let Some(data_type) = data_type(resolver, &ty)? {
                self.place(&resolver.index.item(base).name, data_type, None)?;
            }
        }
        fields(resolver, id).try_for_each(|field| self.variable(resolver.at(field), None))?;
        record.members.before_gap.is_none().then_some(())
    }

    /// Places the resolver's variable.
    fn variable(&mut self, resolver: Resolver, offset: Option<u32>) -> Option<()> {
        resolver.index.charge(MEMBER_COST).then_some(())?;
        let item = resolver.index.item(resolver.item);
        let annotations = &item.variable()?.annotations;
        let Some(data_type) = data_type(resolver, &resolver.variable_type())? else {
            return Some(());
        };
        match annotations.bits.as_ref().map(|it| resolver.value(it).and_then(Number::to_u32)) {
            Some(Some(bits)) => self.bit_field(&item.name, data_type, bits),
            Some(None) if annotations.semantic.is_none() => None,
            _ => self.place(&item.name, data_type, offset),
        }
    }

    fn bit_field(&mut self, name: &str, data_type: Type, bits: u32) -> Option<()> {
        let shares =
            |last: &&Member| bits <= self.spare_bits && last.data_type.bytes() == data_type.bytes();
        if let Some(last) = self.members.last().filter(shares) {
            self.members.push(Member::new(name, last.offset, data_type));
            self.spare_bits -= bits;
        } else {
            let spare_bits = data_type.bytes().checked_mul(8)?.checked_sub(bits)?;
            self.place(name, data_type, None)?;
            self.spare_bits = spare_bits;
        }
        self.members.last_mut()?.bits = Some(bits);
        Some(())
    }

    fn place(&mut self, name: &str, data_type: Type, offset: Option<u32>) -> Option<()> {
        let offset = offset.or_else(|| self.next_offset(&data_type))?;
        // A size that is too great stops at the greatest number.
        let end = offset.checked_add(data_type.bytes()).filter(|&end| end < u32::MAX)?;
        self.end = self.end.max(end);
        self.spare_bits = 0;
        self.members.push(Member::new(name, offset, data_type));
        Some(())
    }

    fn next_offset(&mut self, data_type: &Type) -> Option<u32> {
        // DXC begins a row even for a row-major matrix that has only one.
        let scalar = match *data_type {
            Type::Scalar(scalar)
            | Type::Vector(scalar, _)
            | Type::Matrix { scalar, rows: 1, columns: 1, .. }
            | Type::Matrix { scalar, columns: 1, order: MatrixOrder::ColumnMajor, .. } => scalar,
            _ => return self.end.checked_next_multiple_of(ROW_BYTES),
        };
        let is_min = matches!(scalar, Scalar::MinFloat16 | Scalar::MinInt16 | Scalar::MinUint16);
        let was_min = std::mem::replace(&mut self.is_in_min_precision, is_min);
        let begins_row = self.splits_precisions && is_min != was_min
            || (self.end % ROW_BYTES).saturating_add(data_type.bytes()) > ROW_BYTES;
        self.end.checked_next_multiple_of(if begins_row { ROW_BYTES } else { scalar.bytes() })
    }
}

/// `Some(None)` for a type that takes no bytes, such as a resource.
fn data_type(resolver: Resolver, ty: &Ty) -> Option<Option<Type>> {
    match ty {
        Ty::Numeric(numeric) => Some(Some(numeric.clone())),
        Ty::Object(..) | Ty::Immaterial => Some(None),
        Ty::Array(element, length) => {
            let resolver = resolver.within(resolver.item, &[])?;
            match (data_type(resolver, element)?, length) {
                (None, _) => Some(None),
                (Some(element), Length::Known(length)) => {
                    Some(Some(Type::Array(Box::new(element), *length)))
                }
                (Some(_), Length::Unbounded | Length::Unknown) => None,
            }
        }
        Ty::Record(id, bound) => {
            let mut packer = Packer::default();
            packer.record(resolver, *id, bound)?;
            let members = Some(packer.members).filter(|members| !members.is_empty());
            Some(
                members
                    .map(|it| Type::Struct(Arc::new(Struct::new(struct_name(resolver, *id), it)))),
            )
        }
        Ty::Value(_) | Ty::Unknown => None,
    }
}
