//! C++14, with a namespace for each signature.

use rootsig::Constant;
use rootsig::code::{BLOB_MEANING, hex};
use rootsig::text::byte_list;

use super::c_family::{self, INCLUDES, declaration, definition};
use super::{Blob, Item, MATCHES_MEANING, Section};
use crate::code::identifiers::Language;
use crate::code::types::{Field, Home, Part, Struct, Type};

const INLINE: &str = include_str!("support/inline.hpp");
const MATCHES: &str = include_str!("support/matches.hpp");
const STRIDED: &str = include_str!("support/strided.hpp");

pub(in crate::code) fn file(sections: &[Section], structs: &[Struct]) -> String {
    let mut body = format!("\n{INLINE}");
    if sections.iter().any(Section::has_structs) {
        body += &format!("{INCLUDES}\n{MATCHES}");
    }
    if sections.iter().any(|section| section.has_strided_array(structs)) {
        body += &format!("\n{STRIDED}");
    }
    // A linker keeps just one of the inline variables that share a name, however they differ. So two
    // headers with one prefix need the inner namespace to be safe in one program.
    let contents: Vec<String> = sections.iter().map(|it| contents(it, structs)).collect();
    let digest = hex(&c_family::digest(&contents.concat()));
    for (section, contents) in sections.iter().zip(contents) {
        let namespace = &section.prefix.identifier;
        body += &format!(
            "\nnamespace {namespace} {{\ninline namespace rootsig_{digest} {{\n{contents}\n}}\n\
             }} /* namespace {namespace} */\n"
        );
    }
    c_family::guarded(sections.first().map_or("EMPTY", |it| &it.prefix.capitals), &body)
}

fn contents(section: &Section, structs: &[Struct]) -> String {
    let mut out = String::new();
    for (group, values) in section.names.iter().flat_map(|names| &names.groups) {
        out += &format!("\n/* {} */\nnamespace {} {{\n", group.meaning(), group.name());
        out.extend(values.iter().map(|(name, value)| constant(name, *value) + "\n"));
        out += "}\n";
    }
    for Item { identifier, of, is_home, .. } in section.items(structs) {
        let spell = |it: &Type| spell(section, structs, it);
        out += &match is_home {
            true => definition(of, structs, identifier, Language::Cpp, &spell),
            false => {
                format!("using {identifier} = ::{}::{};\n", of.home.prefix, of.home.identifier)
            }
        };
    }
    if section.has_structs() {
        out += &format!("\n/* {MATCHES_MEANING} */\nnamespace matches {{\n");
        out.extend(section.items(structs).map(|it| matches(&it, structs)));
        out += "}\n";
    }

    out += "\n/* The numbers by register, whether or not a resource is there. */\n";
    out += "namespace by_register {\n";
    for Constant { name, value, meaning, .. } in &section.constants {
        out += &format!("{} /* {meaning} */\n", constant(name, *value));
    }
    out += "}\n";

    out += &format!("\n/* {BLOB_MEANING} */\n");
    out + &match &section.blob {
        Blob::Own(bytes) => format!(
            "ROOTSIG_INLINE constexpr unsigned char blob[] = {{\n{}}};\n",
            byte_list(bytes, "    ")
        ),
        Blob::SameAs(owner) => format!("using ::{}::blob;\n", owner.identifier),
    }
}

fn constant(name: &str, value: u64) -> String {
    let integer = if u32::try_from(value).is_ok() { "unsigned" } else { "unsigned long long" };
    format!("constexpr {integer} {name} = {value};")
}

/// The parentheses around its name keep out a macro such as `max`.
fn matches(item: &Item, structs: &[Struct]) -> String {
    let call = |Home { prefix, identifier }: &Home, own: &str| {
        format!("::{prefix}::matches::{identifier}<{own}>()")
    };
    let mut out =
        format!("template <typename RootsigType> constexpr bool ({})() {{", item.identifier);
    if !item.is_home {
        return format!("{out} return {}; }}\n", call(&item.of.home, "RootsigType"));
    }
    for part in &item.of.parts {
        match part {
            Part::Field(Field { name, offset, data_type, comment }) => {
                let number = match data_type.layers().last() {
                    Some(&Type::Number(it)) => c_family::number(it),
                    _ => "void".to_owned(),
                };
                let (size, padded) = (data_type.bytes(structs), data_type.padded_bytes(structs));
                out += &format!(
                    "\n    ROOTSIG_MATCH_MEMBER({name}, {offset}, {number}, {size}, {padded}, \"{comment}\");"
                );
                if let Some((inner, subscripts)) = data_type.inner_struct() {
                    let own = format!("ROOTSIG_TYPE_OF({name}{subscripts})");
                    out += &format!("\n    {};", call(&structs[inner].home, &own));
                }
            }
            // No constant expression can tell where a bit field is.
            Part::Bits(bits) => out.extend(bits.fields.iter().map(|it| {
                let (name, size) = (&it.name, bits.storage.bytes);
                format!(
                    "\n    static_assert(sizeof(decltype(RootsigType::{name})) == {size}, \
                     \"`{name}` must be of a type of {size} bytes\");"
                )
            })),
            Part::Gap(_) => {}
        }
    }
    let (relation, bytes) = item.of.size_rule(structs);
    let least = if item.of.is_element { "" } else { "at least " };
    format!(
        "{out}\n    static_assert(sizeof(RootsigType) {relation} {bytes}, \
         \"the struct must have {least}{bytes} bytes\");\n    return true;\n}}\n"
    )
}

fn spell(section: &Section, structs: &[Struct], data_type: &Type) -> String {
    let type_alone = |data_type| declaration(data_type, "", &|it| spell(section, structs, it));
    match data_type {
        Type::Struct(index) => match &structs[*index] {
            // With the keyword, a member may have its type's name.
            it if section.is_home_of(it) => format!("struct {}", it.home.identifier),
            it => format!("struct ::{}::{}", it.home.prefix, it.home.identifier),
        },
        Type::Strided(array) => {
            format!("::rootsig::Strided<{}, {}>", type_alone(&array.element), array.length)
        }
        _ => type_alone(data_type),
    }
}
