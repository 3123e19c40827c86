//! FXC's shaders.

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use rootsig::container::{Container, Digest};
use rootsig_dxil::{Bindings, Summary};
use serde_json::json;

use super::generate::check;
use super::write_fxc::{self as fxc, Model, Rdef, instruction, program, range, shader, single};
use super::{bindings, container, short};
use crate::support::{Folder, compile, fixture};

const FLOAT4: u32 = 0x5555;
const FITTING: &str = "RootConstants(num32BitConstants = 22, b1), DescriptorTable(SRV(t2)), \
    StaticSampler(s3, filter = FILTER_COMPARISON_ANISOTROPIC)";

/// A pixel shader's program, with a buffer of 6 rows in b1, a texture in t2 and a sampler in s3.
fn lit_program(model: Model) -> Vec<u8> {
    let declare = |opcode, register, more: &[u32]| match model {
        0x51 => range(opcode, 0, [register, register, 0], more),
        _ => single(opcode, register, more),
    };
    // An immediate constant buffer, whose words could be taken for a declaration.
    let data = [&[53 | 3 << 11, 6], &single(fxc::TEXTURE_2D, 9, &[FLOAT4])[..]].concat();
    let code = [
        data,
        declare(fxc::CBUFFER, 1, &[6]),
        declare(fxc::COMPARISON_SAMPLER, 3, &[]),
        declare(fxc::TEXTURE_2D, 2, &[FLOAT4]),
        instruction(62, &[]),
    ];
    program(fxc::PIXEL, model, &code)
}

fn lit_rdef(model: Model) -> Vec<u8> {
    let mut rdef = Rdef::new(model);
    let [matrix, pairs] = [[3, 4, 4, 0], [1, 1, 2, 2]].map(|it| rdef.floats(it));
    rdef.buffer("Frame", &[("view", matrix, 0, 64), ("taps", pairs, 64, 24)]);
    rdef.binding("shadow", 3, [3, 1, 0]).binding("depth", 2, [2, 1, 0]).binding(
        "Frame",
        0,
        [1, 1, 0],
    );
    rdef.finish()
}

fn lit(model: Model) -> Vec<u8> {
    shader(&lit_program(model), Some(&lit_rdef(model)))
}

fn text(bytes: &[u8]) -> String {
    Folder::new().with("in", bytes).rootsig(&["bindings", "in"]).succeeds().text().to_owned()
}

#[test]
fn every_model_gives_names_sizes_and_members() {
    let expected = "\
pixel shader
  b1  cbuffer                 Frame   88 bytes
      +0   float4x4   view
      +64  float2[2]  taps
  s3  SamplerComparisonState  shadow
  t2  Texture2D               depth
";
    for model in [0x40, 0x41, 0x50, 0x51] {
        assert_eq!(text(&lit(model)), expected, "{model:x}");
    }
}

#[test]
fn a_shader_from_wines_compiler_is_read() {
    let expected = "\
compute shader
  b0  cbuffer   Pass    16 bytes
      +0  float4  bias
  t0  Buffer    source
  u0  RWBuffer  target
";
    assert_eq!(text(&std::fs::read(fixture("direct3d/add.dxbc")).unwrap()), expected);
}

#[test]
fn a_stripped_shader_gives_registers_kinds_and_a_least_size() {
    let expected = "\
pixel shader
  b1  cbuffer                 at least 84 bytes
  s3  SamplerComparisonState
  t2  Texture2D
";
    for model in [0x40, 0x51] {
        let stripped = shader(&lit_program(model), None);
        assert_eq!(text(&stripped), expected);
        let folder = Folder::new().with("in", stripped);
        let verify = |count| short(&folder, &["verify", "in", "-s", &FITTING.replace("22", count)]);
        assert!(!verify("21").succeeds().stderr.contains("warning"));
        verify("20").succeeds().says("it needs at least `num32BitConstants = 21`");
    }
}

#[test]
fn model_5_1_has_spaces_and_ranges() {
    let code = [
        range(fxc::RAW, 0, [4, u32::MAX, 2], &[]),
        range(fxc::RW_TEXTURE_3D, 0, [1, 3, 7], &[FLOAT4]),
        range(fxc::RW_STRUCTURED, 1, [0, 0, 1], &[12]),
        range(fxc::SAMPLER, 0, [0, 1, 5], &[]),
    ];
    let expected = "\
compute shader
  t4-unbounded in space 2  ByteAddressBuffer
  u1-u3 in space 7         RWTexture3D
  u0 in space 1            RWStructuredBuffer  stride 12
  s0-s1 in space 5         SamplerState
";
    assert_eq!(text(&shader(&program(fxc::COMPUTE, 0x51, &code), None)), expected);
}

#[test]
fn an_array_of_constant_buffers_has_the_members_of_one() {
    let mut rdef = Rdef::new(0x51);
    let float3 = rdef.floats([1, 1, 3, 0]);
    let lights = rdef.structure("Light", 4, &[("colour", float3, 0), ("direction", float3, 16)]);
    rdef.buffer("lights", &[("lights", lights, 0, 124)]).binding("lights", 0, [0, 4, 0]);
    let code = program(fxc::PIXEL, 0x51, &[range(fxc::CBUFFER, 0, [0, 3, 0], &[2])]);
    let buffer = &bindings(&shader(&code, Some(&rdef.finish())))["shaders"][0]["resources"][0];
    assert_eq!([&buffer["count"], &buffer["bytes"]], [4, 28]);
    assert_eq!([&buffer["struct"], &buffer["members"][1]["name"]], ["Light", "direction"]);
}

#[test]
fn before_5_1_only_the_used_elements_of_an_array_need_binding() {
    let mut rdef = Rdef::new(0x50);
    rdef.binding("planes", 2, [0, 4, 0]);
    let code = [1, 3].map(|register| single(fxc::TEXTURE_2D, register, &[FLOAT4]));
    let code = program(fxc::PIXEL, 0x50, &code);
    let named = shader(&code, Some(&rdef.finish()));
    let array = &bindings(&named)["shaders"][0]["resources"][0];
    assert_eq!(
        [&array["register"], &array["used_registers"]],
        [&json!("t0"), &json!(["t1", "t3"])]
    );
    for bytes in [named.clone(), shader(&code, None)] {
        let folder = Folder::new().with("in", bytes);
        short(&folder, &["verify", "in", "-s", "DescriptorTable(SRV(t3), SRV(t1))"]).succeeds();
        short(&folder, &["verify", "in", "-s", "DescriptorTable(SRV(t1))"]).exits(1).says("t3 in");
    }
    let inferred = Folder::new().with("in", named).rootsig(&["infer", "in"]).succeeds();
    assert!(inferred.text().contains("SRV(t0, numDescriptors = 4)"), "{}", inferred.text());
}

#[test]
fn a_counter_is_found_by_its_flag_or_by_the_instruction_that_appends() {
    let declare = |flags: u32| single(fxc::RW_STRUCTURED | flags, 1, &[4]);
    // `imm_atomic_alloc x0[r1.x + 2].x, u1`
    let append = instruction(178, &[2 << 20 | 3 << 25, 0, 2, 1 << 20, 1, 1 << 20, 1]);
    for (code, status) in
        [(vec![declare(0)], 0), (vec![declare(1 << 23)], 1), (vec![declare(0), append], 1)]
    {
        let folder = Folder::new().with("in", shader(&program(fxc::COMPUTE, 0x50, &code), None));
        let run = short(&folder, &["verify", "in", "-s", "UAV(u1)"]).exits(status);
        assert_eq!(run.stderr.contains("with a counter"), status == 1);
    }
}

#[test]
fn a_vertex_shader_with_an_input_needs_the_input_assembler() {
    for (system_value, expected) in
        [(0, "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)\n"), (6, "RootFlags(0)\n")]
    {
        let inputs =
            [fxc::words(&[1, 8, 32, 0, system_value, 3, 0, 0xF]), b"POS\0".to_vec()].concat();
        let parts = [(*b"ISGN", &inputs[..]), (*b"SHDR", &program(fxc::VERTEX, 0x40, &[]))];
        let folder = Folder::new().with("in", container(&parts));
        assert_eq!(folder.rootsig(&["infer", "in"]).succeeds().text(), expected);
        let shown = folder.rootsig(&["inspect", "in"]).succeeds();
        for text in ["Stage: vertex\nShader model: 4.0\n", "Inputs\n  row 0.xyzw  POS  float32"] {
            assert!(shown.text().contains(text), "{}", shown.text());
        }
    }
}

#[test]
fn a_signature_is_verified_attached_extracted_and_stripped_in_every_mode() {
    let original = Container::parse(&lit(0x51)).unwrap().to_bytes(Digest::Valid);
    let folder = Folder::new().with("in", &original).with("rs.bin", compile(FITTING).container());
    short(&folder, &["attach", "in", "-s", "CBV(b1)", "-o", "out"]).exits(1).says("`depth`");
    folder.rootsig(&["attach", "in", "--signature", "rs.bin", "-o", "out"]).succeeds();
    assert_eq!(Container::parse(&folder.read("out")).unwrap().digest(), Digest::Valid);
    assert_eq!(short(&folder, &["verify", "out"]).succeeds().stderr.matches("warning").count(), 0);
    assert_eq!(folder.rootsig(&["extract", "out"]).succeeds().stdout, folder.read("rs.bin"));
    assert_eq!(folder.rootsig(&["strip", "out"]).succeeds().stdout, original);

    folder
        .rootsig(&["dxc", "/dumpbin", "in", "/setrootsignature", "rs.bin", "/Fo", "set"])
        .succeeds();
    assert_eq!(folder.read("set"), folder.read("out"));
    folder.write("other.bin", compile("CBV(b0)").container());
    folder
        .rootsig(&["dxc", "/dumpbin", "in", "/verifyrootsignature", "other.bin"])
        .exits(1)
        .says("`Frame`");
}

fn read(bytes: &[u8]) -> Result<Bindings, rootsig::Error> {
    Bindings::of(&Container::parse(bytes).unwrap())
}

#[test]
fn a_cut_program_is_an_error_and_cut_reflection_a_flaw() {
    let code = lit_program(0x51);
    for length in 0..code.len() {
        let error = read(&shader(&code[..length], None)).unwrap_err();
        assert!(error.to_string().contains("SHEX, at byte offset"), "{error}");
    }
    let rdef = lit_rdef(0x51);
    let stripped = read(&shader(&code, None)).unwrap().module;
    for length in 0..rdef.len() {
        let bindings = read(&shader(&code, Some(&rdef[..length]))).unwrap();
        assert!(bindings.flaws[0].to_string().contains("RDEF, at byte offset"));
        assert_eq!(bindings.module, stripped);
    }
}

#[test]
fn an_inconsistent_program_is_an_error() {
    for (model, code, problem) in [
        (0x51, vec![0, 0], "an instruction's length is 0"),
        (0x51, vec![53, 1000], "cut short in an instruction"),
        (0x51, single(fxc::SAMPLER, 0, &[]), "cut short in a range's first register"),
        (0x51, range(fxc::SAMPLER, 0, [2, 1, 0], &[]), "run backwards"),
        (0x60, vec![], "the shader model is 6.0"),
    ] {
        let error = read(&shader(&program(fxc::PIXEL, model, &[code]), None)).unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
    }
}

#[test]
fn types_that_hold_themselves_or_multiply_meet_a_limit() {
    let flaw = |build: &dyn Fn(&mut Rdef) -> u32| {
        let mut rdef = Rdef::new(0x50);
        let outermost = build(&mut rdef);
        rdef.buffer("Frame", &[("all", outermost, 0, 4)]);
        read(&shader(&lit_program(0x50), Some(&rdef.finish()))).unwrap().flaws[0].to_string()
    };
    let endless = flaw(&|rdef| rdef.structure("Loop", 0, &[("again", rdef.next_offset(), 0)]));
    assert!(endless.contains("nest past the limit"), "{endless}");
    let doubling = flaw(&|rdef| {
        let float = rdef.floats([0, 1, 1, 0]);
        (0..30).fold(float, |half, _| rdef.structure("Level", 0, &[("a", half, 0), ("b", half, 0)]))
    });
    assert!(doubling.contains("times the container's size"), "{doubling}");
}

#[test]
fn a_mutated_shader_never_panics() {
    for model in [0x40, 0x51] {
        check(500, vec((any::<Index>(), any::<u8>()), 1..4), |mutations| {
            let mut bytes = lit(model);
            mutations.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
            match Container::parse(&bytes).and_then(|it| Summary::of(&it)) {
                Ok(summary) => assert!(summary.to_string().starts_with("Digest")),
                Err(error) => assert!(error.to_string().contains("at byte offset"), "{error}"),
            }
        });
    }
}
