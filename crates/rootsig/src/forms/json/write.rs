use serde_json::{Value, json};

use super::FORMAT_VERSION;
use crate::model::{Description, Names, RootElement, bits};
use crate::schema::{Field, Shape, Values};

impl Description {
    /// The JSON form, which holds every field exactly, without a line end.
    pub fn json(&self) -> String {
        let elements = self.nodes().map(|node| {
            let mut object = element(node.element);
            if node.element.shape() == Shape::Table {
                object["ranges"] = node.clauses.iter().map(element).collect();
            }
            object
        });
        let document = json!({
            "format_version": FORMAT_VERSION,
            "version": self.version.to_string(),
            "elements": elements.collect::<Value>(),
        });
        format!("{document:#}")
    }
}

fn element(element: &RootElement) -> Value {
    let mut object = json!({"element": element.shape().keyword()});
    for &field in element.shape().fields() {
        object[field.name()] = value(element, field);
    }
    object
}

fn value(element: &RootElement, field: Field) -> Value {
    let word = element.get(field);
    let name = |names: &Names, value: u32| {
        names.by_value(value).map_or(json!(value), |name| json!(name.spelling))
    };
    match field.values() {
        Values::IntegerOr(name) if word == u32::MAX => json!(name),
        Values::Register | Values::Integer | Values::IntegerOr(_) => json!(word),
        // JSON has no number for an infinity, so that stays a string.
        Values::Float => {
            element.spell(field).parse().unwrap_or_else(|_| json!(element.spell(field)))
        }
        Values::OneOf(names) => name(names, word),
        Values::Flags(names) => bits(word).map(|bit| name(names, bit)).collect(),
    }
}
