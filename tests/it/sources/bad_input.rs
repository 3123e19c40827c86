//! Source that is cut short, mangled or built to take for ever.

use std::fs;

use super::{main_of, names, read};
use crate::support::{Folder, fixture};

#[test]
fn source_that_is_cut_anywhere_uses_no_more_than_the_whole() {
    let text = fs::read_to_string(fixture("shaders/libraries/hit-group.hlsl")).unwrap();
    let whole = read(&text).module;
    for end in 0..text.len() {
        for shader in read(&text[..end]).module.shaders {
            let complete = whole.shaders.iter().find(|it| it.name == shader.name).unwrap();
            assert!(shader.resources.iter().all(|it| complete.resources.contains(it)), "{end}");
        }
    }
}

#[test]
fn what_is_nested_without_end_or_refers_to_itself_is_passed_over() {
    let deep = |open: &str, close: &str| open.repeat(5_000) + &close.repeat(5_000);
    let texts = [
        deep("struct S {", "};"),
        deep("cbuffer C {", "}"),
        format!("void f() {}", deep("{", "}")),
        format!("void f() {{ {} }}", deep("if (1) for (;;) ", "")),
        format!("static const int x = {};", deep("-(", ")")),
        format!("{} x;", deep("T<", ">")),
        "struct S : S { S s; }; typedef U V; typedef V U; static const int N = N; S x; U y[N];"
            .to_owned(),
        "template<int N> struct S { S<N + 1> next; }; S<0> x;".to_owned(),
    ];
    for text in texts {
        let shader =
            main_of(&format!("{text}\nBuffer r : register(t0); void main() {{ f(); x; y; r; }}"));
        assert!(names(&shader).ends_with('r'), "{:.40}", text);
    }
}

#[test]
fn past_a_limit_verify_fails_and_check_still_judges_the_signature() {
    let doubled: String =
        (1..40).map(|it| format!("struct S{it} {{ S{0} a, b; }};\n", it - 1)).collect();
    let macros: String = (1..40).map(|it| format!("#define M{it} M{0} M{0}\n", it - 1)).collect();
    let signature =
        "[RootSignature(\"RootConstants(num32BitConstants = 65, b0)\")] void main() { x; }";
    let texts = [
        format!(
            "struct S0 {{ bool a; }};\n{doubled}ConstantBuffer<S39> x : register(b0);\n{signature}"
        ),
        format!("{signature}\n{macros}M39"),
    ];
    for text in texts {
        let folder = Folder::new().with("a.hlsl", text);
        folder.rootsig(&["verify", "a.hlsl"]).exits(1).says("error[limit]");
        folder
            .rootsig(&["check", "a.hlsl"])
            .succeeds()
            .says("root-cost")
            .says("warning[not-verified]: its shaders are not verified")
            .says("0 errors, 2 warnings");
    }
}
