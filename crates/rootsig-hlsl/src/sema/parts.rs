//! The resources that a variable is or holds, and which of them an entry point's code selects.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::fields::{Role, each_field};
use super::index::{Index, ItemId};
use super::reach::Reach;
use super::types::{Length, Resolver, Ty};
use crate::ast::symbol::Symbol;
use crate::ast::{ItemKind, Object, Step};

/// What a resource costs of the limit on lookups, each time that it is made or a shader has it.
pub(super) const RESOURCE_COST: usize = 64;

/// A resource, or an array of them, in a variable.
#[derive(Clone)]
pub(super) struct Part {
    /// What the compiler adds to the variable's name, such as `.albedo`.
    pub suffix: String,
    pub path: Vec<Step>,
    pub object: Object,
    /// Its template's argument.
    pub contents: Ty,
    pub length: Length,
}

impl Part {
    fn inside(mut self, suffix: &str, step: Option<Step>) -> Self {
        self.suffix.insert_str(0, suffix);
        self.path.splice(..0, step);
        self
    }
}

/// The resources in a value of this type, in the order in which they take registers. An array stays
/// whole unless `is_held`, which says that the value is in a struct or is treated as if it were.
/// `None` past a limit, as for a struct that holds itself.
pub(super) fn of(resolver: Resolver, ty: &Ty, is_held: bool) -> Option<Vec<Part>> {
    (!resolver.is_deep()).then_some(())?;
    let (element, length) = ty.flattened();
    let mut parts = Vec::new();
    match (ty, element) {
        (Ty::Array(inner, Length::Known(length)), _) if is_held || !ty.is_object() => {
            let each = of(resolver.deeper()?, inner, true)?;
            let cost = each.iter().map(|it| RESOURCE_COST + it.suffix.len()).sum();
            for at in (0..*length).take_while(|_| cost > 0 && resolver.index.charge(cost)) {
                let suffix =
                    if resolver.target.is_dxc() { format!(".{at}") } else { format!("[{at}]") };
                parts.extend(
                    each.iter().map(|it| it.clone().inside(&suffix, Some(Step::Element(at)))),
                );
            }
        }
        (_, Ty::Object(object, contents)) => {
            let contents = contents.as_deref().cloned().unwrap_or(Ty::Unknown);
            let is_view = object.is_struct() && length == Length::Known(1);
            let held = if is_view { of(resolver.deeper()?, &contents, true)? } else { Vec::new() };
            let (suffix, path) = Default::default();
            parts.push(Part { suffix, path, object: *object, contents, length });
            parts.extend(held);
        }
        (Ty::Array(..), Ty::Record(..)) => {
            let lose = |part| Part { length: Length::Unknown, path: Vec::new(), ..part };
            parts.extend(of(resolver, element, true)?.into_iter().map(lose));
        }
        (_, Ty::Record(id, bound)) => {
            // The fields before one that is not understood still count.
            let mut is_too_deep = false;
            each_field(resolver, *id, bound, |resolver, field| {
                let inner = of(resolver, &field.ty, true);
                is_too_deep = inner.is_none();
                let is_base = field.role == Role::Base;
                let name = if is_base && !resolver.target.is_dxc() { "$super" } else { field.name };
                for part in inner? {
                    let cost = RESOURCE_COST + name.len() + part.suffix.len();
                    resolver.index.charge(cost).then_some(())?;
                    let step = (!is_base).then(|| Step::Field(Symbol::of(name)));
                    parts.push(part.inside(&format!(".{name}"), step));
                }
                Some(())
            });
            (!is_too_deep).then_some(())?;
        }
        _ => {}
    }
    Some(parts)
}

/// The steps from a variable, and whether the code that takes them is surely there.
type Access<'a> = (&'a [Step], bool);

/// How an entry point's code goes on from each name. Few shaders need it, so it is found on demand.
pub(super) struct Selections<'a> {
    index: &'a Index<'a>,
    reach: &'a Reach,
    by_name: OnceCell<FxHashMap<Symbol, Vec<Access<'a>>>>,
}

impl<'a> Selections<'a> {
    pub fn new(index: &'a Index<'a>, reach: &'a Reach) -> Self {
        Self { index, reach, by_name: OnceCell::new() }
    }

    /// `None` if the part at this path is not used, and otherwise whether it surely is.
    pub fn uses(&self, variable: ItemId, path: &[Step]) -> Option<bool> {
        let certainty = |&(steps, is_sure): &Access| match steps.starts_with(path) {
            true => Some(is_sure),
            false => path.starts_with(steps).then_some(false),
        };
        self.of(variable).iter().filter_map(certainty).max()
    }

    /// Whether more of a variable may be used than the parts at these paths.
    pub fn uses_more_than(&self, variable: ItemId, paths: &[&[Step]]) -> bool {
        let is_elsewhere = |(steps, _): &Access| {
            self.index.charge(paths.len()) && !paths.iter().any(|path| steps.starts_with(path))
        };
        self.of(variable).iter().any(is_elsewhere)
    }

    /// The elements of an array that literals select, and whether nothing else selects any.
    pub fn elements(&self, variable: ItemId, ty: &Ty) -> (Vec<u32>, bool) {
        let element = |&(steps, _): &Access| flat_index(ty, steps);
        let accesses = self.of(variable);
        let mut elements: Vec<u32> = accesses.iter().filter_map(element).collect();
        let are_all = elements.len() == accesses.len();
        elements.sort_unstable();
        elements.dedup();
        (elements, are_all)
    }

    /// Whether all the code that selects from a variable is surely there.
    pub fn are_sure(&self, variable: ItemId) -> bool {
        self.of(variable).iter().all(|&(_, is_sure)| is_sure)
    }

    fn of(&self, variable: ItemId) -> &[Access<'a>] {
        let by_name = self.by_name.get_or_init(|| self.gather());
        // What is reached without being named may be used whole.
        const WHOLE: &[Access] = &[(&[], false)];
        let accesses = by_name.get(&self.index.item(variable).symbol);
        let accesses = accesses.map_or(WHOLE, Vec::as_slice);
        if self.index.charge(accesses.len()) { accesses } else { &[] }
    }

    fn gather(&self) -> FxHashMap<Symbol, Vec<Access<'a>>> {
        let mut by_name: FxHashMap<Symbol, Vec<Access>> = FxHashMap::default();
        for (&id, route) in &self.reach.routes {
            let mentions = match &self.index.item(id).kind {
                ItemKind::Function(function) => &function.mentions,
                ItemKind::Variable(variable) => &variable.mentions,
                _ => continue,
            };
            for (name, is_sure, steps) in
                mentions.accesses.iter().take_while(|_| self.index.charge(1))
            {
                by_name.entry(name).or_default().push((steps, is_sure && route.is_sure));
            }
        }
        by_name
    }
}

/// The place among all of an array's innermost elements that these steps lead to.
fn flat_index(mut ty: &Ty, mut steps: &[Step]) -> Option<u32> {
    let mut flat = 0_u32;
    while let Ty::Array(element, length) = ty {
        let (&Step::Element(at), &Length::Known(length)) = (steps.split_off_first()?, length)
        else {
            return None;
        };
        flat = flat.checked_mul(length)?.checked_add(Some(at).filter(|&at| at < length)?)?;
        ty = element;
    }
    Some(flat)
}
