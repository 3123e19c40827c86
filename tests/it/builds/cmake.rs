use super::{ADD_SIGNATURE, edit, write_add_shader};
use crate::support::{Folder, ROOTSIG, checkout, compile, fixture};

fn configure(folder: &Folder) {
    let settings = [
        format!("-DROOTSIG_EXECUTABLE={ROOTSIG}"),
        format!("-DCMAKE_MODULE_PATH={}", checkout("integrations/cmake").display()),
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

#[test]
#[ignore = "needs cmake, ninja and cc"]
fn each_kind_of_code_is_made_and_can_be_included() {
    let project = r#"
        cmake_minimum_required(VERSION 3.21)
        project(kinds CXX)
        include(Rootsig)
        add_library(game OBJECT game.cpp)
        target_compile_features(game PRIVATE cxx_std_17)
        rootsig_compile(TARGET game INPUT "in/add.hlsl#main" OUTPUT c/names.h EMIT c NAMES)
        rootsig_compile(TARGET game INPUT in/bare.rootsig OUTPUT cpp/one.hpp EMIT cpp PREFIX one
          SHADERS in/add.cso)
        rootsig_compile(TARGET game INPUT in/add.hlsl in/bare.rootsig OUTPUT all/all.hpp EMIT cpp ALL)
        rootsig_compile(TARGET game INPUT in/bare.rootsig OUTPUT d3d12/structs.h EMIT d3d12)"#;
    let source = r#"
        #include "names.h"
        #include "one.hpp"
        #include "all.hpp"
        #if __has_include("structs.h")
        static_assert(one::offset::target == 1 && sizeof(one::Pass) == 16);
        #else
        #error the folder is not on the include path
        #endif"#;
    let folder = Folder::new().with("CMakeLists.txt", project).with("game.cpp", source);
    write_add_shader(&folder, "in");
    configure(&folder);
    let build = || folder.run("cmake", &["--build", "build"]).succeeds().text().to_owned();
    build();
    assert!(folder.text("build/c/names.h").contains("Pass"));
    assert!(folder.text("build/all/all.hpp").contains("namespace bare"));
    assert!(folder.text("build/d3d12/structs.h").contains("D3D12_ROOT_PARAMETER1"));
    assert!(build().contains("no work to do"));

    edit(&folder, "in/signature.hlsli", &format!("#define ADD_RS \"{ADD_SIGNATURE}\""));
    let built = build();
    assert!(built.contains("signature all.hpp") && !built.contains("signature one.hpp"), "{built}");
}
