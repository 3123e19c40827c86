//! Names the numbers in a signature's layout after the registers that they belong to.

use std::collections::HashMap;

use crate::layout::Parameter;
use crate::model::{Description, RecordKind, Registers, RootElement, Visibility};

/// A number in a signature's layout, as generated code names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constant {
    /// Its name without the prefix, such as `TABLE_T0_INDEX`.
    pub name: String,
    /// The number.
    pub value: u64,
    /// A sentence that says what it is.
    pub meaning: String,
}

pub(super) fn constants(description: &Description, blob_size: usize) -> Vec<Constant> {
    let (layout, namer) = (description.layout(), Namer::new(description));
    let mut constants = Vec::new();
    let mut add = |name: String, value: u64, meaning: String| {
        constants.push(Constant { name, value, meaning })
    };
    add(
        "PARAMETER_COUNT".to_owned(),
        layout.parameters.len() as u64,
        "How many root parameters there are.".to_owned(),
    );

    for (index, parameter) in layout.parameters.iter().enumerate() {
        let element = &description.elements[parameter.element];
        let (name, subject) = namer.parameter(index, parameter, element);
        add(format!("{name}_INDEX"), index as u64, format!("The parameter index of {subject}."));
        if let RootElement::RootConstants(constants) = element {
            add(
                format!("{name}_COUNT"),
                constants.num_constants.into(),
                "How many 32-bit values it has.".to_owned(),
            );
        }
        if let Some(offset) = parameter.record_offset {
            add(
                format!("{name}_RECORD_OFFSET"),
                offset,
                "Its byte offset in the shader record.".to_owned(),
            );
        }
        if let (RootElement::DescriptorTable(_), Some(size)) = (element, parameter.table_size()) {
            add(format!("{name}_SIZE"), size, "How many descriptors it spans.".to_owned());
        }
        for range in &parameter.ranges {
            let name = namer.register(range.registers, parameter.visibility);
            add(
                format!("{name}_OFFSET"),
                range.offset,
                format!("The offset of {} in that table.", range.registers),
            );
            if let Some(count) = range.count {
                add(
                    format!("{name}_COUNT"),
                    count.into(),
                    "How many descriptors that range has.".to_owned(),
                );
            }
        }
    }
    if let Some(record) = layout.record {
        add(
            "RECORD_SIZE".to_owned(),
            record.size,
            match record.kind {
                RecordKind::RayTracing => "Bytes in the shader record, with its identifier.",
                RecordKind::WorkGraph => "Bytes in a node's record of local root arguments.",
            }
            .to_owned(),
        );
        add(
            "RECORD_STRIDE".to_owned(),
            record.stride,
            "Bytes from one shader record to the next.".to_owned(),
        );
    }
    add("BLOB_SIZE".to_owned(), blob_size as u64, "Bytes in the blob.".to_owned());
    constants
}

/// `t3`, or `t3_space1`.
pub fn register_name(registers: Registers) -> String {
    let name = format!("{}{}", registers.kind.letter(), registers.first);
    if registers.space == 0 { name } else { format!("{name}_space{}", registers.space) }
}

/// A valid signature binds a register once for a stage, so register, space and stage are unique.
struct Namer {
    /// How many elements begin at each register.
    uses: HashMap<String, usize>,
}

impl Namer {
    fn new(description: &Description) -> Self {
        let mut uses = HashMap::new();
        for registers in description.elements.iter().filter_map(RootElement::registers) {
            *uses.entry(register_name(registers)).or_default() += 1;
        }
        Self { uses }
    }

    /// The stage is in the name only where it is needed.
    fn register(&self, registers: Registers, visibility: Visibility) -> String {
        let mut name = register_name(registers);
        if self.uses[&name] > 1 {
            name = format!("{name}_{}", visibility.stage_name());
        }
        name.to_ascii_uppercase()
    }

    /// A parameter's name, and words for it.
    fn parameter(
        &self,
        index: usize,
        parameter: &Parameter,
        element: &RootElement,
    ) -> (String, String) {
        match (element.registers(), parameter.ranges.first()) {
            (Some(registers), _) => (
                self.register(registers, parameter.visibility),
                format!("the {} at {registers}", element.keyword()),
            ),
            (None, Some(first)) => (
                format!("TABLE_{}", self.register(first.registers, parameter.visibility)),
                format!("the table that begins with {}", first.registers),
            ),
            (None, None) => (format!("TABLE_{index}"), "an empty table".to_owned()),
        }
    }
}
