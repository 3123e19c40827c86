//! Which of a struct template's definitions its arguments choose.

use super::{Bound, Family, Resolver, Ty};
use crate::ast::{Argument, Record};
use crate::sema::index::ItemId;

/// The primary template or one of its specializations, with what that one's parameters stand for.
/// `None` if it cannot be told which.
pub(super) fn choose(resolver: Resolver, primary: ItemId, bound: Bound) -> Option<Ty> {
    let index = resolver.index;
    let own = index.item(primary);
    let mut partial = Vec::new();
    let mut is_decided = true;
    for &id in index.specializations().iter().take_while(|_| index.charge(1)) {
        let item = index.item(id);
        if item.name != own.name || item.scope != own.scope {
            continue;
        }
        match deduce(resolver, id, item.record()?, &bound) {
            Some(Some(deduced)) if deduced.is_empty() => return Some(Ty::Record(id, deduced)),
            Some(Some(deduced)) => partial.push(Ty::Record(id, deduced)),
            Some(None) => {}
            None => is_decided = false,
        }
    }
    (is_decided && partial.len() < 2).then(|| partial.pop().unwrap_or(Ty::Record(primary, bound)))
}

/// What a specialization's parameters stand for, or `Some(None)` if it is for other arguments.
fn deduce(resolver: Resolver, id: ItemId, record: &Record, given: &Bound) -> Option<Option<Bound>> {
    let open: Vec<_> = record.parameters.iter().map(|it| (it.symbol, Ty::Unknown)).collect();
    let resolver = resolver.within(id, &open)?;
    let parameter_of = |pattern: &Argument| {
        let name = pattern.as_type.as_ref().filter(|_| pattern.lengths.is_empty())?.name.symbol;
        open.iter().any(|(symbol, _)| *symbol == name).then_some(name)
    };
    let mut deduced: Vec<(_, Ty)> = Vec::new();
    let mut is_decided = record.pattern.len() == given.len();
    for (pattern, (_, argument)) in record.pattern.iter().zip(&**given) {
        let is_same = match parameter_of(pattern) {
            None => same(&resolver.argument(pattern), argument),
            Some(name) => {
                let earlier = deduced.iter().find(|(symbol, _)| *symbol == name);
                let is_same = earlier.map_or(Some(true), |(_, earlier)| same(earlier, argument));
                deduced.push((name, argument.clone()));
                is_same
            }
        };
        if is_same == Some(false) {
            return Some(None);
        }
        is_decided &= is_same.is_some();
    }
    is_decided.then(|| Some(deduced.into()))
}

/// `None` where too little is kept of the types to tell.
fn same(left: &Ty, right: &Ty) -> Option<bool> {
    match (left, right) {
        (Ty::Unknown, _) | (_, Ty::Unknown) => None,
        (Ty::Value(left), Ty::Value(right)) => Some(!left.apply("!=", *right).is_true()),
        (Ty::Numeric(left, ours), Ty::Numeric(right, theirs)) => {
            let is_alike = left == right && ours.family == theirs.family;
            (!is_alike || ours.family != Family::Enum).then_some(is_alike)
        }
        (Ty::Record(left, ours), Ty::Record(right, _)) if left != right || ours.is_empty() => {
            Some(left == right)
        }
        (Ty::Object(left, _), Ty::Object(right, _)) if left != right => Some(false),
        (Ty::Object(_, Some(left)), Ty::Object(_, Some(right))) => same(left, right),
        (Ty::Object(_, None), Ty::Object(_, None)) => Some(true),
        _ if std::mem::discriminant(left) == std::mem::discriminant(right) => None,
        _ => Some(false),
    }
}
