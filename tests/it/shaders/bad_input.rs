//! Containers that are cut, inconsistent, or of a kind that cannot be verified.

use rootsig_dxil::io::IoSignature;
use rootsig_dxil::psv::Psv;
use rootsig_dxil::{ResourceType, Stage};

use super::{PIPELINE, container, part, replace, sample, shader, short};
use crate::support::Folder;

const VERIFYING: [&[&str]; 3] =
    [&["verify", "in", "-s", PIPELINE], &["attach", "in", "-s", PIPELINE], &["infer", "in"]];
const DECODING: [&[&str]; 3] =
    [&["inspect", "in"], &["inspect", "in", "--format", "json"], &["pack", "in"]];

#[track_caller]
fn refused(bytes: &[u8], commands: &[&[&str]], text: &str) {
    let folder = Folder::new().with("in", bytes);
    for arguments in commands {
        assert_eq!(short(&folder, arguments).exits(1).says(text).text(), "");
    }
}

#[test]
fn a_cut_part_is_named_with_its_offset() {
    let original = sample("pipeline-vs.dxil");
    for name in [Psv::NAME, IoSignature::INPUT] {
        let whole = part(&original, name);
        let text = format!("{}, at byte offset {}:", name.escape_ascii(), whole.offset);
        refused(
            &replace(&original, name, &whole.data[..20]),
            &[VERIFYING, DECODING].concat(),
            &text,
        );
    }
    refused(&replace(&original, *b"SFI0", &[0; 4]), &VERIFYING, "SFI0, at byte offset 68:");
    refused(&original[..1000], &[VERIFYING, DECODING].concat(), "the total size is 4644");
}

#[test]
fn an_inconsistent_part_is_named_with_its_offset() {
    let original = sample("pipeline-vs.dxil");
    let start = part(&original, Psv::NAME).offset;
    // The byte that is changed, where its field or record begins, and what is said.
    for (at, field, text) in [
        (52, 52, "the entry name is at 200"),
        (60, 60, "the resource count is 200"),
        (76, 68, "a resource's registers run backwards"),
    ] {
        let mut bytes = original.clone();
        bytes[start + at] = 200;
        let text = format!("PSV0, at byte offset {}: {text}", start + field);
        refused(&bytes, &[VERIFYING, DECODING].concat(), &text);
    }
}

#[test]
fn a_shader_whose_parts_disagree_on_its_stage_is_not_verified() {
    let pixel = sample("pipeline-ps.dxil");
    let mixed = replace(&sample("pipeline-vs.dxil"), Psv::NAME, part(&pixel, Psv::NAME).data);
    refused(&mixed, &VERIFYING, "the program's stage is `vertex`, and PSV0's is `pixel`");
}

#[test]
fn unreadable_bindings_never_pass() {
    for (bytes, reason) in [
        (container(&[(*b"SHEX", &[0x50, 0, 0xF0, 0xFF, 2, 0, 0, 0])]), "which is no stage"),
        (container(&[]), "no PSV0 part"),
        (shader(Stage::NODE, &[]), "the stage is `node`"),
        (shader(Stage::PIXEL, &[(ResourceType(77), 0, 0, 0)]), "type is `77`"),
    ] {
        refused(&bytes, &VERIFYING, "error[cannot-verify]: cannot verify");
        refused(&bytes, &VERIFYING[..1], reason);
    }
}

#[test]
fn version_0_needs_a_program_for_its_stage() {
    let psv = Psv::default().write().unwrap();
    refused(&container(&[(Psv::NAME, &psv)]), &VERIFYING, "no DXIL part");
}

#[test]
fn a_file_of_the_wrong_kind_is_called_that() {
    let commands =
        [&VERIFYING[..], &DECODING[..2], &[&["strip", "in"], &["extract", "in"]]].concat();
    for name in ["pipeline.hlsl", "heap-indexed.hlsl"] {
        refused(&sample(name), &commands[VERIFYING.len()..], "a compiled shader is needed");
        refused(&sample(name), &[&["attach", "in", "-s", PIPELINE]], "a compiled shader is needed");
    }
    refused(PIPELINE.as_bytes(), &[&["pack", "in"]], "neither a compiled shader nor JSON");
    refused(&sample("library.hlsl"), &[&["pack", "in"]], "or pixel shader to pack");
    refused(b"", &commands, "the file is empty");
    refused(&0x0723_0203_u32.to_le_bytes(), &commands, "SPIR-V");
    refused(&sample("pipeline-ps.dxil"), &[&["assemble", "in"]], "this is a container");
}
