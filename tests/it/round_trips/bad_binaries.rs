//! Binaries that are cut, inconsistent or oddly laid out.

use rootsig::Version;

use super::{errors, rts0, words};
use crate::support::{Folder, compile};

#[test]
fn an_error_names_the_field_and_its_offset() {
    let cases: [(&[u32], &str); 8] = [
        (&[4, 0, 24, 0, 24, 0], "offset 0: the version is 4"),
        (&[2, u32::MAX, 24, 0, 24, 0], "offset 4: the parameter count is 4294967295"),
        (&[2, 1, 900, 0, 24, 0], "offset 8: the parameter offset is 900"),
        (&[2, 0, 24, 1 << 30, 24, 0], "offset 12: the static sampler count is 1073741824"),
        (&[2, 1, 24, 0, 36, 0, 5, 0, 36], "offset 24: a parameter's type is 5"),
        (&[2, 1, 24, 0, 36, 0, 2, 0, u32::MAX], "offset 32: a parameter's offset is 4294967295"),
        (&[2, 1, 24, 0, 44, 0, 0, 0, 36, u32::MAX, 44], "offset 36: the range count is 4294967295"),
        (&[1, 1, 24, 0, 64, 0, 0, 0, 36, 1, 44, 7, 1, 0, 0, 0], "offset 44: a range's type is 7"),
    ];
    for (blob, message) in cases {
        let found = errors("a.bin", words(blob));
        assert!(found.contains("error[malformed]") && found.contains(message), "{found}");
    }
}

#[test]
fn a_cut_binary_is_still_known_for_one() {
    let signature = compile("CBV(b0)");
    let found = errors("a.bin", &signature.container()[..50]);
    assert!(found.contains("offset 24: the total size is 92, but there are 50 bytes"), "{found}");
    for length in 1..4 {
        let found = errors("a.bin", &signature.rts0()[..length]);
        assert!(found.contains("RTS0, at byte offset 0") && found.contains("version"), "{found}");
    }
}

/// A 1.0 blob whose tables, one for each visibility given, all point at the same SRV ranges.
fn sharing(visibilities: &[u32], ranges: u32) -> Vec<u8> {
    let table = 24 + 12 * visibilities.len() as u32;
    let mut blob = vec![1, visibilities.len() as u32, 24, 0, 0, 0];
    blob.extend(visibilities.iter().flat_map(|&visibility| [0, visibility, table]));
    blob.extend([ranges, table + 8]);
    blob.extend((0..ranges).flat_map(|register| [0, 1, register, 0, u32::MAX]));
    words(&blob)
}

#[test]
fn tables_for_different_stages_may_share_ranges() {
    let text = "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_VERTEX),
        DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_PIXEL)";
    let read = rootsig::read::rts0(&sharing(&[1, 5], 1), &Default::default()).unwrap();
    assert_eq!(read.rts0(), rts0(text, Version::V1_0));
}

#[test]
fn shared_ranges_cannot_multiply_the_work() {
    assert!(errors("a.bin", sharing(&[0; 5000], 5000)).contains("too many tables share"));
}

#[test]
fn a_digest_that_direct3d_refuses_is_reported() {
    let mut blob = compile("CBV(b0)").container();
    blob[4] ^= 1;
    let folder = Folder::new().with("wrong.bin", &blob);
    folder.rootsig(&["dump", "wrong.bin"]).succeeds().says("digest does not match");
    blob[4..20].fill(0);
    folder.write("unsigned.bin", blob);
    folder.rootsig(&["dump", "unsigned.bin"]).succeeds().says("digest is zero");
}

#[test]
fn bitcode_is_named() {
    assert!(errors("a.bc", b"BC\xc0\xde\x35\x14\0\0").contains("this is LLVM bitcode"));
}
