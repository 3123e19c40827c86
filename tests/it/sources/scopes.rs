//! Which declaration a name means, and what an entry point uses whichever overload is meant.

use rootsig_hlsl::Bindings;

use super::unit;

const BUFFERS: &str = "Buffer<float> a : register(t0), b : register(t1), c : register(t2);\n";

/// What `main` uses. A `+` marks a counter, and a `?` what it may not use after all.
fn uses(text: &str) -> String {
    let Bindings { module, entry_points, .. } = unit(text).functions(&["main"]).unwrap();
    let described =
        module.shaders[0].resources.iter().zip(&entry_points[0].resources).map(|(it, used)| {
            let counter = if it.has_counter { "+" } else { "" };
            format!(
                "{}{counter}{}",
                it.name.as_deref().unwrap(),
                if used.is_sure { "" } else { "?" }
            )
        });
    described.collect::<Vec<_>>().join(" ")
}

/// Each case has declarations, the body of `main`, and what that uses.
fn assert_uses(cases: &[(&str, &str, &str)]) {
    for (declarations, body, used) in cases {
        let text = format!("{BUFFERS}{declarations}\nvoid main() {{ {body} }}");
        assert_eq!(uses(&text), *used, "{declarations} {body:.200}");
    }
}

#[test]
fn a_variable_hides_a_type_and_a_template_parameter_a_global() {
    assert_uses(&[
        (
            "struct Scene { float x; }; ConstantBuffer<Scene> Scene : register(b0);",
            "Scene.x;",
            "Scene",
        ),
        ("struct L { float x; }; cbuffer C : register(b0) { L L; }", "L.x;", "C"),
        (
            "static const int N = 0; template<int N> float f() { if (N) return a[0]; }",
            "f<3>();",
            "a",
        ),
        ("template<int b> struct S { float x[b]; float f() { return b; } };", "S<1> s; s.f();", ""),
        ("", "if (float a = b[0]) a; else a;", "b"),
        ("", "struct L { float a; float f() { return b[0]; } } l; a[0];", "a b?"),
    ]);
}

#[test]
fn a_later_declaration_is_not_yet_in_scope() {
    assert_uses(&[
        (
            "static const bool ON = true; namespace n { float f() { if (ON) return a[0]; } static const bool ON = false; }",
            "n::f();",
            "a",
        ),
        (
            "float f(int x) { return a[0]; } float g() { return f(1); } float f(float x) { return b[0]; }",
            "g();",
            "a",
        ),
        (
            "float f() { return a[0]; } struct S { float g() { return f(); } float f() { return b[0]; } };",
            "S s; s.g();",
            "b",
        ),
        ("struct S; typedef S T; struct S { float f() { return c[0]; } };", "T t; t.f();", "c"),
    ]);
}

#[test]
fn qualifiers_and_using_choose_the_namespace() {
    let two =
        "namespace m { float f() { return a[0]; } } namespace n { float f() { return b[0]; } }";
    let nested = "namespace m { namespace d { float f() { return a[0]; } } } namespace n { namespace d { float f() { return b[0]; } } }";
    assert_uses(&[
        (two, "using namespace n; f();", "b"),
        (&format!("{two} void g() {{ using namespace m; }} using namespace n;"), "f();", "b"),
        (&format!("{two} namespace o {{ using namespace m; }} using n::f;"), "f();", "b"),
        (&format!("{two} namespace o {{ using namespace m; }} using namespace o;"), "f();", "a"),
        (nested, "n::d::f();", "b"),
        (&format!("{nested} using namespace m;"), "d::f();", "a"),
        ("namespace n { struct S {}; float f(S s) { return c[0]; } }", "n::S s; f(s);", "c"),
        ("namespace n { float max(float x, float y) { return c[0]; } }", "max(1, 2);", ""),
    ]);
}

#[test]
fn a_definition_is_found_through_its_declaration() {
    assert_uses(&[
        ("float f(int x, int y = 1); float f(int x, int y) { return a[x]; }", "f(0);", "a"),
        ("float f(float x = c[0]); float f(float x) { return x; }", "f();", "c"),
        (
            "namespace m { namespace n { float f(); } } float m::n::f() { return b[0]; }",
            "m::n::f();",
            "b",
        ),
        (
            "namespace n { struct S { float f(); float a; }; } using namespace n; float S::f() { return a + b[0]; }",
            "S s; s.f();",
            "b",
        ),
        (
            "template<typename T> struct S { T f(); }; template<typename T> T S<T>::f() { return c[0]; }",
            "S<float> s; s.f();",
            "c",
        ),
        ("struct S { static float v; }; float S::v = a[0];", "S::v;", "a"),
        ("struct S { static const int N; }; const int S::N = 0;", "if (S::N) a[0];", ""),
        (
            "struct S { float operator+(S s); }; float S::operator+(S s) { return a[0]; }",
            "S s; s + s;",
            "a?",
        ),
        ("float f()[2] { float v[2] = { a[0], b[0] }; return v; }", "f()[0];", "a b"),
        (
            "struct B { float f() { return a[0]; } }; typedef B A; struct D : A { float g() { return f(); } };",
            "D d; d.g();",
            "a",
        ),
        (
            "struct B { float f() { return a[0]; } }; template<typename T> struct D : T {};",
            "D<B> d; d.f();",
            "a",
        ),
        (
            "struct S { float GetColor() { return a[0]; } }; S make() { S s; return s; }",
            "make().GetColor();",
            "a",
        ),
    ]);
}

#[test]
fn what_every_overload_uses_is_sure() {
    assert_uses(&[
        (
            "float f(int x) { return a[0] + b[0]; } float f(float x) { return a[0] + c[0]; }",
            "f(1);",
            "a b? c?",
        ),
        (
            "float f(int x) { return a[x]; } float f(float x) { return f(int(x)); } float f(uint x) { return f(1.0); }",
            "f(1);",
            "a",
        ),
        (
            "cbuffer C : register(b0) { float p, q; } float f(int x) { return p; } float f(float x) { return q; }",
            "f(1);",
            "C",
        ),
        ("float f(int x) { return a[0]; } float f(float x) { return 0; }", "f(1);", "a?"),
    ]);
}

#[test]
fn thousands_of_overloads_that_call_each_other_stay_within_the_limits() {
    let each =
        |text: &str| (0..6_000).map(|it| text.replace('#', &it.to_string())).collect::<String>();
    let (types, prototypes) = (each("struct S# {};"), each("float f(S# s);"));
    let functions = each("float f(S# s) { return a[0] + f(s); }");
    let methods = each("float T::f(S# s) { T t; return a[0] + t.f(s) + other().f(s); }");
    assert_uses(&[
        (&format!("{types}{functions}"), "S7 s; f(s);", "a"),
        (&format!("{types} struct T {{ {prototypes} }}; {methods}"), "T t; S7 s; t.f(s);", "a"),
    ]);
}

#[test]
fn constants_have_the_bits_of_their_types() {
    let all = "static const uint ALL = 0xffffffff; static const int64_t WIDE = 1ll << 40;";
    for holds in [
        "ALL == ~0u",
        "ALL == -1",
        "ALL + 1 == 0",
        "(~0u >> 29) == 7",
        "(int)ALL >> 4 == -1",
        "1u << 33 == 2",
        "-1 > 0u",
        "WIDE + ALL > WIDE",
        "(uint16_t)65537 == 1",
    ] {
        assert_uses(&[(all, &format!("if ({holds}) a[0]; else b[0];"), "a")]);
    }
}

#[test]
fn an_else_belongs_to_its_if_however_long_the_chain() {
    let chain = "if (x) y; else ".repeat(1_000);
    assert_uses(&[
        ("", &format!("{chain} a[0]; b[0];"), "a b"),
        ("", "if (0) do a[0]; while (b[0]); else c[0];", "c"),
        ("", "if (x) a[0]; else [branch] if (1) b[0]; else c[0];", "a b"),
    ]);
}

#[test]
fn a_counter_is_found_through_parameters_elements_and_copies() {
    let lists = "typedef RWStructuredBuffer<uint> L; L p : register(u0), q[2] : register(u1);
        void push(L from, L to) { to[to.IncrementCounter()] = from[0]; }";
    assert_uses(&[
        (lists, "push(p, q[i]);", "p q+"),
        (&format!("{lists} void twice(L to) {{ push(q[0], to); }}"), "twice(p);", "p+ q"),
        (lists, "q[p[0]].DecrementCounter();", "p q+"),
        (lists, "L copy = p; q[0][copy.IncrementCounter()];", "p+ q"),
        (&format!("{lists} static L alias = p;"), "alias.IncrementCounter();", "p+"),
        (lists, "if (0) push(p, p); push(p, q[0]);", "p q+"),
    ]);
}

#[test]
fn clip_planes_are_uses() {
    let text = "cbuffer C : register(b0) { float4 plane; }
        [clipplanes(plane)] float4 main() : SV_Position { return 0; }";
    assert_eq!(uses(text), "C");
}

#[test]
fn an_array_in_a_buffer_is_noted_if_its_index_is_no_constant() {
    let buffers = "static const uint TWO = 2; struct S { float4 rows[4]; };
        cbuffer C : register(b0) { float4 rows[4]; uint at; float4 row; }
        ConstantBuffer<S> s : register(b1);";
    let cases = [
        ("rows[i];", true),
        ("rows[at + 1];", true),
        ("s.rows[i].x;", true),
        ("for (int n = 0; n < i; ++n) rows[n];", true),
        ("rows[TWO + 1][i] + row[i];", false),
        ("const int n = TWO; rows[n];", false),
        ("[unroll] for (int n = 0; n < 4; ++n) rows[n];", false),
        ("rows[0]; if (0) rows[i];", false),
    ];
    for (body, is_indexed) in cases {
        let text = format!("{buffers} void main(uint i : I) {{ {body} }}");
        let module = unit(&text).functions(&["main"]).unwrap().module;
        let array = module.shaders[0].resources[0].indexed_array.as_deref();
        assert_eq!(array, is_indexed.then_some("rows"), "{body}");
    }
}
