//! `rootsig verify`

use rootsig_dxil::{ResourceType, Stage};

use super::{PIPELINE, embed, sample, samples, shader, short};
use crate::support::Folder;

#[test]
fn a_pipeline_that_fits_passes_without_remarks() {
    let run = short(&samples(), &["verify", "vs.dxil", "ps.dxil", "-s", PIPELINE]).succeeds();
    assert_eq!(run.stderr, "verified 2 of 2 entry points\n");
}

#[test]
fn every_miss_is_reported_at_the_nearest_range() {
    let signature = "\
RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT),
CBV(b0, visibility = SHADER_VISIBILITY_VERTEX),
CBV(b1, space = 1),
DescriptorTable(SRV(t2, numDescriptors = 2))";
    let folder = samples().with("a.rootsig", signature);
    let run =
        short(&folder, &["verify", "vs.dxil", "ps.dxil", "--signature", "a.rootsig"]).exits(1);
    let expected = [
        ("4:17", "`vs.dxil` uses `positions` (StructuredBuffer, t0 in space 0), but nothing binds"),
        ("2:1", "(cbuffer, b0 in space 0), but only the vertex stage sees it"),
        ("3:1", "(cbuffer, b1 in space 0), but parameter 1 binds that register in space 1"),
        ("1:1", "(SamplerState, s0 in space 0), but the signature has no `Sampler`"),
        ("4:17", "`maps` (Texture2D, t1-t3 in space 0), but no single range holds all of it"),
    ];
    assert_eq!(run.stderr.lines().count(), expected.len() + 1, "{}", run.stderr);
    for (line, (place, text)) in run.stderr.lines().zip(expected) {
        assert!(line.starts_with(&format!("a.rootsig:{place}: error[unbound]")), "{line}");
        assert!(line.contains(text), "{line}");
    }
}

#[test]
fn a_root_descriptor_cannot_hold_a_counter() {
    let counted = shader(Stage::COMPUTE, &[(ResourceType::UAV_STRUCTURED_WITH_COUNTER, 0, 0, 0)]);
    let folder = Folder::new().with("cs.dxil", counted);
    short(&folder, &["verify", "cs.dxil", "-s", "UAV(u0)"])
        .exits(1)
        .says("error[needs-table]")
        .says("(RWStructuredBuffer with a counter)");
    short(&folder, &["verify", "cs.dxil", "-s", "DescriptorTable(UAV(u0))"]).succeeds();
}

#[test]
fn an_unbounded_array_needs_only_its_first_register() {
    let folder = Folder::new()
        .with("cs.dxil", shader(Stage::COMPUTE, &[(ResourceType::SRV_TYPED, 0, 4, u32::MAX)]));
    short(&folder, &["verify", "cs.dxil", "-s", "DescriptorTable(SRV(t4))"]).succeeds();
    short(&folder, &["verify", "cs.dxil", "-s", "DescriptorTable(SRV(t5))"]).exits(1);
}

#[test]
fn indexing_a_heap_needs_its_flag() {
    let folder = samples();
    let verify =
        |signature: &str| short(&folder, &["verify", "heap-indexed.dxil", "-s", signature]);
    let both = "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED | SAMPLER_HEAP_DIRECTLY_INDEXED)";
    verify("CBV(b0)").exits(1).says("error[needs-heap-flag]").says(&format!("add `{both}`"));
    verify("RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), CBV(b0)")
        .exits(1)
        .says("add `SAMPLER_HEAP_DIRECTLY_INDEXED` to `RootFlags`");
    verify(&format!("{both}, CBV(b0)")).succeeds();
}

#[test]
fn flags_that_no_pipeline_could_use_warn() {
    for (signature, text) in [
        ("CBV(b0), SRV(t0)", "reads vertex buffers"),
        ("RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b0), SRV(t0)", "needs a global signature"),
    ] {
        short(&samples(), &["verify", "vs.dxil", "-s", signature])
            .succeeds()
            .says("[pipeline-flags]")
            .says(text);
    }
}

#[test]
fn unused_and_widely_visible_parameters_get_notes() {
    let signature = PIPELINE.replace(", visibility = SHADER_VISIBILITY_VERTEX", "") + ", UAV(u7)";
    let run = short(&samples(), &["verify", "vs.dxil", "ps.dxil", "-s", &signature])
        .succeeds()
        .says("note[wide-visibility]: parameter 2 (`SRV`) is used only by the vertex stage")
        .says("note[unused-parameter]: parameter 5 (`UAV`)");
    assert_eq!(run.stderr.matches("note[").count(), 2);
}

#[test]
fn one_embedded_signature_serves_a_whole_pipeline() {
    let folder = samples();
    short(&folder, &["verify", "vs.dxil", "ps.dxil"]).exits(1).says("error[no-signature]");
    folder.write("ps.dxil", embed(&sample("pipeline-ps.dxil"), PIPELINE));
    short(&folder, &["verify", "vs.dxil", "ps.dxil"]).succeeds();
    folder.write("ps.dxil", embed(&sample("pipeline-ps.dxil"), &PIPELINE.replace("t0", "t9")));
    short(&folder, &["verify", "vs.dxil", "ps.dxil"]).exits(1).says("`vs.dxil` uses `positions`");
}

#[test]
fn a_pipelines_embedded_signatures_must_agree() {
    let folder = Folder::new()
        .with("vs.dxil", embed(&sample("pipeline-vs.dxil"), PIPELINE))
        .with("ps.dxil", embed(&sample("pipeline-ps.dxil"), &format!("{PIPELINE}, UAV(u0)")));
    short(&folder, &["verify", "vs.dxil", "ps.dxil"])
        .exits(1)
        .says("ps.dxil: error[signature-mismatch]")
        .says("that of `vs.dxil`");
}

#[test]
fn shaders_that_are_no_pipeline_keep_their_own_signatures() {
    let own = |stage, register| {
        embed(
            &shader(stage, &[(ResourceType::CBV, 0, register, register)]),
            &format!("CBV(b{register})"),
        )
    };
    for (a, b) in [
        (Stage::PIXEL, Stage::PIXEL),
        (Stage::VERTEX, Stage::MESH),
        (Stage::VERTEX, Stage::COMPUTE),
    ] {
        let folder = Folder::new().with("a", own(a, 0)).with("b", own(b, 1));
        short(&folder, &["verify", "a", "b"]).succeeds();
        folder.write("b", shader(b, &[]));
        short(&folder, &["verify", "a", "b"]).exits(1).says("b: error[no-signature]");
    }
}

#[test]
fn notes_count_every_shader_that_embeds_the_signature() {
    let using = |register| {
        let shader = shader(Stage::COMPUTE, &[(ResourceType::CBV, 0, register, register)]);
        embed(&shader, "CBV(b0), CBV(b1), CBV(b2)")
    };
    let folder = Folder::new().with("a", using(0)).with("b", using(1));
    let run = short(&folder, &["verify", "a", "b"]).succeeds().says("parameter 2");
    assert_eq!(run.stderr.matches("note[").count(), 1);
}

#[test]
fn an_unreadable_shader_fails_the_run_and_hides_no_other_miss() {
    let folder = samples();
    short(&folder, &["verify", "gone.dxil", "ps.dxil", "-s", "CBV(b0)"])
        .exits(1)
        .says("gone.dxil: error[io]")
        .says("`ps.dxil` uses `Material`");
    let run = short(&folder, &["verify", "gone.dxil", "ps.dxil", "-s", PIPELINE]).exits(1);
    assert_eq!(run.says("verified 1 of 1").stderr.lines().count(), 2);
}

#[test]
fn warnings_and_notes_take_lint_levels() {
    let folder = Folder::new().with(
        "vs.dxil",
        std::fs::read(crate::support::fixture("shaders/pipeline-vs.dxil")).unwrap(),
    );
    let verify = |levels: &[&str]| {
        folder
            .rootsig(&[&["verify", "vs.dxil", "-s", "CBV(b0), SRV(t0), UAV(u0)"], levels].concat())
    };
    verify(&["--deny", "warnings"]).exits(1).says("error[pipeline-flags]");
    verify(&["--allow", "pipeline-flags", "--deny", "warnings"])
        .succeeds()
        .says("note[unused-parameter]");
    verify(&["--deny", "unused-parameter"]).exits(1).says("error[unused-parameter]");
    let quiet = verify(&["--allow", "pipeline-flags,unused-parameter,wide-visibility"]).succeeds();
    assert_eq!(quiet.stderr, "verified 1 of 1 entry point\n");
}

#[test]
fn an_unbounded_range_in_another_space_is_not_the_nearest() {
    let shader = "Texture2D t : register(t5);\nfloat4 main() : SV_Target { return t.Load(0); }";
    let folder = Folder::new().with("a.hlsl", shader);
    for (other, advice) in [("t0, numDescriptors = unbounded", "is t0-t4"), ("t5", "in space 9")] {
        let ranges =
            format!("DescriptorTable(SRV(t0, numDescriptors = 5), SRV({other}, space = 9))");
        folder.rootsig(&["verify", "a.hlsl", "-s", &ranges]).exits(1).says(advice);
    }
}
