//! The C preprocessor. `clang.rs` runs the same programs through Clang.

use super::preprocess;

/// Programs, and the tokens that they give.
pub const PROGRAMS: [(&str, &str); 21] = [
    ("#define V(...) __VA_OPT__()\nV(__COUNTER__) __COUNTER__", "0"),
    ("#define A B\n#define B A x\nA B", "A x B x"),
    ("#define F(a) a F\nF(1)(2) F", "1 F ( 2 ) F"),
    ("#define F(a) <a>\n#define G F\nG\n(G(1))", "< < 1 > >"),
    ("#define F(a, b) b a\nF((1, 2), ) F(, 3)", "( 1 , 2 ) 3"),
    ("#define S(a) #a\nS( x  +/**/\"\\n\" )", r#""x + \"\\n\"""#),
    ("#define N 4\n#define S(a) #a\n#define X(a) S(a)\nS(N) X(N)", r#""N" "4""#),
    ("#define C(a, b) a ## b\n#define t0 hit\nC(t, 0) C(, y) C(<, <)", "hit y <<"),
    ("#define V(a, ...) a __VA_OPT__(: #__VA_ARGS__)\nV(1) V(2, x,y)", r#"1 2 : "x,y""#),
    ("#define V(a, ...) (a, ## __VA_ARGS__)\nV(1) V(2,) V(3, 4)", "( 1 ) ( 2 , ) ( 3 , 4 )"),
    ("#define V(...) (0, ## __VA_ARGS__)\nV() V(1)", "( 0 ) ( 0 , 1 )"),
    ("#def\\\nine A\\\nB 1\nA\\\nB", "1"),
    ("/* a */ # /* b\n */ define A 1 // c\nA", "1"),
    (
        "#if 0\n#bogus\n#if 1\nno\n#endif\n#elif defined A || !defined(B)\nyes\n#else\nno\n#endif",
        "yes",
    ),
    ("#if -1 > 0u && -1 < 0 && 1 + 2 * 3 == 7 && 010 == 0x8 && -8 >> 1 == -4\nyes\n#endif", "yes"),
    ("#if 0 && 1 / 0 || (true ? 1 : 1 % 0)\nyes\n#endif", "yes"),
    ("#if 'a' == 97 && '\\377' < 0\nyes\n#endif", "yes"),
    ("#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1"),
    ("__LINE__\n#line 40 \"b.h\"\n__LINE__ __FILE__", r#"1 40 "b.h""#),
    ("#define F() __LINE__\nF(\n)", "3"),
    ("__COUNTER__ __COUNTER__", "0 1"),
];

#[test]
fn programs_give_their_tokens() {
    for (program, wanted) in PROGRAMS {
        let (tokens, errors) = preprocess(program);
        assert_eq!((&*tokens.join(" "), errors), (wanted, vec![]), "{program}");
    }
}

#[test]
fn predefined_macros_are_dxcs() {
    let (tokens, _) = preprocess(
        "__hlsl_dx_compiler __HLSL_VERSION __DXC_VERSION_MINOR __SHADER_STAGE_MESH __SHADER_TARGET_STAGE",
    );
    assert_eq!(tokens, ["1", "2021", "9", "13", "16"]);
}

#[test]
fn a_directive_may_follow_any_blank() {
    let others = ['\u{180E}', '\u{FEFF}'];
    for blank in ('\0'..='\u{3000}').filter(|c| c.is_whitespace()).chain(others) {
        let gap = if matches!(blank, '\r' | '\n') { ' ' } else { blank };
        let (tokens, _) = preprocess(&format!("{blank}#{gap}define{gap}A{gap}1\nA{blank}A"));
        assert_eq!(tokens, ["1", "1"], "{blank:?}");
    }
}

#[test]
fn a_malformed_program_gives_one_error() {
    for (program, wanted) in [
        ("#if 1", "never closed"),
        ("#endif", "has no `#if`"),
        ("#if 1\n#else\n#else\n#endif", "comes after `#else`"),
        ("#if 1 / 0\n#endif", "divides by zero"),
        ("#if F(1)\n#endif", "not a defined macro"),
        ("#if 1.5\n#endif", "expected an integer"),
        ("#define", "needs a macro's name"),
        ("#defien A", "did you mean `#define`?"),
        ("#include", "needs a file's name"),
        ("#error stop here", "stop here"),
        ("#define F(a, b)\nF(1)", "takes 2 arguments, but is given 1"),
        ("#define F(a)\nF(1", "no `)`"),
        ("#define F(a) #b\nF", "`#` must be followed"),
        ("#define A ## b\nA", "a token on each side"),
        ("#define C(a, b) a ## b\nC(\"CBV\", \"(b0)\")", "make no token"),
        ("/* open", "never closed"),
    ] {
        let (_, errors) = preprocess(program);
        assert!(matches!(&errors[..], [only] if only.contains(wanted)), "{program}\n{errors:?}");
    }
}

#[test]
fn a_headers_condition_is_judged_anew_for_each_includer() {
    use rootsig::diagnostic::Source;
    use rootsig_hlsl::{Disk, Finder};

    let header = "#if !defined(MODE) || LEVEL > 1\n#error no\n#endif\n#if OTHER +\n#endif\n";
    let folder = crate::support::Folder::new().with("a.hlsli", header);
    let finder = Finder::new(Disk);
    let errors = |before: &str| -> Vec<String> {
        let source = Source::new(folder.path("a.hlsl"), format!("{before}#include \"a.hlsli\""));
        finder.tokens(&source, &Default::default()).1.into_iter().map(|it| it.message).collect()
    };
    let first = errors("");
    assert!(first.len() == 2 && first[0].contains("for want of `MODE`"), "{first:?}");
    assert_eq!(errors(""), first);
    assert_eq!(errors("#define MODE\n"), first[1..]);
    assert_eq!(errors(""), first);
}
