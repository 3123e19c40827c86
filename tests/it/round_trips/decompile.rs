//! `rootsig decompile`

use rootsig::{Compat, Version};

use super::{options, print, rts0, words};
use crate::support::Folder;

#[test]
fn prints_tidy_source_without_defaults() {
    let text = "rootflags(deny_pixel_shader_root_access|allow_stream_output),
        RootConstants(b1,space=0,num32BitConstants=4), UAV(u0,flags=DATA_VOLATILE),
        DescriptorTable(visibility=SHADER_VISIBILITY_HULL,CBV(b2,numDescriptors=1),
            SRV(t0,offset=4,numDescriptors=unbounded)),
        StaticSampler(s0,addressU=TEXTURE_ADDRESS_MIRRORONCE,mipLODBias=-0.0,minLOD=0.123456789,
            maxLOD=8,maxAnisotropy=16)";
    assert_eq!(
        print("decompile", text),
        "\
RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS | ALLOW_STREAM_OUTPUT),
RootConstants(num32BitConstants = 4, b1),
UAV(u0),
DescriptorTable(
    CBV(b2),
    SRV(t0, numDescriptors = unbounded, offset = 4),
    visibility = SHADER_VISIBILITY_HULL
),
StaticSampler(
    s0,
    addressU = TEXTURE_ADDRESS_MIRROR_ONCE,
    mipLODBias = -0.0,
    minLOD = 0.12345679,
    maxLOD = 8.0
)
"
    );
}

#[test]
fn the_empty_signature_is_not_an_empty_file() {
    assert_eq!(print("decompile", ""), "RootFlags(0)\n");
}

#[test]
fn a_macro_compiles_as_it_is_printed() {
    let blob = rts0("CBV(b0), DescriptorTable(SRV(t0), UAV(u0))", Version::V1_1);
    let folder = Folder::new().with("a.bin", &blob);
    let run = folder.rootsig(&["decompile", "a.bin", "--define", "RS"]).succeeds();
    assert_eq!(
        run.text(),
        r#"#define RS \
    "CBV(b0), " \
    "DescriptorTable(" \
        "SRV(t0), " \
        "UAV(u0)" \
    ")"
"#
    );
    folder.write("a.hlsli", run.stdout);
    assert_eq!(folder.rootsig(&["compile", "a.hlsli", "--emit", "rts0"]).stdout, blob);
    folder.rootsig(&["decompile", "a.bin", "--define", "R S"]).exits(2);
}

#[test]
fn a_note_says_which_compiler_is_shorter() {
    let blob = rootsig::compile("CBV(b0)", &options(Version::V1_2, Compat::Dxc)).unwrap().rts0();
    let folder = Folder::new().with("a.bin", blob);
    let run = folder.rootsig(&["decompile", "a.bin"]).says("`--compat dxc`");
    assert_eq!(run.text(), "// rootsig: target = 1.2\nCBV(b0, flags = 0)\n");
    let run = folder.rootsig(&["decompile", "a.bin", "--compat", "dxc", "-T", "1.1"]);
    assert_eq!((run.text(), &*run.stderr), ("CBV(b0)\n", ""));
}

#[test]
fn a_value_without_a_spelling_is_an_error_but_can_be_dumped() {
    let folder = Folder::new().with("a.bin", words(&[2, 1, 24, 0, 48, 0, 2, 9, 36, 0, 0, 0x44]));
    let run = folder.rootsig(&["decompile", "a.bin"]).exits(1);
    let run = run.says("error[unknown-value]: `CBV(b0)` has `visibility = 0x9`").says("0x40");
    assert_eq!(run.text(), "");
    assert_eq!(
        folder.rootsig(&["dump", "a.bin"]).succeeds().says("warning[unknown-value]").text(),
        " RootElements{ RootCBV(b0, space = 0, visibility = invalid: 9, \
         flags = DataStaticWhileSetAtExecute | invalid: 64)}\n"
    );
    let json = folder.rootsig(&["dump", "a.bin", "--format", "json"]).json();
    assert_eq!(json["elements"][0]["visibility"], 9);
    folder.rootsig(&["compile", "a.bin", "-o", "b.bin"]).exits(1);
}

#[test]
fn an_infinite_float_is_not_guessed_at() {
    let infinity = f32::INFINITY.to_bits();
    let blob = words(&[2, 0, 24, 1, 24, 0, 0, 1, 1, 1, 0, 1, 4, 2, 0, infinity, 0, 0, 0]);
    Folder::new()
        .with("a.bin", blob)
        .rootsig(&["decompile", "a.bin"])
        .exits(1)
        .says("`maxLOD = inf`");
}

#[test]
fn a_capture_tools_reserved_space_is_shown_with_a_warning() {
    let blob = words(&[1, 1, 24, 0, 44, 0, 4, 0, 36, 0, 0xffff_fff8]);
    let run = Folder::new().with("a.bin", blob).rootsig(&["decompile", "a.bin"]).succeeds();
    assert!(
        run.says("warning[reserved-space]").text().ends_with("\nUAV(u0, space = 4294967288)\n")
    );
}
