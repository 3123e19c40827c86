//! What each byte of a blob is.

use std::ops::Range;

use byteorder::{ByteOrder, LE};

use super::record;
use crate::model::{Node, RootElement, Version};
use crate::schema::Shape;
use crate::signature::RootSignature;

/// One field of a [blob](RootSignature::container).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledField {
    /// Where it is in the blob.
    pub bytes: Range<usize>,
    /// What it is a field of, such as `parameter 1, range 0`.
    pub owner: String,
    /// Its name, which is the argument's where source has one for it.
    pub name: &'static str,
    /// What it holds, as source would spell that.
    pub value: String,
}

impl RootSignature {
    /// Every field of the [blob](Self::container), in order.
    ///
    /// ```
    /// let fields = rootsig::compile("CBV(b7)", &Default::default())?.labelled_fields();
    /// let register = fields.iter().find(|field| field.value == "b7").unwrap();
    /// assert_eq!((&*register.owner, register.bytes.start), ("parameter 0", 80));
    /// # Ok::<(), rootsig::Error>(())
    /// ```
    pub fn labelled_fields(&self) -> Vec<LabelledField> {
        let mut labels = Labels {
            blob: self.container(),
            version: self.version,
            owner: String::new(),
            fields: Vec::new(),
        };
        labels.container();
        labels.owner = "header".to_owned();
        labels.word("version", self.version);
        labels.numbers(&["parameter count", "parameters' offset"]);
        labels.numbers(&["static sampler count", "static samplers' offset"]);
        labels.record(Shape::Flags, &self.flags().into());
        for (index, node) in self.parameters().enumerate() {
            labels.owner = format!("entry of parameter {index}");
            labels.word("type", node.element.keyword());
            labels.word("visibility", node.visibility());
            labels.numbers(&["parameter's offset"]);
        }
        for (index, node) in self.parameters().enumerate() {
            labels.parameter(index, node);
        }
        for (index, sampler) in self.static_samplers().enumerate() {
            labels.owner = format!("static sampler {index}");
            labels.record(Shape::Sampler, sampler.element);
        }
        labels.fields
    }
}

struct Labels {
    blob: Vec<u8>,
    version: Version,
    /// That of the fields that come next.
    owner: String,
    fields: Vec<LabelledField>,
}

impl Labels {
    fn position(&self) -> usize {
        self.fields.last().map_or(0, |field| field.bytes.end)
    }

    fn push(&mut self, length: usize, name: &'static str, value: String) {
        let bytes = self.position()..self.position() + length;
        self.fields.push(LabelledField { bytes, owner: self.owner.clone(), name, value });
    }

    fn word(&mut self, name: &'static str, value: impl ToString) {
        self.push(4, name, value.to_string());
    }

    fn numbers(&mut self, names: &[&'static str]) {
        for name in names {
            self.word(name, LE::read_u32(&self.blob[self.position()..]));
        }
    }

    fn letters(&mut self, name: &'static str) {
        self.word(name, self.blob[self.position()..][..4].escape_ascii().to_string());
    }

    fn container(&mut self) {
        self.owner = "container".to_owned();
        self.letters("magic number");
        self.push(16, "digest", "a hash of all that follows".to_owned());
        self.numbers(&["version", "total size", "part count", "part's offset"]);
        self.letters("part's name");
        self.numbers(&["part's size"]);
    }

    fn parameter(&mut self, index: usize, node: Node) {
        self.owner = format!("parameter {index}");
        if node.element.shape() != Shape::Table {
            return self.record(node.element.shape(), node.element);
        }
        self.numbers(&["range count", "ranges' offset"]);
        for (number, range) in node.clauses.iter().enumerate() {
            self.owner = format!("parameter {index}, range {number}");
            self.word("type", range.keyword());
            self.record(range.shape(), range);
        }
    }

    fn record(&mut self, shape: Shape, element: &RootElement) {
        for field in record(shape, self.version) {
            self.word(field.name(), element.spell(field));
        }
    }
}
