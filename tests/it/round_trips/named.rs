//! `PATH#NAME`

use crate::support::{Folder, compile};

const HEADER: &str = "#define A \"CBV( b0 )\"\n#define B \"CBV( b0,space=1 )\"\n";

fn header() -> Folder {
    Folder::new().with("rs.hlsli", HEADER)
}

#[test]
fn two_signatures_of_one_file_are_compared() {
    let run = header().rootsig(&["diff", "rs.hlsli#A", "rs.hlsli#B"]).exits(1);
    assert_eq!(run.text(), "parameter 0, `CBV(b0)`: `space` changed from 0 to 1\n");
}

#[test]
fn the_name_wins_over_the_entry_and_a_file_over_the_name() {
    let folder = header();
    assert_eq!(folder.rootsig(&["decompile", "rs.hlsli#A", "-E", "B"]).text(), "CBV(b0)\n");
    folder.rootsig(&["decompile", "rs.hlsli#C"]).exits(1).says("no root signature is named `C`");
    folder.write("rs.hlsli#A", "UAV(u0)");
    assert_eq!(folder.rootsig(&["decompile", "rs.hlsli#A"]).text(), "UAV(u0)\n");
}

#[test]
fn outputs_are_named_after_both() {
    let folder = header();
    folder.rootsig(&["compile", "rs.hlsli#A", "rs.hlsli#B", "--out-dir", "gen"]).succeeds();
    assert_eq!(folder.read("gen/rs_B.bin"), compile("CBV(b0, space = 1)").container());
    let header = folder.rootsig(&["compile", "rs.hlsli#A", "--emit", "c"]).succeeds();
    assert!(header.text().contains("A_B0_INDEX"));
    folder.rootsig(&["compile", "rs.hlsli#A", "-o", "rs.hlsli"]).says("is an input");
}

#[test]
fn only_the_named_signature_is_checked_or_laid_out() {
    let folder = Folder::new().with("rs.hlsli", format!("{HEADER}#define C \"CBV(t0)\"\n"));
    folder.rootsig(&["check", "rs.hlsli#A"]).succeeds().says("checked 1 signature");
    folder.rootsig(&["fmt", "rs.hlsli#B"]).succeeds();
    let laid_out = HEADER.replace("( b0,space=1 )", "(b0, space = 1)");
    assert!(folder.text("rs.hlsli").starts_with(&laid_out), "{}", folder.text("rs.hlsli"));
}

#[test]
fn a_name_that_the_file_lacks_is_an_error() {
    let shader = std::fs::read(crate::support::fixture("shaders/pipeline-ps.dxil")).unwrap();
    let folder = header().with("ps.dxil", shader);
    folder.rootsig(&["list", "rs.hlsli#C"]).exits(1).says("`C`");
    folder.rootsig(&["inspect", "ps.dxil#nope"]).exits(1).says("`nope`");
}

#[test]
fn dxcs_command_line_takes_a_name_too() {
    let folder = header();
    folder
        .rootsig(&["dxc", "-Trootsig_1_1", "rs.hlsli#B", "-Fo", "b.bin", "-MF", "b.d"])
        .succeeds();
    folder.rootsig(&["diff", "b.bin", "rs.hlsli#B"]).succeeds();
    assert_eq!(folder.text("b.d"), "b.bin: rs.hlsli\n");
}
