//! Rust, with a module for each signature's names. None of it is unsafe.

use rootsig::code::{self, BLOB_MEANING, rust_file, rust_integer, rust_items, rust_slice};

use super::{Blob, Section, has_strided_array};
use crate::code::names::Names;
use crate::code::types::{BitField, Bits, Field, Number, NumberKind, Part, Struct, Type};

const SUPPORT: &str = include_str!("support/rust.rs");

/// The names are HLSL's, and a program need not use them all.
const ALLOWED: &str = "dead_code, missing_docs, nonstandard_style, clippy::all, clippy::pedantic";

pub(in crate::code) fn file(sections: &[Section]) -> String {
    rust_file(&sections.iter().map(section).collect::<String>())
}

fn section(section: &Section) -> String {
    let Section { prefix, blob, constants, names } = section;
    let Some(names) = names else { return rust_items(&prefix.capitals, constants, blob.item()) };
    let blob = code::Blob::Alias(format!("{}::BLOB", prefix.identifier));
    module(section, names) + &rust_items(&prefix.capitals, constants, blob)
}

/// It holds the blob, since inside a function `super` could not name a constant beside it.
fn module(section: &Section, names: &Names) -> String {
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
    items.extend(names.structs.iter().map(|it| definition(it, &names.structs)));
    if has_strided_array(&names.structs) {
        items.push(SUPPORT.to_owned());
    }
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

fn definition(it: &Struct, structs: &[Struct]) -> String {
    let Struct { name, meaning, bytes, .. } = it;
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
        fields += &format!("pub {field}: {},\n", spell(&data_type, structs));
        zeros += &format!("{field}: {},\n", zero(&data_type, structs));
    }

    let packed = if it.is_packed { format!(", packed({})", it.alignment) } else { String::new() };
    let attributes = format!("#[repr(C{packed})]\n#[derive(Clone, Copy, Debug, PartialEq)]");
    let mut out = block(&format!("/// {meaning}\n{attributes}\npub struct {name}"), &fields);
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

fn spell(data_type: &Type, structs: &[Struct]) -> String {
    match data_type {
        Type::Number(it) => number(*it),
        Type::Array(element, length) => format!("[{}; {length}]", spell(element, structs)),
        Type::Strided(it) => {
            format!("Strided<{}, {}, {}>", spell(&it.element, structs), it.gap.bytes, it.length - 1)
        }
        Type::Struct(index) => structs[*index].name.clone(),
    }
}

fn zero(data_type: &Type, structs: &[Struct]) -> String {
    match data_type {
        Type::Number(it) => if it.kind == NumberKind::Float { "0.0" } else { "0" }.to_owned(),
        Type::Array(element, length) => format!("[{}; {length}]", zero(element, structs)),
        Type::Strided(it) => format!("Strided::filled({})", zero(&it.element, structs)),
        Type::Struct(index) => format!("{}::default()", structs[*index].name),
    }
}
