//! The C library, for engines that make, check or explain signatures at run time. Its headers are
//! `include/rootsig.h` and `include/rootsig.hpp`. This is the project's only unsafe code.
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
//! | go between source and a blob | [`rootsig_compile`], [`rootsig_decompile`] |
//! | go between Direct3D's structs and a blob | [`rootsig_serialize`], [`rootsig_serialize_1_0`], [`rootsig_deserialize`] |
//! | learn why a pipeline failed | [`rootsig_verify`], [`rootsig_verify_state_object`], [`rootsig_explain`], [`rootsig_diff`] |
//! | get the output | [`rootsig_result_data`], [`rootsig_result_size`], [`rootsig_result_free`] |
//! | get diagnostics | [`rootsig_result_messages`], [`rootsig_result_diagnostic`] |

#![allow(unsafe_code)]

mod call;
mod convert;
mod foreign;
mod input;
mod inspect;
mod options;
mod result;
mod stack;
mod status;

use std::ffi::c_char;

pub use convert::{
    rootsig_compile, rootsig_decompile, rootsig_deserialize, rootsig_serialize,
    rootsig_serialize_1_0,
};
pub use input::{RootsigInput, RootsigLocal};
pub use inspect::{rootsig_diff, rootsig_explain, rootsig_verify, rootsig_verify_state_object};
pub use options::{RootsigOptions, rootsig_options_free, rootsig_options_new, rootsig_options_set};
pub use result::{
    RootsigDiagnostic, RootsigResult, RootsigSeverity, rootsig_result_data,
    rootsig_result_diagnostic, rootsig_result_diagnostic_count, rootsig_result_difference_count,
    rootsig_result_free, rootsig_result_messages, rootsig_result_size,
};
pub use status::RootsigStatus;

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn rootsig_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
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
