//! Shaders as source: their declarations, and whether their signatures fit them.

mod bad_input;
mod commands;
mod entries;
mod gaps;
mod layouts;
mod lints;
mod navigation;
mod reading;
mod reflected;
mod registers;
mod scopes;
mod sharing;

use rootsig::diagnostic::Source;
use rootsig_hlsl::{Bindings, Disk, Finder, Options, TranslationUnit};
use rootsig_shader::Shader;

fn unit(text: &str) -> TranslationUnit {
    unit_for(text, None)
}

fn unit_for(text: &str, profile: Option<&str>) -> TranslationUnit {
    let mut options = Options::default();
    options.profile = profile.map(|it| it.parse().unwrap());
    Finder::new(Disk).preprocess(&Source::new("a.hlsl", text), &options)
}

/// A library's exports, or else the other entry points.
fn read(text: &str) -> Bindings {
    unit(text).entry_points().unwrap().into_iter().next().unwrap_or_default()
}

fn main_of(text: &str) -> Shader {
    let mut module = unit(text).functions(&["main"]).unwrap().module;
    module.shaders.pop().unwrap_or_else(|| panic!("{text}"))
}

/// The names of a shader's resources, with blanks between them.
fn names(shader: &Shader) -> String {
    let names = shader.resources.iter().map(|it| it.name.as_deref().unwrap());
    names.collect::<Vec<_>>().join(" ")
}
