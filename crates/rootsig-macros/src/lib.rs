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
//! Both macros end with any of the command line's options, as `name = "value"`: `target`, `compat`,
//! `profile`, `tier`, `record`, and any number of `include`, `define`, `allow`, `warn` and `deny`.
//! They read no `rootsig.toml`.
//!
//! # Map
//!
//! | To compile | Use |
//! |---|---|
//! | a string | [`root_signature!`] |
//! | a signature in a file | [`include_root_signature!`] |

use std::path::{Path, PathBuf};

use proc_macro::TokenStream;
use proc_macro2::Literal;
use quote::{quote, quote_spanned};
use rootsig::diagnostic::{Remedy, Report, Setting, Severity};
use rootsig_hlsl::{Disk, Finder};
use rootsig_input::{Form, Input, Settings};
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitStr, Token};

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
/// `include_root_signature!("shader.hlsl", "NAME")`.
///
/// The name may be left out if the file has one signature. Paths are relative to the calling file, as
/// in `include_bytes!`, or else to the package. The crate is rebuilt when the file, or a header that
/// it includes, changes.
#[proc_macro]
pub fn include_root_signature(arguments: TokenStream) -> TokenStream {
    expand(arguments, |arguments| {
        let path = resolve(&arguments.subject);
        let input = Input::read(&path)
            .map_err(|report| syn::Error::new(arguments.subject.span(), describe(&report)))?;
        compile(&input, &arguments, Some(&path))
    })
}

struct Arguments {
    /// The text, or the path.
    subject: LitStr,
    entry: Option<LitStr>,
    settings: Settings,
}

impl Parse for Arguments {
    fn parse(stream: ParseStream) -> syn::Result<Self> {
        let mut arguments =
            Self { subject: stream.parse()?, entry: None, settings: Settings::default() };
        while stream.parse::<Option<Token![,]>>()?.is_some() && !stream.is_empty() {
            if stream.peek(LitStr) && arguments.entry.is_none() {
                arguments.entry = Some(stream.parse()?);
                continue;
            }
            let name: Ident = stream.parse()?;
            stream.parse::<Token![=]>()?;
            let value: LitStr = stream.parse()?;
            let value = if name == "include" {
                resolve(&value).to_string_lossy().into_owned()
            } else {
                value.value()
            };
            arguments
                .settings
                .set(&name.to_string(), &value)
                .map_err(|error| syn::Error::new(name.span(), error))?;
        }
        Ok(arguments)
    }
}

fn expand(
    arguments: TokenStream,
    run: impl FnOnce(Arguments) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let expansion = syn::parse(arguments).and_then(run).unwrap_or_else(|errors| {
        // With a value after them, the errors bring on no others about the expression's type.
        let errors = errors.into_compile_error();
        quote!({ #errors b"" })
    });
    expansion.into()
}

fn resolve(path: &LitStr) -> PathBuf {
    let beside_caller = path
        .span()
        .unwrap()
        .local_file()
        .and_then(|caller| Some(caller.parent()?.join(path.value())));
    let in_package = std::env::var_os("CARGO_MANIFEST_DIR")
        .map(|package| Path::new(&package).join(path.value()));
    let mut candidates = beside_caller.iter().chain(&in_package);
    candidates
        .find(|candidate| candidate.exists())
        .or(beside_caller.as_ref())
        .cloned()
        .unwrap_or_else(|| path.value().into())
}

fn compile(
    input: &Input,
    arguments: &Arguments,
    file: Option<&Path>,
) -> syn::Result<proc_macro2::TokenStream> {
    let span = arguments.subject.span();
    let entry = arguments.entry.as_ref().map(LitStr::value);
    let loaded = input.load(entry.as_deref(), &arguments.settings, &Finder::new(Disk));
    let messages = |severity| {
        loaded.reports.iter().filter(move |report| report.severity == severity).map(describe)
    };
    let Some(signature) = &loaded.signature else {
        let mut errors = messages(Severity::Error).map(|message| syn::Error::new(span, message));
        let mut first =
            errors.next().unwrap_or_else(|| syn::Error::new(span, "the signature cannot be read"));
        first.extend(errors);
        return Err(first);
    };

    let blob = Literal::byte_string(&signature.container());
    let warnings = messages(Severity::Warning).map(|message| {
        let usage = quote_spanned!(span=> ROOTSIG_WARNING);
        quote!({ #[deprecated(note = #message)] const ROOTSIG_WARNING: () = (); const _: () = #usage; })
    });
    // rustc watches what `include_bytes!` names. The unnamed constants leave nothing in the program.
    let sources = file.into_iter().chain(loaded.headers.iter().map(|header| header.path()));
    let sources =
        sources.filter_map(|path| Some(std::path::absolute(path).ok()?.to_str()?.to_owned()));
    Ok(quote!({
        #(const _: &[u8] = ::core::include_bytes!(#sources);)*
        #(#warnings;)*
        #blob
    }))
}

/// A report as the command line draws it, less the severity, which rustc puts first.
fn describe(report: &Report) -> String {
    let report = report.clone().spell_remedy(argument);
    report.to_human(false).trim_start_matches(&report.severity.to_string()).trim_end().to_owned()
}

/// A setting as an argument of the macros.
fn argument(remedy: &Remedy) -> String {
    match remedy.setting {
        Setting::Entry => "its name in quotes, after the path".to_owned(),
        setting => format!("`{} = \"{}\"`", setting.name(), remedy.value.as_deref().unwrap_or("…")),
    }
}
