//! What an engine logs when a pipeline fails: verifying, explaining and comparing.

use std::ptr;

use rootsig_input::{Explained, Verification};

use crate::call::call;
use crate::input::{self, RootsigInput, RootsigLocal};
use crate::options::{Format, RootsigOptions};
use crate::result::{Output, RootsigResult};
use crate::stack::on_own_stack;
use crate::status::RootsigStatus;

/// Verifies shaders against a signature, or if `signature` is null against those that they embed. The
/// status is `OK` if all fit, and the text says how many were verified. Otherwise it is
/// `INVALID_INPUT`, and the diagnostics name each resource that does not fit.
///
/// A shader whose `data` is null and whose `size` is 0 is an unused stage, and is skipped. At
/// least one must be left.
///
/// # Safety
///
/// `shaders` must point to `shader_count` inputs, each input's `data` to `size` bytes, and `options`
/// must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_verify(
    signature: *const RootsigInput,
    shaders: *const RootsigInput,
    shader_count: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    // SAFETY: the caller makes the same promises.
    unsafe {
        rootsig_verify_state_object(
            signature,
            shaders,
            shader_count,
            ptr::null(),
            0,
            options,
            result,
        )
    }
}

/// The same for the libraries of a ray tracing pipeline or a work graph. `signature` is the global
/// one. It and `locals` stand for what the program associates, and win over a library's own.
///
/// # Safety
///
/// As for `rootsig_verify`; and `locals` must point to `local_count` local signatures, and the
/// `exports` of each to `export_count` strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_verify_state_object(
    signature: *const RootsigInput,
    shaders: *const RootsigInput,
    shader_count: usize,
    locals: *const RootsigLocal,
    local_count: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    let verify = |options: &RootsigOptions| {
        let mut verification = Verification::default();
        // SAFETY: the caller makes the same promises.
        unsafe {
            if let Some(signature) = signature.as_ref() {
                verification.global = Some(signature.signature("signature", options)?);
            }
            verification.shaders = input::shaders(shaders, shader_count)?;
            verification.locals = input::locals(locals, local_count, options)?;
        }
        // With nothing to verify, `OK` would mean nothing.
        if verification.shaders.is_empty() {
            return None;
        }
        Some(on_own_stack(|| {
            let verified = options.project().verify(&verification);
            let text = verified.coverage() + "\n";
            RootsigResult::new(verified.passes().then(|| Output::bytes(text)), verified.reports)
        }))
    };
    // SAFETY: as above.
    unsafe { call(options, result, verify) }
}

/// Describes a signature as a table of its parameters, with the names that `shaders` give each
/// slot; or a library's exports and their signatures. There need be no shaders. With the option
/// "format" set to "json" the text is one JSON object, and with "svg" a picture.
///
/// # Safety
///
/// As for `rootsig_verify`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_explain(
    signature: *const RootsigInput,
    shaders: *const RootsigInput,
    shader_count: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    let explain = |options: &RootsigOptions| {
        // SAFETY: the caller makes the same promises.
        let signature = unsafe { signature.as_ref()?.signature("signature", options) }?;
        // SAFETY: as above.
        let shaders = unsafe { input::shaders(shaders, shader_count) }?;
        let write = |explained: Explained| match options.format {
            Format::Text => explained.to_string(),
            Format::Json => explained.to_json(),
            Format::Svg => explained.to_svg(),
        };
        Some(on_own_stack(|| {
            let explained = options.project().explain(&signature, &shaders, write);
            RootsigResult::new(explained.value.map(Output::bytes), explained.reports)
        }))
    };
    // SAFETY: as above.
    unsafe { call(options, result, explain) }
}

/// Compares two signatures by what they mean; either may be a compiled shader that embeds one. The
/// status is `OK` if both can be read, whether or not they differ. The text has a line for each
/// difference, and `rootsig_result_difference_count` counts them.
///
/// # Safety
///
/// Each input's `data` must point to `size` bytes, and `options` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_diff(
    before: *const RootsigInput,
    after: *const RootsigInput,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    let compare = |options: &RootsigOptions| {
        // SAFETY: the caller makes the same promises.
        let before = unsafe { before.as_ref()?.signature("before", options) }?;
        // SAFETY: as above.
        let after = unsafe { after.as_ref()?.signature("after", options) }?;
        Some(on_own_stack(|| {
            let diff = options.project().diff(&before, &after);
            RootsigResult::new(diff.value.as_ref().map(Output::comparison), diff.reports)
        }))
    };
    // SAFETY: as above.
    unsafe { call(options, result, compare) }
}
