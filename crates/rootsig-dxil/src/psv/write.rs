use rootsig::Error;
use rootsig::diagnostic::Code;
use rootsig::sort::StableSort;
use rootsig::text::quote;

use super::stage::Record;
use super::{ELEMENT_BYTES, Element, Psv, RECORD_BYTES, RESOURCE_BYTES};
use crate::error::error;
use crate::io::Layout;
use crate::strings::{self, push_words};

fn unwritable(problem: String) -> Error {
    error(Code::Malformed, format!("PSV0 cannot be written: {problem}"))
}

impl Psv {
    /// The part's bytes. It fails on a value that its field cannot hold, and on a dependency list
    /// of the wrong length.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let Some(&record_bytes) = RECORD_BYTES.get(usize::from(self.version)) else {
            return Err(unwritable(format!(
                "the version is {}, and the newest is {}",
                self.version,
                RECORD_BYTES.len() - 1
            )));
        };
        let size = record_bytes + self.unknown_tail.len();
        if RECORD_BYTES.get(usize::from(self.version) + 1).is_some_and(|&next| size >= next) {
            return Err(unwritable(format!(
                "with its `unknown_tail`, version {} would be read as a later one",
                self.version
            )));
        }
        if let Some(it) = self.resources.iter().find(|it| it.first > it.last) {
            return Err(unwritable(format!(
                "a resource's `first` is {}, past its `last` of {}",
                it.first, it.last
            )));
        }
        let (names, offsets) = self.string_table()?;
        let mut bytes = Vec::new();
        push_words(&mut bytes, &[size as u32]);
        bytes.extend(&self.record(offsets[offsets.len() - 1])?[..record_bytes]);
        bytes.extend(&self.unknown_tail);

        let stride = RESOURCE_BYTES[usize::from(self.version >= 2)];
        push_words(&mut bytes, &[self.resources.len() as u32]);
        if !self.resources.is_empty() {
            push_words(&mut bytes, &[stride as u32]);
        }
        for it in &self.resources {
            push_words(
                &mut bytes,
                &[it.resource_type.0, it.space, it.first, it.last, it.shape.0, it.flags]
                    [..stride / 4],
            );
        }
        if self.version == 0 {
            return Ok(bytes);
        }

        let mut indices = Vec::new();
        let mut elements = Vec::new();
        for (element, name) in self.elements().zip(offsets) {
            let fields = element.fields()?;
            push_words(&mut elements, &[name, share_run(&mut indices, &element.indices)]);
            elements.extend(fields);
        }
        push_words(&mut bytes, &[names.len() as u32]);
        bytes.extend(names);
        push_words(&mut bytes, &[indices.len() as u32]);
        push_words(&mut bytes, &indices);
        if !elements.is_empty() {
            push_words(&mut bytes, &[ELEMENT_BYTES as u32]);
        }
        bytes.extend(elements);

        for ((name, list), length) in
            self.dependencies.clone().lists().zip(self.dependency_lengths())
        {
            if list.len() != length {
                return Err(unwritable(format!(
                    "`{name}` has {} words, and the vector counts call for {length}",
                    list.len()
                )));
            }
            push_words(&mut bytes, list);
        }
        Ok(bytes)
    }

    /// The run-time record of the newest version, of which the others are the beginning.
    fn record(&self, entry_name: u32) -> Result<Vec<u8>, Error> {
        let mut head: Record = Default::default();
        head[16..20].copy_from_slice(&self.min_wave_lanes.to_le_bytes());
        head[20..24].copy_from_slice(&self.max_wave_lanes.to_le_bytes());
        head[24..27].copy_from_slice(&[
            self.stage.stage().0,
            self.uses_view_id.into(),
            self.patch_or_primitive_vectors,
        ]);
        self.stage.write(&mut head);

        let mut record = head.to_vec();
        for list in [&self.input, &self.output, &self.patch_or_primitive] {
            record.push(list.len().try_into().map_err(|_| {
                unwritable(format!("a list has {} elements, and the most is 255", list.len()))
            })?);
        }
        record.push(self.input_vectors);
        record.extend(self.output_vectors);
        push_words(&mut record, &self.num_threads);
        push_words(&mut record, &[entry_name, self.group_shared_bytes]);
        Ok(record)
    }

    /// The table, and the offset in it of each element's name and then of the entry name.
    pub(super) fn string_table(&self) -> Result<(Vec<u8>, Vec<u32>), Error> {
        let entry_name = if self.version >= 3 { self.entry_name.as_str() } else { "" };
        let names: Vec<&str> =
            self.elements().map(|element| element.name.as_str()).chain([entry_name]).collect();
        let mut table = vec![0];
        let mut offsets = vec![0; names.len()];
        if self.layout == Layout::Llvm {
            // Read backwards, a name sorts just after one that ends with it, and shares its bytes.
            let mut order: Vec<usize> = (0..names.len()).collect();
            order.stable_sort_by(|&a, &b| names[b].bytes().rev().cmp(names[a].bytes().rev()));
            let mut stored = "";
            for index in order {
                if !stored.ends_with(names[index]) {
                    stored = names[index];
                    strings::append(&mut table, stored)?;
                }
                offsets[index] = (table.len() - 1 - names[index].len()) as u32;
            }
        } else {
            for (offset, name) in offsets.iter_mut().zip(names).filter(|(_, name)| !name.is_empty())
            {
                *offset = strings::append(&mut table, name)?;
            }
        }
        strings::pad(&mut table);
        Ok((table, offsets))
    }
}

/// Where `run` is in `table`, after appending it if it was nowhere.
fn share_run(table: &mut Vec<u32>, run: &[u32]) -> u32 {
    let found = (0..=table.len()).find(|&start| table[start..].starts_with(run));
    found.unwrap_or_else(|| {
        table.extend(run);
        table.len() - run.len()
    }) as u32
}

impl Element {
    /// The record's bytes after its name and indices.
    fn fields(&self) -> Result<[u8; 8], Error> {
        let limits = [
            ("the number of `indices`", self.indices.len(), 32),
            ("`cols`", self.cols.into(), 4),
            ("`start_col`", self.start_col.into(), 3),
            ("`dynamic_mask`", self.dynamic_mask.into(), 15),
            ("`stream`", self.stream.into(), 3),
        ];
        if let Some((field, value, most)) =
            limits.into_iter().find(|&(_, value, most)| value > most)
        {
            let name = if self.name.is_empty() { self.kind.hlsl_name() } else { self.name.clone() };
            return Err(unwritable(format!(
                "in {}, {field} is {value}, and the most is {most}",
                quote(&name)
            )));
        }
        let columns = self.cols | self.start_col << 4 | u8::from(self.allocated) << 6;
        let mask_and_stream = self.dynamic_mask | self.stream << 4;
        Ok([
            self.indices.len() as u8,
            self.start_row,
            columns,
            self.kind.0,
            self.component_type.0,
            self.interpolation.0,
            mask_and_stream,
            0,
        ])
    }
}
