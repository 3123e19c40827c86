//! A library's subobjects as input.

use rootsig::container::Container;
use rootsig_dxil::{ResourceType, Stage};

use super::{part, replace, sample, samples, shader, short};

#[test]
fn subobjects_equal_those_of_the_source_in_every_command() {
    let folder = samples();
    for name in ["scene", "material"] {
        let print = |command: &str, file: &str| {
            folder.rootsig(&[command, file, "-E", name, "--compat", "dxc"]).succeeds().stdout
        };
        for command in ["compile", "dump", "decompile", "explain"] {
            assert_eq!(print(command, "library.dxil"), print(command, "library.hlsl"), "{command}");
        }
        assert_eq!(print("extract", "library.dxil"), print("compile", "library.hlsl"));
        folder
            .rootsig(&["diff", "library.dxil", "library.hlsl", "-E", name, "--compat", "dxc"])
            .succeeds();
    }
}

#[test]
fn subobjects_are_listed_checked_and_shown() {
    let folder = samples();
    let list = folder.rootsig(&["list", "library.dxil"]).succeeds();
    let words: Vec<Vec<&str>> =
        list.text().lines().map(|it| it.split_whitespace().take(2).collect()).collect();
    assert_eq!(words, [["scene", "global"], ["material", "local"]]);
    folder.rootsig(&["check", "library.dxil"]).succeeds().says("2 signatures");
    let shown = folder.rootsig(&["inspect", "library.dxil"]).succeeds();
    for text in ["Stage: library", "subobject scene (version 1.1)\n  DescriptorTable(UAV(u0))"] {
        assert!(shown.text().contains(text), "{}", shown.text());
    }
}

#[test]
fn a_subobject_must_be_chosen() {
    short(&samples(), &["extract", "library.dxil"]).exits(1).says("`scene`, `material`");
    short(&samples(), &["dump", "library.dxil", "-E", "surface"]).exits(1).says("`surface`");
}

#[test]
fn a_subobject_can_be_verified_and_attached() {
    let folder =
        samples().with("cs.dxil", shader(Stage::COMPUTE, &[(ResourceType::UAV_TYPED, 0, 0, 0)]));
    short(&folder, &["verify", "cs.dxil", "--signature", "library.dxil", "-E", "material"])
        .exits(1)
        .says("uses u0");
    let attach = ["attach", "cs.dxil", "--signature", "library.dxil", "-E", "scene", "-o", "out"];
    folder.rootsig(&attach).succeeds();
    folder.rootsig(&["verify", "out"]).succeeds();
}

#[test]
fn strip_leaves_subobjects_alone() {
    let run = samples().rootsig(&["strip", "library.dxil"]).succeeds().says("subobjects");
    assert_eq!(run.stdout, sample("library.dxil"));
}

#[test]
fn every_truncation_of_the_run_time_data_is_an_error() {
    let library = sample("library.dxil");
    let data = part(&library, *b"RDAT").data;
    for length in 0..data.len() {
        let cut = replace(&library, *b"RDAT", &data[..length]);
        let error = rootsig_dxil::subobjects(&Container::parse(&cut).unwrap()).unwrap_err();
        assert!(error.to_string().contains("RDAT, at byte offset"), "{error}");
    }
}
