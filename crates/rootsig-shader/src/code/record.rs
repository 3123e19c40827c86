//! A local signature's arguments, as the struct of their record.

use rootsig::code::register_name;
use rootsig::layout::{Layout, Record};
use rootsig::{RecordKind, RootElement, RootSignature};

use super::structs::Structs;
use super::types::{Field, Number, Part, Type};

pub(super) const NAME: &str = "ShaderRecord";

/// The resource that an argument is named after.
#[derive(Clone)]
pub(super) struct Argument {
    pub name: String,
    /// The index of a constant buffer's struct.
    pub contents: Option<usize>,
}

/// Adds the struct, which is as long as the stride so that an array of it is a table. There is one
/// of `arguments` for each parameter.
pub(super) fn add(
    structs: &mut Structs,
    signature: &RootSignature,
    layout: &Layout,
    arguments: &[Option<Argument>],
) -> Result<Option<usize>, String> {
    let Some(record) = layout.record.filter(|record| record.size > 0) else { return Ok(None) };
    let narrow = |bytes: u64| u32::try_from(bytes).map_err(|_| format!("it has {bytes} bytes"));
    let stride = narrow(record.stride)?;
    let mut fields = Vec::new();
    if record.kind == RecordKind::RayTracing {
        fields.push(Field {
            name: "identifier".to_owned(),
            offset: 0,
            data_type: array(Number::unsigned(1), narrow(Record::IDENTIFIER_BYTES)?),
            comment: "from GetShaderIdentifier".to_owned(),
        });
    }
    for (parameter, argument) in layout.parameters.iter().zip(arguments) {
        let element = &signature.elements()[parameter.element];
        let registers = element.registers().or(parameter.ranges.first().map(|it| it.registers));
        let mut name = match (argument, registers) {
            (Some(argument), _) => argument.name.clone(),
            (None, Some(registers)) => register_name(registers),
            (None, None) => "empty".to_owned(),
        };
        let address = Type::Number(Number::unsigned(8));
        let (data_type, comment) = match element {
            RootElement::RootConstants(it) if it.num_constants == 0 => continue,
            RootElement::RootConstants(it) => {
                let fits = |&index: &usize| structs.all[index].bytes / 4 <= it.num_constants;
                let contents = argument.as_ref().and_then(|it| it.contents).filter(fits);
                let words = array(Number::unsigned(4), it.num_constants);
                (contents.map_or(words, Type::Struct), "root constants")
            }
            RootElement::RootDescriptor(_) => (address, "D3D12_GPU_VIRTUAL_ADDRESS"),
            _ => {
                name += "_table";
                (address, "D3D12_GPU_DESCRIPTOR_HANDLE::ptr")
            }
        };
        let offset = narrow(parameter.record_offset.unwrap_or_default())?;
        fields.push(Field { name, offset, data_type, comment: comment.to_owned() });
    }
    let meaning = match record.kind {
        RecordKind::RayTracing => "A shader record. An array of them is a shader table.",
        _ => "A node's local root arguments. An array of them is their table.",
    };
    let index =
        structs.add(NAME, meaning, fields.into_iter().map(Part::Field).collect(), stride)?;
    structs.all[index].is_element = true;
    Ok(Some(index))
}

fn array(number: Number, length: u32) -> Type {
    Type::Array(Box::new(Type::Number(number)), length)
}
