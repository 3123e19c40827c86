//! The parser, the validator, the editor and the formatter, on signature text.
#![no_main]

use rootsig::diagnostic::Source;
use rootsig::format::{apply, edits};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = rootsig_fuzz::options_for(text.as_bytes());
    let compiled = rootsig::compile(text, &options);
    rootsig_fuzz::check(&compiled, &Source::new("input.rootsig", text), &options);

    let _ = rootsig::resembles(text);
    let analysis = rootsig::editor::Analysis::new(text, &options);
    for offset in [text.len() / 2, text.len()] {
        let _ = (analysis.complete(offset), analysis.hover(offset));
    }

    let Ok(first_edits) = edits(text, Default::default()) else { return };
    let formatted = apply(text, &first_edits);
    let second_edits = edits(&formatted, Default::default()).expect("formatted text can be read");
    assert_eq!(apply(&formatted, &second_edits), formatted);
    assert_eq!(
        rootsig::compile(&formatted, &options).ok().map(|it| it.rts0()),
        compiled.ok().map(|it| it.rts0())
    );
});
