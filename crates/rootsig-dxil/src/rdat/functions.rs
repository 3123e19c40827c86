//! A library's functions, and the resources that they use.

use rootsig::container::PartReader;
use rootsig::{Error, Registers, ResourceKind};
use rootsig_shader::{Resource, Shader, Shape};

use super::tables::{Rdat, records};
use crate::budget::Budget;
use crate::codes::{RESOURCE_CLASSES, ResourceShape, Stage, heap_flags};
use crate::error::{cannot_verify, check_order};

/// The space or register of a resource that has been given none.
const UNASSIGNED: u32 = u32::MAX;
const HAS_COUNTER: u32 = 1 << 1;

/// A resource, with its number among those of its kind.
pub(super) struct Numbered {
    pub id: u32,
    pub resource: Resource,
}

pub(super) struct Function {
    /// Its name for the linker, which subobjects may use too.
    pub mangled_name: String,
    /// It has no resources yet.
    pub shader: Shader,
    /// Indices into the table of resources.
    pub uses: Vec<usize>,
}

pub(super) fn resources(rdat: &Rdat, budget: &mut Budget) -> Result<Vec<Numbered>, Error> {
    records(rdat.resources, "a resource")?.map(|record| resource(rdat, record?, budget)).collect()
}

fn resource(rdat: &Rdat, mut record: PartReader, budget: &mut Budget) -> Result<Numbered, Error> {
    let class = record.u32("a resource's class")?;
    let Some(&kind) = RESOURCE_CLASSES.get(class as usize) else {
        return Err(record.invalid(format!("a resource's class is {class}")));
    };
    let shape = match (kind, ResourceShape(record.u32("a resource's shape")?)) {
        (ResourceKind::Cbv, _) => Shape::ConstantBuffer,
        (ResourceKind::Sampler, _) => Shape::Sampler,
        (_, shape) => shape.model().unwrap_or(Shape::Typed),
    };
    let id = record.u32("a resource's number")?;
    let space = record.u32("a resource's space")?;
    let first = record.u32("a resource's first register")?;
    let last = record.u32("a resource's last register")?;
    let mut resource = if first == UNASSIGNED {
        unassigned(kind, shape, space, last)
    } else {
        check_order(&record, first, last)?;
        Resource::in_registers(Registers::new(kind, space, first, last), shape)
    };
    let name = rdat.string(&mut record, budget, "a resource's name")?;
    resource.name = Some(name).filter(|name| !name.is_empty());
    resource.has_counter = record.u32("a resource's flags")? & HAS_COUNTER != 0;
    Ok(Numbered { id, resource })
}

fn unassigned(kind: ResourceKind, shape: Shape, space: u32, last: u32) -> Resource {
    let mut resource = Resource::new(kind, shape, 0);
    resource.register = None;
    resource.space = if space == UNASSIGNED { 0 } else { space };
    // The last register was counted on from the first all the same.
    resource.count = Some(last.wrapping_sub(UNASSIGNED).saturating_add(1));
    resource
}

pub(super) fn functions(
    rdat: &Rdat,
    resources: &[Numbered],
    budget: &mut Budget,
) -> Result<Vec<Function>, Error> {
    let records = records(rdat.functions, "a function")?;
    records.map(|record| function(rdat, record?, resources, budget)).collect()
}

fn function(
    rdat: &Rdat,
    mut record: PartReader,
    resources: &[Numbered],
    budget: &mut Budget,
) -> Result<Function, Error> {
    let mangled_name = rdat.string(&mut record, budget, "a function's name")?;
    let name = rdat.string(&mut record, budget, "a function's name")?;
    let (count, mut list) = rdat.list(&mut record, "a function's resources")?;
    let uses = (0..count).map(|_| resource_index(&mut list, resources, budget));
    let uses = uses.collect::<Result<_, _>>()?;
    let imports = rdat.strings(&mut record, budget, "a function's imports")?;
    let number = record.u32("a function's stage")?;
    let Some(stage) = u8::try_from(number).ok().and_then(|number| Stage(number).model()) else {
        return Err(cannot_verify(&format!("a function's stage is {number}, which is unknown")));
    };
    let payload_bytes = record.u32("a function's payload size")?;
    let attribute_bytes = record.u32("a function's attribute size")?;

    let mut shader = Shader::new(Some(stage));
    shader.name = Some(name);
    shader.payload_bytes = stage.has_ray_payload().then_some(payload_bytes);
    shader.attribute_bytes = stage.has_hit_attributes().then_some(attribute_bytes);
    shader.imports = imports.iter().map(|name| unmangled(name).to_owned()).collect();
    shader.heap_flags = heap_flags(record.u32("a function's features")?);
    Ok(Function { mangled_name, shader, uses })
}

fn resource_index(
    list: &mut PartReader,
    resources: &[Numbered],
    budget: &mut Budget,
) -> Result<usize, Error> {
    let index = list.u32("a function's resource")? as usize;
    let Some(Numbered { resource, .. }) = resources.get(index) else {
        let count = resources.len();
        return Err(list.invalid(format!("a function uses resource {index}, of {count}")));
    };
    let name = resource.name.as_deref().unwrap_or_default();
    budget.pay_for(name).map_err(|problem| list.invalid(problem))?;
    Ok(index)
}

/// `shade`, from `\1?shade@@YAXXZ`.
fn unmangled(name: &str) -> &str {
    name.strip_prefix("\u{1}?").and_then(|rest| rest.split('@').next()).unwrap_or(name)
}
