use std::path::Path;

use crate::support::{Folder, ROOTSIG, checkout, compile, fixture};

#[test]
#[ignore = "needs cc, c++ and valgrind"]
fn a_program_uses_either_library_and_is_clean_under_valgrind() {
    let folder = Folder::new();
    let [manifest, include, source] = [
        checkout("Cargo.toml"),
        checkout("crates/rootsig-capi/include"),
        fixture("builds/engine.c"),
    ]
    .map(|it| it.display().to_string());
    folder.run(env!("CARGO"), &["build", "--locked", "--manifest-path", &manifest]).succeeds();
    let built = Path::new(ROOTSIG).parent().unwrap().with_file_name("debug");
    let [archive, shared] = ["librootsig_capi.a", "librootsig_capi.so"]
        .map(|name| built.join(name).display().to_string());

    for (compiler, language, library) in [("cc", "c", archive), ("c++", "c++", shared)] {
        let strict = [
            "-Wall",
            "-Wextra",
            "-pedantic",
            "-Werror",
            "-I",
            &include,
            "-x",
            language,
            &source,
            "-x",
            "none",
        ];
        folder
            .run(
                compiler,
                &[&strict[..], &[&library, "-lpthread", "-ldl", "-lm", "-o", "engine"]].concat(),
            )
            .succeeds();
        let run = folder.run(
            "valgrind",
            &["--error-exitcode=1", "--leak-check=full", "--errors-for-leak-kinds=all", "./engine"],
        );
        assert_eq!(run.succeeds().stdout, compile("CBV(b0), SRV(t0)").container());
    }
}
