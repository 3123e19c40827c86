//! What is worked out from a header is used again only where it would come out the same.

use rootsig::diagnostic::Source;
use rootsig_hlsl::{Disk, Finder, HeaderCache, Options};

use crate::support::Folder;

const HEADER: &str = "\
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#ifndef SLOT
#define SLOT 0
#endif
cbuffer C : register(JOIN(b, SLOT)) { float2x3 m; float x[JOIN(LENGTH_, SLOT)]; };
Buffer counted : register(JOIN(t, __COUNTER__));
#undef GONE
static const uint LENGTH_0 = 1, LENGTH_1 = 2, GONE = 3;
float f() {
#ifdef MORE
    counted[0];
#endif
    return x[0];
}
";

fn bindings(finder: &Finder, folder: &Folder, text: &str) -> String {
    let unit = finder.preprocess(&Source::new(folder.path("a.hlsl"), text), &Options::default());
    unit.entry_points().unwrap().iter().map(|it| it.module.to_json()).collect()
}

#[test]
fn a_shader_reads_the_same_whatever_was_read_before() {
    let folder = Folder::new().with("h.hlsli", HEADER);
    let surroundings = [
        ("", ""),
        ("#define SLOT 1", ""),
        ("#define LENGTH_0 LENGTH_1", ""),
        ("#define m renamed", ""),
        ("#define MORE", ""),
        ("#define MORE\nstatic int first = __COUNTER__;", ""),
        ("#pragma pack_matrix(row_major)", ""),
        ("namespace n {", "}"),
        ("struct Unfinished {", "};"),
    ];
    let shared = Finder::new(Disk);
    let mut distinct = std::collections::BTreeSet::new();
    for (before, after) in surroundings.iter().chain(&surroundings) {
        let text = format!(
            "{before}\n#include \"h.hlsli\"\n{after}\nBuffer last[GONE] : register(JOIN(t, __COUNTER__));\nvoid main() {{ f(); last; }}"
        );
        let alone = bindings(&Finder::new(Disk), &folder, &text);
        assert_eq!(bindings(&shared, &folder, &text), alone, "{before}");
        distinct.insert(alone);
    }
    // Only the last two come to the same: `f` is out of sight in both.
    assert_eq!(distinct.len(), surroundings.len() - 1);
}

#[test]
fn a_header_pops_what_its_own_includer_pushed() {
    let header = "#pragma pop_macro(\"SLOT\")\nBuffer r : register(SLOT);\n";
    let (folder, shared) = (Folder::new().with("h.hlsli", header), Finder::new(Disk));
    for slot in ["t1", "t2", "t1"] {
        let text = format!(
            "#define SLOT {slot}\n#pragma push_macro(\"SLOT\")\n#undef SLOT\n#include \"h.hlsli\"\nvoid main() {{ r; }}"
        );
        assert!(bindings(&shared, &folder, &text).contains(slot));
    }
}

#[test]
fn an_include_may_stand_inside_a_declaration() {
    let folder = Folder::new().with("fields.h", "float2 a;").with("body.h", "b;");
    let text =
        "cbuffer C {\n#include \"fields.h\"\nfloat b; };\nvoid main() {\n#include \"body.h\"\n}";
    assert!(bindings(&Finder::new(Disk), &folder, text).contains("\"bytes\": 12"));
}

#[test]
fn a_cache_follows_a_headers_text() {
    let folder = Folder::new();
    let cache = HeaderCache::default();
    for register in ["t1", "t1", "t2"] {
        folder.write("h.hlsli", format!("Buffer r : register({register});"));
        let finder = Finder::new(Disk).with_cache(cache.clone());
        assert!(
            bindings(&finder, &folder, "#include \"h.hlsli\"\nvoid main() { r; }")
                .contains(register)
        );
    }
}

#[test]
fn list_finds_a_shared_macro_that_only_one_shader_makes_a_signature() {
    let plain: String = (0..100).map(|it| format!("#define RS{it} \"CBV(b{it})\"\n")).collect();
    let folder = Folder::new().with("h.inc", plain + "#define MAYBE START\n");
    for (name, start) in [("a.hlsl", ""), ("b.hlsl", "#define START \"CBV(b0)\""), ("c.hlsl", "")] {
        folder.write(name, format!("#include \"h.inc\"\n{start}\n"));
    }
    let listed = folder
        .rootsig(&["list", "a.hlsl", "b.hlsl", "c.hlsl", "--format", "json"])
        .succeeds()
        .json();
    let names: Vec<&str> =
        listed.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(
        (names.len(), names[0], &names[99..]),
        (102, "RS0", &["RS99", "MAYBE", "START"][..])
    );
}
