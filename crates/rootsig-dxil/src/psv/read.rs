use rootsig::Error;
use rootsig::container::{Container, Part, PartReader};

use super::stage::Record;
use super::{ELEMENT_BYTES, Element, Psv, RECORD_BYTES, RESOURCE_BYTES, Resource, StageInfo};
use crate::codes::{
    ComponentType, Interpolation, ResourceShape, ResourceType, SemanticKind, Stage,
};
use crate::error::check_order;
use crate::io::Layout;
use crate::strings;

/// Where the run-time record has its stage, from version 1.
const STAGE_BYTE: usize = 24;

impl Psv {
    /// Decodes a container's PSV0 part, if it has one.
    pub fn of(container: &Container<'_>) -> Result<Option<Self>, Error> {
        container
            .part(Self::NAME)
            .map(|part| Self::read(part, program_stage(container)))
            .transpose()
    }

    /// Decodes a part. Version 0 does not record its stage, and needs `stage` to say.
    ///
    /// The layout is taken to be LLVM's if the strings are not where DXC would put them.
    pub fn read(part: Part<'_>, stage: Option<Stage>) -> Result<Self, Error> {
        let mut reader = part.reader();
        let size = reader.count(1, "the size of the run-time record")?;
        let Some(version) = RECORD_BYTES.iter().rposition(|&known| known <= size) else {
            return Err(reader.invalid(format!(
                "the size of the run-time record is {size}, and the least is {}",
                RECORD_BYTES[0]
            )));
        };
        let record = reader.part(part.name, RECORD_BYTES[version], "the run-time record")?;
        let mut head: Record =
            std::array::from_fn(|byte| record.data.get(byte).copied().unwrap_or(0));
        head[STAGE_BYTE] = match stage {
            _ if version > 0 => head[STAGE_BYTE],
            Some(stage) => stage.0,
            None => {
                return Err(
                    reader.invalid("version 0 has no stage, and there is no DXIL part to give one")
                );
            }
        };

        let mut psv = Self {
            version: version as u8,
            stage: StageInfo::read(Stage(head[STAGE_BYTE]), &head),
            ..Self::default()
        };
        psv.unknown_tail =
            reader.bytes(size - RECORD_BYTES[version], "the run-time record")?.to_vec();
        psv.resources = resources(&mut reader)?;
        let mut record = record.reader();
        record.bytes(16, "the stage's fields")?;
        psv.min_wave_lanes = record.u32("the least wave size")?;
        psv.max_wave_lanes = record.u32("the greatest wave size")?;
        if version > 0 {
            psv.read_version_1(&mut record, &mut reader, part.name)?;
        }
        Ok(psv)
    }

    /// Reads the rest of the run-time record, and all that follows the resources.
    fn read_version_1(
        &mut self,
        record: &mut PartReader,
        reader: &mut PartReader,
        name: [u8; 4],
    ) -> Result<(), Error> {
        let [_, uses_view_id, patch_vectors, _] = record.u32("the stage")?.to_le_bytes();
        let [counts @ .., input_vectors] = record.u32("the element counts")?.to_le_bytes();
        self.uses_view_id = uses_view_id != 0;
        self.input_vectors = input_vectors;
        self.output_vectors = record.u32("the output vectors")?.to_le_bytes();
        if matches!(self.stage.stage(), Stage::HULL | Stage::DOMAIN | Stage::MESH) {
            self.patch_or_primitive_vectors = patch_vectors;
        }

        let size = reader.count(1, "the size of the string table")?;
        let names = reader.bytes(size, "the string table")?;
        let count = reader.count(4, "the size of the index table")?;
        let indices = words(reader, count, "the index table")?;
        if self.version >= 2 {
            self.num_threads = [
                record.u32("the threads")?,
                record.u32("the threads")?,
                record.u32("the threads")?,
            ];
        }
        let mut entry_offset = 0;
        if self.version >= 3 {
            entry_offset = record.clone().u32("the entry name")?;
            self.entry_name = strings::read(record, names, "the entry name")?;
        }
        if self.version >= 4 {
            self.group_shared_bytes = record.u32("the group shared bytes")?;
        }

        let stride =
            if counts == [0; 3] { 0 } else { stride(reader, ELEMENT_BYTES, "an element")? };
        let mut offsets = Vec::new();
        for (list, count) in [&mut self.input, &mut self.output, &mut self.patch_or_primitive]
            .into_iter()
            .zip(counts)
        {
            for _ in 0..count {
                let mut record = reader.part(name, stride, "an element")?.reader();
                offsets.push(record.clone().u32("an element's name")?);
                list.push(element(&mut record, names, &indices)?);
            }
        }
        let lengths = self.dependency_lengths();
        for ((name, list), length) in self.dependencies.lists().zip(lengths) {
            *list = words(reader, length, name)?;
        }
        offsets.push(entry_offset);
        if self.string_table().is_ok_and(|(table, in_dxc)| table != names || in_dxc != offsets) {
            self.layout = Layout::Llvm;
        }
        Ok(())
    }
}

/// The stage that a DXIL part's first word gives.
pub(crate) fn program_stage(container: &Container) -> Option<Stage> {
    let word = container.part(*b"DXIL")?.reader().u32("the program version").ok()?;
    (word >> 16).try_into().ok().map(Stage)
}

fn words(reader: &mut PartReader, count: usize, field: &str) -> Result<Vec<u32>, Error> {
    Ok(reader
        .bytes(4 * count, field)?
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word))
        .collect())
}

/// The size of each of some records, which a later version may have made larger than `least`.
fn stride(reader: &mut PartReader, least: usize, what: &str) -> Result<usize, Error> {
    let stride = reader.u32(&format!("the size of {what}"))? as usize;
    if stride < least {
        return Err(
            reader.invalid(format!("the size of {what} is {stride}, and the least is {least}"))
        );
    }
    Ok(stride)
}

fn resources(reader: &mut PartReader) -> Result<Vec<Resource>, Error> {
    let count = reader.count(RESOURCE_BYTES[0], "the resource count")?;
    let stride = if count == 0 { 0 } else { stride(reader, RESOURCE_BYTES[0], "a resource")? };
    let resource = |_| {
        let (record, _) = reader.bytes(stride, "a resource")?.as_chunks();
        let word = |index: usize| record.get(index).map_or(0, |&word| u32::from_le_bytes(word));
        check_order(reader, word(2), word(3))?;
        Ok(Resource {
            resource_type: ResourceType(word(0)),
            space: word(1),
            first: word(2),
            last: word(3),
            shape: ResourceShape(word(4)),
            flags: word(5),
        })
    };
    (0..count).map(resource).collect()
}

fn element(reader: &mut PartReader, names: &[u8], indices: &[u32]) -> Result<Element, Error> {
    let name = strings::read(reader, names, "an element's name")?;
    let first_index = reader.u32("an element's indices")? as usize;
    let [rows, start_row, columns, kind] = reader.u32("an element's rows")?.to_le_bytes();
    let Some(indices) = indices.get(first_index..).and_then(|rest| rest.get(..rows.into())) else {
        return Err(reader.invalid(format!(
            "an element's {rows} indices from {first_index} on are not in a table of {}",
            indices.len()
        )));
    };
    let cols = columns & 0xF;
    let start_col = columns >> 4 & 3;
    if cols > 4 {
        return Err(reader.invalid(format!("an element has {cols} columns, and a row has 4")));
    }
    let [component_type, interpolation, mask_and_stream, _] =
        reader.u32("an element's type")?.to_le_bytes();
    Ok(Element {
        name,
        kind: SemanticKind(kind),
        indices: indices.to_vec(),
        cols,
        allocated: columns & 0x40 != 0,
        start_row,
        start_col,
        component_type: ComponentType(component_type),
        interpolation: Interpolation(interpolation),
        dynamic_mask: mask_and_stream & 0xF,
        stream: mask_and_stream >> 4 & 3,
    })
}
