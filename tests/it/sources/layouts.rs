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
            let mut resources = run.succeeds().json()["shaders"][0]["resources"].take();
            resources[0].as_object_mut().unwrap().remove("assumes_column_major");
            resources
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
            12,
            &[0, 4],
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

#[test]
fn a_structured_buffer_has_the_stride_of_a_c_struct() {
    let cases = [
        ("struct S { float a; double b; bool c; };", Some(24)),
        ("struct S { half a; float3x2 b; min16int c[2]; };", Some(36)),
        ("struct S { float16_t3 a; min16int b; };", Some(8)),
        ("struct B { double a; float b; }; struct E {}; struct S : B { E e; float c; };", Some(24)),
        ("struct S { uint a : 4, : 4, b : 24, c : 1, : 0, d : 1; };", Some(12)),
        ("typedef int2 S[3];", Some(24)),
        ("struct S { Mystery a; };", None),
    ];
    for (declarations, stride) in cases {
        let shader =
            main_of(&format!("{declarations} StructuredBuffer<S> x; void main() {{ x; }}"));
        assert_eq!(shader.resources[0].stride, stride, "{declarations}");
    }
}

#[test]
fn a_specialization_is_chosen_by_its_arguments_or_not_at_all() {
    let size = |argument: &str| {
        let (bytes, _) = layout(&format!(
            "template<typename T, typename U = T> struct S {{ T a; }};
             template<typename T> struct S<T, T> {{ T a, b; }};
             template<> struct S<int, int> {{ int4 a; }};
             template<typename T> struct S<vector<T, 2>, bool> {{ T a; }};
             typedef int I;
             ConstantBuffer<S<{argument}> > x;"
        ));
        bytes
    };
    let sizes = ["float, int", "float", "I", "int2, bool"].map(size);
    assert_eq!(sizes, [Some(4), Some(8), Some(16), None]);
}

#[test]
fn the_matrix_order_is_said_to_be_assumed_only_where_it_matters() {
    let assumes = |members: &str| {
        let shader = main_of(&format!("{members} float x; void main() {{ x; }}"));
        shader.resources[0].buffer.assumes_column_major
    };
    assert!(assumes("float3x4 m;"));
    assert!(!assumes("float4x4 m;"));
    assert!(!assumes("column_major float3x4 m;"));
    assert!(!assumes("#pragma pack_matrix(row_major)\nfloat3x4 m;"));
}

#[test]
fn text_that_tests_for_16_bit_types_has_no_layout_unless_they_are_enabled() {
    let declarations = "#if __HLSL_ENABLE_16_BIT\nhalf y;\n#endif\nfloat16_t x;";
    assert_eq!(layout(declarations), (None, vec![]));
}
