//! Shaders as source: their declarations, and whether their signatures fit them.

mod bad_input;
mod commands;
mod layouts;
mod lints;
mod navigation;
mod reading;
mod sharing;

use rootsig::diagnostic::Source;
use rootsig_hlsl::{Bindings, Disk, Entries, Finder, Options, Wanted};
use rootsig_shader::Shader;

fn read(text: &str, entries: Entries) -> Bindings {
    let finder = Finder::new(Disk);
    let options = Options::default();
    let scan = finder.scan(&Source::new("a.hlsl", text), &options, Wanted::Main);
    finder.bindings(&scan.trace, &options, entries)
}

fn main_of(text: &str) -> Shader {
    read(text, Entries::Named("main")).module.shaders.pop().unwrap_or_else(|| panic!("{text}"))
}

/// The names of a shader's resources, with blanks between them.
fn names(shader: &Shader) -> String {
    let names = shader.resources.iter().map(|it| it.name.as_deref().unwrap());
    names.collect::<Vec<_>>().join(" ")
}
