//! Generated code with the resources' own names and structs.

mod all;
mod buffers;
mod indices;
mod layouts;
mod matches;
mod programs;
mod remarks;

use std::collections::BTreeMap;

use crate::support::{Folder, Run};

/// `--emit cpp` for this source, and any more arguments.
fn cpp(source: &str, more: &[&str]) -> Run {
    let arguments = ["compile", "a.hlsl", "--emit", "cpp", "--message-format", "short"];
    Folder::new().with("a.hlsl", source).rootsig(&[&arguments, more].concat())
}

/// A C++ header's constants by their whole names, but for those named after registers.
fn constants(header: &str) -> BTreeMap<String, u64> {
    let mut path = Vec::new();
    let mut constants = BTreeMap::new();
    for line in header.lines() {
        let words: Vec<&str> = line.trim_end_matches(';').split(' ').collect();
        match words[..] {
            ["namespace", name, "{"] => path.push(name),
            ["inline", "namespace", ..] => path.push(""),
            ["}"] if line == "}" => drop(path.pop()),
            ["}", "/*", "namespace", ..] => drop(path.pop()),
            ["constexpr", "unsigned", name, "=", value] => {
                constants.insert(
                    format!("{}::{name}", path.join("::").replace("::::", "::")),
                    value.parse().unwrap(),
                );
            }
            _ => {}
        }
    }
    constants
}

/// The constants in one namespace, as `name=value` in the order of the names.
fn within(header: &str, namespace: &str) -> String {
    let own = |(name, value): (String, u64)| {
        Some(format!("{}={value}", name.strip_prefix(namespace)?.strip_prefix("::")?))
    };
    constants(header).into_iter().filter_map(own).collect::<Vec<_>>().join(" ")
}
