//! Reads the caller's memory: bytes, strings, arrays and Direct3D's structs.

use std::ffi::{CStr, c_char, c_void};

use rootsig::limits::{MAX_FILE_BYTES, MAX_INPUTS};
use rootsig::read::Pointer;

/// `None` for null.
///
/// # Safety
///
/// `data` must be null, or point to `size` bytes.
pub(crate) unsafe fn bytes<'a>(data: *const c_void, size: usize) -> Option<&'a [u8]> {
    // One byte past the limit is enough to have the input refused.
    let size = size.min(MAX_FILE_BYTES + 1);
    // SAFETY: it points to at least `size` bytes.
    (!data.is_null()).then(|| unsafe { std::slice::from_raw_parts(data.cast(), size) })
}

/// `None` for null, or if it is not UTF-8.
///
/// # Safety
///
/// `pointer` must be null, or point to a string that ends in NUL.
pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a str> {
    // SAFETY: it ends in NUL.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?.to_str().ok()
}

/// `None` if the pointer or the count can be seen to be wrong. Null is an empty array.
///
/// # Safety
///
/// Otherwise `first` must point to `count` items.
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize) -> Option<&'a [T]> {
    if count == 0 {
        return Some(&[]);
    }
    let is_plausible = !first.is_null() && first.is_aligned() && count <= MAX_INPUTS;
    // SAFETY: it points to `count` items.
    is_plausible.then(|| unsafe { std::slice::from_raw_parts(first, count) })
}

/// A pointer into Direct3D's structs, for the readers in `rootsig::read` alone. They read no padding,
/// no unused member of a union, and nothing past a count or through a pointer that they refuse, so
/// the caller has vouched for each read. None needs to be aligned.
#[derive(Clone, Copy)]
pub(crate) struct Vouched(*const c_void);

impl Vouched {
    /// `None` for null.
    ///
    /// # Safety
    ///
    /// `description` must point to the struct that it is read as, and each of its pointers that is
    /// not refused to as many structs as the count before it says.
    pub unsafe fn new(description: *const c_void) -> Option<Self> {
        (!description.is_null()).then_some(Self(description))
    }
}

impl Pointer for Vouched {
    fn address(self) -> usize {
        self.0.addr()
    }

    fn word(self, offset: usize) -> u32 {
        // SAFETY: a member that the caller has set is there.
        unsafe { self.0.byte_add(offset).cast::<u32>().read_unaligned() }
    }

    fn pointer(self, offset: usize) -> Self {
        // SAFETY: as above.
        Self(unsafe { self.0.byte_add(offset).cast::<*const c_void>().read_unaligned() })
    }
}
