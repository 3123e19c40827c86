//! What every function that gives a result does before and after its work.

use std::sync::LazyLock;

use crate::options::RootsigOptions;
use crate::result::RootsigResult;
use crate::status::{RootsigStatus, guarded};

static DEFAULTS: LazyLock<RootsigOptions> = LazyLock::new(RootsigOptions::default);

/// Hands C the result of `work`, which gives `None` if one of its arguments is invalid.
///
/// # Safety
///
/// Each pointer must be null or valid.
pub(crate) unsafe fn call(
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
    work: impl FnOnce(&RootsigOptions) -> Option<RootsigResult>,
) -> RootsigStatus {
    if result.is_null() {
        return RootsigStatus::InvalidArgument;
    }
    // SAFETY: `result` is valid. What it points to may be uninitialized, and is not read.
    unsafe { result.write(std::ptr::null_mut()) };
    // SAFETY: `options` is null or valid.
    let options = unsafe { options.as_ref() };
    guarded(|| {
        let options = options.unwrap_or_else(|| &DEFAULTS);
        let Some(outcome) = work(options) else { return RootsigStatus::InvalidArgument };
        let status = outcome.status();
        // SAFETY: as above.
        unsafe { result.write(Box::into_raw(Box::new(outcome))) };
        status
    })
}
