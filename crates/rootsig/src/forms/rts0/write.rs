use byteorder::{ByteOrder, LE};

use super::{ENTRY_BYTES, PARAMETER_TYPES, record};
use crate::container::{self, Part};
use crate::model::{Node, RootElement, Version};
use crate::schema::Shape;
use crate::signature::RootSignature;

const HEADER_BYTES: usize = 24;
/// The most that an element takes, which is a static sampler's record.
const ELEMENT_BYTES: usize = 4 * record(Shape::Sampler, Version::NEWEST).len();

impl RootSignature {
    /// The RTS0 part alone.
    pub fn rts0(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.most_bytes());
        self.append_rts0(&mut bytes);
        bytes
    }

    /// The RTS0 part in a hashed container: the blob that `CreateRootSignature` takes.
    pub fn container(&self) -> Vec<u8> {
        container::around(Part::RTS0, self.most_bytes(), |bytes| self.append_rts0(bytes))
    }

    fn most_bytes(&self) -> usize {
        HEADER_BYTES + ELEMENT_BYTES * self.elements.len()
    }

    fn append_rts0(&self, bytes: &mut Vec<u8>) {
        let parameters = self.parameters().count();
        let start = bytes.len();
        bytes.resize(start + HEADER_BYTES + ENTRY_BYTES * parameters, 0);
        let mut writer = Rts0Writer { bytes, start, version: self.version };
        for (index, node) in self.parameters().enumerate() {
            writer.parameter(index, node);
        }

        let samplers_offset = writer.end();
        let mut samplers = 0;
        for sampler in self.elements.iter().filter(|element| element.shape() == Shape::Sampler) {
            writer.record(Shape::Sampler, sampler);
            samplers += 1;
        }
        let header = [
            self.version as u32,
            parameters as u32,
            HEADER_BYTES as u32,
            samplers,
            samplers_offset,
            self.flags().bits(),
        ];
        LE::write_u32_into(&header, &mut bytes[start..][..HEADER_BYTES]);
    }
}

struct Rts0Writer<'a> {
    bytes: &'a mut Vec<u8>,
    /// Where RTS0 begins in them.
    start: usize,
    version: Version,
}

impl Rts0Writer<'_> {
    /// The offset of what is written next.
    fn end(&self) -> u32 {
        (self.bytes.len() - self.start) as u32
    }

    #[inline]
    fn word(&mut self, word: u32) {
        self.bytes.extend_from_slice(&word.to_le_bytes());
    }

    /// Fills in a parameter's entry, and adds its payload.
    fn parameter(&mut self, index: usize, node: Node) {
        let shape = node.element.shape();
        let kind = PARAMETER_TYPES.iter().position(|&it| it == shape);
        let kind = kind.expect("the shape is a parameter's");
        let entry = [kind as u32, node.element.visibility().bits(), self.end()];
        let entry_offset = self.start + HEADER_BYTES + ENTRY_BYTES * index;
        LE::write_u32_into(&entry, &mut self.bytes[entry_offset..][..ENTRY_BYTES]);
        if shape != Shape::Table {
            return self.record(shape, node.element);
        }
        self.word(node.clauses.len() as u32);
        self.word(self.end() + 4);
        for (_, &range, _) in node.ranges() {
            self.word(range.kind as u32);
            self.record(Shape::Range(range.kind), &range.into());
        }
    }

    #[inline(always)]
    fn record(&mut self, shape: Shape, element: &RootElement) {
        let words = element.words();
        let fields = record(shape, self.version);
        let mut record = [[0; 4]; ELEMENT_BYTES / 4];
        for (bytes, &field) in record.iter_mut().zip(fields) {
            *bytes = words[field].to_le_bytes();
        }
        self.bytes.extend_from_slice(record[..fields.len()].as_flattened());
    }
}
