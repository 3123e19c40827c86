//! The one way that binary input is read.

use std::fmt::Display;

use byteorder::{ByteOrder, LE};

use super::Part;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::Error;

/// Reads little-endian fields from a part. Each read is checked, and names its field so that an
/// error can say what is missing, and at which byte of the file.
#[derive(Clone, Debug)]
pub struct PartReader<'a> {
    part: Part<'a>,
    position: usize,
    /// Where the field that was read last begins.
    field_start: usize,
}

impl<'a> PartReader<'a> {
    pub(super) fn new(part: Part<'a>) -> Self {
        Self { part, position: 0, field_start: 0 }
    }

    /// The bytes that have not been read.
    pub(crate) fn remaining(&self) -> usize {
        self.part.data.len() - self.position
    }

    /// The bytes of the file that the last field took.
    pub(crate) fn field_span(&self) -> Span {
        (self.part.offset + self.field_start..self.part.offset + self.position).into()
    }

    /// The next `length` bytes.
    pub fn bytes(&mut self, length: usize, field: &str) -> Result<&'a [u8], Error> {
        self.field_start = self.position;
        let Some(bytes) = self.part.data[self.position..].get(..length) else {
            return Err(self.invalid(format!(
                "cut short in {field}, which needs {length} bytes where {} remain",
                self.remaining()
            )));
        };
        self.position += length;
        Ok(bytes)
    }

    /// The next `length` bytes, as a part whose errors go by `name`.
    pub fn part(&mut self, name: [u8; 4], length: usize, field: &str) -> Result<Part<'a>, Error> {
        let offset = self.part.offset + self.position;
        Ok(Part { name, data: self.bytes(length, field)?, offset })
    }

    /// The next 32-bit word.
    pub fn u32(&mut self, field: &str) -> Result<u32, Error> {
        self.bytes(4, field).map(LE::read_u32)
    }

    /// The next 32-bit word, as a count of records that must fit in the bytes that remain.
    pub fn count(&mut self, record_bytes: usize, field: &str) -> Result<usize, Error> {
        let count = self.u32(field)? as usize;
        if count.saturating_mul(record_bytes) > self.remaining() {
            return Err(self.invalid(format!(
                "{field} is {count}, which the {} bytes that remain cannot hold",
                self.remaining()
            )));
        }
        Ok(count)
    }

    /// The next 32-bit word, as an offset from the start of the part; gives a reader at that place.
    pub fn follow(&mut self, field: &str) -> Result<Self, Error> {
        let position = self.u32(field)? as usize;
        let size = self.part.data.len();
        if position > size {
            return Err(self.invalid(format!("{field} is {position}, past the end at {size}")));
        }
        Ok(Self { part: self.part, position, field_start: position })
    }

    /// An error about the field that was read last.
    #[cold]
    pub fn invalid(&self, problem: impl Display) -> Error {
        let name = self.part.name.escape_ascii();
        let span = self.field_span();
        let message = format!("{name}, at byte offset {}: {problem}", span.start());
        Diagnostic::new(Code::Malformed, span, message).into()
    }
}
