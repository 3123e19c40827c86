use super::edit;
use crate::support::{Folder, ROOTSIG, checkout, compile, fixture};

fn configure(folder: &Folder) {
    let settings = [
        format!("-DROOTSIG_EXECUTABLE={ROOTSIG}"),
        format!("-DCMAKE_MODULE_PATH={}", checkout("cmake").display()),
    ];
    folder.run("cmake", &["-G", "Ninja", "-B", "build", &settings[0], &settings[1]]).succeeds();
}

#[test]
#[ignore = "needs cmake, ninja and cc"]
fn the_sample_rebuilds_when_an_included_header_changes_and_only_then() {
    let folder = Folder::new().with("shared sdk/unused.hlsli", "");
    for name in ["CMakeLists.txt", "main.c", "shaders/blur.hlsl", "shared sdk/frame.hlsli"] {
        folder.write(name, std::fs::read(fixture("builds/cmake").join(name)).unwrap());
    }
    configure(&folder);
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

#[test]
#[ignore = "needs cmake and ninja"]
fn defines_and_folders_arrive_as_they_were_written() {
    let project = r#"
        cmake_minimum_required(VERSION 3.21)
        project(defines NONE)
        include(Rootsig)
        rootsig_compile(INPUT a.hlsl OUTPUT a.bin ENTRY RS INCLUDE_DIRS "sdk, new"
          DEFINES [[HEAD="CBV(b0), SRV(t0), "]] "SHIFTED=(8>>1)" "$<$<BOOL:0>:UNSET>"
            "$<IF:1,ONE=1,ONE=0>" "$<1:PAIR(a,b)=a>")
        rootsig_compile(INPUT n.hlsl OUTPUT n.bin ENTRY RS DEFINES N)
        add_custom_target(both ALL DEPENDS a.bin n.bin)"#;
    let shader = r#"
        #include <tail.h>
        #if SHIFTED == 4 && ONE && !defined(UNSET)
        #define RS HEAD PAIR(TAIL, unused)
        #endif"#;
    let folder = Folder::new()
        .with("CMakeLists.txt", project)
        .with("a.hlsl", shader)
        .with("sdk, new/tail.h", "#define TAIL \"UAV(u0)\"")
        // CMake takes the word `N` for false.
        .with("n.hlsl", "#ifdef N\n#define RS \"CBV(b1)\"\n#endif");
    configure(&folder);
    folder.run("cmake", &["--build", "build"]).succeeds();
    assert_eq!(folder.read("build/a.bin"), compile("CBV(b0), SRV(t0), UAV(u0)").container());
    assert_eq!(folder.read("build/n.bin"), compile("CBV(b1)").container());
}
