use super::edit;
use crate::support::{Folder, ROOTSIG, checkout, fixture};

#[test]
#[ignore = "needs cmake, ninja and cc"]
fn the_sample_rebuilds_when_an_included_header_changes_and_only_then() {
    let folder = Folder::new().with("shared sdk/unused.hlsli", "");
    for name in ["CMakeLists.txt", "main.c", "shaders/blur.hlsl", "shared sdk/frame.hlsli"] {
        folder.write(name, std::fs::read(fixture("builds/cmake").join(name)).unwrap());
    }
    let settings = [
        format!("-DROOTSIG_EXECUTABLE={ROOTSIG}"),
        format!("-DCMAKE_MODULE_PATH={}", checkout("cmake").display()),
    ];
    folder.run("cmake", &["-G", "Ninja", "-B", "build", &settings[0], &settings[1]]).succeeds();
    let build = || folder.run("cmake", &["--build", "build"]).succeeds().text().to_owned();
    let run = || folder.run(folder.path("build/blur"), &[]).succeeds().text().to_owned();

    assert!(build().contains("Compiling root signature blur.h"));
    assert_eq!(run(), "9 constants at index 1\n");
    edit(&folder, "shared sdk/unused.hlsli", "// changed");
    assert!(build().contains("no work to do"));
    edit(&folder, "shared sdk/frame.hlsli", "#define FRAME \"CBV(b0), SRV(t0), \"");
    assert!(build().contains("Compiling root signature blur.h"));
    assert_eq!(run(), "9 constants at index 2\n");
    assert!(build().contains("no work to do"));
}
