//! The reader of LLVM's dump.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| rootsig_fuzz::check_each(text, rootsig::read::dump));
