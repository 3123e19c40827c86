//! Structs named after their types, structured buffers, and what is taken from the heap.

use rootsig::ResourceKind;
use rootsig_shader::{MatrixOrder, Member, Resource, Scalar, Shape, Struct, Type};

use super::{cpp, within};
use crate::support::Folder;

const RS: &str = "#define RS \"RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), \
    CBV(b0), CBV(b1), DescriptorTable(SRV(t0, numDescriptors = 4), UAV(u0))\"\n";
const LIGHT: &str = "struct Light { float2 size; float3 colour; float power; };\n";

#[track_caller]
fn has(header: &str, parts: &[&str]) {
    for part in parts {
        assert!(header.contains(part), "no {part} in:\n{header}");
    }
}

#[test]
fn a_constant_buffer_is_another_name_for_its_type() {
    let buffers = "ConstantBuffer<Light> sun : register(b0), moon : register(b1);";
    let run = cpp(&format!("{RS}{LIGHT}{buffers}"), &[]).succeeds();
    assert_eq!(run.stderr, "");
    has(
        run.text(),
        &["sizeof(Light) == 32,", "using sun = ::a::Light;", "using moon = ::a::Light;"],
    );
    assert_eq!(within(run.text(), "a::view_size"), "moon=256 sun=256");

    let large =
        "cbuffer A : register(b0) { float4 a[16]; }; cbuffer B : register(b1) { float b[17]; };";
    assert_eq!(within(cpp(&format!("{RS}{large}"), &[]).text(), "a::view_size"), "A=256 B=512");
}

#[test]
fn an_element_is_laid_out_as_in_c() {
    let source = "struct Inner { double d; float f; };
        struct Item { float a; Inner inner[2]; float3x3 m; float w[3]; uint x : 3, y : 4; bool z; };
        RWStructuredBuffer<Item> items : register(u0);
        StructuredBuffer<float3> normals : register(t0);";
    let run = cpp(&format!("{RS}{source}"), &[]).succeeds();
    assert_eq!(run.stderr, "");
    assert_eq!(within(run.text(), "a::stride"), "items=96 normals=12");
    let facts =
        ["(Inner) == 16", "inner) == 8", "m) == 40", "w) == 76", "z) == 92", "(Item) == 96"];
    has(run.text(), &facts);
    has(run.text(), &["float m[3][3];", "float w[3];", "uint32_t y : 4;"]);
}

#[test]
fn a_type_in_both_layouts_is_two_structs_only_if_they_differ() {
    let buffers = "ConstantBuffer<Light> light : register(b0); StructuredBuffer<Light> lights : register(t0);";
    let run = cpp(&format!("{RS}{LIGHT}{buffers}"), &[]).succeeds().says("`Light_element`");
    has(
        run.text(),
        &["(Light_constants) == 32", "(Light_element) == 24", "using light = ::a::Light_c"],
    );
    assert!(!run.text().contains("struct Light {"));

    let run = cpp(&format!("{RS}struct Light {{ float3 colour; float power; }};{buffers}"), &[]);
    assert_eq!((run.text().matches("\nstruct ").count(), &*run.stderr), (1, ""));
}

#[test]
fn an_element_that_is_not_understood_gets_no_struct_and_no_stride() {
    let source = "struct A { float a; Mystery b; }; StructuredBuffer<A> all : register(t0);";
    let run = cpp(&format!("{RS}{source}"), &[]).succeeds().says("`all` gets no struct");
    assert_eq!(within(run.text(), "a::stride"), "");
    assert_eq!(within(run.text(), "a::offset"), "all=0");
}

#[test]
fn buffers_from_the_heap_get_structs_and_sizes() {
    let source = "struct A { float a; }; struct B { float2 b; }; struct C { float3 c; };
        struct D { float4 d; }; struct E { float e[5]; }; struct F { float f[6]; };
        typedef StructuredBuffer<F> Fs;
        template <typename T> struct Bindless { T operator[](uint i) { return (T)ResourceDescriptorHeap[i]; } };
        static const Bindless<StructuredBuffer<B> > wrapped;
        static RWStructuredBuffer<C> global = ResourceDescriptorHeap[1];
        StructuredBuffer<D> getDs() { return ResourceDescriptorHeap[2]; }
        float one() { StructuredBuffer<A> data = ResourceDescriptorHeap[3]; return data[0].a; }
        float two() { StructuredBuffer<B> data = ResourceDescriptorHeap[3]; return data[0].b.x; }
        float own() { struct A { double x; }; StructuredBuffer<A> own = ResourceDescriptorHeap[0]; return 0; }
        float4 main() : SV_Target {
            ConstantBuffer<Light> light = ResourceDescriptorHeap[0];
            Fs aliased = ResourceDescriptorHeap[4];
            StructuredBuffer<C> copy = global;
            Texture2D<float4> map = ResourceDescriptorHeap[6];
            return ((StructuredBuffer<E>)ResourceDescriptorHeap[5])[0].e[0];
        }";
    let run = cpp(&format!("{RS}{LIGHT}{source}"), &[]).succeeds().says("`data_A`");
    assert_eq!(
        within(run.text(), "a::stride"),
        "E=20 aliased=24 data_A=4 data_B=8 getDs=16 global=12 wrapped=8"
    );
    assert_eq!(within(run.text(), "a::view_size"), "light=256");
    has(run.text(), &["(Light) == 32", "(A) == 4", "(B) == 8", "(C) == 12", "(E) == 20"]);

    let unindexed =
        cpp(&format!("#define RS \"CBV(b0)\"\n{LIGHT}{source}"), &["--allow", "warnings"]);
    assert_eq!(within(unindexed.text(), "a::stride"), "");
}

#[test]
fn a_compiled_element_counts_only_if_it_explains_the_stride() {
    let (scalar, order) = (Scalar::Float32, MatrixOrder::ColumnMajor);
    let bits = |name| {
        let mut member = Member::new(name, 60, Type::Scalar(Scalar::Uint32));
        member.bits = Some(4);
        member
    };
    // DXC records the offsets that a constant buffer would have.
    let members = vec![
        Member::new("a", 0, Type::Vector(scalar, 2)),
        Member::new("m", 16, Type::Matrix { scalar, rows: 3, columns: 3, order }),
        bits("x"),
        bits("y"),
    ];
    let recorded = Type::Struct(Struct::new(None, members).into());
    let offsets = |stride| {
        let mut resource = Resource::new(ResourceKind::Srv, Shape::StructuredBuffer, 0);
        resource.stride = Some(stride);
        resource.set_element(&recorded);
        Some(resource.element?.members().iter().map(|it| it.offset).collect::<Vec<_>>())
    };
    assert_eq!(offsets(48), Some(vec![0, 8, 44, 44]));
    assert_eq!(offsets(64), None);
}

/// Two shaders that share `Light`, and one whose `Light` is another.
fn shaders() -> Folder {
    let shared = "struct Light { float weights[2]; uint default : 3; };";
    let scene =
        "struct Scene { Light sun; float more[2]; }; ConstantBuffer<Scene> scene : register(b1);";
    let light = "ConstantBuffer<Light> light : register(b0);";
    Folder::new()
        .with("s/a.hlsl", format!("{RS}{shared}{light}"))
        .with("s/b.hlsl", format!("{RS}{shared}{light}{scene}"))
        .with("s/c.hlsl", format!("{RS}{LIGHT}{light}"))
}

#[test]
#[ignore = "needs cc and c++"]
fn signatures_share_a_type_in_c_and_cpp() {
    let folder = shaders();
    for (kind, compiler, standard, join) in [("c", "cc", "c99", "_"), ("cpp", "c++", "c++14", "::")]
    {
        folder
            .rootsig(&["compile", "s", "--all", "--names", "--emit", kind, "-o", "all.h"])
            .succeeds();
        let program = |last: &str| {
            let body = format!("b::Scene f(b::Scene s, {last} l) {{ s.sun = l; return s; }}");
            let name = format!("main.{kind}");
            folder.write(&name, format!("#include \"all.h\"\n{}\n", body.replace("::", join)));
            let standard = format!("-std={standard}");
            folder.run(compiler, &[&standard, "-pedantic-errors", "-fsyntax-only", &name])
        };
        for same in ["a::Light", "a::light", "b::Light", "b::light"] {
            program(same).succeeds();
        }
        program("c::Light").exits(1);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine has not")]
fn signatures_share_a_type_in_rust() {
    let main = "mod all;
        fn main() {
            let mut sun = all::a::light { weights: all::b::Strided::filled(1.0), ..Default::default() };
            sun.set_default(5);
            let scene = all::b::scene { sun, ..Default::default() };
            let sun: all::b::Light = scene.sun;
            assert_eq!((sun.default(), size_of::<all::c::Light>()), (5, 32));
        }";
    let folder = shaders().with("main.rs", main);
    folder
        .rootsig(&["compile", "s", "--all", "--names", "--emit", "rust", "-o", "all.rs"])
        .succeeds();
    folder.run("rustc", &["--edition", "2024", "-D", "warnings", "main.rs"]).succeeds();
    folder.run(folder.path("main"), &[]).succeeds();
}
