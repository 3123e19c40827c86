//! The readers of containers and of raw RTS0.
#![no_main]

use rootsig::container::Container;
use rootsig::diagnostic::Source;
use rootsig::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = rootsig_fuzz::options_for(bytes);
    let read = if bytes.starts_with(&Container::MAGIC) { read::container } else { read::rts0 };
    rootsig_fuzz::check(&read(bytes, &options), &Source::opaque("input.bin"), &options);
});
