//! Writes LLVM 3.7's bitcode, well or badly, for what no recorded shader has.

#[derive(Default)]
pub struct Bits {
    bytes: Vec<u8>,
    length: usize,
}

/// The bits that begin each item, in every block.
const WIDTH: u32 = 4;

impl Bits {
    pub fn fixed(&mut self, value: u64, width: u32) -> &mut Self {
        for bit in 0..width {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= ((value >> bit & 1) as u8) << (self.length % 8);
            self.length += 1;
        }
        self
    }

    pub fn variable(&mut self, mut value: u64, width: u32) -> &mut Self {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value % more + more, width);
            value /= more;
        }
        self.fixed(value, width)
    }

    pub fn item(&mut self, id: u64) -> &mut Self {
        self.fixed(id, WIDTH)
    }

    pub fn record(&mut self, code: u64, operands: &[u64]) -> &mut Self {
        self.item(3).variable(code, 6).variable(operands.len() as u64, 6);
        operands.iter().fold(self, |bits, &operand| bits.variable(operand, 6))
    }

    pub fn block(&mut self, id: u64, contents: Self) -> &mut Self {
        self.item(1).rest_of_block(id, contents)
    }

    fn rest_of_block(&mut self, id: u64, mut contents: Self) -> &mut Self {
        contents.item(0).align();
        self.variable(id, 8).variable(WIDTH.into(), 4).align();
        self.fixed(contents.bytes.len() as u64 / 4, 32);
        self.bytes.extend(contents.bytes);
        self.length += contents.length;
        self
    }

    fn align(&mut self) -> &mut Self {
        self.fixed(0, (self.length.next_multiple_of(32) - self.length) as u32)
    }

    /// A STAT part whose module has these contents.
    pub fn into_part(self) -> Vec<u8> {
        let mut top = Self::default();
        top.fixed(0xDEC0_4342, 32).fixed(1, 2).rest_of_block(8, self);
        let size = top.bytes.len() as u32;
        let header = [0x5_0060, 6 + size / 4, u32::from_le_bytes(*b"DXIL"), 0x100, 16, size];
        header.into_iter().flat_map(u32::to_le_bytes).chain(top.bytes).collect()
    }
}

/// A module's types and metadata. A type is its index, and metadata one more than its index.
#[derive(Default)]
pub struct Ir {
    types: Bits,
    type_count: u64,
    constants: Bits,
    constant_count: u64,
    metadata: Bits,
    metadata_count: u64,
}

fn characters(text: &str) -> Vec<u64> {
    text.bytes().map(u64::from).collect()
}

impl Ir {
    pub fn next_type(&self) -> u64 {
        self.type_count
    }

    fn add_type(&mut self, code: u64, operands: &[u64]) -> u64 {
        self.types.record(code, operands);
        self.type_count += 1;
        self.type_count - 1
    }

    pub fn scalar(&mut self) -> u64 {
        self.add_type(7, &[32])
    }

    pub fn pointer(&mut self, target: u64) -> u64 {
        self.add_type(8, &[target, 0])
    }

    pub fn array(&mut self, element: u64, length: u64) -> u64 {
        self.add_type(11, &[length, element])
    }

    pub fn structure(&mut self, name: &str, fields: &[u64]) -> u64 {
        self.types.record(19, &characters(name));
        self.add_type(20, &[&[0], fields].concat())
    }

    fn add_metadata(&mut self, code: u64, operands: &[u64]) -> u64 {
        self.metadata.record(code, operands);
        self.metadata_count += 1;
        self.metadata_count
    }

    fn constant(&mut self, of_type: u64, code: u64, operands: &[u64]) -> u64 {
        self.constants.record(code, operands);
        self.constant_count += 1;
        self.add_metadata(2, &[of_type, self.constant_count - 1])
    }

    pub fn integer(&mut self, value: u64) -> u64 {
        self.constant(0, 4, &[value << 1])
    }

    pub fn undefined(&mut self, of_type: u64) -> u64 {
        self.constant(of_type, 3, &[])
    }

    pub fn string(&mut self, text: &str) -> u64 {
        self.add_metadata(1, &characters(text))
    }

    pub fn node(&mut self, operands: &[u64]) -> u64 {
        self.add_metadata(3, operands)
    }

    /// A field's annotation: its name, and these tags with integers for values.
    pub fn field(&mut self, name: &str, tags: &[(u64, u64)]) -> u64 {
        let mut operands = vec![self.integer(6), self.string(name)];
        for &(tag, value) in tags {
            operands.extend([self.integer(tag), self.integer(value)]);
        }
        self.node(&operands)
    }

    /// A STAT part for the buffer `Push` in b0, whose variable has this type. Each annotation is a
    /// struct, its size, and its fields' annotations.
    pub fn into_part(
        mut self,
        variable: u64,
        bytes: u64,
        structs: &[(u64, u64, Vec<u64>)],
    ) -> Vec<u8> {
        let zero = self.integer(0);
        let mut annotations = vec![zero];
        for (id, size, fields) in structs {
            let size = self.integer(*size);
            annotations.extend([self.undefined(*id), self.node(&[&[size], &fields[..]].concat())]);
        }
        let annotations = self.node(&annotations);
        let [one, bytes] = [1, bytes].map(|value| self.integer(value));
        let buffer =
            [zero, self.undefined(variable), self.string("Push"), zero, zero, one, bytes, 0];
        let buffer = self.node(&buffer);
        let buffers = self.node(&[buffer]);
        let resources = self.node(&[0, 0, buffers, 0]);
        for (name, node) in [("dx.resources", resources), ("dx.typeAnnotations", annotations)] {
            self.metadata.record(4, &characters(name)).record(10, &[node - 1]);
        }
        let mut module = Bits::default();
        module.block(17, self.types).block(11, self.constants).block(15, self.metadata);
        module.into_part()
    }
}
