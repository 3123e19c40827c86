//! Says where a mistake in a caller's structs is, in the caller's own terms.

use std::fmt;

use super::spelling;
use crate::diagnostic::{Diagnostic, Span};
use crate::model::RootElement;
use crate::schema::{Field, Shape, Values};

/// The struct that holds an element.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    /// The description itself, which has the root flags.
    Description,
    Parameter(usize),
    Range {
        parameter: usize,
        index: usize,
    },
    Sampler(usize),
}

impl fmt::Display for Holder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Description => write!(out, "Flags"),
            Self::Parameter(index) => write!(out, "pParameters[{index}]"),
            Self::Range { parameter, index } => {
                write!(out, "pParameters[{parameter}].DescriptorTable.pDescriptorRanges[{index}]")
            }
            Self::Sampler(index) => write!(out, "pStaticSamplers[{index}]"),
        }
    }
}

/// An element's struct, or one member of it.
struct Member {
    holder: Holder,
    shape: Shape,
    field: Option<Field>,
    /// The element's place in the flat list.
    element: usize,
}

impl fmt::Display for Member {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field.filter(|_| self.holder != Holder::Description) {
            Some(field) => {
                write!(out, "{}.{}", self.holder, spelling::member_path(self.shape, field))
            }
            None => self.holder.fmt(out),
        }
    }
}

/// The members that were read. While a signature is checked, its spans count these.
#[derive(Default)]
pub(super) struct Members {
    members: Vec<Member>,
    /// As they were given, before any conversion.
    elements: Vec<RootElement>,
}

impl Members {
    /// Adds the struct of the next element.
    pub fn add_struct(&mut self, holder: Holder, element: RootElement) -> Span {
        self.elements.push(element);
        self.add(holder, None)
    }

    /// Adds a member of the latest struct.
    pub fn add(&mut self, holder: Holder, field: Option<Field>) -> Span {
        let element = self.elements.len() - 1;
        self.members.push(Member { holder, shape: self.elements[element].shape(), field, element });
        Span::element(self.members.len() - 1)
    }

    /// Has a diagnostic name its members, and quote fields and values as `d3d12.h` spells them.
    /// Its spans then count elements.
    pub fn restate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let Some(member) = self.at(diagnostic.place) else { return diagnostic };
        let element = &self.elements[member.element];
        diagnostic.message = format!("{member}: {}", requote(&diagnostic.message, element));
        for label in &mut diagnostic.labels {
            if let Some(other) = self.at(label.place) {
                // It goes with what is wrong, and so before any advice.
                let end = diagnostic.message.find(';').unwrap_or(diagnostic.message.len());
                diagnostic.message.insert_str(end, &format!(" (see also {other})"));
                label.message = format!("{other}: {}", label.message);
            }
        }
        if !diagnostic.caption.is_empty() {
            diagnostic.caption = format!("{member}: {}", diagnostic.caption);
        }
        let element_of = |span| self.at(span).map_or(span, |it| Span::element(it.element));
        diagnostic.map(element_of, |_| None)
    }

    fn at(&self, span: Span) -> Option<&Member> {
        self.members.get(span.start()).filter(|_| span != Span::WHOLE)
    }
}

/// The message, with what it quotes of the language in the terms of the structs.
fn requote(message: &str, element: &RootElement) -> String {
    let pieces = message.split('`').enumerate().map(|(index, piece)| {
        let is_quoted = index % 2 == 1;
        is_quoted.then(|| in_structs(piece, element)).flatten().unwrap_or_else(|| piece.to_owned())
    });
    pieces.collect::<Vec<_>>().join("`")
}

/// An argument of the element, a field's name or a named value, as the structs have it.
fn in_structs(quoted: &str, element: &RootElement) -> Option<String> {
    let shape = element.shape();
    for &field in shape.fields() {
        let member = spelling::member(shape, field);
        let may_be_argument = !field.is_named() || quoted.starts_with(field.name());
        if may_be_argument && quoted == element.argument(field) {
            let value = spelling::value(field, element.get(field));
            // Root flags are quoted without a name, in the language and so here.
            return Some(if field.is_named() { format!("{member} = {value}") } else { value });
        }
        if quoted == field.name() {
            return Some(member.to_owned());
        }
    }
    // The element's own fields come first, since two kinds of flags share names.
    let mut fields = shape.fields().iter().chain(Field::ALL);
    fields.find_map(|&field| Some(spelling::value(field, named_value(field, quoted)?)))
}

fn named_value(field: Field, quoted: &str) -> Option<u32> {
    match field.values() {
        Values::IntegerOr(name) => (quoted == name).then_some(u32::MAX),
        Values::OneOf(names) | Values::Flags(names) => {
            quoted.split(" | ").map(|word| (names.exactly)(word.as_bytes())).sum()
        }
        Values::Register | Values::Integer | Values::Float => None,
    }
}
