//! `rootsig extract`, `strip` and `attach`

use rootsig::container::{Container, Digest, Part};

use super::{PIPELINE, embed, sample, samples, short};
use crate::support::{Folder, compile};

fn parts(bytes: &[u8]) -> Vec<([u8; 4], Vec<u8>)> {
    Container::parse(bytes).unwrap().parts.iter().map(|it| (it.name, it.data.to_vec())).collect()
}

fn digest(bytes: &[u8]) -> Digest {
    Container::parse(bytes).unwrap().digest()
}

#[test]
fn edits_in_place_keep_the_other_parts() {
    let (folder, original) = (samples(), sample("pipeline-vs.dxil"));
    for signature in ["CBV(b0), SRV(t0)", PIPELINE] {
        folder.rootsig(&["attach", "vs.dxil", "-s", signature, "-o", "vs.dxil"]).succeeds();
        let expected = [parts(&original), vec![(Part::RTS0, compile(signature).rts0())]].concat();
        assert_eq!(parts(&folder.read("vs.dxil")), expected);
    }
    let extracted = folder.rootsig(&["extract", "vs.dxil"]).succeeds().stdout;
    assert_eq!(extracted, compile(PIPELINE).container());
    folder.rootsig(&["strip", "vs.dxil", "-o", "vs.dxil"]).succeeds();
    assert_eq!(folder.read("vs.dxil"), original);
}

#[test]
fn an_unsigned_shader_stays_unsigned_but_its_extracted_signature_is_hashed() {
    let folder = samples();
    folder.rootsig(&["attach", "unsigned-ps.dxil", "-s", PIPELINE, "-o", "out"]).succeeds();
    assert_eq!(folder.read("out")[4..20], [0; 16]);
    assert_eq!(digest(&folder.rootsig(&["extract", "out"]).succeeds().stdout), Digest::Valid);
    assert_eq!(folder.rootsig(&["strip", "out"]).succeeds().stdout, sample("unsigned-ps.dxil"));
}

#[test]
fn an_edit_keeps_the_kind_of_digest() {
    let original = sample("pipeline-ps.dxil");
    for kind in [Digest::Valid, Digest::Bypass, Digest::PreviewBypass, Digest::Debug] {
        let folder = Folder::new().with("in", Container::parse(&original).unwrap().to_bytes(kind));
        folder.rootsig(&["attach", "in", "-s", PIPELINE, "-o", "out"]).succeeds();
        assert_eq!(digest(&folder.read("out")), kind);
        assert_eq!(folder.rootsig(&["strip", "out"]).succeeds().stdout, folder.read("in"));
    }
}

#[test]
fn a_wrong_digest_is_not_made_valid() {
    let mut altered = embed(&sample("pipeline-ps.dxil"), PIPELINE);
    altered[4] ^= 1;
    let folder = Folder::new().with("in", altered);
    for arguments in [&["strip", "in"][..], &["attach", "in", "-s", PIPELINE]] {
        let run = folder.rootsig(arguments).succeeds().says("the result is unsigned");
        assert_eq!(digest(&run.stdout), Digest::Unsigned);
    }
}

#[test]
fn stripping_nothing_copies_the_shader() {
    let run = samples().rootsig(&["strip", "ps.dxil"]).succeeds().says("no root signature");
    assert_eq!(run.stdout, sample("pipeline-ps.dxil"));
}

#[test]
fn a_failed_edit_writes_nothing() {
    let folder = samples().with("cut.dxil", &sample("pipeline-ps.dxil")[..900]).with("old", "old");
    let failures: [(&[&str], &str); 6] = [
        (&["attach", "ps.dxil", "-s", "CBV(b0)"], "error[unbound]"),
        (&["attach", "ps.dxil", "-s", "CBV(b0), CBV(b0)"], "error[overlap]"),
        (&["attach", "library.dxil", "-s", PIPELINE], "error[cannot-verify]"),
        (&["extract", "ps.dxil"], "error[no-signature]"),
        (&["strip", "cut.dxil"], "error[malformed]"),
        (&["assemble", "library.hlsl"], "error[malformed]"),
    ];
    for (arguments, code) in failures {
        let input = folder.read(arguments[1]);
        for output in ["old", "new", arguments[1]] {
            short(&folder, &[arguments, &["-o", output]].concat()).exits(1).says(code);
        }
        assert_eq!((folder.text("old"), folder.read(arguments[1])), ("old".to_owned(), input));
        assert!(!folder.path("new").exists());
    }
}

#[test]
fn attach_needs_a_signature() {
    samples().rootsig(&["attach", "ps.dxil", "-o", "out"]).exits(2).says("--signature");
}
