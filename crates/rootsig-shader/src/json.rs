//! A module as JSON. `docs/shaders.md` describes the document.

use rootsig::RootFlags;
use serde::{Serialize, Serializer};

use crate::buffer::Member;
use crate::library::Library;
use crate::module::{Module, Shader};
use crate::pack::Side;
use crate::resource::Resource;
use crate::varying::{Io, Varying};

const FORMAT_VERSION: u32 = 1;

impl Module {
    /// All that is known of the module, as JSON without a line end.
    pub fn to_json(&self) -> String {
        let document = ModuleObject {
            format_version: FORMAT_VERSION,
            shaders: self.shaders.iter().map(ShaderObject::new).collect(),
            library: self.library.as_ref().map(LibraryObject::new),
        };
        serde_json::to_string_pretty(&document).expect("every key is a string")
    }
}

#[derive(Serialize)]
struct ModuleObject<'a> {
    format_version: u32,
    shaders: Vec<ShaderObject<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    library: Option<LibraryObject<'a>>,
}

#[derive(Serialize)]
struct ShaderObject<'a> {
    name: Option<&'a str>,
    stage: Option<&'static str>,
    indexes_resource_heap: bool,
    indexes_sampler_heap: bool,
    reads_vertex_buffers: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    imports: &'a [String],
    resources: Vec<ResourceObject<'a>>,
    #[serde(flatten)]
    io: Option<IoObject<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    payload_bytes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attribute_bytes: Option<u32>,
}

impl<'a> ShaderObject<'a> {
    fn new(shader: &'a Shader) -> Self {
        let indexes = |heap: RootFlags| shader.heap_flags.contains(heap);
        Self {
            name: shader.name.as_deref(),
            stage: shader.stage.map(|stage| stage.name()),
            indexes_resource_heap: indexes(RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),
            indexes_sampler_heap: indexes(RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED),
            reads_vertex_buffers: shader.reads_vertex_buffers,
            imports: &shader.imports,
            resources: shader.resources.iter().map(|it| ResourceObject::new(it)).collect(),
            io: shader.io.as_ref().map(IoObject::new),
            payload_bytes: shader.payload_bytes,
            attribute_bytes: shader.attribute_bytes,
        }
    }
}

#[derive(Serialize)]
struct IoObject<'a> {
    inputs: Vec<VaryingObject<'a>>,
    outputs: Vec<VaryingObject<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    patch_or_primitive: Vec<VaryingObject<'a>>,
}

impl<'a> IoObject<'a> {
    fn new(io: &'a Io) -> Self {
        let [inputs, outputs, patch_or_primitive] = Side::ALL.map(|side| {
            let unknown = io[side].unknown.iter();
            let unknown =
                unknown.map(|it| VaryingObject { semantic: it.as_deref(), ..Default::default() });
            io[side].known.iter().map(VaryingObject::new).chain(unknown).collect()
        });
        Self { inputs, outputs, patch_or_primitive }
    }
}

#[derive(Default, Serialize)]
struct VaryingObject<'a> {
    semantic: Option<&'a str>,
    index: Option<u32>,
    #[serde(rename = "type")]
    type_name: Option<String>,
    row: Option<u32>,
    col: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stream: Option<u32>,
}

impl<'a> VaryingObject<'a> {
    fn new(varying: &'a Varying) -> Self {
        let (row, col) = varying.start.unzip();
        Self {
            semantic: Some(&varying.semantic),
            index: Some(varying.index),
            type_name: Some(varying.data_type().to_string()),
            row,
            col,
            stream: Some(varying.stream).filter(|&stream| stream > 0),
        }
    }
}

#[derive(Serialize)]
struct ResourceObject<'a> {
    name: Option<&'a str>,
    register: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assigned_register: Option<String>,
    space: u32,
    count: Option<u32>,
    kind: &'static str,
    #[serde(rename = "type")]
    type_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    used_registers: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stride: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compares: Option<bool>,
    #[serde(rename = "struct", skip_serializing_if = "Option::is_none")]
    struct_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_read: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    assumes_column_major: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "members")]
    members: &'a [Member],
}

impl<'a> ResourceObject<'a> {
    fn new(resource: &'a Resource) -> Self {
        let register = |number: &u32| format!("{}{number}", resource.kind.letter());
        let used = resource.used_registers.as_ref();
        Self {
            name: resource.name.as_deref(),
            register: resource.register.as_ref().map(register),
            assigned_register: resource.assigned.map(|it| register(&it.register)),
            space: resource.space,
            count: resource.count,
            kind: resource.kind.keyword(),
            type_name: resource.type_name(),
            used_registers: used.map(|numbers| numbers.iter().map(register).collect()),
            stride: resource.stride,
            compares: resource.compares,
            struct_name: resource.buffer.struct_name.as_deref(),
            bytes: resource.buffer.bytes,
            rows_read: resource.buffer.rows_read,
            assumes_column_major: resource.buffer.assumes_column_major,
            members: &resource.buffer.members,
        }
    }
}

#[derive(Serialize)]
struct MemberObject<'a> {
    name: &'a str,
    offset: u32,
    bytes: u32,
    #[serde(rename = "type")]
    type_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bits: Option<u32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "members")]
    members: &'a [Member],
}

fn members<S: Serializer>(members: &[Member], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(members.iter().map(|member| MemberObject {
        name: &member.name,
        offset: member.offset,
        bytes: member.data_type.bytes(),
        type_name: member.data_type.to_string(),
        bits: member.bits,
        members: member.data_type.members(),
    }))
}

#[derive(Serialize)]
struct LibraryObject<'a> {
    signatures: Vec<SignatureObject<'a>>,
    hit_groups: Vec<HitGroupObject<'a>>,
    associations: Vec<AssociationObject<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shader_configs: Vec<ShaderConfigObject<'a>>,
}

#[derive(Serialize)]
struct ShaderConfigObject<'a> {
    name: &'a str,
    payload_bytes: Option<u32>,
    attribute_bytes: Option<u32>,
}

#[derive(Serialize)]
struct SignatureObject<'a> {
    name: &'a str,
    scope: String,
}

#[derive(Serialize)]
struct HitGroupObject<'a> {
    name: &'a str,
    any_hit: Option<&'a str>,
    closest_hit: Option<&'a str>,
    intersection: Option<&'a str>,
}

#[derive(Serialize)]
struct AssociationObject<'a> {
    name: &'a str,
    subobject: &'a str,
    exports: &'a [String],
}

impl<'a> LibraryObject<'a> {
    fn new(library: &'a Library) -> Self {
        let signatures = library
            .signatures
            .iter()
            .map(|it| SignatureObject { name: &it.name, scope: it.scope.to_string() });
        let hit_groups = library.hit_groups.iter().map(|it| HitGroupObject {
            name: &it.name,
            any_hit: it.any_hit.as_deref(),
            closest_hit: it.closest_hit.as_deref(),
            intersection: it.intersection.as_deref(),
        });
        let associations = library.associations.iter().map(|it| AssociationObject {
            name: &it.name,
            subobject: &it.subobject,
            exports: &it.exports,
        });
        let shader_configs = library.shader_configs.iter().map(|it| ShaderConfigObject {
            name: &it.name,
            payload_bytes: it.payload_bytes,
            attribute_bytes: it.attribute_bytes,
        });
        Self {
            signatures: signatures.collect(),
            hit_groups: hit_groups.collect(),
            associations: associations.collect(),
            shader_configs: shader_configs.collect(),
        }
    }
}
