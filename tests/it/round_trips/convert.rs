//! Conversion among versions with `-T`.

use rootsig::Version::{self, V1_0, V1_1, V1_2};

use super::rts0;
use crate::support::{Folder, Run};

fn convert(text: &str, from: Version, to: &str) -> Run {
    let folder = Folder::new().with("a.bin", rts0(text, from));
    folder.rootsig(&["compile", "a.bin", "-T", to, "--emit", "rts0"])
}

#[test]
fn going_up_states_what_1_0_implied() {
    let run =
        convert("CBV(b0), DescriptorTable(SRV(t0)), DescriptorTable(Sampler(s0))", V1_0, "1.1");
    let stated = "CBV(b0, flags = DATA_VOLATILE),
        DescriptorTable(SRV(t0, flags = DESCRIPTORS_VOLATILE | DATA_VOLATILE)),
        DescriptorTable(Sampler(s0, flags = DESCRIPTORS_VOLATILE))";
    assert_eq!((run.stdout, run.stderr), (rts0(stated, V1_1), String::new()));
}

#[test]
fn going_down_drops_promises_with_a_note() {
    let run = convert("CBV(b0, flags = DATA_STATIC), UAV(u0)", V1_1, "1.0").succeeds();
    let run = run.says("note[dropped-flags]").says("the flags of 1 element,");
    assert_eq!(run.stdout, rts0("CBV(b0), UAV(u0)", V1_0));
}

#[test]
fn going_down_drops_the_border_flag() {
    let sampler = "StaticSampler(s0, borderColor = STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT";
    let run = convert(&format!("{sampler}, flags = UINT_BORDER_COLOR)"), V1_2, "1.1");
    assert_eq!(run.says("dropped-flags").stdout, rts0(&format!("{sampler})"), V1_1));
}

#[test]
fn going_down_refuses_to_change_coordinates() {
    let blob = rts0("StaticSampler(s0, flags = NON_NORMALIZED_COORDINATES)", V1_2);
    let folder = Folder::new().with("a.bin", blob);
    for command in ["compile", "dump", "decompile"] {
        let run = folder.rootsig(&[command, "a.bin", "-T", "1.1"]).exits(1);
        assert_eq!(run.says("which version 1.1 cannot express").text(), "");
    }
}
