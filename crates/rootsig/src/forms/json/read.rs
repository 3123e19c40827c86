//! Each value is taken as raw text first, which tells where it is.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::FORMAT_VERSION;
use crate::choice::ParseOptionError;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::{Error, check_size};
use crate::model::{Names, RootElement, Version};
use crate::options::Options;
use crate::schema::{Field, FieldSet, Shape, Values};
use crate::signature::{Draft, RootSignature};
use crate::syntax::expectation;
use crate::text::{one_of, quote};

/// Reads the JSON form.
pub fn json(text: &str, options: &Options) -> Result<RootSignature, Error> {
    check_size(text.len())?;
    let document = crate::json::parse(text)?;
    let mut reader = JsonReader { text, draft: Draft::new(Version::default(), options) };
    reader.document(document);
    reader.draft.finish()
}

struct JsonReader<'a, 'o> {
    text: &'a str,
    draft: Draft<'o>,
}

impl<'a> JsonReader<'a, '_> {
    fn document(&mut self, raw: &'a RawValue) -> Option<()> {
        let mut object: Object = self.parse(raw, "an object")?;
        let format = self.require(raw, &mut object, "format_version")?;
        if self.parse::<u64>(format, "an integer")? != FORMAT_VERSION {
            return self.expected(
                format,
                &format!("format version {FORMAT_VERSION}, the newest that this rootsig reads"),
            );
        }
        let version = self.require(raw, &mut object, "version")?;
        let known = self.parse::<String>(version, "a string such as \"1.1\"")?.parse().ok();
        self.draft.description.version =
            known.or_else(|| self.expected(version, "\"1.0\", \"1.1\" or \"1.2\""))?;
        let elements = self.require(raw, &mut object, "elements")?;
        self.elements(elements, Shape::TOP_LEVEL);
        self.refuse_rest(object, &["format_version", "version", "elements"]);
        Some(())
    }

    /// Reads a list, and returns its length if all of it was read.
    fn elements(&mut self, raw: &'a RawValue, shapes: &[Shape]) -> Option<u32> {
        let mut count = Some(0);
        for element in self.parse::<Vec<&RawValue>>(raw, "a list")? {
            count = self.element(element, shapes).and(count).map(|count| count + 1);
            if self.draft.is_full() {
                return None;
            }
        }
        count
    }

    fn element(&mut self, raw: &'a RawValue, shapes: &[Shape]) -> Option<()> {
        let mut object: Object = self.parse(raw, "an object")?;
        let tag = self.require(raw, &mut object, "element")?;
        let keyword: String = self.parse(tag, "a string")?;
        let Some(&shape) = shapes.iter().find(|shape| shape.keyword() == keyword) else {
            return self.expected(tag, &one_of(shapes.iter().map(|shape| shape.keyword())));
        };

        let mut element = self.draft.blank(shape);
        let mut doubts = FieldSet::default();
        let mut keys: Vec<&str> =
            shape.fields().iter().map(|field| field.name()).chain(["element"]).collect();
        if let RootElement::DescriptorTable(table) = &mut element {
            keys.push("ranges");
            let ranges = self.require(raw, &mut object, "ranges");
            match ranges.and_then(|ranges| self.elements(ranges, &Shape::RANGES)) {
                Some(count) => table.num_clauses = count,
                None => doubts = FieldSet::ALL,
            }
        }
        for &field in shape.fields() {
            let value = match shape.requires(field) {
                true => self.require(raw, &mut object, field.name()),
                false => match object.take(field.name()) {
                    None => continue,
                    given => given,
                },
            };
            match value.and_then(|value| self.value(field, value)) {
                Some(word) => element.set(field, word),
                None => doubts.insert(field),
            }
        }
        if !object.0.is_empty() {
            doubts = FieldSet::ALL;
        }
        self.refuse_rest(object, &keys);
        self.draft.push(element, self.span(raw), doubts);
        Some(())
    }

    fn value(&mut self, field: Field, raw: &'a RawValue) -> Option<u32> {
        let Values::Flags(_) = field.values() else { return self.term(field, raw) };
        let flags = self.parse::<Vec<&RawValue>>(raw, "a list of flags")?;
        flags.into_iter().try_fold(0, |flags, flag| Some(flags | self.term(field, flag)?))
    }

    /// A value, or one flag of a value.
    fn term(&mut self, field: Field, raw: &RawValue) -> Option<u32> {
        let string = serde_json::from_str::<String>(raw.get()).ok();
        let named = |names: &Names, word: &str| names.by_spelling(word).map(|name| name.value);
        let word = match (field.values(), string.as_deref()) {
            (Values::Float, Some(word @ ("inf" | "-inf" | "NaN"))) => {
                word.parse().ok().map(f32::to_bits)
            }
            (Values::Float, None) => raw
                .get()
                .parse()
                .ok()
                .map(|wide: f64| wide as f32)
                .filter(|it| it.is_finite())
                .map(f32::to_bits),
            (Values::IntegerOr(name), Some(word)) => (word == name).then_some(u32::MAX),
            (Values::OneOf(names) | Values::Flags(names), Some(word)) => named(names, word),
            (_, Some(_)) => None,
            (_, None) => raw.get().parse().ok(),
        };
        let what = if field == Field::Register {
            "a register's number".to_owned()
        } else {
            expectation(field)
        };
        let word = word.or_else(|| self.expected(raw, &what))?;
        self.draft.places.mark(field, word, self.span(raw));
        Some(word)
    }

    fn parse<T: Deserialize<'a>>(&mut self, raw: &'a RawValue, what: &str) -> Option<T> {
        serde_json::from_str(raw.get()).ok().or_else(|| self.expected(raw, what))
    }

    fn require(
        &mut self,
        raw: &RawValue,
        object: &mut Object<'a>,
        key: &str,
    ) -> Option<&'a RawValue> {
        let value = object.take(key);
        if value.is_none() {
            self.report(raw, format!("this object needs the key \"{key}\""));
        }
        value
    }

    fn refuse_rest(&mut self, object: Object, keys: &[&str]) {
        for (raw, _) in object.0 {
            if self.draft.is_full() {
                return;
            }
            let key = raw.get().trim_matches('"');
            let message = match keys.contains(&key) {
                true => format!("the key \"{key}\" appears twice; keep one"),
                false => ParseOptionError::new("key", key, keys.iter().copied()).to_string(),
            };
            self.report(raw, message);
        }
    }

    fn expected<T>(&mut self, raw: &RawValue, what: &str) -> Option<T> {
        self.report(raw, format!("expected {what}, found {}", quote(raw.get())));
        None
    }

    fn report(&mut self, raw: &RawValue, message: String) {
        self.draft.misread(Diagnostic::new(Code::Malformed, self.span(raw), message));
    }

    fn span(&self, raw: &RawValue) -> Span {
        let start = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        (start..start + raw.get().len()).into()
    }
}

/// An object's keys and values in order, repeats included.
struct Object<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Object<'a> {
    fn take(&mut self, key: &str) -> Option<&'a RawValue> {
        let index = self.0.iter().position(|(raw, _)| raw.get().trim_matches('"') == key)?;
        Some(self.0.remove(index).1)
    }
}

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
