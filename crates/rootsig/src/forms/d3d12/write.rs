//! The structs as C that is also C++.
//!
//! Members are assigned in a function, since before C++20 an initializer list can set only the
//! first member of a union.

use super::spelling::{self, UNDECLARED_FLAG};
use crate::code::{c_header, constant_case};
use crate::forms::rts0::record;
use crate::model::{Node, RootElement, Version};
use crate::schema::{Field, Shape};
use crate::signature::RootSignature;

impl RootSignature {
    /// A header for C and C++ with the signature as Direct3D's structs, for a program to adjust and
    /// then serialize: a type `PREFIX_STRUCTS` that holds them, and `prefix_init_structs` to fill one.
    /// `prefix` may be any text, such as a file's name.
    ///
    /// ```
    /// let header = rootsig::compile("CBV(b3)", &Default::default())?.d3d12_header("blur");
    /// assert!(header.contains("D3D12_ROOT_PARAMETER1 parameters[1];"));
    /// assert!(header.contains("s->parameters[0].Descriptor.ShaderRegister = 3;"));
    /// # Ok::<(), rootsig::Error>(())
    /// ```
    pub fn d3d12_header(&self, prefix: &str) -> String {
        let mut writer =
            StructWriter { version: self.version, arrays: Vec::new(), body: String::new() };
        writer.signature(self);

        let prefix = constant_case(prefix);
        let function = format!("{}_init_structs", prefix.to_ascii_lowercase());
        let math = if self.has_infinity() { "#include <math.h>\n" } else { "" };
        let arrays = writer.arrays.concat();
        let body = writer.body;
        let contents = format!(
            "
#include <limits.h>
{math}#include <string.h>

/* Unless the program has included a copy of its own. */
#ifndef D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND
#include <d3d12.h>
#endif

/* Its members point to each other, so a copy still points into the original. */
typedef struct {prefix}_STRUCTS {{
    D3D12_VERSIONED_ROOT_SIGNATURE_DESC desc;
{arrays}}} {prefix}_STRUCTS;

/* Fills in the structs, and returns the description to serialize. */
static inline D3D12_VERSIONED_ROOT_SIGNATURE_DESC *{function}({prefix}_STRUCTS *s)
{{
    memset(s, 0, sizeof *s);
{body}    return &s->desc;
}}
"
        );
        c_header(&format!("{prefix}_STRUCTS"), &self.container()[4..8], &contents)
    }

    fn has_infinity(&self) -> bool {
        self.elements.iter().any(|element| match element {
            RootElement::StaticSampler(it) => it.min_lod.is_infinite() || it.max_lod.is_infinite(),
            _ => false,
        })
    }
}

struct StructWriter {
    version: Version,
    /// The declarations of the arrays, each a line.
    arrays: Vec<String>,
    body: String,
}

impl StructWriter {
    fn signature(&mut self, signature: &RootSignature) {
        let parameters = signature.parameters().count();
        self.declare(
            self.type_since(Version::V1_1, "D3D12_ROOT_PARAMETER"),
            "parameters",
            parameters,
        );
        for (index, node) in signature.parameters().enumerate() {
            self.parameter(index, node);
        }

        let samplers = signature.static_samplers().count();
        self.declare(
            self.type_since(Version::V1_2, "D3D12_STATIC_SAMPLER_DESC"),
            "samplers",
            samplers,
        );
        for (index, node) in signature.static_samplers().enumerate() {
            self.heading(node.element);
            self.record(&format!("samplers[{index}]"), node.element);
        }

        let version = self.version.to_string().replace('.', "_");
        let desc = format!("desc.Desc_{version}");
        self.body.push('\n');
        self.assign("desc", "Version", &format!("D3D_ROOT_SIGNATURE_VERSION_{version}"));
        self.point(&desc, "Parameters", "parameters", parameters);
        self.point(&desc, "StaticSamplers", "samplers", samplers);
        self.record(&desc, &(signature.flags() - UNDECLARED_FLAG).into());
        if signature.flags().contains(UNDECLARED_FLAG) {
            self.undeclared_flag(&format!("s->{desc}.Flags"));
        }
    }

    /// A cast would be undefined in C++, since the value is outside the enum's range.
    fn undeclared_flag(&mut self, member: &str) {
        let bit = UNDECLARED_FLAG.bits();
        self.body += &format!(
            "    {{
        /* {UNDECLARED_FLAG}, which d3d12.h leaves out. */
        const UINT flags = (UINT){member} | {bit:#x}u;
        memcpy(&{member}, &flags, sizeof flags);
    }}
"
        );
    }

    fn parameter(&mut self, index: usize, node: Node) {
        let parameter = format!("parameters[{index}]");
        let shape = node.element.shape();
        let ranges = format!("ranges{index}");
        self.heading(node.element);
        self.assign(&parameter, "ParameterType", &spelling::type_of(shape));
        if shape == Shape::Table {
            let table = format!("{parameter}.DescriptorTable");
            self.point(&table, "DescriptorRanges", &ranges, node.clauses.len());
        }
        self.record(&parameter, node.element);
        self.field(&parameter, node.element, Field::Visibility);

        let range_type = self.type_since(Version::V1_1, "D3D12_DESCRIPTOR_RANGE");
        self.declare(range_type, &ranges, node.clauses.len());
        for (index, element) in node.clauses.iter().enumerate() {
            let range = format!("{ranges}[{index}]");
            self.heading(element);
            self.assign(&range, "RangeType", &spelling::type_of(element.shape()));
            self.record(&range, element);
        }
    }

    /// A struct's name, which ends in `1` from the version that added flags to it.
    fn type_since(&self, version: Version, name: &str) -> String {
        format!("{name}{}", if self.version >= version { "1" } else { "" })
    }

    /// C has no empty arrays.
    fn declare(&mut self, element_type: String, array: &str, count: usize) {
        if count > 0 {
            self.arrays.push(format!("    {element_type} {array}[{count}];\n"));
        }
    }

    fn heading(&mut self, element: &RootElement) {
        self.body += &format!("\n    /* {} */\n", element.title());
    }

    /// Sets the members `NumNOUN` and `pNOUN`.
    fn point(&mut self, holder: &str, noun: &str, array: &str, count: usize) {
        self.assign(holder, &format!("Num{noun}"), &count.to_string());
        if count > 0 {
            self.assign(holder, &format!("p{noun}"), &format!("s->{array}"));
        }
    }

    fn record(&mut self, holder: &str, element: &RootElement) {
        for field in record(element.shape(), self.version) {
            self.field(holder, element, field);
        }
    }

    fn field(&mut self, holder: &str, element: &RootElement, field: Field) {
        let value = spelling::value(field, element.get(field)).replace(" | ", "\n        | ");
        self.assign(holder, &spelling::member_path(element.shape(), field), &value);
    }

    fn assign(&mut self, holder: &str, member: &str, value: &str) {
        self.body += &format!("    s->{holder}.{member} = {value};\n");
    }
}
