//! Where the members of a constant buffer go.
//!
//! FXC has one set of rules. DXC has one for a buffer's own variables and another for a struct's
//! fields, and the three differ over 16-bit and minimum-precision types and what takes no bytes.

use std::sync::Arc;

use rootsig::sort::StableSort;
use rootsig_shader::{Buffer, Dense, MatrixOrder, Member, ROW_BYTES, Scalar, Struct, Type};

use super::fields::{BitRun, Field, Role, each_field, struct_name};
use super::index::ItemId;
use super::target::Target;
use super::types::{Family, Length, Resolver, Ty};

/// A buffer with these variables, each with the offset that it asks for. `is_whole` says that it
/// has no others.
pub(super) fn of_variables(
    resolver: Resolver,
    variables: &[(ItemId, Option<u32>)],
    is_whole: bool,
) -> Buffer {
    // Those that ask for an offset go first, and for FXC so do those that give a resource a register.
    let binds = |id| {
        let mut registers = resolver.index.item(id).registers().iter();
        !resolver.target.is_dxc()
            && registers.any(|it| matches!(it.letter(), Some('t' | 'u' | 's')))
    };
    let mut order = variables.to_vec();
    order.stable_sort_by_key(|&(id, offset)| offset.is_none() && !binds(id));
    let mut packer = Packer::new(resolver, Rules::DxcVariables);
    let mut placed = Vec::new();
    let is_known = order.iter().all(|&(id, offset)| {
        let field = Field::of_variable(resolver.at(id));
        let is_known = field.and_then(|it| packer.add(resolver.at(id), it, offset)).is_some();
        placed.extend(packer.members.pop().map(|member| (id, member)));
        is_known
    });
    placed.stable_sort_by_key(|&(id, _)| id);
    packer.members = placed.into_iter().map(|(_, member)| member).collect();
    packer.into_buffer(is_known && is_whole)
}

/// A `ConstantBuffer<T>` of this `T`.
pub(super) fn of_struct(resolver: Resolver, contents: &Ty) -> Buffer {
    let Ty::Record(id, bound) = contents else { return Buffer::default() };
    let mut packer = Packer::new(resolver, Rules::DxcFields);
    let outcome = each_field(resolver, *id, bound, |resolver, it| packer.add(resolver, it, None));
    let mut buffer = packer.into_buffer(outcome.is_some());
    buffer.struct_name = struct_name(resolver, *id);
    buffer
}

#[derive(Clone, Copy, PartialEq)]
enum Rules {
    DxcVariables,
    DxcFields,
    Fxc,
}

/// A type, laid out.
#[derive(Default)]
struct Laid {
    /// `None` for what holds no number, such as a resource.
    data_type: Option<Type>,
    /// The bytes that it keeps from the next member, which may be more than it fills.
    span: u32,
    /// The precision of its last number, if that is a minimum.
    least_bits: Option<u8>,
}

/// Places members one after another. Its methods give `None` at one that is not understood.
struct Packer {
    rules: Rules,
    target: Target,
    members: Vec<Member>,
    /// The first byte that is free.
    next: u32,
    run: BitRun,
    /// The precision of the last row. Rows of different precisions are kept apart.
    least_bits: Option<u8>,
}

impl Packer {
    fn new(resolver: Resolver, in_dxc: Rules) -> Self {
        Self {
            rules: if resolver.target.is_dxc() { in_dxc } else { Rules::Fxc },
            target: resolver.target,
            members: Vec::new(),
            next: 0,
            run: BitRun::default(),
            least_bits: None,
        }
    }

    /// The size that the compiler records.
    fn bytes(&self) -> u32 {
        match self.rules {
            Rules::Fxc => self.members.iter().map(Member::end).max().unwrap_or(0),
            Rules::DxcVariables | Rules::DxcFields => self.next,
        }
    }

    fn into_buffer(self, is_whole: bool) -> Buffer {
        let mut buffer = Buffer::default();
        buffer.bytes = is_whole.then(|| self.bytes());
        buffer.members = self.members;
        buffer
    }

    fn add(&mut self, resolver: Resolver, field: Field, offset: Option<u32>) -> Option<()> {
        let laid = lay_out(resolver, &field.ty)?;
        let (bits, is_new) = match field.role {
            Role::Base if laid.span == 0 => return Some(()),
            Role::Bits(0) => return Some(_ = self.run.end()),
            Role::Bits(bits) => (Some(bits), self.run.take(bits, laid.span)?),
            Role::Plain | Role::Base => {
                self.run.end();
                (None, true)
            }
        };
        let offset = match offset {
            Some(offset) => offset,
            None if is_new => {
                self.next.checked_next_multiple_of(self.alignment(&field.ty, &laid)?)?
            }
            None => self.members.last()?.offset,
        };
        // A size that is too great stops at the greatest number.
        self.next = self.next.max(offset.checked_add(laid.span).filter(|&end| end < u32::MAX)?);
        if let Some(data_type) = laid.data_type {
            let mut member = Member::new(field.name, offset, data_type);
            member.bits = bits;
            self.members.push(member);
        }
        Some(())
    }

    /// What the next member's offset must be a multiple of.
    fn alignment(&mut self, ty: &Ty, laid: &Laid) -> Option<u32> {
        let (numeric, family) = match ty {
            Ty::Numeric(numeric, traits) => (numeric, traits.family),
            Ty::Object(..) | Ty::Immaterial => return Some(1),
            _ => {
                match self.rules {
                    Rules::DxcVariables if laid.span == 0 => return Some(1),
                    Rules::DxcVariables if matches!(ty, Ty::Record(..)) => self.least_bits = None,
                    Rules::Fxc => self.least_bits = laid.least_bits,
                    _ => {}
                }
                return Some(ROW_BYTES);
            }
        };
        let scalar = numeric.scalar()?;
        let is_matrix = matches!(numeric, Type::Matrix { .. });
        let (least_bits, bytes, alignment) = match self.rules {
            Rules::Fxc => (laid.least_bits, laid.span, scalar.bytes()),
            // DXC takes a matrix's `bool` for one bit, and aligns no matrix to its numbers.
            Rules::DxcVariables => {
                let is_narrow = laid.least_bits.is_some() || is_matrix && scalar == Scalar::Bool;
                let least_bits = (is_narrow && !self.target.has_16_bit_types).then_some(16);
                (least_bits, laid.span, if is_matrix { 1 } else { scalar.bytes() })
            }
            Rules::DxcFields => {
                let is_own_size = matches!(family, Family::Plain | Family::Half);
                (None, Dense::of(numeric)?.bytes, if is_own_size { scalar.bytes() } else { 4 })
            }
        };
        // For a field, DXC looks at the matrix as if nothing had given it an order.
        let order = (self.rules == Rules::DxcFields).then(|| self.target.default_order());
        let begins_row = std::mem::replace(&mut self.least_bits, least_bits) != least_bits
            || vectors(numeric, order) > 1
            || (self.next % ROW_BYTES).saturating_add(bytes) > ROW_BYTES;
        Some(if begins_row { ROW_BYTES } else { alignment })
    }
}

/// How many vectors a type is stored as, in this order or else in its own.
fn vectors(numeric: &Type, instead: Option<MatrixOrder>) -> u32 {
    let Type::Matrix { rows, columns, order, .. } = *numeric else { return 1 };
    if instead.unwrap_or(order) == MatrixOrder::RowMajor { rows } else { columns }
}

fn lay_out(resolver: Resolver, ty: &Ty) -> Option<Laid> {
    match ty {
        Ty::Numeric(numeric, traits) => Some(Laid {
            data_type: Some(numeric.clone()),
            span: numeric.bytes().checked_add(numeric.padding())?,
            least_bits: if let Family::Minimum(bits) = traits.family { Some(bits) } else { None },
        }),
        Ty::Object(..) | Ty::Immaterial => Some(Laid::default()),
        Ty::Array(element, length) => {
            let laid = lay_out(resolver.within(resolver.item, &[])?, element)?;
            let Some(element) = laid.data_type else { return Some(laid) };
            let Length::Known(length) = *length else { return None };
            let stride = laid.span.checked_next_multiple_of(ROW_BYTES)?;
            Some(Laid {
                data_type: Some(Type::Array(Box::new(element), length)),
                span: stride.checked_mul(length - 1)?.checked_add(laid.span)?,
                least_bits: laid.least_bits,
            })
        }
        Ty::Record(id, bound) => {
            let mut packer = Packer::new(resolver, Rules::DxcFields);
            each_field(resolver, *id, bound, |resolver, it| packer.add(resolver, it, None))?;
            let bytes = packer.bytes();
            let data_type = (!packer.members.is_empty()).then(|| {
                let mut inner = Struct::new(struct_name(resolver, *id), packer.members);
                inner.bytes = bytes;
                Type::Struct(Arc::new(inner))
            });
            Some(Laid { data_type, span: packer.next, least_bits: packer.least_bits })
        }
        Ty::Value(_) | Ty::Unknown => None,
    }
}
