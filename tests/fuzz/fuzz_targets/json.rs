//! The reader of the JSON form.
#![no_main]

use rootsig::diagnostic::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = rootsig_fuzz::options_for(text.as_bytes());
    let source = Source::new("input.json", text);
    rootsig_fuzz::check(&rootsig::read::json(text, &options), &source, &options);
});
