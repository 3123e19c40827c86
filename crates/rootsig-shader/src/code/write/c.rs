//! C99. Having no namespaces, it joins the prefix, the group and the name with `_`.

use std::collections::HashMap;

use rootsig::code::c_items;

use super::c_family::{self, INCLUDES, declaration, definition, fillers};
use super::{Section, strided_arrays};
use crate::code::names::Names;
use crate::code::types::{Strided, Struct, Type};

const SUPPORT: &str = include_str!("support/c.h");

pub(in crate::code) fn file(sections: &[Section]) -> String {
    let mut body = String::new();
    if sections.iter().any(|section| !section.structs().is_empty()) {
        body += &format!("{INCLUDES}\n{SUPPORT}");
    }
    body.extend(sections.iter().map(section));
    c_family::guarded(sections.first().map_or("EMPTY", |it| &it.prefix.capitals), &body)
}

fn section(section: &Section) -> String {
    let Section { prefix, blob, constants, names } = section;
    let named = names.as_ref().map(|names| named(&prefix.identifier, names));
    named.unwrap_or_default() + &c_items(&prefix.capitals, constants, blob.item())
}

fn named(prefix: &str, names: &Names) -> String {
    let mut out = String::new();
    for (group, values) in &names.groups {
        out += &format!("\n/* {} */\n", group.meaning());
        for (name, value) in values {
            out += &format!("#define {prefix}_{}_{name} {value}u\n", group.name());
        }
    }
    let mut types = Types { prefix, structs: &names.structs, arrays: HashMap::new() };
    for it in &names.structs {
        out.extend(strided_arrays(it).into_iter().filter_map(|array| types.define(array)));
        let name = format!("{prefix}_{}", it.name);
        out += &definition(it, &name, true, "ROOTSIG_ASSERT", &|it| types.spell(it));
    }
    out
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
            Type::Struct(index) => format!("struct {}_{}", self.prefix, self.structs[*index].name),
            Type::Strided(array) => self.array_name(array),
            Type::Number(_) | Type::Array(..) => declaration(data_type, "", &|it| self.spell(it)),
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
