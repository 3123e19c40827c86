//! What every fuzz target asserts of a reader's result. See `README.md` for how to run them.

mod header;
pub mod shaders;
mod structs;

use std::sync::Arc;

pub use header::one_header;
use rootsig::diagnostic::{Report, Source};
use rootsig::read::{self, Named};
use rootsig::{Compat, Description, Error, Options, RootSignature, Version};
use rootsig_input::{Config, Request};
pub use structs::Structs;

/// What parts the two shaders of a pipeline in one input.
pub const STAGE_BREAK: &[u8] = b"\x0c\x0c\x0c\x0c";

/// A request whose profile, and so whose compiler's rules, vary with the input's length.
pub fn request_for(bytes: &[u8]) -> Request {
    let mut request = Request::default();
    request.config = Config::Given(Box::default());
    request.profile = ["", "5_0", "5_1", "6_6"][bytes.len() % 4].parse().ok();
    request
}

/// Options that vary with the input's length, so that a seed can be any real file.
pub fn options_for(bytes: &[u8]) -> Options {
    let targets = [None, None, Some(Version::V1_0), Some(Version::V1_1), Some(Version::V1_2)];
    options(targets[bytes.len() % targets.len()], [Compat::Llvm, Compat::Dxc][bytes.len() % 2])
}

fn options(target: Option<Version>, compat: Compat) -> Options {
    let mut options = Options::default();
    (options.target, options.compat) = (target, compat);
    options
}

/// Prints reports for people and for programs. The first few are enough, and keep runs quick.
pub fn render(reports: impl IntoIterator<Item = Report>) {
    for report in reports.into_iter().take(4) {
        assert!(report.to_human(false).contains(report.code.name()));
        assert!(!report.to_json().contains('\n'));
        assert!(!report.to_short().contains('\n'));
    }
}

/// A signature must survive every form, and a failure must have an error that can be shown.
pub fn check(result: &Result<RootSignature, Error>, source: &Arc<Source>, options: &Options) {
    let diagnostics = match result {
        Ok(signature) => {
            check_round_trips(signature, options.compat);
            signature.diagnostics()
        }
        Err(error) => {
            assert!(error.diagnostics().iter().any(|it| it.is_error()));
            error.description().into_iter().for_each(show);
            error.diagnostics()
        }
    };
    render(diagnostics.iter().map(|it| it.clone().locate(source)));
}

/// Checks a reader of text that can hold several signatures.
pub fn check_each(text: &str, read: fn(&str, &Options) -> Result<Vec<Named>, Error>) {
    let (source, options) = (Source::new("input", text), options_for(text.as_bytes()));
    match read(text, &options) {
        Ok(found) => found.iter().take(4).for_each(|it| check(&it.signature, &source, &options)),
        Err(error) => check(&Err(error), &source, &options),
    }
}

/// Whatever was read whole can be looked at, even if it breaks a rule.
fn show(description: &Description) {
    let _ = (description.dump(), description.json(), description.layout());
    let _ = description.decompile(Compat::Llvm);
    assert_eq!(description.diff(description), Default::default());
}

/// Asserts that every form of the signature is read back as the same bytes.
pub fn check_round_trips(signature: &RootSignature, compat: Compat) {
    show(signature);
    let (bytes, options) = (signature.rts0(), options(Some(signature.version()), compat));
    let same = |form: &str, read: Result<RootSignature, Error>| {
        let read = read.unwrap_or_else(|error| panic!("{form}: {error}\n{}", signature.dump()));
        assert!(read.rts0() == bytes, "{form}:\n{}\n{}", signature.dump(), read.dump());
    };
    let only = |found: Result<Vec<Named>, Error>| found?.remove(0).signature;
    same("RTS0", read::rts0(&bytes, &options));
    same("container", read::container(&signature.container(), &options));
    same("JSON", read::json(&signature.json(), &options));
    same("LLVM IR", only(read::llvm_ir(&signature.llvm_ir(), &options)));
    if signature.dump_warnings().is_empty() {
        same("dump", only(read::dump(&signature.dump(), &options)));
    }
    if let Ok(text) = signature.decompile(compat) {
        same("text", rootsig::compile(&text, &options));
        assert!(
            rootsig::format::edits(&text, Default::default()).is_ok_and(|edits| edits.is_empty()),
            "{text}"
        );
    }
}
