//! The layout of a structured buffer's element.

use rootsig_shader::{Dense, DenseStruct};

use super::fields::{BitRun, Role, each_field, struct_name};
use super::types::{Resolver, Ty};

pub(super) fn of(resolver: Resolver, ty: &Ty) -> Option<Dense> {
    match ty {
        Ty::Numeric(numeric, _) => Dense::of(numeric),
        Ty::Array(element, length) => {
            of(resolver.within(resolver.item, &[])?, element)?.array(length.known()?)
        }
        Ty::Record(id, bound) => {
            let mut whole = DenseStruct::default();
            let mut run = BitRun::default();
            each_field(resolver, *id, bound, |resolver, field| {
                let own = of(resolver, &field.ty)?;
                match field.role {
                    Role::Bits(0) if run.end() => whole.align_for(&own),
                    Role::Bits(0) => Some(()),
                    Role::Bits(bits) => {
                        let is_new = run.take(bits, own.bytes)?;
                        whole.push(field.name, own, Some(bits), !is_new)
                    }
                    Role::Plain | Role::Base => {
                        run.end();
                        whole.push(field.name, own, None, false)
                    }
                }
            })?;
            whole.finish(struct_name(resolver, *id))
        }
        _ => None,
    }
}
