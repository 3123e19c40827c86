//! The reader of HLSL's declarations, and the lints and generated code for what it finds.
//!
//! Form feeds cut the input into a shader, the file `a.hlsli`, and a shader that is read before.
#![no_main]

use rootsig::diagnostic::Source;
use rootsig_fuzz::{one_header, render, request_for};
use rootsig_hlsl::{Finder, Options};
use rootsig_input::{Checker, Generation, Input, Language, Origin, Project, Tree};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(3, |&byte| byte == 0x0c);
    let [shader, header, earlier] = [(); 3].map(|()| files.next().unwrap_or_default());
    let read = |finder: &Finder, bytes: &[u8]| {
        let unit =
            finder.preprocess(&Source::decode("input.hlsl", bytes).ok()?, &Options::default());
        let all = unit.entry_points().map_err(|limit| render(vec![*limit])).ok()?;
        Some(all.into_iter().map(|it| it.module).collect::<Vec<_>>())
    };
    let fresh = read(&Finder::new(one_header(header)), shader);
    let used = Finder::new(one_header(header));
    read(&used, earlier);
    assert_eq!(read(&used, shader), fresh);
    assert_eq!(read(&used, shader), fresh);

    let origins = [Origin::Loaded(Input::new("input.hlsl", shader))];
    let checker = Checker::with_files(request_for(bytes), Tree::default(), one_header(header));
    render(checker.check(&origins, &|_, _| {}).reports);

    let language = [Language::C, Language::Cpp, Language::Rust][bytes.len() % 3];
    let project = Project::with_files(request_for(bytes), one_header(header));
    render(project.generate(&origins[0], &Generation::new(language)).reports);
});
