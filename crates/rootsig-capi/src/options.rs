//! Options, which C sets by name so that new ones need no new symbols.

use std::ffi::{CStr, c_char};
use std::path::PathBuf;

use rootsig::ParseOptionError;
use rootsig::diagnostic::Remedy;
use rootsig_input::{Form, Settings};

use crate::{RootsigStatus, guarded};

/// Options for `rootsig_compile` and `rootsig_decompile`.
pub struct RootsigOptions {
    pub(crate) settings: Settings,
    pub(crate) path: PathBuf,
    pub(crate) entry: Option<String>,
    pub(crate) form: Option<Form>,
}

impl Default for RootsigOptions {
    fn default() -> Self {
        Self { settings: Settings::default(), path: "<source>".into(), entry: None, form: None }
    }
}

impl RootsigOptions {
    fn set(&mut self, name: &str, value: &str) -> Result<(), ParseOptionError> {
        match name {
            "path" => self.path = value.into(),
            "entry" => self.entry = Some(value.to_owned()),
            "from" => self.form = Some(value.parse()?),
            _ => self.settings.set(name, value)?,
        }
        Ok(())
    }
}

/// A setting as a caller of `rootsig_options_set` knows it.
pub(crate) fn spell(remedy: &Remedy) -> String {
    let name = remedy.setting.name();
    match &remedy.value {
        Some(value) => format!("the option \"{name}\" set to \"{value}\""),
        None => format!("the option \"{name}\""),
    }
}

/// New options, at their defaults.
#[unsafe(no_mangle)]
pub extern "C" fn rootsig_options_new() -> *mut RootsigOptions {
    Box::into_raw(Box::default())
}

/// Sets an option, as the command line does: "entry", "from", "target", "compat", "profile", "tier"
/// or "record"; or adds one more "include", "define", "allow", "warn" or "deny". "path" is the
/// input's name in diagnostics, and includes are sought beside it.
///
/// # Safety
///
/// `options` must not have been freed, and `name` and `value` must end in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_options_set(
    options: *mut RootsigOptions,
    name: *const c_char,
    value: *const c_char,
) -> RootsigStatus {
    // SAFETY: each pointer is null or valid.
    let text = |pointer: *const c_char| {
        (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?.to_str().ok()
    };
    // SAFETY: as above.
    let arguments = (unsafe { options.as_mut() }, text(name), text(value));
    let (Some(options), Some(name), Some(value)) = arguments else {
        return RootsigStatus::InvalidArgument;
    };
    guarded(|| {
        options.set(name, value).map_or(RootsigStatus::InvalidArgument, |()| RootsigStatus::Ok)
    })
}

/// Frees options. Null is ignored.
///
/// # Safety
///
/// `options` must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_options_free(options: *mut RootsigOptions) {
    if !options.is_null() {
        // SAFETY: it came from `Box::into_raw`, and is freed once.
        drop(unsafe { Box::from_raw(options) });
    }
}
