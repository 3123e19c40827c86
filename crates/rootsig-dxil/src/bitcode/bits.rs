//! The numbers of a bitstream, which are packed from each byte's lowest bit up.

use rootsig::Error;
use rootsig::container::Part;

use crate::error::invalid_at;

/// The most bits in a field, or in one chunk of a variable-length field.
pub(super) const MAX_WIDTH: u32 = 32;

pub(super) struct Bits<'a> {
    part: Part<'a>,
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(part: Part<'a>) -> Self {
        Self { part, position: 0 }
    }

    pub fn byte_offset(&self) -> usize {
        self.position / 8
    }

    pub fn remaining(&self) -> usize {
        8 * self.part.data.len() - self.position
    }

    /// A field of up to [`MAX_WIDTH`] bits.
    #[inline]
    pub fn fixed(&mut self, width: u32) -> Result<u64, Error> {
        let rest = &self.part.data[self.byte_offset()..];
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => self.last_word(width)?,
        };
        let value = word >> (self.position % 8) & ((1 << width) - 1);
        self.position += width as usize;
        Ok(value)
    }

    #[cold]
    fn last_word(&self, width: u32) -> Result<u64, Error> {
        if width as usize > self.remaining() {
            return Err(self.invalid("the bitcode is cut short"));
        }
        let rest = &self.part.data[self.byte_offset()..];
        Ok(rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// A number in chunks of `width` bits, whose top bit says that another chunk follows.
    #[inline]
    pub fn variable(&mut self, width: u32) -> Result<u64, Error> {
        let more = 1 << (width - 1);
        let mut value = 0;
        let mut shift = 0;
        while shift < u64::BITS {
            let chunk = self.fixed(width)?;
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
        }
        Err(self.invalid("a number has over 64 bits"))
    }

    pub fn skip(&mut self, bits: u64) -> Result<(), Error> {
        if bits > self.remaining() as u64 {
            return Err(self.invalid("the bitcode is cut short"));
        }
        self.position += bits as usize;
        Ok(())
    }

    /// Moves on to a multiple of 32 bits.
    pub fn align(&mut self) -> Result<(), Error> {
        self.skip((self.position.next_multiple_of(32) - self.position) as u64)
    }

    #[cold]
    pub fn invalid(&self, problem: impl std::fmt::Display) -> Error {
        invalid_at(self.part, self.byte_offset(), problem)
    }
}
