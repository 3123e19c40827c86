//! Live comparisons with Clang 22.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::preprocess;
use super::preprocessor::PROGRAMS;
use super::recorded::{Case, as_llvm_22_dumps};
use crate::support::Folder;

#[test]
#[ignore = "needs clang-22"]
fn dumps_match() {
    let folder = Folder::new();
    for case in Case::having("/dump") {
        folder.write("a.hlsl", format!("[RootSignature({:?})] void main() {{}}", case.source()));
        let version =
            format!("-fdx-rootsignature-version=rootsig_{}", case.version().replace('.', "_"));
        let arguments =
            ["-cc1", "-triple", "dxil-pc-shadermodel6.3-library", &version, "-ast-dump", "a.hlsl"];
        let run = folder.run("clang-22", &arguments).succeeds();
        let theirs =
            run.text().lines().find_map(|line| Some(&line[line.find(" RootElements{")?..]));
        assert_eq!(Some(&*as_llvm_22_dumps(&case.compile("llvm").unwrap())), theirs);
    }
}

/// Asserts that both preprocessors give the same tokens, or both refuse. True if they gave tokens.
#[track_caller]
fn agree(folder: &Folder, program: &str) -> bool {
    let run = folder.pipe(
        "clang-22",
        &["-cc1", "-E", "-P", "-x", "c++", "-std=c++17"],
        program.as_bytes(),
    );
    let (tokens, errors) = preprocess(program);
    assert_eq!(errors.is_empty(), run.status == Some(0), "{program}\n{errors:?}\n{}", run.stderr);
    if errors.is_empty() {
        // Clang's output defines no macros, so this only cuts it into tokens.
        assert_eq!(tokens, preprocess(run.text()).0, "{program}");
    }
    errors.is_empty()
}

#[test]
#[ignore = "needs clang-22"]
fn written_programs_preprocess_alike() {
    let folder = Folder::new();
    for (program, _) in PROGRAMS {
        assert!(agree(&folder, program), "{program}");
    }
}

/// A run of `words`, and of calls that have such runs as arguments.
fn tokens(words: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(words).prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        (0..5, inner.clone(), inner).prop_map(|(form, a, b)| match form {
            0 => format!("F({a})"),
            1 => format!("G({a}, {b})"),
            2 => format!("V({a},{b})"),
            3 => format!("({a})"),
            _ => format!("{a} {b}"),
        })
    })
}

fn condition() -> impl Strategy<Value = String> {
    let values = &["0", "1", "7", "2u", "0xffffffffffffffff", "'a'", "true", "X", "defined A"];
    let operators = &["+", "-", "*", "/", "%", "<", ">=", "==", "&", "|", "^", "&&", "||", "? 3 :"];
    select(values).prop_map(String::from).prop_recursive(3, 8, 2, move |inner| {
        (select(&["", "-", "~", "!"]), inner.clone(), select(operators), inner)
            .prop_map(|(sign, a, operator, b)| format!("{sign}({a}) {operator} {b}"))
    })
}

fn program() -> impl Strategy<Value = String> {
    let plain = || tokens(&["A", "B", "F", "x", "1", "", r#""s\n""#]);
    let one = tokens(&["a", "#a", "A", "G", "x ## x", ""]);
    let two = tokens(&["a", "b", "#b", "B", "F", ""]);
    let many = tokens(&["a", "__VA_ARGS__", "#__VA_ARGS__", "__VA_OPT__(a)", "A"]);
    (plain(), plain(), one, two, many, condition(), plain(), plain()).prop_map(|(a, b, f, g, v, test, yes, no)| {
        format!("#define A {a}\n#define B {b}\n#define F(a) {f}\n#define G(a, b) {g}\n#define V(a, ...) {v}\n\
            #if {test}\nV({yes}, A) ;\n#else\nG(B, {no}) ;\n#endif\n")
    })
}

#[test]
#[ignore = "needs clang-22"]
fn generated_programs_preprocess_alike() {
    let (folder, programs, mut runner) = (Folder::new(), program(), TestRunner::deterministic());
    let accepted =
        (0..200).filter(|_| agree(&folder, &programs.new_tree(&mut runner).unwrap().current()));
    assert!(accepted.count() > 100);
}
