//! What is said when something is renamed, assumed or left out.

use rootsig::ResourceKind;
use rootsig::diagnostic::{Code, Source};
use rootsig_shader::code::{Declarations, Header, Language, Resources};
use rootsig_shader::{Buffer, Member, Resource, Scalar, Shader, Shape, Struct, Type};

use super::{cpp, within};
use crate::support::{Folder, compile, fixture};

const RS: &str = "#define RS \"CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4))\"\n";

#[test]
fn no_code_is_generated_for_an_unbound_resource_where_that_is_denied() {
    let shader = "Texture2D albedo : register(t5);\n\
        [RootSignature(RS)] float4 main() : SV_Target { return albedo.Load(0); }";
    let folder = Folder::new().with("a.hlsl", [RS, shader].concat());
    let generate = |level: &str| folder.rootsig(&["compile", "a.hlsl", "--emit", "cpp", level]);
    generate("--warn=unbound").succeeds().says("warning[unbound]");
    for level in ["--deny=unbound", "--deny=warnings"] {
        assert_eq!(generate(level).exits(1).says("error[unbound]").text(), "");
    }
}

#[test]
fn a_suffix_never_takes_anothers_own_name() {
    let source = "Texture2D small : register(t0), small_ : register(t1), type : register(t2);";
    let run = cpp(&format!("{RS}{source}"), &[]).succeeds();
    assert_eq!(within(run.text(), "a::offset"), "small_=1 small_2=0 type=2");
    assert_eq!(run.stderr.lines().count(), 1);
    run.says("a.hlsl:2:11").says("`small` is `small_2` in C++");
}

#[test]
fn a_prefix_stays_as_it_is_given_unless_it_is_reserved() {
    assert!(cpp(RS, &["--prefix", "skyBox"]).text().contains("namespace skyBox {"));
    for word in ["main", "std", "near", "class"] {
        let run = cpp(RS, &["--prefix", word]).says(&format!("the prefix `{word}` is `{word}_`"));
        assert!(run.text().contains(&format!("namespace {word}_ {{")));
    }
}

#[test]
fn an_input_without_a_name_has_one_prefix_in_each_language() {
    let text = |kind| Folder::new().rootsig(&["compile", "-s", "CBV(b0)", "--emit", kind]);
    assert!(text("cpp").text().contains("namespace root_signature {"));
    assert!(text("c").text().contains(" ROOT_SIGNATURE_BLOB["));
}

#[test]
fn a_buffer_that_cannot_be_laid_out_keeps_its_index_and_gets_no_struct() {
    for (members, reason) in [
        ("float a; Mystery b; float c;", "what follows `a` is not understood"),
        ("float4 a[4097];", "larger than the 65536 bytes"),
        ("float4 a[2000000000][2000000000];", "gets no struct"),
        ("float2 a : packoffset(c0); float b : packoffset(c0.y);", "overlap at byte 4"),
    ] {
        let source = format!("{RS}cbuffer C : register(b0) {{ {members} }};");
        let run = cpp(&source, &[]).succeeds().says("no-struct").says(reason);
        assert_eq!(within(run.text(), "a::parameter"), "C=0");
        assert!(!run.text().contains("struct C"));
        assert_eq!(cpp(&source, &["--deny", "no-struct"]).exits(1).text(), "");
    }
}

#[test]
fn a_matrix_order_that_moves_an_offset_is_noted() {
    let with =
        |matrix| cpp(&format!("{RS}cbuffer C : register(b0) {{ {matrix} m; float x; }};"), &[]);
    with("float3x4").says("assumed-layout").says("`-Zpr`");
    assert_eq!(with("row_major float3x4").stderr, "");
}

#[test]
fn half_has_32_bits_until_16_bit_types_are_asked_for() {
    let source = format!("{RS}cbuffer C : register(b0) {{ half a, b; }};");
    let wide = cpp(&source, &[]).says("assumed-layout").says("`-enable-16bit-types`");
    assert!(wide.text().contains("sizeof(C) == 8"));
    let narrow = cpp(&source, &["-D", "__HLSL_ENABLE_16_BIT"]);
    assert!(narrow.text().contains("sizeof(C) == 4") && narrow.stderr.is_empty());
}

#[test]
fn a_struct_that_is_larger_than_its_root_constants_is_a_warning() {
    let source = r#"cbuffer C : register(b0) { float3 a; float b; };
        [RootSignature("RootConstants(b0, num32BitConstants = 3)")] float main() : SV_Target { return b; }"#;
    cpp(source, &[]).succeeds().says("too-few-constants");
    assert_eq!(cpp(&source.replace("= 3", "= 4"), &[]).stderr, "");
}

#[test]
fn a_given_shader_whose_resources_get_no_names_is_a_warning() {
    let run = |text, shader: &str| {
        let shader = fixture(shader);
        let arguments = ["compile", "-s", text, "--emit", "cpp", "--message-format", "short"];
        Folder::new().rootsig(&[&arguments[..], &["--shader", shader.to_str().unwrap()]].concat())
    };
    let whole = "CBV(b2), DescriptorTable(SRV(t3)), StaticSampler(s0), StaticSampler(s1)";
    assert_eq!(run(whole, "shaders/fits/pixel.dxil").succeeds().stderr, "");
    run(whole, "shaders/fits/stripped.dxil").succeeds().says("warning").says("stripped");
    run("CBV(b2)", "shaders/fits/pixel.dxil").succeeds().says("warning").says("`depth`");
    run(whole, "shaders/fits/absent.dxil").exits(1).says("no such file");
}

#[test]
fn names_need_a_language() {
    for flag in [&["--names"][..], &["--all"], &["--shader", "a.hlsl"]] {
        let run =
            Folder::new().with("a.hlsl", RS).rootsig(&[&["compile", "a.hlsl"], flag].concat());
        run.exits(2).says("--emit cpp");
    }
}

#[test]
fn no_name_in_a_compiled_shader_breaks_out_into_code() {
    let name = "x */ exit(1); /*\n\"é";
    let member = |offset, data_type| Member::new(name, offset, data_type);
    let inner = Struct::new(Some(name.to_owned()), vec![member(0, Type::Scalar(Scalar::Int32))]);
    let inner = Type::Array(Box::new(Type::Struct(inner.into())), 2);
    let mut buffer = Resource::new(ResourceKind::Cbv, Shape::ConstantBuffer, 0);
    buffer.name = Some(name.to_owned());
    buffer.buffer = Buffer::of_compiled(
        name,
        36,
        vec![member(0, Type::Scalar(Scalar::Bool)), member(16, inner)],
    );
    let mut shader = Shader::new(None);
    shader.resources.push(buffer.into());

    let declarations = Declarations::default();
    for language in [Language::C, Language::Cpp, Language::Rust] {
        let mut header = Header::new(language);
        let resources = Resources::new(vec![&shader], &declarations);
        let location = Source::opaque("a").whole();
        let reports = header.add(name, &compile("CBV(b0)"), &location, Some(&resources));
        assert!(!reports.is_empty() && reports.iter().all(|it| it.code == Code::Renamed));
        let text = header.finish();
        assert!(text.contains("x_exit_1_") && !text.contains("exit(") && text.is_ascii(), "{text}");
    }
}

#[test]
fn an_unbound_resource_is_the_lint_of_that_name() {
    let source = r#"Texture2D albedo : register(t5);
        [RootSignature("DescriptorTable(SRV(t0))")] float4 main() : SV_Target { return albedo.Load(0); }"#;
    cpp(source, &[]).succeeds().says("warning[unbound]").says("`albedo`");
    assert_eq!(cpp(source, &["--deny", "unbound"]).exits(1).text(), "");
    assert_eq!(cpp(source, &["--allow", "unbound"]).succeeds().stderr, "");
}

#[test]
fn no_identifier_depends_on_the_order_of_declarations() {
    for (members, first, second) in [
        (["色", "光"], "u8272", "u5149"),
        (["größe", "grüße"], "gr_u00f6_u00df_e", "gr_u00fc_u00df_e"),
        (["é", "u00e9"], "u00e9_", "u00e9"),
    ] {
        for ([a, b], offsets) in [(members, [0, 4]), ([members[1], members[0]], [4, 0])] {
            let run = cpp(&format!("{RS}cbuffer C : register(b0) {{ float {a}, {b}; }};"), &[]);
            for (name, offset) in [first, second].into_iter().zip(offsets) {
                let fact = format!("offsetof(C, {name}) == {offset},");
                assert!(run.text().contains(&fact), "no {fact} in:\n{}", run.text());
            }
        }
    }
    let source = |a, b| {
        format!(
            "{RS}struct A {{ Texture2D b_c; }}; struct B {{ Texture2D c; }};
             A a : register(t{a}); B a_b : register(t{b});"
        )
    };
    assert_eq!(within(cpp(&source(0, 1), &[]).text(), "a::offset"), "a_b_c=0 a_b_c_=1");
    assert_eq!(within(cpp(&source(1, 0), &[]).text(), "a::offset"), "a_b_c=1 a_b_c_=0");
}

#[test]
#[ignore = "needs cc"]
fn no_member_is_a_macro_of_the_c_librarys_limits() {
    let includes = ["stddef", "stdint", "float"].map(|it| format!("#include <{it}.h>\n")).concat();
    let folder = Folder::new().with("macros.c", &includes);
    let listing = folder.run("cc", &["-std=c11", "-dM", "-E", "macros.c"]).succeeds();
    let names = listing.text().lines().filter_map(|line| line.split(' ').nth(1));
    let names: Vec<&str> = names.filter(|it| !it.starts_with('_') && !it.contains('(')).collect();
    assert!(names.contains(&"SIZE_MAX"));
    folder.write(
        "a.hlsl",
        format!("{RS}cbuffer C : register(b0) {{ float {}; }};", names.join(", ")),
    );
    folder.rootsig(&["compile", "a.hlsl", "--emit", "c", "--names", "-o", "a.h"]).succeeds();
    assert!(folder.text("a.h").contains("float SIZE_MAX_;"));
    folder.write("a.c", format!("{includes}#include \"a.h\"\n"));
    folder.run("cc", &["-std=c11", "-fsyntax-only", "a.c"]).succeeds();
}
