//! FXC's shaders, of models 4.0 to 5.1.
//!
//! Direct3D goes by the program's declarations, and so do we. RDEF only adds to them.

mod program;
mod rdef;

use std::collections::HashMap;

use rootsig::container::{Container, Part};
use rootsig::sort::StableSort;
use rootsig::{Error, Registers, ResourceKind};
use rootsig_shader::{Buffer, Resource, Shader, Shape, Type};

use crate::budget::Budget;
use program::Program;
use rdef::Binding;

/// The name of the program in model 5, and in model 4.
pub(crate) const PROGRAM_PARTS: [[u8; 4]; 2] = [*b"SHEX", *b"SHDR"];

/// The container's program, if that is FXC's.
pub(crate) fn program_part<'a>(container: &Container<'a>) -> Option<Part<'a>> {
    PROGRAM_PARTS.into_iter().find_map(|name| container.part(name))
}

/// A program's shader model, as its major and minor version.
pub(crate) fn model(part: Part) -> Result<(u32, u32), Error> {
    Program::read(part).map(|program| program.model)
}

/// The shader, with what RDEF adds. If that cannot be read, the reason goes in `flaws`.
pub(crate) fn shader(
    container: &Container,
    part: Part,
    flaws: &mut Vec<Error>,
) -> Result<Shader, Error> {
    let program = Program::read(part)?;
    let mut shader = Shader::new(Some(program.stage));
    let rdef = container.part(*b"RDEF").map(|part| rdef::read(part, Budget::of(container)));
    let bindings = rdef.transpose().unwrap_or_else(|error| {
        flaws.push(error);
        None
    });
    shader
        .resources
        .extend(named(program, bindings.unwrap_or_default()).into_iter().map(Into::into));
    Ok(shader)
}

fn named(program: Program, mut bindings: Vec<Binding>) -> Vec<Resource> {
    bindings.stable_sort_by_key(|it| (it.kind, it.space, it.first));
    let has_ranges = program.has_ranges();
    let mut resources: Vec<Resource> = Vec::new();
    // Where the resource for each binding is, once there is one.
    let mut placed: HashMap<usize, usize> = HashMap::new();
    for mut resource in program.resources {
        let register = resource.register.unwrap_or_default();
        let found = resource.registers().and_then(|it| binding_of(&bindings, it, has_ranges));
        match found.map(|index| (index, placed.get(&index))) {
            Some((_, Some(&array))) if resources[array].used_registers.is_some() => {
                resources[array].used_registers.get_or_insert_default().push(register);
                resources[array].has_counter |= resource.has_counter;
                continue;
            }
            Some((index, None)) => {
                placed.insert(index, resources.len());
                complete(&mut resource, &mut bindings[index], has_ranges);
            }
            _ => {}
        }
        resources.push(resource);
    }
    resources
}

/// The index of the binding that begins with these registers, or before 5.1 has them in its array.
fn binding_of(sorted: &[Binding], registers: Registers, has_ranges: bool) -> Option<usize> {
    let Registers { kind, space, first, .. } = registers;
    let after = sorted.partition_point(|it| (it.kind, it.space, it.first) <= (kind, space, first));
    let index = after.checked_sub(1)?;
    let binding = &sorted[index];
    let reach = if has_ranges { 1 } else { binding.count.max(1) };
    ((binding.kind, binding.space) == (kind, space) && first - binding.first < reach)
        .then_some(index)
}

fn complete(resource: &mut Resource, binding: &mut Binding, has_ranges: bool) {
    let name = std::mem::take(&mut binding.name);
    if binding.is_texture_buffer && resource.shape == Shape::TypedBuffer {
        resource.shape = Shape::TextureBuffer;
    }
    if !has_ranges && binding.count > 1 {
        resource.used_registers = Some(resource.register.into_iter().collect());
        resource.register = Some(binding.first);
        resource.count = Some(binding.count);
    }
    if resource.kind != ResourceKind::Cbv {
        binding.buffer.members.iter().take(1).for_each(|it| resource.set_element(&it.data_type));
    } else if binding.buffer.bytes.is_some() {
        resource.buffer = std::mem::take(&mut binding.buffer);
    }
    if resource.count != Some(1) {
        take_one_element(&mut resource.buffer, &name);
    }
    resource.name = Some(name);
}

/// An array of `ConstantBuffer<T>` is recorded as one buffer with an array of `T`.
fn take_one_element(buffer: &mut Buffer, name: &str) {
    if let [only] = &mut buffer.members[..]
        && only.name == name
        && let element @ Type::Struct(_) = only.data_type.element().clone()
    {
        let bytes = element.bytes();
        only.data_type = element;
        *buffer = Buffer::of_compiled(name, bytes, std::mem::take(&mut buffer.members));
    }
}
