//! C++17, with a namespace for each signature.

use rootsig::Constant;
use rootsig::code::{BLOB_MEANING, hex};
use rootsig::text::byte_list;

use super::c_family::{self, INCLUDES, declaration, definition};
use super::{Blob, Section, has_strided_array};
use crate::code::types::{Struct, Type};

const SUPPORT: &str = include_str!("support/cpp.hpp");

pub(in crate::code) fn file(sections: &[Section]) -> String {
    let mut body = String::new();
    if sections.iter().any(|section| !section.structs().is_empty()) {
        body += INCLUDES;
    }
    if sections.iter().any(|section| has_strided_array(section.structs())) {
        body += &format!("\n{SUPPORT}");
    }
    body.extend(sections.iter().map(section));
    c_family::guarded(sections.first().map_or("EMPTY", |it| &it.prefix.capitals), &body)
}

/// A linker keeps just one of the inline variables that share a name, however they differ. So two
/// headers with one prefix need the inner namespace to be safe in one program.
fn section(section: &Section) -> String {
    let (namespace, body) = (&section.prefix.identifier, contents(section));
    let digest = hex(&c_family::digest(&body));
    format!(
        "\nnamespace {namespace} {{\ninline namespace rootsig_{digest} {{\n{body}\n}}\n\
         }} /* namespace {namespace} */\n"
    )
}

fn contents(section: &Section) -> String {
    let mut out = String::new();
    for (group, values) in section.names.iter().flat_map(|names| &names.groups) {
        out += &format!("\n/* {} */\nnamespace {} {{\n", group.meaning(), group.name());
        out.extend(values.iter().map(|(name, value)| constant(name, *value) + "\n"));
        out += "}\n";
    }
    let structs = section.structs();
    for it in structs {
        out += &definition(it, &it.name, false, "static_assert", &|it| spell(structs, it));
    }

    out += "\n/* The numbers by register, whether or not a resource is there. */\n";
    out += "namespace by_register {\n";
    for Constant { name, value, meaning, .. } in &section.constants {
        out += &format!("{} /* {meaning} */\n", constant(name, *value));
    }
    out += "}\n";

    out += &format!("\n/* {BLOB_MEANING} */\n");
    out + &match &section.blob {
        Blob::Own(bytes) => {
            format!("inline constexpr unsigned char blob[] = {{\n{}}};\n", byte_list(bytes, "    "))
        }
        Blob::SameAs(owner) => format!("using ::{}::blob;\n", owner.identifier),
    }
}

fn constant(name: &str, value: u64) -> String {
    let integer = if u32::try_from(value).is_ok() { "unsigned" } else { "unsigned long long" };
    format!("inline constexpr {integer} {name} = {value};")
}

fn spell(structs: &[Struct], data_type: &Type) -> String {
    let type_alone = |data_type| declaration(data_type, "", &|it| spell(structs, it));
    match data_type {
        // With the keyword, a member may have its type's name.
        Type::Struct(index) => format!("struct {}", structs[*index].name),
        Type::Strided(array) => {
            format!("::rootsig::Strided<{}, {}>", type_alone(&array.element), array.length)
        }
        Type::Number(_) | Type::Array(..) => type_alone(data_type),
    }
}
