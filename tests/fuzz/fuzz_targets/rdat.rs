//! The reader of a library's run-time data, and the rules of a state object.
#![no_main]

use rootsig_fuzz::shaders::{check, part};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(vec![part(*b"RDAT", bytes)]);
});
