//! Names, sizes and members from DXIL's metadata, and `rootsig bindings`.

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use rootsig::container::Container;
use rootsig_dxil::psv::Psv;
use rootsig_dxil::{Bindings, ResourceType, Stage};
use serde_json::{Value, json};

use super::generate::check;
use super::write_bitcode::{Bits, Ir};
use super::{bindings, container, part, replace, rows, sample, shader, short};
use crate::support::Folder;

const OFFSET: u64 = 3;
const SCALAR: u64 = 7;
const UINT: u64 = 5;
const FLOAT: u64 = 9;

/// A compute shader with a buffer in b0, and this for its reflection.
fn with_stat(stat: &[u8]) -> Vec<u8> {
    let plain = shader(Stage::COMPUTE, &[(ResourceType::CBV, 0, 0, 0)]);
    container(&[(Psv::NAME, part(&plain, Psv::NAME).data), (*b"STAT", stat)])
}

fn read(bytes: &[u8]) -> Bindings {
    Bindings::of(&Container::parse(bytes).unwrap()).unwrap()
}

#[track_caller]
fn flaw(stat: &[u8]) -> String {
    let bindings = read(&with_stat(stat));
    assert_eq!(bindings.module.shaders[0].resources[0].register, Some(0));
    let flaw = bindings.flaws.first().expect("it has a flaw").to_string();
    assert!(flaw.contains("STAT, at byte offset"), "{flaw}");
    flaw
}

#[test]
fn a_shader_is_shown_with_its_names_and_members() {
    let expected = "\
pixel shader `main`
  b2  cbuffer                 Push     24 bytes
      +0   float3  direction
      +16  float2  scale
  s0  SamplerState            nearest
  s1  SamplerComparisonState  shadow
  t3  Texture2D               depth
  input   float2  UV         row 0.xy
  output  float4  SV_Target  row 0.xyzw
";
    let folder = Folder::new().with("in", sample("fits/pixel.dxil"));
    assert_eq!(folder.rootsig(&["bindings", "in"]).succeeds().text(), expected);

    let document = bindings(&sample("fits/pixel.dxil"));
    assert_eq!(document["format_version"], 1);
    let push = json!({
        "name": "Push", "register": "b2", "space": 0, "count": 1, "kind": "CBV", "type": "cbuffer",
        "bytes": 24,
        "members": [
            {"name": "direction", "offset": 0, "bytes": 12, "type": "float3"},
            {"name": "scale", "offset": 16, "bytes": 8, "type": "float2"},
        ],
    });
    assert_eq!(document["shaders"][0]["resources"][0], push);
}

#[test]
fn a_stripped_shader_keeps_its_sizes_and_sampler_kinds() {
    let resources = &bindings(&sample("fits/stripped.dxil"))["shaders"][0]["resources"];
    let column = |key: &str| {
        Value::from_iter(resources.as_array().unwrap().iter().map(|it| it[key].clone()))
    };
    assert_eq!(column("name"), json!([null, null, null, null]));
    assert_eq!(column("bytes"), json!([24, null, null, null]));
    assert_eq!(column("compares"), json!([null, false, true, null]));
}

#[test]
fn an_unbounded_array_has_no_count() {
    let array = &bindings(&sample("fits/bindless.dxil"))["shaders"][0]["resources"][0];
    assert_eq!(
        [&array["name"], &array["space"], &array["count"]],
        [&json!("all"), &json!(1), &json!(null)]
    );
}

#[test]
fn members_are_where_dxc_put_them_and_the_last_ends_the_buffer() {
    for case in rows("layouts/cases.jsonl") {
        let document = bindings(&sample(&format!("layouts/{}.dxil", case["id"].as_str().unwrap())));
        let buffer = &document["shaders"][0]["resources"][0];
        let members = buffer["members"].as_array().unwrap();
        let offsets = members.iter().map(|it| (it["name"].as_str().unwrap(), it["offset"].clone()));
        assert_eq!(Value::from_iter(offsets), case["members"]);
        let last = members.last().unwrap();
        assert_eq!(
            last["offset"].as_u64().unwrap() + last["bytes"].as_u64().unwrap(),
            case["bytes"]
        );
        assert_eq!(buffer["bytes"], case["bytes"]);
    }
}

#[test]
fn members_have_their_types_in_hlsl() {
    let types = |name: &str| {
        let buffer = &bindings(&sample(name))["shaders"][0]["resources"][0];
        assert_eq!(buffer["struct"], "Values");
        Value::from_iter(buffer["members"].as_array().unwrap().iter().map(|it| it["type"].clone()))
    };
    assert_eq!(
        types("layouts/buffer-0.dxil"),
        json!(["float3x2", "Inner[3]", "Inner", "float", "uint3", "row_major float4x4"])
    );
    assert_eq!(
        types("layouts/buffer-2.dxil"),
        json!(["float3x3", "bool", "float", "bool2[2]", "uint64_t3", "uint16_t2"])
    );
    assert_eq!(types("layouts/buffer-7.dxil")[6], "float1x2[2]");
}

#[test]
fn bit_fields_and_an_array_of_constant_buffers_are_read() {
    let mut ir = Ir::default();
    let word = ir.scalar();
    let flags = ir.structure("struct.Flags", &[word, word]);
    let buffer = ir.structure("Push", &[flags]);
    let array = ir.array(buffer, 4);
    let variable = ir.pointer(array);
    let bits = [("low", 3), ("high", 5)]
        .map(|(name, width)| ir.field(name, &[(SCALAR, UINT), (12, width)]));
    let storage = [ir.integer(OFFSET), ir.integer(0), ir.integer(11), ir.node(&bits)];
    let fields = vec![ir.node(&storage), ir.field("gain", &[(OFFSET, 4), (SCALAR, FLOAT)])];
    let whole = vec![ir.field("Push", &[(OFFSET, 0)])];
    let stat = ir.into_part(variable, 8, &[(flags, 8, fields), (buffer, 8, whole)]);
    assert_eq!(
        bindings(&with_stat(&stat))["shaders"][0]["resources"][0]["members"],
        json!([
            {"name": "low", "offset": 0, "bytes": 4, "type": "uint", "bits": 3},
            {"name": "high", "offset": 0, "bytes": 4, "type": "uint", "bits": 5},
            {"name": "gain", "offset": 4, "bytes": 4, "type": "float"},
        ])
    );
}

#[test]
fn a_struct_that_holds_itself_costs_only_the_members() {
    let mut ir = Ir::default();
    let itself = ir.next_type();
    ir.structure("Push", &[itself]);
    let fields = vec![ir.field("again", &[(OFFSET, 0)])];
    let stat = ir.into_part(itself, 16, &[(itself, 16, fields)]);
    assert!(flaw(&stat).contains("types nest past the limit of 32"));
    let buffer = &bindings(&with_stat(&stat))["shaders"][0]["resources"][0];
    assert_eq!([&buffer["name"], &buffer["bytes"]], [&json!("Push"), &json!(16)]);
}

#[test]
fn structs_that_double_at_each_level_meet_the_limit() {
    let mut ir = Ir::default();
    let mut inner = ir.scalar();
    let field = ir.field("half", &[(OFFSET, 0), (SCALAR, FLOAT)]);
    let mut structs = Vec::new();
    for _ in 0..30 {
        inner = ir.structure("Level", &[inner, inner]);
        structs.push((inner, 4, vec![field, field]));
    }
    assert!(flaw(&ir.into_part(inner, 4, &structs)).contains("times the container's size"));
}

#[test]
fn wild_counts_and_abbreviations_are_refused() {
    const DEFINE: u64 = 2;
    let module = |write: &dyn Fn(&mut Bits) -> &mut Bits| {
        let mut bits = Bits::default();
        write(&mut bits);
        flaw(&bits.into_part())
    };
    let endless_record = module(&|bits| bits.item(3).variable(1, 6).variable(1 << 40, 6));
    let endless_abbreviation = module(&|bits| bits.item(DEFINE).variable(u64::MAX, 5));
    // A literal code, and then an array whose elements are literals and so take no bits.
    let endless_array = module(&|bits| {
        bits.item(DEFINE).variable(3, 5).fixed(1, 1).variable(1, 8).fixed(3 << 1, 4);
        bits.fixed(1, 1).variable(0, 8).item(4).variable(u32::MAX.into(), 6)
    });
    // A thousand literals for each four bits.
    let multiplying = module(&|bits| {
        bits.item(DEFINE).variable(1000, 5);
        (0..1000).fold(&mut *bits, |bits, _| bits.fixed(1, 1).variable(1, 8));
        (0..1000).fold(bits, |bits, _| bits.item(4))
    });
    for flaw in [endless_record, endless_abbreviation, endless_array, multiplying] {
        assert!(flaw.contains("the records exceed the limit"), "{flaw}");
    }
    let wide = module(&|bits| bits.item(DEFINE).variable(1, 5).fixed(1 << 1, 4).variable(65, 5));
    assert!(wide.contains("with 65 bits"), "{wide}");
    assert!(module(&|bits| bits.item(9)).contains("abbreviation 9 is not defined"));
}

#[test]
fn deep_blocks_are_passed_over() {
    let nested = (0..2000).fold(Bits::default(), |inner, _| {
        let mut outer = Bits::default();
        outer.block(15, inner);
        outer
    });
    assert!(flaw(&nested.into_part()).contains("no named metadata"));
}

#[test]
fn every_truncation_of_the_reflection_is_a_flaw() {
    let pixel = sample("fits/pixel.dxil");
    let stat = part(&pixel, *b"STAT").data;
    for length in 0..stat.len() {
        flaw(&stat[..length]);
    }
}

#[test]
fn unreadable_reflection_costs_names_and_never_a_verdict() {
    let pixel = sample("fits/pixel.dxil");
    let cut = replace(&pixel, *b"STAT", &part(&pixel, *b"STAT").data[..100]);
    let folder = Folder::new().with("in", cut);
    let tables = "DescriptorTable(SRV(t3)), DescriptorTable(Sampler(s0, numDescriptors = 2))";
    let verify = |first: &str| {
        short(&folder, &["verify", "in", "-s", &format!("{first}, {tables}"), "--deny", "warnings"])
    };
    verify("CBV(b2)").succeeds().says("warning[unreadable-reflection]: STAT, at byte offset");
    verify("CBV(b1)").exits(1).says("uses b2 in space 0 (cbuffer)");
    // The program still has the size.
    verify("RootConstants(num32BitConstants = 1, b2)").exits(1).says("has 24 bytes");
    short(&folder, &["bindings", "in"]).succeeds().says("unreadable-reflection");
    let run = short(&folder, &["inspect", "in"]).exits(1).says("error[malformed]: STAT, at byte");
    assert!(run.text().contains("b2  cbuffer"), "{}", run.text());
    assert_eq!(
        short(&folder, &["strip", "in", "-o", "out"]).succeeds().stderr.matches("STAT").count(),
        0
    );
}

#[test]
fn mutated_reflection_never_changes_the_registers() {
    let original = sample("layouts/buffer-0.dxil");
    let registers = |bytes: &[u8]| {
        let module = read(bytes).module;
        drop((module.to_text(), module.to_json()));
        module.shaders[0].resources.iter().map(|it| it.registers()).collect::<Vec<_>>()
    };
    let expected = registers(&original);
    check(400, vec((any::<Index>(), 0..8), 1..4), |flips| {
        let mut stat = part(&original, *b"STAT").data.to_vec();
        flips.into_iter().for_each(|(at, bit)| *at.get_mut(&mut stat) ^= 1_u8 << bit);
        assert_eq!(registers(&replace(&original, *b"STAT", &stat)), expected);
    });
}
