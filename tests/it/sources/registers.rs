//! The registers that resources get, from source.

use rootsig::diagnostic::Source;
use rootsig_hlsl::{Bindings, Disk, Finder, Options};
use rootsig_shader::Resource;

fn options(profile: &str) -> Options {
    let mut options = Options::default();
    options.profile = profile.parse().ok();
    options
}

fn read(text: &str, options: &Options) -> Bindings {
    let unit = Finder::new(Disk).preprocess(&Source::new("a.hlsl", text), options);
    unit.entry_points().unwrap().remove(0)
}

/// `a=t1` for a register that is asked for, `a:t1` for a fixed one, `a~t1` for one that could move.
fn describe(resource: &Resource) -> String {
    let name = resource.name.as_deref().unwrap();
    let Some(registers) = resource.registers() else { return format!("{name}?") };
    let sign = resource.assigned.map_or('=', |it| if it.is_fixed { ':' } else { '~' });
    let used = resource.used_registers.as_ref().map(|it| format!("{it:?}"));
    format!("{name}{sign}{registers}{}", used.unwrap_or_default())
}

fn summary(bindings: &Bindings) -> String {
    let resources = bindings.module.shaders.iter().flat_map(|it| &it.resources);
    resources.map(|it| describe(it)).collect::<Vec<_>>().join(" ")
}

/// Each case has a profile, declarations, the body of `main`, and what that gets.
fn assert_registers(cases: &[(&str, &str, &str, &str)]) {
    for &(profile, declarations, body, expected) in cases {
        let text = format!("{declarations}\nvoid main() {{ {body} }}");
        let bindings = read(&text, &options(profile));
        assert_eq!(summary(&bindings), expected, "{profile}: {text}");
        if expected.contains('?') {
            assert!(!bindings.entry_points[0].gaps.is_empty(), "{text}");
        }
    }
}

#[test]
fn a_register_is_fixed_only_if_no_other_resource_could_move_it() {
    assert_registers(&[
        ("ps_6_0", "Buffer a, b;", "a; b;", "a:t0 b~t1"),
        ("ps_6_0", "Buffer a, b;", "b;", "b:t0"),
        ("ps_6_0", "Buffer a : register(t0), b;", "b;", "b~t0"),
        ("ps_5_0", "Buffer a : register(t0), b;", "b;", "b:t1"),
        ("ps_6_0", "cbuffer C { float c; } float g;", "c; g;", "C~b1 $Globals:b0"),
        ("ps_6_0", "Buffer a[], b : register(t3);", "a; b;", "a~t4-unbounded b=t3"),
    ]);
}

#[test]
fn each_compiler_has_its_own_turn_for_a_texture_buffer() {
    let declarations = "Buffer a; tbuffer T { float x; } Buffer b;";
    assert_registers(&[
        ("ps_6_0", declarations, "a; x; b;", "a:t0 T~t2 b~t1"),
        ("ps_5_1", declarations, "a; x; b;", "a:t0 T~t2 b~t1"),
        ("ps_5_0", declarations, "a; x; b;", "a~t1 T:t0 b~t2"),
    ]);
}

#[test]
fn only_the_selected_parts_of_a_struct_are_used() {
    let declarations = "struct S { float k; Buffer x, y[2]; }; S s[2] : register(t4);";
    assert_registers(&[
        ("ps_6_0", declarations, "s[1].y[0].Load(0);", "s.1.y.0=t8"),
        ("ps_5_0", declarations, "s[1].y[0][3];", "s[1].y[0]=t8"),
        ("ps_6_0", declarations, "s[0].k;", "$Globals:b0"),
        ("ps_6_0", declarations, "s[0];", "$Globals:b0 s.0.x=t4 s.0.y.0=t5 s.0.y.1=t6"),
    ]);
}

#[test]
fn before_model_5_1_only_the_selected_elements_of_an_array_are_used() {
    assert_registers(&[
        ("ps_5_0", "Buffer a[2][2] : register(t2);", "a[1][0]; a[0][1];", "a=t2-t5[3, 4]"),
        ("ps_5_0", "Buffer b, a[4];", "b; a[1];", "b:t0 a~t1-t4[2]"),
        ("ps_5_0", "Buffer a[4] : register(t2);", "int i; a[1]; a[i];", "a=t2-t5"),
        ("ps_5_1", "Buffer a[4], b;", "a[1]; b;", "a~t1-t4 b:t0"),
    ]);
}

#[test]
fn dxc_loses_a_register_in_a_buffer_that_follows_an_unused_one() {
    let declarations = "float g; cbuffer C { Buffer t : register(t5); }";
    assert_registers(&[
        ("ps_6_0", declarations, "g; t;", "$Globals:b0 t=t5"),
        ("ps_6_0", declarations, "t;", "t:t0"),
        ("ps_5_0", declarations, "t;", "t=t5"),
    ]);
}

#[test]
fn no_register_is_guessed() {
    assert_registers(&[
        ("ps_6_0", "Buffer a : register(SLOT), b; sampler s;", "a; b; s;", "a? b? s:s0"),
        ("ps_6_0", "Buffer a[UNKNOWN] : register(t1), b;", "a; b;", "a=t1-unbounded b?"),
        ("ps_6_0", "struct S { Buffer x, y; }; S s; Buffer b;", "s.x; s.y; b;", "s.x? s.y? b:t0"),
        ("ps_5_1", "struct S { Buffer x; }; S s : register(t1);", "s.x;", "s.x?"),
        ("ps_5_0", "RWBuffer<int> u;", "u;", "u?"),
    ]);
}

#[test]
fn a_library_gets_registers_only_with_an_automatic_space() {
    let text = r#"struct P { int p; }; Buffer a, b, c : register(space2);
        [shader("miss")] void one(inout P p) { b; }
        [shader("miss")] void two(inout P p) { a; b; c; }"#;
    let mut options = options("lib_6_3");
    assert_eq!(summary(&read(text, &options)), "b? a? b? c?");
    options.auto_binding_space = Some(9);
    assert_eq!(
        summary(&read(text, &options)),
        "b~t1 in space 9 a:t0 in space 9 b~t1 in space 9 c:t0 in space 2"
    );
}

#[test]
fn two_used_resources_in_one_register_clash() {
    let clashes = |profile: &str, body: &str| {
        let text = format!(
            "Buffer a[4] : register(t0), b : register(t3), c : register(t3, space1);
             void main() {{ {body} }}"
        );
        let clashes = read(&text, &options(profile)).entry_points.remove(0).clashes;
        clashes.into_iter().map(|it| it.message).collect::<Vec<_>>()
    };
    assert_eq!(
        clashes("ps_6_0", "a[0]; b; c;"),
        [
            "`b` and `a` are both in t3, and `main` uses both; compilers refuse that, so give one another register"
        ]
    );
    assert!(clashes("ps_6_0", "b; c;").is_empty());
    assert!(clashes("ps_5_0", "a[0]; b;").is_empty());
}
