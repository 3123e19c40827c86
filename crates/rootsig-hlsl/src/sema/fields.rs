//! What a struct is made of.

use super::index::ItemId;
use super::types::{Bound, Resolver, Ty};
use crate::ast::Storage;
use crate::ast::number::Number;

/// What a field costs of the limit on lookups. Nested structs multiply them, and each is kept.
const FIELD_COST: usize = 64;

/// A base, a field, or a variable in a buffer.
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub ty: Ty,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Plain,
    Base,
    /// A bit field of this width.
    Bits(u32),
}

impl<'a> Field<'a> {
    /// The resolver's variable, unless its width is not understood.
    pub fn of_variable(resolver: Resolver<'a>) -> Option<Self> {
        resolver.index.charge(FIELD_COST).then_some(())?;
        let item = resolver.index.item(resolver.item);
        let annotations = &item.variable()?.annotations;
        let width = annotations.bits.as_ref().map(|it| resolver.value(it).and_then(Number::to_u32));
        let role = match width {
            Some(Some(bits)) => Role::Bits(bits),
            Some(None) if annotations.semantic.is_none() => return None,
            _ => Role::Plain,
        };
        Some(Self { name: &item.name, ty: resolver.variable_type(), role })
    }
}

/// Visits a struct's bases and then its fields. `None` if a visit gives that, or if the struct has
/// more that is not understood.
pub(super) fn each_field(
    resolver: Resolver,
    id: ItemId,
    bound: &Bound,
    mut visit: impl FnMut(Resolver, Field) -> Option<()>,
) -> Option<()> {
    let resolver = resolver.within(id, bound)?;
    let record = resolver.index.item(id).record()?;
    for base in &record.bases {
        let ty @ Ty::Record(base, _) = resolver.resolve(base) else { return None };
        resolver.index.charge(FIELD_COST).then_some(())?;
        visit(resolver, Field { name: &resolver.index.item(base).name, ty, role: Role::Base })?;
    }
    for field in fields(resolver, id) {
        visit(resolver, Field::of_variable(resolver.at(field))?)?;
    }
    record.members.before_gap.is_none().then_some(())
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

/// The scalar that consecutive bit fields fill.
#[derive(Default)]
pub(super) struct BitRun {
    bytes: u32,
    spare_bits: u32,
}

impl BitRun {
    /// Takes a bit field whose type has so many bytes, and says whether it needs a new scalar.
    pub fn take(&mut self, bits: u32, bytes: u32) -> Option<bool> {
        let is_new = bytes != self.bytes || bits > self.spare_bits;
        let room = if is_new { bytes.checked_mul(8)? } else { self.spare_bits };
        *self = Self { bytes, spare_bits: room.checked_sub(bits)? };
        Some(is_new)
    }

    /// Says whether there was one to end.
    pub fn end(&mut self) -> bool {
        std::mem::take(self).bytes > 0
    }
}

/// `None` for a struct that has no name.
pub(super) fn struct_name(resolver: Resolver, record: ItemId) -> Option<String> {
    Some(&*resolver.index.item(record).name).filter(|&name| name != "struct").map(str::to_owned)
}
