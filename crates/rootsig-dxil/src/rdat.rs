//! RDAT, a library's run-time data, as far as it holds root signatures.

use rootsig::Error;
use rootsig::container::{Container, Part};
use rootsig::limits::{MAX_FILE_BYTES, MAX_NAME_BYTES};

use crate::strings;

const NAME: [u8; 4] = *b"RDAT";
const VERSION: u32 = 0x10;
const STRINGS: u32 = 1;
const RAW_BYTES: u32 = 5;
const SUBOBJECTS: u32 = 6;
const GLOBAL_ROOT_SIGNATURE: u32 = 1;
const LOCAL_ROOT_SIGNATURE: u32 = 2;
/// A subobject's kind and name, and a signature's offset and size.
const SUBOBJECT_BYTES: usize = 16;

/// A `GlobalRootSignature` or `LocalRootSignature` in a library.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subobject<'a> {
    /// Its name in HLSL.
    pub name: String,
    /// Its RTS0 bytes, for [`rootsig::read::part`].
    pub rts0: Part<'a>,
}

/// The root signatures among a library's subobjects. Any other container has none.
pub fn subobjects<'a>(container: &Container<'a>) -> Result<Vec<Subobject<'a>>, Error> {
    let Some(rdat) = container.part(NAME) else { return Ok(Vec::new()) };
    let [names, raw_bytes, table] = sections(rdat, [STRINGS, RAW_BYTES, SUBOBJECTS])?;
    if table.data.is_empty() {
        return Ok(Vec::new());
    }
    let mut reader = table.reader();
    let count = reader.count(SUBOBJECT_BYTES, "the subobject count")?;
    let stride = reader.u32("the size of a subobject")? as usize;

    // Subobjects may share their bytes, but that must not multiply the work without end.
    let (mut found, mut budget) = (Vec::new(), MAX_FILE_BYTES);
    for _ in 0..count {
        let mut record = reader.part(NAME, stride, "a subobject")?.reader();
        if !matches!(
            record.u32("a subobject's kind")?,
            GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE
        ) {
            continue;
        }
        let name = strings::read(&mut record, names.data, "a subobject's name")?;
        let (offset, size) =
            (record.u32("a signature's offset")?, record.u32("a signature's size")?);
        budget = budget.checked_sub((size as usize).max(MAX_NAME_BYTES)).ok_or_else(|| {
            record.invalid(format!(
                "the signatures together pass the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            ))
        })?;
        let mut bytes = raw_bytes.reader();
        bytes.bytes(offset as usize, "the bytes before a signature")?;
        found.push(Subobject { name, rts0: bytes.part(Part::RTS0, size as usize, "a signature")? });
    }
    Ok(found)
}

/// The sections of these types; empty where there is none.
fn sections<const N: usize>(rdat: Part<'_>, types: [u32; N]) -> Result<[Part<'_>; N], Error> {
    let mut header = rdat.reader();
    let version = header.u32("the version")?;
    if version != VERSION {
        return Err(header.invalid(format!("the version is {version:#x}, not {VERSION:#x}")));
    }
    let mut sections = [header.part(NAME, 0, "the header")?; N];
    for _ in 0..header.count(4, "the section count")? {
        let mut reader = header.follow("a section's offset")?;
        let kind = reader.u32("a section's type")?;
        let size = reader.count(1, "a section's size")?;
        if let Some(index) = types.iter().position(|&wanted| wanted == kind) {
            sections[index] = reader.part(NAME, size, "a section")?;
        }
    }
    Ok(sections)
}
