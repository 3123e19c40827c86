use std::collections::HashMap;

use super::{LIST, operands, tag};
use crate::forms::scientific;
use crate::model::RootElement;
use crate::schema::{Field, Values};
use crate::signature::RootSignature;

impl RootSignature {
    /// A module that holds just this signature's metadata, as LLVM 22 prints it. The function that
    /// the signature belongs to is `null`.
    pub fn llvm_ir(&self) -> String {
        let mut nodes = Nodes::default();
        nodes.bodies.extend([format!("null, !1, i32 {}", self.version as u32), String::new()]);
        let elements: Vec<String> =
            self.nodes().map(|node| nodes.reference(node.element, node.clauses)).collect();
        nodes.bodies[1] = elements.join(", ");

        let lines = nodes
            .bodies
            .iter()
            .enumerate()
            .map(|(number, body)| format!("!{number} = !{{{body}}}\n"));
        format!("!{LIST} = !{{!0}}\n\n{}", lines.collect::<String>())
    }
}

/// LLVM numbers a node before those that it refers to, and keeps one of any that are equal.
#[derive(Default)]
struct Nodes {
    bodies: Vec<String>,
    numbers: HashMap<Vec<String>, usize>,
}

impl Nodes {
    fn reference(&mut self, element: &RootElement, ranges: &[RootElement]) -> String {
        let contents: Vec<String> = [element].into_iter().chain(ranges).map(fields).collect();
        let mut body = contents[0].clone();
        let next = self.bodies.len();
        let number = *self.numbers.entry(contents).or_insert(next);
        if number == next {
            self.bodies.push(String::new());
            for range in ranges {
                body.extend([", ", &self.reference(range, &[])]);
            }
            self.bodies[number] = body;
        }
        format!("!{number}")
    }
}

fn fields(element: &RootElement) -> String {
    let operand = |&field: &Field| match field.values() {
        Values::Float => format!(", float {}", float(f32::from_bits(element.get(field)).into())),
        _ => format!(", i32 {}", element.get(field).cast_signed()),
    };
    let shape = element.shape();
    format!("!\"{}\"{}", tag(shape), operands(shape).iter().map(operand).collect::<String>())
}

/// Decimal if six digits are exact, and otherwise the bits of the equal `f64`.
fn float(value: f64) -> String {
    if value.is_finite() && scientific(value, 5).parse() == Ok(value) {
        scientific(value, 6)
    } else {
        format!("{:#018X}", value.to_bits())
    }
}
