//! FXC's shaders.

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use rootsig::container::{Container, Digest};
use rootsig_dxil::{Bindings, Summary};
use serde_json::json;

use super::generate::check;
use super::write_fxc::{Rdef, SAMPLER, instruction, program, shader};
use super::{bindings, sample, short};
use crate::support::{Folder, compile, fixture};

const FITTING: &str = "RootConstants(num32BitConstants = 22, b1), DescriptorTable(SRV(t2)), \
    StaticSampler(s3, filter = FILTER_COMPARISON_ANISOTROPIC)";

fn compiled(name: &str) -> Vec<u8> {
    sample(&format!("fxc/{name}.dxbc"))
}

/// A pixel shader with a buffer of 6 rows in b1, a texture in t2 and a sampler in s3.
fn lit(model: &str) -> Vec<u8> {
    compiled(&format!("lit.ps_{model}"))
}

fn part(shader: &[u8], name: &[u8; 4]) -> Vec<u8> {
    Container::parse(shader).unwrap().part(*name).unwrap().data.to_vec()
}

fn stripped(shader: &[u8]) -> Vec<u8> {
    let mut container = Container::parse(shader).unwrap();
    container.parts.retain(|part| part.name != *b"RDEF");
    container.to_bytes(Digest::Valid)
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
  input   float4  SV_Position  row 0.xyzw
  input   uint    ROW          row 1.x
  output  float4  SV_Target    row 0.xyzw
";
    for model in ["4_0", "4_1", "5_0", "5_1"] {
        assert_eq!(text(&lit(model)), expected, "{model}");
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
  input   float4  SV_Position  row 0.xyzw
  input   uint    ROW          row 1.x
  output  float4  SV_Target    row 0.xyzw
";
    for model in ["4_0", "5_1"] {
        let stripped = stripped(&lit(model));
        assert_eq!(text(&stripped), expected);
        let folder = Folder::new().with("in", stripped);
        let verify = |count| short(&folder, &["verify", "in", "-s", &FITTING.replace("22", count)]);
        assert!(!verify("21").succeeds().stderr.contains("warning"));
        verify("20").succeeds().says("it needs at least `num32BitConstants = 21`");
    }
}

#[test]
fn model_5_1_has_spaces_and_ranges() {
    let expected = "\
compute shader
  s0-s1 in space 5         SamplerState
  t0                       Texture2D
  t4-unbounded in space 2  ByteAddressBuffer
  u0 in space 1            RWStructuredBuffer  stride 12
  u1-u3 in space 7         RWTexture3D
";
    assert_eq!(text(&stripped(&compiled("ranges.cs_5_1"))), expected);
}

#[test]
fn an_array_of_constant_buffers_has_the_members_of_one() {
    let buffer = &bindings(&compiled("lights.ps_5_1"))["shaders"][0]["resources"][0];
    assert_eq!([&buffer["count"], &buffer["bytes"]], [4, 28]);
    assert_eq!([&buffer["struct"], &buffer["members"][1]["name"]], ["Light", "direction"]);
}

#[test]
fn before_5_1_only_the_used_elements_of_an_array_need_binding() {
    let named = compiled("planes.ps_4_0");
    let array = &bindings(&named)["shaders"][0]["resources"][0];
    assert_eq!(
        [&array["register"], &array["used_registers"]],
        [&json!("t0"), &json!(["t1", "t3"])]
    );
    for bytes in [named.clone(), stripped(&named)] {
        let folder = Folder::new().with("in", bytes);
        short(&folder, &["verify", "in", "-s", "DescriptorTable(SRV(t3), SRV(t1))"]).succeeds();
        short(&folder, &["verify", "in", "-s", "DescriptorTable(SRV(t1))"]).exits(1).says("t3 in");
    }
    let inferred = Folder::new().with("in", named).rootsig(&["infer", "in"]).succeeds();
    assert!(inferred.text().contains("SRV(t0, numDescriptors = 4)"), "{}", inferred.text());
}

#[test]
fn a_counter_is_found_by_its_flag_or_by_the_instruction_that_appends() {
    for (entry, status) in [("store", 0), ("count", 1), ("append", 1)] {
        let shader = compiled(&format!("counters-{entry}.cs_5_0"));
        let folder = Folder::new().with("in", stripped(&shader));
        let run = short(&folder, &["verify", "in", "-s", "UAV(u1)"]).exits(status);
        assert_eq!(run.stderr.contains("with a counter"), status == 1);
    }
}

#[test]
fn a_vertex_shader_with_an_input_needs_the_input_assembler() {
    let folder = Folder::new()
        .with("buffered", compiled("inputs-buffered.vs_4_0"))
        .with("generated", compiled("inputs-generated.vs_4_0"));
    let infer = |shader| folder.rootsig(&["infer", shader]).succeeds();
    assert_eq!(infer("buffered").text(), "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)\n");
    assert_eq!(infer("generated").text(), "RootFlags(0)\n");
    let shown = folder.rootsig(&["inspect", "buffered"]).succeeds();
    for text in ["Stage: vertex\nShader model: 4.0\n", "Inputs\n  row 0.xyzw  POS  float32"] {
        assert!(shown.text().contains(text), "{}", shown.text());
    }
}

#[test]
fn a_signature_goes_after_private_data_as_in_fxc() {
    let folder =
        Folder::new().with("in", lit("5_1")).with("notes", "notes").with("rs.rootsig", FITTING);
    folder.rootsig(&["fxc", "/dumpbin", "in", "/setprivate", "notes", "/Fo", "in"]).succeeds();
    let attached = folder.rootsig(&["attach", "in", "-s", FITTING, "--compat", "dxc"]).succeeds();
    assert_eq!(attached.stdout, compiled("private"));
    folder
        .rootsig(&["fxc", "/dumpbin", "in", "/setrootsignature", "rs.rootsig", "/Fo", "in"])
        .succeeds();
    assert_eq!(folder.read("in"), compiled("private"));
    folder.rootsig(&["verify", "in"]).succeeds();
}

#[test]
fn a_signature_is_verified_attached_extracted_and_stripped_in_every_mode() {
    let original = lit("5_1");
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
    let code = part(&lit("5_1"), b"SHEX");
    for length in 0..code.len() {
        let error = read(&shader(&code[..length], None)).unwrap_err();
        assert!(error.to_string().contains("SHEX, at byte offset"), "{error}");
    }
    let rdef = part(&lit("5_1"), b"RDEF");
    let stripped = read(&shader(&code, None)).unwrap().module;
    let whole = read(&shader(&code, Some(&rdef))).unwrap().module;
    for length in 0..rdef.len() {
        let bindings = read(&shader(&code, Some(&rdef[..length]))).unwrap();
        assert!(bindings.flaws.iter().all(|it| it.to_string().contains("RDEF, at byte offset")));
        // Its end, such as the compiler's name, is not read.
        assert_eq!(&bindings.module, if bindings.flaws.is_empty() { &whole } else { &stripped });
    }
}

#[test]
fn an_inconsistent_program_is_an_error() {
    for (model, code, problem) in [
        (0x51, vec![0, 0], "an instruction's length is 0"),
        (0x51, vec![53, 1000], "cut short in an instruction"),
        (0x51, instruction(SAMPLER, &[1 << 20, 0]), "cut short in a range's first register"),
        (0x51, instruction(SAMPLER, &[3 << 20, 0, 2, 1, 0]), "run backwards"),
        (0x60, vec![], "the shader model is 6.0"),
    ] {
        let error = read(&shader(&program(model, &code), None)).unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
    }
}

#[test]
fn types_that_hold_themselves_or_multiply_meet_a_limit() {
    let flaw = |build: &dyn Fn(&mut Rdef) -> u32| {
        let mut rdef = Rdef::new();
        let outermost = build(&mut rdef);
        let code = part(&lit("5_0"), b"SHEX");
        read(&shader(&code, Some(&rdef.finish(outermost)))).unwrap().flaws[0].to_string()
    };
    let endless = flaw(&|rdef| rdef.structure(&[rdef.next_offset()]));
    assert!(endless.contains("nest past the limit"), "{endless}");
    let doubling = flaw(&|rdef| {
        let float = rdef.float();
        (0..30).fold(float, |half, _| rdef.structure(&[half, half]))
    });
    assert!(doubling.contains("times the container's size"), "{doubling}");
}

#[test]
fn a_mutated_shader_never_panics() {
    for model in ["4_0", "5_1"] {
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
