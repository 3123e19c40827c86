//! Rust, with a module for each signature's names. None of it is unsafe.

use rootsig::code::{self, BLOB_MEANING, rust_file, rust_integer, rust_items, rust_slice};

use super::{Blob, Item, MATCHES_MEANING, Section, members};
use crate::code::names::Names;
use crate::code::types::{BitField, Bits, Field, Home, Number, NumberKind, Part, Struct, Type};

const SUPPORT: &str = include_str!("support/rust.rs");

/// The names are HLSL's, and a program need not use them all.
const ALLOWED: &str = "unused, missing_docs, nonstandard_style, clippy::all, clippy::pedantic";

/// The size of the field that a closure points to.
const FIELD_SIZE: &str =
    "const fn size<T, F>(_: fn(&T) -> *const F) -> usize { ::core::mem::size_of::<F>() }\n";

pub(in crate::code) fn file(sections: &[Section], structs: &[Struct]) -> String {
    let strided = sections.iter().find(|it| it.has_strided_array(structs));
    let section = |section: &Section| {
        let Section { prefix, blob, constants, names } = section;
        let Some(names) = names else {
            return rust_items(&prefix.capitals, constants, blob.item());
        };
        // `Strided` is one type in the whole file, as the structs that hold it are.
        let support =
            strided.filter(|_| section.has_strided_array(structs)).map(|first| {
                match first.prefix.identifier == prefix.identifier {
                    true => SUPPORT.to_owned(),
                    false => format!("pub use super::{}::Strided;\n", first.prefix.identifier),
                }
            });
        let blob = code::Blob::Alias(format!("{}::BLOB", prefix.identifier));
        module(section, names, structs, support) + &rust_items(&prefix.capitals, constants, blob)
    };
    rust_file(&sections.iter().map(section).collect::<String>())
}

/// It holds the blob, since inside a function `super` could not name a constant beside it.
fn module(section: &Section, names: &Names, structs: &[Struct], support: Option<String>) -> String {
    let blob = match &section.blob {
        Blob::Own(bytes) => rust_slice(bytes),
        Blob::SameAs(owner) => format!("super::{}_BLOB", owner.capitals),
    };
    let mut items = vec![format!("/// {BLOB_MEANING}\npub const BLOB: &[u8] = {blob};\n")];
    for (group, values) in &names.groups {
        let constant = |(name, value): &(String, u64)| {
            format!("pub const {name}: {} = {value};\n", rust_integer(*value))
        };
        let constants: String = values.iter().map(constant).collect();
        let head = format!("/// {}\npub mod {}", group.meaning(), group.name());
        items.push(block(&head, &constants));
    }
    items.extend(section.items(structs).map(|it| match it.is_home {
        true => definition(it.of, section, structs),
        false => format!("pub type {} = {};\n", it.identifier, path(it.of, section)),
    }));
    if section.has_structs() {
        let macros: String =
            section.items(structs).map(|it| matches(&it, section, structs)).collect();
        items.push(block(&format!("/// {MATCHES_MEANING}\npub mod matches"), &macros));
    }
    items.extend(support);
    let name = &section.prefix.identifier;
    let about = "The signature's resources, under their own names.";
    let head = format!("\n/// {about}\n#[allow({ALLOWED})]\n#[rustfmt::skip]\npub mod {name}");
    block(&head, &items.join("\n"))
}

/// `head {`, the lines of `body` indented, and `}`.
fn block(head: &str, body: &str) -> String {
    let indent =
        |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") };
    format!("{head} {{\n{}}}\n", body.lines().map(indent).collect::<String>())
}

/// Each assertion is a constant of its own, so that all that fail are reported.
fn matches(item: &Item, section: &Section, structs: &[Struct]) -> String {
    let Item { identifier, index, of, is_home } = *item;
    if !section.is_home_of(of) {
        let Home { prefix, identifier: own } = &of.home;
        return format!("pub(crate) use super::super::{prefix}::matches::{own} as {identifier};\n");
    }
    let export = format!("pub(crate) use rootsig_{index} as {identifier};\n");
    if !is_home {
        return export;
    }
    let mut body = FIELD_SIZE.to_owned();
    let mut assert = |fact: String, message: String| {
        body += &format!("const _: () = assert!({fact}, \"{message}\");\n");
    };
    for members::Member { path, offset, sizes: [size, padded], comment } in
        members::of(of, structs, false)
    {
        assert(
            format!("::core::mem::offset_of!($own, {path}) == {offset}"),
            format!("`{path}` must be at byte {offset}"),
        );
        let sizes = if size == padded { size.to_string() } else { format!("{size} | {padded}") };
        assert(
            format!("matches!(size(|it: &$own| ::core::ptr::addr_of!(it.{path})), {sizes})"),
            format!("`{path}` must be {comment}, of {padded} bytes"),
        );
    }
    let (relation, bytes) = of.size_rule(structs);
    let least = if of.is_element { "" } else { "at least " };
    assert(
        format!("::core::mem::size_of::<$own>() {relation} {bytes}"),
        format!("the struct must have {least}{bytes} bytes"),
    );
    let checks = block("const _: () =", &body).trim_end().to_owned() + ";";
    block(&format!("macro_rules! rootsig_{index}"), &block("($own:ty) =>", &checks)) + &export
}

fn definition(it: &Struct, section: &Section, structs: &[Struct]) -> String {
    let Struct { home: Home { identifier: name, .. }, meaning, bytes, .. } = it;
    let mut fields = String::new();
    let mut zeros = String::new();
    let mut methods = String::new();
    for part in &it.parts {
        let (field, data_type) = match part {
            Part::Field(field) => {
                fields += &format!("/// `{}`\n", field.comment);
                (field.name.clone(), field.data_type.clone())
            }
            Part::Gap(gap) => {
                let byte = Box::new(Type::Number(Number::unsigned(1)));
                (gap.name(), Type::Array(byte, gap.bytes))
            }
            Part::Bits(bits) => {
                let field = bits.name();
                methods.extend(bits.fields.iter().map(|it| accessors(&field, bits, it)));
                (field, Type::Number(bits.storage))
            }
        };
        fields += &format!("pub {field}: {},\n", spell(&data_type, section, structs));
        zeros += &format!("{field}: {},\n", zero(&data_type));
    }

    let packed = if it.is_packed { format!(", packed({})", it.alignment) } else { String::new() };
    let attributes = format!("#[repr(C{packed})]\n#[derive(Clone, Copy, Debug, PartialEq)]");
    let mut out = block(&format!("/// {meaning}\n{attributes}\npub struct {name}"), &fields);
    for (own, bytes) in it.host_types(structs) {
        out += &format!("const _: () = assert!(::core::mem::size_of::<{own}>() == {bytes});\n");
    }
    for Field { name: field, offset, .. } in it.fields() {
        out += &format!(
            "const _: () = assert!(::core::mem::offset_of!({name}, {field}) == {offset});\n"
        );
    }
    out += &format!("const _: () = assert!(::core::mem::size_of::<{name}>() == {bytes});\n\n");
    let default = block("fn default() -> Self", &block("Self", &zeros));
    out += &block(&format!("impl ::core::default::Default for {name}"), &default);
    if !methods.is_empty() {
        out += &block(&format!("\nimpl {name}"), &methods);
    }
    out
}

/// A getter, which extends the sign, and a setter, which drops the bits that do not fit.
fn accessors(storage: &str, bits: &Bits, field: &BitField) -> String {
    let BitField { name, shift, width, .. } = field;
    let (own, unsigned) = (number(field.number), number(bits.storage));
    let spare = bits.storage.bits() - width;
    let above = spare - shift;
    let mask = u64::MAX >> (64 - width) << shift;
    let get = format!("((self.{storage} << {above}) as {own}) >> {spare}");
    let set = format!(
        "self.{storage} = (self.{storage} & !{mask:#x}) | (((value as {unsigned}) << {shift}) & {mask:#x});"
    );
    block(&format!("pub fn {name}(&self) -> {own}"), &get)
        + &block(&format!("pub fn set_{name}(&mut self, value: {own})"), &set)
}

fn number(number: Number) -> String {
    let letter = match number.kind {
        NumberKind::Signed => 'i',
        NumberKind::Unsigned => 'u',
        NumberKind::Float => 'f',
    };
    format!("{letter}{}", number.bits())
}

fn path(it: &Struct, from: &Section) -> String {
    let Home { prefix, identifier } = &it.home;
    if from.is_home_of(it) { identifier.clone() } else { format!("super::{prefix}::{identifier}") }
}

fn spell(data_type: &Type, section: &Section, structs: &[Struct]) -> String {
    let inner = |it| spell(it, section, structs);
    match data_type {
        Type::Number(it) => number(*it),
        Type::Array(element, length) => format!("[{}; {length}]", inner(element)),
        Type::Strided(it) => {
            format!("Strided<{}, {}, {}>", inner(&it.element), it.gap.bytes, it.length - 1)
        }
        Type::Struct(index) => path(&structs[*index], section),
        Type::Host(name, _) => name.clone(),
    }
}

fn zero(data_type: &Type) -> String {
    match data_type {
        Type::Number(it) => if it.kind == NumberKind::Float { "0.0" } else { "0" }.to_owned(),
        Type::Array(element, length) => format!("[{}; {length}]", zero(element)),
        Type::Strided(it) => format!("Strided::filled({})", zero(&it.element)),
        // By its whole path, since a bit field's getter may be called `default`.
        Type::Struct(_) | Type::Host(..) => "::core::default::Default::default()".to_owned(),
    }
}
