//! ISG1, OSG1 and PSG1: a shader's inputs, outputs, and patch constants or primitive outputs.
//!
//! ```
//! use rootsig_dxil::io::{Entry, IoSignature};
//!
//! let mut signature = IoSignature::default();
//! signature.entries.push(Entry::new("TEXCOORD", 0, 0b0011));
//! let bytes = signature.write()?;
//! let part = rootsig::container::Part::new(IoSignature::INPUT, &bytes);
//! assert_eq!(IoSignature::read(part)?, signature);
//! # Ok::<(), rootsig::Error>(())
//! ```

use std::collections::HashMap;

use rootsig::Error;
use rootsig::container::{Part, PartReader};
use rootsig::diagnostic::Code;
use rootsig::limits::MAX_IO_ELEMENTS;
use rootsig::sort::StableSort;
use serde::{Deserialize, Serialize};

use crate::codes::{ComponentType, MinPrecision, SystemValue};
use crate::error::error;
use crate::strings::{self, push_words};

const HEADER_BYTES: usize = 8;
const ENTRY_BYTES: usize = 32;

/// FXC's parts have shorter entries.
#[derive(Clone, Copy, PartialEq)]
enum EntryForm {
    Original,
    WithStream,
    Full,
}

impl EntryForm {
    fn of(part_name: [u8; 4]) -> Self {
        match &part_name {
            b"ISGN" | b"OSGN" | b"PCSG" => Self::Original,
            b"OSG5" => Self::WithStream,
            _ => Self::Full,
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::Original => 24,
            Self::WithStream => 28,
            Self::Full => ENTRY_BYTES,
        }
    }
}

/// Whose way of laying out a part to follow. DXC's validator refuses a shader with LLVM's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// DXC's.
    #[default]
    Dxc,
    /// LLVM's, in which PSV0's strings share their endings, and no name is stored twice.
    Llvm,
}

/// One of the three signature parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct IoSignature {
    /// How it is laid out.
    pub layout: Layout,
    /// Whether it ends with its last name, not at a multiple of 4 bytes, as DXC's did before
    /// validator 1.7.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unpadded: bool,
    /// An entry for each row of each element. Names are stored in this order, which compilers
    /// make the order of declaration; the part itself lists entries by stream and register.
    pub entries: Vec<Entry>,
}

/// One row of an input or output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Entry {
    /// The semantic's name, without its index.
    pub semantic: String,
    /// The semantic's index.
    pub index: u32,
    /// What the semantic means to the system.
    pub system_value: SystemValue,
    /// The components' type.
    #[serde(rename = "type")]
    pub component_type: ComponentType,
    /// Their minimum precision.
    pub min_precision: MinPrecision,
    /// A geometry shader's output stream.
    pub stream: u32,
    /// The row, or `None` for a value that has no register.
    pub register: Option<u32>,
    /// The components that it takes, with `x` as the lowest bit.
    pub mask: u8,
    /// For an input the components that are always read; for an output those never written.
    pub exclusive_mask: u8,
    /// Whether the name is stored again though an earlier entry has it, as DXC did before 1.7.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub repeats_name: bool,
}

impl Entry {
    /// An arbitrary semantic of 32-bit floats, with index 0.
    pub fn new(semantic: impl Into<String>, register: u32, mask: u8) -> Self {
        Self {
            semantic: semantic.into(),
            component_type: ComponentType::FLOAT32,
            register: Some(register),
            mask,
            ..Self::default()
        }
    }

    /// The entry, and where its name is.
    fn read(reader: &mut PartReader, part: Part) -> Result<(u32, Self), Error> {
        let form = EntryForm::of(part.name);
        let stream =
            if form == EntryForm::Original { 0 } else { reader.u32("an entry's stream")? };
        let name_offset = reader.clone().u32("an entry's name")?;
        let semantic = strings::read(reader, part.data, "an entry's name")?;
        let index = reader.u32("an entry's index")?;
        let system_value = SystemValue(reader.u32("an entry's system value")?);
        let word = reader.u32("an entry's type")?;
        let component_type = ComponentType(
            word.try_into().map_err(|_| reader.invalid(format!("an entry's type is {word}")))?,
        );
        let register =
            Some(reader.u32("an entry's register")?).filter(|&register| register != u32::MAX);
        let [mask, exclusive_mask, ..] = reader.u32("an entry's masks")?.to_le_bytes();
        let min_precision = match form {
            EntryForm::Full => MinPrecision(reader.u32("an entry's minimum precision")?),
            EntryForm::Original | EntryForm::WithStream => MinPrecision::DEFAULT,
        };
        Ok((
            name_offset,
            Self {
                semantic,
                index,
                system_value,
                component_type,
                min_precision,
                stream,
                register,
                mask,
                exclusive_mask,
                repeats_name: false,
            },
        ))
    }
}

impl IoSignature {
    /// The name of the part for inputs.
    pub const INPUT: [u8; 4] = *b"ISG1";
    /// The name of the part for outputs.
    pub const OUTPUT: [u8; 4] = *b"OSG1";
    /// The name of the part for patch constants, or a mesh shader's primitive outputs.
    pub const PATCH_OR_PRIMITIVE: [u8; 4] = *b"PSG1";
    /// All three names.
    pub const NAMES: [[u8; 4]; 3] = [Self::INPUT, Self::OUTPUT, Self::PATCH_OR_PRIMITIVE];

    /// Decodes a part. Alone it does not show who wrote it, so its layout is given as DXC's, which
    /// can store all that LLVM's can. FXC's ISGN, OSGN, OSG5 and PCSG are read too, by their names.
    pub fn read(part: Part<'_>) -> Result<Self, Error> {
        let mut header = part.reader();
        let count = header.count(EntryForm::of(part.name).bytes(), "the entry count")?;
        if count > MAX_IO_ELEMENTS {
            return Err(header.invalid(format!(
                "the entry count is {count}, past the limit of {MAX_IO_ELEMENTS}"
            )));
        }
        let mut reader = header.follow("the entries' offset")?;
        let mut entries =
            (0..count).map(|_| Entry::read(&mut reader, part)).collect::<Result<Vec<_>, _>>()?;
        entries.stable_sort_by_key(|&(name_offset, _)| name_offset);
        let mut offsets = HashMap::new();
        for (offset, entry) in &mut entries {
            entry.repeats_name = offsets
                .insert(entry.semantic.clone(), *offset)
                .is_some_and(|earlier| earlier != *offset);
        }
        let entries: Vec<Entry> = entries.into_iter().map(|(_, entry)| entry).collect();
        Ok(Self { layout: Layout::Dxc, unpadded: !part.data.len().is_multiple_of(4), entries })
    }

    /// The part's bytes. It fails on a name that cannot be stored, and on too many entries.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        if self.entries.len() > MAX_IO_ELEMENTS {
            let message = format!("the signature exceeds the limit of {MAX_IO_ELEMENTS} entries");
            return Err(error(Code::Limit, message));
        }
        let names_start = (HEADER_BYTES + ENTRY_BYTES * self.entries.len()) as u32;
        let mut names = Vec::new();
        let mut offsets = HashMap::new();
        let mut rows = Vec::new();
        for entry in &self.entries {
            if !offsets.contains_key(&entry.semantic)
                || entry.repeats_name && self.layout != Layout::Llvm
            {
                offsets.insert(
                    &entry.semantic,
                    names_start + strings::append(&mut names, &entry.semantic)?,
                );
            }
            rows.push((
                entry.stream,
                entry.register.unwrap_or(u32::MAX),
                offsets[&entry.semantic],
                entry,
            ));
        }
        rows.stable_sort_by_key(|&(stream, register, name, _)| (stream, register, name));

        let mut bytes = Vec::new();
        push_words(&mut bytes, &[rows.len() as u32, HEADER_BYTES as u32]);
        for (stream, register, name, entry) in rows {
            let masks = u32::from_le_bytes([entry.mask, entry.exclusive_mask, 0, 0]);
            let component_type = entry.component_type.0.into();
            push_words(
                &mut bytes,
                &[
                    stream,
                    name,
                    entry.index,
                    entry.system_value.0,
                    component_type,
                    register,
                    masks,
                    entry.min_precision.0,
                ],
            );
        }
        bytes.extend(names);
        if !self.unpadded {
            strings::pad(&mut bytes);
        }
        Ok(bytes)
    }
}
