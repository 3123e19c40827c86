//! The reader of blobs and compiled shaders that are kept as C arrays.
#![no_main]

use rootsig::container::Container;
use rootsig_fuzz::{OneHeader, render};
use rootsig_hlsl::Finder;
use rootsig_input::{Config, Form, Input, Origin, Project, Request, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input::new("input.h", bytes);
    // Telling the form looks for arrays too.
    let _ = input.decode();
    input.form = Some(Form::CArrays);
    let loaded = input.load(None, &Settings::default(), &Finder::new(OneHeader(Vec::new())));
    render(loaded.reports);

    for array in arrays_in(input).iter().take(4) {
        let blob = &array.bytes;
        assert!(blob.starts_with(&Container::MAGIC) || matches!(blob[..], [1..=3, 0, 0, 0, ..]));
        let numbers: Vec<String> = blob.iter().map(u8::to_string).collect();
        let again = Input::new("again.h", format!("char again[] = {{{}}};", numbers.join(",")));
        assert_eq!(&arrays_in(again)[0].bytes, blob);
    }
});

fn arrays_in(input: Input) -> Vec<Input> {
    let mut request = Request::default();
    request.config = Config::Given(Box::default());
    let found = Project::new(request).binaries(&Origin::Loaded(input.clone()));
    let mut arrays = found.map_err(render).unwrap_or_default();
    // Text that cannot be decoded is given back as it is.
    arrays.retain(|array| array.bytes != input.bytes);
    arrays
}
