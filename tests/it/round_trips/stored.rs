//! Files that were once written, and must keep opening. Add to them, but never write them anew.

use std::fs;

use rootsig::Version;

use super::rts0;
use crate::support::{Folder, fixture};

fn open(name: &str) -> Vec<u8> {
    let path = fixture("round-trips").join(name);
    Folder::new().rootsig(&["compile", path.to_str().unwrap(), "--emit", "rts0"]).succeeds().stdout
}

fn source(name: &str) -> String {
    fs::read_to_string(fixture("round-trips").join(name)).unwrap()
}

#[test]
fn json_of_format_version_1_opens() {
    assert_eq!(open("format-1.json"), rts0(&source("every-field.rootsig"), Version::V1_2));
}

#[test]
fn our_own_blobs_open() {
    let expected = rts0(&source("every-field.rootsig"), Version::V1_2);
    assert_eq!(open("every-field-1.2.bin"), expected);
    assert_eq!(open("every-field-1.2.rts0"), expected);
}

#[test]
fn vkd3ds_blobs_open() {
    assert_eq!(open("vkd3d-1.0.bin"), rts0(&source("vkd3d-1.0.rootsig"), Version::V1_0));
    assert_eq!(open("vkd3d-1.1.bin"), rts0(&source("vkd3d-1.1.rootsig"), Version::V1_1));
}
