//! Compiles root signatures while Rust compiles, to the blob that `CreateRootSignature` takes.
//!
//! ```
//! use rootsig_macros::root_signature;
//!
//! const BLUR: &[u8] = root_signature!("CBV(b0), DescriptorTable(SRV(t0), UAV(u0))");
//! const LEGACY: &[u8] = root_signature!("CBV(b0)", target = "1.0", compat = "dxc");
//! assert!(BLUR.starts_with(b"DXBC") && LEGACY.len() == 88);
//! ```
//!
//! A mistake is a compile error that shows the excerpt. A lint's warning is shown as a deprecation,
//! which is the one warning that a macro can give.
//!
//! Each macro ends with any of the command line's options, as `name = "value"`: `target`, `compat`,
//! `profile`, `compiler_args`, `tier`, `record`, and any number of `include`, `define`, `allow`, `warn`
//! and `deny`. They read no `rootsig.toml`.
//!
//! # Map
//!
//! | To compile | Use |
//! |---|---|
//! | a string | [`root_signature!`] |
//! | a signature in a file | [`include_root_signature!`] |
//! | the same, with its resources' indices and structs | [`include_root_signature_module!`] |

mod arguments;
mod reports;

use std::path::Path;

use proc_macro::TokenStream;
use proc_macro2::Literal;
use quote::quote;
use rootsig_hlsl::{Disk, Finder};
use rootsig_input::{Config, Form, Generation, Input, Language, Project, Request};
use syn::LitStr;
use syn::parse::Parser;

use crate::arguments::{Arguments, origin};
use crate::reports::{conclude, describe, watch};

/// The blob for a signature's text, as a `&'static [u8; N]`.
#[proc_macro]
pub fn root_signature(arguments: TokenStream) -> TokenStream {
    expand(arguments, |arguments| {
        if let Some(extra) = &arguments.entry {
            return Err(syn::Error::new(
                extra.span(),
                "expected an option, such as `target = \"1.0\"`",
            ));
        }
        let mut input = Input::new("root_signature!", arguments.subject.value());
        input.form = Some(Form::Text);
        input.may_be_empty = true;
        compile(&input, &arguments, None)
    })
}

/// The blob for a signature in a file of any form, as a `&'static [u8; N]`:
/// `include_root_signature!("shader.hlsl", "NAME")`, or with `"shader.hlsl#NAME"`.
///
/// The name may be left out if the file has one signature. Paths are relative to the calling file, as
/// in `include_bytes!`, or else to the package. The crate is rebuilt when the file, or a header that
/// it includes, changes.
#[proc_macro]
pub fn include_root_signature(arguments: TokenStream) -> TokenStream {
    expand(arguments, |mut arguments| {
        let span = arguments.subject.span();
        let origin = origin(&arguments.subject);
        arguments.entry = origin.name().map(|name| LitStr::new(name, span)).or(arguments.entry);
        let path = origin.path().unwrap_or(Path::new("-"));
        let input = Input::read(path).map_err(|report| syn::Error::new(span, describe(&report)))?;
        compile(&input, &arguments, Some(path))
    })
}

/// The items that `rootsig compile --emit rust --names` writes for a signature in a file: a module
/// with the blob, indices and offsets under the resources' own names, and structs for constants.
///
/// ```
/// rootsig_macros::include_root_signature_module!("tests/shaders/tint.hlsl");
///
/// let pass = tint::Pass { color: [1.0, 0.5, 0.0], ..Default::default() };
/// assert_eq!((tint::root_constants::Pass, size_of_val(&pass)), (0, 16));
/// assert_eq!((tint::root_table::target, tint::offset::target), (1, 1));
/// assert!(tint::BLOB.starts_with(b"DXBC"));
/// ```
///
/// It takes the arguments of [`include_root_signature!`], and two more options: `prefix` is the
/// module's name, and each `shader` a file to take the names from.
#[proc_macro]
pub fn include_root_signature_module(arguments: TokenStream) -> TokenStream {
    let items = Arguments::for_module.parse(arguments).and_then(generate);
    items.unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(
    arguments: TokenStream,
    run: impl FnOnce(Arguments) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let expansion = Arguments::for_blob.parse(arguments).and_then(run).unwrap_or_else(|errors| {
        // With a value after them, the errors bring on no others about the expression's type.
        let errors = errors.into_compile_error();
        quote!({ #errors b"" })
    });
    expansion.into()
}

fn compile(
    input: &Input,
    arguments: &Arguments,
    file: Option<&Path>,
) -> syn::Result<proc_macro2::TokenStream> {
    let entry = arguments.entry.as_ref().map(LitStr::value);
    let loaded = input.load(entry.as_deref(), &arguments.settings, &Finder::new(Disk));
    let (signature, warnings) =
        conclude(loaded.signature, &loaded.reports, arguments.subject.span())?;
    let blob = Literal::byte_string(&signature.container());
    let sources = watch(file.into_iter().chain(loaded.headers.iter().map(|header| header.path())));
    Ok(quote!({ #sources #warnings #blob }))
}

fn generate(arguments: Arguments) -> syn::Result<proc_macro2::TokenStream> {
    let mut request = Request::default();
    request.config = Config::Given(arguments.settings.into());
    request.entry = arguments.entry.as_ref().map(LitStr::value);
    let mut generation = Generation::new(Language::Rust);
    generation.prefix = arguments.prefix;
    generation.shaders = arguments.shaders;

    let origin = origin(&arguments.subject);
    let generated = Project::new(request).generate(&origin, &generation);
    let (text, warnings) = conclude(generated.value, &generated.reports, arguments.subject.span())?;
    let items: proc_macro2::TokenStream = text.parse()?;
    let sources = watch(generated.sources.iter().map(|path| &**path));
    Ok(quote!(#sources #warnings #items))
}
