//! The release archive, and its CMake package.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::support::{Folder, ROOTSIG, Run, checkout, fixture};

/// The one that `ROOTSIG_ARCHIVE` names, or else one of the debug build.
static ARCHIVE: LazyLock<String> = LazyLock::new(|| {
    std::env::var("ROOTSIG_ARCHIVE").unwrap_or_else(|_| {
        let folder = Folder::new();
        let manifest = checkout("Cargo.toml").display().to_string();
        folder.run(env!("CARGO"), &["build", "--locked", "--manifest-path", &manifest]).succeeds();
        let built = Path::new(ROOTSIG).parent().unwrap().with_file_name("debug");
        let arguments =
            ["--debug-build", built.to_str().unwrap(), "--out-dir", env!("CARGO_TARGET_TMPDIR")];
        folder
            .run(checkout("integrations/packaging/archive.py"), &arguments)
            .succeeds()
            .text()
            .trim()
            .to_owned()
    })
});

/// Unpacks the archive as a subfolder with this name.
pub(super) fn unpack(folder: &Folder, name: &str) -> PathBuf {
    std::fs::create_dir_all(folder.path(name)).unwrap();
    folder.run("tar", &["-xf", &ARCHIVE, "--strip-components=1", "-C", name]).succeeds();
    folder.path(name)
}

/// Configures a project, in the folder `build`, to find an unpacked archive.
pub(super) fn configure(folder: &Folder, project: &Path, prefix: &Path) -> Run {
    let prefix = format!("-DCMAKE_PREFIX_PATH={}", prefix.display());
    let project = project.to_str().unwrap();
    folder.run("cmake", &["--fresh", "-G", "Ninja", "-S", project, "-B", "build", &prefix])
}

#[test]
#[ignore = "needs python3, cmake, ninja and cc"]
fn a_project_uses_the_program_and_both_libraries() {
    let folder = Folder::new();
    let prefix = unpack(&folder, "third party/rootsig (x64)");
    configure(&folder, &fixture("builds/package"), &prefix).succeeds();
    folder.run("cmake", &["--build", "build"]).succeeds();
    // Cargo puts the debug build's library on the loader's path.
    let run = |command: &[&str]| folder.run("env", &[&["-u", "LD_LIBRARY_PATH"], command].concat());
    run(&["ctest", "--test-dir", "build", "--no-tests=error"]).succeeds();

    // Only one of them needs the library, and it can be shipped with a copy.
    std::fs::rename(prefix.join("lib"), folder.path("moved")).unwrap();
    run(&["build/static"]).succeeds();
    run(&["build/shared"]).exits(127);
    run(&["LD_LIBRARY_PATH=moved", "build/shared"]).succeeds();
}

#[test]
#[ignore = "needs python3, cmake and ninja"]
fn the_package_answers_for_versions_and_components() {
    let folder = Folder::new();
    let prefix = unpack(&folder, "rootsig");
    let find = |request: &str| {
        let find = format!("find_package(rootsig {request} REQUIRED)\n").repeat(2);
        let project = format!("cmake_minimum_required(VERSION 3.21)\nproject(a NONE)\n{find}");
        folder.write("CMakeLists.txt", project);
        configure(&folder, Path::new("."), &prefix)
    };
    let version = env!("CARGO_PKG_VERSION");
    for request in ["", "0.0.1", &format!("{version} EXACT"), &format!("0.0.1...{version}")] {
        find(request).succeeds();
    }
    for request in ["99", "0.0.1 EXACT", "0.0.1...0.0.2", &format!("0.0.1...<{version}")] {
        find(request).exits(1).says(&format!("version: {version}"));
    }
    find("OPTIONAL_COMPONENTS other").succeeds();
    find("COMPONENTS other").exits(1).says("no component `other`");
}

#[test]
#[ignore = "needs python3"]
fn it_has_the_licences_of_what_is_linked_in() {
    let folder = Folder::new();
    unpack(&folder, "rootsig");
    let document = |name: &str| folder.text(&format!("rootsig/share/doc/rootsig/{name}"));
    assert!(document("LICENSE-MIT").contains("Permission is hereby granted"));
    assert!(document("LICENSE-APACHE").contains("Apache License"));
    assert!(document("THIRD-PARTY-RUST.html").contains("Standard Library"));

    let crates = document("THIRD-PARTY-LICENSES.txt");
    let mentions = |name: &str| crates.matches(&format!("\n{name} ")).count();
    // Each is in the list, and above a text.
    for linked in ["chumsky", "clap", "encoding_rs", "ropey"] {
        assert!(mentions(linked) >= 2, "{linked}");
    }
    assert!(crates.contains("WHATWG"));
    assert_eq!(["proptest", "cbindgen", "serde_derive"].map(mentions), [0; 3]);
}
