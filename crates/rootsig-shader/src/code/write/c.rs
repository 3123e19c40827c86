//! C99. Having no namespaces, it joins the prefix, the group and the name with `_`.

use std::collections::HashMap;

use rootsig::code::c_items;

use super::c_family::{self, INCLUDES, declaration, definition, fillers};
use super::{Item, MATCHES_MEANING, Section, members, strided_arrays};
use crate::code::identifiers::Language;
use crate::code::names::Names;
use crate::code::types::{Strided, Struct, Type};

const SUPPORT: &str = include_str!("support/c.h");

pub(in crate::code) fn file(sections: &[Section], structs: &[Struct]) -> String {
    let mut body = String::new();
    if sections.iter().any(Section::has_structs) {
        body += &format!("{INCLUDES}\n{SUPPORT}");
    }
    for section in sections {
        let Section { prefix, blob, constants, names } = section;
        body.extend(names.as_ref().map(|names| named(section, names, structs)));
        body += &c_items(&prefix.capitals, constants, blob.item());
    }
    c_family::guarded(sections.first().map_or("EMPTY", |it| &it.prefix.capitals), &body)
}

fn named(section: &Section, names: &Names, structs: &[Struct]) -> String {
    let prefix = &section.prefix.identifier;
    let mut out = String::new();
    for (group, values) in &names.groups {
        out += &format!("\n/* {} */\n", group.meaning());
        for (name, value) in values {
            out += &format!("#define {prefix}_{}_{name} {value}u\n", group.name());
        }
    }
    let mut types = Types { prefix, structs, arrays: HashMap::new() };
    for Item { identifier, of, is_home, .. } in section.items(structs) {
        let name = format!("{prefix}_{identifier}");
        if is_home {
            out.extend(strided_arrays(of).into_iter().filter_map(|array| types.define(array)));
            out += &definition(of, structs, &name, Language::C, &|it| types.spell(it));
        } else {
            out += &format!("typedef {}_{} {name};\n", of.home.prefix, of.home.identifier);
        }
    }
    if section.has_structs() {
        out += &format!("\n/* {MATCHES_MEANING} */\n");
        out.extend(section.items(structs).map(|it| matches(prefix, &it, structs)));
    }
    out
}

fn matches(prefix: &str, item: &Item, structs: &[Struct]) -> String {
    let home = &item.of.home;
    let mut out = format!("#define {prefix}_matches_{}(RootsigType)", item.identifier);
    if !item.is_home {
        return format!("{out} {}_matches_{}(RootsigType)\n", home.prefix, home.identifier);
    }
    for members::Member { path, offset, sizes: [size, padded], .. } in
        members::of(item.of, structs, true)
    {
        out += &format!(" \\\n    ROOTSIG_MATCH(RootsigType, {path}, {offset}, {size}, {padded});");
    }
    let (relation, bytes) = item.of.size_rule(structs);
    format!("{out} \\\n    ROOTSIG_ASSERT(sizeof(RootsigType) {relation} {bytes})\n")
}

struct Types<'a> {
    prefix: &'a str,
    structs: &'a [Struct],
    /// The number of each strided array that has been defined.
    arrays: HashMap<&'a Strided, usize>,
}

impl<'a> Types<'a> {
    fn spell(&self, data_type: &Type) -> String {
        match data_type {
            Type::Struct(index) => {
                let home = &self.structs[*index].home;
                format!("struct {}_{}", home.prefix, home.identifier)
            }
            Type::Strided(array) => self.array_name(array),
            _ => declaration(data_type, "", &|it| self.spell(it)),
        }
    }

    /// No struct can have this name, since an identifier cannot begin with a digit.
    fn array_name(&self, array: &Strided) -> String {
        format!("struct {}_{}_strided", self.prefix, self.arrays[array])
    }

    /// The struct for a strided array, unless it has one already.
    fn define(&mut self, array: &'a Strided) -> Option<String> {
        if self.arrays.contains_key(array) {
            return None;
        }
        self.arrays.insert(array, self.arrays.len());
        let element = |name| declaration(&array.element, name, &|it| self.spell(it));
        let gap = fillers(array.gap, array.element.alignment(self.structs)).join(" ");
        Some(format!(
            "\n/* {} elements, for ROOTSIG_AT. */\n{} {{\n    struct {{ {}; {gap} }} head[{}];\n    {};\n}};\n",
            array.length,
            self.array_name(array),
            element("value"),
            array.length - 1,
            element("last"),
        ))
    }
}
