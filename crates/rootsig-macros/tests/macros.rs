//! The macros' values, and their errors as rustc shows them.

use rootsig_macros::{include_root_signature, root_signature};

fn blob(text: &str) -> Vec<u8> {
    rootsig::compile(text, &Default::default()).unwrap().container()
}

#[test]
fn a_string_gives_a_constant() {
    const BLOB: &[u8] = root_signature!(
        "CBV(b0),
         RootConstants(b1, num32BitConstants = 63)",
        allow = "root-cost",
    );
    assert_eq!(BLOB, blob("CBV(b0), RootConstants(b1, num32BitConstants = 63)"));
    assert_eq!(root_signature!("CBV(b0)", compat = "dxc")[..], blob("CBV(b0, flags = 0)"));
}

#[test]
fn a_file_is_found_beside_the_caller_or_in_the_package() {
    assert_eq!(include_root_signature!("shaders/blur.hlsl", "BLUR")[..], blob("CBV(b0), SRV(t0)"));
    let skinned = include_root_signature!("tests/shaders/blur.hlsl", "BLUR", define = "SKINNED");
    assert_eq!(skinned[..], blob("CBV(b0), SRV(t1)"));
}

#[test]
fn mistakes_are_compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/errors/*.rs");
}
