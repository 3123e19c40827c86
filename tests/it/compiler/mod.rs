//! From text or HLSL to bytes, or to errors.

mod build;
mod clang;
mod direct3d;
mod editor;
mod files;
mod fixes;
mod hlsl;
mod includes;
mod limits;
mod lints;
mod list;
mod mistakes;
mod preprocessor;
mod recorded;
mod resemblance;
mod snapshots;
mod unread;
mod vkd3d;

use rootsig::diagnostic::{Diagnostic, Source};
use rootsig::{Level, Options};
use rootsig_hlsl::{Disk, Finder, TranslationUnit};

/// Options for a version, with these lints turned on.
fn options(version: &str, lints: &[&str]) -> Options {
    let mut options = Options::default();
    options.target = Some(version.parse().unwrap());
    for lint in lints {
        options.lints.set(lint.parse().unwrap(), Level::Warn);
    }
    options
}

fn diagnostics(text: &str, options: &Options) -> Vec<Diagnostic> {
    match rootsig::compile(text, options) {
        Ok(signature) => signature.diagnostics().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}

fn codes(text: &str, options: &Options) -> Vec<&'static str> {
    diagnostics(text, options).iter().map(|it| it.code.name()).collect()
}

fn scan(hlsl: &str) -> TranslationUnit {
    Finder::new(Disk).preprocess(&Source::new("a.hlsl", hlsl), &Default::default())
}

/// The tokens after preprocessing, and the errors' messages.
fn preprocess(hlsl: &str) -> (Vec<String>, Vec<String>) {
    let (tokens, reports) =
        Finder::new(Disk).tokens(&Source::new("a.hlsl", hlsl), &Default::default());
    (tokens, reports.into_iter().map(|report| report.message).collect())
}
