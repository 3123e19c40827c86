//! Why two signatures of one meaning are written differently.

use crate::model::{Description, Node, RootElement, Version};
use crate::schema::Field;
use crate::sort::StableSort;

pub(super) fn reasons(old: &Description, new: &Description) -> Vec<String> {
    let mut reasons = Vec::new();
    if old.version != new.version {
        reasons.push(format!("one is version {} and the other {}", old.version, new.version));
    }
    let olds = old.parameters().chain(old.static_samplers());
    let news = new.parameters().chain(new.static_samplers());
    for reason in olds.zip(news).flat_map(|(old, new)| node_reasons(old, new)) {
        if !reasons.iter().any(|known| known == reason) {
            reasons.push(reason.to_owned());
        }
    }
    reasons
}

fn node_reasons(old: Node, new: Node) -> Vec<&'static str> {
    let sorted_registers = |node: Node| {
        let mut registers: Vec<_> = node.clauses.iter().map(RootElement::registers).collect();
        registers.stable_sort();
        registers
    };
    if sorted_registers(old) != sorted_registers(new) {
        return vec![
            "one splits a range that the other keeps whole, \
             which matters only to an array that would span both parts",
        ];
    }
    let ranges = old.clauses.iter().zip(new.clauses);
    let pairs = ranges.chain([(old.element, new.element)]);
    pairs.flat_map(|(old, new)| element_reasons(old, new)).collect()
}

fn element_reasons(old: &RootElement, new: &RootElement) -> Vec<&'static str> {
    if old.registers() != new.registers() || old.visibility() != new.visibility() {
        return vec!["static samplers or a table's ranges are in another order"];
    }
    let differing = old.shape().fields().iter().filter(|&&field| old.get(field) != new.get(field));
    let reason = |field: &Field| match field {
        Field::Offset => "one states a range's offset where the other appends the range",
        _ if field.since() > Version::V1_0 => {
            "one leaves default flags out, as DXC does, and the other states them, as LLVM does"
        }
        _ => "one has 0.0 where the other has -0.0",
    };
    differing.map(reason).collect()
}
