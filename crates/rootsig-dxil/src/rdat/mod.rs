//! RDAT, a library's run-time data: its functions, their resources, and its subobjects.

mod functions;
mod subobjects;
mod tables;

use std::collections::HashMap;
use std::sync::Arc;

use rootsig::container::{Container, Part};
use rootsig::{Error, RecordKind};
use rootsig_shader::{Library, Module, Resource, Shader};

pub use subobjects::{Subobject, subobjects};
pub(crate) use tables::NAME;

use crate::bitcode::Bitcode;
use crate::budget::{Budget, Overspent};
use crate::error::invalid_at;
use crate::metadata::{Declaration, Metadata};
use functions::{Function, Numbered};
use tables::Rdat;

/// The library, with what its metadata adds. If that cannot be read, the reason goes in `flaws`.
pub(crate) fn module(
    container: &Container,
    part: Part,
    flaws: &mut Vec<Error>,
) -> Result<Module, Error> {
    let rdat = Rdat::read(part)?;
    let mut budget = Budget::of(container);
    let resources = functions::resources(&rdat, &mut budget)?;
    let functions = functions::functions(&rdat, &resources, &mut budget)?;
    let mut library = subobjects::library(&rdat, &mut budget)?;
    unmangle(&mut library, &functions, &mut budget).map_err(|it| invalid_at(part, 0, it))?;

    let mut declarations = declarations(container, &resources, flaws);
    // Each function that uses a buffer shows its members again.
    let uses = functions.iter().flat_map(|function| &function.uses);
    let mut costs = uses.filter_map(|&index| Some(declarations[index].as_ref()?.members_cost));
    if let Err(problem) = costs.try_for_each(|cost| budget.pay(cost)) {
        flaws.push(invalid_at(part, 0, problem));
        declarations.iter_mut().flatten().for_each(|it| it.buffer.members.clear());
    }

    let resources: Vec<Arc<Resource>> =
        resources.into_iter().zip(declarations).map(complete).collect();
    let has_payload_qualifiers =
        !library.shader_configs.is_empty() && has_payload_qualifiers(container);
    let shader = |Function { mut shader, uses, .. }| -> Shader {
        shader.has_payload_qualifiers = has_payload_qualifiers && shader.payload_bytes.is_some();
        shader.resources = uses.into_iter().map(|index| Arc::clone(&resources[index])).collect();
        shader
    };
    Ok(Module::new(functions.into_iter().map(shader).collect(), Some(library)))
}

/// The kind of record that a library's shaders have, if any has one and all of those agree.
pub fn record_kind(container: &Container<'_>) -> Option<RecordKind> {
    let rdat = Rdat::read(container.part(NAME)?).ok()?;
    let mut budget = Budget::of(container);
    let resources = functions::resources(&rdat, &mut budget).ok()?;
    let functions = functions::functions(&rdat, &resources, &mut budget).ok()?;
    Module::new(functions.into_iter().map(|it| it.shader).collect(), None).record_kind()
}

/// Whether any payload has access qualifiers that lift the limit on its size, as from model 6.7 on.
fn has_payload_qualifiers(container: &Container) -> bool {
    container.part(*b"DXIL").is_some_and(|program| {
        program.data.first().is_some_and(|&model| model >= 0x67)
            && Bitcode::read(program)
                .is_ok_and(|it| it.named("dx.dxrPayloadAnnotations").next().is_some())
    })
}

/// What the metadata says of each resource.
fn declarations(
    container: &Container,
    resources: &[Numbered],
    flaws: &mut Vec<Error>,
) -> Vec<Option<Declaration>> {
    if resources.is_empty() {
        return Vec::new();
    }
    let declarations = Metadata::of(container, flaws).declarations.into_iter();
    let mut by_id: HashMap<_, _> = declarations.map(|it| ((it.kind, it.id), it)).collect();
    let declaration = |Numbered { id, resource }: &Numbered| {
        let found = by_id.remove(&(resource.kind, *id))?;
        resource.register.is_none_or(|it| it == found.first_register).then_some(found)
    };
    resources.iter().map(declaration).collect()
}

fn complete((numbered, declaration): (Numbered, Option<Declaration>)) -> Arc<Resource> {
    let mut resource = numbered.resource;
    if let Some(declaration) = declaration {
        declaration.complete(&mut resource);
    }
    resource.into()
}

/// Gives every function that a subobject names the name that it has in HLSL.
fn unmangle(
    library: &mut Library,
    functions: &[Function],
    budget: &mut Budget,
) -> Result<(), Overspent> {
    let names: HashMap<&String, &String> = functions
        .iter()
        .filter_map(|it| Some((&it.mangled_name, it.shader.name.as_ref()?)))
        .collect();
    let in_groups = library
        .hit_groups
        .iter_mut()
        .flat_map(|it| [&mut it.any_hit, &mut it.closest_hit, &mut it.intersection])
        .flatten();
    let associated = library.associations.iter_mut().flat_map(|it| &mut it.exports);
    let configured = library.shader_configs.iter_mut().flat_map(|it| &mut it.exports);
    for name in in_groups.chain(associated).chain(configured) {
        if let Some(plain) = names.get(name) {
            budget.pay_for(plain)?;
            name.clone_from(plain);
        }
    }
    Ok(())
}
