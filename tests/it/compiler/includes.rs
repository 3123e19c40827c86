//! Where headers are looked for.

use std::sync::Arc;

use rootsig::diagnostic::Source;
use rootsig_hlsl::{Disk, Finder, TranslationUnit};

use crate::support::{Folder, compile};

#[test]
fn angle_brackets_look_in_the_include_folders_first() {
    let folder = Folder::new()
        .with("sdk/rs.h", "#define RS \"CBV(b0)\"")
        .with("src/rs.h", "#define RS \"SRV(t9)\"")
        .with("src/a.hlsl", "#include <rs.h>")
        .with("src/b.hlsl", "#if __has_include(<rs.h>)\n#error\n#endif\n#include \"rs.h\"");
    let blob =
        |arguments: &[&str]| folder.rootsig(&[&["compile"], arguments].concat()).succeeds().stdout;
    assert_eq!(blob(&["src/a.hlsl", "-I", "sdk"]), compile("CBV(b0)").container());
    assert_eq!(blob(&["src/a.hlsl"]), compile("SRV(t9)").container());
    assert_eq!(blob(&["src/b.hlsl"]), compile("SRV(t9)").container());
}

#[test]
fn dxcs_own_headers_need_no_file() {
    let hlsl = "#include <dx/linalg.h>\n#include \"vk\\spirv.h\"\n\
        #if __has_include(<type_traits>)\n#define RS \"CBV(b0)\"\n#endif";
    let run = Folder::new().with("a.hlsl", hlsl).rootsig(&["compile", "a.hlsl"]).succeeds();
    assert_eq!((run.stdout, &*run.stderr), (compile("CBV(b0)").container(), ""));
}

const TREE: [&str; 3] = ["engine/inc/Lib/rs.h", "game/inc/rs.h", "game/inc/only.h"];

fn scan_in_tree(folder: &Folder, include: &str) -> TranslationUnit {
    let paths = Arc::new(TREE.map(|name| folder.path(name)));
    let finder = Finder::new(Disk).with_tree(move |_| paths.to_vec());
    let source = Source::new(folder.path("game/src/a.hlsl"), format!("#include {include}"));
    finder.preprocess(&source, &Default::default())
}

#[test]
fn a_tree_supplies_a_header_only_if_one_file_matches() {
    let folder =
        TREE.iter().fold(Folder::new(), |folder, name| folder.with(name, "#define RS \"CBV(b0)\""));
    for (include, wanted) in
        [("\"only.h\"", TREE[2]), ("<lib\\RS.h>", TREE[0]), ("\"../../Lib/rs.h\"", TREE[0])]
    {
        let scan = scan_in_tree(&folder, include);
        assert!(scan.reports.is_empty(), "{include}");
        assert_eq!(scan.headers[0].path(), folder.path(wanted));
    }

    let scan = scan_in_tree(&folder, "\"rs.h\"");
    assert!(scan.headers.is_empty() && scan.missing_headers[0].is_reported_by(&scan.reports[0]));
    assert_eq!(scan.missing_headers[0].name, "rs.h");
    let advice = |scan: &TranslationUnit| {
        scan.reports[0].remedy.clone().unwrap().value.map(std::path::PathBuf::from)
    };
    assert_eq!(advice(&scan), Some(folder.path("game/inc")));
    assert_eq!(advice(&scan_in_tree(&folder, "\"ly.h\"")), None);
}
