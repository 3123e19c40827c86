//! `rootsig infer`

use rootsig::RootElement;
use rootsig_dxil::{ResourceType, Stage};

use super::{PIPELINE, samples, shader, short};
use crate::support::{Folder, compile};

/// What is inferred for a compute shader, after checking that it passes `verify` as a file.
#[track_caller]
fn infer(resources: &[(ResourceType, u32, u32, u32)]) -> String {
    let folder = Folder::new().with("cs.dxil", shader(Stage::COMPUTE, resources));
    folder.write("a.rootsig", folder.rootsig(&["infer", "cs.dxil"]).succeeds().stdout);
    folder.rootsig(&["verify", "cs.dxil", "--signature", "a.rootsig"]).succeeds();
    folder.text("a.rootsig")
}

#[test]
fn a_pipeline_gets_root_descriptors_narrow_visibility_and_the_input_flag() {
    assert_eq!(samples().rootsig(&["infer", "vs.dxil", "ps.dxil"]).succeeds().text(), PIPELINE);
}

#[test]
fn indexing_the_heaps_gets_their_flags() {
    assert_eq!(
        samples().rootsig(&["infer", "heap-indexed.dxil"]).succeeds().text(),
        "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED | SAMPLER_HEAP_DIRECTLY_INDEXED),\n\
         CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)\n"
    );
}

#[test]
fn adjacent_registers_are_merged() {
    let textures = [0, 1, 2, 4].map(|register| (ResourceType::SRV_TYPED, 0, register, register));
    assert_eq!(
        infer(&textures),
        "DescriptorTable(\n    SRV(t0, numDescriptors = 3),\n    SRV(t4)\n)\n"
    );
}

#[test]
fn buffers_past_the_budget_go_in_a_table() {
    let root_descriptors = |count: u32| {
        let buffers: Vec<_> = (0..count).map(|it| (ResourceType::CBV, 0, it, it)).collect();
        let signature = compile(&infer(&buffers));
        signature
            .elements()
            .iter()
            .filter(|it| matches!(it, RootElement::RootDescriptor(_)))
            .count()
    };
    assert_eq!([32, 33].map(root_descriptors), [32, 31]);
}

#[test]
fn more_unbounded_arrays_than_dwords_share_a_table() {
    let arrays: Vec<_> =
        (0..70).map(|space| (ResourceType::SRV_TYPED, space, 0, u32::MAX)).collect();
    assert_eq!(compile(&infer(&arrays)).layout().cost, 1);
}

#[test]
fn a_shader_that_binds_nothing_gets_a_signature_all_the_same() {
    assert_eq!(infer(&[]), "RootFlags(0)\n");
}

#[test]
fn a_macro_can_be_printed() {
    let folder = samples();
    folder.write(
        "rs.hlsli",
        folder.rootsig(&["infer", "ps.dxil", "--define", "RS"]).succeeds().stdout,
    );
    folder.rootsig(&["verify", "ps.dxil", "--signature", "rs.hlsli", "-E", "RS"]).succeeds();
}

#[test]
fn a_reserved_space_is_refused() {
    let reserved = shader(Stage::COMPUTE, &[(ResourceType::CBV, u32::MAX, 0, 0)]);
    let run = short(&Folder::new().with("cs.dxil", reserved), &["infer", "cs.dxil"]).exits(1);
    assert_eq!(run.says("reserved").text(), "");
}
