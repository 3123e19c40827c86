//! What C and C++ write alike.

use md5::{Digest, Md5};

use crate::code::identifiers::Language;
use crate::code::types::{Bits, Field, Gap, Number, NumberKind, Part, Struct, Type};

/// These, unlike `<cstdint>`, are sure to declare their names outside `std`.
pub(super) const INCLUDES: &str = "\n#include <stddef.h>\n#include <stdint.h>\n";

/// The unnamed bit fields on one line.
const FILLERS_PER_LINE: usize = 8;

/// In bytes. Only `packoffset` leaves a longer one, whose bit fields could fill pages.
const LONGEST_UNNAMED_GAP: u32 = 256;

/// A language's name for a strided array or a struct.
pub(super) type Spell<'a> = &'a dyn Fn(&Type) -> String;

/// A header that holds `body`.
pub(super) fn guarded(prefix: &str, body: &str) -> String {
    rootsig::code::c_header(prefix, &digest(body), body)
}

/// Enough to tell two versions of some code apart.
pub(super) fn digest(code: &str) -> Vec<u8> {
    Md5::digest(code)[..4].to_vec()
}

pub(super) fn number(number: Number) -> String {
    match number.kind {
        NumberKind::Signed => format!("int{}_t", number.bits()),
        NumberKind::Unsigned => format!("uint{}_t", number.bits()),
        NumberKind::Float if number.bytes == 8 => "double".to_owned(),
        NumberKind::Float => "float".to_owned(),
    }
}

/// `float name[2][3]`, or without a name the type alone.
pub(super) fn declaration(data_type: &Type, name: &str, spell: Spell) -> String {
    let base = match data_type {
        Type::Array(element, length) => {
            return declaration(element, &format!("{name}[{length}]"), spell);
        }
        Type::Number(it) => number(*it),
        Type::Host(name, _) => name.clone(),
        Type::Strided(_) | Type::Struct(_) => spell(data_type),
    };
    if name.is_empty() || name.starts_with('[') { base + name } else { format!("{base} {name}") }
}

/// A struct, and an assertion of its size, each offset, and the size of each of a program's types.
pub(super) fn definition(
    it: &Struct,
    structs: &[Struct],
    name: &str,
    language: Language,
    spell: Spell,
) -> String {
    let assert = |fact: String| match language {
        Language::C => format!("ROOTSIG_ASSERT({fact});\n"),
        _ => format!("static_assert({fact}, \"\");\n"),
    };
    let parts: String = it.parts.iter().map(|own| part(own, it.alignment, spell)).collect();
    let mut out = match language {
        Language::C => format!("typedef struct {name} {{\n{parts}}} {name};\n"),
        _ => format!("struct {name} {{\n{parts}}};\n"),
    };
    if it.is_packed {
        out = format!("#pragma pack(push, {})\n{out}#pragma pack(pop)\n", it.alignment);
    }
    for (own, bytes) in it.host_types(structs) {
        out += &assert(format!("sizeof({own}) == {bytes}"));
    }
    for Field { name: field, offset, .. } in it.fields() {
        out += &assert(format!("offsetof({name}, {field}) == {offset}"));
    }
    format!("\n/* {} */\n{out}{}", it.meaning, assert(format!("sizeof({name}) == {}", it.bytes)))
}

fn part(part: &Part, alignment: u32, spell: Spell) -> String {
    match part {
        Part::Field(Field { name, data_type, comment, .. }) => {
            let declared = declaration(data_type, name, spell);
            match declared.strip_prefix(comment.as_str()) {
                Some(rest) if rest.starts_with(' ') => format!("    {declared};\n"),
                _ => format!("    {declared}; /* {comment} */\n"),
            }
        }
        Part::Bits(bits) => bit_fields(bits),
        Part::Gap(gap) if gap.bytes > LONGEST_UNNAMED_GAP => {
            format!("    unsigned char {}[{}];\n", gap.name(), gap.bytes)
        }
        Part::Gap(gap) => fillers(*gap, alignment).iter().map(|it| format!("    {it}\n")).collect(),
    }
}

/// Filled to the last bit, since compilers differ on what may use the rest.
fn bit_fields(bits: &Bits) -> String {
    let mut out = String::new();
    for field in &bits.fields {
        out += &format!("    {} {} : {};\n", number(field.number), field.name, field.width);
    }
    match bits.storage.bits() - bits.used() {
        0 => out,
        spare => out + &format!("    {} : {spare};\n", number(bits.storage)),
    }
}

/// Declarations of unnamed bit fields. Those are no members, so a list of initializers skips them.
/// In MSVC they do count towards alignment, so none is wider than the struct's.
pub(super) fn fillers(gap: Gap, alignment: u32) -> Vec<String> {
    let end = gap.offset + gap.bytes;
    let mut sizes = Vec::new();
    let mut offset = gap.offset;
    while offset < end {
        let is_whole = alignment >= 4 && offset.is_multiple_of(4) && end - offset >= 4;
        let bytes = if is_whole { 4 } else { 2 };
        sizes.push(Number::unsigned(bytes));
        offset += bytes;
    }
    let line = |run: &[Number]| {
        let widths = vec![format!(": {}", run[0].bits()); run.len()];
        format!("{} {};", number(run[0]), widths.join(", "))
    };
    sizes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(FILLERS_PER_LINE)).map(line).collect()
}
