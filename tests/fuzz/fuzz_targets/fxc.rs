//! The readers of FXC's program, reflection and inputs.
#![no_main]

use rootsig::container::Container;
use rootsig_fuzz::shaders::{check, part};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parts = Container::parse(bytes).map_or_else(|_| vec![part(*b"SHEX", bytes)], |it| it.parts);
    let mut stripped = parts.clone();
    stripped.retain(|part| part.name != *b"RDEF");
    assert_eq!(check(parts).is_some(), check(stripped).is_some(), "reflection costs no verdict");
});
