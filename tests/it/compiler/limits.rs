//! Each limit gives an error that names it.

use rootsig::limits::*;

use super::{diagnostics, preprocess};
use crate::support::Folder;

#[track_caller]
fn refuses(name: &str, contents: String, limit: &str) {
    let folder = Folder::new().with(name, contents);
    let run = folder.rootsig(&["compile", name, "--message-format", "short"]);
    let run = run.exits(1).says("error[limit]").says(limit);
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
}

/// Macros of which each uses the one before twice, from `M0` up to the attribute's.
fn doubling(first: &str) -> String {
    let doubles: String = (1..=40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    format!("#define M0 {first}\n{doubles}[RootSignature(M40)] void main() {{}}")
}

#[test]
fn file_size() {
    let limit = format!("{} MiB", MAX_FILE_BYTES >> 20);
    refuses("a.hlsl", " ".repeat(MAX_FILE_BYTES + 1), &limit);
    assert!(
        diagnostics(&" ".repeat(MAX_FILE_BYTES + 1), &Default::default())[0]
            .message
            .contains(&limit)
    );
}

#[test]
fn elements() {
    let text = (0..=MAX_ELEMENTS).map(|register| format!("SRV(t{register}),")).collect();
    refuses("a.rootsig", text, &format!("{MAX_ELEMENTS} elements"));
}

#[test]
fn tokens() {
    refuses("a.rootsig", ",".repeat(MAX_TOKENS + 1), &format!("{MAX_TOKENS} tokens"));
}

#[test]
fn diagnostics_shown() {
    let notice = format!("over {MAX_DIAGNOSTICS} errors; the rest are not shown");
    let found = diagnostics(&"CBV(t0),".repeat(2 * MAX_DIAGNOSTICS), &Default::default());
    assert_eq!((found.len(), &found[MAX_DIAGNOSTICS].message), (MAX_DIAGNOSTICS + 1, &notice));
    let (_, found) = preprocess(&"#error\n".repeat(2 * MAX_DIAGNOSTICS));
    assert_eq!(found[MAX_DIAGNOSTICS..], [notice]);
}

#[test]
fn include_depth() {
    let limit = format!("include depth limit of {MAX_INCLUDE_DEPTH}; it includes itself");
    refuses("a.hlsl", "#include \"a.hlsl\"".to_owned(), &limit);
}

#[test]
fn preprocessed_bytes() {
    let limit = format!("{} MiB of preprocessed text", MAX_PREPROCESSED_BYTES >> 20);
    refuses("a.hlsl", format!("#if {}1\n#endif", "1+".repeat(MAX_PREPROCESSED_BYTES / 16)), &limit);
    let folder = Folder::new()
        .with("a.hlsl", "#include \"big.h\"\n".repeat(MAX_PREPROCESSED_BYTES >> 16))
        .with("big.h", format!("#define BIG {}", "x".repeat(1 << 16)));
    folder.rootsig(&["compile", "a.hlsl"]).exits(1).says("error[limit]").says(&limit);
}

#[test]
fn expanded_tokens() {
    refuses(
        "a.hlsl",
        doubling(""),
        &format!("`M40` exceeds the macro expansion limit of {MAX_EXPANDED_TOKENS}"),
    );
}

#[test]
fn nesting() {
    let nested = |open: &str, depth| format!("{}1{}", open.repeat(depth), ")".repeat(depth));
    let limit = format!("nesting limit of {MAX_NESTING}");
    let condition = |depth| format!("#if {}\nyes\n#endif", nested("(", depth));
    assert_eq!(preprocess(&condition(MAX_NESTING)).0, ["yes"]);
    refuses("a.hlsl", condition(MAX_NESTING + 1), &limit);

    let calls = |depth| format!("#define F(a) a\n[RootSignature({})]", nested("F(", depth));
    assert_eq!(preprocess(&calls(MAX_NESTING)).1, [""; 0]);
    refuses("a.hlsl", calls(MAX_NESTING + 1), &limit);
}
