//! The reader of LLVM IR metadata.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| rootsig_fuzz::check_each(text, rootsig::read::llvm_ir));
