//! The preprocessor, its source map and the formatter, on HLSL.
//!
//! What follows a form feed in the input is the file `a.hlsli`.
#![no_main]

use std::sync::Arc;

use rootsig::diagnostic::Source;
use rootsig::format::apply;
use rootsig_fuzz::{one_header, options_for, render};
use rootsig_hlsl::Finder;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == 0x0c);
    let Ok(source) = Source::decode("input.hlsl", files.next().unwrap_or_default()) else { return };
    let finder = Finder::new(one_header(files.next().unwrap_or_default()));
    let blobs = |source: &Arc<Source>| {
        let unit = finder.preprocess(source, &Default::default());
        let macros = unit.macros().unwrap_or_default();
        render(unit.reports);
        let compiled = unit.signatures.iter().chain(&macros).take(8).map(|found| {
            let (signature, reports) = found.compile(&options_for(bytes));
            render(reports);
            signature.map(|it| it.rts0())
        });
        compiled.collect::<Vec<_>>()
    };
    let untaken = finder.preprocess(&source, &Default::default()).untaken(&[], true);
    for found in untaken.unwrap_or_default().signatures.iter().take(8) {
        render(found.compile(&options_for(bytes)).1);
    }
    let before = blobs(&source);
    // `apply` works on decoded text, which no longer shows that the file had legacy bytes.
    if source.has_legacy_bytes() {
        return drop(rootsig_hlsl::format(&source, Default::default()));
    }

    let edits = rootsig_hlsl::format(&source, Default::default());
    if !edits.is_empty() {
        let formatted = Source::new("input.hlsl", apply(source.text(), &edits));
        assert_eq!(
            apply(formatted.text(), &rootsig_hlsl::format(&formatted, Default::default())),
            formatted.text()
        );
        assert_eq!(blobs(&formatted), before, "{}", formatted.text());
    }
});
