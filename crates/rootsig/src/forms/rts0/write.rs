use byteorder::{ByteOrder, LE};

use super::{ENTRY_BYTES, PARAMETER_TYPES, record};
use crate::container::{Container, Digest, Part};
use crate::model::{Node, RootElement, Version};
use crate::schema::Shape;
use crate::signature::RootSignature;

const HEADER_BYTES: usize = 24;
/// The most that an element takes, which is a static sampler's record.
const ELEMENT_BYTES: usize = 4 * record(Shape::Sampler, Version::NEWEST).len();

impl RootSignature {
    /// The RTS0 part alone.
    pub fn rts0(&self) -> Vec<u8> {
        let parameters = self.parameters().count();
        let mut bytes = Vec::with_capacity(HEADER_BYTES + ELEMENT_BYTES * self.elements.len());
        bytes.resize(HEADER_BYTES + ENTRY_BYTES * parameters, 0);
        let mut writer = Writer { bytes, version: self.version };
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
        LE::write_u32_into(&header, &mut writer.bytes[..HEADER_BYTES]);
        writer.bytes
    }

    /// The RTS0 part in a hashed container: the blob that `CreateRootSignature` takes.
    pub fn container(&self) -> Vec<u8> {
        Container::new(vec![Part::new(Part::RTS0, &self.rts0())]).to_bytes(Digest::Valid)
    }
}

struct Writer {
    bytes: Vec<u8>,
    version: Version,
}

impl Writer {
    /// The offset of what is written next.
    fn end(&self) -> u32 {
        self.bytes.len() as u32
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
        let entry_offset = HEADER_BYTES + ENTRY_BYTES * index;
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
        for &field in record(shape, self.version) {
            self.word(element.get(field));
        }
    }
}
