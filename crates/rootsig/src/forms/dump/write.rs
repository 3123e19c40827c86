use super::{OPENING, keyword, llvm_name, read_float, word_for_max};
use crate::diagnostic::{Code, Diagnostic};
use crate::forms::scientific;
use crate::model::{Description, Names, RootElement, bits};
use crate::schema::{Field, Values};
use crate::signature::RootSignature;

impl Description {
    /// LLVM's dump, without a line end. It has no version, and keeps seven digits of a float.
    pub fn dump(&self) -> String {
        let elements: Vec<String> =
            self.elements.iter().map(|it| format!(" {}", element(it))).collect();
        format!(" {OPENING}{}}}", elements.join(","))
    }
}

impl RootSignature {
    /// A warning for each float that would not be read back from the [dump](Description::dump).
    pub fn dump_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (index, element) in self.elements.iter().enumerate() {
            for &field in
                element.shape().fields().iter().filter(|it| matches!(it.values(), Values::Float))
            {
                let dumped = value(element, field);
                if read_float(&dumped).map(f32::to_bits) != Some(element.get(field)) {
                    let message = format!(
                        "the dump rounds `{}` to {dumped}; the JSON form keeps it exactly",
                        element.argument(field)
                    );
                    warnings.push(Diagnostic::new(
                        Code::LossyDump,
                        self.places.field(index, field),
                        message,
                    ));
                }
            }
        }
        warnings.truncate(crate::limits::MAX_DIAGNOSTICS);
        warnings
    }
}

fn element(element: &RootElement) -> String {
    let count = match element {
        RootElement::DescriptorTable(table) => Some(format!("numClauses = {}", table.num_clauses)),
        _ => None,
    };
    let argument = |&field: &Field| match field.is_named() {
        true => format!("{} = {}", field.name(), value(element, field)),
        false => value(element, field),
    };
    let arguments: Vec<String> =
        count.into_iter().chain(element.shape().fields().iter().map(argument)).collect();
    format!("{}({})", keyword(element.shape()), arguments.join(", "))
}

fn value(element: &RootElement, field: Field) -> String {
    let word = element.get(field);
    match field.values() {
        Values::IntegerOr(_) if word == u32::MAX => word_for_max(field).to_owned(),
        Values::Register | Values::Integer | Values::IntegerOr(_) => element.spell(field),
        Values::Float => scientific(f32::from_bits(word).into(), 6),
        Values::OneOf(names) => name(names, word),
        Values::Flags(_) if word == 0 => "None".to_owned(),
        Values::Flags(names) => {
            bits(word).map(|bit| name(names, bit)).collect::<Vec<_>>().join(" | ")
        }
    }
}

fn name(names: &Names, value: u32) -> String {
    names.by_value(value).map_or_else(|| format!("invalid: {value}"), |name| llvm_name(names, name))
}
