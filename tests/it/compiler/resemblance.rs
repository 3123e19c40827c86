//! Telling a signature from other text.

use rootsig::{Resemblance, resembles};

use crate::support::Folder;

const SLIPS: [&str; 13] = [
    "Flags(0), CBV(b0)",
    "RootFlag(0)",
    "RootFlags 0), CBV(b0)",
    "Root Flags(ALLOW_STREAM_OUTPUT)",
    "RootFlag(ALOW_STREAM_OUTPUT), CBV(b0)",
    "CVB(b0)",
    "CBVb0), SRV(t0)",
    "ConstantBuffer(b1)",
    "Texture2D(t0), StaticSampler(s0)",
    "Texture(t0, space = 1)",
    "DescriptorTabel(SRV(t0),",
    "Table(SRV(t0), UAV(u0))",
    "RootConstant(num32BitConstants = 4, b0)",
];

#[test]
fn a_slip_in_the_first_keyword_hides_no_signature() {
    for text in SLIPS {
        assert_eq!(resembles(text), Resemblance::Signature, "{text}");
    }
}

#[test]
fn a_start_that_ends_between_tokens_is_not_given_up_on() {
    for text in SLIPS {
        for (end, mark) in text.match_indices(['(', ')', ',', '=']) {
            let start = &text[..end + mark.len()];
            assert_ne!(resembles(start), Resemblance::Other, "{start}");
        }
    }
}

#[test]
fn prose_and_code_are_no_signature() {
    for text in [
        "",
        "Sampler",
        "Sampler not found",
        "Sampler s0 not found",
        "Sampler s0, which is missing",
        "Samplers(s0) are missing",
        "Samples(4)",
        "UAV(s) not supported here",
        "Sampler (linear) is missing",
        "SRV(%d) is out of range",
        "SRV (shader resource view)",
        "Sample(s0, uv)",
        "CSV(comma separated values)",
        "Error(s): CBV(b0) is missing",
        "Bind(the first), CBV(b0)",
        "Missing Texture(t0, space = 1)",
        "Buffer(t0)",
        "register(t0)",
        "Texture2D(t0)",
        "float4(0, 0, 0, 1)",
        "max(a = 1)",
        "RootElements{ RootCBV(b0)}",
        "// CBV(b0)",
        "é(b0)",
    ] {
        assert_ne!(resembles(text), Resemblance::Signature, "{text}");
    }
}

#[test]
fn check_finds_such_a_macro_among_others() {
    let shader = "#define TITLE \"Samples(4)\"\n#define RS \"RootFlag(\" \"0), \" \"SRV(t0)\"\n";
    let run = Folder::new().with("a.hlsl", shader).rootsig(&["check", "a.hlsl"]).exits(1);
    run.says("did you mean `RootFlags`?").says("1 signature");
}
