use super::edit;
use crate::support::{Folder, checkout, compile};

/// The one Rust example on the page about builds that has this text.
fn recipe(marker: &str) -> String {
    let page = std::fs::read_to_string(checkout("docs/builds.md")).unwrap();
    let mut blocks = page.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.find(|block| block.contains(marker)).unwrap().to_owned()
}

#[test]
#[ignore = "builds a second Cargo project"]
fn the_macro_and_the_build_script_follow_an_edited_include() {
    let dependency =
        |name: &str| format!("{name} = {{ path = {:?} }}\n", checkout("crates").join(name));
    let manifest = format!(
        "[package]\nname = \"game\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{}[build-dependencies]\n{}{}",
        dependency("rootsig-macros"),
        dependency("rootsig-hlsl"),
        dependency("rootsig-input"),
    );
    let main = r#"
        include!(concat!(env!("OUT_DIR"), "/blur.rs"));
        const FROM_MACRO: &[u8] = rootsig_macros::include_root_signature!("../shaders/blur.hlsl", "RS");
        fn main() {
            std::io::Write::write_all(&mut std::io::stdout(), &[FROM_MACRO, BLUR_BLOB].concat()).unwrap();
        }"#;
    let folder = Folder::new()
        .with("Cargo.toml", manifest)
        .with("Cargo.lock", std::fs::read(checkout("Cargo.lock")).unwrap())
        .with("build.rs", recipe("rerun-if-changed"))
        .with("src/main.rs", main)
        .with(
            "shaders/blur.hlsl",
            "#include \"frame.hlsli\"\n#define RS FRAME\n[RootSignature(RS)] void main() {}",
        )
        .with("shaders/frame.hlsli", "#define FRAME \"CBV(b0)\"");
    let run = || {
        folder
            .run(env!("CARGO"), &["run", "--offline", "--target-dir", env!("CARGO_TARGET_TMPDIR")])
            .succeeds()
    };
    assert_eq!(run().stdout, compile("CBV(b0)").container().repeat(2));
    edit(&folder, "shaders/frame.hlsli", "#define FRAME \"CBV(b1)\"");
    assert_eq!(run().stdout, compile("CBV(b1)").container().repeat(2));

    // Without the build script's word, the macro alone must bring on the rebuild.
    folder.write(
        "build.rs",
        recipe("rerun-if-changed")
            .replace("cargo::rerun-if-changed={}", "cargo::rerun-if-env-changed={}"),
    );
    run();
    edit(&folder, "shaders/frame.hlsli", "#define FRAME \"CBV(b2)\"");
    assert_eq!(
        run().stdout,
        [compile("CBV(b2)").container(), compile("CBV(b1)").container()].concat()
    );
}

/// The lines of `cargo tree` for the core library.
fn dependencies(arguments: &[&str]) -> std::collections::BTreeSet<String> {
    let manifest = checkout("Cargo.toml");
    let tree =
        ["tree", "--offline", "--prefix", "none", "--manifest-path", manifest.to_str().unwrap()];
    let run = Folder::new().run(env!("CARGO"), &[&tree, arguments].concat()).succeeds();
    run.text().lines().map(|line| line.trim_end_matches(" (*)").to_owned()).collect()
}

#[test]
#[ignore = "runs Cargo"]
fn the_core_is_a_light_dependency() {
    let crates = dependencies(&["-p", "rootsig", "--no-default-features", "-e", "normal,build"]);
    assert!((2..=30).contains(&crates.len()), "{crates:#?}");

    // Features are shared with the user's own program, where these two would change behaviour.
    let features = dependencies(&["--workspace", "-e", "normal,features"]);
    assert!(features.contains("serde_json feature \"std\""));
    for feature in ["preserve_order", "float_roundtrip"] {
        assert!(!features.contains(&format!("serde_json feature \"{feature}\"")), "{feature}");
    }
}
