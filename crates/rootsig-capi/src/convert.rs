//! From one form of a signature to another.

use std::ffi::c_void;
use std::path::Path;

use rootsig::diagnostic::Source;
use rootsig::{Error, Options, RootSignature, read};
use rootsig_hlsl::{Disk, Finder};
use rootsig_input::{Form, Loaded};

use crate::call::{call, give};
use crate::foreign::{self, Vouched};
use crate::input::signature_input;
use crate::options::RootsigOptions;
use crate::result::{Output, RootsigResult};
use crate::stack::on_own_stack;
use crate::status::RootsigStatus;

/// Compiles a signature in any form (text, HLSL, a blob, a dump, LLVM IR or JSON) to the blob that
/// `CreateRootSignature` takes. HLSL's includes are read from disk.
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
    let compile = |loaded: &mut Loaded| Some(Output::bytes(loaded.signature.as_ref()?.container()));
    // SAFETY: the caller makes the same promises.
    unsafe { convert(input, size, options, result, compile) }
}

/// Turns a signature in any form into source text. The arguments are those of `rootsig_compile`.
///
/// A comment in the text carries any version but 1.1.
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
    let decompile = |loaded: &mut Loaded| loaded.decompile(None).map(Output::bytes);
    // SAFETY: the caller makes the same promises.
    unsafe { convert(input, size, options, result, decompile) }
}

/// Validates a `D3D12_VERSIONED_ROOT_SIGNATURE_DESC` of version 1.0, 1.1 or 1.2, and gives the blob
/// that `D3D12SerializeVersionedRootSignature` would. The option "target" converts it to another
/// version. Each message begins with the member at fault, such as `pParameters[1].ShaderVisibility`.
///
/// A member that is a null or impossible pointer, a count past the limits or an unknown value is
/// `INVALID_INPUT`, and nothing is read through it.
///
/// # Safety
///
/// `description` must point to that struct, and any other pointer in it to as many structs as its
/// count says. `options` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_serialize(
    description: *const c_void,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    // SAFETY: the caller makes the same promises.
    unsafe { serialize(description, options, result, read::d3d12_structs) }
}

/// The same for a plain `D3D12_ROOT_SIGNATURE_DESC`, in place of `D3D12SerializeRootSignature`. The
/// blob is of version 1.0, unless the option "target" gives another.
///
/// # Safety
///
/// As for `rootsig_serialize`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_serialize_1_0(
    description: *const c_void,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    // SAFETY: the caller makes the same promises.
    unsafe { serialize(description, options, result, read::d3d12_structs_1_0) }
}

/// # Safety
///
/// Each pointer must be null or valid, and `description` must point to the struct that `read` takes.
unsafe fn serialize(
    description: *const c_void,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
    read: impl FnOnce(Vouched, &Options) -> Result<RootSignature, Error>,
) -> RootsigStatus {
    const NAME: &str = "<structs>";
    let serialize = || {
        // SAFETY: the caller makes the same promises.
        let (description, options) = unsafe { (Vouched::new(description)?, options.as_ref()) };
        // Making the defaults of all the other options would take a tenth of the call.
        let defaults = Options::default();
        let signature = read(description, options.map_or(&defaults, |it| &it.settings.options));
        let (output, diagnostics) = match &signature {
            Ok(signature) => (Some(Output::bytes(signature.container())), signature.diagnostics()),
            Err(error) => (None, error.diagnostics()),
        };
        let source = || Source::opaque(options.map_or(Path::new(NAME), |it| it.path_or(NAME)));
        let reports = diagnostics.iter().map(|it| it.clone().locate(&source()));
        Some(RootsigResult::new(output, reports.collect()))
    };
    // SAFETY: as above.
    unsafe { give(result, serialize) }
}

/// The inverse of `rootsig_serialize`: `rootsig_result_data` then gives a
/// `const D3D12_VERSIONED_ROOT_SIGNATURE_DESC *`, of the input's version or of the option "target".
/// The arguments are those of `rootsig_compile`, so the input may be in any form.
///
/// A blob that can be read but breaks a rule still gives its structs, with warnings.
///
/// # Safety
///
/// `input` must point to `size` bytes, and `options` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_deserialize(
    input: *const c_void,
    size: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
) -> RootsigStatus {
    let structs =
        |loaded: &mut Loaded| Some(Output::Structs(loaded.description()?.d3d12_structs()));
    // SAFETY: the caller makes the same promises.
    unsafe { convert(input, size, options, result, structs) }
}

/// # Safety
///
/// Each pointer must be null or valid, and `input` must point to `size` bytes.
unsafe fn convert(
    input: *const c_void,
    size: usize,
    options: *const RootsigOptions,
    result: *mut *mut RootsigResult,
    finish: fn(&mut Loaded) -> Option<Output>,
) -> RootsigStatus {
    let load = |options: &RootsigOptions| {
        // SAFETY: the caller makes the same promises.
        let bytes = unsafe { foreign::bytes(input, size) }?;
        let input = signature_input(options.path_or("<source>"), bytes, options);
        let load = || {
            let finder = Finder::new(Disk);
            let mut loaded = input.load(options.entry.as_deref(), &options.settings, &finder);
            RootsigResult::new(finish(&mut loaded), loaded.reports)
        };
        // A thread would cost more than these do, and they cannot nest.
        let is_flat = matches!(input.decode(), Ok((Form::Text | Form::Container | Form::Rts0, _)));
        Some(if is_flat { load() } else { on_own_stack(load) })
    };
    // SAFETY: as above.
    unsafe { call(options, result, load) }
}
