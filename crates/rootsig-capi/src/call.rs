//! What every function that gives a result does before and after its work.

use crate::options::RootsigOptions;
use crate::result::RootsigResult;
use crate::status::{RootsigStatus, guarded};

/// [`give`], with the caller's options or else the defaults.
///
/// # Safety
///
/// Each pointer must be null or valid.
pub(crate) unsafe fn call(
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
    work: impl FnOnce(&RootsigOptions) -> Option<RootsigResult>,
) -> RootsigStatus {
    // SAFETY: `options` is null or valid.
    let work = || match unsafe { options.as_ref() } {
        Some(options) => work(options),
        None => work(&RootsigOptions::default()),
    };
    // SAFETY: so is `result`.
    unsafe { give(result, work) }
}

/// Hands C the result of `work`, which gives `None` if one of its arguments is invalid.
///
/// # Safety
///
/// `result` must be null or valid.
pub(crate) unsafe fn give(
    result: *mut *mut RootsigResult,
    work: impl FnOnce() -> Option<RootsigResult>,
) -> RootsigStatus {
    if result.is_null() {
        return RootsigStatus::InvalidArgument;
    }
    // SAFETY: `result` is valid. What it points to may be uninitialized, and is not read.
    unsafe { result.write(std::ptr::null_mut()) };
    guarded(|| {
        let Some(outcome) = work() else { return RootsigStatus::InvalidArgument };
        let status = outcome.status();
        // SAFETY: as above.
        unsafe { result.write(Box::into_raw(Box::new(outcome))) };
        status
    })
}
