//! DXIL's metadata: the names, sizes and sampler kinds that PSV0 and RDAT leave out.

mod members;

use rootsig::container::{Container, Part};
use rootsig::{Error, ResourceKind};
use rootsig_shader::{Buffer, Resource, Shape, Type};

use crate::bitcode::{Bitcode, Node};
use crate::budget::Budget;
use crate::codes::{RESOURCE_CLASSES, ResourceShape};
use members::Annotations;

/// A resource's operands.
const ID: usize = 0;
const VARIABLE: usize = 1;
const NAME: usize = 2;
const SPACE: usize = 3;
const FIRST_REGISTER: usize = 4;
const BUFFER_BYTES: usize = 6;
const SAMPLER_KIND: usize = 6;
const VIEW_SHAPE: usize = 6;
const SRV_PROPERTIES: usize = 8;
const UAV_PROPERTIES: usize = 10;

const STRIDE_TAG: u32 = 1;
const COMPARISON_SAMPLER: u32 = 1;

#[derive(Default)]
pub(crate) struct Metadata {
    pub entry_name: Option<String>,
    pub declarations: Vec<Declaration>,
}

/// What the metadata says of one resource.
pub(crate) struct Declaration {
    pub kind: ResourceKind,
    /// Its number among the resources of its kind.
    pub id: u32,
    pub space: u32,
    pub first_register: u32,
    /// What its members took from the budget.
    pub members_cost: usize,
    pub buffer: Buffer,
    name: Option<String>,
    shape: Option<Shape>,
    stride: Option<u32>,
    element: Option<Type>,
    compares: Option<bool>,
}

impl Declaration {
    /// Adds to a resource what its first source did not say.
    pub fn complete(self, resource: &mut Resource) {
        resource.name = resource.name.take().or(self.name);
        resource.stride = self.stride;
        self.element.iter().for_each(|it| resource.set_element(it));
        resource.compares = self.compares;
        resource.buffer = self.buffer;
        if resource.shape == Shape::Typed {
            resource.shape = self.shape.filter(|it| it.is_typed()).unwrap_or(Shape::Typed);
        }
    }
}

impl Metadata {
    /// Reads the STAT part, or else the program, which has less. What fails goes in `flaws`.
    pub fn of(container: &Container, flaws: &mut Vec<Error>) -> Self {
        for part in [*b"STAT", *b"DXIL"].into_iter().filter_map(|name| container.part(name)) {
            match Self::read(part, Budget::of(container), flaws) {
                Ok(metadata) => return metadata,
                Err(error) => flaws.push(error),
            }
        }
        Self::default()
    }

    fn read(part: Part, mut budget: Budget, flaws: &mut Vec<Error>) -> Result<Self, Error> {
        let bitcode = Bitcode::read(part)?;
        let entry = bitcode.named("dx.entryPoints").next();
        let entry_name = entry.map(|it| it.string(1, "an entry point's name")).transpose()?;
        let mut declarations = Vec::new();
        let mut buffers = Vec::new();
        for (kind, node) in resource_nodes(&bitcode)? {
            let declaration = declaration(kind, node)?;
            let name = declaration.name.as_deref().unwrap_or_default();
            budget.pay_for(name).map_err(|problem| node.invalid(problem))?;
            if kind == ResourceKind::Cbv || declaration.stride.is_some() {
                buffers.push((declarations.len(), node));
            }
            declarations.push(declaration);
        }
        flaws.extend(add_members(&bitcode, &buffers, &mut declarations, budget).err());
        Ok(Self { entry_name: entry_name.and_then(non_empty), declarations })
    }
}

fn resource_nodes<'a>(bitcode: &'a Bitcode) -> Result<Vec<(ResourceKind, Node<'a>)>, Error> {
    let mut nodes = Vec::new();
    let Some(lists) = bitcode.named("dx.resources").next() else { return Ok(nodes) };
    for (index, kind) in RESOURCE_CLASSES.into_iter().enumerate() {
        let list = lists.node(index, "a list of resources")?;
        for index in 0..list.len() {
            nodes.push((kind, list.node(index, "a resource")?));
        }
    }
    Ok(nodes)
}

fn declaration(kind: ResourceKind, node: Node) -> Result<Declaration, Error> {
    let mut declaration = Declaration {
        kind,
        id: node.integer(ID, "a resource's number")?,
        space: node.integer(SPACE, "a resource's space")?,
        first_register: node.integer(FIRST_REGISTER, "a resource's register")?,
        members_cost: 0,
        buffer: Buffer::default(),
        name: non_empty(node.string(NAME, "a resource's name")?),
        shape: None,
        stride: None,
        element: None,
        compares: None,
    };
    match kind {
        ResourceKind::Cbv => {
            declaration.buffer.bytes = Some(node.integer(BUFFER_BYTES, "a buffer's size")?);
        }
        ResourceKind::Sampler => {
            let sampler_kind = node.integer(SAMPLER_KIND, "a sampler's kind")?;
            declaration.compares = Some(sampler_kind == COMPARISON_SAMPLER);
        }
        ResourceKind::Srv | ResourceKind::Uav => {
            declaration.shape = ResourceShape(node.integer(VIEW_SHAPE, "a view's shape")?).model();
            let at = if kind == ResourceKind::Srv { SRV_PROPERTIES } else { UAV_PROPERTIES };
            let properties = node.node(at, "a view's properties")?;
            if let Some(index) = properties.tagged(STRIDE_TAG)? {
                declaration.stride = Some(properties.integer(index, "a buffer's stride")?);
            }
        }
    }
    Ok(declaration)
}

/// `buffers` has each constant or structured buffer's index in `declarations`, and its node.
fn add_members(
    bitcode: &Bitcode,
    buffers: &[(usize, Node)],
    declarations: &mut [Declaration],
    budget: Budget,
) -> Result<(), Error> {
    if buffers.is_empty() {
        return Ok(());
    }
    let mut annotations = Annotations::new(bitcode, budget)?;
    for &(index, node) in buffers {
        let before = annotations.budget;
        let variable = node.value_type(VARIABLE, "a buffer's variable");
        let members = variable.and_then(|it| annotations.members_behind(it));
        if declarations[index].stride.is_some() {
            // Its one member is an element. Only generated code needs that, and says if it is missing.
            declarations[index].element = members.unwrap_or_default().pop().map(|it| it.data_type);
            continue;
        }
        let members = members?;
        let Declaration { name, buffer, members_cost, .. } = &mut declarations[index];
        let name = name.as_deref().unwrap_or_default();
        *buffer = Buffer::of_compiled(name, buffer.bytes.unwrap_or_default(), members);
        *members_cost = annotations.budget.spent_since(before);
    }
    Ok(())
}

fn non_empty(name: &str) -> Option<String> {
    (!name.is_empty()).then(|| name.to_owned())
}
