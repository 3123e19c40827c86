#![deny(deprecated)]

use rootsig_macros::root_signature;

const TWO_MISTAKES: &[u8] = root_signature!("CBV(t0), SRV(t0, spcae = 1)");
const COSTLY: &[u8] = root_signature!("RootConstants(b0, num32BitConstants = 65)");
const UNKNOWN_OPTION: &[u8] = root_signature!("CBV(b0)", tagret = "1.0");
const NO_STRING: &[u8] = root_signature!(7);

fn main() {}
