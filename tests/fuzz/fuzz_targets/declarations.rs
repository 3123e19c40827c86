//! The reader of HLSL's declarations, and the lints on what it finds.
//!
//! Form feeds cut the input into a shader, the file `a.hlsli`, and a shader that is read before.
#![no_main]

use rootsig::diagnostic::Source;
use rootsig_fuzz::{OneHeader, render};
use rootsig_hlsl::{Entries, Finder, Options, Wanted};
use rootsig_input::{Checker, Config, Input, Origin, Request, Tree};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(3, |&byte| byte == 0x0c);
    let [shader, header, earlier] = [(); 3].map(|()| files.next().unwrap_or_default());
    let read = |finder: &Finder, bytes: &[u8]| {
        let options = Options::default();
        let scan = finder.scan(&Source::decode("input.hlsl", bytes).ok()?, &options, Wanted::Main);
        let bindings = finder.bindings(&scan.trace, &options, Entries::All);
        render(bindings.limit.into_iter().collect::<Vec<_>>());
        Some(bindings.module)
    };
    let fresh = read(&Finder::new(OneHeader(header.to_vec())), shader);
    let used = Finder::new(OneHeader(header.to_vec()));
    read(&used, earlier);
    assert_eq!(read(&used, shader), fresh);
    assert_eq!(read(&used, shader), fresh);

    // A check would look for headers on the disk.
    if !shader.contains(&b'#') {
        let mut request = Request::default();
        request.config = Config::Given(Box::default());
        let origins = [Origin::Loaded(Input::new("input.hlsl", shader))];
        render(Checker::new(request, Tree::default()).check(&origins, &|_, _| {}).reports);
    }
});
