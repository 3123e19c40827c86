//! Whether the stages of a pipeline fit each other, as source or compiled.
#![no_main]

use rootsig_fuzz::{STAGE_BREAK, one_header, render, request_for};
use rootsig_input::{Input, Origin, Project, Verification};
use rootsig_shader::pack::{Side, Strategy};
use rootsig_shader::{Io, Shader, Stage, link};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cut = bytes.windows(STAGE_BREAK.len()).position(|it| it == STAGE_BREAK);
    let files = cut.map_or(vec![bytes], |at| vec![&bytes[..at], &bytes[at + STAGE_BREAK.len()..]]);
    let mut verification = Verification::default();
    verification.global = Some(Origin::Text(String::new()));
    for (name, bytes) in ["first", "second"].into_iter().zip(files) {
        verification.shaders.push(Origin::Loaded(Input::new(name, bytes)));
    }
    let project = Project::with_files(request_for(bytes), one_header(b""));
    render(project.verify(&verification).reports);

    for origin in &verification.shaders {
        if let Some(interface) = project.interface(origin).value {
            _ = interface.pack_all(Strategy::Optimized).map(|it| it.to_string());
        }
        project.bindings(origin).value.iter().flat_map(|it| &it.shaders).for_each(check_mirror);
    }
});

/// A stage that reads just what a vertex shader writes must fit it.
fn check_mirror(writer: &Shader) {
    let Some(io) = writer.io.as_ref().filter(|_| writer.stage == Some(Stage::Vertex)) else {
        return;
    };
    let outputs = &io[Side::Output];
    let mut labels: Vec<String> =
        outputs.known.iter().map(|it| it.label().to_uppercase()).collect();
    labels.sort_unstable();
    // No compiler takes a semantic twice.
    if labels.windows(2).all(|pair| pair[0] != pair[1]) {
        let mut reader = Shader::new(Some(Stage::Pixel));
        let mirror = reader.io.insert(Io::default());
        (mirror.is_from_fxc, mirror[Side::Input]) = (io.is_from_fxc, outputs.clone());
        assert_eq!(link((writer, "vs"), (&reader, "ps")), []);
    }
}
