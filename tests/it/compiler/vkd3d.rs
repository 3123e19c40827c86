//! Our blobs, as the deserializer of Wine's Direct3D 12 library reads them.

use rootsig::{ResourceKind, RootElement, RootSignature};

use super::recorded::Case;
use crate::support::{Folder, checkout};

/// What `tests/peers/vkd3d_read.c` should print.
fn description(signature: &RootSignature) -> String {
    let (mut parameters, mut samplers) = (String::new(), String::new());
    for element in signature.elements() {
        let (name, words) = match *element {
            RootElement::RootFlags(_) => continue,
            RootElement::RootConstants(it) => {
                ("constants", vec![it.register, it.space, it.num_constants, it.visibility.bits()])
            }
            RootElement::RootDescriptor(it) => (
                "descriptor",
                vec![
                    types(it.kind).0,
                    it.register,
                    it.space,
                    it.flags.bits(),
                    it.visibility.bits(),
                ],
            ),
            RootElement::DescriptorTable(it) => ("table", vec![it.visibility.bits()]),
            RootElement::DescriptorTableClause(it) => (
                "range",
                vec![
                    types(it.kind).1,
                    it.register,
                    it.space,
                    it.num_descriptors,
                    it.offset,
                    it.flags.bits(),
                ],
            ),
            RootElement::StaticSampler(it) => {
                let place = [it.register, it.space, it.visibility.bits()];
                let modes = [
                    it.filter.bits(),
                    it.address_u.bits(),
                    it.address_v.bits(),
                    it.address_w.bits(),
                ];
                let state =
                    [it.mip_lod_bias.to_bits(), it.max_anisotropy, it.comparison_func.bits()];
                let rest = [it.border_color.bits(), it.min_lod.to_bits(), it.max_lod.to_bits()];
                ("sampler", [&place[..], &modes, &state, &rest].concat())
            }
            _ => unreachable!("{element:?}"),
        };
        *if name == "sampler" { &mut samplers } else { &mut parameters } +=
            &format!("{name}{words:?}");
    }
    format!("flags[{}]{parameters}{samplers}", signature.flags().bits())
}

/// Direct3D's numbers for a kind as a root parameter, and as a range.
fn types(kind: ResourceKind) -> (u32, u32) {
    match kind {
        ResourceKind::Cbv => (2, 2),
        ResourceKind::Srv => (3, 0),
        ResourceKind::Uav => (4, 1),
        ResourceKind::Sampler => (0, 3),
    }
}

#[test]
#[ignore = "needs cc and libvkd3d-dev"]
fn vkd3d_reads_what_we_wrote() {
    let (folder, program) = (Folder::new(), checkout("tests/peers/vkd3d_read.c"));
    folder
        .run(
            "cc",
            &[program.to_str().unwrap(), "-o", "read", "-I/usr/include/vkd3d", "-lvkd3d-shader"],
        )
        .succeeds();
    let read = |blob: &[u8]| {
        folder.write("a.bin", blob);
        folder.run(folder.path("read"), &["a.bin"])
    };
    // vkd3d has no version 1.2.
    for case in Case::having("/want/llvm").iter().filter(|case| case.version() != "1.2") {
        let signature = case.compile("llvm").unwrap();
        let mut blob = signature.container();
        assert_eq!(
            read(&blob).succeeds().text().trim_end(),
            description(&signature),
            "{}",
            case.source()
        );
        // It does check the digest.
        blob[4] ^= 1;
        read(&blob).exits(1);
    }
}
