//! The reader of blobs and compiled shaders that are kept as C arrays.
#![no_main]

use rootsig::container::Container;
use rootsig_fuzz::{one_header, render};
use rootsig_hlsl::Finder;
use rootsig_input::{Config, Form, Input, Origin, Project, Request, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input::new("input.h", bytes);
    // Telling the form looks for arrays too.
    let _ = input.decode();
    input.form = Some(Form::CArrays);
    let loaded = input.load(None, &Settings::default(), &Finder::new(one_header(&[])));
    render(loaded.reports);

    if let Some(blob) = container_in(input) {
        assert!(blob.starts_with(&Container::MAGIC));
        let numbers: Vec<String> = blob.iter().map(u8::to_string).collect();
        let again = Input::new("again.h", format!("char again[] = {{{}}};", numbers.join(",")));
        assert_eq!(container_in(again), Some(blob));
    }
});

fn container_in(input: Input) -> Option<Vec<u8>> {
    let mut request = Request::default();
    request.config = Config::Given(Box::default());
    let found = Project::new(request).container(&Origin::Loaded(input));
    Some(found.map_err(render).ok()?.bytes)
}
