//! Our reading of metadata, against what `llvm-dis` prints of the same bitcode.
//!
//! It is LLVM 14's, since later versions refuse DXIL's data layout and drop pointers' types.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use rootsig::container::Container;
use serde_json::{Value, json};

use super::bindings;
use crate::support::{Folder, fixture};

/// What `llvm-dis` printed: each node's operands and each struct's fields, by name.
struct Listing(HashMap<String, Vec<String>>);

impl Listing {
    fn of(container: &[u8]) -> Self {
        let container = Container::parse(container).unwrap();
        let program = container.part(*b"STAT").or(container.part(*b"DXIL")).unwrap().data;
        let start = program.windows(4).position(|it| it == b"BC\xc0\xde").unwrap();
        let run = Folder::new().pipe("llvm-dis-14", &[], &program[start..]).succeeds();
        let definition = |line: &str| {
            let (name, body) = line.split_once(" = !{").or(line.split_once(" = type {"))?;
            Some((name.to_owned(), split(body.strip_suffix('}')?)))
        };
        Self(run.text().lines().filter_map(definition).collect())
    }

    fn node(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], |operands| operands)
    }

    fn tagged(&self, list: &str, tag: &str) -> Option<&str> {
        self.node(list).chunks(2).find(|pair| pair[0] == tag).map(|pair| &*pair[1])
    }

    /// Each resource, with the keys that `rootsig bindings` would give it.
    fn resources(&self) -> Vec<Value> {
        let lists = self.node("!dx.resources").first().map_or(&[][..], |it| self.node(it));
        let resources = "tubs".chars().zip(lists).flat_map(|(letter, list)| {
            self.node(list).iter().map(move |resource| self.resource(letter, self.node(resource)))
        });
        resources.collect()
    }

    fn resource(&self, letter: char, operands: &[String]) -> Value {
        let name = Some(string(&operands[2])).filter(|name| !name.is_empty());
        let [space, register, count] = [3, 4, 5].map(|index| integer(&operands[index]));
        let mut resource = json!({
            "name": name,
            "register": register.map(|number| format!("{letter}{number}")),
            "space": space.unwrap_or(0),
            "count": count,
        });
        match letter {
            'b' => {
                resource["bytes"] = json!(integer(&operands[6]));
                let members = self.members(struct_in(&operands[1]));
                resource["members"] = match members.get(0) {
                    Some(first) if first["name"] == resource["name"] => first["members"].clone(),
                    _ => members,
                };
            }
            's' => resource["compares"] = json!(operands[6] == "i32 1"),
            _ => {
                resource["stride"] =
                    json!(self.tagged(operands.last().unwrap(), "i32 1").and_then(integer))
            }
        }
        resource
    }

    /// The names and offsets in a struct, or null if it has no annotation.
    fn members(&self, name: &str) -> Value {
        let lists = self.node("!dx.typeAnnotations").iter().map(|list| self.node(list));
        let mut pairs =
            lists.filter(|list| list[0] == "i32 0").flat_map(|list| list[1..].chunks(2));
        let Some(pair) = pairs.find(|pair| pair[0] == format!("{name} undef")) else {
            return Value::Null;
        };
        let member = |(field, annotation): (&String, &String)| {
            json!({
                "name": self.tagged(annotation, "i32 6").map(string),
                "offset": self.tagged(annotation, "i32 3").and_then(integer),
                "members": self.members(struct_in(field)),
            })
        };
        self.node(name).iter().zip(&self.node(&pair[1])[1..]).map(member).collect()
    }
}

/// Splits a list at the commas that are in no brackets or quotes.
fn split(list: &str) -> Vec<String> {
    let mut items = vec![String::new()];
    let mut depth = 0;
    let mut is_quoted = false;
    for c in list.chars() {
        match c {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        match c {
            ',' if depth == 0 && !is_quoted => items.push(String::new()),
            _ => items.last_mut().unwrap().push(c),
        }
    }
    items.iter().map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect()
}

/// `None` for -1, which stands for unbounded or unassigned.
fn integer(operand: &str) -> Option<u64> {
    operand.strip_prefix("i32 ")?.parse().ok()
}

fn string(operand: &str) -> &str {
    operand.trim_start_matches('!').trim_matches('"')
}

/// The first struct that a type names, past any arrays.
fn struct_in(text: &str) -> &str {
    let from_name = text.find('%').map_or("", |start| &text[start..]);
    from_name.split(['*', ']']).next().unwrap()
}

/// Ours, with only the keys that LLVM's listing gives.
fn comparable(ours: &Value, like: &Value) -> Value {
    match (ours, like) {
        (Value::Array(ours), Value::Array(like)) if ours.len() == like.len() => {
            ours.iter().zip(like).map(|(ours, like)| comparable(ours, like)).collect()
        }
        (Value::Object(_), Value::Object(like)) => {
            like.iter().map(|(key, like)| (key.clone(), comparable(&ours[key], like))).collect()
        }
        _ => ours.clone(),
    }
}

fn shaders_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        paths.flat_map(|path| if path.is_dir() { shaders_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "dxil")).collect()
}

#[test]
#[ignore = "needs llvm-dis-14"]
fn every_fixtures_resources_and_members_are_those_that_llvm_lists() {
    let mut resources = 0;
    let mut members = 0;
    for path in shaders_under(&fixture("shaders")) {
        let bytes = fs::read(&path).unwrap();
        let document = bindings(&bytes);
        let shaders = document["shaders"].as_array().unwrap().iter();
        let mut ours: Vec<&Value> =
            shaders.flat_map(|it| it["resources"].as_array().unwrap()).collect();
        for theirs in Listing::of(&bytes).resources() {
            let is_it = |it: &&Value| {
                ["name", "register", "space"].iter().all(|&key| it[key] == theirs[key])
            };
            let found = ours.iter().copied().find(is_it).unwrap_or(&Value::Null);
            assert_eq!(comparable(found, &theirs), theirs, "{}", path.display());
            ours.retain(|it| !is_it(it));
            resources += 1;
            members += theirs["members"].as_array().map_or(0, Vec::len);
        }
        assert_eq!(ours, [&Value::Null; 0], "{}", path.display());
    }
    assert!(resources > 150 && members > 40, "{resources} resources, {members} members");
}
