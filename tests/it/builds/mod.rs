//! rootsig inside other builds: DXC's command line, generated code, depfiles, the release archive,
//! CMake, MSBuild, pre-commit, C and Cargo.

mod archive;
mod c_library;
mod cargo;
mod cmake;
mod dxc;
mod example_program;
mod examples;
mod folders;
mod fxc;
mod generated;
mod guide;
mod hooks;
mod kept;
mod manual;
mod msbuild;
mod outputs;
mod structs;
#[cfg(windows)]
mod windows;

use std::time::{Duration, SystemTime};

use crate::support::{Folder, checkout};

/// Changes a file so that a build tool sees it as newer than anything built so far.
fn edit(folder: &Folder, name: &str, contents: &str) {
    // File times are coarser than the clock.
    let before = SystemTime::now();
    while std::fs::metadata(folder.path(name)).unwrap().modified().unwrap() <= before {
        std::thread::sleep(Duration::from_millis(20));
        folder.write(name, contents);
    }
}

const ADD_SIGNATURE: &str = "CBV(b0), DescriptorTable(SRV(t0), UAV(u0))";

/// Writes the example's shader, as source and compiled, and `bare.rootsig`, which fits it.
fn write_add_shader(folder: &Folder, subfolder: &str) {
    for name in ["add.hlsl", "signature.hlsli", "add.cso"] {
        let contents = std::fs::read(checkout("docs/examples/add").join(name)).unwrap();
        folder.write(&format!("{subfolder}/{name}"), contents);
    }
    folder.write(&format!("{subfolder}/bare.rootsig"), ADD_SIGNATURE);
}
