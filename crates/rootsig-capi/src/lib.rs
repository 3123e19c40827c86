//! The C library, for engines that compile or decompile signatures at run time. Its header is
//! `include/rootsig.h`. This is the project's only unsafe code.
//!
//! ```
//! use rootsig_capi::*;
//!
//! let (text, mut result) = ("CBV(b0)", std::ptr::null_mut());
//! unsafe {
//!     let status = rootsig_compile(text.as_ptr().cast(), text.len(), std::ptr::null(), &mut result);
//!     assert_eq!(status, RootsigStatus::Ok);
//!     assert_eq!(rootsig_result_size(result), 92);
//!     rootsig_result_free(result);
//! }
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | choose options | [`rootsig_options_new`], [`rootsig_options_set`], [`rootsig_options_free`] |
//! | do the work | [`rootsig_compile`], [`rootsig_decompile`] |
//! | get the output | [`rootsig_result_data`], [`rootsig_result_size`], [`rootsig_result_free`] |
//! | get diagnostics | [`rootsig_result_messages`], [`rootsig_result_diagnostic`] |

#![allow(unsafe_code)]

mod options;
mod result;

use std::ffi::{c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rootsig::diagnostic::Report;
use rootsig_hlsl::{Disk, Finder};
use rootsig_input::{Input, Loaded};

pub use options::{RootsigOptions, rootsig_options_free, rootsig_options_new, rootsig_options_set};
pub use result::{
    RootsigDiagnostic, RootsigResult, RootsigSeverity, rootsig_result_data,
    rootsig_result_diagnostic, rootsig_result_diagnostic_count, rootsig_result_free,
    rootsig_result_messages, rootsig_result_size,
};

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootsigStatus {
    /// It succeeded, perhaps with warnings.
    Ok = 0,
    /// The input has errors, which the result describes.
    InvalidInput = 1,
    /// An argument was null, or an option's name or value is unknown.
    InvalidArgument = 2,
    /// A bug in the library stopped the call.
    InternalError = 3,
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn rootsig_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Compiles a signature in any form (text, HLSL, a blob, a dump, LLVM IR or JSON) to the blob that
/// `CreateRootSignature` takes. HLSL's includes are read from disk.
///
/// `options` may be null, for the defaults. `*result` is set for `OK` and `INVALID_INPUT`, and is
/// null otherwise.
///
/// # Safety
///
/// `input` must point to `size` bytes, and `options` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_compile(
    input: *const c_void,
    size: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    let compile = |loaded: &mut Loaded| Some(loaded.signature.as_ref()?.container());
    // SAFETY: the caller makes the same promises.
    unsafe { run(input, size, options, result, compile) }
}

/// Turns a signature in any form into source text. The arguments are those of `rootsig_compile`.
///
/// Text has no version, so a note says when compiling it again needs the option "target".
///
/// # Safety
///
/// `input` must point to `size` bytes, and `options` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_decompile(
    input: *const c_void,
    size: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    let decompile = |loaded: &mut Loaded| loaded.decompile(None).map(String::into_bytes);
    // SAFETY: the caller makes the same promises.
    unsafe { run(input, size, options, result, decompile) }
}

/// # Safety
///
/// Each pointer must be null or valid, and `input` must point to `size` bytes.
unsafe fn run(
    input: *const c_void,
    size: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
    finish: fn(&mut Loaded) -> Option<Vec<u8>>,
) -> RootsigStatus {
    if result.is_null() {
        return RootsigStatus::InvalidArgument;
    }
    // SAFETY: `result` is valid. What it points to may be uninitialized, and is not read.
    unsafe { result.write(std::ptr::null_mut()) };
    if input.is_null() {
        return RootsigStatus::InvalidArgument;
    }
    // One byte past the limit is enough to have the input refused.
    let size = size.min(rootsig::limits::MAX_FILE_BYTES + 1);
    // SAFETY: `input` points to at least `size` bytes.
    let bytes = unsafe { std::slice::from_raw_parts(input.cast::<u8>(), size) };
    // SAFETY: `options` is null or valid.
    let options = unsafe { options.as_ref() };
    guarded(|| {
        let defaults = RootsigOptions::default();
        let options = options.unwrap_or(&defaults);
        let mut input = Input::new(&options.path, bytes);
        input.form = options.form;
        input.may_be_empty = true;
        let mut loaded =
            input.load(options.entry.as_deref(), &options.settings, &Finder::new(Disk));
        let data = finish(&mut loaded);
        let reports: Vec<Report> =
            loaded.reports.into_iter().map(|it| it.spell_remedy(options::spell)).collect();
        let status = if data.is_some() { RootsigStatus::Ok } else { RootsigStatus::InvalidInput };
        // SAFETY: as above.
        unsafe { result.write(Box::into_raw(Box::new(RootsigResult::new(data, &reports)))) };
        status
    })
}

/// Keeps a panic from reaching C.
fn guarded(call: impl FnOnce() -> RootsigStatus) -> RootsigStatus {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or(RootsigStatus::InternalError)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guarded(|| panic!("inside a call")), RootsigStatus::InternalError);
    }

    /// Run with `SNAPSHOTS=overwrite` to write the header again.
    #[test]
    fn the_header_is_current() {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
        let mut header = Vec::new();
        cbindgen::Builder::new()
            .with_config(config)
            .with_src(root.join("src/lib.rs"))
            .generate()
            .unwrap()
            .write(&mut header);
        snapbox::assert_data_eq!(
            String::from_utf8(header).unwrap(),
            snapbox::file!["../include/rootsig.h"].raw()
        );
    }
}
