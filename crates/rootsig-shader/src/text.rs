//! A module as a person reads it.

use rootsig::RootFlags;
use rootsig::row;
use rootsig::text::table::align;
use rootsig::text::{count, printable};

use crate::buffer::Member;
use crate::library::Library;
use crate::module::{Module, Shader};
use crate::pack::Side;
use crate::resource::Resource;

impl Module {
    /// Each shader with its resources, inputs and outputs, and then a library's subobjects.
    pub fn to_text(&self) -> String {
        let shader = |shader: &Shader| {
            let title = printable(&shader.title()).into_owned();
            format!("{title}\n{}{}", shader.resource_table("  "), align("  ", &io_rows(shader)))
        };
        let mut sections: Vec<String> = self.shaders.iter().map(shader).collect();
        if sections.is_empty() {
            sections.push("no shaders\n".to_owned());
        }
        let subobjects = self.library.as_ref().map(subobject_rows).unwrap_or_default();
        if !subobjects.is_empty() {
            sections.push(format!("subobjects\n{}", align("  ", &subobjects)));
        }
        sections.join("\n")
    }
}

impl Shader {
    /// A line for each resource, with a constant buffer's members under it.
    pub fn resource_table(&self, indent: &str) -> String {
        let rows: Vec<_> = self.resources.iter().map(|it| resource_row(it)).collect();
        let mut out = String::new();
        for (line, resource) in align(indent, &rows).split_inclusive('\n').zip(&self.resources) {
            let mut members = Vec::new();
            push_member_rows(&mut members, &resource.buffer.members, 0, "");
            out += line;
            out += &align(&format!("{indent}    "), &members);
        }
        for (flag, heap) in [
            (RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED, "ResourceDescriptorHeap"),
            (RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED, "SamplerDescriptorHeap"),
        ] {
            if self.heap_flags.contains(flag) {
                out += &format!("{indent}indexes {heap}\n");
            }
        }
        if !self.imports.is_empty() {
            out += &format!("{indent}imports {}\n", printable(&self.imports.join(", ")));
        }
        if out.is_empty() { format!("{indent}none\n") } else { out }
    }
}

fn io_rows(shader: &Shader) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for (io, side) in shader.io.iter().flat_map(|io| Side::ALL.map(|side| (io, side))) {
        let noun = side.noun(shader.stage);
        for it in &io[side].known {
            let stream =
                if it.stream > 0 { format!("stream {}", it.stream) } else { String::new() };
            rows.push(row![
                noun,
                it.data_type(),
                it.label(),
                it.place().unwrap_or_default(),
                stream
            ]);
        }
        rows.extend(
            io[side]
                .unknown
                .iter()
                .map(|it| row![noun, "unknown", it.as_deref().unwrap_or_default()]),
        );
    }
    for (noun, bytes) in [("payload", shader.payload_bytes), ("attributes", shader.attribute_bytes)]
    {
        rows.extend(bytes.map(|bytes| row![noun, count(bytes, "byte")]));
    }
    rows
}

fn resource_row(resource: &Resource) -> Vec<String> {
    let place = match resource.registers() {
        Some(registers) if resource.register.is_none() => format!("{registers} (assigned)"),
        Some(registers) => registers.to_string(),
        None => "no register".to_owned(),
    };
    let type_name = match &resource.buffer.struct_name {
        Some(name) => format!("ConstantBuffer<{name}>"),
        None => resource.type_name(),
    };
    let size = match (resource.buffer.bytes, resource.buffer.least_bytes(), resource.stride) {
        (Some(bytes), ..) if resource.buffer.assumes_column_major => {
            format!("{} without -Zpr", count(bytes, "byte"))
        }
        (Some(bytes), ..) => count(bytes, "byte"),
        (_, Some(least), _) => format!("at least {least} bytes"),
        (.., Some(stride)) => format!("stride {stride}"),
        _ => String::new(),
    };
    row![place, type_name, resource.name.as_deref().unwrap_or_default(), size]
}

/// Offsets count from the start of the buffer, and are those of an array's first element.
fn push_member_rows(rows: &mut Vec<Vec<String>>, members: &[Member], start: u32, indent: &str) {
    for member in members {
        let offset = start.saturating_add(member.offset);
        let width = member.bits.map(|bits| format!(" : {bits}")).unwrap_or_default();
        rows.push(row![
            format!("+{offset}"),
            format!("{indent}{}", member.data_type),
            format!("{indent}{}{width}", member.name)
        ]);
        push_member_rows(rows, member.data_type.members(), offset, &format!("{indent}  "));
    }
}

fn subobject_rows(library: &Library) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for signature in &library.signatures {
        rows.push(row![signature.name, format!("{} root signature", signature.scope)]);
    }
    for group in &library.hit_groups {
        let shaders: Vec<&str> = group.shaders().collect();
        rows.push(row![group.name, "hit group", shaders.join(", ")]);
    }
    for config in &library.shader_configs {
        let [payload, attributes] = [config.payload_bytes, config.attribute_bytes]
            .map(|bytes| bytes.map_or("unknown".to_owned(), |it| count(it, "byte")));
        rows.push(row![
            config.name,
            "shader config",
            format!("payload {payload}, attributes {attributes}")
        ]);
    }
    for association in &library.associations {
        let exports = match &association.exports[..] {
            [] => "any export that has no other".to_owned(),
            exports => exports.join(", "),
        };
        let meaning = format!("{} with {exports}", association.subobject);
        rows.push(row![association.name, "association", meaning]);
    }
    rows
}
