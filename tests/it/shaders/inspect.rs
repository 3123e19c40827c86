//! `rootsig inspect` and `assemble`

use rootsig::container::{Container, Digest};
use rootsig_dxil::io::{Entry, IoSignature, Layout};
use rootsig_dxil::psv::{Element, Psv, StageInfo};
use serde_json::{Value, json};

use super::{PIPELINE, container, embed, part, replace, sample, samples, short};
use crate::support::{Folder, Run};

fn inspect(bytes: &[u8]) -> Value {
    Folder::new()
        .with("in", bytes)
        .rootsig(&["inspect", "in", "--format", "json"])
        .succeeds()
        .json()
}

fn assemble(document: &Value, flags: &[&str]) -> Run {
    let folder = Folder::new().with("in.json", format!("{document:#}"));
    short(&folder, &[&["assemble", "in.json"], flags].concat())
}

fn named<'a>(document: &'a mut Value, name: &str) -> &'a mut Value {
    document["parts"].as_array_mut().unwrap().iter_mut().find(|it| it["name"] == name).unwrap()
}

#[test]
fn a_shader_is_shown_to_a_person() {
    let folder = Folder::new().with("in", embed(&sample("pipeline-ps.dxil"), "CBV(b0)"));
    let expected = "\
Digest: valid
Stage: pixel
Entry: pixel

Parts
  SFI0  8 bytes     feature flags
  ISG1  96 bytes    inputs
  OSG1  52 bytes    outputs
  PSV0  276 bytes   pipeline state validation
  STAT  1908 bytes  reflection
  HASH  20 bytes    program hash
  DXIL  2012 bytes  program
  RTS0  48 bytes    root signature

Bindings (PSV0 version 4)
  b0     cbuffer       Frame       64 bytes
      +0  float4x4  transform
  b1     cbuffer       Material    16 bytes
      +0  float4  tint
  s0     SamplerState  linearWrap
  t1-t3  Texture2D     maps

Inputs
  row 0.xyzw  SV_Position  float32
  row 1.xy    TEXCOORD     float32

Outputs
  row 0.xyzw  SV_Target  float32

Root signature (version 1.1)
  CBV(b0)
";
    assert_eq!(folder.rootsig(&["inspect", "in"]).succeeds().text(), expected);
}

#[test]
fn each_digest_is_named() {
    for (byte, name) in [(0, "unsigned"), (1, "bypass"), (2, "preview-bypass"), (3, "wrong")] {
        let mut bytes = sample("pipeline-ps.dxil");
        bytes[4..20].fill(byte);
        assert_eq!(inspect(&bytes)["digest"], name);
        let run = Folder::new().with("in", bytes).rootsig(&["inspect", "in"]).succeeds();
        assert!(run.text().starts_with(&format!("Digest: {name}")), "{}", run.text());
    }
}

#[test]
fn every_sample_assembles_to_itself_and_is_signed_only_on_request() {
    for name in ["heap-indexed", "library", "pipeline-ps", "pipeline-vs", "unsigned-ps"] {
        let original = sample(&format!("{name}.dxil"));
        let (document, parsed) = (inspect(&original), Container::parse(&original).unwrap());
        let unsigned = assemble(&document, &[]).succeeds().stdout;
        assert_eq!((&unsigned[4..20], &unsigned[20..]), (&[0; 16][..], &original[20..]));
        assert_eq!(
            assemble(&document, &["--sign"]).succeeds().stdout,
            parsed.to_bytes(Digest::Valid)
        );
    }
}

#[test]
fn edits_to_the_json_reach_the_container() {
    let mut document = inspect(&embed(&sample("pipeline-vs.dxil"), PIPELINE));
    named(&mut document, "PSV0")["psv"]["resources"][0]["space"] = json!(7);
    named(&mut document, "ISG1")["signature"]["entries"][1]["semantic"] = json!("A_LONGER_NAME");
    let folder = Folder::new().with("out", assemble(&document, &[]).succeeds().stdout);
    short(&folder, &["verify", "out"]).exits(1).says("uses b0 in space 7");
    assert!(folder.rootsig(&["inspect", "out"]).text().contains("row 1.xy  A_LONGER_NAME"));

    named(&mut document, "RTS0")["root_signature"]["elements"][1]["space"] = json!(7);
    folder.write("out", assemble(&document, &[]).succeeds().stdout);
    folder.rootsig(&["verify", "out"]).succeeds();
}

#[test]
fn a_stored_document_of_format_1_keeps_assembling() {
    let folder = Folder::new().with("in.json", sample("format-1.json"));
    let assembled = folder.rootsig(&["assemble", "in.json", "--sign"]).succeeds().stdout;
    assert_eq!(assembled, embed(&sample("packing/hs-15.dxil"), "RootFlags(0), CBV(b0)"));
}

#[test]
fn every_psv_version_gives_the_same_bindings() {
    let folder = samples();
    let inferred = folder.rootsig(&["infer", "ps.dxil"]).succeeds().stdout;
    let mut document = inspect(&sample("pipeline-ps.dxil"));
    let mut record_sizes = Vec::new();
    for (version, tail) in [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (4, 8)] {
        let psv = &mut named(&mut document, "PSV0")["psv"];
        (psv["version"], psv["unknown_tail"]) = (json!(version), json!(vec![9; tail]));
        let bytes = assemble(&document, &[]).succeeds().stdout;
        record_sizes.push(part(&bytes, Psv::NAME).data[0]);
        let mut again = inspect(&bytes);
        assert_eq!(named(&mut again, "PSV0")["psv"]["version"], version);
        assert_eq!(assemble(&again, &[]).succeeds().stdout, bytes);
        folder.write("out", bytes);
        assert_eq!(folder.rootsig(&["infer", "out"]).succeeds().stdout, inferred);
    }
    assert_eq!(record_sizes, [24, 36, 48, 52, 56, 64]);
}

#[test]
fn llvms_layout_is_recorded_as_llvms() {
    // Only the place of the empty name tells these strings from DXC's.
    let mut psv = Psv::new(StageInfo::Vertex { output_position_present: 1 });
    (psv.layout, psv.entry_name, psv.output) =
        (Layout::Llvm, "main".to_owned(), vec![Element::default()]);
    let mut outputs = IoSignature::default();
    outputs.entries.push(Entry::new("A", 0, 1));
    for unpadded in [false, true] {
        outputs.unpadded = unpadded;
        let parts = [
            (IoSignature::OUTPUT, &outputs.write().unwrap()[..]),
            (Psv::NAME, &psv.write().unwrap()[..]),
        ];
        let document = inspect(&container(&parts));
        assert_eq!(document["parts"][0]["signature"]["layout"], "llvm");
        assert_eq!(document["parts"][1]["psv"]["layout"], "llvm");
        assert_eq!(assemble(&document, &[]).succeeds().stdout, container(&parts));
    }
}

#[test]
fn a_part_that_would_not_be_written_the_same_is_carried_as_bytes() {
    let original = sample("pipeline-ps.dxil");
    let longer =
        replace(&original, Psv::NAME, &[part(&original, Psv::NAME).data, b"more"].concat());
    let mut document = inspect(&longer);
    assert!(named(&mut document, "PSV0")["bytes"].is_string());
    assert_eq!(assemble(&document, &[]).succeeds().stdout, longer);
}

#[test]
fn bytes_outside_the_parts_warn() {
    let folder = Folder::new().with("in", [&sample("pipeline-ps.dxil")[..], b"more"].concat());
    short(&folder, &["inspect", "in", "--format", "json"]).succeeds().says("outside its parts");
}

#[test]
fn a_bad_document_is_refused_with_its_place() {
    let psv = |fields: Value| json!({"name": "PSV0", "psv": fields});
    for (part, text) in [
        (json!({"name": "TOOLONG", "bytes": ""}), "four characters"),
        (json!({"name": "DXIL", "bytes": "?"}), "not Base64"),
        (json!({"name": "DXIL"}), "just one of"),
        (json!({"name": "ISG1", "psv": {}}), "`psv` (for PSV0)"),
        (psv(json!({"verison": 1})), "`verison`"),
        (psv(json!({"version": 5})), "the newest is 4"),
        (psv(json!({"version": 3, "unknown_tail": [0, 0, 0, 0]})), "a later one"),
        (psv(json!({"resources": [{"type": "cvb"}]})), "`cvb`"),
        (psv(json!({"resources": [{"first": 2, "last": 1}]})), "past its `last`"),
        (psv(json!({"version": 1, "input": [{"name": "UV", "cols": 5}]})), "in `UV`, `cols` is 5"),
        (
            psv(json!({"version": 1, "input_vectors": 1, "output_vectors": [1, 0, 0, 0]})),
            "call for 4",
        ),
    ] {
        let document = format!("{{\"parts\": [\n{part}]}}");
        let run = short(&Folder::new().with("in.json", document), &["assemble", "in.json"]);
        assert_eq!(run.exits(1).says("in.json:2:").says(text).text(), "");
    }
    assemble(&json!({"format_version": 2, "new": 0}), &[]).exits(1).says("format version is 2");
}
