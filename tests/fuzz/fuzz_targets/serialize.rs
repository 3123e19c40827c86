//! `rootsig_serialize` and `rootsig_deserialize`, through the C interface.
//!
//! The input is RTS0, alone or in a container, and is laid out as Direct3D's structs without a look at
//! any value. So the reader of RTS0 gives a second opinion.
#![no_main]

use std::ffi::{CStr, CString, c_void};
use std::{ptr, slice};

use rootsig::container::{Container, Part};
use rootsig::{Compat, Options, read};
use rootsig_capi::*;
use rootsig_fuzz::Structs;

/// How the path of each member begins.
const MEMBERS: [&str; 6] =
    ["Version", "Flags", "NumParameters", "pParameters", "NumStaticSamplers", "pStaticSamplers"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let part = Container::parse(bytes).ok().and_then(|it| it.part(Part::RTS0));
    let rts0 = part.map_or(bytes, |part| part.data);
    let Some(structs) = Structs::of(rts0) else { return };
    let options = rootsig_fuzz::options_for(bytes);
    // SAFETY: each pointer in the structs leads to as many as its count says, or can be seen not to.
    let blob = unsafe { serialize(structs.as_ptr(), &options) };

    if let Ok(signature) = read::rts0(rts0, &options) {
        assert_eq!(blob, Some(signature.container()), "{}", signature.dump());
    }
    let Some(blob) = blob else { return };
    assert_eq!(read::container(&blob, &options).unwrap().container(), blob);
    // SAFETY: the structs are used before they are freed.
    unsafe {
        let (c_options, mut back) = (in_c(&options), ptr::null_mut());
        let status = rootsig_deserialize(blob.as_ptr().cast(), blob.len(), c_options, &mut back);
        assert_eq!(status, RootsigStatus::Ok);
        assert_eq!(serialize(rootsig_result_data(back), &options), Some(blob));
        rootsig_result_free(back);
        rootsig_options_free(c_options);
    }
});

/// The blob, unless there is an error. Every message must name a member.
unsafe fn serialize(description: *const c_void, options: &Options) -> Option<Vec<u8>> {
    // SAFETY: nothing is used after it is freed.
    unsafe {
        let (options, mut result) = (in_c(options), ptr::null_mut());
        let status = rootsig_serialize(description, options, &mut result);
        let mut expected = RootsigStatus::Ok;
        for index in 0..rootsig_result_diagnostic_count(result) {
            let diagnostic = &*rootsig_result_diagnostic(result, index);
            let message = CStr::from_ptr(diagnostic.message).to_str().unwrap();
            assert!(MEMBERS.iter().any(|member| message.starts_with(member)), "{message}");
            if diagnostic.severity == RootsigSeverity::Error {
                expected = RootsigStatus::InvalidInput;
            }
        }
        assert_eq!(status, expected);
        let (data, size) = (rootsig_result_data(result), rootsig_result_size(result));
        let blob = (!data.is_null()).then(|| slice::from_raw_parts(data.cast(), size).to_vec());
        rootsig_result_free(result);
        rootsig_options_free(options);
        blob
    }
}

fn in_c(options: &Options) -> *mut RootsigOptions {
    let target = options.target.map(|it| (c"target", CString::new(it.to_string()).unwrap()));
    let compat = (options.compat == Compat::Dxc).then(|| (c"compat", c"dxc".into()));
    let c_options = rootsig_options_new();
    for (name, value) in target.into_iter().chain(compat) {
        // SAFETY: the options are new, and the strings end in NUL.
        let status = unsafe { rootsig_options_set(c_options, name.as_ptr(), value.as_ptr()) };
        assert_eq!(status, RootsigStatus::Ok);
    }
    c_options
}
