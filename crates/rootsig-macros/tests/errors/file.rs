use rootsig_macros::include_root_signature;

const CLASH: &[u8] = include_root_signature!("../shaders/blur.hlsl", "CLASH");
const MISSPELT: &[u8] = include_root_signature!("../shaders/blur.hlsl", "BLRU");
const MISSING: &[u8] = include_root_signature!("absent.hlsl");

fn main() {}
