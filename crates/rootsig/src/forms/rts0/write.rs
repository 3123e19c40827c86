use byteorder::{ByteOrder, LE};

use super::{ENTRY_BYTES, PARAMETER_TYPES, each_field, newest_record};
use crate::container::{self, Part};
use crate::model::{Node, RootElement, Version};
use crate::schema::Shape;
use crate::signature::RootSignature;

const HEADER_BYTES: usize = 24;
/// The most that an element takes, which is a static sampler's record.
const ELEMENT_BYTES: usize = 4 * newest_record(Shape::Sampler).len();

impl RootSignature {
    /// The RTS0 part alone.
    pub fn rts0(&self) -> Vec<u8> {
        let mut bytes = container::zeros(self.most_bytes());
        let size = self.write_rts0(&mut bytes);
        bytes.truncate(size);
        bytes
    }

    /// The RTS0 part in a hashed container: the blob that `CreateRootSignature` takes.
    pub fn container(&self) -> Vec<u8> {
        container::around(Part::RTS0, self.most_bytes(), |room| self.write_rts0(room))
    }

    fn most_bytes(&self) -> usize {
        HEADER_BYTES + ELEMENT_BYTES * self.elements.len()
    }

    /// Returns how many of the bytes it has filled.
    fn write_rts0(&self, bytes: &mut [u8]) -> usize {
        let parameters = self.parameters().count();
        let end = HEADER_BYTES + ENTRY_BYTES * parameters;
        let mut writer = Rts0Writer { bytes, end, version: self.version };
        for (index, node) in self.parameters().enumerate() {
            writer.parameter(index, node);
        }

        let samplers_offset = writer.end as u32;
        let mut samplers = 0;
        for element in &self.elements {
            if let RootElement::StaticSampler(_) = element {
                writer.record(Shape::Sampler, element);
                samplers += 1;
            }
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
        writer.end
    }
}

struct Rts0Writer<'a> {
    bytes: &'a mut [u8],
    /// The offset of what is written next.
    end: usize,
    version: Version,
}

impl Rts0Writer<'_> {
    #[inline]
    fn word(&mut self, word: u32) {
        LE::write_u32(&mut self.bytes[self.end..self.end + 4], word);
        self.end += 4;
    }

    /// Fills in a parameter's entry, and adds its payload.
    fn parameter(&mut self, index: usize, node: Node) {
        let shape = node.element.shape();
        let kind = PARAMETER_TYPES.iter().position(|&it| it == shape);
        let kind = kind.expect("the shape is a parameter's");
        let entry = [kind as u32, node.element.visibility().bits(), self.end as u32];
        let entry_offset = HEADER_BYTES + ENTRY_BYTES * index;
        LE::write_u32_into(&entry, &mut self.bytes[entry_offset..][..ENTRY_BYTES]);
        match node.element {
            RootElement::RootConstants(_) => self.record(Shape::Constants, node.element),
            RootElement::RootDescriptor(it) => {
                self.record(Shape::Descriptor(it.kind), node.element)
            }
            _ => self.table(node),
        }
    }

    fn table(&mut self, table: Node) {
        self.word(table.clauses.len() as u32);
        self.word(self.end as u32 + 4);
        for (_, &range, _) in table.ranges() {
            self.word(range.kind as u32);
            self.record(Shape::Range(range.kind), &range.into());
        }
    }

    #[inline(always)]
    fn record(&mut self, shape: Shape, element: &RootElement) {
        each_field(shape, self.version, |field| self.word(element.get(field)));
    }
}
