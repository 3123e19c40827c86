//! The size of a structured buffer's element, which both compilers lay out as C does.

use rootsig_shader::Type;

use super::fields::{BitRun, Role, each_field};
use super::types::{Length, Resolver, Ty};

pub(super) fn of(resolver: Resolver, element: &Ty) -> Option<u32> {
    Some(extent(resolver, element)?.bytes)
}

struct Extent {
    bytes: u32,
    alignment: u32,
}

impl Extent {
    fn append(&mut self, next: Self) -> Option<()> {
        self.bytes =
            self.bytes.checked_next_multiple_of(next.alignment)?.checked_add(next.bytes)?;
        self.alignment = self.alignment.max(next.alignment);
        Some(())
    }
}

fn extent(resolver: Resolver, ty: &Ty) -> Option<Extent> {
    let (element, Length::Known(length)) = ty.flattened() else { return None };
    let one = match element {
        Ty::Numeric(numeric, _) => {
            Extent { bytes: dense_bytes(numeric)?, alignment: numeric.scalar()?.bytes() }
        }
        Ty::Record(id, bound) => {
            let mut whole = Extent { bytes: 0, alignment: 1 };
            let mut run = BitRun::default();
            each_field(resolver, *id, bound, |resolver, field| {
                let own = extent(resolver, &field.ty)?;
                match field.role {
                    Role::Bits(0) if run.end() => whole.append(Extent { bytes: 0, ..own }),
                    Role::Bits(bits) if bits == 0 || !run.take(bits, own.bytes)? => Some(()),
                    Role::Bits(_) => whole.append(own),
                    Role::Plain | Role::Base => {
                        run.end();
                        whole.append(own)
                    }
                }
            })?;
            Extent { bytes: whole.bytes.checked_next_multiple_of(whole.alignment)?, ..whole }
        }
        _ => return None,
    };
    Some(Extent { bytes: one.bytes.checked_mul(length)?, ..one })
}

/// The bytes of a scalar, a vector or a matrix whose numbers have no gaps between them.
pub(super) fn dense_bytes(numeric: &Type) -> Option<u32> {
    match *numeric {
        Type::Matrix { scalar, rows, columns, .. } => {
            scalar.bytes().checked_mul(rows)?.checked_mul(columns)
        }
        _ => Some(numeric.bytes()),
    }
}
