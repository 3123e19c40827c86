//! Tables of NUL-terminated strings.

use rootsig::Error;
use rootsig::container::PartReader;
use rootsig::diagnostic::Code;
use rootsig::limits::MAX_NAME_BYTES;
use rootsig::text::quote;

use crate::error::error;

/// Reads an offset, and gives the string at that place in `table`.
pub(crate) fn read(reader: &mut PartReader, table: &[u8], field: &str) -> Result<String, Error> {
    let offset = reader.u32(field)? as usize;
    let rest = table.get(offset..).unwrap_or_default();
    let length = rest.iter().take(MAX_NAME_BYTES + 1).position(|&byte| byte == 0);
    let name = length.and_then(|length| std::str::from_utf8(&rest[..length]).ok());
    name.map(str::to_owned).ok_or_else(|| {
        reader.invalid(format!(
            "{field} is at {offset}, \
             where there is no terminated string of up to {MAX_NAME_BYTES} bytes"
        ))
    })
}

/// Appends a string, and gives its offset.
pub(crate) fn append(table: &mut Vec<u8>, name: &str) -> Result<u32, Error> {
    if name.contains('\0') || name.len() > MAX_NAME_BYTES {
        return Err(error(
            Code::Malformed,
            format!("the name {} has a NUL, or over {MAX_NAME_BYTES} bytes", quote(name)),
        ));
    }
    let offset = table.len() as u32;
    table.extend(name.bytes().chain([0]));
    Ok(offset)
}

pub(crate) fn pad(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
}

pub(crate) fn push_words(bytes: &mut Vec<u8>, words: &[u32]) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}
