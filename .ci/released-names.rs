//! The Rust names in the prose of the last release's manual. `.ci/release` appends its examples.
#![allow(unused)]

use rootsig_dxil::{Bindings, pack::Interface};
use rootsig_input::Project;
use rootsig_shader::{StateObject, Verifier, infer};

include!(concat!(env!("OUT_DIR"), "/blur.rs"));

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn names(text: &str) -> Outcome {
    rootsig::compile(text, &Default::default())?.container();
    let _ = Bindings::of;
    let _ = (Project::verify, Project::infer, Project::bindings);
    let _ = (Project::generate, Project::generate_all);
    Ok(())
}

/// It is generic, so only a call can name it.
fn explain(project: &Project, origin: &rootsig_input::Origin) {
    project.explain(origin, &[], |_| String::new());
}
