//! Source against what DXC and FXC recorded when they compiled it.

use std::collections::BTreeMap;
use std::fs;

use rootsig::diagnostic::Source;
use rootsig_hlsl::{Disk, Finder, Options};
use rootsig_shader::{MatrixOrder, Member, Resource};
use serde_json::{Value, json};

use crate::support::fixture;

fn resources(case: &Value) -> Vec<Resource> {
    let arguments = case["arguments"].as_str().unwrap();
    let mut options = Options::default();
    options.profile = case["profile"].as_str().unwrap().parse().ok();
    options.matrix_order = arguments.contains("-Zpr").then_some(MatrixOrder::RowMajor);
    options.enables_16_bit_types = arguments.contains("-enable-16bit-types");
    options.reserves_unused_registers = arguments.contains("-flegacy-resource-reservation");
    let source = Source::new("a.hlsl", case["source"].as_str().unwrap());
    let bindings = Finder::new(Disk).preprocess(&source, &options).functions(&["main"]).unwrap();
    bindings.module.shaders[0].resources.iter().map(|it| Resource::clone(it)).collect()
}

fn offsets(members: &[Member], prefix: &str, into: &mut BTreeMap<String, u32>) {
    for member in members {
        let name = format!("{prefix}{}", member.name);
        offsets(member.data_type.members(), &format!("{name}."), into);
        into.insert(name, member.offset);
    }
}

#[test]
fn source_gives_the_registers_offsets_and_strides_that_the_compilers_do() {
    for line in fs::read_to_string(fixture("sources/reflected.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let read = resources(&case);
        for recorded in case["resources"].as_array().unwrap() {
            let context = format!("{}: {recorded}", case["id"]);
            let (letter, number) = recorded["register"].as_str().unwrap().split_at(1);
            let number: u32 = number.parse().unwrap();
            let holds = |it: &&Resource| {
                let first = it.registers().map(|it| it.first);
                letter.starts_with(it.kind.letter())
                    && recorded["space"] == it.space
                    && it
                        .used_registers
                        .as_ref()
                        .map_or(first == Some(number), |it| it.contains(&number))
            };
            let resource = read.iter().find(holds).expect(&context);
            let name = resource.name.as_deref().unwrap();
            assert!(recorded["name"].as_str().unwrap().starts_with(name), "{context}");
            assert_eq!(json!(resource.stride), recorded["stride"], "{context}");
            let Some(members) = recorded["members"].as_object() else { continue };
            assert_eq!(json!(resource.buffer.bytes), recorded["bytes"], "{context}");
            let mut all = BTreeMap::new();
            offsets(&resource.buffer.members, "", &mut all);
            for (name, offset) in members {
                assert_eq!(json!(all.get(name)), *offset, "{name} in {context}");
            }
        }
    }
}
