//! Hover: what a word means, and what its element costs.

use super::site::Site;
use super::{Analysis, Role};
use crate::diagnostic::Span;
use crate::model::RootElement;
use crate::schema::{Field, Shape, Values};
use crate::text::count;

impl Analysis<'_> {
    /// The word at `offset`, and Markdown about it.
    pub fn hover(&self, offset: usize) -> Option<(Span, String)> {
        let mut near = self.tree.tokens().iter().filter(|token| token.span().touches(offset));
        let (token, site, role) = near.find_map(|token| {
            let site = Site::of(token, &self.tree);
            Some((token, site, self.role(token, site.field)?))
        })?;
        let shape = site.shape()?;
        let mut paragraphs = match (role, site.field) {
            (Role::Value, Some(field)) => {
                vec![self.value(field, token.text(self.tree.text)), self.field(shape, field)]
            }
            (Role::Argument | Role::Number, Some(field)) => vec![self.field(shape, field)],
            _ => vec![format!("`{}`: {}", shape.keyword(), shape.meaning())],
        };
        if let Some(index) = site.call.and_then(|call| self.index_of(&call)) {
            paragraphs.extend(self.position(index));
            paragraphs.extend(self.defaults(index).filter(|_| role == Role::Element));
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Some((token.span(), paragraphs.join("\n\n")))
    }

    fn value(&self, field: Field, word: &str) -> String {
        let (Values::OneOf(names) | Values::Flags(names)) = field.values() else {
            return String::new();
        };
        let Some(name) = names.by_spelling(word) else { return String::new() };
        let colon = if name.meaning.is_empty() { "" } else { ": " };
        format!("`{}` ({:#x}){colon}{}", name.spelling, name.value, name.meaning)
    }

    fn field(&self, shape: Shape, field: Field) -> String {
        let default = match shape.requires(field) {
            true => "Required.".to_owned(),
            false => format!(
                "Default: `{}`.",
                shape.blank(self.description.version, self.options.compat).spell(field)
            ),
        };
        format!("`{}`: {} {default}", field.name(), field.meaning())
    }

    /// Where the element's argument goes, and what it costs.
    fn position(&self, index: usize) -> Option<String> {
        let element = &self.description.elements[index];
        let binds =
            element.registers().map_or(String::new(), |registers| format!("Binds {registers}. "));
        match element {
            RootElement::RootFlags(_) => return None,
            RootElement::StaticSampler(_) => {
                return Some(format!("{binds}Not a parameter, and costs nothing."));
            }
            _ => {}
        }
        // A range comes just before its table.
        let number = self.layout.parameters.partition_point(|parameter| parameter.element < index);
        let parameter = self.layout.parameters.get(number)?;
        let subject = match parameter.ranges.iter().find(|range| range.element == index) {
            Some(range) => format!(
                "At offset {} in the table that is **parameter {number}**, which",
                range.offset
            ),
            None => format!("**Parameter {number}**"),
        };
        let cost = match parameter.record_offset {
            Some(offset) => format!("is at byte {offset} of a {}", self.total_cost()),
            None => format!(
                "costs {} at offset {}; the signature costs {}",
                count(parameter.cost, "DWORD"),
                parameter.offset,
                self.total_cost()
            ),
        };
        Some(format!("{binds}{subject} {cost}."))
    }

    /// The arguments that the element leaves at their defaults.
    fn defaults(&self, index: usize) -> Option<String> {
        let element = &self.description.elements[index];
        let is_omitted = |field: &Field| {
            self.places.written(index, *field).is_none()
                && self.places.sure_of(index, &[*field])
                && field.since() <= self.description.version
        };
        let omitted: Vec<String> = element
            .shape()
            .named_fields()
            .filter(is_omitted)
            .map(|field| format!("`{}`", element.argument(field)))
            .collect();
        (!omitted.is_empty()).then(|| format!("Defaults: {}.", omitted.join(", ")))
    }
}
