//! Constant buffers' layouts, from source.

use std::fs;

use super::main_of;
use crate::support::{Folder, fixture};

/// The size and the members' offsets of the one buffer, which has a member `x`.
fn layout(declarations: &str) -> (Option<u32>, Vec<u32>) {
    let shader = main_of(&format!("{declarations}\nvoid main() {{ x; }}"));
    let buffer = &shader.resources[0].buffer;
    (buffer.bytes, buffer.members.iter().map(|member| member.offset).collect())
}

#[test]
fn source_gives_the_members_that_dxc_recorded() {
    let paths =
        fs::read_dir(fixture("shaders/layouts")).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = paths.filter(|path| path.extension().unwrap() == "hlsl").collect();
    assert!(!sources.is_empty());
    for source in sources {
        let [read, recorded] = [source.clone(), source.with_extension("dxil")].map(|path| {
            let run =
                Folder::new().rootsig(&["bindings", path.to_str().unwrap(), "--format", "json"]);
            run.succeeds().json()["shaders"][0]["resources"].take()
        });
        assert_eq!(read, recorded, "{source:?}");
    }
}

#[test]
fn members_are_packed_in_rows() {
    let cases: [(&str, u32, &[u32]); 10] = [
        ("float3 x; static float y; groupshared float z; Texture2D t; float2 w;", 24, &[0, 16]),
        ("cbuffer C { float x; float y : packoffset(c1.z); };", 32, &[28, 24]),
        ("cbuffer C { half x, y; min16float z; };", 20, &[0, 4, 16]),
        ("cbuffer C { half x; float16_t y; min16uint z; };", 6, &[0, 2, 4]),
        ("typedef row_major float2x3 M; cbuffer C { M x; float2x3 y; };", 72, &[0, 32]),
        ("typedef float2x3 M;\n#pragma pack_matrix(row_major)\ncbuffer C { M x; };", 28, &[0]),
        (
            "struct S { uint a : 4; uint b : 28; uint c : 1; float d : SEMANTIC; }; ConstantBuffer<S> x;",
            12,
            &[0, 0, 4, 8],
        ),
        (
            "struct B { float a; }; struct S : B { float b; void f() {} static const int N = 1; }; ConstantBuffer<S> x;",
            8,
            &[0, 4],
        ),
        (
            "template<typename T, int N = 2> struct S { vector<T, N> a[N]; T b; }; ConstantBuffer<S<double> > x;",
            40,
            &[0, 32],
        ),
        (
            "enum class E : uint64_t { A }; struct S { struct { bool a; } b; E c; }; ConstantBuffer<S> x;",
            16,
            &[0, 8],
        ),
    ];
    for (declarations, bytes, offsets) in cases {
        assert_eq!(layout(declarations), (Some(bytes), offsets.to_vec()), "{declarations}");
    }
}

#[test]
fn nothing_is_guessed_after_a_member_that_is_not_understood() {
    for unknown in
        ["Mystery m;", "float m[UNKNOWN];", "MORE_FIELDS float m;", "FIELDS(1)\n", "float\n"]
    {
        let declarations = format!("cbuffer C {{ float x; {unknown} float y; }};");
        assert_eq!(layout(&declarations), (None, vec![0]), "{unknown}");
    }
}
