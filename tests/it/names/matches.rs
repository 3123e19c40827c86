//! A program's own structs and types, held to the shader's.

use crate::support::{Folder, Run};

const SHADER: &str = r#"
    #define RS "CBV(b0), SRV(t0)"
    struct Layer { float3 tint; uint kind; };
    struct Material { float2 size; float3 colour; float power; Layer top; Layer under[2]; float weights[3]; };
    struct Vertex { float3 position; float2 uv; };
    ConstantBuffer<Material> material : register(b0);
    StructuredBuffer<Vertex> vertices : register(t0);
"#;

fn generated(folder: Folder, kind: &str) -> Folder {
    let folder = folder.with("a.hlsl", SHADER);
    folder.rootsig(&["compile", "a.hlsl", "--emit", kind, "--names", "-o", "a.h"]).succeeds();
    folder
}

fn compile_c(folder: &Folder, compiler: &str, standard: &str, program: &str) -> Run {
    let language = if standard.contains("++") { "-xc++" } else { "-xc" };
    let flags = [standard, language, "-pedantic-errors", "-Wall", "-Wextra", "-Werror"];
    folder.pipe(
        compiler,
        &[&flags[..], &["-I.", "-fsyntax-only", "-"]].concat(),
        program.as_bytes(),
    )
}

const OWN: &str = "#include \"a.h\"
    struct V3 { float x, y, z; };
    struct Layer { struct V3 tint; uint32_t kind; };
    struct Material {
        float size[2]; float gap[2]; struct V3 colour; float power;
        struct Layer top; struct Layer under[2]; float weights[3][4]; char spare[64];
    };
    struct Vertex { struct V3 position; float uv[2]; };
";

/// Each edit of those, and what the compiler must then say.
const MISTAKES: [(&str, &str, &[&str]); 6] = [
    ("float gap[2];", "", &["colour", "power", "top", "under", "weights"]),
    ("float size[2]; float gap[2];", "float size[3]; float gap[1];", &["size"]),
    ("struct V3 tint; uint32_t kind;", "uint32_t kind; struct V3 tint;", &["tint", "kind"]),
    ("weights[3][4]", "weights[3]", &["weights"]),
    ("weights[3][4]", "weights[3][3]", &["weights"]),
    ("float uv[2];", "float uv[2]; float more;", &["20"]),
];

#[track_caller]
fn refuses(run: Run, names: &[&str]) {
    let run = run.exits(1);
    for name in names {
        let names_it = |line: &str| line.contains("error") && line.contains(name);
        assert!(run.stderr.lines().any(names_it), "no error for {name} in:\n{}", run.stderr);
    }
}

#[test]
#[ignore = "needs c++ and clang-22"]
fn cpp_names_each_member_that_is_out_of_place() {
    let folder = generated(Folder::new(), "cpp");
    let checks =
        "static_assert(a::matches::Material<Material>() && a::matches::Vertex<Vertex>(), \"\");
        static_assert(a::matches::material<a::Material>(), \"\");";
    for compiler in ["c++", "clang++-22"] {
        let compile =
            |own: &str| compile_c(&folder, compiler, "-std=c++14", &format!("{own}{checks}"));
        compile(OWN).succeeds();
        let of_kind = ("uint32_t kind", "float kind", &["`kind` must be uint"][..]);
        for (right, wrong, names) in MISTAKES.into_iter().chain([of_kind]) {
            refuses(compile(&OWN.replace(right, wrong)), names);
        }
    }
}

#[test]
#[ignore = "needs cc"]
fn c_does_too() {
    let folder = generated(Folder::new(), "c");
    let checks = "a_matches_material(struct Material); a_matches_Vertex(struct Vertex);";
    let compile =
        |standard, own: &str| compile_c(&folder, "cc", standard, &format!("{own}{checks}"));
    compile("-std=c99", OWN).succeeds();
    compile("-std=c11", OWN).succeeds();
    for (right, wrong, names) in MISTAKES {
        refuses(compile("-std=c11", &OWN.replace(right, wrong)), names);
    }
}

fn compile_rust(folder: &Folder, program: &str) -> Run {
    folder.write("lib.rs", format!("#![allow(dead_code)] include!(\"a.h\");\n{program}"));
    let flags =
        ["--edition", "2021", "-D", "warnings", "--crate-type", "lib", "--emit", "metadata"];
    folder.run("rustc", &[&flags[..], &["lib.rs"]].concat())
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine has not")]
fn rust_does_too() {
    let own = "#[repr(C)] struct Layer { tint: [f32; 3], kind: u32 }
        #[repr(C)] struct Material {
            size: [f32; 2], gap: u64, colour: [f32; 3], power: f32,
            top: Layer, under: [Layer; 2], weights: [[f32; 4]; 3],
        }
        #[repr(C)] struct Vertex { position: [f32; 3], uv: [f32; 2] }
        a::matches::material!(Material);
        a::matches::Vertex!(Vertex);";
    let folder = generated(Folder::new(), "rust");
    compile_rust(&folder, own).succeeds();
    for (right, wrong, names) in [
        ("gap: u64,", "", &["`colour` must be at byte 16", "`power`"][..]),
        ("tint: [f32; 3], kind: u32", "kind: u32, tint: [f32; 3]", &["`top.kind`"]),
        ("[[f32; 4]; 3]", "[[f32; 3]; 3]", &["`weights`"]),
        ("uv: [f32; 2]", "uv: [f32; 2], more: u32", &["must have 20 bytes"]),
    ] {
        refuses(compile_rust(&folder, &own.replace(right, wrong)), names);
    }
}

fn with_types(table: &str) -> Folder {
    Folder::new().with("rootsig.toml", table)
}

#[test]
#[ignore = "needs cc and c++"]
fn members_have_the_programs_types_if_those_fit() {
    for (kind, compiler, standard, vertex) in
        [("c", "cc", "-std=c11", "a_Vertex"), ("cpp", "c++", "-std=c++14", "a::Vertex")]
    {
        let folder = generated(with_types(&format!("types.{kind}.float3 = 'V3'")), kind);
        let compile = |members: &str| {
            let body = format!("float f({vertex} it) {{ return it.position.y + it.uv[0]; }}");
            let program = format!("typedef struct {{ {members} }} V3;\n#include \"a.h\"\n{body}");
            compile_c(&folder, compiler, standard, &program)
        };
        compile("float x, y, z;").succeeds();
        compile("float x, y;").exits(1).says("sizeof(V3) == 12");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine has not")]
fn they_do_in_rust_too() {
    let folder = generated(with_types("types.rust.float3 = 'crate::V3'"), "rust");
    let program = "#[derive(Clone, Copy, Debug, Default, PartialEq)] #[repr(C)]
        pub struct V3 { x: f32, y: f32, z: f32 }
        fn f() -> V3 { a::Material::default().under[1].tint }";
    compile_rust(&folder, program).succeeds();
    compile_rust(&folder, &program.replace(", z: f32", "")).exits(1).says("V3>() == 12");
}

#[test]
fn a_matrix_gets_its_type_by_its_order_unless_it_has_gaps() {
    let table = "[types.cpp]
        float4x4 = 'M4'
        'row_major float4x4' = 'Rows'
        float3x3 = 'M3'
        bool = 'BOOL'
        [types.c]
        float = 'other'";
    let shader = "#define RS \"CBV(b0)\"
        cbuffer C : register(b0) { float4x4 a; row_major float4x4 b[2]; float3x3 c; bool2 d; };";
    let run =
        with_types(table).with("a.hlsl", shader).rootsig(&["compile", "a.hlsl", "--emit", "cpp"]);
    for member in ["M4 a;", "Rows b[2];", "Strided<float[3], 3> c;", "BOOL d[2];"] {
        assert!(run.text().contains(member), "no {member} in:\n{}{}", run.text(), run.stderr);
    }
}

#[test]
fn a_mistake_in_the_types_is_reported_at_its_place() {
    for (table, problem) in [
        ("[types.cpp]\nflaot2 = 'V'", "did you mean `float`?"),
        ("[types.cpp]\n'row_major float2' = 'V'", "`float2` is no matrix"),
        ("[types.cpp]\nfloat2 = 'int a; int'", "is not the name of a type"),
        ("[types.cpp]\nfloat2 = 2", "expected the name of a type"),
        ("[types]\nfloat2 = 'V'", "unknown language `float2`"),
        ("[types]\ncpp = 'V'", "expected a table"),
    ] {
        let arguments = ["compile", "-s", "CBV(b0)", "--message-format", "short"];
        with_types(table).rootsig(&arguments).exits(1).says("rootsig.toml:2:").says(problem);
    }
}
