//! The buffers that code takes from `ResourceDescriptorHeap`. They have no binding, but a program
//! still fills them.

use std::sync::Arc;

use rootsig::diagnostic::Location;
use rootsig_shader::Resource;

use super::declared::Declarer;
use super::fields::struct_name;
use super::index::ItemId;
use super::types::{Resolver, Ty};
use crate::ast::{ItemKind, Spot, Storage};
use crate::syntax::{OPERATOR, SUBSCRIPT};

pub(super) struct HeapView {
    pub resource: Arc<Resource>,
    pub location: Location,
    /// The struct that it holds, if it holds one.
    pub record: Option<ItemId>,
}

/// Every `StructuredBuffer` and `ConstantBuffer` that is a local, a cast, a result or a `static`.
/// A variable of a template has those of the template's methods.
pub(super) fn views(resolver: Resolver) -> Vec<HeapView> {
    let index = resolver.index;
    let mut views = Vec::new();
    for (id, item) in index.items() {
        let mut add =
            |(name, spot, ty): Typed| views.extend(view(resolver.at(id), name, spot, &ty));
        match &item.kind {
            ItemKind::Function(it) if !it.is_template => {
                in_function(resolver.at(id)).into_iter().for_each(add)
            }
            ItemKind::Variable(variable) => match resolver.at(id).variable_type().flattened().0 {
                Ty::Record(record, bound) if !bound.is_empty() => {
                    let count = index.item(*record).record().map_or(0, |it| it.members.items);
                    let members =
                        (record + 1..=record + count).map_while(|it| resolver.within(it, bound));
                    for (_, _, ty) in members.flat_map(in_function) {
                        add((Some(&item.name), item.spot, ty));
                    }
                }
                ty if variable.storage == Storage::Private => {
                    add((Some(&item.name), item.spot, ty.clone()))
                }
                _ => {}
            },
            _ => {}
        }
    }
    views
}

/// What may be a view: its name, if it has one, its place and its type.
type Typed<'a> = (Option<&'a str>, Spot, Ty);

fn in_function(resolver: Resolver<'_>) -> Vec<Typed<'_>> {
    let item = resolver.index.item(resolver.item);
    let Some(function) = item.function() else { return Vec::new() };
    let name = Some(&*item.name).filter(|&it| it != OPERATOR && it != SUBSCRIPT);
    let result = function.varyings.first().map(|it| (name, item.spot, &it.type_name));
    let locals =
        function.mentions.views.iter().map(|it| (it.name.as_deref(), it.spot, &it.type_name));
    let all = result.into_iter().chain(locals);
    all.map(|(name, spot, type_name)| (name, spot, resolver.resolve(type_name))).collect()
}

/// One that has no name takes its struct's.
fn view(resolver: Resolver, name: Option<&str>, spot: Spot, ty: &Ty) -> Option<HeapView> {
    let Ty::Object(object, Some(contents)) = ty else { return None };
    let record = if let Ty::Record(id, _) = **contents { Some(id) } else { None };
    object.has_layout().then_some(())?;
    let name = name.map(str::to_owned).or_else(|| struct_name(resolver, record?))?;
    let declarer = Declarer { resolver, stage: None, lays_out: true };
    let index = resolver.index;
    Some(HeapView {
        resource: declarer.view(&name, resolver.item, *object, contents),
        location: index.source_map.locate(index.place(resolver.item, spot)),
        record,
    })
}
