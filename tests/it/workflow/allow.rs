//! `// rootsig: allow(…)`

use rootsig::diagnostic::Edit;

use super::findings;
use crate::support::{Folder, compile};

const USES: &str = "[RootSignature(\"\")] float4 main() : SV_Target { return a[0] + b[0]; }";

#[test]
fn a_comment_is_for_its_line_or_if_alone_for_the_next() {
    let [a, b] = ["Texture2D a : register(t0);", "Texture2D b : register(t1);"];
    for (text, line) in [
        (format!("{a} // rootsig: allow(unbound)\n{b}"), 2),
        (format!("// rootsig: allow(overlap, unbound) for now\r\n{a}\r\n{b}"), 3),
        (format!("// rootsig: allow(unbound)\n// rootsig: allow(overlap)\n{a}\n{b}"), 4),
        (format!("/* rootsig: allow(unbound) */ {a}\n{b}"), 2),
        (format!("{a} // rootsig: allow(unbound)\n{b} // rootsig: allow(overlap)"), 2),
    ] {
        let folder = Folder::new().with("a.hlsl", format!("{text}\n{USES}"));
        assert_eq!(findings(&folder, &[]), [format!("a.hlsl:{line} warning unbound")], "{text}");
    }
}

#[test]
fn an_allowed_lint_stops_no_build_even_where_it_is_denied() {
    for (name, text) in [
        ("a.rootsig", "CBV(b0),\n// rootsig: allow(empty-parameter)\nDescriptorTable()"),
        (
            "a.hlsl",
            "#define RS \"CBV(b0),\" \\\n /* rootsig: allow(empty-parameter) */ \\\n \"DescriptorTable()\"",
        ),
    ] {
        let folder = Folder::new().with(name, text);
        let run = folder.rootsig(&["compile", name, "--deny", "empty-parameter"]).succeeds();
        assert_eq!(run.stdout, compile("CBV(b0), DescriptorTable()").container());
        folder.write(name, text.replace("(empty-parameter", "(root-cost"));
        folder.rootsig(&["compile", name, "--deny", "empty-parameter"]).exits(1);
    }
}

#[test]
fn no_error_can_be_allowed() {
    let folder = Folder::new().with("a.rootsig", "CBV(b0), CBV(b0) // rootsig: allow(overlap)");
    folder.rootsig(&["compile", "a.rootsig"]).exits(1).says("error[overlap]");
}

#[test]
fn what_would_have_no_effect_is_reported() {
    for (words, advice) in [
        ("allow(unbond)", "did you mean `unbound`?"),
        ("alow(unbound)", "did you mean `allow`?"),
        ("allow unbound", "in parentheses"),
    ] {
        let folder =
            Folder::new().with("a.hlsl", format!("// rootsig: {words}\n#define RS \"CBV(b0)\""));
        folder.rootsig(&["check", "--deny", "warnings"]).exits(1).says(advice);
    }
}

#[test]
fn the_offered_comment_silences_its_report_and_breaks_no_macro() {
    for text in [
        "\tTexture2D a : register(t0), b : register(t1);\r\n".to_owned() + USES,
        "#define RS \"CBV(b0),\" \\\n    \"SRV(t010)\"".to_owned(),
    ] {
        let check = |text: &str| {
            rootsig_ide::Snapshot::standalone(
                rootsig_input::Input::new("a.hlsl", text),
                Default::default(),
            )
            .1
        };
        let edit = &rootsig::directive::allowing(&check(&text)[0]).unwrap().edits[0];
        let edited =
            rootsig::format::apply(&text, &[Edit::new(edit.place.span().unwrap(), &edit.text)]);
        assert!(check(&edited).is_empty(), "{edited}");
    }
}
