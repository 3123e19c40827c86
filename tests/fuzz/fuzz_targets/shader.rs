//! DXC's shaders and libraries whole: PSV0, inputs and outputs, and how the parts bear on each other.
#![no_main]

use rootsig::container::Container;
use rootsig_fuzz::shaders::check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(container) = Container::parse(bytes) {
        check(container.parts);
    }
});
