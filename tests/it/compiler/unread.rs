//! Signatures that a compiler would not read, or not read whole.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Report, Setting};
use rootsig_input::{Entry, Input, Origin, Project};

use super::scan;
use crate::support::{Folder, compile};

fn check(hlsl: &str) -> Vec<Arc<Entry>> {
    let opened = Project::new(Default::default()).open(&Origin::Loaded(Input::new("a.hlsl", hlsl)));
    opened.unwrap().in_variant(None).signatures().to_vec()
}

fn reports(entries: &[Arc<Entry>]) -> Vec<Report> {
    entries.iter().flat_map(|it| it.reports()).cloned().collect()
}

fn codes(entries: &[Arc<Entry>]) -> Vec<&'static str> {
    reports(entries).iter().map(|it| it.code.name()).collect()
}

fn wants_a_macro(report: &Report) -> bool {
    report.remedy.as_ref().is_some_and(|remedy| remedy.setting == Setting::Define)
}

#[test]
fn the_readable_part_shows_its_own_mistakes_and_no_others() {
    let cases: &[(&str, &[&str])] = &[
        (r#""CBV(b0), " GAP"#, &[]),
        (r#""CBV(b0)" GAP "SRV(t0)""#, &[]),
        (r#"GAP ", CBV(b0)""#, &[]),
        (r#""CBV(b0), " BEGIN "Sampler(s0, numDescriptors = 2)" END"#, &[]),
        (r#""CBV(b0), " BEGIN "SRV(t0)" PIXEL "," BEGIN "SRV(t0)" VERTEX"#, &[]),
        (r#""CBV(b0), " BEGIN "SRV(t0, offset = 1), UAV(u0)), CBV(b1)""#, &[]),
        (r#""DescriptorTable(" RANGES "), CBV(b0)""#, &[]),
        (r#""SRV(t0), SRV(t0, " VISIBILITY ")""#, &[]),
        (r#""SRV(t0), SRV(t0, space = " STR(SPACE) ")""#, &[]),
        (r#""SRV(t0), SRV(t" STR(SLOT) ")""#, &[]),
        (r#""RootConstants(b0, " COUNT ")""#, &[]),
        (r#""RootFlags(" FLAGS "), RootConstants(b0, num32BitConstants = 99)""#, &[]),
        (r#""CBV(b0), " KIND "Table(SRV(t0))""#, &[]),
        (r#""CBV(b0), " KIND " (t0)""#, &[]),
        (r#""DescriptorTable(SRV(t0, space = " REST ")""#, &[]),
        (r#""CBV(t0), " GAP"#, &["wrong-register"]),
        (r#""CBV(b0), " GAP ", SRV(t0, spcae = 1)""#, &["unknown-argument"]),
        (r#""CBV(b0), " GAP ", CBV(b0)""#, &["overlap"]),
        (r#""CBV(b0) SRV(t0), " GAP"#, &["syntax"]),
        (r#""CBV(b0), " GAP ", UAV(t0), " MORE"#, &["wrong-register"]),
        (r#""DescriptorTable(SRV(t0, spcae = 1), " RANGES ")""#, &["unknown-argument"]),
        (
            r#""DescriptorTable(SRV(t0, numDescriptors = " STR(N) ", spcae = 1))""#,
            &["unknown-argument"],
        ),
    ];
    for (text, wanted) in cases {
        for declaration in [format!("[RootSignature({text})]"), format!("#define RS {text}")] {
            let found = check(&format!("#include \"gone.h\"\n{declaration}"));
            assert!(matches!(&found[..], [only] if !only.is_whole()), "{declaration}");
            assert_eq!(codes(&found), *wanted, "{declaration}");
        }
    }
}

#[test]
fn what_follows_from_an_undefined_macro_says_so() {
    for hlsl in [
        "[RootSignature(RS)]",
        "[RootSignature(\"CBV(b0), \" RS(1, 2))]",
        "#define A \"CBV(b0), \" RS",
        "#define S(x) #x\n[RootSignature(\"CBV(b0, space = \" S(RS) \")\")]",
    ] {
        let found = check(hlsl);
        assert_eq!(found[0].in_hlsl().unwrap().undefined_macro(), Some("RS"), "{hlsl}");
        assert!(
            matches!(&reports(&found)[..], [only] if only.is_error() && wants_a_macro(only)),
            "{hlsl}"
        );
    }
    for hlsl in [
        "#ifndef N\n#error no\n#endif",
        "#if N == 1\n#else\n#error no\n#endif",
        "#if F(1)\n#endif",
        "#include PATH",
    ] {
        assert!(matches!(&scan(hlsl).reports[..], [only] if wants_a_macro(only)), "{hlsl}");
    }
    let guarded = "#ifndef G\n#define G\n#error no\n#endif";
    assert!(!wants_a_macro(&scan(guarded).reports[0]));
    let unquoted = check("#define S(x) #x\n#define RS \"SRV(\" S(u0) \",\" S(space = 1) \")\"");
    assert!(unquoted[0].is_whole());
}

#[test]
fn untaken_branches_warn() {
    let found = check(
        "#ifdef A\n#define RS \"CBV(t0)\"\n[RootSignature(\"CBV(b0), \" \"CBV(b0)\")] void f() {}\n\
         #elif B\nLocalRootSignature own = { \"SRV(t0\" };\n#else\n#define RS \"CBV(b0)\"\n#endif",
    );
    let named: Vec<_> = found
        .iter()
        .map(|it| (it.name().unwrap(), it.in_hlsl().unwrap().is_in_untaken_branch()))
        .collect();
    assert_eq!(named, [("RS", false), ("RS", true), ("f", true), ("own", true)]);
    assert_eq!(codes(&found), ["untaken-branch"; 3]);
    assert!(
        reports(&found).iter().all(|it| !it.is_error() && it.fixes.iter().all(|fix| !fix.is_safe))
    );
    assert!(reports(&found)[1].message.starts_with("`overlap` in a branch not taken: "));
}

#[test]
fn untaken_branches_raise_no_false_alarm() {
    let wrong = "#define RS \"CBV(t0)\"";
    for hlsl in [
        format!("#if 0\n{wrong}\n#endif"),
        format!("#if (0) // off\n#ifdef A\n#else\n{wrong}\n#endif\n#endif"),
        format!("#if 1\n#elif A\n{wrong}\n#else\n{wrong}\n#endif"),
        format!("#if defined(A) && 0\n{wrong}\n#endif"),
        "#ifdef A\n#define S \"Sampler(s0, numDescriptors = 4)\"\n#endif".to_owned(),
        "#ifdef A\n#define OPEN \"DescriptorTable(SRV(t0), \"\n#endif".to_owned(),
        "#ifdef A\n#define CBV0 \"CBV(b0\"\n#define RS CBV0 \", space = 1)\"\n#endif".to_owned(),
        "#ifdef A\n#define NOTE \"Sampler not found\"\n#endif".to_owned(),
        "#ifdef XBOX\n#define RS \"RootFlags(XBOX_FORCE_MEMORY_BASED_ABI)\"\n#endif".to_owned(),
    ] {
        assert_eq!(codes(&check(&hlsl)), [""; 0], "{hlsl}");
    }
}

#[test]
fn an_untaken_branch_is_checked_through_an_includer_and_fails_no_build() {
    let folder = Folder::new()
        .with("rs.h", "#ifdef A\n#define RS \"CBV(t0)\"\n#else\n#define RS \"CBV(b0)\"\n#endif")
        .with("a.hlsl", "#include \"rs.h\"\n[RootSignature(RS)] void main() {}");
    folder.rootsig(&["check", "a.hlsl"]).succeeds().says("rs.h:2:17");
    folder.rootsig(&["check", "a.hlsl", "--deny", "untaken-branch"]).exits(1);
    folder
        .rootsig(&["check", "a.hlsl", "--deny", "warnings", "--allow", "untaken-branch"])
        .succeeds();
    assert_eq!(folder.rootsig(&["compile", "a.hlsl", "--deny", "warnings"]).succeeds().stderr, "");
}

#[test]
fn a_slip_in_a_keyword_hides_nothing() {
    for word in [
        "RootSignatur",
        "RotSignature",
        "RootSigature",
        "Rootisgnature",
        "RootSig",
        "Root_Signature",
        "Root Signature",
        "GlobalRootSignature",
    ] {
        let found = check(&format!(
            "#define RS \"CBV(t0)\"\n[numthreads(1, 1, 1)] [{word}(RS)] void main() {{}}"
        ));
        assert_eq!(found[0].name(), Some("main"), "{word}");
        assert_eq!(codes(&found), ["misspelt-keyword", "wrong-register"], "{word}");
    }
    for (word, kind) in [
        ("LocalRootSignatue", "local"),
        ("globalrootsignature", "global"),
        ("RootSignature", "global"),
    ] {
        let found = check(&format!("{word} own = {{ \"CBV(b0)\" }};"));
        assert_eq!(found[0].kind().to_string(), kind);
        assert_eq!(codes(&found), ["misspelt-keyword"], "{word}");
    }
    for hlsl in
        ["x = a[rootSignatures(1)];", "[RootSignatures(\"see the wiki\")]", "RootSignature a = b;"]
    {
        assert!(check(hlsl).is_empty(), "{hlsl}");
    }
}

#[test]
fn a_slip_in_a_macros_first_keyword_is_told_from_prose_by_all_of_its_literals() {
    let padding = "\"                \" ".repeat(30);
    let found = check(&format!(
        "#define A \"Root\" \"Flag(\" {padding} \"0), CBV(b0)\"\n#define B \"Samples(4)\" \" per pixel\""
    ));
    assert_eq!((found.len(), codes(&found)), (1, vec!["unknown-element"]));
}

#[test]
fn a_slip_that_a_compiler_passes_over_fails_no_build() {
    for slip in [
        "[RootSignatur(\"SRV(t0)\")] void main(int i) {}",
        "#define OTHER \"RootFlag(0), SRV(t0)\"",
        "#define OTHER \"SRV(t0)",
    ] {
        let folder = Folder::new().with("a.hlsl", format!("#define RS \"CBV(b0)\"\n{slip}"));
        let run = folder.rootsig(&["compile", "a.hlsl", "--deny", "warnings"]).succeeds();
        assert_eq!(run.stdout, compile("CBV(b0)").container());
    }
    let folder = Folder::new().with("a.hlsl", "[RootSignatur(\"SRV(t0)\")] void main() {}");
    folder.rootsig(&["compile", "a.hlsl"]).exits(1).says("did you mean `RootSignature`?");
    folder.rootsig(&["compile", "a.hlsl", "-E", "main"]).exits(1).says("did you mean");
}

#[test]
fn a_missing_quote_is_shown_where_it_belongs() {
    // Each `^` is a quote that is left out.
    for hlsl in [
        "[RootSignature(\"CBV(b0)^)] void main() {}",
        "[RootSignature(^CBV(b0)\")] void main() {}",
        "[RootSignature(\"CBV(b0),^\n  \"SRV(t0)\")]",
        "[RootSignature(\"CBV(b0),\"\n  ^SRV(t0)\")]",
        "[RootSignature(\"CBV(b0),\"\n  \"SRV(t0)^)]",
        "LocalRootSignature own = { \"CBV(b0)^ };",
        "#define RS \"CBV(b0)^ // camera",
        "#define RS ^CBV(b0)\"",
        "#define RS ^RootFlags(LOCAL_ROOT_SIGNATURE),\" \\\n  \"CBV(b0)\"",
        "#define RS \"CBV(b0),^ \\\n  \"SRV(t0),\" \\\n  \"UAV(u0)\"",
        "#define RS \"CBV(b0),^\\\r\n  \"SRV(t0)\"\r\n[RootSignature(RS)]",
        "#define RS \"CBV(b0)^ \\\n  \", SRV(t0)\"",
        "#define RS \"CBV(b0),\" \\\n  ^SRV(t0),\" \\\n  \"UAV(u0)\"",
        "#define RS \"CBV(b0),\" \\\n  ^SRV(t0),\" \\\n  \"UAV(u0)\"\n[RootSignature(RS)]",
        "#define RS \"CBV(b0),\" \\\n  \"SRV(t0),\" \\\n  ^UAV(u0)\"",
        "#define A \"CBV(b0),\"\n#define RS A \"SRV(t0)^",
        "#define S(x) #x\n#define RS \"CBV(b\" S(0) \")^",
    ] {
        let found = check(&hlsl.replace('^', ""));
        let found: Vec<_> =
            reports(&found).iter().map(|it| (it.code, it.place.span().unwrap().start())).collect();
        assert_eq!(found, [(Code::NotAString, hlsl.find('^').unwrap())], "{hlsl}");
    }
}

#[test]
fn functions_keep_their_names() {
    let found = check(
        "[RootSignature(\"SRV(t0)\")] void main() {}\n[RootSignature(\"UAV(u0)\")] void main(int i) {}\n\
         [RootSignature(\"\")] void größe主() {}\n[RootSignature(\"\")] void UseRootSignature() {}",
    );
    let names: Vec<_> = found.iter().map(|it| it.name().unwrap()).collect();
    assert_eq!(names, ["main", "main", "größe主", "UseRootSignature"]);
}

#[test]
fn a_local_signature_knows_its_files_shaders() {
    let node = "#define NODE [Shader(\"node\")]\n";
    for (shaders, is_for_nodes) in [
        ("NODE void f() {}", true),
        ("[shader(\"closesthit\")] void f() {}", false),
        ("NODE void f() {}\n[Shader(\"miss\")] void g() {}", false),
        ("#if 0\nNODE void f() {}\n#endif\n[Shader(\"compute\")] void g() {}", false),
        ("NODE void f() {}\n[Shader(\"compute\")] void g() {}", true),
    ] {
        let found = check(&format!("{node}LocalRootSignature own = {{ \"CBV(b0)\" }};\n{shaders}"));
        let record = found[0].options().record;
        assert_eq!(record == Some(rootsig::RecordKind::WorkGraph), is_for_nodes, "{shaders}");
    }
}

#[test]
fn a_fix_is_safe_only_if_no_other_use_or_variant_could_differ() {
    let optional = "#ifdef A\n#define B \"SRV(t0)\"\n#else\n#define B \"\"\n#endif\n";
    let empty = "#ifdef A\n#define B \", SRV(t0), \"\n#else\n#define B\n#endif\n";
    for (hlsl, is_safe) in [
        ("#define P \"CBV(b0, spcae = 1)\"\n[RootSignature(P \", SRV(t0)\")]", true),
        ("#define P \"CBV(b0) UAV(u0)\"\n[RootSignature(P \", SRV(t0)\")]", true),
        (
            "#define V \"D3D12_SHADER_VISIBILITY_ALL\"\n[RootSignature(\"CBV(b0, visibility = \" V \")\")]",
            true,
        ),
        (
            "#ifndef G\n#define G\n#define P \"CBV(b0)\"\n[RootSignature(P \"UAV(u0)\")]\n#endif",
            true,
        ),
        ("#define V \"SHADER_VISIBILITY_ALL\"\n[RootSignature(\"CBV(b0, \" V \")\")]", false),
        (&format!("{optional}[RootSignature(\"CBV(b0), \" B \", UAV(u0)\")]"), false),
        (&format!("{empty}[RootSignature(\"CBV(b0)\" B \"UAV(u0)\")]"), false),
        ("[RootSignature(\"CBV(b0)\"\n#if A\n\", SRV(t0), \"\n#endif\n\"UAV(u0)\")]", false),
        ("#define OPEN \"DescriptorTable(SRV(t0)\"", false),
    ] {
        let reports = reports(&check(hlsl));
        assert_eq!(reports[0].fixes.iter().any(|fix| fix.is_safe), is_safe, "{hlsl}");
    }
}
