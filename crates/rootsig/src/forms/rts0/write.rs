use byteorder::{ByteOrder, LE};

use super::{PARAMETER_TYPES, record};
use crate::container::{Container, Digest, Part};
use crate::model::RootElement;
use crate::schema::Shape;
use crate::signature::RootSignature;

const HEADER_WORDS: usize = 6;
const ENTRY_WORDS: usize = 3;
/// The most that an element takes, which is a static sampler's record.
const ELEMENT_WORDS: usize = 14;

impl RootSignature {
    /// The RTS0 part alone.
    pub fn rts0(&self) -> Vec<u8> {
        let version = self.version;
        let offset_of_end = |words: &[u32]| 4 * words.len() as u32;
        let push_record = |words: &mut Vec<u32>, shape: Shape, element: &RootElement| {
            words.extend(record(shape, version).iter().map(|&field| element.get(field)));
        };

        let parameters = self.parameters().count();
        let mut words = Vec::with_capacity(HEADER_WORDS + ELEMENT_WORDS * self.elements.len());
        words.resize(HEADER_WORDS + ENTRY_WORDS * parameters, 0);
        for (index, node) in self.parameters().enumerate() {
            let shape = node.element.shape();
            let kind = PARAMETER_TYPES
                .iter()
                .position(|&it| it == shape)
                .expect("the shape is a parameter's");
            let entry = [kind as u32, node.element.visibility().bits(), offset_of_end(&words)];
            words[HEADER_WORDS + ENTRY_WORDS * index..][..ENTRY_WORDS].copy_from_slice(&entry);
            push_record(&mut words, shape, node.element);
            if shape == Shape::Table {
                words.extend([node.clauses.len() as u32, offset_of_end(&words) + 8]);
                for (_, &range, _) in node.ranges() {
                    words.push(range.kind as u32);
                    push_record(&mut words, Shape::Range(range.kind), &range.into());
                }
            }
        }

        let (samplers_offset, mut samplers) = (offset_of_end(&words), 0);
        for sampler in self.elements.iter().filter(|element| element.shape() == Shape::Sampler) {
            push_record(&mut words, Shape::Sampler, sampler);
            samplers += 1;
        }
        let parameters_offset = 4 * HEADER_WORDS as u32;
        let header = [
            version as u32,
            parameters as u32,
            parameters_offset,
            samplers,
            samplers_offset,
            self.flags().bits(),
        ];
        words[..HEADER_WORDS].copy_from_slice(&header);

        let mut bytes = vec![0; 4 * words.len()];
        LE::write_u32_into(&words, &mut bytes);
        bytes
    }

    /// The RTS0 part in a hashed container: the blob that `CreateRootSignature` takes.
    pub fn container(&self) -> Vec<u8> {
        Container::new(vec![Part::new(Part::RTS0, &self.rts0())]).to_bytes(Digest::Valid)
    }
}
