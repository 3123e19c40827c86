//! What holds for generated signatures of each version.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::sample::select;
use rootsig::diagnostic::{Code, Source};
use rootsig::format::{apply, edits};
use rootsig::{Compat, Options, RootSignature, Version, read};

use super::generate::{check, signature};
use super::{VERSIONS, options, rts0};

const CASES: u32 = 256;

fn for_each_signature(cases: u32, test: impl Fn(RootSignature)) {
    VERSIONS.into_iter().for_each(|version| check(cases, signature(version), &test));
}

#[test]
fn text_round_trips_under_either_compat() {
    for_each_signature(CASES, |it| {
        for compat in [Compat::Llvm, Compat::Dxc] {
            let text = it.decompile(compat).unwrap();
            let read = rootsig::compile(&text, &options(it.version(), compat)).unwrap();
            assert_eq!(read.rts0(), it.rts0());
            assert!(edits(&text, Default::default()).unwrap().is_empty(), "not laid out:\n{text}");
        }
    });
}

#[test]
fn binaries_round_trip() {
    for_each_signature(CASES, |it| {
        assert_eq!(read::rts0(&it.rts0(), &Options::default()).unwrap().rts0(), it.rts0());
        let read = read::container(&it.container(), &Options::default()).unwrap();
        assert_eq!(read.container(), it.container());
        assert_eq!(read.diff(&it), Default::default());
    });
}

#[test]
fn json_round_trips() {
    for_each_signature(CASES, |it| {
        let read = read::json(&it.json(), &Options::default()).unwrap();
        assert_eq!((read.rts0(), &read), (it.rts0(), &it));
    });
}

#[test]
fn llvm_ir_round_trips() {
    for_each_signature(CASES, |it| {
        let mut found = read::llvm_ir(&it.llvm_ir(), &Options::default()).unwrap();
        let read = found.remove(0).signature.unwrap();
        assert_eq!((read.rts0(), &read, found.len()), (it.rts0(), &it, 0));
    });
}

#[test]
fn the_dump_round_trips_exactly_when_it_does_not_warn() {
    let (exact, lossy) = (Cell::new(0), Cell::new(0));
    for_each_signature(CASES, |it| {
        let mut found = read::dump(&it.dump(), &options(it.version(), Compat::Llvm)).unwrap();
        let (read, warnings) = (found.remove(0).signature.unwrap(), it.dump_warnings());
        assert_eq!(read.rts0() == it.rts0(), warnings.is_empty());
        assert!(warnings.iter().all(|warning| warning.code == Code::LossyDump));
        assert_eq!(it.diff(&read).changes.len(), warnings.len());
        if warnings.is_empty() { &exact } else { &lossy }.update(|count| count + 1);
    });
    assert!(exact.get() > 100 && lossy.get() > 100, "{exact:?} exact, {lossy:?} lossy");
}

#[test]
fn converting_up_keeps_the_meaning_and_can_be_undone() {
    for_each_signature(CASES, |it| {
        let up = read::rts0(&it.rts0(), &options(Version::V1_2, Compat::Llvm)).unwrap();
        assert_eq!((up.version(), it.diff(&up).changes), (Version::V1_2, Vec::new()));
        let down = read::rts0(&up.rts0(), &options(it.version(), Compat::Llvm)).unwrap();
        assert_eq!(down.rts0(), it.rts0());
    });
}

#[test]
fn every_truncation_of_a_blob_is_an_error() {
    for_each_signature(64, |it| {
        let (part, container, options) = (it.rts0(), it.container(), Options::default());
        let parts = (0..part.len()).map(|length| read::rts0(&part[..length], &options));
        let containers =
            (0..container.len()).map(|length| read::container(&container[..length], &options));
        for result in parts.chain(containers) {
            let error = result.unwrap_err();
            assert_eq!(error.diagnostics()[0].code, Code::Malformed);
            assert!(error.description().is_none());
        }
    });
}

/// The text with the next of `gaps` on each side of each punctuation mark.
fn scatter(signature: &RootSignature, gaps: &[&str]) -> String {
    let mut gaps = gaps.iter().cycle();
    let mut gap = || gaps.next().unwrap();
    let text = signature.decompile(Compat::Llvm).unwrap();
    let code = text.lines().filter(|line| !line.starts_with("//"));
    let text = code.collect::<String>().replace(' ', "");
    let spaced = |c| match c {
        '(' | ')' | ',' | '=' | '|' => format!("{}{c}{}", gap(), gap()),
        _ => c.to_string(),
    };
    text.chars().map(spaced).collect()
}

#[test]
fn fmt_changes_only_white_space_and_is_idempotent() {
    const GAPS: &[&str] =
        &["", "", "", "", " ", "\t", "\n", "\n\n ", "/*a*/", "// b\n", "\n/*c*/ "];
    for version in VERSIONS {
        check(CASES, (signature(version), vec(select(GAPS), 1..30)), |(it, gaps)| {
            let text = scatter(&it, &gaps);
            let formatted = apply(&text, &edits(&text, Default::default()).unwrap());
            assert_eq!(rts0(&formatted, version), it.rts0());
            assert_eq!(
                formatted.replace(char::is_whitespace, ""),
                text.replace(char::is_whitespace, "")
            );
            assert_eq!(
                apply(&formatted, &edits(&formatted, Default::default()).unwrap()),
                formatted
            );
        });
    }
}

#[test]
fn fmt_keeps_the_bytes_of_a_macro_and_is_idempotent() {
    const GAPS: &[&str] = &["", "", " ", "\\t", "\" \"", "\" \\\n  \"", "\\\n"];
    let format = |text: &str| {
        apply(text, &rootsig_hlsl::format(&Source::new("a.hlsl", text), Default::default()))
    };
    for version in VERSIONS {
        check(CASES, (signature(version), vec(select(GAPS), 1..30)), |(it, gaps)| {
            let formatted = format(&format!("#define RS \\\n\"{}\"\n", scatter(&it, &gaps)));
            let decompiled = it.decompile_as_macro("RS", Compat::Llvm).unwrap();
            assert_eq!(formatted, decompiled[decompiled.find('#').unwrap()..]);
            assert_eq!(format(&formatted), formatted);

            let finder = rootsig_hlsl::Finder::new(rootsig_hlsl::Disk);
            let unit = finder.preprocess(&Source::new("a.hlsl", formatted), &Default::default());
            assert_eq!(rts0(unit.macro_named("RS").unwrap().unwrap().text(), version), it.rts0());
        });
    }
}
