use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::FORMAT_VERSION;
use crate::model::{Description, Names, RootElement, bits};
use crate::schema::{Field, Shape, Values};

impl Description {
    /// The JSON form, which holds every field exactly, without a line end.
    pub fn json(&self) -> String {
        let elements =
            self.nodes().map(|node| Object { element: node.element, ranges: node.clauses });
        let document = SignatureObject {
            format_version: FORMAT_VERSION,
            version: self.version.to_string(),
            elements: elements.collect(),
        };
        serde_json::to_string_pretty(&document).expect("every key is a string")
    }
}

#[derive(Serialize)]
struct SignatureObject<'a> {
    format_version: u64,
    version: String,
    elements: Vec<Object<'a>>,
}

struct Object<'a> {
    element: &'a RootElement,
    ranges: &'a [RootElement],
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shape = self.element.shape();
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("element", shape.keyword())?;
        for &field in shape.fields() {
            object.serialize_entry(field.name(), &FieldValue::of(self.element, field))?;
        }
        if shape == Shape::Table {
            let ranges = self.ranges.iter().map(|element| Object { element, ranges: &[] });
            object.serialize_entry("ranges", &ranges.collect::<Vec<_>>())?;
        }
        object.end()
    }
}

/// A field as JSON spells it.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum FieldValue {
    Integer(u32),
    Float(f64),
    Word(String),
    Flags(Vec<FieldValue>),
}

impl FieldValue {
    pub fn of(element: &RootElement, field: Field) -> Self {
        let word = element.get(field);
        match field.values() {
            Values::IntegerOr(name) if word == u32::MAX => Self::Word(name.to_owned()),
            Values::Register | Values::Integer | Values::IntegerOr(_) => Self::Integer(word),
            Values::Float => Self::float(element.spell(field)),
            Values::OneOf(names) => Self::named(names, word),
            Values::Flags(names) => {
                Self::Flags(bits(word).map(|bit| Self::named(names, bit)).collect())
            }
        }
    }

    /// JSON has no number for an infinity, so that stays a string.
    fn float(spelling: String) -> Self {
        let number = spelling.parse().ok().filter(|it: &f64| it.is_finite());
        number.map_or(Self::Word(spelling), Self::Float)
    }

    fn named(names: &Names, value: u32) -> Self {
        names.by_value(value).map_or(Self::Integer(value), |it| Self::Word(it.spelling.to_owned()))
    }
}
