//! Options, which C sets by name so that new ones need no new symbols.

use std::ffi::c_char;
use std::path::{Path, PathBuf};

use rootsig::ParseOptionError;
use rootsig::diagnostic::{Remedy, Setting};
use rootsig_input::{Config, Form, Project, Request, Settings};

use crate::foreign::text;
use crate::status::{RootsigStatus, guarded};

/// Options for any of the functions that give a result.
#[derive(Default)]
pub struct RootsigOptions {
    pub(crate) settings: Settings,
    path: Option<PathBuf>,
    pub(crate) entry: Option<String>,
    pub(crate) form: Option<Form>,
    pub(crate) format: Format,
}

/// How an explanation is written.
#[derive(Clone, Copy, Default)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Svg,
}

impl RootsigOptions {
    fn set(&mut self, name: &str, value: &str) -> Result<(), ParseOptionError> {
        match (name, value) {
            ("path", _) => self.path = Some(value.into()),
            ("entry", _) => self.entry = Some(value.to_owned()),
            ("from", _) => self.form = Some(value.parse()?),
            ("format", "text") => self.format = Format::Text,
            ("format", "json") => self.format = Format::Json,
            ("format", "svg") => self.format = Format::Svg,
            _ => self.settings.set(name, value)?,
        }
        Ok(())
    }

    /// What to call the input.
    pub(crate) fn path_or<'a>(&'a self, default: &'a str) -> &'a Path {
        self.path.as_deref().unwrap_or(Path::new(default))
    }

    /// A project with these settings, which looks for no `rootsig.toml`.
    pub(crate) fn project(&self) -> Project {
        let mut request = Request::default();
        request.config = Config::Given(Box::new(self.settings.clone()));
        request.entry = self.entry.clone();
        request.record = self.settings.options.record;
        Project::new(request)
    }
}

/// A setting as a caller of `rootsig_options_set` knows it.
pub(crate) fn spell(remedy: &Remedy) -> String {
    let name = remedy.setting.name();
    match &remedy.value {
        _ if remedy.setting == Setting::Signature => format!("the argument `{name}`"),
        Some(value) => format!("the option \"{name}\" set to \"{value}\""),
        None => format!("the option \"{name}\""),
    }
}

/// New options, at their defaults.
#[unsafe(no_mangle)]
pub extern "C" fn rootsig_options_new() -> *mut RootsigOptions {
    Box::into_raw(Box::default())
}

/// Sets an option, as the command line does: "entry", "from", "target", "compat", "profile", "tier",
/// "compiler-args", "record" or "format"; or adds one more "include", "define", "allow", "warn" or
/// "deny". "path" is the input's name in diagnostics, and includes are sought beside it.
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
    let arguments = unsafe { (options.as_mut(), text(name), text(value)) };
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
