//! The `DXBC` container, which holds compiled shaders and serialized root signatures.
//!
//! ```
//! use rootsig::container::{Container, Digest};
//!
//! let blob = rootsig::compile("CBV(b0)", &Default::default())?.container();
//! let container = Container::parse(&blob)?;
//! assert_eq!(container.digest(), Digest::Valid);
//! assert_eq!(container.to_bytes(Digest::Valid), blob);
//! # Ok::<(), rootsig::Error>(())
//! ```

mod digest;
mod reader;

use byteorder::{ByteOrder, LE};

pub use digest::Digest;
pub use reader::PartReader;

use crate::error::{Error, check_size};

const DIGEST: std::ops::Range<usize> = 4..20;
const HEADER_BYTES: usize = 32;
const PART_HEADER_BYTES: usize = 8;

/// A list of named parts.
#[derive(Clone, Debug)]
pub struct Container<'a> {
    /// The parts, in file order.
    pub parts: Vec<Part<'a>>,
    /// The bytes that it was parsed from, if any, up to its stated size.
    parsed: &'a [u8],
}

/// One part of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part<'a> {
    /// Four characters, such as `RTS0`.
    pub name: [u8; 4],
    /// The contents.
    pub data: &'a [u8],
    /// Where the contents begin in their file, for messages.
    pub offset: usize,
}

impl<'a> Part<'a> {
    /// The name of the part that holds a root signature.
    pub const RTS0: [u8; 4] = *b"RTS0";

    /// A part that is in no file.
    pub const fn new(name: [u8; 4], data: &'a [u8]) -> Self {
        Self { name, data, offset: 0 }
    }

    /// A reader at the start of the contents.
    pub fn reader(&self) -> PartReader<'a> {
        PartReader::new(*self)
    }
}

impl<'a> Container<'a> {
    /// The bytes that every container begins with.
    pub const MAGIC: [u8; 4] = *b"DXBC";

    /// A container of these parts.
    pub fn new(parts: Vec<Part<'a>>) -> Self {
        Self { parts, parsed: &[] }
    }

    /// Finds the parts in a container's bytes. Bytes past its stated size are no part of it.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        check_size(bytes.len())?;
        let mut header = Part::new(Self::MAGIC, bytes).reader();
        if header.bytes(4, "the magic number")? != Self::MAGIC {
            return Err(header.invalid("this is no container, since it does not begin with `DXBC`"));
        }
        header.bytes(DIGEST.len(), "the digest")?;
        let version = header.u32("the version")?;
        if version != 1 {
            return Err(header.invalid(format!(
                "the version is {}.{}, not 1.0",
                version & 0xFFFF,
                version >> 16
            )));
        }
        let size = header.u32("the total size")? as usize;
        let Some(parsed) = bytes.get(..size).filter(|parsed| parsed.len() >= HEADER_BYTES) else {
            return Err(header.invalid(format!(
                "the total size is {size}, but there are {} bytes",
                bytes.len()
            )));
        };

        let mut header = Part::new(Self::MAGIC, parsed).reader();
        header.bytes(HEADER_BYTES - 4, "the header")?;
        let count = header.count(4 + PART_HEADER_BYTES, "the part count")?;
        let mut unclaimed = header.remaining() - 4 * count;
        let mut parts = Vec::with_capacity(count);
        for _ in 0..count {
            let mut reader = header.follow("a part's offset")?;
            let name = reader.u32("a part's name")?.to_le_bytes();
            let size = reader.count(1, &format!("the size of part {}", name.escape_ascii()))?;
            unclaimed = unclaimed
                .checked_sub(PART_HEADER_BYTES + size)
                .ok_or_else(|| header.invalid("the parts overlap"))?;
            parts.push(reader.part(name, size, "a part")?);
        }
        Ok(Self { parts, parsed })
    }

    /// The first part of this name.
    pub fn part(&self, name: [u8; 4]) -> Option<Part<'a>> {
        self.parts.iter().find(|part| part.name == name).copied()
    }

    /// The state of the digest in the bytes that were parsed.
    pub fn digest(&self) -> Digest {
        match self.parsed.get(DIGEST) {
            Some(stored) => Digest::classify(stored, &self.parsed[DIGEST.end..]),
            None => Digest::Unsigned,
        }
    }

    /// The container's bytes, with the parts back to back and a digest of this kind.
    pub fn to_bytes(&self, digest: Digest) -> Vec<u8> {
        let mut offset = HEADER_BYTES + 4 * self.parts.len();
        let size = offset
            + self.parts.iter().map(|part| PART_HEADER_BYTES + part.data.len()).sum::<usize>();
        let mut bytes = Vec::with_capacity(size);
        bytes.resize(HEADER_BYTES, 0);
        for part in &self.parts {
            bytes.extend((offset as u32).to_le_bytes());
            offset += PART_HEADER_BYTES + part.data.len();
        }
        for part in &self.parts {
            bytes.extend(part.name);
            bytes.extend((part.data.len() as u32).to_le_bytes());
            bytes.extend(part.data);
        }
        write_header(&mut bytes, self.parts.len(), digest);
        bytes
    }
}

/// A signed container of one part. `write` is given room for it, and says how much it has used.
#[inline]
pub(crate) fn around(
    name: [u8; 4],
    room: usize,
    write: impl FnOnce(&mut [u8]) -> usize,
) -> Vec<u8> {
    const PART: usize = HEADER_BYTES + 4;
    const CONTENTS: usize = PART + PART_HEADER_BYTES;
    let mut bytes = zeros(CONTENTS + room);
    let size = write(&mut bytes[CONTENTS..]);
    bytes.truncate(CONTENTS + size);
    let words = [PART as u32, u32::from_le_bytes(name), size as u32];
    LE::write_u32_into(&words, &mut bytes[HEADER_BYTES..CONTENTS]);
    write_header(&mut bytes, 1, Digest::Valid);
    bytes
}

#[inline]
#[expect(clippy::slow_vector_initialization, reason = "`calloc` is slower at a signature's size")]
pub(crate) fn zeros(count: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(count);
    bytes.resize(count, 0);
    bytes
}

/// Fills in the header, once all that follows it is there.
fn write_header(bytes: &mut [u8], parts: usize, digest: Digest) {
    let words = [1, bytes.len() as u32, parts as u32];
    bytes[..DIGEST.start].copy_from_slice(&Container::MAGIC);
    LE::write_u32_into(&words, &mut bytes[DIGEST.end..HEADER_BYTES]);
    let digest = digest.of(&bytes[DIGEST.end..]);
    bytes[DIGEST].copy_from_slice(&digest);
}
