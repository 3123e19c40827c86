//! Lowers HLSL's layouts to structs that every host compiler lays out alike.

use std::collections::HashMap;

use rootsig::limits::MAX_BUFFER_BYTES;
use rootsig::sort::StableSort;
use rootsig::text::quote;

use super::host_types::HostTypes;
use super::identifiers::{Language, Objection, Scope, spelling};
use super::types::{
    BitField, Bits, Field, Gap, Home, Number, NumberKind, Part, Strided, Struct, Type,
};
use crate::buffer::{self, Buffer, MatrixOrder, Member, ROW_BYTES};

/// A member that has another name in the host's language.
pub(super) struct Renamed {
    pub name: String,
    pub identifier: String,
    pub objection: Objection,
}

/// What a type is lowered by.
#[derive(Clone, Copy)]
struct Rules<'a> {
    /// Whether it is in a structured buffer, which has no rows.
    is_dense: bool,
    types: Option<&'a HostTypes>,
}

/// A file's distinct structs, each after those that it holds. An error is the end of a sentence, after "since".
pub(super) struct Structs {
    pub language: Language,
    pub all: Vec<Struct>,
    pub renamed: Vec<Renamed>,
    indices: HashMap<(String, Vec<Part>), usize>,
}

impl Structs {
    pub fn new(language: Language) -> Self {
        Self { language, all: Vec::new(), renamed: Vec::new(), indices: HashMap::new() }
    }

    /// A constant buffer's struct, in whole 32-bit values, as root constants are set.
    pub fn of_buffer(
        &mut self,
        name: &str,
        buffer: &Buffer,
        types: Option<&HostTypes>,
    ) -> Result<usize, String> {
        let end = buffer.members.iter().map(Member::end).max();
        let bytes = match (buffer.bytes, buffer.members.last()) {
            (None, Some(last)) => {
                return Err(format!("what follows {} is not understood", quote(&last.name)));
            }
            (None, None) => return Err("its members are not known".to_owned()),
            (Some(_), None) => return Err("its members were stripped".to_owned()),
            (Some(bytes), _) if buffer.members.iter().map(padded_end).max() < Some(bytes) => {
                return Err(format!("the members that are known do not fill its {bytes} bytes"));
            }
            (Some(bytes), _) => end.unwrap_or(0).max(bytes),
        };
        check_size(bytes)?;
        let name = buffer.struct_name.as_deref().unwrap_or(name);
        let parts = self.parts(name, &buffer.members, Rules { is_dense: false, types })?;
        self.add(name, "A constant buffer.", parts, bytes.next_multiple_of(4))
    }

    /// The struct of a structured buffer's element.
    pub fn of_element(
        &mut self,
        name: &str,
        element: &buffer::Struct,
        types: Option<&HostTypes>,
    ) -> Result<usize, String> {
        check_size(element.bytes)?;
        let index = self.of_struct(name, element, Rules { is_dense: true, types })?;
        self.all[index].is_element = true;
        Ok(index)
    }

    fn of_struct(
        &mut self,
        fallback: &str,
        inner: &buffer::Struct,
        rules: Rules,
    ) -> Result<usize, String> {
        let name = inner.name.as_deref().unwrap_or(fallback);
        let parts = self.parts(name, &inner.members, rules)?;
        let meaning = match rules.is_dense {
            true => "A struct, as a structured buffer holds it.",
            false => "A struct, as a constant buffer holds it.",
        };
        self.add(name, meaning, parts, inner.bytes)
    }

    /// The struct of these parts, which are in order, with gaps put between them.
    pub fn add(
        &mut self,
        name: &str,
        meaning: &'static str,
        parts: Vec<Part>,
        bytes: u32,
    ) -> Result<usize, String> {
        let key = (name.to_owned(), self.with_gaps(parts, bytes)?);
        if let Some(&index) = self.indices.get(&key) {
            return Ok(index);
        }
        let mut parts = key.1.clone();
        let (alignment, is_packed) = self.packing(&parts, bytes)?;
        self.name_fields(&mut parts);
        self.all.push(Struct {
            name: name.to_owned(),
            home: Home::default(),
            meaning,
            is_element: false,
            parts,
            bytes,
            alignment,
            is_packed,
        });
        self.indices.insert(key, self.all.len() - 1);
        Ok(self.all.len() - 1)
    }

    fn parts(
        &mut self,
        owner: &str,
        members: &[Member],
        rules: Rules,
    ) -> Result<Vec<Part>, String> {
        // `packoffset` can put them in any order. An empty struct has no place.
        let mut members: Vec<&Member> = members.iter().filter(|it| it.end() > it.offset).collect();
        members.stable_sort_by_key(|member| member.offset);
        let mut parts = Vec::new();
        for member in members {
            match member.bits {
                Some(width) => add_bit_field(&mut parts, member, width)?,
                None => parts.push(Part::Field(Field {
                    name: member.name.clone(),
                    offset: member.offset,
                    data_type: self.lower(
                        &format!("{owner}_{}", member.name),
                        &member.data_type,
                        rules,
                    )?,
                    comment: comment(&member.data_type),
                })),
            }
        }
        Ok(parts)
    }

    /// `fallback` is the name for a struct that has none.
    fn lower(
        &mut self,
        fallback: &str,
        data_type: &buffer::Type,
        rules: Rules,
    ) -> Result<Type, String> {
        let language = self.language;
        let own = |hlsl: &buffer::Type, plain: Type| {
            match rules.types.and_then(|it| it.get(language, hlsl)) {
                // No program's matrix has a gap after each vector but the last.
                Some(name) if !matches!(plain, Type::Strided(_)) => {
                    Type::Host(name.clone(), Box::new(plain))
                }
                _ => plain,
            }
        };
        let number = |it| own(&buffer::Type::Scalar(it), Type::Number(Number::of(it)));
        let vector = |scalar, length| Type::Array(Box::new(number(scalar)), length);
        Ok(match *data_type {
            buffer::Type::Scalar(scalar) => number(scalar),
            buffer::Type::Vector(scalar, length) => own(data_type, vector(scalar, length)),
            buffer::Type::Matrix { scalar, rows, columns, order } => {
                let (count, length) = match order {
                    MatrixOrder::RowMajor => (rows, columns),
                    MatrixOrder::ColumnMajor => (columns, rows),
                };
                own(data_type, self.array(vector(scalar, length), count, rules))
            }
            buffer::Type::Array(ref element, length) => {
                let element = self.lower(fallback, element, rules)?;
                self.array(element, length, rules)
            }
            buffer::Type::Struct(ref inner) => {
                Type::Struct(self.of_struct(fallback, inner, rules)?)
            }
        })
    }

    /// In a constant buffer, each element begins a row.
    fn array(&self, element: Type, length: u32, rules: Rules) -> Type {
        let offset = element.bytes(&self.all);
        let bytes = offset.next_multiple_of(ROW_BYTES) - offset;
        if rules.is_dense || bytes == 0 || length == 1 {
            return Type::Array(Box::new(element), length);
        }
        Type::Strided(Box::new(Strided { element, length, gap: Gap { offset, bytes } }))
    }

    fn with_gaps(&self, parts: Vec<Part>, bytes: u32) -> Result<Vec<Part>, String> {
        let gap = |from: u32, to: u32| {
            (to > from).then(|| Part::Gap(Gap { offset: from, bytes: to - from }))
        };
        let mut filled = Vec::new();
        let mut end = 0;
        for part in parts {
            let (offset, size, _) = self.extent(&part);
            if offset < end {
                return Err(format!("two members overlap at byte {offset}"));
            }
            filled.extend(gap(end, offset));
            filled.push(part);
            end = offset + size;
        }
        filled.extend(gap(end, bytes));
        Ok(filled)
    }

    /// The greatest alignment at which no compiler pads, and whether it has to be asked for.
    fn packing(&self, parts: &[Part], bytes: u32) -> Result<(u32, bool), String> {
        let extents: Vec<_> = parts.iter().map(|part| self.extent(part)).collect();
        let natural = extents.iter().map(|&(_, _, alignment)| alignment).max().unwrap_or(1);
        let suits = |&limit: &u32| {
            bytes.is_multiple_of(limit)
                && extents.iter().all(|&(offset, _, own)| offset.is_multiple_of(own.min(limit)))
        };
        let limits = [8, 4, 2].into_iter().map(|limit| natural.min(limit));
        match limits.into_iter().find(suits) {
            Some(limit) => Ok((limit, limit < natural)),
            None => Err("a member is at an odd byte".to_owned()),
        }
    }

    fn name_fields(&mut self, parts: &mut [Part]) {
        let mut taken = Vec::new();
        let mut names: Vec<&mut String> = Vec::new();
        for part in parts {
            match part {
                Part::Field(field) => names.push(&mut field.name),
                Part::Gap(gap) => taken.push(gap.name()),
                Part::Bits(bits) => {
                    if self.language == Language::Rust {
                        taken.push(bits.name());
                        taken.extend(bits.fields.iter().map(|it| format!("set_{}", it.name)));
                    }
                    names.extend(bits.fields.iter_mut().map(|it| &mut it.name));
                }
            }
        }
        let wanted: Vec<&str> = names.iter().map(|name| name.as_str()).collect();
        let claims = Scope::new(self.language, taken).claim_all(&wanted);
        for (name, claim) in names.into_iter().zip(claims) {
            let Some(objection) = claim.objection else { continue };
            let name = std::mem::replace(name, claim.identifier.clone());
            self.renamed.push(Renamed { name, identifier: claim.identifier, objection });
        }
    }

    /// A part's offset, size and alignment.
    fn extent(&self, part: &Part) -> (u32, u32, u32) {
        match part {
            Part::Field(it) => {
                (it.offset, it.data_type.bytes(&self.all), it.data_type.alignment(&self.all))
            }
            Part::Bits(it) => (it.offset, it.storage.bytes, it.storage.bytes),
            Part::Gap(it) => (it.offset, it.bytes, 1),
        }
    }
}

fn padded_end(member: &Member) -> u32 {
    member.end().saturating_add(member.data_type.element().padding())
}

fn check_size(bytes: u32) -> Result<(), String> {
    if bytes > MAX_BUFFER_BYTES {
        return Err(format!("it is larger than the {MAX_BUFFER_BYTES} bytes that can be bound"));
    }
    Ok(())
}

fn add_bit_field(parts: &mut Vec<Part>, member: &Member, width: u32) -> Result<(), String> {
    let odd = || format!("the bit field {} is not understood", quote(&member.name));
    let buffer::Type::Scalar(scalar) = member.data_type else { return Err(odd()) };
    let number = Number::of(scalar);
    let storage = Number::unsigned(number.bytes);
    let shared = parts.pop_if(|last| matches!(last, Part::Bits(it) if it.offset == member.offset));
    let mut bits = match shared {
        Some(Part::Bits(bits)) => bits,
        _ => Bits { offset: member.offset, storage, fields: Vec::new() },
    };
    let shift = bits.used();
    let fits = bits.storage == storage && (1..=storage.bits() - shift).contains(&width);
    if !fits || number.kind == NumberKind::Float {
        return Err(odd());
    }
    bits.fields.push(BitField { name: member.name.clone(), number, shift, width });
    parts.push(Part::Bits(bits));
    Ok(())
}

/// A type as HLSL has it, with a matrix's order even where that is the default.
fn comment(data_type: &buffer::Type) -> String {
    let text = data_type.to_string();
    match data_type.element() {
        buffer::Type::Matrix { order: MatrixOrder::ColumnMajor, .. } => {
            format!("column_major {text}")
        }
        // A name from a compiled shader could end the comment.
        element @ buffer::Type::Struct(_) => {
            let name = element.to_string();
            spelling(&name) + &text[name.len()..]
        }
        _ => text,
    }
}
