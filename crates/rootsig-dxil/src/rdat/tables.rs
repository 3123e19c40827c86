//! RDAT's sections: tables of records, and the strings, lists and bytes that those refer to.

use rootsig::Error;
use rootsig::container::{Part, PartReader};

use crate::budget::Budget;
use crate::strings;

pub(crate) const NAME: [u8; 4] = *b"RDAT";
const VERSION: u32 = 0x10;
/// A reference to no list.
const NO_LIST: u32 = u32::MAX;

/// Each section is empty where there is none.
pub(super) struct Rdat<'a> {
    strings: Part<'a>,
    lists: Part<'a>,
    raw_bytes: Part<'a>,
    pub resources: Part<'a>,
    pub functions: Part<'a>,
    pub subobjects: Part<'a>,
}

impl<'a> Rdat<'a> {
    pub fn read(part: Part<'a>) -> Result<Self, Error> {
        let mut header = part.reader();
        let version = header.u32("the version")?;
        if version != VERSION {
            return Err(header.invalid(format!("the version is {version:#x}, not {VERSION:#x}")));
        }
        let empty = header.part(NAME, 0, "the header")?;
        let mut rdat = Self {
            strings: empty,
            lists: empty,
            raw_bytes: empty,
            resources: empty,
            functions: empty,
            subobjects: empty,
        };
        for _ in 0..header.count(4, "the section count")? {
            let mut reader = header.follow("a section's offset")?;
            let section_type = reader.u32("a section's type")?;
            let size = reader.count(1, "a section's size")?;
            let section = reader.part(NAME, size, "a section")?;
            match section_type {
                1 => rdat.strings = section,
                2 => rdat.lists = section,
                3 => rdat.resources = section,
                4 => rdat.functions = section,
                5 => rdat.raw_bytes = section,
                6 => rdat.subobjects = section,
                _ => {}
            }
        }
        Ok(rdat)
    }

    /// Reads a reference to a string, and pays for that.
    pub fn string(
        &self,
        record: &mut PartReader,
        budget: &mut Budget,
        field: &str,
    ) -> Result<String, Error> {
        let string = strings::read(record, self.strings.data, field)?;
        budget.pay_for(&string).map_err(|problem| record.invalid(problem))?;
        Ok(string)
    }

    /// Reads a reference to a list of words, and gives their count and a reader at the first.
    pub fn list(
        &self,
        record: &mut PartReader,
        field: &str,
    ) -> Result<(usize, PartReader<'a>), Error> {
        let mut list = self.lists.reader();
        match record.u32(field)? {
            NO_LIST => Ok((0, list)),
            index => {
                list.bytes((index as usize).saturating_mul(4), "the lists before a list")?;
                Ok((list.count(4, "a list's length")?, list))
            }
        }
    }

    /// Reads a reference to a list of strings, and pays for those.
    pub fn strings(
        &self,
        record: &mut PartReader,
        budget: &mut Budget,
        field: &str,
    ) -> Result<Vec<String>, Error> {
        let (count, mut list) = self.list(record, field)?;
        (0..count).map(|_| self.string(&mut list, budget, field)).collect()
    }

    /// Reads a reference to a signature's bytes.
    pub fn rts0(&self, record: &mut PartReader) -> Result<Part<'a>, Error> {
        let offset = record.u32("a signature's offset")? as usize;
        let size = record.u32("a signature's size")? as usize;
        let mut bytes = self.raw_bytes.reader();
        bytes.bytes(offset, "the bytes before a signature")?;
        bytes.part(Part::RTS0, size, "a signature")
    }
}

/// A reader of each of a table's records, which later versions make longer.
pub(super) fn records<'a>(
    table: Part<'a>,
    what: &'a str,
) -> Result<impl Iterator<Item = Result<PartReader<'a>, Error>>, Error> {
    /// No record is shorter.
    const LEAST_BYTES: usize = 16;
    let mut reader = table.reader();
    let (count, stride) = match table.data {
        [] => (0, 0),
        _ => (reader.count(LEAST_BYTES, "a table's count")?, reader.u32("a record's size")?),
    };
    Ok((0..count).map(move |_| reader.part(NAME, stride as usize, what).map(|it| it.reader())))
}
