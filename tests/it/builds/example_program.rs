//! `docs/examples/add`, built from the copy in the release archive and run on vkd3d.

use std::path::Path;

use super::archive::{configure, unpack};
use super::edit;
use crate::support::{Folder, software_vulkan};

const EXAMPLE: &str = "rootsig/share/doc/rootsig/examples/add";

#[test]
#[ignore = "needs python3, cmake, ninja, c++, pkg-config, libvkd3d-dev and mesa-vulkan-drivers"]
fn it_follows_its_signature_or_stops_compiling() {
    let folder = Folder::new();
    let prefix = unpack(&folder, "rootsig");
    configure(&folder, Path::new(EXAMPLE), &prefix).succeeds();
    let build = || folder.run("cmake", &["--build", "build"]);
    let sums = || folder.run("env", &[&software_vulkan(), "build/add"]).succeeds().stdout;
    let sign = |text: &str| {
        edit(&folder, &format!("{EXAMPLE}/signature.hlsli"), &format!("#define ADD_RS \"{text}\""))
    };
    let expected = b"101 2 3 4.5\n105 6 7 8.5\n109 10 11 12.5\n";

    build().succeeds();
    assert_eq!(sums(), expected);

    sign("DescriptorTable(UAV(u0, offset = 2), SRV(t0)), RootConstants(num32BitConstants = 4, b0)");
    assert!(build().succeeds().text().contains("main.cpp"));
    assert_eq!(sums(), expected);

    sign("CBV(b0), DescriptorTable(SRV(t0), UAV(u0))");
    assert!(build().exits(1).text().contains("root_constants"));

    edit(&folder, &format!("{EXAMPLE}/add.hlsl"), "// another shader");
    build().exits(1).says("add.hlsl has changed, but there is no FXC");
}
